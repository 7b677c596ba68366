"""The dice on one board: where to look for them, and how many there are likely to be."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import DieSighting, Lie
from vision.board.background import Background
from vision.crop_reader import Candidate, distinct, examine
from vision.dice import detect as dice
from vision.dice.known import KnownDice
from vision.dice.pose import either_way, face_the_camera, on_board, seldom_both_cocked
from vision.dice.track import DieTrack
from vision.geometry import CELLS, DIE_EDGE, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, SPOTTED_EDGE_PX, STRIDE, Array
from vision.spotter import gain_for

_SPECK_CELLS, _MOST_SPECKS, _SPECK_HEAT = 70, 4, 0.2  # A change as small as a die with its shadow.
_FAINT_HEAT, _MOST_SOUGHT = 0.03, 12
# How often a board holds no dice, one, two, and more, against one another.
_HOW_MANY = (1.0, 0.1, 1.0, 0.03)
_SIZES_DIFFER = 0.25  # The logarithm of the ratio of edges that the reader may give to a pair.
_ORNATE_ODDS = -1.7  # Boards have more look-alikes than the reader's examples had.
_HEAT_COUNTS, _USUAL_HEAT = 1.5, 0.6  # So the spotter, which sees what is round them, has more say here.
_VOUCHED_ODDS = 6.0  # Another die looks just like it.
_HAND_ODDS = -1.0  # A hand brings more: its nails, its ring and its shadow.
_FIXTURE_ODDS = -5.0  # It looked just so when the board was first seen.
_FIXTURE_HEAT = 0.4  # Then a fainter peak is not even looked at.
_NO_DIE_ODDS = -6.0  # Not worth keeping an eye on.
_HIDES_A_DIE = 8  # Times the share of the felt that cannot be seen: a lone die is rarer than a hidden one.
_PLAINLY_FLAT, _HARDLY_A_DIE = 0.9, 0.2  # Neither needs a second opinion.
_HARD_TO_SEE = 0.6  # The spotter's heat for a die whose twin it would never overlook.
_MOST_DOUBT = 0.9


def _in_pairs(maybe: list[DieSighting]) -> list[DieSighting]:
    """Dice come in pairs, so a faint second one is likelier than it looks, and a faint third less so."""
    on_felt = [die for die in maybe if die.half]

    def weighed(die: DieSighting) -> DieSighting:
        others = np.ones(1)  # The chance of each number of other dice.
        for other in on_felt:
            others = others if other is die else np.convolve(others, (1 - other.presence, other.presence))
        without, with_it = (
            others @ np.take(_HOW_MANY, np.arange(len(others)) + n, mode="clip") for n in (0, 1)
        )
        there = die.presence * with_it
        return replace(die, presence=float(there / (there + (1 - die.presence) * without)))

    return [weighed(die) if die.half else die for die in maybe]


def _stands(stare: DieTrack, image: Array, changed: Array) -> bool:
    """A die that is plain, or that the spotter cannot see, is kept for as long as it looks the same."""
    is_a_speck = stare.die.heat <= _SPECK_HEAT and stare.die.odds > 0
    return (is_a_speck or (stare.is_plain and not changed[stare.cell])) and not stare.has_changed(image)


class BoardDice:
    def __init__(self, view: BoardView, known: KnownDice) -> None:
        self._view, self._known = view, known
        self._found: list[DieTrack] = []
        self._strays: list[DieTrack] = []  # Found only by searching for a missing die.
        self._checkers, self._odds = np.zeros((0, 3)), 0.0
        self.maybe: list[DieSighting] = []  # Includes those that are more likely not dice.
        self.likely: tuple[DieSighting, ...] = ()

    def _spotted(self, maps: Array, least: float) -> list[Candidate]:
        spotted = dice.spotted(maps, least)
        return [Candidate(mapped(self._view.canvas_to_px, c), edge, heat) for c, edge, heat in spotted]

    def _sized(self, candidates: list[Candidate]) -> list[Candidate]:
        for candidate in candidates:
            face_the_camera(self._view, candidate)
            candidate.edge_px *= candidate.unit_px * WIDTH / FELT_PX[0]
        return candidates

    def _is_clear(self, pixel: Array, least: float = 0.0) -> bool:
        """Of all that is a checker with at least this chance."""
        checkers = self._checkers[self._checkers[:, 2] >= least]
        return bool(np.hypot(*(checkers - self._view.spot_at(pixel, 0)).T[:2]).min(initial=9) > 0.6)

    def _specks(self, changed: Array, spotted: list[Candidate]) -> list[Candidate]:
        """On inlay the spotter can miss a die altogether, but it cannot land without changing the picture."""
        view, (_, _, stats, cells) = self._view, cv2.connectedComponentsWithStats(changed.view(np.uint8))
        found = []
        for cell in cells[1:][stats[1:, cv2.CC_STAT_AREA] < _SPECK_CELLS][:_MOST_SPECKS]:
            centre = mapped(view.canvas_to_px, (cell + 0.5) * STRIDE)
            is_spotted = any(math.dist(centre, c.centre_px) <= DIE_EDGE * view.unit_px for c in spotted)
            if self._is_clear(centre) and not is_spotted:
                found.append(Candidate(centre, SPOTTED_EDGE_PX, _SPECK_HEAT))
        return found

    def _examined(self, image: Array, candidates: list[Candidate], fixtures: Background) -> list[DieTrack]:
        def is_fixed(die: Candidate) -> bool:
            return fixtures.holds(mapped(self._view.px_to_canvas, die.centre_px))

        worth_it = [c for c in candidates if c.heat > _FIXTURE_HEAT or not is_fixed(c)]
        found = [die for die in examine(image, worth_it) if die.odds > _NO_DIE_ODDS]
        return [DieTrack(die, image, self._view, _FIXTURE_ODDS * is_fixed(die)) for die in found]

    def surround(self, checkers: Array, hand: bool) -> None:
        """Say what else is on the board, before a reading."""
        self._checkers, self._odds = checkers, _ORNATE_ODDS + _HAND_ODDS * hand

    def read(self, image: Array, maps: Array, changed: Array, near: Array, fixtures: Background) -> None:
        """Look for dice afresh `near` the cells that changed, and keep those elsewhere."""
        self._found = [
            stare for stare in self._found if not near[stare.cell] or _stands(stare, image, changed)
        ]
        plain = [stare.die for stare in self._found if stare.is_plain]
        fresh = [c for c in self._spotted(maps, dice.LEAST_HEAT) if near[self._view.cell(c.centre_px)]]
        fresh += self._specks(changed, fresh)
        fresh = self._sized(
            [c for c in fresh if all(math.dist(c.centre_px, d.centre_px) > d.edge_px / 2 for d in plain)]
        )
        self._strays = [stare for stare in self._strays if not near[stare.cell]]
        self._found += self._examined(image, fresh, fixtures) if fresh else []
        self._judge()

    def _judge(self) -> None:
        stares = self._found + self._strays
        kept = distinct([stare.die for stare in stares])
        stares = [stare for stare in stares if stare.die in kept]
        # What lies beside the board may be a spare or a box, and says nothing of the dice in play.
        on_felt = [stare for stare in stares if stare.is_on_felt]
        self._known.learn(on_felt)
        maybe = []
        for stare in stares:
            die, others = stare.die, [other for other in stares if other is not stare]
            plainest = max((s.die for s in (on_felt if stare.is_on_felt else stares)), key=lambda d: d.odds)
            misfit = abs(math.log(die.size / plainest.size)) - _SIZES_DIFFER
            odds = stare.odds + self._odds - 12 * max(0, misfit) * plainest.presence
            odds += _HEAT_COUNTS * math.log(die.heat / _USUAL_HEAT)
            if self._is_clear(die.centre_px, 0.5):  # Checkers with a boss are as alike as dice are.
                odds += _VOUCHED_ODDS * self._known.vouch(stare, others)
            maybe.append(self._lying(stare, [other.die for other in others if other.die.odds > 0], odds))
        self.maybe = seldom_both_cocked(_in_pairs(maybe))
        self.likely = dice.sift(self.maybe)[0]

    def _lying(self, stare: DieTrack, others: list[Candidate], odds: float) -> DieSighting:
        view = self._view
        seen = on_board(view, stare.die, self._checkers, others, odds)
        if seen.lies[Lie.FLAT] > _PLAINLY_FLAT or seen.presence < _HARDLY_A_DIE:
            return seen
        checkers = self._checkers * (1, view.zoomed.depth / view.depth, 1)
        return either_way(seen, on_board(view.zoomed, stare.zoomed(), checkers, others, odds))

    @property
    def is_settled(self) -> bool:
        """Whether more frames could tell nothing more."""
        return all(stare.is_done for stare in self._found + self._strays)

    def _resting(self, unsettled: Array) -> list[DieTrack]:
        return [stare for stare in self._found + self._strays if not unsettled[stare.cell]]

    def stare(self, image: Array, unsettled: Array) -> None:
        """Take in one more frame of each die that lies still, and is in doubt."""
        if sum(stare.see(image) for stare in self._resting(unsettled) if not stare.is_done):
            self._judge()

    def changed(self, image: Array, unsettled: Array) -> Array:
        """The cells of dice that no longer look as they did."""
        cells = np.zeros(CELLS, bool)
        for stare in self._resting(unsettled):
            cells[stare.cell] |= stare.die.odds > -2 and stare.has_changed(image)
        return cells

    @property
    def on_felt(self) -> int:
        return sum(die.half is not None for die in self.likely)

    @property
    def lacks_one(self) -> bool:
        return self.on_felt == 1

    def overlooked(self, seen: tuple[DieSighting, ...], unseen: float) -> float:
        """If one die is `seen` on the felt, of which a share is `unseen`: the chance that its twin is too."""
        if sum(die.half is not None for die in seen) != 1:
            return 0.0
        if self.on_felt > 1:  # It was found, but too near a hand to be listed.
            return _MOST_DOUBT
        lone = max((stare.die for stare in self._found + self._strays), key=lambda die: die.odds)
        chance = min(_MOST_DOUBT, max(_HIDES_A_DIE * unseen, 2 * (_HARD_TO_SEE - lone.heat)))
        return chance if len(seen) == 1 else chance / 3  # One beside the felt may be the twin.

    def search(self, image: Array, maps: Array, fixtures: Background) -> None:
        """For a missing die: at the faintest traces on the board, and on the table round it."""
        view = self._view
        faint = [c for c in self._spotted(maps, _FAINT_HEAT) if c.heat <= dice.LEAST_HEAT]
        scale = min(1.5, SPOTTED_EDGE_PX / (DIE_EDGE * view.unit_px), 1400 / max(image.shape))
        far_off = []
        for candidate in dice.at_scale(image, scale, gain_for(image)):
            x, y, _ = view.spot_at(candidate.centre_px, 0)
            if 1.2 < max(-x, x - WIDTH, -y, y - view.depth) < WIDTH:
                face_the_camera(view, candidate)
                far_off.append(candidate)
        self._strays = self._examined(image, self._sized(faint[:_MOST_SOUGHT]), fixtures)
        self._strays += [DieTrack(die, image, view, 0) for die in examine(image, far_off[:_MOST_SOUGHT])]
        self._judge()
