"""People tap, correct and undo at random beside a camera that misreads badly."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from referee import events as ev
from referee.follow import Follower
from referee.record import by_hand
from referee.record.match import Match, RefusedError
from referee.rules.cube import Player
from referee.rules.house_rules import PRESETS
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Roll
from tools.sightings.acting import act_out
from tools.sightings.noise import HARSH, Noise
from tools.sightings.random_match import random_match
from tools.sightings.table import SimulatedTable


class Meddled(Follower):
    def __init__(self, random):
        super().__init__()
        self.random = random

    def see(self, sighting, match):
        if self.random.random() < 0.02:
            with suppress(RefusedError):
                match = self.meddle(match, self.random)
        return super().see(sighting, match)

    def meddle(self, match, random):
        player, roll = random.choice(list(Player)), Roll(random.randint(1, 6), random.randint(1, 6))
        plays = [*legal_plays(match.position, match.roll or roll).values(), Play()]
        taps = [
            ev.Rolled(player, roll),
            ev.Played(player, random.choice(plays)),
            ev.Replayed(),
            ev.LetStand(),
        ]
        taps += [ev.Doubled(player), ev.Took(player), ev.Passed(player), ev.Beavered(player)]
        taps += [ev.Answered(q.id, random.randrange(len(q.event.choices))) for q in match.questions]
        turns = [turn for game in match.games for turn in game.turns][-4:]
        action = random.randrange(8)
        if action == 0:
            return match.undo()
        if action == 1 and turns:
            return match.correct(random.choice(turns), roll=roll)
        if action == 2 and turns:
            return match.strike(random.choice(turns))
        if action == 3:
            Follower.__init__(self)
            return by_hand.overrule(match)
        if action == 4:
            return match.enter(ev.Adjusted(mode=random.choice([*ev.Mode, *[ev.Mode.HANDS_FREE] * 6])))
        return match.enter(random.choice(taps))


@pytest.mark.parametrize("seed", range(len(PRESETS)))
def test_whatever_was_done_to_the_record_the_next_game_is_followed(seed):
    random = Random(seed)
    *_, played = islice(random_match(ev.Settings(), random), 150)
    settings = ev.Settings(rules=list(PRESETS.values())[seed])
    table = SimulatedTable(Match(settings), fps=3, noise=HARSH, random=random, follower=Meddled(random))
    act_out(table, played.games)

    table.match = table.match.add(ev.Adjusted(mode=ev.Mode.HANDS_FREE), ev.Ended(None))
    table.follower.meddle, table.noise = lambda match, _: match, Noise()
    table.rearrange(table.board)  # This takes away any phantom die.
    table.set_up()
    table.throw_opening(1, 6)
    if settings.rules.opening_rethrow:
        table.lift()
        table.throw(Player.DARK, 6, 1)
    assert (table.match.on_turn, table.match.roll) == (Player.DARK, Roll(6, 1))
