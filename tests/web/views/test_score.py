from dataclasses import replace

from referee import Match, Player, Roll, parse_play
from referee import events as ev
from web.views.score import illegal_play_title


def test_a_call_that_rests_on_a_guess_is_not_headed_as_a_fact():
    roll = ev.Rolled(Player.LIGHT, Roll(3, 1), t=1.0)
    play = ev.Played(Player.LIGHT, parse_play("8/2"), t=4.0)
    matches = (Match().add(each, play) for each in (roll, replace(roll, inferred=True)))

    assert [str(illegal_play_title(match, match.called_play)) for match in matches] == [
        "Illegal play by Light",
        "Light's play may be illegal",
    ]
