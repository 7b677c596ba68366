"""Augments whole batches of stored examples, so that each differs every time that it is drawn.

Pictures come in as BGR levels with the channels last, and leave as the nets take them.
"""

import math
from functools import cache
from itertools import permutations

import torch
from torch import Tensor
from torch.nn import functional

from tools.train import boards, crops, ends
from tools.train.pools import DEVICE
from vision.nets import CROP_EDGES, CROP_PX, STRIDE

_TILE_PX = 160


def _uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.rand(shape, device=DEVICE) * (high - low) + low


def _normal(deviation: float, *shape: int) -> Tensor:
    return torch.randn(shape, device=DEVICE) * deviation


def _chance(share: float, *shape: int) -> Tensor:
    return torch.rand(shape, device=DEVICE) < share


def _sometimes(share: float, values: Tensor) -> Tensor:
    return torch.where(_chance(share, *values.shape), values, 0)


def _sign(is_negative: Tensor) -> Tensor:
    return torch.where(is_negative, -1.0, 1.0)


def _field(like: Tensor, cells: int) -> Tensor:
    """Smooth noise over each picture."""
    return functional.interpolate(_normal(1, len(like), 1, cells, cells), like.shape[2:], mode="bicubic")


@cache
def _channel_orders() -> Tensor:
    return torch.eye(3)[torch.tensor(list(permutations(range(3))))].to(DEVICE)


def _recoloured(x: Tensor, hue_chance: float) -> Tensor:
    """With other colours and contrast, and at times a shadow, glare, or the grain of a dim room."""
    n, size = len(x), x.shape[2:]
    each = (n, 1, 1, 1)
    orders = _channel_orders()[_sometimes(hue_chance, torch.randint(6, (n,), device=DEVICE))]
    colourful = torch.where(_chance(0.95, n, 1, 1), _uniform(0.6, 1.3, n, 1, 1), 0.15)
    mixing = (colourful * orders + (1 - colourful) / 3) * _normal(0.05, n, 3, 1).exp()
    x = (mixing @ x.flatten(2).float()).view(n, 3, *size) * ((_normal(0.2, *each) + 0.08).exp() / 255)
    x = x.clamp_(1e-4, 1) ** _normal(0.2, *each).exp()
    x = x - _uniform(-0.04, 0.12, *each) * (2 * math.pi * x).sin()  # Phones add contrast.
    x = x + (1 - x) * _sometimes(0.3, _uniform(0, 0.15, *each))
    patch = ((_field(x, 4) - 0.3) * _uniform(-0.4, 2, *each).exp()).clamp_(0, 1)
    x = x.lerp(_chance(0.35, *each).float(), patch * _sometimes(0.25, _uniform(0.1, 0.6, *each)))
    x, dim = x * 255, torch.randperm(n, device=DEVICE)[: int(0.12 * n + torch.rand(1).item())]
    few = (len(dim), 1, 1, 1)
    grain = _normal(1, len(dim), 3, *size) + _normal(1, len(dim), 1, *size) * _uniform(0, 1.5, *few)
    grain = grain.lerp(2.5 * functional.avg_pool2d(grain, 3, 1, 1), _uniform(0, 1, *few))
    x[dim] = x[dim] * _uniform(0.6, 1, *few) + grain * _uniform(2, 8, *few)
    return x.clamp_(0, 255).contiguous(memory_format=torch.channels_last)


