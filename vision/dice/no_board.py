"""Reads dice in video with no board in view.

Rest is judged by the dice's own movement, because the camera may be hand-held.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.sighting import Box, DieSighting, Sighting
from vision.dice.detect import loose_dice, split_likely
from vision.motion import REST_S
from vision.nets import Array

LOOK_EVERY_S = 0.09
_LONGEST_PX = 720
_DRIFT = 0.12  # Edges that a die at rest may seem to move between two looks.
_SWAY = 0.4  # Edges that a camera in a hand may move the picture between two looks.


@dataclass(frozen=True)
class _LooseTrack:
    die: DieSighting
    still_since: float


def _box(die: DieSighting) -> Box:
    (x, y), reach = die.centre_px, 1.5 * die.edge_px
    return x - reach, y - reach, x + reach, y + reach


def is_still(moved: Array, shift: Array) -> bool:
    """Whether a die that moved so in the picture, in edges, lay still while the picture shifted so.

    On a bare table the picture's shift is that of the dice, so a large one excuses nothing.
    """
    return math.hypot(*moved) < _DRIFT or (
        math.dist(moved.tolist(), shift.tolist()) < _DRIFT and math.hypot(*shift) < _SWAY
    )


class LooseDice:
    def __init__(self) -> None:
        self._tracks: list[_LooseTrack] | None = None
        self._grey = np.zeros(0, np.float32)
        self._doubt = 0.0

    def _camera_shift(self, image: Array) -> Array:
        scale = min(1, 200 / max(image.shape))
        size = [max(8, round(side * scale)) for side in image.shape[1::-1]]
        before = self._grey
        self._grey = cv2.resize(
            cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA
        ).astype(np.float32)
        if not before.size:
            return np.zeros(2)
        window = cv2.createHanningWindow(size, cv2.CV_32F)
        return np.divide(cv2.phaseCorrelate(before * window, self._grey * window)[0], scale)

    def read(self, image: Array, t: float) -> None:
        seen, self._doubt = split_likely(loose_dice(image, _LONGEST_PX))
        shift, tracks = self._camera_shift(image), []
        for die in seen:
            # Dice in the first frame are taken to be at rest.
            since = t if self._tracks is not None else -math.inf
            for track in self._tracks or ():
                moved = np.subtract(die.centre_px, track.die.centre_px)
                if is_still(moved / die.edge_px, shift / die.edge_px):
                    turned = die.value != track.die.value and min(die.confidence, track.die.confidence) > 0.7
                    since = t if turned else track.still_since
            tracks.append(_LooseTrack(die, since))
        self._tracks = tracks

    def sighting(self, t: float, size_px: tuple[int, int]) -> Sighting:
        tracks = self._tracks or []
        resting = tuple(track.die for track in tracks if t - track.still_since >= REST_S)
        blind = tuple(_box(track.die) for track in tracks if t - track.still_since < REST_S)
        return Sighting(t, resting, moving=bool(blind), blind_px=blind, doubt=self._doubt, size_px=size_px)
