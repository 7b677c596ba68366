"""Reads one located board: the spotter's maps, and the pieces on them. Parts can be read again."""

from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from referee.sighting import Box, Checkers, Colours, Sighting
from vision.arrays import grown
from vision.board import occlusion
from vision.board.advice import advice, glare
from vision.board.background import Background
from vision.board.locate import BoardFit
from vision.board.rim import Rim
from vision.board.shade import Shade
from vision.checkers.borne_off import TrayCount
from vision.checkers.count import CheckerCount
from vision.checkers.places import Places
from vision.checkers.sets import CheckerSets
from vision.cube.identify import CubeFinder
from vision.cube.on_board import BoardCube
from vision.dice.detect import split_likely
from vision.dice.on_board import BoardDice
from vision.geometry import CELLS, FELT_CELLS, BoardView, as_corners, mapped
from vision.nets import BLOCK, STRIDE, Array, Spot
from vision.spotter import add_overview, gain_for, spot

_SPREAD, _CONTEXT = 4, 4  # In cells: how far a change alters the maps, and how much more the net must see.
_ARM_CELLS = 500  # A smaller change than this is a few checkers, or a hand, which the spotter knows.
_DICE_CELLS = 130  # Two dice that touch change fewer, with their shadows.
_GLARE_CELLS = 500  # The least that glare changes as it comes or goes.
_A_CHECKER = 0.3  # On the spotter's map of checkers.
_NEW_LIGHT = 0.3  # A change to this share of the canvas may be the light.


