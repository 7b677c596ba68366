"""The dice on one board: where to look for them, and how many there are likely to be."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from referee.sighting import DieSighting
from vision.board.background import Background
from vision.board.checker_candidates import CheckerCandidates
from vision.board.occlusion import UnseenFelt
from vision.crop_reader import Candidate, distinct, examine, read_crops
from vision.dice.detect import LEAST_HEAT, candidates_at_scale, die_peaks, split_likely
from vision.dice.odds import fitted_odds
from vision.dice.pose import face_the_camera
from vision.dice.track import DieTrack
from vision.dice.weighing import weighed_on_board
from vision.geometry import CELLS, DIE_EDGE, THICKNESS, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, SPOTTED_EDGE_PX, STRIDE, Array
from vision.spotter import gain_for

_SPECK_CELLS, _MOST_SPECKS, _SPECK_HEAT = 70, 4, 0.2  # A change as small as a die with its shadow.
_FAINT_HEAT, _MOST_SOUGHT = 0.03, 12
_HAND_ODDS = -1.0  # With a hand in view: nails, rings and shadows are look-alikes too.
_BACKGROUND_ODDS = -4.0  # It looked just so when the board was first seen.
_BACKGROUND_HEAT = 0.4  # A fainter peak that matches the background is not read.
_NO_DIE_ODDS = -6.0  # Below this, a candidate is not tracked.
_MOST_DOUBT = 0.9
_A_CHECKER = 0.3  # The least chance of one on which a die is sought.


def _can_keep(track: DieTrack, image: Array, changed: Array) -> bool:
    """Whether to keep a die without reading it again.

    One that is plain, or that the spotter cannot see, is kept for as long as it looks the same.
    """
    is_a_speck = track.die.heat <= _SPECK_HEAT and track.die.odds > 0
    return (is_a_speck or (track.is_plain and not changed[track.cell])) and not track.has_changed(image)


class BoardDice:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._found: list[DieTrack] = []
        self._strays: list[DieTrack] = []  # Found only by searching for a missing die.
        self._peaks: list[tuple[Array, float]] = []  # The spotter's, with their heat.
        self._checkers, self._odds = CheckerCandidates(np.zeros((0, 2)), np.zeros(0)), 0.0
        self.maybe: list[DieSighting] = []  # Includes those that are more likely not dice.
        self.likely: tuple[DieSighting, ...] = ()

    def _spotted(self, maps: Array, least: float) -> list[Candidate]:
        spotted = die_peaks(maps, least)
        return [Candidate(mapped(self._view.canvas_to_px, c), edge, heat) for c, edge, heat in spotted]

    def _sized(self, candidates: list[Candidate]) -> list[Candidate]:
        for candidate in candidates:
            face_the_camera(self._view, candidate)
            candidate.edge_px *= candidate.unit_px * WIDTH / FELT_PX[0]
        return candidates

    def _is_clear(self, pixel: Array) -> bool:
        """Whether the pixel is clear of all that may be a checker."""
        checkers = self._checkers.spots
        return bool(np.hypot(*(checkers - self._view.spot_at(pixel, 0)[:2]).T).min(initial=9) > 0.6)

    def _specks(self, changed: Array, spotted: list[Candidate]) -> list[Candidate]:
        """Returns a candidate for each die-sized change that the spotter found no die in.

        On inlay the spotter can miss a die altogether, but it cannot land without changing the picture.
        """
        view, (_, _, stats, cells) = self._view, cv2.connectedComponentsWithStats(changed.view(np.uint8))
        found = []
        for cell in cells[1:][stats[1:, cv2.CC_STAT_AREA] < _SPECK_CELLS][:_MOST_SPECKS]:
            centre = mapped(view.canvas_to_px, (cell + 0.5) * STRIDE)
            is_spotted = any(math.dist(centre, c.centre_px) <= DIE_EDGE * view.unit_px for c in spotted)
            if self._is_clear(centre) and not is_spotted:
                found.append(Candidate(centre, SPOTTED_EDGE_PX, _SPECK_HEAT))
        return found

    def _examined(self, image: Array, candidates: list[Candidate], background: Background) -> list[DieTrack]:
        def is_fixed(die: Candidate) -> bool:
            return background.holds(mapped(self._view.px_to_canvas, die.centre_px))

        worth_it = [c for c in candidates if c.heat > _BACKGROUND_HEAT or not is_fixed(c)]
        found = [die for die in examine(image, worth_it) if die.odds > _NO_DIE_ODDS]
        return [DieTrack(die, image, self._view, _BACKGROUND_ODDS if is_fixed(die) else 0.0) for die in found]

    def set_surroundings(self, checkers: CheckerCandidates, hand: bool) -> None:
        """Sets the checkers and the hand that the next reading allows for."""
        self._checkers, self._odds = checkers, _HAND_ODDS if hand else 0.0

    def read(self, image: Array, maps: Array, changed: Array, near: Array, background: Background) -> None:
        """Look for dice afresh `near` the cells that changed, and keep those elsewhere."""
        self._found = [
            track for track in self._found if not near[track.cell] or _can_keep(track, image, changed)
        ]
        plain = [track.die for track in self._found if track.is_plain]
        spotted = self._spotted(maps, LEAST_HEAT)
        self._peaks = [(c.centre_px, c.heat) for c in spotted]
        fresh = [c for c in spotted if near[self._view.cell(c.centre_px)]]
        fresh += self._specks(changed, fresh)
        fresh = self._sized(
            [c for c in fresh if all(math.dist(c.centre_px, d.centre_px) > d.edge_px / 2 for d in plain)]
        )
        self._strays = [track for track in self._strays if not near[track.cell]]
        self._found += self._examined(image, fresh, background) if fresh else []
        self.judge()

    @property
    def _distinct(self) -> list[DieTrack]:
        tracks = self._found + self._strays
        kept = distinct([track.die for track in tracks])
        return [track for track in tracks if track.die in kept]

    def judge(self) -> None:
        """Weighs all the evidence for each tracked die, and sets `maybe` and `likely`."""
        self.maybe = weighed_on_board(self._view, self._distinct, self._checkers, self._odds)
        self.likely = split_likely(self.maybe)[0]

    def look_alikes(self, is_a_die: Callable[[Array], bool]) -> list[DieSighting]:
        """Returns the sightings that the spotter's peaks would give if the dice were picked up."""
        rest = [
            track for track in self._distinct if track in self._found and not is_a_die(track.die.centre_px)
        ]
        return weighed_on_board(self._view, rest, self._checkers, self._odds)

    @property
    def is_settled(self) -> bool:
        """Whether more frames could tell nothing more."""
        return all(track.is_done for track in self._found + self._strays)

    def _resting(self, unsettled: Array) -> list[DieTrack]:
        return [track for track in self._found + self._strays if not unsettled[track.cell]]

    def add_frame(self, image: Array, unsettled: Array) -> None:
        """Take in one more frame of each die that lies still, and is in doubt."""
        if sum(track.see(image) for track in self._resting(unsettled) if not track.is_done):
            self.judge()

    def changed(self, image: Array, unsettled: Array) -> Array:
        """The cells of dice that no longer look as they did."""
        cells = np.zeros(CELLS, bool)
        for track in self._resting(unsettled):
            cells[track.cell] |= track.die.odds > -2 and track.has_changed(image)
        return cells

    @property
    def on_felt(self) -> int:
        return sum(die.half is not None for die in self.likely)

    @property
    def lacks_one(self) -> bool:
        return self.on_felt == 1

    def _hottest_other(self) -> float:
        """Returns the heat of the plainest peak on the felt that was not read as a die.

        The reader may refuse a die with a logo on top.
        """
        view, dice = self._view, self.likely
        others = (
            heat
            for pixel, heat in self._peaks
            if view.inside(view.spot_at(pixel, 0)) > 0
            and all(math.dist(pixel, d.centre_px) > d.edge_px for d in dice)
        )
        return next(others, 0.0)

    def overlooked(self, seen: tuple[DieSighting, ...], unseen: UnseenFelt) -> float:
        """Returns the chance that a second die was missed, if only one is `seen` on the felt."""
        if sum(die.half is not None for die in seen) != 1:
            return 0.0
        if self.on_felt > 1:  # It was found, but too near a hand to be listed.
            return _MOST_DOUBT
        lone = max((track.die for track in self._found + self._strays), key=lambda die: die.odds)
        fitted = fitted_odds()
        covered, by_things = unseen.shares(next(die.half for die in seen if die.half))
        hidden = fitted.hides_a_die * covered + fitted.behind_a_thing * by_things
        faint = 2 * (fitted.hard_to_see - lone.heat * float(lone.faces.max()))
        refused = 5 * (self._hottest_other() - fitted.refused)
        chance = min(_MOST_DOUBT, max(hidden, faint, refused))
        return chance if len(seen) == 1 else chance / 3  # One beside the felt may be the twin.

    def _on_checkers(self, image: Array) -> list[Candidate]:
        """Returns what the reader takes for dice on the checkers. The spotter may take one for a logo."""
        spots = self._checkers.spots[self._checkers.chances > _A_CHECKER]
        tops = self._view.project(np.column_stack([spots, np.full(len(spots), THICKNESS + DIE_EDGE / 2)]))
        found = self._sized([Candidate(top, SPOTTED_EDGE_PX, _SPECK_HEAT) for top in tops])
        read_crops(image, found)
        return [candidate for candidate in found if candidate.odds > 0]

    def search(self, image: Array, maps: Array, background: Background) -> None:
        """Searches for a missing die at the faintest peaks, on every checker, and on the table."""
        view = self._view
        faint = [c for c in self._spotted(maps, _FAINT_HEAT) if c.heat <= LEAST_HEAT]
        scale = min(1.5, SPOTTED_EDGE_PX / (DIE_EDGE * view.unit_px), 1400 / max(image.shape))
        far_off = []
        for candidate in candidates_at_scale(image, scale, gain_for(image)):
            x, y, _ = view.spot_at(candidate.centre_px, 0)
            if 1.2 < max(-x, x - WIDTH, -y, y - view.depth) < WIDTH:
                face_the_camera(view, candidate)
                far_off.append(candidate)
        sought = self._sized(faint[:_MOST_SOUGHT]) + self._on_checkers(image)
        self._strays = self._examined(image, sought, background)
        self._strays += [DieTrack(die, image, view, 0) for die in examine(image, far_off[:_MOST_SOUGHT])]
        self.judge()
