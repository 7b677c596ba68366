"""The first two stages of a ResNet-18 that was trained on ImageNet. Their weights are frozen."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

SOURCE = "timm/resnet18.a1_in1k"  # Apache 2.0.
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
    """Its layers are named as the source names them."""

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
        source = load_file(hf_hub_download(SOURCE, "model.safetensors"))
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
