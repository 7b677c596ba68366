"""What is known of one board: the spotter's maps, and the pieces read from them. Parts can be read again."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import Box, Checkers, Colours, DieSighting, Sighting, Xy
from vision import checkers, dice
from vision.geometry import CANVAS_PX, MARGIN_PX, WIDTH, BoardView, as_corners, mapped
from vision.locate import Found
from vision.nets import BLOCK, FELT_PX, STRIDE, Array, Spot
from vision.palette import Palette
from vision.spotter import gain_for, hand_cells, peaks, spot

CELLS = (CANVAS_PX[1] // STRIDE, CANVAS_PX[0] // STRIDE)  # Rows and columns of the maps.
_FELT = np.s_[
    MARGIN_PX[1] // STRIDE : -MARGIN_PX[1] // STRIDE, MARGIN_PX[0] // STRIDE : -MARGIN_PX[0] // STRIDE
]
_SPREAD_PX, _CONTEXT_PX = 16, 32  # How far a change alters the maps, and how much more the net needs to see.


def _advice(view: BoardView, canvas: Array) -> tuple[str, ...]:
    slack = 0.3 * view.unit_px
    problems = {
        "Part of the board is cut off: move the camera back or turn it.": (
            (view.corners < -slack).any() or (view.corners > np.array(view.size_px) + slack).any()
        ),
        "The picture is too dark: add light over the board.": np.percentile(canvas[::8, ::8].max(2), 97) < 75,
        "The dice will be too small to read well: bring the camera closer.": 0.4 * view.unit_px < 15,
        "The camera is too low: raise it to look down on the board.": (
            view.facing(np.array([WIDTH / 2, view.depth / 2, 0]))[1] > math.sin(math.radians(50))
        ),
    }
    return tuple(sentence for sentence, holds in problems.items() if holds)


def _boxes(cells: Array) -> list[tuple[int, int, int, int]]:
    """Round each patch of cells, in canvas pixels."""
    stats = cv2.connectedComponentsWithStats(cells.astype(np.uint8))[2][1:, :4] * STRIDE
    return [(x, y, x + width, y + height) for x, y, width, height in stats.tolist()]


def _grown(box: tuple[int, int, int, int], by: int) -> tuple[int, int, int, int]:
    """On the net's own grid, so that a part of the canvas gives the same maps as the whole."""
    left, top = (max(0, (side - by) // BLOCK * BLOCK) for side in box[:2])
    right, bottom = (
        min(end, -(-(side + by) // BLOCK) * BLOCK) for side, end in zip(box[2:], CANVAS_PX, strict=True)
    )
    return left, top, right, bottom


class Survey:
    def __init__(self, image: Array, found: Found, palette: Palette) -> None:
        self.view, self.maps, self.support, self._palette = found.view, found.maps, found.support, palette
        self._canvas, self._gain = self.view.straighten(image), gain_for(image)
        self._advice = _advice(self.view, self._canvas)
        self._dice: list[DieSighting] = []
        self._strays: list[DieSighting] = []
        self._colours: Colours | None = None
        self._last: tuple[checkers.Count, bytes, Checkers] | None = None
        whole = np.ones((image.shape[0] // 8 + 1, image.shape[1] // 8 + 1), np.uint8)
        self._out_of_view = self.to_cells(whole, 8) == 0
        self._read(image, np.ones(CELLS, bool))

    def to_cells(self, mask: Array, step_px: float) -> Array:
        """A mask of the picture, with one element for every `step_px` pixels, as a mask of the maps."""
        to_canvas = np.array([[STRIDE, 0, STRIDE / 2], [0, STRIDE, STRIDE / 2], [0, 0, 1]])
        matrix = (
            np.array([[1, 0, -step_px / 2], [0, 1, -step_px / 2], [0, 0, step_px]])
            @ self.view.canvas_to_px
            @ to_canvas
        )
        return cv2.warpPerspective(mask, matrix, CELLS[::-1], flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)

    def _cell(self, spot_px: Xy | Array) -> tuple[int, int]:
        x, y = mapped(self.view.px_to_canvas, np.array(spot_px)) // STRIDE
        return min(max(int(y), 0), CELLS[0] - 1), min(max(int(x), 0), CELLS[1] - 1)

    def reread(self, image: Array, changed: Array) -> None:
        """Look again at the cells that changed."""
        near = (
            cv2.dilate(changed.astype(np.uint8), np.ones((2 * _SPREAD_PX // STRIDE + 1,) * 2, np.uint8)) > 0
        )
        boxes = [_grown(box, _CONTEXT_PX) for box in _boxes(near)]
        if sum((r - left) * (b - top) for left, top, r, b in boxes) > CANVAS_PX[0] * CANVAS_PX[1]:
            boxes = [(0, 0, *CANVAS_PX)]
        for box, own in zip(boxes, _boxes(near) if len(boxes) > 1 else boxes, strict=False):
            left, top, right, bottom = box
            self._canvas[top:bottom, left:right] = patch = self.view.straighten(image, box)
            part = np.s_[top // STRIDE : bottom // STRIDE, left // STRIDE : right // STRIDE]
            wanted = np.zeros(CELLS, bool)
            wanted[own[1] // STRIDE : own[3] // STRIDE, own[0] // STRIDE : own[2] // STRIDE] = True
            np.copyto(self.maps[:, part[0], part[1]], spot(patch, self._gain), where=(wanted & near)[part])
        self._read(image, near)

    def _read(self, image: Array, changed: Array) -> None:
        self._hand = hand_cells(self.maps)
        self._count = checkers.count(self.view, self._canvas, self.maps, self._palette)
        if self._colours is None and not self._hand.any():
            self._colours = self._palette.colours(self.view, self._canvas, self._count.reaches)
        fresh = [c for c in dice.board_candidates(self.view, self.maps) if changed[self._cell(c.centre_px)]]
        kept = [die for die in self._dice if not changed[self._cell(die.centre_px)]]
        self._dice = kept + dice.board_dice(image, self.view, fresh)
        cubes, _ = peaks(self.maps, Spot.CUBE, 0.4, 3)
        self._cube_px = mapped(self.view.canvas_to_px, cubes[0]) if len(cubes) else None

    @property
    def has_hand(self) -> bool:
        return bool(self._hand[_FELT].any())

    @property
    def lacks_a_die(self) -> bool:
        return sum(die.presence >= 0.5 for die in self._dice) == 1

    def search_table(self, image: Array | None) -> None:
        """Look for a die that left the board; None forgets the last search."""
        self._strays = (
            []
            if image is None
            else dice.board_dice(image, self.view, dice.table_candidates(image, self.view))
        )

    def _visible(self, blind: Array) -> Checkers:
        """A point is seen if the length of its column, and the place for one more checker, are."""
        view, count = self.view, self._count
        scale = np.array(FELT_PX) / (WIDTH, view.depth) / STRIDE
        sums = cv2.integral(blind.astype(np.uint8))
        across = np.concatenate([view.columns, view.columns[::-1], [WIDTH / 2]])
        length = np.append(np.minimum(count.reaches + 1.3, view.depth), view.depth)
        top = np.where(np.arange(25) < 12, 0.1, view.depth - length)
        low = (np.stack([across - 0.3, top], 1) * scale).astype(int) + np.array(MARGIN_PX) // STRIDE
        high = (
            (np.stack([across + 0.3, top + length - 0.1], 1) * scale).astype(int)
            + np.array(MARGIN_PX) // STRIDE
            + 1
        )
        (x0, y0), (x1, y1) = low.T, high.T
        hidden = sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0] > 5
        if self._last is None or self._last[0] is not count or self._last[1] != hidden.tobytes():
            whole = count.checkers
            *slots, light = (
                None if h else c for c, h in zip((*whole.slots, whole.bar_light), hidden, strict=True)
            )
            self._last = (
                count,
                hidden.tobytes(),
                Checkers(tuple(slots), light, None if hidden[24] else whole.bar_dark),
            )
        return self._last[2]

    def _blind_px(self, blind: Array) -> tuple[Box, ...]:
        """In bands, so that a slanting arm does not blind its whole bounding box."""
        boxes = []
        for top in range(0, CELLS[0], 8):
            edges = np.flatnonzero(np.diff(blind[top : top + 8].any(0), prepend=False, append=False))
            boxes += [
                [(x, y) for x in span for y in (top, top + 8)] for span in edges.reshape(-1, 2).tolist()
            ]
        outlines = mapped(self.view.canvas_to_px, np.array(boxes).reshape(-1, 4, 2) * STRIDE)
        return tuple((a, b, c, d) for a, b, c, d in np.hstack([outlines.min(1), outlines.max(1)]).tolist())

    def sighting(self, t: float, unread: Array | None = None, restless: Array | None = None) -> Sighting:
        """`unread` cells have changed since they were read; in `restless` ones a die is not yet at rest."""
        blind = self._hand if unread is None else self._hand | unread
        unsettled = blind if restless is None else blind | restless
        near = cv2.dilate(unsettled.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
        # Whatever is about a die's size and lies under a hand's edge is a knuckle or a ring.
        dice_seen, doubt = dice.sift(
            [die for die in self._dice if not near[self._cell(die.centre_px)]] + self._strays
        )
        cube = None
        if self._cube_px is not None and not unsettled[self._cell(self._cube_px)]:
            cube = self.view.place(self.view.spot_at(self._cube_px, 0.6))
        sighting = Sighting(
            t, dice_seen, as_corners(self.view.corners), self._visible(blind | self._out_of_view), cube
        )
        return replace(
            sighting,
            hand=self.has_hand,
            moving=restless is not None and bool(restless.any()),
            blind_px=self._blind_px(cv2.dilate(near.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0),
            doubt=doubt,
            colours=self._colours,
            advice=self._advice,
            size_px=self.view.size_px,
        )
