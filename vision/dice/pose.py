"""Works out how a die lies on a board, from the reader's answer and what the geometry allows."""

import math
from dataclasses import replace

import numpy as np

from referee.sighting import DieSighting, Lie, Seat
from vision import nets
from vision.board.checker_candidates import CheckerCandidates
from vision.crop_reader import Candidate
from vision.dice.detect import as_sighting
from vision.dice.odds import fitted_odds
from vision.geometry import DIE_EDGE, RIM_HEIGHT, THICKNESS, BoardView
from vision.nets import Array

_EDGES, _RIM = (0.19, 0.85), 0.7  # In board units: the range of real dice, and a wide rim.
_SAME_LEAN = 0.1  # About 6 degrees.
_HARDLY_COCKED = 0.02  # Below this chance, a die shows no more of the lens.
_WITHIN = 0.42  # A die whose centre is nearer than this to a checker's cannot be beside it.
_A_CHECKER = 0.2  # The least chance that counts as a checker: a die on top lowers it.


def face_the_camera(view: BoardView, candidate: Candidate) -> None:
    """Turn the candidate's crop so that up is up."""
    steps, sine = view.facing(view.spot_at(candidate.centre_px, DIE_EDGE / 2))
    candidate.unit_px = math.sqrt(abs(np.linalg.det(steps)))
    candidate.axes, candidate.view = steps / candidate.unit_px, (1.0, sine)


def _beyond(distance: float) -> float:
    return nets.chance(distance / 0.06)  # Corners and heights are only so exact.


def _unless(chance: float, otherwise: float) -> float:
    """Returns a weight of 1 with this chance, and else the one whose logarithm is `otherwise`."""
    return chance + (1 - chance) * math.exp(otherwise)


def _lean(die: Candidate) -> Array:
    """How far its top face is turned from that of a flat die."""
    lean: Array = die.answer[nets.LEAN] + (0, die.view[1])
    return lean


def on_board(
    view: BoardView, die: Candidate, checkers: CheckerCandidates, others: list[Candidate], odds: float
) -> DieSighting:
    """Returns the die's sighting: the chance of each lie, its place and its half of the board.

    `others` are the other dice, and `odds` are the log odds of a die, wherever it lies.
    """
    edge, fitted = die.size, fitted_odds()
    prior = np.array([0, fitted.cocked, fitted.on_checker, fitted.on_rim])
    flat, cocked, on_checker, on_rim = nets.softmax(die.answer[nets.LIES] + prior).tolist()
    # Its centre, if it rests on the felt, on a checker or on the rim; and how far within a half that is.
    centres = view.spot_at(np.tile(die.centre_px, (3, 1)), np.array([0, THICKNESS, RIM_HEIGHT]) + edge / 2)
    floor, raised, top = view.inside(centres).tolist()
    apart = np.hypot(*(checkers.spots - (centres[0, :2] + centres[1, :2]) / 2).T)
    # The rounded base of a point looks like a checker to the reader, so the count should have one there too.
    checker, round_thing = (
        float(apart[checkers.chances > _A_CHECKER].min(initial=9)),
        float(apart.min(initial=9)),
    )
    other = min((math.dist(die.centre_px, d.centre_px) * edge / die.edge_px for d in others), default=9)
    # Discount a lean that another die shares: the camera is then not quite where it was thought to be.
    cocked *= (
        math.exp(fitted.same_lean) if any(math.dist(_lean(die), _lean(d)) < _SAME_LEAN for d in others) else 1
    )
    prop = min(floor - 0.1, checker - 0.5, other - edge)  # How far the nearest thing to lean on is.
    only_round = on_checker * (1 - _unless(_beyond(0.6 - checker), fitted.no_checker))
    lies = {
        Lie.FLAT: (flat + only_round) * _beyond(floor) * _unless(_beyond(checker - _WITHIN), fitted.no_room),
        Lie.COCKED: cocked * _beyond(floor + 0.1) * _unless(_beyond(0.85 * edge - prop), fitted.no_prop),
        Lie.ON_CHECKER: (on_checker - only_round) * _beyond(raised),
        Lie.ON_RIM: (on_rim + 0.02) * _beyond(0.15 - top) * _beyond(top + _RIM),
        Lie.OFF_BOARD: (1 - on_rim) * _beyond(-floor - _RIM) + 1e-9,
    }
    total = sum(lies.values())
    lies = {lie: weight / total for lie, weight in lies.items()}
    place = view.place(centres[0])
    half = Seat.NEAR if place[0] > 0.5 else Seat.FAR
    # Dice seldom stop on a checker or off the felt, which is just where glints, hinges and clutter are.
    on_felt = (lies[Lie.FLAT] + lies[Lie.COCKED]) * _beyond(round_thing - 0.4)
    odds += math.log(_unless(on_felt, fitted.seldom)) + fitted.beside * _beyond(-top - _RIM - 0.1)
    if not _EDGES[0] < edge < _EDGES[1]:
        odds -= 5
    odds += math.log(min(1, total + 0.1))  # Penalises a lie that the geometry rules out.
    off_felt = lies[Lie.ON_RIM] + lies[Lie.OFF_BOARD] >= 0.5
    faces = tuple(nets.softmax(fitted.faces * die.answer[nets.FACES]).tolist())
    return replace(
        as_sighting(die),
        faces=faces,
        lies=lies,
        presence=nets.chance(odds),
        place=place,
        half=None if off_felt else half,
    )


def long_lens_chance(readings: list[tuple[Candidate, Candidate]]) -> float:
    """Returns the chance of the long lens, from each die as read for the usual lens and for that one.

    The corners often fit both. Dice mostly lie flat, so they favour the lens through which they look so.
    """
    fitted = fitted_odds()
    shown = 0.0
    for pair in readings:
        usual, zoomed = (nets.softmax(die.answer[nets.LIES])[1] + _HARDLY_COCKED for die in pair)
        shown += pair[0].presence * math.log(usual / zoomed)
    return nets.chance(math.log(fitted.zoomed / (1 - fitted.zoomed)) + fitted.lens_shown * shown)


def averaged_over_lenses(seen: DieSighting, zoomed: DieSighting, share: float) -> DieSighting:
    """Averages the chances of each lie for the usual lens and a long one, whose chance is `share`.

    A flat die looks cocked if the camera's tilt is mistaken, so a fault must hold for both.
    """
    lies = {lie: (1 - share) * seen.lies[lie] + share * zoomed.lies[lie] for lie in seen.lies}
    is_off_felt = lies[Lie.ON_RIM] + lies[Lie.OFF_BOARD] >= 0.5
    return replace(seen, lies=lies, half=None if is_off_felt else seen.half or zoomed.half)


def discount_both_cocked(maybe: list[DieSighting]) -> list[DieSighting]:
    """Moves chance from cocked to flat as far as both dice look cocked.

    A mistaken view is then the likelier cause, so the two doubts must not add up.
    """

    def weighed(die: DieSighting) -> DieSighting:
        other = max((d.presence * d.lies[Lie.COCKED] for d in maybe if d is not die), default=0.0)
        flat, cocked = die.lies[Lie.FLAT], die.lies[Lie.COCKED]
        excused = fitted_odds().both_cocked * min(cocked, other) ** 2
        return replace(die, lies={**die.lies, Lie.FLAT: flat + excused, Lie.COCKED: cocked - excused})

    return list(map(weighed, maybe))
