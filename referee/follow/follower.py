"""Turns sightings into a match's events."""

from referee.events import Mode
from referee.follow.dice_only import DiceOnly
from referee.follow.hands_free import HandsFree
from referee.follow.observe.throws import ThrowFinder
from referee.follow.report.writer import MatchWriter
from referee.record.match import Match
from referee.sighting import Sighting


class Follower:
    """Follows one match. Give it every sighting in order, each with the match as it then stands.

    All that it must not forget is in the match, so a new follower can take over at any moment, and
    people may tap, correct and undo between frames.
    """

    def __init__(self) -> None:
        self._writer = MatchWriter(Match())
        self._throws = ThrowFinder()
        self._dice_only = DiceOnly(self._writer)
        self._hands_free: HandsFree | None = None
        self._speed = 1.0

    def see(self, sighting: Sighting, match: Match) -> Match:
        """The match with the events that this frame shows; the very same object if there are none."""
        if sighting.t < self._writer.t or sighting.speed != self._speed:
            self.interrupt()
        self._take(match)
        self._writer.t, self._speed = sighting.t, sighting.speed
        if match.settings.mode is not Mode.HANDS_FREE:
            self._hands_free = None
        # Hands-free play begins once a board is seen. Until then, as with a dice tray, only rolls are read.
        elif self._hands_free is None and sighting.corners:
            self._hands_free = HandsFree(self._writer)
        mode = self._hands_free or self._dice_only
        throw = self._throws.see(sighting, mode.may_be_opening, eager=mode is self._hands_free)
        mode.see(sighting, throw if sighting.corners or mode is self._dice_only else None)
        return self._writer.match

    def interrupt(self) -> None:
        """Treat the next frame as unrelated to the last, as after lost frames or a change of camera."""
        self._throws = ThrowFinder()
        if self._hands_free:
            self._hands_free.interrupt()

    def finish(self, match: Match) -> Match:
        """Record what was still being waited on, now that the footage has ended."""
        self._take(match)
        if self._hands_free:
            self._hands_free.finish()
        else:
            self._dice_only.take(self._throws.finish(), opening=False)
        return self._writer.match

    def _take(self, match: Match) -> None:
        """Take over the match, with whatever people have added since the last frame."""
        before, self._writer.match = self._writer.match, match
        if self._hands_free and match is not before and match.events != before.events:
            if match.events[: len(before.events)] == before.events:
                self._hands_free.tapped(before)
            else:  # Another match altogether.
                self._hands_free = None
