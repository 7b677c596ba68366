"""The layers that several nets are built of."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = (size - 1) // 2 * dilation
    conv = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = layer(width, width, dilation=dilation)

    def forward(self, x: Tensor) -> Tensor:
        total: Tensor = x + self.layer(x)
        return total


def context(middle: int, coarse: int, dilations: tuple[int, ...]) -> nn.Sequential:
    """Looks far around at half the resolution."""
    residuals = (Residual(coarse, dilation) for dilation in dilations)
    return nn.Sequential(layer(middle, coarse, 3, 2), *residuals, layer(coarse, middle, 1))


def doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


class Pyramid(nn.Module):
    """The first layers of the spotter and the counter."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 4, 2), layer(16, 32, 3, 2), Residual(32))
        self.middle = nn.Sequential(layer(32, 56, 3, 2), Residual(56))
        self.coarse = context(56, 80, (1, 2, 1))

    def features(self, picture: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns features at a quarter, an eighth and a sixteenth of the picture's size."""
        fine = self.fine(picture / 64 - 1.7)
        middle = self.middle(fine)
        return fine, middle, self.coarse(middle)


class Attention(nn.Module):
    """A transformer's block."""

    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.heads, self.norm1, self.norm2 = heads, nn.LayerNorm(width, 1e-6), nn.LayerNorm(width, 1e-6)
        self.qkv, self.proj = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.fc1, self.fc2 = nn.Linear(width, hidden), nn.Linear(hidden, width)
        self.scale1, self.scale2 = (nn.Parameter(torch.full((width,), 0.3)) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        batch, tokens, width = x.shape
        q, k, v = self.qkv(self.norm1(x)).view(batch, tokens, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).reshape(batch, tokens, width)
        x = x + self.scale1 * self.proj(mixed)
        return x + self.scale2 * self.fc2(functional.gelu(self.fc1(self.norm2(x))))
