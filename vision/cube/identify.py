"""Says which of the things that look like the doubling cube is it, by where it was and what has changed."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from referee.sighting import Xy
from vision.cube.appearance import Appearance
from vision.geometry import CANVAS_CORNERS
from vision.nets import Array

# The log odds from which an object is taken for the cube.
_FAINT = 0.5  # Where the cube last stood, or newly in its colours when it has left that place.
_PLAIN = 4.5  # Newly in other colours, or at first sight beside the felt.
_UNLIKE_A_LOGO = 6.0  # At first sight on the felt.
_PLAINER = 2.5  # The lead over the cube's best odds that another object needs to replace it.
_OTHER_COLOURS, _ITS_COLOURS = 0.05, 0.3  # In resemblance.
_SAME_SPOT_PX, _PATCH_PX, _FACE_PX = 16, 14, 16
_NEW_THING = 0.13  # How much a patch must differ, as a share of its brightness.


def on_felt(spot: Xy) -> bool:
    return bool((CANVAS_CORNERS[0] + _PATCH_PX < spot).all() and (CANVAS_CORNERS[2] - _PATCH_PX > spot).all())


def _is_near(spot: Xy, others: Iterable[Xy]) -> bool:
    return any(math.dist(spot, other) < _SAME_SPOT_PX for other in others)


def _patch(canvas: Array, spot: Xy) -> Array:
    x, y = (max(int(n) - _PATCH_PX, 0) for n in spot)
    patch = canvas[y : y + 2 * _PATCH_PX, x : x + 2 * _PATCH_PX]
    evened: Array = patch / (patch.mean() + 20)
    return evened


def _appearance(canvas: Array, spot: Xy) -> Appearance:
    return Appearance(cv2.getRectSubPix(canvas, (_FACE_PX, _FACE_PX), spot))


class _RestingPlace:
    """Where the cube stood with no hand about, and what else was to be seen then."""

    def __init__(self, canvas: Array, spot: Xy, others: list[Xy], before: "_RestingPlace | None") -> None:
        self._canvas, self.spot, self._others = canvas.copy(), spot, others
        # Those that have been there ever since it came.
        self._older: list[Xy] = before._older if before and _is_near(spot, [before.spot]) else others

    def odds_needed(self, canvas: Array, spot: Xy) -> float:
        """Returns the log odds that an object at this spot needs to be taken for the cube."""
        resemblance = _appearance(canvas, spot).resembles(_appearance(self._canvas, self.spot))
        is_new = np.abs(_patch(canvas, spot) - _patch(self._canvas, spot)).mean() > _NEW_THING
        if _is_near(spot, [self.spot]):  # What it stood on may look a little like a cube too.
            return _FAINT if resemblance > _ITS_COLOURS or not is_new else _PLAIN
        # A knock to the camera makes all that is off the felt look new, but moves it little.
        if is_new and (on_felt(spot) or not _is_near(spot, self._others)):
            return float(np.interp(resemblance, (_OTHER_COLOURS, _ITS_COLOURS), (_PLAIN, _FAINT)))
        # Its new place may have been read before its old one.
        return _PLAIN if resemblance > _ITS_COLOURS and not _is_near(spot, self._older) else math.inf


class CubeFinder:
    """Picks the cube from its look-alikes, by where it last stood.

    A logo or a box can score higher than the cube, but it was already there beside the cube.
    """

    def __init__(self) -> None:
        self._resting: _RestingPlace | None = None
        self._best_odds = -math.inf

    def find(self, canvas: Array, things: dict[Xy, float], hand: bool) -> Xy | None:
        """Returns the cube's pixel, if it is seen.

        `things` are pixels of the canvas, each with its log odds of being a cube.
        """
        likely = sorted((spot for spot in things if things[spot] > _FAINT), key=lambda spot: -things[spot])
        spot = self._chosen(canvas, {spot: things[spot] for spot in likely})
        if spot and not hand:
            self._resting = _RestingPlace(
                canvas, spot, [other for other in things if other != spot], self._resting
            )
            if not on_felt(spot):  # There it may have been a die after all.
                self._best_odds = max(self._best_odds, things[spot])
        return spot

    def _chosen(self, canvas: Array, things: dict[Xy, float]) -> Xy | None:
        """Returns the first spot that has the odds it needs. `things` must be sorted, likeliest first."""
        for spot, odds in things.items():
            if odds > max(self._best_odds + _PLAINER, _UNLIKE_A_LOGO if on_felt(spot) else _PLAIN):
                return spot
        if (resting := self._resting) is None:
            return None
        nearest_first = sorted(things, key=lambda spot: not _is_near(spot, [resting.spot]))
        return next(
            (spot for spot in nearest_first if things[spot] > resting.odds_needed(canvas, spot)), None
        )
