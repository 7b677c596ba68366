"""Tracks one resting die. A doubtful one is read again from the average of the frames that show it."""

from dataclasses import replace

import cv2
import numpy as np

from vision import nets
from vision.board.background import look_alike
from vision.crop_reader import AUGMENTATIONS, Candidate, read_closely
from vision.dice.pose import face_the_camera
from vision.geometry import BoardView
from vision.nets import CROP_EDGES, Array

_READ_AT = (2, 4, 8, 16)  # Frames.
_IN_DOUBT = (-3.0, 4.0)  # Log odds of being a die.
_CERTAIN = 0.96  # Of its face and its lie.
_FACE_PX = 10
_OVERHANG = 0.3  # In board units: how far past the felt a die that lies on it may seem to be.


class DieTrack:
    def __init__(self, die: Candidate, image: Array, view: BoardView, odds: float) -> None:
        """Starts from one reading. `odds` is any other evidence of a die, as log odds."""
        self.die, self.odds, self.cell = die, odds, view.cell(die.centre_px)
        self.is_on_felt = bool(view.inside(view.spot_at(die.centre_px, 0)) > -_OVERHANG)
        # From the middle of the board, as shares of its width and depth.
        self.offset = tuple(np.subtract(view.place(view.spot_at(die.centre_px, 0)), 0.5).tolist())
        self._centre = np.clip(die.centre_px.round(), 0, np.array(image.shape[1::-1]) - 1)
        self._side = 2 * round(CROP_EDGES * die.edge_px) + 1
        self._total, self._frames = self._patch(image, self._side).astype(np.float32), 1
        self._first = self._face(image)
        self._view = view
        self._zoomed: Candidate | None = None
        self._decide()

    def _patch(self, image: Array, side: int) -> Array:
        return cv2.getRectSubPix(image, (side, side), self._centre.tolist())

    def _face(self, image: Array) -> Array:
        return cv2.resize(
            self._patch(image, self._side // 5 + 1), (_FACE_PX,) * 2, interpolation=cv2.INTER_AREA
        )

    def _decide(self) -> None:
        odds, lies = self.die.odds + self.odds, nets.softmax(self.die.answer[nets.LIES])
        self.is_plain = bool(odds > _IN_DOUBT[1] and min(self.die.faces.max(), lies.max()) > _CERTAIN)
        self.is_done = self.is_plain or odds < _IN_DOUBT[0] or self._frames >= _READ_AT[-1]

    def has_changed(self, image: Array) -> bool:
        """Whether its face looks different from when it was first seen.

        A small dark die can leave a dark point without the motion gate noticing.
        """
        return not look_alike(self._face(image), self._first)

    def see(self, image: Array) -> bool:
        """Adds a frame to the average. Returns whether that led to a new reading."""
        self._total += self._patch(image, self._side)
        self._frames += 1
        if self._frames not in _READ_AT:
            return False
        again = self._read(self.die)
        answer = (self.die.answer + again.answer) / 2  # It had as many new frames as all the readings before.
        self.die, self._zoomed = replace(again, answer=answer), None
        self._decide()
        return True

    def zoomed(self) -> Candidate:
        """Returns the die as read on the assumption of a long lens."""
        if self._zoomed is None:
            face_the_camera(self._view.zoomed, die := replace(self.die))
            self._zoomed = self._read(die)
        return self._zoomed

    def _read(self, die: Candidate) -> Candidate:
        corner = self._centre - self._side // 2
        again = replace(die, centre_px=die.centre_px - corner)
        read_closely(self._total / self._frames, [again], AUGMENTATIONS[:2])
        return replace(again, centre_px=again.centre_px + corner)
