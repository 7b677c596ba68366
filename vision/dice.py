"""Finds and reads dice, on a board or with none in view."""

import math

import cv2
import numpy as np

from referee.sighting import DieSighting, Lie, Seat
from vision import nets
from vision.geometry import DIE_EDGE, THICKNESS, WALL, WIDTH, BoardView, mapped
from vision.nets import SPOTTED_EDGE_PX, Array, Spot
from vision.reader import Candidate, examine
from vision.spotter import gain_for, peaks, spot

_LEAST_HEAT = 0.12
_MOST_CANDIDATES = 60
_EDGES, _RIM = (0.22, 0.7), 0.7  # In board units: the range of real dice, and a wide rim.
_SIZES_DIFFER = 0.5  # The logarithm of the ratio of edges that mixed sets and perspective give.
_UNSEEN = 0.04  # The weight of a lie that needs a prop which was not seen.
_SELDOM = 0.12
# Logits that turn the training mix of lies (a fifth cocked) into something nearer a game's.
_LIE_PRIOR = np.array([0, -0.6, -0.5, 0])


def _candidates(maps: Array) -> list[tuple[Array, float, float]]:
    """Centre, edge and heat. Touching dice may share one long peak, so its far ends are tried as well."""
    centres, traits = peaks(maps, Spot.DIE, _LEAST_HEAT)
    slopes, slope_traits = peaks(maps, Spot.DIE, 2 * _LEAST_HEAT, apart=0)
    found: list[tuple[Array, float, float]] = []
    for centre, trait in [*zip(centres, traits, strict=True), *zip(slopes, slope_traits, strict=True)]:
        if len(found) == _MOST_CANDIDATES:
            break
        if all(math.dist(centre, other) > 0.55 * edge for other, edge, _ in found):
            edge = SPOTTED_EDGE_PX * math.exp(np.clip(trait[Spot.DIE_SIZE], -0.7, 0.7))
            found.append((centre, edge, float(trait[Spot.DIE])))
    return found


