"""Keeps an eye on one die. In doubt, it is read again from the average of all the frames that show it."""

from dataclasses import replace

import cv2
import numpy as np

from vision import nets
from vision.fixtures import look_alike
from vision.nets import CROP_EDGES, Array
from vision.reader import LOOKS, Candidate, cut, look

_READ_AT = (2, 4, 8, 16)  # Frames.
_IN_DOUBT = (-3.0, 4.0)  # Log odds of being a die.
_CERTAIN = 0.96  # Of its face and its lie.
_FACE_PX = 10


class Stare:
    def __init__(self, die: Candidate, image: Array, odds: float) -> None:
        """`odds` is what else says that this is a die."""
        self.die, self.odds = die, odds
        self._centre, self._side = die.centre_px, 2 * round(CROP_EDGES * die.edge_px) + 1
        self._steps = np.eye(2) * die.edge_px / _FACE_PX
        self._total, self._frames, self._first = self._patch(image), 1, self._face(image)
        self.is_done = self._is_decided()

    def _patch(self, image: Array) -> Array:
        centre = np.clip(self._centre.round(), 0, np.array(image.shape[1::-1]) - 1)
        self._corner = centre - self._side // 2
        return cv2.getRectSubPix(image, (self._side, self._side), centre.tolist()).astype(np.float32)

    def _face(self, image: Array) -> Array:
        return cut(image, self._centre, self._steps, _FACE_PX)

    def _is_decided(self) -> bool:
        odds, lies = self.die.odds + self.odds, nets.softmax(self.die.answer[nets.LIES])
        plain = odds > _IN_DOUBT[1] and min(self.die.faces.max(), lies.max()) > _CERTAIN
        return bool(plain or odds < _IN_DOUBT[0] or self._frames >= _READ_AT[-1])

    def has_changed(self, image: Array) -> bool:
        """A small dark die can leave a dark point without the motion gate noticing."""
        return not look_alike(self._face(image), self._first)

    def see(self, image: Array) -> bool:
        """Whether this frame led to a new reading."""
        self._total += self._patch(image)
        self._frames += 1
        if self._frames not in _READ_AT:
            return False
        again = replace(self.die, centre_px=self.die.centre_px - self._corner)
        look(self._total / self._frames, [again], LOOKS)
        answer = (self.die.answer + again.answer) / 2  # It had as many new frames as all the readings before.
        self.die = replace(again, centre_px=again.centre_px + self._corner, answer=answer)
        self.is_done = self._is_decided()
        return True
