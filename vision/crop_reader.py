"""Crops each place where the spotter saw something like a die, and runs the reader net on it."""

import math
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision import nets
from vision.nets import CROP_EDGES, CROP_PX, Array

# Each die is read in several crops, (mirror, zoom), and the answers are pooled.
AUGMENTATIONS = ((1, 1.0), (-1, 1.0), (1, 0.92), (-1, 1.09))
_NEAR_AND_FAR = (*AUGMENTATIONS[:2], (1, 0.85), (-1, 1.17))  # A die's lie shows in what is round it.
_ROUND_A_DIE = [np.array([math.cos(n * math.pi / 4), math.sin(n * math.pi / 4)]) for n in range(8)]
_SEAM_HEAT = 0.25  # The least that the spotter gives to two touching dice when it takes them for one.
_SAME_DIE = 0.7  # Edges between centres.
_WORTH_ANOTHER_LOOK = -3.0  # Logit of presence.
_NARROW_COUNTS = 0.15  # Its share of an answer, beside the wide reader.
_MAY_BE_A_DIE = -2.5  # Log odds.
_PLAIN_ODDS, _PLAIN_CHANCE = 6.0, 0.97  # Of being a die; and of its face, and of lying flat.


@dataclass(eq=False)
class Candidate:
    """A possible die or cube, with the reader's answer for it."""

    centre_px: Array
    edge_px: float
    heat: float = 0.5  # The value of the spotter's peak.
    # The picture's steps for right and down in the crop, with determinant 1, and the reader's view.
    axes: Array = field(default_factory=lambda: np.eye(2))
    view: tuple[float, float] = (0.0, 0.0)
    unit_px: float = 1.0  # On a board, the pixels to a unit where it lies.
    answer: Array = field(default_factory=lambda: np.zeros(nets.LEAN.stop))

    @property
    def odds(self) -> float:
        """The log odds that it is a die.

        The reader's answer is adjusted by the spotter's heat, since the spotter saw more of the picture,
        and by the likeliest face's chance, since look-alikes show no clear face.
        """
        return float(
            self.answer[nets.PRESENT] + 1.5 * math.log(self.heat / 0.5) + 2 * math.log(self.faces.max())
        )

    @property
    def presence(self) -> float:
        return nets.chance(self.odds)

    @property
    def size(self) -> float:
        """Its edge in board units."""
        return self.edge_px / self.unit_px

    @property
    def faces(self) -> Array:
        """The chance of each value on top."""
        return nets.softmax(self.answer[nets.FACES])