def _padded(start: int, length: int, end: int) -> slice:
    """Returns a range of cells with context added, aligned to the net's grid.

    The alignment keeps a part's maps close to those of the whole.
    """
    grid = BLOCK // STRIDE
    return slice(
        max(0, (start - _CONTEXT) // grid * grid), min(end, -((start + length + _CONTEXT) // -grid) * grid)
    )


@lru_cache(maxsize=2)
def _cell_indexes(view: BoardView, shape: tuple[int, int], step_px: float) -> Array:
    """Returns each cell's index into a flattened mask of the picture, or one past the last if outside."""
    cells = np.moveaxis(np.indices(CELLS)[::-1], 0, -1)
    x, y = np.moveaxis((mapped(view.canvas_to_px, (cells + 0.5) * STRIDE) // step_px).astype(int), -1, 0)
    inside = (x >= 0) & (x < shape[1]) & (y >= 0) & (y < shape[0])
    return np.where(inside, y * shape[1] + x, shape[0] * shape[1])


@dataclass(frozen=True)
class BoardMemory:
    """What has been learnt of one board. It is passed to the next reader when the board is bumped."""

    sets: CheckerSets = field(default_factory=CheckerSets)
    cube: CubeFinder = field(default_factory=CubeFinder)
    background: Background = field(default_factory=Background)
    shade: Shade = field(default_factory=Shade)


class BoardReader:
    """Holds the latest reading of a board in one place in the picture, and makes sightings from it."""

    def __init__(
        self,
        image: Array,
        found: BoardFit,
        memory: BoardMemory,
        trusted: bool = False,
        thorough: bool = False,
    ) -> None:
        """Reads the whole board.

        `trusted`: a person or an earlier view says where the board is, whatever else would fit.
        `thorough`: doubtful checkers are worth the wide counter's time, as in a photo.
        """
        self.view, self.maps, self.support = found.view, found.maps, found.support
        self.is_sure = trusted or found.is_sure
        self._memory, self._thorough, self._corners = memory, thorough, as_corners(self.view.corners)
        self._count, self._trays = CheckerCount(self.view, memory.sets), TrayCount(self.view, memory.sets)
        self._canvas, self._gain = self.view.straighten(image), gain_for(image)
        self.dice = BoardDice(self.view)
        self._cube = BoardCube(self.view, memory.cube, memory.background)
        self._colours: Colours | None = None
        self._unjudged_cells = 0  # Changed since the advice was made.
        self._shown: tuple[bytes, Checkers] | None = None
        self._out_of_view = ~self.to_cells(
            np.ones((image.shape[0] // 8 + 1, image.shape[1] // 8 + 1), bool), 8
        )
        everywhere = np.ones(CELLS, bool)
        self._read(image, everywhere, everywhere)

    def to_cells(self, mask: Array, step_px: float) -> Array:
        """Converts a mask of the picture, one element for every `step_px` pixels, to a mask of the maps."""
        if not mask.any():
            return np.zeros(CELLS, bool)
        cells: Array = np.append(mask, False).take(_cell_indexes(self.view, mask.shape, step_px))
        return cells

    def reread(self, image: Array, changed: Array) -> None:
        """Runs the spotter again round the cells that changed, and updates the pieces."""
        near = grown(changed, _SPREAD)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(near.view(np.uint8))
        parts = [
            ((_padded(y, height, CELLS[0]), _padded(x, width, CELLS[1])), labels == label)
            for label, (x, y, width, height, _) in enumerate(stats[1:].tolist(), 1)
        ]
        if changed.mean() > _NEW_LIGHT:
            self._gain, near = gain_for(image), np.ones(CELLS, bool)
        if near.all() or sum(near[part].size for part, _ in parts) > near.size:
            parts = [(np.s_[0 : CELLS[0], 0 : CELLS[1]], near)]
        for (rows, columns), own in parts:
            left, top, right, bottom = (
                n * STRIDE for n in (columns.start, rows.start, columns.stop, rows.stop)
            )
            self._canvas[top:bottom, left:right] = patch = self.view.straighten(
                image, (left, top, right, bottom)
            )
            np.copyto(self.maps[:, rows, columns], spot(patch, self._gain), where=own[rows, columns])
        if np.count_nonzero(changed) > _ARM_CELLS:
            add_overview(self.maps, image, self.view, self._gain, near)
        self._read(image, changed, near)

    def _read(self, image: Array, changed: Array, near: Array) -> None:
        view, memory = self.view, self._memory
        self.maps[Spot.HAND][self._out_of_view] = 0  # The blank past the picture's edge looks like a sleeve.
        self._hand, self._things = occlusion.hands_and_things(self.maps)
        self.has_hand = bool(self._hand[FELT_CELLS].any())
        self._count.see(self._canvas, self.maps)
        self._mark_hidden_points()
        if near.all():
            self._count.count_all(
                self._evenly_lit(), self._gain, self._hidden, not self.has_hand, self._thorough
            )
            self._mark_hidden_points()
            self._rim = Rim(view, self._canvas)
        self._unjudged_cells += int(np.count_nonzero(changed))
        if near.all() or self._unjudged_cells > _GLARE_CELLS:
            self._judge_view()
        self.unseen = occlusion.UnseenFelt(
            grown(self._hand, 1) | self._glare | self._out_of_view, self._things
        )
        if self._colours is None and not self.has_hand:
            self._colours = memory.sets.colours(view, self._canvas, self._count.reaches)
        memory.background.see(self._canvas, self._hand)
        self.dice.set_surroundings(self._count.candidates, self.has_hand)
        self.dice.read(image, self.maps, changed, near, memory.background)
        thrown = [mapped(view.px_to_canvas, np.array(die.centre_px)) for die in self.dice.likely]
        self._cube.read(image, self._canvas, self.maps, self.has_hand, thrown)

    def _judge_view(self) -> None:
        view, canvas, self._unjudged_cells = self.view, self._canvas, 0
        self._glare = glare(view, canvas, self._count.candidates.spots, self._out_of_view)
        has_glare = bool(self._glare.any()) or self._count.is_dazzled
        self._advice = advice(view, canvas, self._rim, has_glare, self.is_sure)

    @property
    def places(self) -> Places:
        return self._count.places

    def _evenly_lit(self) -> Array:
        covered = self._hand | self._things | self._out_of_view
        return self._memory.shade.lifted(self._canvas, self.maps[Spot.CHECKER] > _A_CHECKER, covered)

    def _mark_hidden_points(self) -> None:
        """Works out which points are hidden by hands, objects or the picture's edge."""
        reaches, things = self._count.reaches, self._things
        self._shown, self._columns = None, (columns := occlusion.columns(self.view, reaches))
        self._hidden = columns.hidden(self._hand) | occlusion.hidden_by_things(self.view, reaches, things)
        self._hidden |= columns.hidden(occlusion.solid(self._out_of_view)) | (not self.is_sure)

    def stale(self, image: Array, unsettled: Array) -> Array:
        """Returns the cells of the dice and the cube that have changed since they were read."""
        cells: Array = self.dice.changed(image, unsettled) | self._cube.changed(
            image, self._canvas, unsettled
        )
        return cells

    def may_have_landed(self, at_rest: Array, changed: Array) -> bool:
        """Whether a changed patch the size of dice or the cube has come to rest away from the checkers."""
        if not at_rest.any():
            return False
        labels = cv2.connectedComponents(changed.view(np.uint8))[1]
        resting = (labels == label for label in set(labels[at_rest].tolist()) - {0})
        return any(
            np.count_nonzero(patch) < _DICE_CELLS and not self.hides_a_place(patch) for patch in resting
        )

    def hides_a_place(self, cells: Array) -> bool:
        """Whether a point or the bar cannot be counted until these cells are read."""
        return bool(self._columns.hidden(cells).any())

    def count_borne_off(self, image: Array, unread: Array | None = None) -> None:
        """Counts the checkers beside the board, in a picture in which nothing moves."""
        self._visible(unread)  # The board is counted first, since a set with none off is not looked for.
        self._trays.read(image, self._gain, self._count.checkers)

    def search_for_a_die(self, image: Array) -> None:
        self.dice.search(image, self.maps, self._memory.background)

    def hide_whole_points(self) -> None:
        """Hides every point that an arm crosses anywhere. For a photo, which no later frame corrects."""
        self._hidden |= occlusion.whole_points(self.view, self._count.reaches).hidden(self._hand)

    def _not_in_view(self, unread: Array | None) -> Array:
        return self._hidden if unread is None else self._hidden | self._columns.hidden(unread)

    def _visible(self, unread: Array | None) -> Checkers:
        """Returns the counts of the places in view, after counting those of them that have changed."""
        hidden, at_rest = (
            self._not_in_view(unread),
            not self.has_hand and (unread is None or not unread.any()),
        )
        if (stale := self._count.stale(hidden, at_rest)).any():
            self._count.count(self._evenly_lit(), self._gain, stale, hidden, at_rest)
            self._mark_hidden_points()
            hidden = hidden | self._not_in_view(unread)  # A column may have grown to reach a hand.
        if self._shown is None or self._shown[0] != hidden.tobytes():
            whole = occlusion.allow_for_hidden(self._things, self._columns, self._count.checkers)
            slots = tuple(None if hidden[slot] else counts for slot, counts in enumerate(whole.slots))
            bar = (None, None) if hidden[24] else (whole.bar_light, whole.bar_dark)
            self._shown = hidden.tobytes(), Checkers(slots, *bar)
        return self._trays.added_to(self._shown[1], self._count.checkers)

    def _blind_px(self, blind: Array) -> tuple[Box, ...]:
        """Returns boxes in the picture that cover the blind cells.

        They are cut in bands, so that a slanting arm does not blind its whole bounding box.
        """
        band = 8
        bands = np.zeros((CELLS[0] // band, CELLS[1] + 2), bool)
        bands[:, 1:-1] = blind.reshape(-1, band, CELLS[1]).any(1)
        rows, columns = (ends.reshape(-1, 2) for ends in np.nonzero(bands[:, 1:] != bands[:, :-1]))
        boxes = np.stack([columns[:, [0, 1, 0, 1]], (rows[:, :1] + (0, 0, 1, 1)) * band], 2)
        outlines = mapped(self.view.canvas_to_px, boxes * STRIDE)
        return tuple((a, b, c, d) for a, b, c, d in np.hstack([outlines.min(1), outlines.max(1)]).tolist())

    def sighting(self, t: float, unread: Array | None = None, restless: Array | None = None) -> Sighting:
        """Returns the current reading, without what is hidden or moving.

        `unread` cells have changed since they were read; in `restless` ones a die is not yet at rest.
        """
        blind = self._hand if unread is None else self._hand | unread
        unsettled = blind if restless is None else grown(blind | restless, 1)
        resting = [die for die in self.dice.maybe if not unsettled[self.view.cell(die.centre_px)]]
        seen, doubt = split_likely(resting)
        cube, number, confidence = self._cube.seen(unsettled)
        return Sighting(
            t,
            seen,
            self._corners,
            self._visible(unread),
            cube,
            hand=self.has_hand,
            moving=restless is not None and bool(restless.any()),
            blind_px=self._blind_px(grown(unsettled, 1)) if unsettled.any() else (),
            doubt=max(doubt, self.dice.overlooked(seen, self.unseen)),
            colours=self._colours,
            advice=self._advice,
            size_px=self.view.size_px,
            cube_number=number,
            cube_confidence=confidence,
        )
