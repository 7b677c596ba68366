"""Follows a board from frame to frame by its features. Unlike the lattice, it cannot slip by a point."""

import math
from enum import Enum, auto

import cv2
import numpy as np

from vision.flow import Features, spread
from vision.geometry import (
    CANVAS_CORNERS,
    CANVAS_PX,
    CELLS,
    FELT_CELLS,
    UNIT_SQUARE,
    BoardView,
    homography,
    mapped,
)
from vision.nets import FELT_PX, STRIDE, Array

_SCALE = 0.5  # Of the canvas on which features are followed.
_SMALL_CORNERS = (CANVAS_CORNERS + 0.5) * _SCALE - 0.5
_UNMOVED, _UNMOVED_PX = 0.03, 1.2  # In units, and at least; the motion gate allows for so much.
_STOPPED_S = 3.0
_FAR = 1.5  # In units. By then the camera sees the checkers and the rim from another angle.
_WORN = 0.7  # The share of features still matched, below which new ones are taken.
_JUMP_EVERY_S = 0.3
_FEATURES, _LEAST_MATCHED = 1000, 60  # After a jump.
_MATCHED_PX = 2.0  # On the canvas.
_LEAST_SPREAD = 0.4  # Of the felt. What is matched at one end says little of the other.
_PROBES, _PROBE_SHIFT_PX = 16, 0.35  # Along each side of the board; the shift that they notice.


class Tracking(Enum):
    FIXED = auto()  # The board is where it was anchored, and frames are read as they come.
    MOVING = auto()  # It is elsewhere, and each frame is warped back.
    UNMATCHED = auto()  # It is covered, blurred or gone, and is taken to be where it was last seen.


def _felt(canvas: Array) -> Array:
    """Returns the felt's mask. The table stays put when the board is pushed, and may have more features."""
    corners = CANVAS_CORNERS * canvas.shape[1] / CANVAS_PX[0]
    return cv2.fillConvexPoly(np.zeros(canvas.shape[:2], np.uint8), corners.astype(int), 255)


def _after_a_jump(view: BoardView, before: Array, image: Array) -> BoardView | None:
    """Returns the view of the canvas `before`, moved as the picture has; None if little matches."""
    finder = cv2.ORB.create(_FEATURES, nlevels=2, edgeThreshold=16, fastThreshold=8)
    (old, old_descriptors), (new, new_descriptors) = (
        finder.detectAndCompute(cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY), _felt(before))
        for canvas in (before, view.straighten(image))
    )
    if min(len(old), len(new)) < _LEAST_MATCHED:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_descriptors, new_descriptors)
    if len(pairs) < _LEAST_MATCHED:
        return None
    here = np.array([old[pair.queryIdx].pt for pair in pairs], np.float32)
    there = np.array([new[pair.trainIdx].pt for pair in pairs], np.float32)
    matrix, fits = cv2.findHomography(here, there, cv2.RANSAC, _MATCHED_PX)
    matched = here[fits.ravel() > 0]
    if len(matched) < _LEAST_MATCHED or spread(matched) < _LEAST_SPREAD * FELT_PX[0] * FELT_PX[1]:
        return None
    return view.moved_to(mapped(view.canvas_to_px @ matrix, CANVAS_CORNERS))