def cut(image: Array, centre: Array, steps: Array, side: int) -> Array:
    """Returns a square crop round the centre.

    The columns of `steps` are the picture's steps for one pixel of the crop right and down.
    """
    reach = int(np.abs(steps).sum(1).max() * side / 2) + 3
    x, y = np.clip(centre, 0, np.array(image.shape[1::-1]) - 1).astype(int)
    left, top = max(0, x - reach), max(0, y - reach)
    patch, centre = image[top : y + reach, left : x + reach], centre - (left, top)
    shrink = math.sqrt(abs(np.linalg.det(steps)))
    if shrink > 1.25:
        size = np.maximum(1, np.round(np.array(patch.shape[1::-1]) / shrink)).astype(int)
        scale = size / patch.shape[1::-1]
        patch = cv2.resize(patch, size.tolist(), interpolation=cv2.INTER_AREA)
        centre, steps = (centre + 0.5) * scale - 0.5, steps * scale[:, None]
    matrix = np.column_stack([steps, centre - steps.sum(1) * (side - 1) / 2])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(patch, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def read_crops(
    image: Array,
    candidates: list[Candidate],
    augmentations: tuple[tuple[int, float], ...] = AUGMENTATIONS[:1],
    net: str = "reader",
) -> None:
    """Read the candidates, and move each onto the die that the reader finds there."""
    for start in range(0, len(candidates), 8):  # Small batches keep memory flat.
        batch = [
            (c, c.axes * (m, 1) * c.edge_px * zoom * CROP_EDGES)
            for c in candidates[start : start + 8]
            for m, zoom in augmentations
        ]
        crops = np.array([cut(image, c.centre_px, span / CROP_PX, CROP_PX) for c, span in batch])
        answers = nets.run_reader(net, crops, np.array([c.view for c, _ in batch]))
        for answer, (_, span) in zip(answers, batch, strict=True):
            answer[nets.SHIFT] = span @ answer[nets.SHIFT] / 2
        pooled = answers.reshape(-1, len(augmentations), answers.shape[1]).mean(1)
        for candidate, answer in zip(candidates[start : start + 8], pooled, strict=True):
            candidate.answer = answer
            if answer[nets.PRESENT] > _WORTH_ANOTHER_LOOK:
                candidate.centre_px = candidate.centre_px + answer[nets.SHIFT]
                candidate.edge_px *= math.exp(np.clip(answer[nets.GROWTH], -0.5, 0.5))


def _is_in_doubt(die: Candidate) -> bool:
    """Whether it may be a die, but is not plainly a flat one with a clear face."""
    flat = nets.softmax(die.answer[nets.LIES])[0] if die.view[0] else 1.0
    is_plain = die.answer[nets.PRESENT] > _PLAIN_ODDS and min(die.faces.max(), flat) > _PLAIN_CHANCE
    return bool(die.odds > _MAY_BE_A_DIE and not is_plain)


def read_closely(
    image: Array, dice: list[Candidate], augmentations: tuple[tuple[int, float], ...] = _NEAR_AND_FAR
) -> None:
    """Reads centred dice. The wide reader costs four times as much, so it reads only those left in doubt."""
    read_crops(image, dice, AUGMENTATIONS[:2])
    doubtful = [(die, die.answer) for die in dice if _is_in_doubt(die)]
    read_crops(image, [die for die, _ in doubtful], augmentations, "wide_reader")
    for die, narrow in doubtful:
        die.answer = die.answer + _NARROW_COUNTS * (narrow - die.answer)


def _edges_apart(a: Candidate, b: Candidate) -> float:
    return math.dist(a.centre_px, b.centre_px) / max(a.edge_px, b.edge_px)


def _merit(candidate: Candidate) -> float:
    """Ranks overlapping candidates.

    Larger ones score more, since the glints in a large die's pip can pass for a small die.
    """
    score = candidate.answer[nets.PRESENT] + 4 * candidate.heat + 10 * candidate.faces.max()
    if candidate.answer[nets.PRESENT] > 0:
        return float(score) + 2 * math.log(candidate.edge_px)
    return float(score)


def distinct(candidates: list[Candidate], apart: float = _SAME_DIE) -> list[Candidate]:
    """Suppresses duplicates: of candidates that are one die, or a part of it, keeps the likeliest."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=_merit, reverse=True):
        if all(_edges_apart(candidate, other) > apart for other in kept):
            kept.append(candidate)
    return kept


def _centred(image: Array, candidates: list[Candidate], known: list[Candidate]) -> list[Candidate]:
    for apart in (0.25, 0.35):
        read_crops(image, candidates)
        likely = [c for c in candidates if c.answer[nets.PRESENT] > _WORTH_ANOTHER_LOOK]
        new = [c for c in likely if all(_edges_apart(c, die) > 0.3 for die in known)]
        candidates = distinct(new, apart)
    read_closely(image, candidates)
    return candidates


def examine(image: Array, candidates: list[Candidate]) -> list[Candidate]:
    """Returns the candidates that may be dice, centred and read, the likeliest first."""
    hot = [replace(candidate) for candidate in candidates if candidate.heat > _SEAM_HEAT]
    found = distinct(_centred(image, candidates, []))
    dice = [die for die in found if die.presence > 0.9]
    # Two dice face to face can look like one, so look all round a die that is alone or hard to read.
    doubtful = [die for die in dice if len(dice) == 1 or die.faces.max() < 0.9]
    # They can also look like none, from between them.
    seams = [c for c in hot if all(_edges_apart(c, die) > _SAME_DIE for die in dice)]
    probes = [
        replace(die, centre_px=die.centre_px + die.axes @ step * reach * die.edge_px, heat=die.heat * 0.8)
        for centres, reach in ((doubtful[:3], 0.8), (seams[:2], 0.5))
        for die in centres
        for step in _ROUND_A_DIE
    ]
    others = distinct([other for other in _centred(image, probes, dice) if other.presence > 0.9])
    for die in dice:  # One find close by is this die again, off centre; two may be what it really was.
        around = [other for other in others if _edges_apart(die, other) < 1.3]
        if len(around) == 1 and _edges_apart(die, around[0]) < _SAME_DIE:
            others = [other for other in others if other is not around[0]]
    return distinct(found + others)
