"""Runs the counters on the straightened board, or on only the parts round some of its points."""

import cv2
import numpy as np

from vision import nets
from vision.geometry import CANVAS_PX, WIDTH, BoardView
from vision.nets import BLOCK, COUNTED_PX, HOW_MANY, IS_LIGHT, STRIPS, TOKEN, Array

_PART_PX = (96, 240)  # Round one strip. A narrower part makes seven times as many mistakes.
_MOSTLY = 0.75  # Parts that take this share of the picture are no quicker than the whole of it.
_PLAIN = 0.95  # A photo in which the counter is as sure of every point needs no second opinion.
_SLIDES_PX, _CLEAR_PX = np.array(sorted(range(-48, 49, 4), key=abs)), 40  # On the canvas.
_IS_FAR = np.array([True] * 12 + [False] * 12 + [True, False])


def strip_middles(view: BoardView) -> Array:
    """Returns how far across the canvas each strip is, in pixels."""
    across = np.concatenate([view.columns, view.columns[::-1], [WIDTH / 2] * 2])
    return view.on_canvas(across[:, None])[:, 0]


class CounterReading:
    """The counter's latest answers for one board, and the tokens from which it goes on."""

    def __init__(self, view: BoardView) -> None:
        self._columns = view.columns / WIDTH
        middles = strip_middles(view) * COUNTED_PX[0] / CANVAS_PX[0]
        self._lefts = ((middles - _PART_PX[0] / 2) / BLOCK).round().astype(int).clip(0) * BLOCK
        self._tokens = np.zeros((STRIPS, TOKEN), np.float32)
        self._offsets = np.zeros((STRIPS, 2))
        self.points = self.bar = np.zeros(0)  # As `nets.run_counter` gives them.

    def _parts(self, strips: Array) -> list[tuple[slice, slice, Array]]:
        """Returns the rows and columns of each part that must be read, and its strips."""
        parts = []
        for is_far, rows in ((True, np.s_[0 : _PART_PX[1]]), (False, np.s_[COUNTED_PX[1] - _PART_PX[1] :])):
            own = strips[_IS_FAR[strips] == is_far]
            own = own[self._lefts[own].argsort()]
            gaps = np.flatnonzero(np.diff(self._lefts[own]) > _PART_PX[0]) + 1
            for run in np.split(own, gaps) if len(own) else ():
                parts.append((rows, np.s_[self._lefts[run[0]] : self._lefts[run[-1]] + _PART_PX[0]], run))
        area = sum(across.stop - across.start for _, across, _ in parts) * _PART_PX[1]
        return parts if area < _MOSTLY * np.prod(COUNTED_PX) else [(np.s_[0:], np.s_[0:], strips)]

    def divide_the_bar(self, downs: Array) -> None:
        """Slides the bar's two strips so that no checker lies where they meet. `downs` are on the canvas.

        The counters were taught none at the very middle, and take one there for the cube.
        """
        clear = np.abs(downs[:, None] - CANVAS_PX[1] / 2 - _SLIDES_PX).min(0, initial=_CLEAR_PX)
        self._offsets[-2:, 1] = _SLIDES_PX[clear.argmax()] * COUNTED_PX[1] / CANVAS_PX[1]

    def read(self, canvas: Array, gain: float, strips: Array) -> None:
        """Looks again at these strips. The first reading must be of them all."""
        picture = _picture(canvas, gain)
        for rows, across, own in self._parts(strips):
            self.points, self.bar, self._tokens = nets.run_counter(
                "counter",
                picture[rows, across],
                self._offsets[own] - (across.start, rows.start),
                self._columns,
                own,
                self._tokens,
            )

    def ask_the_wide_counter(self, canvas: Array, gain: float) -> None:
        """Pools its answers with those of the counter, unless these are plain. It costs 20 times as much."""
        how_many, light = nets.softmax(self.points[:, HOW_MANY]), self.points[:, IS_LIGHT]
        is_held = how_many.argmax(1) > 0
        sureness = how_many.max(1) * np.where(is_held, nets.sigmoid(np.abs(light)), 1)
        if min(sureness.min(), nets.softmax(self.bar).max(1).min()) > _PLAIN:
            return
        points, bar, _ = nets.run_counter(
            "wide_counter",
            _picture(canvas, gain),
            self._offsets,
            self._columns,
            np.arange(STRIPS),
            self._tokens,
        )
        if np.tanh(points[is_held, IS_LIGHT] / 2) @ np.tanh(light[is_held] / 2) < 0:
            points[:, IS_LIGHT], bar = (
                -points[:, IS_LIGHT],
                bar[::-1],
            )  # It names the sets the other way round.
        self.points, self.bar = (self.points + points) / 2, (self.bar + bar) / 2


def _picture(canvas: Array, gain: float) -> Array:
    return cv2.convertScaleAbs(cv2.resize(canvas, COUNTED_PX), alpha=gain)