def _at_scale(image: Array, scale: float, gain: float) -> list[Candidate]:
    size = np.maximum(1, np.round(np.array(image.shape[1::-1]) * scale)).astype(int)
    level = cv2.resize(image, size.tolist(), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return [
        Candidate((c + 0.5) / scale - 0.5, edge / scale, heat)
        for c, edge, heat in _candidates(spot(level, gain))
    ]


def loose_candidates(image: Array, longest_px: int = 1100) -> list[Candidate]:
    """Of any size, from a pyramid whose base is at most `longest_px` long."""
    scale, gain, found = min(0.9, longest_px / max(image.shape)), gain_for(image), []
    while min(image.shape[:2]) * scale >= 1.3 * SPOTTED_EDGE_PX:
        found += _at_scale(image, scale, gain)
        scale /= 1.7
    return sorted(found, key=lambda c: -c.heat)[:_MOST_CANDIDATES]


def _sighting(
    die: Candidate, lies: dict[Lie, float], place: tuple[float, float] | None, half: Seat | None
) -> DieSighting:
    centre = (float(die.centre_px[0]), float(die.centre_px[1]))
    return DieSighting(tuple(die.faces.tolist()), lies, centre, die.edge_px, die.presence, place, half)


def loose_dice(image: Array, longest_px: int = 1100) -> list[DieSighting]:
    """With no board in view. Includes those that are more likely not dice."""
    dice = examine(image, loose_candidates(image, longest_px))
    # Dice thrown together are much the same size, so the plainest one shows up crumbs for what they are.
    if dice and dice[0].presence > 0.95:
        for die in dice[1:]:
            misfit = abs(math.log(die.edge_px / dice[0].edge_px)) - _SIZES_DIFFER
            die.answer[nets.PRESENT] -= 12 * max(0, misfit)
    return [_sighting(die, {Lie.FLAT: 1.0}, None, None) for die in dice]


def _face_the_camera(view: BoardView, candidate: Candidate) -> float:
    """Turn the candidate's crop so that up is up; gives the pixels to a unit there."""
    steps, sine = view.facing(view.spot_at(candidate.centre_px, DIE_EDGE / 2))
    unit_px = math.sqrt(abs(np.linalg.det(steps)))
    candidate.axes, candidate.view = steps / unit_px, (1.0, sine)
    return unit_px


def _on_board(view: BoardView, die: Candidate, checkers: Array, others: list[Array]) -> DieSighting:
    """The reader judges the lie by looks, and the geometry rules out what cannot be."""
    edge = die.edge_px / _face_the_camera(view, die)
    flat, cocked, on_checker, on_rim = nets.softmax(die.answer[nets.LIES] + _LIE_PRIOR).tolist()

    def inside(height: float) -> float:
        """How far within a half of the felt the die's centre is, if it rests at this height."""
        x, y, _ = view.spot_at(die.centre_px, height + edge / 2)
        return float(min(x, WIDTH - x, y, view.depth - y, abs(x - WIDTH / 2) - view.bar / 2))

    def beyond(distance: float) -> float:
        return float(nets.sigmoid(np.array(distance / 0.06)))  # Corners and heights are only so exact.

    floor, top = inside(0), inside(WALL)
    spot = view.spot_at(die.centre_px, (THICKNESS + edge) / 2)[:2]
    checker = float(np.linalg.norm(checkers - spot, axis=1).min(initial=9))
    other = min((math.dist(die.centre_px, centre) * edge / die.edge_px for centre in others), default=9)
    prop = min(floor - 0.1, checker - 0.5, other - edge)  # How far the nearest thing to lean on is.
    lies = {
        Lie.FLAT: flat * beyond(floor),
        Lie.COCKED: cocked * beyond(floor + 0.1) * (_UNSEEN + beyond(0.85 * edge - prop)),
        Lie.ON_CHECKER: on_checker * beyond(inside(THICKNESS)) * (_UNSEEN + beyond(0.6 - checker)),
        Lie.ON_RIM: (on_rim + 0.02) * beyond(0.15 - top) * beyond(top + _RIM),
        Lie.OFF_BOARD: (1 - on_rim) * beyond(-floor - _RIM) + 1e-9,
    }
    total = sum(lies.values())
    lies = {lie: weight / total for lie, weight in lies.items()}
    place = view.place(view.spot_at(die.centre_px, edge / 2))
    half = Seat.NEAR if place[0] > 0.5 else Seat.FAR
    if not _EDGES[0] < edge < _EDGES[1]:
        die.answer[nets.PRESENT] -= 5
    # Dice seldom stop on a checker or off the felt, which is just where glints, hinges and clutter are.
    on_felt = (lies[Lie.FLAT] + lies[Lie.COCKED]) * beyond(checker - 0.4)
    die.answer[nets.PRESENT] += math.log(_SELDOM + (1 - _SELDOM) * on_felt)
    return _sighting(die, lies, place, half if lies[Lie.ON_RIM] + lies[Lie.OFF_BOARD] < 0.5 else None)


def board_candidates(view: BoardView, maps: Array) -> list[Candidate]:
    found = []
    for centre, edge, heat in _candidates(maps):
        candidate = Candidate(mapped(view.canvas_to_px, centre), 0, heat)
        candidate.edge_px = _face_the_camera(view, candidate) * edge * WIDTH / nets.FELT_PX[0]
        found.append(candidate)
    return found


def table_candidates(image: Array, view: BoardView) -> list[Candidate]:
    """Dice of this board's size, further off than the straightened picture reaches."""
    scale = min(1.5, SPOTTED_EDGE_PX / (DIE_EDGE * view.unit_px), 1400 / max(image.shape))
    found = []
    for candidate in _at_scale(image, scale, gain_for(image)):
        x, y, _ = view.spot_at(candidate.centre_px, 0)
        if 1.2 < max(-x, x - WIDTH, -y, y - view.depth) < WIDTH:
            _face_the_camera(view, candidate)
            found.append(candidate)
    return found[:12]


def board_dice(
    image: Array, view: BoardView, candidates: list[Candidate], checkers: Array
) -> list[DieSighting]:
    """Includes those that are more likely not dice."""
    dice = examine(image, candidates)
    return [
        _on_board(view, die, checkers, [other.centre_px for other in dice if other is not die])
        for die in dice
    ]


def sift(maybe: list[DieSighting]) -> tuple[tuple[DieSighting, ...], float]:
    """The likely dice, left to right, and the chance that one of the others is a die after all."""
    likely: list[DieSighting] = []
    none_left_out = 1.0
    for die in sorted(maybe, key=lambda d: -d.presence):
        if any(math.dist(die.centre_px, d.centre_px) < 0.6 * d.edge_px for d in likely):
            continue
        if die.presence >= 0.5:
            likely.append(die)
        elif die.half or die.place is None:
            none_left_out *= 1 - die.presence
    return tuple(sorted(likely, key=lambda die: die.centre_px)), 1 - none_left_out
