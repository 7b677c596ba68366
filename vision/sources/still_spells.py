"""Puts back the frames that a recorder dropped because nothing moved in them."""

import math

import cv2
import numpy as np

from vision.nets import Array
from vision.sources.base import Frame

_EVERY_S = 0.1
_A_GAP = 1.7  # Times the usual interval.
_SHORT_S, _LONGEST_S = 3.0, 900.0
_LATER_EVERY_S = 1.0  # Once all has been still for `_SHORT_S`.
_THUMB, _CHANGE = (160, 90), 20  # Pixels, and levels.
_LEAST_MOVED = 3  # Pixels of the thumbnail: a die.
_MOVED_ON = 0.3  # Of what was moving. A die that rolls on changes half: where it was, not where it had been.
_ONE_FRAME = 0.1  # Of the picture: the most that a hand changes in the first frame of its movement.
_KNOWN_AFTER = 2  # Gaps.


def _changed(one: Array, other: Array) -> Array:
    one, other = (cv2.resize(image, _THUMB, interpolation=cv2.INTER_AREA) for image in (one, other))
    changed: Array = cv2.absdiff(one, other).max(axis=2) > _CHANGE
    return changed


class StillSpells:
    """Tells a gap in which all lay still from one in which frames were lost. Give it the frames in order.

    After a still spell, what last moved is where it stopped. Once gaps have shown that, the recorder is
    known to drop still frames, and is trusted over long gaps and those after which a hand moves on.
    """

    def __init__(self) -> None:
        self._recent: list[Frame] = []  # The last two.
        self._interval_s = math.inf
        self._stops = 0  # How many more gaps began as something stopped than while it went on.
        self.has_gaps = False  # Then any frame may be the last before a gap, so give it every one.

    def before(self, frame: Frame, is_unbroken: bool = False) -> list[Frame]:
        """Returns the repeats of the last frame that are missing before this one.

        `is_unbroken`: none is missing from the file, however many were passed over.
        """
        recent, self._recent = self._recent, [*self._recent[-1:], frame]
        if not recent:
            return []
        last, gap_s = recent[-1], frame.t - recent[-1].t
        self._interval_s = min(self._interval_s, max(gap_s, _EVERY_S))
        if is_unbroken or gap_s < _A_GAP * self._interval_s:
            return []
        self.has_gaps = True
        if not self._was_still(recent[0].image, last.image, frame.image, gap_s):
            return []
        soon = np.arange(self._interval_s, min(gap_s, _SHORT_S) - self._interval_s / 2, self._interval_s)
        later = np.arange(gap_s - self._interval_s, _SHORT_S - self._interval_s / 2, -_LATER_EVERY_S)[::-1]
        return [Frame(last.t + after_s, last.image) for after_s in (*soon.tolist(), *later.tolist())]

    def _was_still(self, earlier: Array, last: Array, image: Array, gap_s: float) -> bool:
        if image.shape != last.shape or gap_s > _LONGEST_S:
            return False
        moved, since = _changed(earlier, last), _changed(last, image)
        has_stopped = np.count_nonzero(moved & since) <= _MOVED_ON * np.count_nonzero(moved)
        if np.count_nonzero(moved) >= _LEAST_MOVED:
            self._stops += 1 if has_stopped else -1
        is_trusted = self._stops >= _KNOWN_AFTER or (has_stopped and gap_s <= _SHORT_S)
        return bool(is_trusted and since.mean() < _ONE_FRAME)
