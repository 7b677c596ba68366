"""Rings and arrows that can be seen on any board: a bright line with a dark edge."""

from enum import Enum

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.sighting import Xy

_EDGE = (20, 20, 20)
_FINE = 4  # Bits below the pixel, without which a curve wobbles.


class Ink(Enum):
    """The marks' colours, in BGR. Few boards have either, and they differ in lightness as well as hue."""

    FAULT = (110, 0, 255)
    PLAIN = (255, 255, 90)


def ring(image: MatLike, centre: Xy, radius: float, ink: Ink, dashed: bool = False) -> None:
    """Draws a ring round a checker. `dashed` is for a place where no checker is."""
    at, axes = (round(centre[0]), round(centre[1])), (round(radius),) * 2
    arcs = [(start, start + 22) for start in range(0, 360, 45)] if dashed else [(0, 360)]
    for colour, width in _strokes(image, ink, 0.6 if dashed else 1):
        for start, end in arcs:
            cv2.ellipse(image, at, axes, 0, start, end, colour, width, cv2.LINE_AA)


def arrow(image: MatLike, start: Xy, end: Xy, radius: float, ink: Ink) -> None:
    """Draws an arrow from one checker's edge to another's, bowed so that it shows between neighbours."""
    a, b = np.array(start), np.array(end)
    length = max(float(np.linalg.norm(b - a)), 1.0)
    side = np.array([a[1] - b[1], b[0] - a[0]]) / length
    side *= 1 if side @ (np.array(image.shape[1::-1]) / 2 - (a + b) / 2) >= 0 else -1
    control = (a + b) / 2 + side * max(0.2 * length, 7 * radius - length)
    share = np.linspace(0, 1, 80)[:, None]
    curve = (1 - share) ** 2 * a + 2 * share * (1 - share) * control + share**2 * b
    curve = curve[(np.linalg.norm(curve - a, axis=1) > radius) & (np.linalg.norm(curve - b, axis=1) > radius)]
    size = 0.9 * radius
    shaft = curve[np.linalg.norm(curve - curve[-1], axis=1) > size * 0.8] if len(curve) else curve
    if not len(shaft):
        return
    way = (curve[-1] - shaft[-1]) / np.linalg.norm(curve[-1] - shaft[-1])
    back, across = curve[-1] - size * way, np.array([-way[1], way[0]]) * size * 0.5
    head = np.array([curve[-1], back + across, back - across]).round().astype(np.int32)
    (edge, outer), (colour, inner) = _strokes(image, ink, 1)
    shaft = (shaft * 2**_FINE).round().astype(np.int32)
    cv2.polylines(image, [shaft], False, edge, outer, cv2.LINE_AA, _FINE)
    cv2.polylines(image, [head], True, edge, outer - inner + 1, cv2.LINE_AA)
    cv2.polylines(image, [shaft], False, colour, inner, cv2.LINE_AA, _FINE)
    cv2.fillPoly(image, [head], colour, cv2.LINE_AA)


def _strokes(image: MatLike, ink: Ink, weight: float) -> list[tuple[tuple[int, int, int], int]]:
    width = max(1, round(weight * len(image) / (110 if ink is Ink.FAULT else 190)))
    return [(_EDGE, width + 3), (ink.value, width)]
