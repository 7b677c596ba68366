"""What is known of one board: the spotter's maps and the pieces read from them. Parts can be read again."""

import cv2
import numpy as np

from referee.sighting import Box, Checkers, Colours, DieSighting, Sighting, Xy
from vision import checkers, dice
from vision.advice import advice
from vision.cube import CubeFinder
from vision.geometry import CANVAS_PX, MARGIN_PX, WIDTH, as_corners, mapped
from vision.locate import Found
from vision.motion import grown
from vision.nets import BLOCK, FELT_PX, STRIDE, Array
from vision.palette import Palette
from vision.spotter import gain_for, hand_cells, spot

_CELLS = (CANVAS_PX[1] // STRIDE, CANVAS_PX[0] // STRIDE)  # Rows and columns of the maps.
_MARGIN = np.array(MARGIN_PX) // STRIDE
_FELT = np.s_[_MARGIN[1] : -_MARGIN[1], _MARGIN[0] : -_MARGIN[0]]
_SPREAD, _CONTEXT = 4, 8  # In cells: how far a change alters the maps, and how much more the net must see.
_NEW_LIGHT = 0.3  # A change to this share of the canvas may be the light.


def _padded(start: int, length: int, end: int) -> slice:
    """Cells with their context, on the net's own grid, so that a part gives the same maps as the whole."""
    grid = BLOCK // STRIDE
    return slice(
        max(0, (start - _CONTEXT) // grid * grid), min(end, -((start + length + _CONTEXT) // -grid) * grid)
    )


class Survey:
    def __init__(self, image: Array, found: Found, palette: Palette, cube: CubeFinder) -> None:
        """The palette and the cube's finder outlast a survey, for when the board is bumped."""
        self.view, self.maps, self.support = found.view, found.maps, found.support
        self._palette, self._cube = palette, cube
        self._canvas, self._gain = self.view.straighten(image), gain_for(image)
        self._dice: list[DieSighting] = []
        self._strays: list[DieSighting] = []
        self._cube_px: Array | None = None
        self._colours: Colours | None = None
        self._shown: tuple[bytes, Checkers] | None = None
        self._out_of_view = ~self.to_cells(
            np.ones((image.shape[0] // 8 + 1, image.shape[1] // 8 + 1), bool), 8
        )
        self._read(image, np.ones(_CELLS, bool))

    def to_cells(self, mask: Array, step_px: float) -> Array:
        """A mask of the picture, with one element for every `step_px` pixels, as a mask of the maps."""
        to_canvas = np.array([[STRIDE, 0, STRIDE / 2], [0, STRIDE, STRIDE / 2], [0, 0, 1]])
        to_mask = np.array([[1, 0, -step_px / 2], [0, 1, -step_px / 2], [0, 0, step_px]])
        matrix, flags = to_mask @ self.view.canvas_to_px @ to_canvas, cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(mask.view(np.uint8), matrix, _CELLS[::-1], flags=flags).view(bool)

    def _cell(self, spot_px: Xy | Array) -> tuple[int, int]:
        x, y = mapped(self.view.px_to_canvas, np.array(spot_px)) // STRIDE
        return min(max(int(y), 0), _CELLS[0] - 1), min(max(int(x), 0), _CELLS[1] - 1)

    def reread(self, image: Array, changed: Array) -> None:
        """Look again at the cells that changed."""
        near = grown(changed, _SPREAD)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(near.view(np.uint8))
        parts = [
            ((_padded(y, height, _CELLS[0]), _padded(x, width, _CELLS[1])), labels == label)
            for label, (x, y, width, height, _) in enumerate(stats[1:].tolist(), 1)
        ]
        if changed.mean() > _NEW_LIGHT:
            self._gain, near = gain_for(image), np.ones(_CELLS, bool)
        if near.all() or sum(near[part].size for part, _ in parts) > near.size:
            parts = [(np.s_[0 : _CELLS[0], 0 : _CELLS[1]], near)]
        for (rows, columns), own in parts:
            left, top, right, bottom = (
                n * STRIDE for n in (columns.start, rows.start, columns.stop, rows.stop)
            )
            self._canvas[top:bottom, left:right] = patch = self.view.straighten(
                image, (left, top, right, bottom)
            )
            np.copyto(self.maps[:, rows, columns], spot(patch, self._gain), where=own[rows, columns])
        self._read(image, near)

    def _read(self, image: Array, changed: Array) -> None:
        self._hand = hand_cells(self.maps)
        self._count, self._shown = checkers.count(self.view, self._canvas, self.maps, self._palette), None
        if changed.all():
            self._advice = advice(self.view, self._canvas)
        if self._colours is None and not self.has_hand:
            self._colours = self._palette.colours(self.view, self._canvas, self._count.reaches)
        fresh = [c for c in dice.board_candidates(self.view, self.maps) if changed[self._cell(c.centre_px)]]
        kept = [die for die in self._dice if not changed[self._cell(die.centre_px)]]
        self._dice = kept + dice.board_dice(image, self.view, fresh, self._count.spots)
        cube = self._cube.find(self._canvas, self.maps, self.has_hand)
        self._cube_px = None if cube is None else mapped(self.view.canvas_to_px, cube)

    @property
    def has_hand(self) -> bool:
        return bool(self._hand[_FELT].any())

    @property
    def lacks_a_die(self) -> bool:
        return sum(die.half is not None for die in dice.sift(self._dice)[0]) == 1

    def search_table(self, image: Array) -> None:
        """Look for a die that left the board."""
        self._strays = dice.board_dice(
            image, self.view, dice.table_candidates(image, self.view), self._count.spots
        )

    def forget_table(self) -> None:
        self._strays = []

    def _visible(self, blind: Array) -> Checkers:
        """A point is seen if the length of its column, and the place for one more checker, are."""
        view, whole = self.view, self._count.checkers
        scale = np.array(FELT_PX) / (WIDTH, view.depth) / STRIDE
        across = np.concatenate([view.columns, view.columns[::-1], [WIDTH / 2]])
        length = np.append(np.minimum(self._count.reaches + 1.3, view.depth), view.depth)
        top = np.where(np.arange(25) < 12, 0.1, view.depth - length)
        x0, y0 = ((np.stack([across - 0.3, top], 1) * scale).astype(int) + _MARGIN).T
        x1, y1 = ((np.stack([across + 0.3, top + length - 0.1], 1) * scale).astype(int) + _MARGIN + 1).T
        sums = cv2.integral(blind.view(np.uint8))
        hidden = sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0] > 5
        if self._shown is None or self._shown[0] != hidden.tobytes():
            slots = tuple(None if hidden[slot] else counts for slot, counts in enumerate(whole.slots))
            bar = (None, None) if hidden[24] else (whole.bar_light, whole.bar_dark)
            self._shown = hidden.tobytes(), Checkers(slots, *bar)
        return self._shown[1]

    def _blind_px(self, blind: Array) -> tuple[Box, ...]:
        """In bands, so that a slanting arm does not blind its whole bounding box."""
        band = 8
        edges = np.diff(blind.reshape(-1, band, _CELLS[1]).any(1), prepend=False, append=False)
        rows, columns = (ends.reshape(-1, 2) for ends in np.nonzero(edges))
        boxes = np.stack([columns[:, [0, 1, 0, 1]], (rows[:, :1] + (0, 0, 1, 1)) * band], 2)
        outlines = mapped(self.view.canvas_to_px, boxes * STRIDE)
        return tuple((a, b, c, d) for a, b, c, d in np.hstack([outlines.min(1), outlines.max(1)]).tolist())

    def sighting(self, t: float, unread: Array | None = None, restless: Array | None = None) -> Sighting:
        """`unread` cells have changed since they were read; in `restless` ones a die is not yet at rest."""
        blind = self._hand if unread is None else self._hand | unread
        unsettled = grown(blind if restless is None else blind | restless, 1)
        resting = [die for die in self._dice if not unsettled[self._cell(die.centre_px)]]
        seen, doubt = dice.sift(resting + self._strays)
        cube = None
        if self._cube_px is not None and not unsettled[self._cell(self._cube_px)]:
            cube = self.view.place(self.view.spot_at(self._cube_px, 0.6))
        return Sighting(
            t,
            seen,
            as_corners(self.view.corners),
            self._visible(blind | self._out_of_view),
            cube,
            hand=self.has_hand,
            moving=restless is not None and bool(restless.any()),
            blind_px=self._blind_px(grown(unsettled, 1)),
            doubt=doubt,
            colours=self._colours,
            advice=self._advice,
            size_px=self.view.size_px,
        )
