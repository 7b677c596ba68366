"""Chooses the frames worth keeping, and holds the last few minutes' photos.

The follower writes an event some seconds after it happened, and only then is its photo chosen.
"""

from collections import deque
from collections.abc import Sequence
from math import inf

from cv2.typing import MatLike

from referee import events as ev
from referee.board.layout import Layout
from referee.board.slots import SlotReading, read, slot_counts
from referee.sighting import Checkers, Sighting
from tableside.pictures.still import Still, photograph, thumbnail
from vision.checkers.places import Places

BYTES_A_SECOND = 33_000  # 120 MB an hour, for photos and film together.
_SAVED_UP = 2_000_000  # Bytes by which a busy minute may run ahead of that, and photos then again.
_MOST_WAITING = 100  # Photos: some thirty turns, in under 15 MB.
_FILM_EVERY_S, _DICE_EVERY_S, _BUSY_EVERY_S = 0.6, 0.25, 1.5
_NOT_PICTURED = (ev.Rewrite, ev.Seated, ev.Adjusted, ev.Warned)
_OF_DICE = (ev.Rolled, ev.Thrown, ev.OpeningTied)


class FrameBuffer:
    def __init__(self, most_waiting: int = _MOST_WAITING) -> None:
        self._waiting: deque[Still] = deque(maxlen=most_waiting)
        self._allowance = float(_SAVED_UP)
        self._s = self._photo_s = self._film_s = -inf  # The table's own seconds, also in a time-lapse.
        self._checkers: Checkers | None = None
        self._read: SlotReading = read(None)
        self._dice: list[tuple[object, ...]] = []  # These three are as the last photo has them.
        self._counts: SlotReading = self._read
        self._cube: tuple[int, ...] | None = None

    def see(
        self, image: MatLike, sighting: Sighting, places: Places | None, at: float | None
    ) -> Still | None:
        """Gives the frame as a small picture, if it belongs in the film of the match."""
        now = sighting.t * sighting.speed
        if now < self._s:
            self._photo_s = self._film_s = -inf
        self._allowance = min(self._allowance + BYTES_A_SECOND * max(now - self._s, 0), _SAVED_UP)
        self._s = now
        is_news = self._is_news(sighting, now - self._photo_s)
        is_stirring = (sighting.hand or sighting.moving) and now - self._film_s >= _FILM_EVERY_S
        if not (is_news or is_stirring):
            return None
        if is_news:
            shoot = photograph if self._allowance > -_SAVED_UP else thumbnail
            self._waiting.append(shoot(image, sighting, places, at))
            self._photo_s = now
        if self._allowance <= 0:
            return None
        still, self._film_s = thumbnail(image, sighting, places, at), now
        self._allowance -= len(still.jpeg)
        return still

    def photos(self, events: dict[int, ev.Event], layout: Layout) -> dict[int, bytes]:
        """For each event that can have one, the photo that best shows its own moment."""
        waiting = self._waiting
        first_t = waiting[0].notes.t if len(waiting) == waiting.maxlen else -inf
        chosen = {
            event_id: still.jpeg
            for event_id, event in events.items()
            if (event.t or 0) >= first_t and (still := best_photo(waiting, event, layout))
        }
        if self._allowance < -2 * _SAVED_UP:  # Only a picture that is all noise gets here.
            return {}
        self.spend(sum(map(len, set(chosen.values()))))
        return chosen

    @property
    def newest(self) -> Still | None:
        """The last photo that was taken."""
        return self._waiting[-1] if self._waiting else None

    def spend(self, size: int) -> None:
        """Count so many bytes of photos as kept."""
        self._allowance -= size

    def _is_news(self, sighting: Sighting, waited_s: float) -> bool:
        if sighting.checkers is not self._checkers:
            self._checkers, self._read = sighting.checkers, read(sighting.checkers)
        dice: list[tuple[object, ...]] = [
            (die.value, die.lie, *(round(n / die.edge_px / 2) for n in die.centre_px))
            for die in sighting.dice
        ]
        cube = tuple(round(8 * n) for n in sighting.cube) if sighting.cube else self._cube
        if not (sighting.hand or sighting.moving):
            is_news = (dice, self._read, cube) != (self._dice, self._counts, self._cube) or not self._waiting
            is_news &= waited_s >= _DICE_EVERY_S or dice != self._dice
        elif any(die not in self._dice for die in dice):
            is_news = len(dice) > len(self._dice) or waited_s >= _DICE_EVERY_S
        else:  # Some hands never leave.
            pairs = zip(self._read, self._counts, strict=True)
            is_news = waited_s >= _BUSY_EVERY_S and any(new not in (None, old) for new, old in pairs)
        if is_news:
            self._dice, self._counts, self._cube = dice, self._read, cube
        return is_news


def best_photo(waiting: Sequence[Still], event: ev.Event, layout: Layout) -> Still | None:
    """Of photos in order of time, the one that best shows the event, if it can have one."""
    if (t := event.t) is None or not waiting or isinstance(event, _NOT_PICTURED):
        return None
    after = None
    if isinstance(event, ev.Played | ev.Gap) and event.after:
        after = slot_counts(event.after, layout, event.player)

    def badness(still: Still, until: float) -> float:
        away_s = max(still.notes.t - t - 0.01, t - until + 0.01, 0)  # It holds until the next is taken.
        if after:
            return 0.3 * away_s + still.unlike(after)
        if isinstance(event, _OF_DICE):
            wanted = len(event.values) if isinstance(event, ev.Thrown) else 2
            # Dice from before the throw are another throw's.
            return away_s * (3 if until <= t else 1) + 2 * max(wanted - len(still.notes.dice), 0)
        return away_s + 0.1 * still.notes.counts.count(None)

    ends = [*(still.notes.t for still in waiting), inf][1:]
    return min(zip(waiting, ends, strict=True), key=lambda pair: badness(*pair))[0]
