"""Makes a record from the sightings of a stretch of footage."""

import logging
from collections import deque
from collections.abc import Callable
from math import inf

from referee import events as ev
from referee.follow import FOOTAGE_ENDED, Follower
from referee.messages import Message
from referee.record.match import Match
from tableside.videos.read.reading import Reading
from tableside.videos.read.timeline import Timeline

_SAME_MOMENT_S = 1.0

_log = logging.getLogger(__name__)


def follow(
    reading: Reading,
    timeline: Timeline,
    settings: ev.Settings,
    begin: float = 0.0,
    end: float = inf,
    is_enough: Callable[[Match], bool] | None = None,
) -> Match:
    """The match that is played from `begin` until `end`, or as much of it as `is_enough`."""
    match, follower, restarts = Match(settings), Follower(), deque(timeline.restarts())
    for sighting in timeline.sightings(reading, begin, end):
        while restarts and restarts[0] <= sighting.t:
            restarts.popleft()
            follower.interrupt()
        before = match
        try:
            match = follower.see(sighting, match)
        except Exception:  # A new follower takes over, and starts from the record.
            _log.exception("Following the game failed at %.1f s.", sighting.t)
            follower = Follower()
        if is_enough and match is not before and is_enough(match):
            return match
    return with_warnings(follower.finish(match), timeline.warnings(begin, end))


def with_warnings(match: Match, warnings: list[ev.Warned]) -> Match:
    """The match with a reading's warnings, in place of what the follower made of the missing footage."""
    for hole in warnings:
        first_t, until = (hole.t or 0) - _SAME_MOMENT_S, (hole.until or inf) + _SAME_MOMENT_S
        for own in match.warnings:
            if own.code is ev.WarningCode.NO_PICTURE and first_t <= own.t and (own.until or inf) <= until:
                match = match.add(ev.Warned(own.code, own.t, replaces=own.id, t=own.t))
        for question in match.questions if hole.code is ev.WarningCode.NOT_READ else ():
            asked = question.event
            if asked.message.code == FOOTAGE_ENDED and (asked.t or 0) <= until:
                match = match.add(ev.Undone((question.id, asked.about), t=asked.t))
    return match.add(*warnings)


def why_no_game(match: Match) -> list[Message]:
    """What was wrong with footage in which no game was seen."""
    own = (ev.WarningCode.NOT_READ, ev.WarningCode.DAMAGED)
    causes = dict.fromkeys(warning.message for warning in match.warnings if warning.code not in own)
    return [] if match.games else list(causes)
