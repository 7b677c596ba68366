"""The pretrained layers that the locator and the wide counter stand on."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from tools.train.layers import Attention

_MEAN, _DEVIATION = (103.5, 116.3, 123.7), (57.4, 57.1, 58.4)  # ImageNet's levels, blue first.


class _Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, outputs // inputs, 1)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1)
        self.downsample = nn.Sequential(*([nn.Conv2d(inputs, outputs, 1, 2)] if outputs > inputs else []))

    def forward(self, x: Tensor) -> Tensor:
        return (self.conv2(self.conv1(x).relu_()) + self.downsample(x)).relu_()


class Trunk(nn.Module):
    """The first two stages of a ResNet-18, frozen. Its layers are named as the source names them."""

    SOURCE = "timm/resnet18.a1_in1k"  # Apache 2.0.

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, 64, 7, 2, 3)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128), _Block(128, 128))
        for name, levels in (("mean", _MEAN), ("deviation", _DEVIATION)):
            self.register_buffer(name, torch.tensor(levels).view(3, 1, 1), persistent=False)
        self.requires_grad_(False)

    def fetch(self) -> None:
        """Download the weights, fold each normalisation into its convolution, and make them take BGR."""
        source = load_file(hf_hub_download(self.SOURCE, "model.safetensors"))
        for name, conv in self.named_modules():
            if isinstance(conv, nn.Conv2d):
                norm = name.replace("conv", "bn").replace("downsample.0", "downsample.1")
                scale = source[f"{norm}.weight"] / (source[f"{norm}.running_var"] + 1e-5).sqrt()
                conv.weight.copy_(source[f"{name}.weight"] * scale.view(-1, 1, 1, 1))
                conv.bias.copy_(source[f"{norm}.bias"] - source[f"{norm}.running_mean"] * scale)
        self.conv1.weight.copy_(self.conv1.weight.flip(1))

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        """Features at a quarter and an eighth of the picture's size."""
        fine = self.layer1(
            functional.max_pool2d(self.conv1((picture - self.mean) / self.deviation), 3, 2, 1).relu_()
        )
        return fine, self.layer2(fine)


class Dino(nn.Module):
    """The first eight blocks of DINOv2-small, which are trained further."""

    SOURCE = "facebook/dinov2-small"  # Apache 2.0.
    WIDTH, _PATCH_PX, _PATCHES = 384, 14, (26, 30)
    _SOURCE_NAMES = (
        ("norm1", "norm1"),
        ("norm2", "norm2"),
        ("proj", "attention.output.dense"),
        ("fc1", "mlp.fc1"),
        ("fc2", "mlp.fc2"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, self.WIDTH, self._PATCH_PX, self._PATCH_PX)
        self.places = nn.Parameter(torch.zeros(1, self._PATCHES[0] * self._PATCHES[1], self.WIDTH))
        self.first = nn.Parameter(torch.zeros(1, 1, self.WIDTH))
        self.blocks = nn.ModuleList(Attention(self.WIDTH, 6, 4 * self.WIDTH) for _ in range(8))

    def fetch(self) -> None:
        """Downloads the weights, and fits the embedding of places to this picture's patches."""
        source = load_file(hf_hub_download(self.SOURCE, "model.safetensors"))
        places = source["embeddings.position_embeddings"]
        grid = functional.interpolate(places[:, 1:].mT.unflatten(2, (37, 37)), self._PATCHES, mode="bicubic")
        state = {"places": grid.flatten(2).mT, "first": source["embeddings.cls_token"] + places[:, :1]}
        for part in ("weight", "bias"):
            state[f"patches.{part}"] = source[f"embeddings.patch_embeddings.projection.{part}"]
            for index in range(len(self.blocks)):
                own, theirs = f"blocks.{index}", f"encoder.layer.{index}"
                state |= {f"{own}.{a}.{part}": source[f"{theirs}.{b}.{part}"] for a, b in self._SOURCE_NAMES}
                state |= {f"{own}.scale{n}": source[f"{theirs}.layer_scale{n}.lambda1"] for n in (1, 2)}
                state[f"{own}.qkv.{part}"] = torch.cat(
                    [source[f"{theirs}.attention.attention.{of}.{part}"] for of in ("query", "key", "value")]
                )
        self.load_state_dict(state)

    def forward(self, picture: Tensor) -> list[Tensor]:
        """Returns the features after the fourth block and after the eighth."""
        size = [count * self._PATCH_PX for count in self._PATCHES]
        rgb = (functional.interpolate(picture, size, mode="bilinear").flip(1) - 114.5) / 57.6
        x = self.patches(rgb).flatten(2).transpose(1, 2) + self.places
        x, features = torch.cat([self.first.expand(x.shape[0], 1, -1), x], 1), []
        for blocks in (self.blocks[:4], self.blocks[4:]):
            for block in blocks:
                x = block(x)
            normal = functional.layer_norm(x[:, 1:], (self.WIDTH,))
            features.append(normal.transpose(1, 2).reshape(-1, self.WIDTH, *self._PATCHES))
        return features
