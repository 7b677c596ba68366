from random import Random

import pytest

from referee import events as ev
from referee.record.games import Game
from referee.record.match import Match
from referee.record.rewind import last_trusted, stops, take_back
from referee.rules.cube import Player
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll
from tools.laws.matches import eventful_match

LIGHT, DARK = Player


def turns(match):
    return [(t.kind, t.player, t.roll, t.after) for game in match.games for t in game.turns]


@pytest.mark.parametrize("seed", range(12))
def test_going_back_leaves_the_earlier_turns_and_undo_restores_the_rest(seed):
    random = Random(seed)
    match = eventful_match(random, 150)
    everything = [turn for game in match.games for turn in game.turns]

    for stop in random.sample(stops(match), min(6, len(stops(match)))):
        back = take_back(match, stop, keep_roll=False)

        at = next(
            i
            for i, turn in enumerate(everything)
            if turn is (stop.turns[-1] if isinstance(stop, Game) else stop)
        )
        kept = [turn for turn in turns(match)[: at + isinstance(stop, Game)] if turn[0] != "closed_out"]
        assert [turn for turn in turns(back) if turn[0] != "closed_out"] == kept
        assert (turns(back.undo()), back.undo().score) == (turns(match), match.score)


def test_the_roll_can_be_kept_to_be_played_again():
    match = Match().add(
        ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, parse_play("8/5 6/5")), ev.Resigned(DARK)
    )

    back = take_back(match, match.games[0].turns[0])

    assert (back.roll, back.position, back.score) == (Roll(3, 1), Position.start(), (0, 0))


def test_only_the_cameras_gaps_at_the_very_end_are_distrusted():
    start = Position.start()
    played = Match().add(ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, parse_play("8/5 6/5")))
    scattered = played.add(ev.Gap(DARK, start, t=9.0), ev.Gap(LIGHT, start, t=12.0))

    assert last_trusted(scattered).name == "gap-2"
    assert last_trusted(played.add(ev.Gap(DARK, start))) is None
    assert last_trusted(scattered.add(ev.Rolled(DARK, Roll(2, 1), t=15.0))) is None
