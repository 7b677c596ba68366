"""For each net: how a batch is drawn and varied, and what counts as its error."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.scene.shapes import Array, spin
from tools.train import crops
from tools.train.fit import Lesson
from tools.train.tiles import IGNORE
from vision import nets
from vision.nets import CROP_EDGES, CROP_PX, STRIDE, Region, Spot

Pool = tuple[Array, Array, int]  # Pictures, labels, and how many of them go into each batch.
_LEVELS = np.arange(256) / 255


def _recolour(rng: Generator, picture: Array, hue_chance: float) -> Array:
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < hue_chance else np.eye(3)
    colourful = rng.uniform(0.6, 1.3) if rng.random() < 0.94 else 0.1
    mixing = (colourful * mixing + (1 - colourful) / 3) * np.exp(rng.normal(0, 0.05, (3, 1)))
    curve = (_LEVELS * np.exp(rng.normal(0.08, 0.2))).clip(0, 1) ** np.exp(rng.normal(0, 0.2))
    curve -= rng.uniform(-0.04, 0.12) * np.sin(2 * np.pi * curve)  # Phones add contrast.
    curve += (1 - curve) * rng.uniform(0, 0.15) * (rng.random() < 0.3)
    picture = cv2.LUT(cv2.transform(picture, mixing), (curve * 255).clip(0, 255).astype(np.uint8))
    if rng.random() < 0.15:  # A dim room: the grain of a sensor at full gain.
        noise = cv2.GaussianBlur(
            rng.standard_normal(picture.shape, np.float32), (0, 0), rng.uniform(0.3, 0.9)
        )
        noise = noise + noise[..., :1] * rng.random()
        picture = (picture * rng.uniform(0.6, 1) + noise * rng.uniform(3, 10) / noise.std()).clip(0, 255)
    return picture.astype(np.uint8)


def _draw(rng: Generator, pools: list[Pool]) -> list[tuple[Array, Array]]:
    return [
        (pictures[i], labels[i]) for pictures, labels, n in pools for i in rng.integers(len(labels), size=n)
    ]


def _tensor(pictures: list[Array]) -> Tensor:
    return torch.from_numpy(np.array(pictures)).permute(0, 3, 1, 2).float()


def _masked(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / (weights.sum() + 1)


def _bce(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")


def vary_crop(rng: Generator, picture: Array, label: Array, slop: float = 1) -> tuple[Array, Array]:
    """A reader's crop, and its targets: view (2), shift (2), growth, lean (2)."""
    tilt, told = label[crops.TILT], 0.9 if label[crops.ON_BOARD] else 0.1
    if not label[crops.VALUE]:  # Any view will do, or the view alone would give the answer away.
        tilt, told = rng.uniform(0, 0.8), 0.6
    known = tilt >= 0 and rng.random() < told
    if known:  # The camera's place is only estimated, so its direction is off by a few degrees.
        ahead, aside = tilt + rng.normal(0, 0.035), rng.normal(0, 0.035)
        angle, view, stretch = np.arctan2(aside, ahead), (1, np.sin(np.hypot(ahead, aside))), 1.0
    else:  # From a steep angle only "up is up" tells the top from a side.
        angle = (
            rng.normal(0, 0.25)
            if tilt < 0
            else rng.normal(0, np.interp(tilt, (0.4, 0.6, 0.8), (3, 0.8, 0.25)))
        )
        view, stretch = (0, 0), np.exp(rng.normal(0, 0.15) * (rng.random() < 0.5))
    slop *= 1 if rng.random() < 0.3 else 0.4
    growth, shift = rng.uniform(-0.4, 0.4) * slop, rng.uniform(-0.27, 0.27, 2) * slop * 2 / CROP_EDGES
    if not label[crops.VALUE]:
        growth, shift = growth / 2, shift / 3
    turn = np.diag([rng.choice([-1, 1]), 1]) @ spin(angle)[:2, :2]
    linear = np.diag([stretch, 1 / stretch]) @ turn * np.exp(growth)
    offset = (CROP_PX - 1) / 2 + shift * CROP_PX / 2 - linear @ np.full(2, (crops.STORED_PX - 1) / 2)
    matrix = np.column_stack([linear, offset])
    crop = cv2.warpAffine(
        picture, matrix, (CROP_PX, CROP_PX), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return _recolour(rng, crop, 0.5), np.array(
        [*view, *shift, growth, *(turn @ label[crops.LEAN])], np.float32
    )


def reader(pools: list[Pool]) -> Lesson:
    def lesson(net: nn.Module, rng: Generator) -> dict[str, Tensor]:
        drawn = _draw(rng, pools)
        pictures, varied = zip(*(vary_crop(rng, *example) for example in drawn), strict=True)
        labels, targets = (
            torch.tensor(np.array([label for _, label in drawn])),
            torch.tensor(np.array(varied)),
        )
        answers = net(_tensor(list(pictures)), targets[:, :2])
        value, lie = labels[:, crops.VALUE].long(), labels[:, crops.LIE].long()
        present, rendered = (value > 0).float(), (lie >= 0).float()
        faces = functional.cross_entropy(answers[:, nets.FACES], (value - 1).clamp(0), reduction="none")
        lies = functional.cross_entropy(answers[:, nets.LIES], lie.clamp(0), reduction="none")
        misses = (answers[:, nets.SHIFT.start :] - targets[:, 2:]).abs()
        return {
            "present": _bce(answers[:, nets.PRESENT], present).mean(),
            "face": _masked(faces, present * torch.where(lie == 1, 0.3, 1)),
            "lie": 1.3 * _masked(lies, rendered * targets[:, 0]),
            "box": _masked(misses[:, :3].sum(1), present),
            "lean": 1.5 * _masked(misses[:, 3:].sum(1), rendered),
        }

    return lesson


def _tiles(rng: Generator, pools: list[Pool], side: int, hue_chance: float) -> tuple[Tensor, Tensor, Tensor]:
    """Random crops, flipped at random; the last tensor is -1 for those that ended up mirrored."""
    pictures, targets, hands = [], [], []
    for picture, maps in _draw(rng, pools):
        x, y = rng.integers((len(picture) - side) // STRIDE + 1, size=2)
        across, down = rng.choice([-1, 1], 2)
        picture = picture[y * STRIDE : y * STRIDE + side, x * STRIDE : x * STRIDE + side][::down, ::across]
        pictures.append(_recolour(rng, np.ascontiguousarray(picture), hue_chance))
        targets.append(maps[:, y : y + side // STRIDE, x : x + side // STRIDE][:, ::down, ::across])
        hands.append(across * down)
    return _tensor(pictures), torch.from_numpy(np.array(targets)) / 255, torch.tensor(hands)


def spotter(pools: list[Pool]) -> Lesson:
    weights = torch.tensor([1.6, 1.0, 1.0, 0.4, 0.4]).view(1, -1, 1, 1)

    def lesson(net: nn.Module, rng: Generator) -> dict[str, Tensor]:
        pictures, targets, _ = _tiles(rng, pools, 144, 0.25)
        maps = net(pictures).contiguous()
        peaks, wanted = maps[:, : Spot.HAND], targets[:, : Spot.HAND]
        # The quality focal loss: its minimum is at the soft target, and easy cells count for little.
        errors = _bce(peaks, wanted) * (peaks.sigmoid() - wanted).square() * weights
        errors = (errors * (targets[:, IGNORE : IGNORE + 1] < 0.2)).sum((0, 2, 3)) / (8 * len(maps))
        traits = _bce(maps[:, Spot.LIGHT : Spot.DIE_SIZE], targets[:, Spot.LIGHT : Spot.DIE_SIZE]).sum(1)
        size = (maps[:, Spot.DIE_SIZE] - (targets[:, Spot.DIE_SIZE] * 2 - 1)).abs()
        return {spot.name.lower(): errors[spot] for spot in Spot if spot < Spot.HAND} | {
            "hand": 3 * _bce(maps[:, Spot.HAND], targets[:, Spot.HAND]).mean(),
            "traits": 0.7 * _masked(traits, targets[:, Spot.CHECKER] * (targets[:, Spot.CHECKER] > 0.4)),
            "size": 0.5 * _masked(size, targets[:, Spot.DIE] * (targets[:, Spot.DIE] > 0.4)),
        }

    return lesson


def locator(pools: list[Pool]) -> Lesson:
    def lesson(net: nn.Module, rng: Generator) -> dict[str, Tensor]:
        pictures, targets, hands = _tiles(rng, pools, 128, 0.5)
        maps, felt = net(pictures), targets[:, Region.FELT]
        cos, sin = targets[:, Region.COS] * 2 - 1, (targets[:, Region.SIN] * 2 - 1) * hands.view(-1, 1, 1)
        angle = (maps[:, Region.COS] - cos).square() + (maps[:, Region.SIN] - sin).square()
        return {"felt": 4 * _bce(maps[:, Region.FELT], felt).mean(), "angle": 0.5 * _masked(angle, felt)}

    return lesson
