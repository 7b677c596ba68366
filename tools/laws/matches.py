"""Short matches with everything in them that a real table gives."""

from dataclasses import replace
from random import Random

from referee import events as ev
from referee.record.decisions import decide
from referee.record.games import Phase
from referee.record.match import Match
from referee.rules.cube import Player, Win
from referee.rules.house_rules import PRESETS
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict
from tools.sightings.random_match import next_event, random_roll

# Games that are soon borne off, and one with dances and a closed board.
_SET_UPS = (
    Position.of({6: 2, 4: 1, 2: 1}, {5: 2, 3: 2, 1: 1}),
    Position.of({8: 1, 3: 2}, {24: 1, 6: 5, 5: 5, 4: 4}),
    Position.of({25: 2, 6: 5, 5: 5}, {2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 3}),
)
RULES = [*PRESETS.values(), replace(PRESETS["tavla"], no_hit_and_run=True, no_wasted_pips=True)]


def random_settings(random: Random) -> ev.Settings:
    return ev.Settings(length=random.choice((0, 3, 5, 7)), rules=random.choice(RULES))


def random_play(position: Position, roll: Roll, random: Random) -> Play:
    return random.choice([*legal_plays(position, roll).values()] or [Play()])


def plain_match(random: Random, events: int) -> Match:
    """Legal play, entered right."""
    match = Match(random_settings(random))
    while len(match.events) < events and not match.is_over:
        match = match.add(*_plain_step(match, random))
    return match


def eventful_match(random: Random, events: int, chances: int = 1) -> Match:
    """With illegal plays, replays, early rolls, unspoken dances, gaps and the camera's amendments.

    Each step has so many `chances` of a mishap. With several, they come on top of one another.
    """
    match = Match(random_settings(random))
    while len(match.events) < events and not match.is_over:
        mishaps = (_mishap(match, random) for _ in range(chances))
        for event in next(filter(None, mishaps), None) or _plain_step(match, random):
            match = match.add(event)
        if random.random() < 0.05:
            match = _amended(match, random)
    return match


def doubtful_match(random: Random, events: int) -> Match:
    """As a camera writes one: timed, with warnings, worked-out rolls, and questions open or skipped."""
    match = Match(random_settings(random))
    while len(match.events) < events and not match.is_over:
        for event in _mishap(match, random) or _plain_step(match, random):
            event_id, luck = len(match.events), random.random()
            t = float(event_id)
            if isinstance(event, ev.Rolled) and luck < 0.1:
                event = replace(event, inferred=True)
            match = match.add(replace(event, t=t))
            if isinstance(event, ev.Played | ev.Resigned) and luck < (0.7 if match.illegal_play else 0.1):
                match = match.add(ev.Asked("Is this right?", (ev.Choice("Yes"),), event_id, t=t))
                if random.random() < 0.3:
                    match = match.add(ev.Answered(len(match.events) - 1, random.choice((None, 0))))
            elif luck > 0.96:
                match = match.add(ev.Warned(ev.WarningCode.GLARE, t + 2, t=t))
    return match


def decided_match(random: Random, events: int) -> Match:
    """Legal play, with the director's decisions at any moment."""
    match = Match(random_settings(random))
    while len(match.events) < events and not match.is_over:
        match = match.add(*_plain_step(match, random))
        if random.random() < 0.08 and not match.is_over and match.games[-1].turns:
            match = decide(match, random_decision(match, random))
    return match


def random_decision(match: Match, random: Random) -> ev.Decision:
    """One that a match which is still on accepts."""
    player = random.choice(list(Player))
    choices: list[ev.Decision] = [
        ev.Penalised(player, random.choice((1, 1, 2)), by="Director", note="Late")
    ] * 6
    choices += [ev.Cautioned(player), ev.BreakGiven(player, 5), ev.Remarked(note="Noisy")]
    return random.choice([*choices, ev.Forfeited(player)] if match.settings.length else choices)


def _plain_step(match: Match, random: Random) -> list[ev.Event]:
    if match.game is None:
        start: list[ev.Event] = [ev.GameStarted()]
        return start + [ev.PositionSet(random.choice(list(Player)), random.choice(_SET_UPS))] * (
            random.random() < 0.4
        )
    if match.phase is Phase.TO_ROLL and random.random() < 0.06:
        return [ev.Resigned(random.choice(list(Player)), random.choice(list(Win)))]
    return [next_event(match, random, cube_rate=0.12)]


def _mishap(match: Match, random: Random) -> list[ev.Event]:
    player, roll, luck = match.on_turn, match.roll, random.random()
    if called := match.illegal_play:
        late = ev.Rolled(called.player.other, random_roll(random))
        answers: list[list[ev.Event]] = [[ev.Replayed()], [ev.LetStand()], [late, ev.Replayed()], []]
        return random.choice(answers)
    if player is None:
        return [ev.Rolled(Player.DARK, Roll(4, 2))] if match.game is None and luck < 0.4 else []
    if roll and not legal_plays(match.position, roll) and luck < 0.5:
        return [ev.Rolled(player.other, random_roll(random))]
    if roll and luck < 0.1:
        return [ev.Played(player, random_play(match.position, random_roll(random), random))]
    if roll and luck < 0.18:
        play = random_play(match.position, roll, random)
        return [ev.Rolled(player.other, random_roll(random)), ev.Played(player, play)]
    if roll and 0.2 <= luck < 0.26 and match.settings.rules.early_doubles_stand:
        return [ev.Doubled(player.other), ev.Played(player, random_play(match.position, roll, random))]
    if roll and luck < 0.2:
        return [ev.Resigned(player)]
    if match.phase is Phase.TO_ROLL and luck < 0.04:
        return [ev.Thrown(player, (3, 2), Verdict.INVALID, Reason.COCKED, Reason.COCKED.message.text)]
    if match.phase is Phase.TO_ROLL and luck < 0.1:
        position = match.position
        for _ in range(2):
            if not position.swapped().is_won:
                position = random.choice(
                    [*legal_plays(position, random_roll(random))] or [position]
                ).swapped()
        return [ev.Gap(player.other, position.swapped())]
    return []


def _amended(match: Match, random: Random) -> Match:
    """The camera puts the last few events in the place of one, with plays as only moves or only positions."""
    ids = range(max(0, len(match.events) - random.randint(2, 7)), len(match.events))
    events = [event for event_id in ids for event in match.standing(event_id)]
    if not events or any(isinstance(match.events[event_id], ev.Rewrite) for event_id in ids):
        return match
    for index, event in enumerate(events):
        if isinstance(event, ev.Played):
            halves = (ev.Played(event.player, event.play), ev.Played(event.player, after=event.after))
            events[index] = replace(halves[event.illegal or random.random() < 0.5], t=1.0)
    return match.add(ev.Corrected(dict.fromkeys(ids, ()) | {ids[0]: tuple(events)}, t=1.0))
