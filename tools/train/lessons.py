"""Each net's augmentation and loss."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.train import boards, crops, vary
from tools.train.counter import CounterNet
from tools.train.tiles import IGNORE
from vision import nets
from vision.nets import Region, Spot

_PEAK_WEIGHTS = {Spot.DIE: 2.6, Spot.CUBE: 0.8, Spot.CHECKER: 1.5, Spot.TIP: 0.5, Spot.BASE: 0.5}
_AREA_WEIGHTS = {Spot.HAND: 3.0, Spot.THING: 3.0, Spot.FELT: 1.0}
_SMOOTHING = 0.004  # Or a long training makes the reader sure of everything.


@dataclass(frozen=True)
class Lesson:
    vary: Callable[..., tuple[Tensor, ...]]  # Takes a batch of each thing that an example holds.
    errors: Callable[..., dict[str, Tensor]]  # Takes the net, and each thing that `vary` gives.


def _masked(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / (weights.sum() + 1)


def _bce(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")


def _focal(logits: Tensor, targets: Tensor) -> Tensor:
    """The quality focal loss: its minimum is at the soft target, and easy cells count for little."""
    return _bce(logits, targets) * (logits.sigmoid() - targets).square()


def _reader_errors(
    net: nn.Module, pictures: Tensor, views: Tensor, targets: Tensor, labels: Tensor
) -> dict[str, Tensor]:
    answers = net(pictures, views).float()
    value, lie = labels[:, crops.VALUE].long(), labels[:, crops.LIE].long()
    present, rendered = (value > 0).float(), (lie >= 0).float()
    faces, lies = (
        functional.cross_entropy(
            answers[:, part], wanted.clamp(0), reduction="none", label_smoothing=_SMOOTHING
        )
        for part, wanted in ((nets.FACES, value - 1), (nets.LIES, lie))
    )
    misses = (answers[:, nets.SHIFT.start :] - targets).abs()
    return {
        "present": 1.5 * _bce(answers[:, nets.PRESENT], present).mean(),
        "face": _masked(faces, present * torch.where(lie == 1, 0.3, 1)),
        "lie": 1.3 * _masked(lies, rendered * views[:, 0]),
        "box": _masked(misses[:, :3].sum(1), present),
        "lean": 1.5 * _masked(misses[:, 3:].sum(1), rendered),
    }


def _spotter_errors(net: nn.Module, pictures: Tensor, targets: Tensor, _: Tensor) -> dict[str, Tensor]:
    maps = net(pictures).float().contiguous()
    peaks, wanted = maps[:, : Spot.HAND], targets[:, : Spot.HAND]
    errors = (_focal(peaks, wanted) * (targets[:, IGNORE : IGNORE + 1] < 0.2)).sum((0, 2, 3)) / (
        8 * len(maps)
    )
    areas = _bce(maps[:, list(_AREA_WEIGHTS)], targets[:, list(_AREA_WEIGHTS)]).mean((0, 2, 3))
    traits = _bce(maps[:, Spot.LIGHT : Spot.DIE_SIZE], targets[:, Spot.LIGHT : Spot.DIE_SIZE]).sum(1)
    size = (maps[:, Spot.DIE_SIZE] - (targets[:, Spot.DIE_SIZE] * 2 - 1)).abs()
    weights = _PEAK_WEIGHTS | _AREA_WEIGHTS
    return {
        **{
            spot.name.lower(): error * weights[spot]
            for spot, error in zip(weights, [*errors, *areas], strict=True)
        },
        "traits": 0.8 * _masked(traits, targets[:, Spot.CHECKER] * (targets[:, Spot.CHECKER] > 0.4)),
        "size": 0.5 * _masked(size, targets[:, Spot.DIE] * (targets[:, Spot.DIE] > 0.4)),
    }


def _locator_errors(net: nn.Module, pictures: Tensor, targets: Tensor, mirrored: Tensor) -> dict[str, Tensor]:
    maps = net(pictures).float()
    cos, sin = targets[:, Region.COS] * 2 - 1, (targets[:, Region.SIN] * 2 - 1) * mirrored
    angle = (maps[:, Region.COS] - cos).square() + (maps[:, Region.SIN] - sin).square()
    areas = (Region.FELT, Region.HAND, Region.THING)
    return {area.name.lower(): 4 * _bce(maps[:, area], targets[:, area]).mean() for area in areas} | {
        "angle": 0.5 * _masked(angle, targets[:, Region.FELT])
    }


def _counter_errors(net: CounterNet, pictures: Tensor, maps: Tensor, label: Tensor) -> dict[str, Tensor]:
    points, bar, seen = (answer.float() for answer in net.whole(pictures, label[:, boards.COLUMNS]))
    counts, on_bar = label[:, boards.COUNTS], label[:, boards.ON_BAR].long().clamp(max=nets.MOST_ON_BAR)
    # Which set is the light one may be a matter of taste, so the other naming costs only a little.
    namings = [
        torch.where(counts != 0, _bce(points[..., nets.IS_LIGHT], (way * counts > 0).float()), 0).sum(1)
        + 2 * functional.cross_entropy(bar.mT, wanted, reduction="none").sum(1)
        + cost
        for way, wanted, cost in ((1, on_bar, 0), (-1, on_bar.flip(1), 2))
    ]
    how_many = counts.abs().long().clamp(max=nets.HOW_MANY.stop - 1)
    covered = ((label[:, boards.COVERED] - 0.15) / 0.4).clamp(0, 1)
    return {
        "count": functional.cross_entropy(points[..., nets.HOW_MANY].mT, how_many, label_smoothing=0.002),
        "set": -torch.stack(namings).neg().logsumexp(0).mean() / 24,
        "covered": 0.5 * _bce(points[..., nets.IS_COVERED], covered).mean(),
        "maps": 2 * _bce(functional.interpolate(seen, maps.shape[2:], mode="bilinear"), maps).mean(),
    }


def _tray_errors(net: nn.Module, pictures: Tensor, sets: Tensor, targets: Tensor) -> dict[str, Tensor]:
    maps, (wanted, is_dark) = net(pictures, sets).float().contiguous(), targets.unbind(1)
    peaks, near = maps[:, nets.OFF_PEAK], wanted * (wanted > 0.3)
    return {
        "peak": _focal(peaks, wanted).sum() / (4 * len(maps)),
        "set": 0.5 * _masked(_bce(maps[:, nets.OFF_IS_DARK], is_dark), near),
    }


LOCATOR = Lesson(partial(vary.tiles, hue_chance=0.15), _locator_errors)
SPOTTER = Lesson(partial(vary.tiles, hue_chance=0.25), _spotter_errors)
CLOSE_LOOK = Lesson(vary.die_crops, _reader_errors)
COUNTING = Lesson(vary.whole_boards, _counter_errors)
BEARING_OFF = Lesson(vary.tray_ends, _tray_errors)
