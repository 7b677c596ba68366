"""The dice on one board: where to look for them, and how many there are likely to be."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import DieSighting, Lie
from vision.board.background import Background
from vision.board.checker_candidates import CheckerCandidates
from vision.board.occlusion import UnseenFelt
from vision.crop_reader import Candidate, distinct, examine, read_crops
from vision.dice.detect import LEAST_HEAT, candidates_at_scale, die_peaks, split_likely
from vision.dice.odds import fitted_odds
from vision.dice.pose import (
    averaged_over_lenses,
    discount_both_cocked,
    face_the_camera,
    long_lens_chance,
    on_board,
)
from vision.dice.track import DieTrack
from vision.geometry import CELLS, DIE_EDGE, THICKNESS, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, SPOTTED_EDGE_PX, STRIDE, Array
from vision.spotter import gain_for

_SPECK_CELLS, _MOST_SPECKS, _SPECK_HEAT = 70, 4, 0.2  # A change as small as a die with its shadow.
_FAINT_HEAT, _MOST_SOUGHT = 0.03, 12
_TOO_MANY = 0.03  # How often a board holds more than two dice, against none or two.
_SIZES_DIFFER = 0.25  # The logarithm of the ratio of edges that the reader may give to a pair.
_USUAL_HEAT = 0.6
_HAND_ODDS = -1.0  # With a hand in view: nails, rings and shadows are look-alikes too.
_BACKGROUND_ODDS = -4.0  # It looked just so when the board was first seen.
_BACKGROUND_HEAT = 0.4  # A fainter peak that matches the background is not read.
_NO_DIE_ODDS = -6.0  # Below this, a candidate is not tracked.
_PLAINLY_FLAT, _HARDLY_A_DIE = 0.9, 0.2  # Past either, the long lens is not tried.
_MOST_DOUBT = 0.9
_A_CHECKER = 0.3  # The least chance of one on which a die is sought.


def _in_pairs(maybe: list[DieSighting]) -> list[DieSighting]:
    """Raises the chance of a faint second die and lowers that of a third, since dice come in pairs."""
    on_felt = [die for die in maybe if die.half]
    how_many = (1, math.exp(fitted_odds().lone), 1, _TOO_MANY)

    def weighed(die: DieSighting) -> DieSighting:
        others = np.ones(1)  # The chance of each number of other dice.
        for other in on_felt:
            others = others if other is die else np.convolve(others, (1 - other.presence, other.presence))
        without, with_it = (
            others @ np.take(how_many, np.arange(len(others)) + n, mode="clip") for n in (0, 1)
        )
        there = die.presence * with_it
        return replace(die, presence=float(there / (there + (1 - die.presence) * without)))

    return [weighed(die) if die.half else die for die in maybe]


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
        fresh = [c for c in self._spotted(maps, LEAST_HEAT) if near[self._view.cell(c.centre_px)]]
        fresh += self._specks(changed, fresh)
        fresh = self._sized(
            [c for c in fresh if all(math.dist(c.centre_px, d.centre_px) > d.edge_px / 2 for d in plain)]
        )
        self._strays = [track for track in self._strays if not near[track.cell]]
        self._found += self._examined(image, fresh, background) if fresh else []
        self.judge()

    def judge(self) -> None:
        """Weighs all the evidence for each tracked die, and sets `maybe` and `likely`."""
        tracks = self._found + self._strays
        kept = distinct([track.die for track in tracks])
        tracks = [track for track in tracks if track.die in kept]
        on_felt = [track for track in tracks if track.is_on_felt]
        fitted, maybe = fitted_odds(), []
        for track in tracks:
            die, others = track.die, [other for other in tracks if other is not track]
            plainest = max((s.die for s in (on_felt if track.is_on_felt else tracks)), key=lambda d: d.odds)
            misfit = abs(math.log(die.size / plainest.size)) - _SIZES_DIFFER
            odds = (
                fitted.on_board + track.odds + self._odds - fitted.misfit * max(0, misfit) * plainest.presence
            )
            odds += fitted.heat * math.log(die.heat / _USUAL_HEAT)
            maybe.append(self._with_lie(track, [other for other in others if other.die.odds > 0], odds))
        self.maybe = discount_both_cocked(_in_pairs(maybe))
        self.likely = split_likely(self.maybe)[0]

    def _with_lie(self, track: DieTrack, neighbours: list[DieTrack], odds: float) -> DieSighting:
        """Returns the die's sighting, with the chance of each lie."""
        view, others = self._view, [other.die for other in neighbours]
        seen = on_board(view, track.die, self._checkers, others, odds)
        if seen.lies[Lie.FLAT] > _PLAINLY_FLAT or seen.presence < _HARDLY_A_DIE:
            return seen
        checkers = self._checkers._replace(spots=self._checkers.spots * (1, view.zoomed.depth / view.depth))
        share = long_lens_chance([(each.die, each.zoomed()) for each in (track, *neighbours[:1])])
        return averaged_over_lenses(
            seen, on_board(view.zoomed, track.zoomed(), checkers, others, odds), share
        )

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
        chance = min(_MOST_DOUBT, max(hidden, 2 * (fitted.hard_to_see - lone.heat)))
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
