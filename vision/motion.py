"""The motion gate: which parts of the picture are moving, and which differ from when they were last read."""

import math

import cv2
import numpy as np

from vision.arrays import grown
from vision.light import without_bands
from vision.nets import Array

REST_S = 0.162  # Stillness for this long, five frames at 30, is rest. A rocking die pauses for less.
_THUMB_PX = 192  # The long side. At 1080p the smallest readable die is then a pixel and a half across.
_ROWS_APART = 0.47  # In its pixels. Fetching rows from memory is most of what a still frame costs.
_LEAST_CHANGE = 9.0  # Levels, above the noise of a thumbnail in fair light.
_EXPOSURE_RANGE = 1.5  # A camera that adjusts itself by more than this factor is showing a new scene.
_SHARP = 40  # Levels across an edge by which sway is measured.
_MOST_SWAY = 0.22  # Of those levels: some 2 pixels at 720p. More is a bump, or a camera held in the hand.
_SHADOW_PX = 9  # Of the thumbnail: light that changes within less is no shadow.
_DEEPEST_SHADOW = 40  # Levels.
_FADE, _FADE_EVERY_S, _FADE_FOR_S = 0.3, 0.09, 1.5
_TRUE_LIGHT = 0.05  # The share of a change of exposure that is let through, or the gain would drift.
_FLICKER_SHARE, _FLICKER_EXPLAINS = 0.15, 0.6  # Of the picture, changed; and of that change.
_FLICKER_EVERY_S, _FLICKER_FOR_S = 0.5, 3.0
_NO_SWAY = 0.005
_A_JUMP, _JUMP_OVER = 0.004, 10  # A share of the picture; and times that of the frames on both sides.
_STILL_FRAMES = 3  # Before a cut. A stuttering video repeats fewer than this.
_SWAY_FADES_S = 3.0  # Each part is compared with a picture of its own, taken at any point of the swing.


def _strongest(channels: Array) -> Array:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _difference(one: Array, other: Array) -> Array:
    return cv2.blur(_strongest(cv2.absdiff(one, other)), (2, 2))


def _edges(thumb: Array) -> Array:
    """The range of levels round each pixel, as far as the blur of a difference reaches."""
    return _strongest(cv2.morphologyEx(thumb, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8)))


def _lit_as(thumb: Array, other: Array) -> Array:
    """Returns the other picture in this one's light, so that a player's shadow makes no difference."""
    here, there = (cv2.blur(picture, (_SHADOW_PX,) * 2) for picture in (thumb, other))
    return cv2.multiply(other, cv2.divide(here, there, scale=128), scale=1 / 128)


