"""Follows sightings with nobody helping or answering, and notes what the table showed on the way."""

import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee import events as ev
from referee.follow import Follower
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.record.trust import whole_trust
from referee.rules.cube import Player
from referee.rules.throws import Verdict
from referee.sighting import Sighting

_ANSWERS = (TurnKind.TAKE, TurnKind.PASS, TurnKind.BEAVER)


@dataclass(frozen=True, slots=True)
class ShownCall:
    """A fault that the table told the players of, or that the record lists."""

    is_play: bool  # An illegal play, and not an invalid or void throw.
    player: Player | None
    t: float  # Of the fault, as the call gives it.


@dataclass
class Watched:
    match: Match
    cpu_s: float = 0.0  # The follower's own.
    shown: dict[ShownCall, float] = field(default_factory=dict)  # With when each was first shown.
    answers: dict[tuple[TurnKind, float], float] = field(default_factory=dict)  # To doubles, likewise.
    asked: set[int] = field(default_factory=set)  # The ids of all questions, withdrawn ones too.

    @property
    def recorded(self) -> list[ShownCall]:
        """The calls that the record lists in the end."""
        match, trust = self.match, whole_trust(self.match)
        tries = (each for game in match.games for turn in game.turns for each in (*turn.retracted, turn))
        plays = [each for each in tries if each.illegal and not trust.is_suspected(each)]
        throws = [throw.event for throw in match.throws if throw.is_invalid and throw.event.reason]
        return [
            *(ShownCall(True, play.player, play.play_t or 0.0) for play in plays),
            *(ShownCall(False, throw.player, throw.t or 0.0) for throw in throws),
        ]

    def note(self, match: Match, t: float) -> None:
        self.match = match
        match match.call and match.call.event:
            case ev.Played() as play:
                self.shown.setdefault(ShownCall(True, play.player, play.t or 0.0), t)
            case ev.Thrown(verdict=Verdict.INVALID) as throw:
                self.shown.setdefault(ShownCall(False, throw.player, throw.t or 0.0), t)
        for turn in match.games[-1].turns[-3:] if match.games else ():
            if turn.kind in _ANSWERS:
                self.answers.setdefault((turn.kind, turn.t or 0.0), t)
        self.asked.update(question.id for question in match.questions)


def watch(
    settings: ev.Settings,
    sightings: Iterable[Sighting],
    follower: Follower | None = None,
    clock: Iterable[ev.ClockEvent] = (),
) -> Watched:
    """The events of the `clock` are added between the sightings, whose time is their `ms`."""
    follower, watched, t = follower or Follower(), Watched(Match(settings)), 0.0
    to_come = deque(sorted(clock, key=lambda event: event.ms))
    for sighting in sightings:
        while to_come and to_come[0].ms <= 1000 * sighting.t:
            watched.match = watched.match.add(to_come.popleft())
        began, t = time.thread_time(), sighting.t
        match = follower.see(sighting, watched.match)
        watched.cpu_s += time.thread_time() - began
        if match is not watched.match:
            watched.note(match, t)
    watched.note(follower.finish(watched.match), t)
    return watched
