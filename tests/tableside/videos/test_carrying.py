"""Edits that are carried to another log of the same footage give the same match."""

import random
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest

from referee import events as ev
from referee.follow import Follower
from referee.formats import export_match
from referee.formats.sightings import read_sightings
from referee.messages import InputError
from referee.record import by_hand
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.plays import legal_plays
from referee.rules.position import Roll
from tableside.videos.read.notes import decode_note, encode_note
from tableside.videos.record.carrying import PortableEdit, carry, edits_of

FILM = Path(__file__).parents[2] / "films" / "clock.sightings"


@cache
def followed(asides):
    """Two games, the second unfinished. Each aside moves every id on by one."""
    match, follower = Match().add(*[ev.Adjusted(t=0.0)] * asides), Follower()
    with FILM.open("rb") as file:
        for sighting in takewhile(lambda each: each.t < 175, read_sightings(file)):
            match = follower.see(sighting, match)
    return follower.finish(match)


def edited(match, chance):
    game, roll = chance.choice(match.games), Roll(chance.randint(1, 6), chance.randint(1, 6))
    turn = chance.choice(game.turns)
    play = chance.choice([*legal_plays(turn.before, roll).values()] or [None])
    edits = [
        lambda: match.correct(turn, roll=roll, play=play),
        lambda: match.strike(turn),
        lambda: match.confirm(turn),
        lambda: match.insert(
            chance.choice((turn, game)), ev.Rolled(turn.player, roll), ev.Played(turn.player, play)
        ),
        lambda: by_hand.insert_double(match, turn, turn.player, TurnKind.TAKE),
        lambda: match.correct_result(game, chance.choice([*Player]), 2),
        lambda: match.enter(ev.Answered(match.questions[0].id, chance.choice((None, 0, 1)))),
        lambda: match.enter(ev.Resigned(turn.player)),
        lambda: match.undo(),
    ]
    with suppress(InputError, IndexError):
        return chance.choice(edits)()
    return match


@pytest.mark.parametrize("seed", range(10))
def test_random_edits_are_carried_whole_and_carried_on_again(seed):
    chance, match = random.Random(seed), followed(0)
    for _ in range(6):
        match = edited(match, chance)
    carried = match

    for asides, before in ((3, 0), (0, 3)):
        edits = edits_of(carried, len(followed(before).events), "log")
        carried, unplaced = carry(decode_note(encode_note(edits), list[PortableEdit]), followed(asides))

        assert (unplaced, export_match(carried, "json")) == ([], export_match(match, "json"))