class MotionGate:
    """Compares thumbnails of frames. Its masks have one element for every `step_px` pixels."""

    def __init__(self, size_px: tuple[int, int]) -> None:
        self.step_px = max(1.0, max(size_px) / _THUMB_PX)
        self._size = (max(1, round(size_px[0] / self.step_px)), max(1, round(size_px[1] / self.step_px)))
        self._thumb: Array = np.zeros(0, np.uint8)
        self._anchor = self._read = self._thumb  # As each part was when it last moved, and when last read.
        self._faded = self._thumb  # As last read, and then following slow changes of the light.
        self._edges: Array | None = None  # The thumbnail's, once they are needed.
        self._sharp: Array | None = None  # Likewise the indexes of the sharp edges in what was read.
        self._moved_at = np.full(self._size[::-1], -np.inf)
        self._handled = np.zeros(self._size[::-1], bool)  # Has moved since it was last read.
        self._unread: Array | None = None
        self._last_motion = self._faded_at = self._flickered_at = self._flicker_sought_at = -np.inf
        self._shares = [0.0] * (_STILL_FRAMES + 1)  # Of the last few frames, that moved.
        self.has_jumped = False  # The last frame but one was a cut: it alone changed, as no hand could.
        self._threshold = _LEAST_CHANGE
        self._sway = self._t = 0.0
        self._ignored: Array | None = None

    def start_from(self, image: Array) -> None:
        """Takes this picture, and all of it, as the one that was read and that the next is compared with."""
        self._thumb, self._edges, self._unread, self._ignored = self._thumbnail(image), None, None, None
        self._anchor, self._read, self._faded = (self._thumb.copy() for _ in range(3))
        self._sharp = None

    def watch_only(self, outline: Array) -> None:
        """Ignores what is outside these pixels. Steadying a board does not steady what is behind it."""
        outside = np.ones(self._moved_at.shape, np.uint8)
        self._ignored = cv2.fillConvexPoly(outside, (outline / self.step_px).astype(int), 0).view(bool)

    def _changed(self, other: Array, difference: Array, handled: Array | None = None) -> Array:
        """Returns where the picture differs by more than noise, a shadow or a swaying camera explains.

        No allowance is made for sway where something was `handled`, because a checker on a point of its own
        shade shows only by its edge.
        """
        if self._ignored is not None:
            np.putmask(difference, self._ignored, 0)
        changed: Array = difference > int(self._threshold)
        x, y, width, height = cv2.boundingRect(changed.view(np.uint8))
        if not width:
            return changed
        reach = _SHADOW_PX // 2 + 2
        part = np.s_[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
        unshaded = _difference(self._thumb[part], _lit_as(self._thumb[part], other[part]))
        least = cv2.subtract(difference[part], np.array(float(_DEEPEST_SHADOW)))
        difference[part] = cv2.min(difference[part], cv2.max(unshaded, least))
        changed = difference > int(self._threshold)
        if self._sway < _NO_SWAY and not self._may_sway(difference):
            return changed
        if self._edges is None:
            self._edges = _edges(self._thumb)
        edges = cv2.min(self._edges, _edges(other))  # A piece that came or went has an edge in one.
        sharp = edges > _SHARP
        shares = (difference[sharp] - self._threshold / 3) / edges[sharp]
        quartile = 3 * len(shares) // 4
        sway = float(np.partition(shares, quartile)[quartile]) if len(shares) else 0.0
        if sway > _MOST_SWAY:
            return changed
        self._sway = max(self._sway, sway)
        beyond: Array = difference > self._threshold + 4 * self._sway * edges
        return beyond if handled is None else beyond | (changed & handled)

    def _may_sway(self, difference: Array) -> bool:
        """Whether many edges differ a little. Only a few do when something moves."""
        if self._sharp is None:
            self._sharp = np.flatnonzero(_edges(self._read) > _SHARP)
        stirred = difference.take(self._sharp) > int(self._threshold / 3) + 1
        return bool(np.count_nonzero(stirred) >= len(stirred) / 4)

    def _evenly_exposed(self, thumb: Array) -> Array:
        """Returns the thumbnail scaled to the earlier exposure.

        Webcams change their exposure whenever an arm comes in, which would count as motion.
        """
        ratios = ((self._anchor[::9, ::9, 1] + 0.5) / (thumb[::9, ::9, 1] + 0.5)).ravel()
        ratios.sort()
        gain = float(ratios[len(ratios) // 2]) ** (1 - _TRUE_LIGHT)
        if abs(gain - 1) < 0.012:  # A level or two, which the threshold allows for.
            return thumb
        return (
            cv2.convertScaleAbs(thumb, alpha=gain) if 1 / _EXPOSURE_RANGE < gain < _EXPOSURE_RANGE else thumb
        )

    def _evenly_lit(self, thumb: Array, t: float) -> tuple[Array, Array]:
        """Returns the thumbnail in the earlier light, and its difference from the anchor.

        Bands are taken out only while a lamp flickers, since an arm along a row looks like one.
        """
        even = self._evenly_exposed(thumb)
        difference = _difference(even, self._anchor)
        changed = np.count_nonzero(difference > int(self._threshold))
        is_widespread, flickers = (
            changed > _FLICKER_SHARE * difference.size,
            t - self._flickered_at < _FLICKER_FOR_S,
        )
        if not flickers:
            if not is_widespread or t - self._flicker_sought_at < _FLICKER_EVERY_S:
                return even, difference
            self._flicker_sought_at = t
        unbanded = without_bands(thumb, self._anchor, 1 - _TRUE_LIGHT)
        left = _difference(unbanded, self._anchor)
        if (
            is_widespread
            and np.count_nonzero(left > int(self._threshold)) < (1 - _FLICKER_EXPLAINS) * changed
        ):
            self._flickered_at, flickers = t, True
        return (unbanded, left) if flickers else (even, difference)

    def _thumbnail(self, image: Array) -> Array:
        """Shrinks a frame by averaging some 16 pixels of each block.

        That quietens noise enough, and averaging every pixel would cost 3 ms at 1080p.
        """
        if 0 < (apart := int(self.step_px * _ROWS_APART)) < min(image.shape[:2]) / 4:
            rows = image[apart // 2 :: apart]
            image = cv2.resize(rows, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        width, height = self._size
        return cv2.resize(cv2.resize(image, (2 * width, height)), self._size)

    def see(self, image: Array, t: float) -> None:
        if not self._anchor.size:
            self.start_from(image)
        if self._unread is not None and self._faded_at == self._t:
            self._fade(self._faded, self._unread)
        self._thumb, difference = self._evenly_lit(self._thumbnail(image), t)
        self._edges = self._unread = None
        is_film = t - self._t < REST_S
        self._sway, self._t = self._sway * math.exp(-abs(t - self._t) / _SWAY_FADES_S), t
        # Most of the picture is still most of the time, so its usual difference is the sensor's noise.
        noise = min(6.0, cv2.mean(cv2.threshold(difference, 8, 0, cv2.THRESH_TRUNC)[1])[0])
        self._threshold += 0.2 * (max(_LEAST_CHANGE, 4 * noise) - self._threshold)
        moved = self._changed(self._anchor, difference)
        if moved.any():
            np.putmask(self._moved_at, moved, t)
            self._last_motion = t
            self._handled |= moved
            cv2.copyTo(self._thumb, grown(moved, 1).view(np.uint8), self._anchor)
        *before, last = self._shares
        self._shares = [*self._shares[1:], share := float(np.count_nonzero(moved)) / moved.size]
        self.has_jumped = is_film and last > max(_A_JUMP, _JUMP_OVER * max(*before, share))
        if self.has_jumped:  # There is no rest to wait for.
            self._moved_at.fill(-np.inf)
        if t - self._faded_at >= _FADE_EVERY_S and t - self._last_motion < _FADE_FOR_S:
            self._fade(self._anchor, moved)
            self._faded_at = t

    def _fade(self, other: Array, changed: Array) -> None:
        """Blends a reference picture towards the current one, outside what has changed.

        Passing shadows leave a patchwork too faint to count as change, which would be taken for noise.
        """
        faded = cv2.addWeighted(other, 1 - _FADE, self._thumb, _FADE, 0)
        cv2.copyTo(faded, (~grown(changed, 1)).view(np.uint8), other)

    def is_calm(self, since: float) -> bool:
        """Whether nothing has moved after that time. Always false for a time before the first frame."""
        return self._last_motion <= since and since > -np.inf

    def restless(self, t: float) -> Array:
        """Returns the mask of what has moved within the last `REST_S`."""
        return self._moved_at > t - REST_S

    def unread(self) -> Array:
        """Returns the mask of what has changed since it was marked as read.

        It must differ from the faded picture too. That alone would keep traces of an arm's shadow.
        """
        if self._unread is None:
            difference = cv2.min(*(_difference(self._thumb, other) for other in (self._read, self._faded)))
            self._unread = self._changed(self._read, difference, self._handled)
        return self._unread

    def mark_read(self, mask: Array | None = None) -> None:
        mask = np.ones(self._moved_at.shape, bool) if mask is None else mask
        for reference in (self._read, self._faded):
            cv2.copyTo(self._thumb, mask.view(np.uint8), reference)
        self._handled, self._unread, self._sharp = self._handled & ~mask, None, None
