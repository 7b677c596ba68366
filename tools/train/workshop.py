"""Each net's training data and schedule, and the run that makes the examples and trains on them."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeGuard

import torch

from tools.train import crops, cubes, decoys, models, real, shards, thumbnails, tiles, trunk
from tools.train.fit import DEVICE, Batches, fit
from tools.train.lessons import LESSONS
from vision import nets


@dataclass(frozen=True)
class TrainingPlan:
    steps: int
    rate: float
    batch: dict[str, int]  # How many examples of each kind go into a step.


# Only for a run from nothing: the main round needs nets that work, to measure real dice and to make mistakes.
FIRST = {
    "locator": TrainingPlan(500, 0.02, {"thumbnails": 16}),
    "spotter": TrainingPlan(16_000, 0.015, {"tiles": 11, "bare": 1}),
    "reader": TrainingPlan(12_000, 0.015, {"crops": 64}),
}
MAIN = {
    "locator": TrainingPlan(20_000, 0.008, {"thumbnails": 16}),
    "spotter": TrainingPlan(23_000, 0.007, {"tiles": 11, "bare": 1, "real_tiles": 1}),
    "reader": TrainingPlan(
        40_000, 0.006, {"crops": 78, "decoys": 6, "slips": 5, "real_slips": 2, "real_dice": 5}
    ),
    "cube": TrainingPlan(24_000, 0.012, {"cubes": 64}),
}
_RENDERED: dict[str, tuple[shards.Source, int]] = {
    "thumbnails": (thumbnails.examples, 30_000),
    "tiles": (tiles.spotter_examples, 24_000),
    "bare": (tiles.bare_examples, 2_000),
    "slippery": (tiles.spotter_examples, 6_000),  # The spotter slips more on tiles that it has not learnt.
    "crops": (crops.examples, 200_000),
    "cubes": (cubes.examples, 80_000),
    "decoys": (decoys.examples, 5_000),
}


def _has(folder: Path | None, name: str) -> TypeGuard[Path]:
    return folder is not None and (folder / f"{name}.onnx").exists()


class Workshop:
    """Every step leaves its result on disk, so a second run takes up where the first stopped."""

    def __init__(
        self, photos: Path, work: Path, start: Path | None, seed: int, share: float, cores: int, half: bool
    ) -> None:
        self._photos, self._start, self._seed, self._share, self._cores = photos, start, seed, share, cores
        self._half = half
        self._renders = work / f"seed-{seed}-simulator-{shards.simulator()}"
        # Examples that a net picked out, and checkpoints, also depend on the nets and on the run's length.
        origin = shards.digest(start.glob("*.onnx")) if start else "nothing"
        self._run = self._renders / f"from-{origin}-share-{share:g}"
        self.models = self._run / "models"
        self.models.mkdir(parents=True, exist_ok=True)

    def _scaled(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self._share))

    @cached_property
    def _measured(self) -> real.Measured:
        return real.measure(self._photos)

    def _examples(self, kind: str) -> list[shards.Example]:
        if kind in _RENDERED:
            source, count = _RENDERED[kind]
            stem = (self._run if kind == "decoys" else self._renders) / kind
            return shards.render(stem, source, self._scaled(count, 20), self._seed, self._photos, self._cores)
        path = self._run / f"{kind}.npz"
        if not path.exists():
            finders: dict[str, Callable[[], Iterator[shards.Example]]] = {
                "real_dice": lambda: real.dice_crops(self._measured),
                "real_tiles": lambda: real.spotter_tiles(shards.seeded(self._seed, kind), self._measured),
                "real_slips": lambda: real.photo_mistakes(self._measured),
                "slips": lambda: real.tile_mistakes(self._examples("slippery") + self._examples("bare")),
            }
            shards.save(path, finders[kind]())
        return shards.load([path])

    def _train(self, name: str, plan: TrainingPlan, start: Path | None, target: Path) -> None:
        torch.manual_seed(self._seed)
        net = models.load(start / f"{name}.onnx") if _has(start, name) else models.fresh(name)
        pools = [(self._examples(kind), count) for kind, count in plan.batch.items()]
        batches, steps = Batches(LESSONS[name], pools, self._seed + plan.steps), self._scaled(plan.steps)
        fit(net, batches, steps, plan.rate, target / f"{name}-{steps}.pt", self._cores, self._half)
        models.export(net, target / f"{name}.onnx")

    def run(self, names: tuple[str, ...]) -> dict[str, dict[str, Any]]:
        """Train these nets, and say how. The others are carried over from the start."""
        start = self._start or self._run / "first"
        if not self._start:
            start.mkdir(exist_ok=True)
            for name, plan in FIRST.items():
                self._train(name, plan, None, start)
        nets.use(start)
        for name in MAIN:
            if name in names:
                self._train(name, MAIN[name], start, self.models)
            else:
                shutil.copy(start / f"{name}.onnx", self.models)
        return {name: self._described(name) for name in names}

    def _described(self, name: str) -> dict[str, Any]:
        rounds = [FIRST[name], MAIN[name]] if name in FIRST and not self._start else [MAIN[name]]
        source = trunk.SOURCE if name == "locator" else "nothing"
        return {
            "from": "the run before" if _has(self._start, name) else source,
            "seed": self._seed,
            "simulator": shards.simulator(),
            "device": DEVICE + ", bfloat16" * self._half,
            "steps": sum(self._scaled(plan.steps) for plan in rounds),
            "batch": MAIN[name].batch,
        }
