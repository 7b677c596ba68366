"""Keeps track of the doubling cube on the straightened board."""

import math

import numpy as np

from vision.geometry import CANVAS_CORNERS
from vision.nets import Array, Spot
from vision.spotter import peaks

# The spotter's heat from which something is taken for the cube:
_STILL_THERE = 0.18  # where it last stood,
_PUT_DOWN = 0.24  # newly on the felt, when it has left that place,
_PLAIN = 0.36  # beside the felt,
_UNLIKE_A_LOGO = 0.5  # and on the felt at first sight.
_SAME_SPOT_PX, _PATCH_PX = 16, 14
_NEW_THING = 0.13  # How much a patch must differ, as a share of its brightness.


def _on_felt(centre: Array) -> bool:
    return bool(
        (centre > CANVAS_CORNERS[0] + _PATCH_PX).all() and (centre < CANVAS_CORNERS[2] - _PATCH_PX).all()
    )


def _patch(canvas: Array, centre: Array) -> Array:
    x, y = np.maximum(centre.astype(int) - _PATCH_PX, 0)
    patch = canvas[y : y + 2 * _PATCH_PX, x : x + 2 * _PATCH_PX]
    evened: Array = patch / (patch.mean() + 20)
    return evened


class CubeFinder:
    """A logo can look more like a cube than the cube does, but it was there before the cube moved."""

    def __init__(self) -> None:
        self._spot: Array | None = None  # Where it last stood.
        self._before: Array | None = None  # The canvas when it last stood there, with no hand about.

    def find(self, canvas: Array, maps: Array, hand: bool) -> Array | None:
        """Its pixel on the canvas."""
        centres, traits = peaks(maps, Spot.CUBE, _STILL_THERE, 3)
        stayed = [
            self._spot is not None and math.dist(centre, self._spot) < _SAME_SPOT_PX for centre in centres
        ]
        merits = [
            (float(trait[Spot.CUBE]) + _STILL_THERE * same, index)
            for index, (centre, trait, same) in enumerate(zip(centres, traits, stayed, strict=True))
            if same or self._could_be(canvas, centre, trait, missing=not any(stayed))
        ]
        found: Array | None = centres[max(merits)[1]] if merits else None
        if found is not None and not hand:
            self._spot, self._before = found, canvas.copy()
        return found

    def _could_be(self, canvas: Array, centre: Array, trait: Array, missing: bool) -> bool:
        heat = trait[Spot.CUBE]
        if self._before is None or not missing:
            return bool(heat > (_UNLIKE_A_LOGO if _on_felt(centre) else _PLAIN))
        least = max(_PUT_DOWN if _on_felt(centre) else _PLAIN, *trait[[Spot.DIE, Spot.CHECKER, Spot.HAND]])
        return bool(
            heat > least and np.abs(_patch(canvas, centre) - _patch(self._before, centre)).mean() > _NEW_THING
        )
