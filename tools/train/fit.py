"""The training loop, with checkpoints."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from tools.scene.shapes import Array
from tools.train.lessons import Lesson

Pool = tuple[list[tuple[Array, Array]], int]  # Examples, and how many of them go into each batch.

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_SAVE_EVERY = 250


def _orthogonal(update: Tensor) -> Tensor:
    """Newton-Schulz steps, as in the Muon optimiser. PyTorch's own takes neither kernels nor float32."""
    x = update.reshape(len(update), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.view(update.shape)


@dataclass(frozen=True)
class Batches:
    """Each step's batch depends on the seed and the step alone, so a run that was stopped goes on alike."""

    lesson: Lesson
    pools: list[Pool]
    seed: int

    def __getitem__(self, step: int) -> list[tuple[Any, ...]]:
        rng = np.random.default_rng([self.seed, step])
        drawn = [
            examples[i] for examples, count in self.pools for i in rng.integers(len(examples), size=count)
        ]
        return [self.lesson.vary(rng, *example) for example in drawn]


def _stacked(batch: list[tuple[Any, ...]]) -> list[Tensor]:
    return [torch.from_numpy(np.array(column)) for column in zip(*batch, strict=True)]


def fit(
    net: nn.Module, batches: Batches, steps: int, rate: float, checkpoint: Path, cores: int, half: bool
) -> None:
    """Train in place, taking up from the checkpoint if there is one. The weights stay in float32."""
    net.to(DEVICE, memory_format=torch.channels_last)
    named = {name: p for name, p in net.named_parameters() if p.requires_grad}
    kernels = {name: p for name, p in named.items() if p.ndim > 1 and not name.startswith(("head", "view"))}
    momenta = {name: torch.zeros_like(p) for name, p in kernels.items()}
    adam = torch.optim.Adam([p for name, p in named.items() if name not in kernels], betas=(0.9, 0.98))
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        net.load_state_dict(saved["net"])
        adam.load_state_dict(saved["adam"])
        first, momenta = saved["step"], saved["momenta"]
    totals: dict[str, float] = {}
    net.train()
    # On a GPU the cores vary the examples; without one they are all needed for the net.
    workers = cores - 1 if DEVICE == "cuda" else 0
    loader = DataLoader(batches, None, sampler=range(first, steps), num_workers=workers, collate_fn=_stacked)
    for step, batch in enumerate(loader, first):
        pace = rate * min((step + 1) / 100, 1.0, 1.15 * (1 - step / steps) + 0.005)
        pictures, *targets = (column.to(DEVICE) for column in batch)
        with torch.autocast(DEVICE, torch.bfloat16, half):
            losses = batches.lesson.errors(net, pictures.permute(0, 3, 1, 2).float(), *targets)
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5.0)
        adam.param_groups[0]["lr"] = pace * 0.25
        adam.step()
        with torch.no_grad(), torch.autocast(DEVICE, torch.bfloat16, half):
            for name, kernel in kernels.items():
                assert kernel.grad is not None
                momenta[name].lerp_(kernel.grad, 0.08)
                kernel.mul_(1 - 0.04 * pace).sub_(
                    _orthogonal(kernel.grad.lerp(momenta[name], 0.92)), alpha=pace
                )
        for name, loss in losses.items():
            totals[name] = totals.get(name, 0) + loss.item() / _SAVE_EVERY
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            state = {"net": net.state_dict(), "adam": adam.state_dict(), "step": step + 1, "momenta": momenta}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            figures = " ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(f"{checkpoint.stem} {step + 1}/{steps} {time.process_time():.0f}s {figures}", flush=True)
            totals = {}
    net.cpu().eval()
