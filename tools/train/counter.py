"""The counters' layers: from a straightened board to the chance of every count on every point."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.train.layers import Attention, Pyramid, doubled, layer
from tools.train.trunk import Dino
from vision.geometry import CANVAS_PX, MARGIN_PX
from vision.nets import COUNTED_PX, FELT_PX, IS_COVERED, MOST_ON_BAR, STRIPS, TOKEN

_WIDTH = 96  # Of the features.
_ALONG, _ASIDES = 28, (-0.025, 0.0, 0.025)  # Where a strip is sampled; the second is in board widths.
_REACH = (-0.05, 0.68)  # Of a strip from its base, in board depths.


class CounterNet(nn.Module):
    """Features of the picture, then a token for a strip of them along each point, then attention."""

    def __init__(self) -> None:
        super().__init__()
        self.blend, self.maps = layer(_WIDTH, _WIDTH), nn.Conv2d(_WIDTH, 3, 1)
        nn.init.zeros_(self.maps.weight)  # They are learnt afresh in each run, and must not upset the rest.
        self.across, self.places = layer(3 * _WIDTH, 128, 1), nn.Parameter(0.1 * torch.randn(128, 1, _ALONG))
        self.along = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(128, 128, (1, 3), 1, (0, d), d, bias=False), nn.BatchNorm2d(128), nn.ReLU()
            )
            for d in (1, 2, 4)
        )
        self.squeeze, self.token = layer(128, 48, 1), nn.Linear(48 * _ALONG, TOKEN)
        self.kinds = nn.Parameter(0.02 * torch.randn(STRIPS, TOKEN))
        self.compare = nn.Sequential(*(Attention(TOKEN, 4, 2 * TOKEN) for _ in range(2)), nn.LayerNorm(TOKEN))
        self.point, self.bar = nn.Linear(TOKEN, IS_COVERED + 1), nn.Linear(TOKEN, 2 * (MOST_ON_BAR + 1))
        reach = torch.linspace(*_REACH, _ALONG)
        downs = torch.stack([reach] * 12 + [1 - reach] * 12 + [reach, 1 - reach])
        self.register_buffer("downs", downs, persistent=False)
        self.register_buffer("asides", torch.tensor(_ASIDES).view(3, 1, 1), persistent=False)

    def _features(self, picture: Tensor) -> Tensor:
        raise NotImplementedError

    def _samples(self, columns: Tensor) -> Tensor:
        """Returns the pixels at which the strips are sampled, by board, side, strip and place along it."""
        across = torch.cat([columns, columns.flip(1), torch.full_like(columns[:, :2], 0.5)], 1)
        x = (across[:, None, :, None] + self.asides).expand(-1, 3, STRIPS, _ALONG)
        pixels = [
            (share * FELT_PX[axis] + MARGIN_PX[axis]) * (COUNTED_PX[axis] / CANVAS_PX[axis])
            for axis, share in enumerate((x, self.downs.expand_as(x)))
        ]
        return torch.stack(pixels, -1)

    def _tokens(self, features: Tensor, samples: Tensor, size: torch.Size) -> Tensor:
        x, y = samples.flatten(1, 2).unbind(-1)
        grid = torch.stack([x / size[3], y / size[2]], -1) * 2 - 1
        strips = functional.grid_sample(features.float(), grid, align_corners=False)
        strips = self.across(strips.reshape(size[0], 3 * _WIDTH, -1, _ALONG)) + self.places
        for along in self.along:
            strips = strips + along(strips)
        tokens: Tensor = self.token(self.squeeze(strips).transpose(1, 2).flatten(2))
        return tokens

    def _answers(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        compared = self.compare(tokens + self.kinds)
        return self.point(compared[:, :24]), self.bar(compared[:, 24:].sum(1)).view(-1, 2, MOST_ON_BAR + 1)

    def whole(self, pictures: Tensor, columns: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the answers for a batch of whole boards, and maps that only help it to learn."""
        features = self.blend(self._features(pictures))
        tokens = self._tokens(features, self._samples(columns), pictures.shape)
        return *self._answers(tokens), self.maps(features)

    def forward(
        self, picture: Tensor, offsets: Tensor, columns: Tensor, strips: Tensor, tokens: Tensor
    ) -> tuple[Tensor, ...]:
        """Counts one board, as `vision.nets.run_counter` asks."""
        samples = self._samples(columns)[:, :, strips] + offsets[:, None]
        fresh = self._tokens(self.blend(self._features(picture)), samples, picture.shape)
        tokens = tokens.scatter(1, strips.view(1, -1, 1).expand_as(fresh), fresh)
        return *self._answers(tokens), tokens


class QuickCounterNet(CounterNet):
    """On the spotter's first layers. It can be shown a part of the board."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk, self.fine, self.coarse = Pyramid(), layer(56, _WIDTH, 1), layer(56, _WIDTH, 1)

    def _features(self, picture: Tensor) -> Tensor:
        _, middle, coarse = self.trunk.features(picture)
        features: Tensor = self.fine(middle) + doubled(self.coarse(coarse))
        return features


class WideCounterNet(CounterNet):
    """On a pretrained transformer, which knows real things. It must be shown the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = Dino()
        self.fine, self.coarse = (layer(Dino.WIDTH, 4 * _WIDTH, 1) for _ in range(2))

    def _features(self, picture: Tensor) -> Tensor:
        early, late = self.trunk(picture)
        return functional.pixel_shuffle(self.fine(early) + self.coarse(late), 2)
