"""The training loop. It is paced by the clock, and learns from whatever has been rendered so far."""

import copy
import time
from pathlib import Path
from statistics import mean

import torch
from torch import Tensor, nn

from tools.train import models
from tools.train.counter import WideCounterNet
from tools.train.lessons import Lesson
from tools.train.pools import DEVICE, ExamplePool, draw

_HELD_OUT = 8  # Batches that are never learnt from, by which progress is told.
_REPORT_EVERY_S = 60
_FILL_EVERY = 20  # Steps.
_WARM_UP = 300  # Steps.
_FOR_ADAM = ("head", "view", "point", "bar", "maps", "places", "kinds")  # Few inputs or outputs.
_PRETRAINED_PACE = 0.025  # Of the rest's, or it forgets what real things look like.


def _orthogonal(update: Tensor) -> Tensor:
    """Newton-Schulz steps, as in the Muon optimiser. PyTorch's own takes no kernels."""
    x = update.reshape(len(update), -1)
    x = x / (x.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.view(update.shape)


class Pupil:
    """A net in training, its optimisers, and the running average of its weights, which is what is kept."""

    def __init__(self, path: Path, net: nn.Module, rate: float, half: bool) -> None:
        self.name, self.steps = path.stem, 0
        self._path, self._rate, self._half = path, rate, half
        self._net = net.to(DEVICE, memory_format=torch.channels_last).train()
        self._average = copy.deepcopy(net).eval()
        pretrained = dict.fromkeys(net.trunk.parameters() if isinstance(net, WideCounterNet) else ())
        named = {
            name: weight
            for name, weight in net.named_parameters()
            if weight.requires_grad and weight not in pretrained
        }
        self._momenta = {
            weight: torch.zeros_like(weight)
            for name, weight in named.items()
            if weight.ndim > 1 and not name.startswith(_FOR_ADAM)
        }
        rest = [weight for weight in named.values() if weight not in self._momenta]
        self._adam = torch.optim.Adam(
            [{"params": rest}, {"params": list(pretrained)}], betas=(0.9, 0.98), fused=DEVICE == "cuda"
        )
        self._averaged, self._current = (
            [value for value in each.state_dict().values() if value.is_floating_point()]
            for each in (self._average, net)
        )

    def _errors(self, net: nn.Module, lesson: Lesson, batch: tuple[Tensor, ...]) -> dict[str, Tensor]:
        with torch.autocast(DEVICE, torch.bfloat16, self._half):
            return lesson.errors(net, *batch)

    def learn(self, lesson: Lesson, batch: tuple[Tensor, ...], left: float) -> None:
        """Takes one step. `left` is the share of the time that remains."""
        self.steps += 1
        pace = self._rate * min(self.steps / _WARM_UP, 1, 1.25 * left + 0.005)
        self._net.zero_grad()
        torch.stack(list(self._errors(self._net, lesson, batch).values())).sum().backward()
        nn.utils.clip_grad_norm_(self._net.parameters(), 5.0)
        self._adam.param_groups[0]["lr"] = pace / 4
        self._adam.param_groups[1]["lr"] = pace * _PRETRAINED_PACE
        self._adam.step()
        with torch.no_grad():
            for kernel, momentum in self._momenta.items():
                update = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.08), 0.92)
                update = _orthogonal(update.bfloat16() if self._half else update)
                kernel.mul_(1 - 0.04 * pace).sub_(update, alpha=pace)
            share = max(0.002, 10 / (self.steps + 10))
            torch._foreach_lerp_(self._averaged, self._current, share)

    def report(self, lesson: Lesson, held_out: list[tuple[Tensor, ...]]) -> str:
        with torch.no_grad():
            errors = [self._errors(self._average, lesson, batch) for batch in held_out]
        figures = (f"{name} {mean(each[name].item() for each in errors):.4f}" for name in errors[0])
        return f"{self.name} step {self.steps}: {', '.join(figures)}"

    def save(self) -> None:
        models.export(
            copy.deepcopy(self._average).to("cpu", memory_format=torch.contiguous_format), self._path
        )


def _wait_for(pool: ExamplePool, count: int) -> None:
    while pool.taken < count:
        time.sleep(0.5)
        pool.fill()


def fit(pupils: list[Pupil], lesson: Lesson, shares: list[tuple[ExamplePool, int]], end: float) -> None:
    """Trains until the time `end`, on batches with so many from each pool. The nets are saved as it goes."""
    main, size = shares[0][0], sum(count for _, count in shares)
    _wait_for(main, _HELD_OUT * size)
    held_out = [lesson.vary(*batch) for batch in main.emptied(size)[: 2 * _HELD_OUT]]
    _wait_for(main, _HELD_OUT * size)

    def report() -> None:
        examples = ", ".join(f"{pool.taken} {pool.kind}" for pool, _ in shares)
        for pupil in pupils:
            pupil.save()
            print(f"{max(end - time.time(), 0):.0f} s left; {examples}; {pupil.report(lesson, held_out)}")

    report()
    start = reported = time.time()
    while (now := time.time()) < end:
        batch = lesson.vary(*draw(shares))
        for pupil in pupils:
            pupil.learn(lesson, batch, (end - now) / (end - start))
        for pool, _ in shares if pupils[0].steps % _FILL_EVERY == 0 else ():
            pool.fill()
        if now - reported > _REPORT_EVERY_S:
            reported = now
            report()
    report()
