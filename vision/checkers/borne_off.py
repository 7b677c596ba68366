"""Counts the checkers that show beside the board: on edge in a tray, or flat. A pile counts as one."""

from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import Checkers, Counts
from vision import nets
from vision.checkers.pooling import how_many
from vision.checkers.sets import CheckerSets
from vision.geometry import CANVAS_PX, BoardView
from vision.nets import END_BOX, END_PX, OFF_IS_DARK, OFF_PEAK, STRIDE, Array

_IN_A_SET = 15
_LEAST_HEAT, _APART = 0.3, np.ones((3, 5), np.uint8)  # Of a peak; the second is in cells.
_EVEN_HEAT, _STEEPNESS = 0.52, 24  # The heat of even odds that a peak is a checker, and their steepness.
_SET_WEIGHT = 1.5  # Of each peak's log odds of being dark, since neighbours err together.
_NEGLIGIBLE = 0.005
_CHANGED = 10  # Levels, in any block of pixels.


def end_pictures(view: BoardView, image: Array, gain: float) -> list[Array]:
    """Returns what is beside the left end and the right, as the tray spotter takes it."""
    left, top, right, bottom = END_BOX
    boxes = (END_BOX, (CANVAS_PX[0] - right, top, CANVAS_PX[0] - left, bottom))
    ends = (view.straighten(image, box, END_PX[1] / (bottom - top)) for box in boxes)
    first, second = (cv2.resize(end, END_PX, interpolation=cv2.INTER_AREA) for end in ends)
    return [cv2.convertScaleAbs(end, alpha=gain) for end in (first, cv2.flip(second, 1))]


def spotted_off(maps: Array) -> Array:
    """Returns the tray spotter's values at each of its peaks."""
    heat = maps[OFF_PEAK]
    values: Array = maps[:, (heat >= cv2.dilate(heat, _APART)) & (nets.sigmoid(heat) > _LEAST_HEAT)].T
    return values


def off_chances(peaks: Array, dark: bool, missing: int) -> Counts | None:
    """Returns the chance of each count of one set, up to the number that are `missing` from the board.

    None if the likeliest is 0, or if more seem to show: then some are spares, or no checkers.
    """
    is_checker = nets.sigmoid(_STEEPNESS * (nets.sigmoid(peaks[:, OFF_PEAK]) - _EVEN_HEAT))
    chances = how_many(
        is_checker * nets.sigmoid(peaks[:, OFF_IS_DARK] * (_SET_WEIGHT if dark else -_SET_WEIGHT))
    )
    if not 0 < chances.argmax() <= missing:
        return None
    possible = chances[: missing + 1] / chances[: missing + 1].sum()
    return {count: chance for count, chance in enumerate(possible.tolist()) if chance > _NEGLIGIBLE}


def _missing(checkers: Checkers) -> tuple[int, int]:
    """Returns how many light and dark checkers are likeliest to be neither on a point nor on the bar."""
    *slots, light, dark = (
        max(counts, key=counts.__getitem__) if counts else 0
        for counts in (*checkers.slots, checkers.bar_light, checkers.bar_dark)
    )
    light, dark = light + sum(n for n in slots if n > 0), dark - sum(n for n in slots if n < 0)
    return _IN_A_SET - light, _IN_A_SET - dark


class TrayCount:
    """The counts beside one board. An end is read only if some checkers are off and it looks different."""

    def __init__(self, view: BoardView, sets: CheckerSets) -> None:
        self._view, self._sets = view, sets
        self._looks = np.full((2, END_PX[1] // STRIDE, END_PX[0] // STRIDE, 3), np.inf, np.float32)
        self._peaks = [np.zeros((0, 2))] * 2  # At each end.
        self._counted: Checkers | None = None
        self._off: tuple[Counts | None, ...] = (None, None)
        self._shown: tuple[Checkers, Checkers] | None = None  # Without the counts, and with them.

    def read(self, image: Array, gain: float, counted: Checkers) -> None:
        """Looks at a picture in which nothing moves. `counted` is what stands on the board, hidden or not."""
        missing, colours = _missing(counted), self._sets.tops
        off: tuple[Counts | None, ...] = (None, None)
        if max(missing) > 0 and colours is not None:
            for index, end in enumerate(end_pictures(self._view, image, gain)):
                look = cv2.resize(end, None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA)
                if np.abs(look - self._looks[index]).max() > _CHANGED:
                    maps = nets.run_tray_spotter(end, (colours * gain).clip(0, 255))
                    self._looks[index], self._peaks[index] = look, spotted_off(maps)
            peaks = np.vstack(self._peaks)
            off = off_chances(peaks, False, missing[0]), off_chances(peaks, True, missing[1])
        self._counted = counted
        if off != self._off:
            self._off, self._shown = off, None

    def added_to(self, shown: Checkers, counted: Checkers) -> Checkers:
        """Returns `shown` with the counts, unless the board has been counted again since they were read."""
        if counted is not self._counted or not any(self._off):
            return shown
        if self._shown is None or self._shown[0] is not shown:
            self._shown = shown, replace(shown, off_light=self._off[0], off_dark=self._off[1])
        return self._shown[1]
