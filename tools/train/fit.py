"""The training loop, with checkpoints."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

Lesson = Callable[[nn.Module, Generator], dict[str, Tensor]]  # Draws a batch and gives its losses.

_SAVE_EVERY = 250


def _orthogonal(update: Tensor) -> Tensor:
    """Newton-Schulz steps, as in the Muon optimiser. PyTorch's own takes neither kernels nor float32."""
    x = update.reshape(len(update), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.view(update.shape)


def fit(net: nn.Module, lesson: Lesson, steps: int, rate: float, seed: int, checkpoint: Path) -> None:
    """Train in place, taking up from the checkpoint if there is one."""
    net.to(memory_format=torch.channels_last)
    named = dict(net.named_parameters())
    kernels = {name: p for name, p in named.items() if p.ndim > 1 and not name.startswith(("head", "view"))}
    momenta = {name: torch.zeros_like(p) for name, p in kernels.items()}
    adam = torch.optim.Adam([p for name, p in named.items() if name not in kernels], betas=(0.9, 0.98))
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        adam.load_state_dict(saved["adam"])
        first, momenta = saved["step"], saved["momenta"]
    totals: dict[str, float] = {}
    net.train()
    for step in range(first, steps):
        pace = rate * min((step + 1) / 40, 1.0, 1.25 * (1 - step / steps) + 0.01)
        losses = lesson(net, np.random.default_rng([seed, steps, step]))
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5.0)
        adam.param_groups[0]["lr"] = pace * 0.25
        adam.step()
        with torch.no_grad():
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
    net.eval()
