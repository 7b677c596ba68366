"""Picks the checkers off the spotter's maps, to tell where those that were counted stand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.geometry import RIM_HEIGHT, THICKNESS, WIDTH, BoardView, mapped
from vision.nets import Array, Spot
from vision.spotter import peaks

BAR = 24  # After the slots.
_LEAST_HEAT, _PLAIN_HEAT = 0.15, 0.4
_GAP = 1.7  # From one checker to the next, past which a column has ended.
_ASIDE = 0.55  # From a column's middle, in board units.
_IN_A_ROW = 5  # More may lie on top.
_PITCH, _SLACK = 1.05, 0.45  # The longest usual step along a column, and how much looser a whole one may be.


@dataclass(frozen=True)
class SpottedCheckers:
    """Everything that the spotter takes for a checker, the likeliest first."""

    view: BoardView
    centres: Array  # Shape (N, 2), on the canvas.
    feet: Array  # Shape (N, 2): across and down, in board units.
    heat: Array
    files: Array  # 0 to 11 from the left, BAR, or -1 for none.

    @classmethod
    def on(cls, view: BoardView, maps: Array) -> "SpottedCheckers":
        centres, traits = peaks(maps, Spot.CHECKER, _LEAST_HEAT, 2)
        pixels = mapped(view.canvas_to_px, centres)
        layers = 1 + traits[:, Spot.RAISED] + traits[:, Spot.COVERS_TWO]
        feet = view.spot_at(pixels, THICKNESS * layers)[:, :2]
        off_bar = np.abs(view.spot_at(pixels, RIM_HEIGHT + THICKNESS)[:, 0] - WIDTH / 2)
        offsets = np.abs(feet[:, :1] - view.columns)
        aside = offsets.min(1)
        on_bar = (off_bar < view.bar / 2 + 0.4) & (off_bar - aside < traits[:, Spot.ON_BAR] - 0.5)
        files = np.where(on_bar, BAR, np.where(aside < _ASIDE, offsets.argmin(1), -1))
        files[np.abs(feet[:, 1] - view.depth / 2) > view.depth / 2 + 0.05] = -1
        return cls(view, centres, feet, traits[:, Spot.CHECKER], files)

    @property
    def are_plain(self) -> Array:
        return self.heat > _PLAIN_HEAT

    @cached_property
    def reaches(self) -> Array:
        """From each slot's base to the last of an unbroken column, for a slot that is not yet counted."""
        reaches, depth = [-0.5] * BAR, self.view.depth
        plain = (self.files >= 0) & (self.files < BAR) & self.are_plain
        down = self.feet[plain, 1]
        slots = np.where(down < depth / 2, self.files[plain], 23 - self.files[plain])
        for out, slot in sorted(zip(np.minimum(down, depth - down).tolist(), slots.tolist(), strict=True)):
            if out - reaches[slot] < _GAP:
                reaches[slot] = out
        return np.array(reaches)

    def within(self, reaches: Array) -> Array:
        """Returns which stand in the columns that reach so far."""
        files, down = self.files.clip(0, 11), self.feet[:, 1]
        is_reached = np.minimum(down - reaches[files], self.view.depth - down - reaches[23 - files]) < 0.3
        within: Array = is_reached & (files == self.files)
        return within

    def heat_on(self, slot: int) -> Array:
        """Returns the heat of the peaks between a slot's base and the middle of the board."""
        is_far = self.feet[:, 1] < self.view.depth / 2
        heat: Array = self.heat[(self.files == min(slot, 23 - slot)) & (is_far == (slot < 12))]
        return heat

    def on_slot(self, slot: int, count: int) -> tuple[Array, float]:
        """Returns the indexes of a slot's checkers from its base out, and how far out the last one is."""
        if not count:
            return np.zeros(0, int), -0.5
        down = self.feet[:, 1]
        out = down if slot < 12 else self.view.depth - down
        longest = min(count * _PITCH + _SLACK, max(self.view.depth / 2, (count - 1) * _PITCH))
        own = np.flatnonzero((self.files == min(slot, 23 - slot)) & (out < longest))[:count]
        least = 0.8 * (min(count, _IN_A_ROW - 1) - 0.5)
        return own[out[own].argsort()], float(out[own].max(initial=least))
