"""What covers the board, such as arms and cups, and which points it hides."""

from collections import defaultdict
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.sighting import Checkers, Seat
from vision.arrays import patches
from vision.geometry import FELT_CELLS, WIDTH, BoardView
from vision.nets import STRIDE, Array, Spot

_FINGERS_CELLS = 70  # A whole hand covers some 500, and a checker 50; a smaller patch is wood or leather.
_MAYBE, _PLAINLY = 0.25, 0.55
_BEHIND = 0.2  # The chance of one more checker behind a thing.
_GRAZE_CELLS = 5  # So much of a point may be covered, and its checkers still be counted.
_OTHER_HALF = 0.5  # Its weight as a hiding place: under most rules a second die there is a fault too.
_POINT_LENGTH = 3.0  # From its base, in board units: most of a point's area.


def hands_and_things(maps: Array) -> tuple[Array, Array]:
    """Returns the masks of hands and of other objects over the board.

    A faint patch counts if it is joined to a plain one. A fist is easily taken for a cup, so each patch is
    classed as a whole.
    """
    either = maps[Spot.HAND] + maps[Spot.THING]
    covered = patches(either > _MAYBE, either > _PLAINLY, _FINGERS_CELLS)
    if not covered.any():
        return covered, covered
    labels = cv2.connectedComponents(covered.view(np.uint8))[1].astype(int)
    leaning = np.bincount(labels[covered], (maps[Spot.HAND] - maps[Spot.THING] / 2)[covered])
    hands = covered & (leaning > 0)[labels]
    return hands, covered & ~hands


@dataclass(frozen=True)
class UnseenFelt:
    """The cells in which a die could lie unseen."""

    covered: Array  # By an arm or glare, or past the picture's edge.
    things: Array  # Cups and clocks, which stand on the felt, so that a die can only be behind one.

    def shares(self, half: Seat) -> tuple[float, float]:
        """Returns the shares of a half that are covered and that things take up. The other half adds some."""
        weights = (_OTHER_HALF, 1) if half is Seat.NEAR else (1, _OTHER_HALF)
        covered, things = (
            float(np.dot([part.mean() for part in np.hsplit(cells[FELT_CELLS], 2)], weights))
            for cells in (self.covered, self.things)
        )
        return covered, things


class PointAreas:
    """The cells that must be seen for each of the 24 points, and then the bar, to be counted."""

    def __init__(self, view: BoardView, lengths: Array) -> None:
        across = np.concatenate([view.columns, view.columns[::-1], [WIDTH / 2]])
        lengths = np.append(np.minimum(lengths, view.depth), view.depth)
        tops = np.where(np.arange(25) < 12, 0.1, view.depth - lengths)
        corners = np.stack([across - 0.3, tops], 1), np.stack([across + 0.3, tops + lengths - 0.1], 1)
        self._first, self._last = ((view.on_canvas(spots) / STRIDE).astype(int).T for spots in corners)

    def hidden(self, blind: Array) -> Array:
        (x0, y0), (x1, y1), sums = self._first, self._last + 1, cv2.integral(blind.view(np.uint8))
        hidden: Array = sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0] > _GRAZE_CELLS
        return hidden


def columns(view: BoardView, reaches: Array) -> PointAreas:
    """Returns the area of each column of checkers, with room for one more."""
    return PointAreas(view, reaches + 1.3)


def solid(cells: Array, by: int = 2) -> Array:
    """Erodes a mask, because a cup or the picture's edge can graze a checker without hiding it."""
    return cv2.erode(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8))


def whole_points(view: BoardView, reaches: Array) -> PointAreas:
    """As `columns`, but each area takes in most of its point, however few checkers it has."""
    return PointAreas(view, np.maximum(reaches + 1.3, _POINT_LENGTH))


def hidden_by_things(view: BoardView, reaches: Array, things: Array) -> Array:
    return PointAreas(view, np.maximum(reaches + 0.2, 0.9)).hidden(solid(things, 1))


def allow_for_hidden(things: Array, columns: PointAreas, checkers: Checkers) -> Checkers:
    """Adds the chance of one more checker to each column that ends at a cup or a clock."""
    slots = list(checkers.slots)
    for slot in np.flatnonzero(columns.hidden(solid(things))[:24]):
        counts: dict[int, float] = defaultdict(float)
        for count, chance in (slots[slot] or {}).items():
            counts[count] += chance * (1 - _BEHIND)
            counts[count + int(np.sign(count))] += chance * _BEHIND
        slots[slot] = dict(counts)
    return replace(checkers, slots=tuple(slots))
