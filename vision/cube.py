"""Keeps track of the doubling cube on the straightened board."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import CANVAS_CORNERS
from vision.looks import Look
from vision.nets import Array, Spot
from vision.spotter import peaks

# The spotter's heat from which something is taken for the cube:
_FAINT = 0.15  # where it last stood, or newly in its colours when it has left that place,
_PLAIN = 0.36  # newly in other colours, or at first sight beside the felt,
_UNLIKE_A_LOGO = 0.5  # at first sight on the felt,
_PLAINER = 0.18  # and by so much more than it ever had, in its stead.
_OTHER_COLOURS, _ITS_COLOURS = 0.05, 0.3  # In resemblance.
_SAME_SPOT_PX, _PATCH_PX, _FACE_PX = 16, 14, 16
_NEW_THING = 0.13  # How much a patch must differ, as a share of its brightness.


def _on_felt(centre: Array) -> bool:
    return bool(
        (centre > CANVAS_CORNERS[0] + _PATCH_PX).all() and (centre < CANVAS_CORNERS[2] - _PATCH_PX).all()
    )


def _is_near(centre: Array, spots: Sequence[Array], within: float = _SAME_SPOT_PX) -> bool:
    return any(math.dist(centre, spot) < within for spot in spots)


def _patch(canvas: Array, centre: Array) -> Array:
    x, y = np.maximum(centre.astype(int) - _PATCH_PX, 0)
    patch = canvas[y : y + 2 * _PATCH_PX, x : x + 2 * _PATCH_PX]
    evened: Array = patch / (patch.mean() + 20)
    return evened


def _look(canvas: Array, centre: Array) -> Look:
    return Look(cv2.getRectSubPix(canvas, (_FACE_PX, _FACE_PX), centre.tolist()))


class _Stand:
    """Where the cube stood with no hand about, and what else was to be seen then."""

    def __init__(self, canvas: Array, spot: Array, others: list[Array], before: "_Stand | None") -> None:
        self._canvas, self.spot, self._others = canvas.copy(), spot, others
        # Those that have been there ever since it came.
        self._older: list[Array] = before._older if before and _is_near(spot, [before.spot]) else others

    def heat_needed(self, canvas: Array, centre: Array, trait: Array) -> float:
        """For this to be the cube, if it is at no likelier place."""
        resemblance = _look(canvas, centre).resembles(_look(self._canvas, self.spot))
        is_new = np.abs(_patch(canvas, centre) - _patch(self._canvas, centre)).mean() > _NEW_THING
        if _is_near(centre, [self.spot]):  # What it stood on may look a little like a cube too.
            return _FAINT if resemblance > _ITS_COLOURS or not is_new else _PLAIN
        # A knock to the camera makes all that is off the felt look new, but moves it little.
        if is_new and (_on_felt(centre) or not _is_near(centre, self._others)):
            least = np.interp(resemblance, (_OTHER_COLOURS, _ITS_COLOURS), (_PLAIN, _FAINT))
            return float(max(least, trait[Spot.CHECKER], trait[Spot.HAND]))
        # Its new place may have been read before its old one.
        return _PLAIN if resemblance > _ITS_COLOURS and not _is_near(centre, self._older) else math.inf


class CubeFinder:
    """A logo or a box can look more like a cube than the cube does, but it was there beside the cube."""

    def __init__(self) -> None:
        self._stand: _Stand | None = None
        self._most_heat = 0.0

    def find(self, canvas: Array, maps: Array, hand: bool, dice: Sequence[Array] = ()) -> Array | None:
        """Its pixel on the canvas. The spotter mistakes large `dice` for it, which the reader does not."""
        things = [
            (centre, trait)
            for centre, trait in zip(*peaks(maps, Spot.CUBE, _FAINT, 3), strict=True)
            if not _is_near(centre, dice, _FACE_PX * 0.75)
        ]
        found = self._chosen(canvas, things)
        if found is None:
            return None
        spot, trait = found
        if not hand:
            others = [centre for centre, _ in things if centre is not spot]
            self._stand = _Stand(canvas, spot, others, self._stand)
            if not _on_felt(spot):  # There it may have been a die after all.
                self._most_heat = max(self._most_heat, float(trait[Spot.CUBE]))
        return spot

    def _chosen(self, canvas: Array, things: list[tuple[Array, Array]]) -> tuple[Array, Array] | None:
        """The things come the plainest first."""
        stand, beaten = self._stand, self._most_heat + _PLAINER
        for centre, trait in things:
            if trait[Spot.CUBE] > max(beaten, _UNLIKE_A_LOGO if _on_felt(centre) else _PLAIN):
                return centre, trait
        if stand is None:
            return None
        for centre, trait in sorted(things, key=lambda thing: not _is_near(thing[0], [stand.spot])):
            if trait[Spot.CUBE] > stand.heat_needed(canvas, centre, trait):
                return centre, trait
        return None
