"""The motion gate: which parts of the picture are moving, and which differ from when they were last read."""

import cv2
import numpy as np

from vision.nets import Array

REST_S = 0.18  # Stillness for this long is rest. A die that rocks on an edge pauses for less.
_THUMB_PX = 240  # The long side. The smallest die that can be read then still fills a pixel or two.
_LEAST_CHANGE = 11  # Levels, above the noise of a thumbnail in fair light.


class MotionGate:
    def __init__(self, size_px: tuple[int, int]) -> None:
        self.step_px = max(1.0, max(size_px) / _THUMB_PX)
        self._size = (max(1, round(size_px[0] / self.step_px)), max(1, round(size_px[1] / self.step_px)))
        self._thumb = self._anchor = self._read = np.zeros(0, np.uint8)
        self._moved_at = np.full(self._size[::-1], -np.inf)
        self._last_motion = -np.inf
        self._threshold = float(_LEAST_CHANGE)

    def _differs(self, other: Array) -> Array:
        blue, green, red = cv2.split(cv2.absdiff(self._thumb, other))
        return cv2.max(cv2.max(blue, green), red)

    def see(self, image: Array, t: float) -> None:
        # Averaging every pixel would cost 3 ms at 1080p; 16 of each block are enough to quieten noise.
        sampled = cv2.resize(image, (2 * self._size[0], 2 * self._size[1]), interpolation=cv2.INTER_LINEAR)
        self._thumb = cv2.resize(sampled, self._size, interpolation=cv2.INTER_AREA)
        if not self._anchor.size:
            self._anchor, self._read = self._thumb.copy(), self._thumb.copy()
        difference = self._differs(self._anchor)
        # Most of the picture is still most of the time, so its usual difference is the sensor's noise.
        noise = min(5.0, cv2.mean(cv2.min(difference, np.full_like(difference, 8)))[0])
        self._threshold += 0.2 * (max(_LEAST_CHANGE, 5 * noise) - self._threshold)
        moved = difference > self._threshold
        if moved.any():
            self._moved_at[moved], self._last_motion = t, t
            cv2.copyTo(self._thumb, cv2.dilate(moved.view(np.uint8), np.ones((3, 3), np.uint8)), self._anchor)

    def is_calm(self, since: float) -> bool:
        """Nothing has moved after that time. Before the first frame everything had."""
        return self._last_motion <= since and since > -np.inf

    def restless(self, t: float) -> Array:
        return (t - self._moved_at < REST_S).view(np.uint8)

    def unread(self) -> Array:
        return (self._differs(self._read) > self._threshold).view(np.uint8)

    def mark_read(self) -> None:
        self._read = self._thumb.copy()

    def mark_part_read(self, mask: Array) -> None:
        cv2.copyTo(self._thumb, mask, self._read)
