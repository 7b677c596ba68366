"""Weighs all the evidence for each candidate on a board: whether it is a die, and how it lies."""

import math
from dataclasses import replace

import numpy as np

from referee.sighting import DieSighting, Lie
from vision import nets
from vision.board.checker_candidates import CheckerCandidates
from vision.crop_reader import Candidate
from vision.dice.odds import fitted_odds
from vision.dice.pose import averaged_over_lenses, discount_both_cocked, long_lens_chance, on_board
from vision.dice.track import DieTrack
from vision.geometry import BoardView

_TOO_MANY = 0.03  # How often a board holds more than two dice, against none or two.
_SIZES_DIFFER = 0.25  # The logarithm of the ratio of edges that the reader may give to a pair.
_USUAL_HEAT = 0.6
_NEGLIGIBLE = 1e-4  # A chance of being a die.
_PLAINLY_FLAT, _HARDLY_A_DIE = 0.9, 0.2  # Past either, the long lens is not tried.
# As shares of the board: how exactly ornaments mirror each other, and how far apart they are at least.
_MIRRORED, _APART = 0.015, 0.08
_LOOKS_A_LITTLE = 2.0  # Added to the reader's log odds: an ornament's twin may be the fainter of the two.


def _in_pairs(maybe: list[DieSighting]) -> list[DieSighting]:
    """Raises the chance of a faint second die and lowers that of a third, since dice come in pairs."""
    on_felt = [die for die in maybe if die.half and die.presence > _NEGLIGIBLE]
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

    return [weighed(die) if die.half and die.presence > _NEGLIGIBLE else die for die in maybe]


def _mirrored(track: DieTrack, others: list[DieTrack]) -> float:
    """Returns the chance that a look-alike lies at its mirror image, as inlay, hinges and studs do."""
    x, y = track.offset
    twins = (
        other.die
        for other in others
        if max(abs(abs(x) - abs(other.offset[0])), abs(abs(y) - abs(other.offset[1]))) < _MIRRORED
        and math.dist(track.offset, other.offset) > _APART
    )
    return max((nets.chance(twin.answer[nets.PRESENT] + _LOOKS_A_LITTLE) for twin in twins), default=0.0)


def _looks(die: Candidate) -> float:
    """Returns the log odds of a die from its looks alone."""
    fitted = fitted_odds()
    return float(
        fitted.on_board
        + fitted.reader * die.answer[nets.PRESENT]
        + fitted.heat * math.log(die.heat / _USUAL_HEAT)
        + fitted.clear_face * math.log(die.faces.max())
    )


def _with_lie(
    view: BoardView, track: DieTrack, neighbours: list[DieTrack], checkers: CheckerCandidates, odds: float
) -> DieSighting:
    """Returns the die's sighting, with the chance of each lie."""
    others = [other.die for other in neighbours]
    seen = on_board(view, track.die, checkers, others, odds)
    if seen.lies[Lie.FLAT] > _PLAINLY_FLAT or seen.presence < _HARDLY_A_DIE:
        return seen
    checkers = checkers._replace(spots=checkers.spots * (1, view.zoomed.depth / view.depth))
    share = long_lens_chance([(each.die, each.zoomed()) for each in (track, *neighbours[:1])])
    return averaged_over_lenses(seen, on_board(view.zoomed, track.zoomed(), checkers, others, odds), share)


def weighed_on_board(
    view: BoardView, tracks: list[DieTrack], checkers: CheckerCandidates, odds: float = 0.0
) -> list[DieSighting]:
    """Returns the sighting of each distinct candidate. `odds` is any other evidence of dice, as log odds."""
    fitted, maybe = fitted_odds(), []
    ranked = sorted(tracks, key=lambda track: -track.die.odds)
    dice = [track for track in tracks if track.die.odds > 0]
    for track in tracks:
        plainest = next(other.die for other in ranked if other.is_on_felt or not track.is_on_felt)
        misfit = max(0, abs(math.log(track.die.size / plainest.size)) - _SIZES_DIFFER) * plainest.presence
        against = fitted.misfit * misfit + fitted.mirrored * _mirrored(track, tracks)
        neighbours = [other for other in dice if other is not track]
        maybe.append(
            _with_lie(view, track, neighbours, checkers, _looks(track.die) + track.odds + odds - against)
        )
    return discount_both_cocked(_in_pairs(maybe))