class _Probes:
    """A few pixels on the board's sharpest edges. They tell, for next to nothing, that it has not moved."""

    def __init__(self, image: Array, view: BoardView) -> None:
        steps = np.linspace(0.02, 0.98, 4 * _PROBES)
        blocks = np.stack(np.meshgrid(steps, steps), -1).reshape(_PROBES, 4, _PROBES, 4, 2).swapaxes(1, 2)
        spots = mapped(view.canvas_to_px, CANVAS_CORNERS[0] + blocks.reshape(-1, 16, 2) * FELT_PX)
        x, y = np.moveaxis(spots.clip(1, np.array(view.size_px) - 2).astype(int), -1, 0)
        green, sets = image[..., 1], []
        for right, down in ((1, 0), (0, 1)):
            slopes = np.abs(green[y + down, x + right].astype(int) - green[y - down, x - right]) / 2
            steepest = np.arange(len(x)) * 16 + slopes.argmax(1)
            chosen = steepest[np.argsort(slopes.take(steepest))[-len(x) // 4 :]]
            sets.append((y.take(chosen), x.take(chosen), _PROBE_SHIFT_PX * slopes.take(chosen) + 2))
        self._rows, self._columns, self._slack = map(np.array, zip(*sets, strict=True))
        self._levels = green[self._rows, self._columns].astype(int)

    def are_stirred(self, image: Array) -> bool:
        """Whether many of those across, or of those down, have changed. An arm covers only some."""
        changed = np.abs(image[self._rows, self._columns, 1] - self._levels) > self._slack
        return any(np.count_nonzero(each) > 0.4 * len(each) for each in changed)


class BoardTracker:
    """Holds a board still. `anchor` is its place in the steadied picture, and `view` in the last frame."""

    def __init__(self, image: Array, view: BoardView) -> None:
        self.state = Tracking.FIXED
        self.anchor = self.view = self._stopped_at = view
        self.to_frame: Array | None = None  # From the steadied picture; None while the two are the same.
        self._unmoved = max(_UNMOVED, _UNMOVED_PX / view.unit_px)
        self._steadied: Array = image.copy()
        self._probes = _Probes(image, view)
        self._stopped_s, self._stopped_t, self._jump_t = 0.0, math.inf, -math.inf
        self._take_features(image)

    def _take_features(self, image: Array) -> None:
        small = self.view.straighten(image, scale=_SCALE)
        self._features, self._canvas = Features(small, _felt(small)), self.view.straighten(image)
        self._matched = 1.0

    def _near(self, view: BoardView, image: Array) -> BoardView | None:
        """Returns the board's view, if it is near this one."""
        shift = self._features.shift_to(view.straighten(image, scale=_SCALE))
        if shift is None:
            return None
        self._matched = shift.matched
        on_canvas = (mapped(shift.matrix, _SMALL_CORNERS) + 0.5) / _SCALE - 0.5
        return view.moved_to(mapped(view.canvas_to_px, on_canvas))

    def _measure(self, image: Array, t: float) -> None:
        view = self._near(self.view, image)
        if view is None and t - self._jump_t >= _JUMP_EVERY_S:
            self._jump_t, rough = t, _after_a_jump(self.view, self._canvas, image)
            view = rough and (self._near(rough, image) or rough)
        if view is None:
            self.state, self._probes = Tracking.UNMATCHED, _Probes(image, self.view)
            return
        self.view = view
        if self.to_frame is None and view.apart(self.anchor) < self._unmoved:
            self.state, self._probes = Tracking.FIXED, _Probes(image, view)
            return
        self.state, self.to_frame = Tracking.MOVING, homography(self.anchor.corners, view.corners)
        if view.apart(self._stopped_at) >= self._unmoved:
            self._stopped_at, self._stopped_t = view, t
        self._stopped_s = t - self._stopped_t

    def steady(self, image: Array, t: float) -> Array:
        """Follows the board into a frame, and returns the frame with the board at its anchor.

        What has left the frame stays as it was last seen. The next call may overwrite the result.
        """
        if self.state is Tracking.MOVING or self._probes.are_stirred(image):
            self._measure(image, t)
        return self.steadied(image)

    def steadied(self, image: Array) -> Array:
        """As `steady`, for a frame that has been followed already."""
        if self.to_frame is None:
            return image
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, self.anchor.size_px
        warped = cv2.warpPerspective(image, self.to_frame, size, None, flags, cv2.BORDER_REPLICATE)
        outline = mapped(np.linalg.inv(self.to_frame), UNIT_SQUARE * size)
        in_frame = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), outline.astype(int), 1)
        return cv2.copyTo(warped, in_frame, self._steadied)  # Twice as fast as a transparent border.

    def refresh(self, image: Array, t: float) -> None:
        """Takes new features if play has moved many of the old. Give it a frame with no hand in it."""
        self._measure(image, t)
        if self.state is not Tracking.UNMATCHED and self._matched < _WORN:
            self._take_features(image)

    @property
    def needs_anchoring(self) -> bool:
        """Whether the board has stopped in a new place, gone far from its anchor, or come into view."""
        is_due = self._stopped_s >= _STOPPED_S or self.view.apart(self.anchor) > _FAR
        is_due |= self.anchor.is_cut_off and not self.view.is_cut_off
        return self.state is Tracking.MOVING and is_due

    def in_frame(self, spots: Array) -> Array:
        """Returns the last frame's pixels for those of the steadied picture."""
        return spots if self.to_frame is None else mapped(self.to_frame, spots)

    def out_of_frame(self) -> Array:
        """Returns the felt's cells that the anchor has in view and the last frame does not."""
        cells = np.zeros(CELLS, bool)
        if self.view.is_cut_off:
            centres = (np.moveaxis(np.indices(CELLS)[::-1], 0, -1)[FELT_CELLS] + 0.5) * STRIDE
            then, now = (mapped(view.canvas_to_px, centres) for view in (self.anchor, self.view))
            was_in, is_in = (((spots >= 0) & (spots < self.view.size_px)).all(-1) for spots in (then, now))
            cells[FELT_CELLS] = was_in & ~is_in
        return cells
