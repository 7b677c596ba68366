"""Turns sightings into a match's events."""

from referee.events import Mode, Pressed, Warned
from referee.follow.costs import FITTED, Costs
from referee.follow.dice_only import DiceOnly
from referee.follow.hands_free import HandsFree
from referee.follow.observe.throws import ThrowFinder
from referee.follow.report.plan import ReportPlan
from referee.follow.report.writer import MatchWriter
from referee.follow.warn.warner import Warner, is_in_game
from referee.record.match import Match
from referee.sighting import Sighting


class Follower:
    """Follows one match. Give it every sighting in order, each with the match as it then stands.

    All that it must not forget is in the match, so a new follower can take over at any moment, and
    people may tap, correct and undo between frames.
    """

    def __init__(self, seen_t: float | None = None, costs: Costs = FITTED) -> None:
        """`seen_t` is when another follower last saw the table. The time since then gets a warning.

        With None, it is the time of the match's last event.
        """
        self._writer, self._costs = MatchWriter(Match()), costs
        self._warner = Warner(self._writer, seen_t)
        self._throws = ThrowFinder()
        self._dice_only = DiceOnly(self._writer, costs)
        self._hands_free: HandsFree | None = None
        self._speed, self._is_interrupted = 1.0, False

    def see(self, sighting: Sighting, match: Match) -> Match:
        """The match with the events that this frame shows; the very same object if there are none."""
        if sighting.t < self._writer.t or sighting.speed != self._speed:
            self.interrupt()
        if self._is_interrupted:
            self._resume(sighting)
        self._take(match)
        self._writer.t, self._speed = sighting.t, sighting.speed
        if match.settings.mode is not Mode.HANDS_FREE:
            self._hands_free = None
        # Hands-free play begins once a board is seen. Until then, as with a dice tray, only rolls are read.
        elif self._hands_free is None and sighting.corners:
            self._hands_free = HandsFree(self._writer, self._costs)
        mode = self._hands_free or self._dice_only
        throw = self._throws.see(sighting, mode.may_be_opening, eager=mode is self._hands_free)
        is_throw = throw is not None and throw.completes is None
        if not self._warner.is_another_game(sighting, is_throw):
            mode.see(sighting, throw if sighting.corners or mode is self._dice_only else None)
        self._warner.see(sighting, is_throw, is_in_game(match))
        return self._writer.match

    @property
    def plan(self) -> ReportPlan | None:
        """What it last wrote, with the chances behind that. For measuring: it is no part of the library."""
        return self._hands_free.plan if self._hands_free else None

    def interrupt(self) -> None:
        """Treat the next frame as unrelated to the last, as after lost frames or a change of camera."""
        self._is_interrupted = True

    def lose_picture(self, match: Match) -> Match:
        """Warn that the camera has stopped, if it was following a game. The next sighting ends that."""
        self._take(match)
        self._warner.lose_picture()
        return self._writer.match

    def fall_behind(self, match: Match, from_t: float, until: float) -> Match:
        """Warn that the computer was too busy to look between these times, if it was following a game."""
        self._take(match)
        self._warner.fall_behind(from_t, until)
        return self._writer.match

    def finish(self, match: Match) -> Match:
        """Record what was still being waited on, now that the footage has ended."""
        self._take(match)
        if self._hands_free:
            self._hands_free.finish()
        else:
            self._dice_only.take(self._throws.finish(), opening=False)
        self._warner.finish()
        return self._writer.match

    def _resume(self, sighting: Sighting) -> None:
        """Dice that lie just as they did before an interruption have not been thrown again."""
        is_later = sighting.t >= self._writer.t and sighting.speed == self._speed
        self._is_interrupted, same_dice = False, is_later and self._throws.lie_as_before(sighting)
        if not same_dice:
            self._throws = ThrowFinder()
        if self._hands_free:
            self._hands_free.interrupt(same_dice)

    def _take(self, match: Match) -> None:
        """Take over the match, with whatever people have added since the last frame."""
        before, self._writer.match = self._writer.match, match
        if self._hands_free and match is not before and match.events != before.events:
            if match.events[: len(before.events)] != before.events:  # Another match altogether.
                self._hands_free = None
                return
            if has_moved_on(match, len(before.events)):
                self._hands_free.tapped(before)
            for event_id in range(len(before.events), len(match.events)):
                for event in match.standing(event_id):
                    if isinstance(event, Pressed) and not event.opening:
                        self._hands_free.pressed(event)


def has_moved_on(match: Match, revision: int) -> bool:
    """Whether the match is not as it was with `revision` events. Warnings and the clock move no checker."""
    since = (event for event in match.events[revision:] if not match.log.is_of_the_clock(event))
    return not 0 <= revision <= len(match.events) or not all(isinstance(event, Warned) for event in since)
