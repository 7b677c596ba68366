import pytest

from referee import HouseRules, Match, Player, Roll, Settings, parse_play
from referee import events as ev
from tableside.analysis import AnalysisError, analyse


def test_a_match_under_a_ban_is_not_rated():
    turn = (ev.Rolled(Player.LIGHT, Roll(3, 1)), ev.Played(Player.LIGHT, parse_play("8/5 6/5")))

    with pytest.raises(AnalysisError, match="tavla's bans"):
        analyse(Match(Settings(rules=HouseRules(no_hit_and_run=True))).add(*turn))
