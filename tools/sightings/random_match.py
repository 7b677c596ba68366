"""Whole matches of random legal play, for property tests and benchmarks."""

from collections.abc import Iterator
from random import Random

from referee import events as ev
from referee.record.games import Phase
from referee.record.match import Match
from referee.rules.cube import Player, Win
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Roll


def random_match(settings: ev.Settings, random: Random, cube_rate: float = 0.03) -> Iterator[Match]:
    """The match after each entry, until it is won; a money session goes on for ever."""
    match = Match(settings)
    while match.phase is not Phase.OVER:
        yield (match := match.enter(next_event(match, random, cube_rate)))


def random_roll(random: Random) -> Roll:
    return Roll(random.randint(1, 6), random.randint(1, 6))


def next_event(match: Match, random: Random, cube_rate: float) -> ev.Event:
    player, roll = match.on_turn, random_roll(random)
    rules = match.settings.rules
    if player is None:
        return ev.OpeningTied(roll.a) if roll.is_double else ev.Rolled(Player(roll.a < roll.b), roll)
    if match.offer:
        answers = [ev.Took, ev.Took, ev.Passed]
        if rules.beavers and not match.settings.length and match.offer.player is player:
            answers.append(ev.Beavered)
        event: ev.Event = random.choice(answers)(match.offer.player.other)
        return event
    if match.roll:
        plays = legal_plays(match.position, match.roll, rules)
        return ev.Played(player, random.choice([*plays.values()] or [Play()]))
    if random.random() < cube_rate and match.may_double(player).allowed:
        return ev.Doubled(player)
    if random.random() < cube_rate / 10 and (rules.concede_in_contact or not match.position.has_contact):
        return ev.Resigned(player, random.choice(list(Win)))
    return ev.Rolled(player, roll)
