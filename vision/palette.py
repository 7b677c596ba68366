"""Learns this board's colours, and with them which checkers are the light ones."""

import cv2
import numpy as np

from referee.sighting import Colours, Rgb
from vision.geometry import MARGIN_PX, WIDTH, BoardView
from vision.nets import FELT_PX, Array

# Where a checker's face is sampled, in canvas pixels from its centre.
_FACE = np.array([(x, y) for x in range(-9, 10, 3) for y in range(-9, 10, 3) if x * x + y * y <= 100])
_TWO_SETS = 22.0  # Lab distance from which two groups of checkers are two colours, not light and shade.
_COLOURED = 15.0  # Lab chroma from which the dark set has a hue of its own.
_WEIGHTS = np.array([0.7, 1, 1])  # Shadows and glare change lightness more than hue.


def _sample(canvas: Array, spots: Array) -> Array:
    x, y = np.moveaxis(np.clip(spots, 0, np.array(canvas.shape[1::-1]) - 1).astype(int), -1, 0)
    pixels: Array = canvas[y, x]
    return pixels


def _lab(bgr: Array) -> Array:
    lab: Array = cv2.cvtColor(bgr[None].astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[0] * _WEIGHTS
    return lab


def _rgb(bgr: Array) -> Rgb:
    return int(bgr[2]), int(bgr[1]), int(bgr[0])


def _tinted(faces: Array, light: Array, dark: Array) -> Array:
    """Logits for dark, from hue alone: glare adds white, so a red checker under it is pale but still pink."""
    hue = dark[1:] / (np.hypot(*dark[1:]) + 1e-6)
    plain = max(0.0, light[1:] @ hue)
    span = dark[1:] @ hue - plain
    if span < _COLOURED:
        return np.zeros(len(faces))
    logits: Array = (3 * (faces[:, 1:] @ hue - plain - max(3, 0.1 * span))).clip(0, 14)
    return logits


class Palette:
    """Remembers the two sets' colours, for when only one set is left on the board."""

    def __init__(self) -> None:
        self._sets: Array | None = None  # BGR: light, dark.

    def _learn(self, faces: Array, light: Array) -> None:
        lab = _lab(faces)
        if min(light.sum(), (~light).sum()) < 2:  # The net may take both sets for light, or both for dark.
            centred = lab - lab.mean(0)
            light = centred @ np.linalg.svd(centred, full_matrices=False)[2][0] > 0
            if self._sets is not None:
                return
        for _ in range(3):
            if min(light.sum(), (~light).sum()) < 2:
                return
            sets = np.array([np.median(faces[light], 0), np.median(faces[~light], 0)])
            light = np.linalg.norm(lab[:, None] - _lab(sets), axis=2).argmin(1) == 0
        first, second = _lab(sets)
        if np.linalg.norm(first - second) < _TWO_SETS * (first[0] + second[0] + 40) / 140:
            return
        swap = first[0] < second[0]
        if self._sets is not None:  # Sets of much the same lightness must not trade names in mid-game.
            before = _lab(self._sets)
            swap = (first - second) @ (before[0] - before[1]) < 0
        self._sets = sets[::-1] if swap else sets

    def lightness(self, canvas: Array, centres: Array, opinions: Array, trusted: Array) -> Array:
        """For each checker, the logit that it is a light one. `opinions` are the net's."""
        opinion: Array = np.log((opinions + 0.01) / (1.01 - opinions))
        if not len(centres):
            return opinion
        faces = np.median(_sample(canvas, centres[:, None] + _FACE), 1)
        if trusted.sum() >= 4:
            self._learn(faces[trusted], opinion[trusted] > 0)
        if self._sets is None:
            return opinion
        light, dark = _lab(self._sets)
        towards = (_lab(faces) - (light + dark) / 2) @ (light - dark) / ((light - dark) @ (light - dark))
        by_colour = (towards * 10).clip(-5, 5)
        # The net counts only as far as it agrees with the colours on this board as a whole.
        agreement = np.mean(np.sign(opinion[trusted]) == np.sign(by_colour[trusted])) if trusted.any() else 1
        pooled: Array = by_colour + opinion * np.clip(4 * agreement - 2.8, 0, 1)
        pooled -= _tinted(_lab(faces), light, dark)
        return pooled

    def colours(self, view: BoardView, canvas: Array, reaches: Array) -> Colours | None:
        """The felt is sampled between the points and the points where no checker is."""
        if self._sets is None:
            return None
        scale = np.array(FELT_PX) / (WIDTH, view.depth)
        across = np.concatenate([view.columns, view.columns[::-1]])
        far = np.arange(24) < 12
        points = _sample(
            canvas, np.stack([across, np.where(far, 1.6, view.depth - 1.6)], 1) * scale + MARGIN_PX
        )
        felt = _sample(
            canvas, np.stack([across + 0.45, np.where(far, 0.42, 0.58) * view.depth], 1) * scale + MARGIN_PX
        )
        bare = [points[start::2][reaches[start::2] <= max(0.8, reaches[start::2].min())] for start in (0, 1)]
        even, odd = (_rgb(np.median(samples, 0)) for samples in bare)
        return Colours(_rgb(np.median(felt, 0)), (even, odd), _rgb(self._sets[0]), _rgb(self._sets[1]))