def _views(label: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each crop: the view that the reader is told, and the turn and stretch of a view that is off."""
    n, is_die = len(label), label[:, crops.VALUE] > 0
    # With no die any view will do, or the view alone would give the answer away.
    tilt = torch.where(is_die, label[:, crops.TILT], _uniform(0, 0.8, n))
    told = torch.where(is_die, 0.1 + 0.8 * label[:, crops.ON_BOARD], 0.6)
    known = (tilt >= 0) & (_uniform(0, 1, n) < told)
    # The camera's place is only estimated, and a cropped or stretched photo misleads it more.
    error = torch.where(_chance(0.7, n), 0.035, 0.11)
    ahead, aside = tilt + _normal(1, n) * error, _normal(0.7, n) * error
    # From a steep angle only "up is up" tells the top from a side.
    loose = 3 - 11 * (tilt.clamp(0.4, 0.6) - 0.4) - 2.75 * (tilt.clamp(0.6, 0.8) - 0.6)
    angle = torch.where(known, aside.atan2(ahead), _normal(1, n) * torch.where(tilt < 0, 0.25, loose))
    view = torch.where(known[:, None], torch.stack([torch.ones_like(tilt), ahead.hypot(aside).sin()], 1), 0)
    return view, angle, torch.where(known, _normal(0.4, n) * error, _sometimes(0.5, _normal(0.19, n))).exp()


def die_crops(pictures: Tensor, label: Tensor) -> tuple[Tensor, ...]:
    """Returns crops, their views, their shift (2), growth and lean (2), and the labels."""
    n, is_die = len(label), label[:, crops.VALUE] > 0
    view, angle, stretch = _views(label)
    slop = torch.where(_chance(0.3, n), 1, 0.4)
    growth = _uniform(-0.4, 0.4, n) * slop * torch.where(is_die, 1, 0.5)
    shift = _uniform(-0.27, 0.27, n, 2) * (slop * 2 / CROP_EDGES * torch.where(is_die, 1, 1 / 3))[:, None]
    mirror, cos, sin = _sign(_chance(0.5, n)), angle.cos(), angle.sin()
    turn = torch.stack([mirror * cos, mirror * sin, -sin, cos], 1).view(n, 2, 2)
    scales = torch.stack([1 / stretch, stretch], 1) * (-growth).exp()[:, None] * CROP_PX / crops.STORED_PX
    back = turn.mT * scales[:, None]
    matrix = torch.cat([back, -back @ shift[..., None]], 2)
    grid = functional.affine_grid(matrix, [n, 3, CROP_PX, CROP_PX], False)
    cut = functional.grid_sample(pictures.permute(0, 3, 1, 2).float(), grid, "bicubic", "border", False)
    lean = (turn @ label[:, crops.LEAN, None])[..., 0]
    return _recoloured(cut.clamp_(0, 255), 0.5), view, torch.cat([shift, growth[:, None], lean], 1), label


def tiles(pictures: Tensor, maps: Tensor, hue_chance: float) -> tuple[Tensor, ...]:
    """Returns a random part of each, flipped at random; its maps, from 0 to 1; and -1 if it is mirrored."""
    x, y = torch.randint((pictures.shape[1] - _TILE_PX) // STRIDE + 1, (2,)).tolist()
    pictures = pictures[:, y * STRIDE :, x * STRIDE :][:, :_TILE_PX, :_TILE_PX].permute(0, 3, 1, 2)
    maps = maps[..., y : y + _TILE_PX // STRIDE, x : x + _TILE_PX // STRIDE]
    flips = _chance(0.5, 2, len(maps), 1, 1, 1)
    for axis, flip in enumerate(flips, 2):
        pictures, maps = (torch.where(flip, part.flip(axis), part) for part in (pictures, maps))
    return _recoloured(pictures, hue_chance), maps / 255, _sign(flips[0] ^ flips[1])[:, 0]


def whole_boards(pictures: Tensor, maps: Tensor, label: Tensor) -> tuple[Tensor, ...]:
    """Returns boards that are mirrored, bent and shaded at random, with their maps and labels."""
    n, label = len(label), label.clone()
    across, down = _chance(0.5, 2, n, 1)
    for part in (label[:, boards.COUNTS], label[:, boards.COVERED]):
        part.copy_(torch.where(across, part.view(n, 2, 12).flip(2).flatten(1), part))
        part.copy_(torch.where(down, part.flip(1), part))
    label[:, boards.COLUMNS] += _normal(0.003, n, 12)
    mirror = torch.diag_embed(_sign(torch.cat([across, down], 1)))
    matrix, bend = functional.pad(mirror, (0, 1)) + _normal(0.007, n, 2, 3), _normal(0.006, n, 2, 3, 3)

    def warped(part: Tensor) -> Tensor:
        bent = functional.interpolate(bend, part.shape[2:], mode="bicubic", align_corners=True)
        grid = functional.affine_grid(matrix, list(part.shape), False) + bent.permute(0, 2, 3, 1)
        return functional.grid_sample(part, grid, "bicubic", "border", False)

    x, few = warped(pictures.permute(0, 3, 1, 2).float()), -(-n // 5)
    far_off = [int(side * _uniform(0.4, 0.9, 1).item()) for side in x.shape[2:]]
    shrunk = functional.interpolate(x[:few], far_off, mode="area")
    x[:few] = functional.interpolate(shrunk, x.shape[2:], mode="bilinear")
    shading = (_field(x, 3) * _uniform(0, 0.25, n, 1, 1, 1)).exp()
    return _recoloured((x * shading).clamp_(0, 255), 0.25), warped(maps / 255).clamp(0, 1), label


def tray_ends(pictures: Tensor, maps: Tensor) -> tuple[Tensor, ...]:
    """Returns ends that are upside down at random, the two sets' colours, and the maps."""
    n, rows = len(maps), ends.PART_PX[1]
    x = _recoloured(pictures.permute(0, 3, 1, 2), 0.35)
    swatches = x[:, :, rows + 6 :].unflatten(3, (2, -1))[..., 6:-6].mean((2, 4)).mT
    # The colours are learnt on the felt, where the light may be another.
    sets = swatches * (_normal(0.12, n, 1, 1) + _normal(0.06, n, 2, 1) + _normal(0.025, n, 2, 3)).exp()
    flip = _chance(0.5, n, 1, 1, 1)
    x, maps = (torch.where(flip, part.flip(2), part) for part in (x[:, :, :rows], maps))
    return x.contiguous(memory_format=torch.channels_last), sets.clamp(max=255), maps / 255
