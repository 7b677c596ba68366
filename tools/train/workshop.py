"""What each net is fed, and the run in which some processes render while others train."""

import json
import shutil
import tempfile
import time
from dataclasses import dataclass
from multiprocessing import connection, get_context
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import torch

from tools.train import feed, lessons, manifest, models
from tools.train.fit import Pupil, fit
from tools.train.pools import DEVICE, ExamplePool


@dataclass(frozen=True)
class Course:
    """Nets that learn from the same batches, in one process."""

    rates: dict[str, float]  # For each net, going on from a start.
    lesson: lessons.Lesson
    batch: dict[str, int]  # How many examples of each kind go into a step on a GPU; the main kind first.
    rendering: dict[str, float]  # Each kind's share of the renderers' time.
    memory: float  # Its share of the room for examples.


COURSES = {
    "locator": Course({"locator": 0.004}, lessons.LOCATOR, {"thumbnails": 64}, {"thumbnails": 2}, 1),
    "spotter": Course(
        {"spotter": 0.003},
        lessons.SPOTTER,
        {"tiles": 116, "bare": 6, "real_tiles": 6},
        {"tiles": 5.5, "bare": 0.1},
        4,
    ),
    "readers": Course(
        {"reader": 0.002, "wide_reader": 0.002},
        lessons.CLOSE_LOOK,
        {"crops": 920, "decoys": 20, "slips": 28, "real_dice": 44, "real_slips": 12},
        {"crops": 5.5, "decoys": 0.3, "slips": 0.3},
        2,
    ),
    "counters": Course(
        {"counter": 0.001, "wide_counter": 0.001}, lessons.COUNTING, {"boards": 48}, {"boards": 8}, 6
    ),
    "trays": Course({"tray_spotter": 0.003}, lessons.BEARING_OFF, {"ends": 256}, {"ends": 1.5}, 1.5),
    "cube": Course({"cube": 0.004}, lessons.CLOSE_LOOK, {"cubes": 512}, {"cubes": 1}, 0.5),
}
_FROM_NOTHING = 3  # Times the rate.
_SMALLER_ON_A_CPU = 8  # Times, for a batch.
_CPU_ROOM_BYTES, _GPU_ROOM, _SIDE_ROOM = 6e9, 0.65, 0.04  # The last is for each kind but the main one.
_FIRST_ROUND = 0.3  # Of the time.


@dataclass(frozen=True)
class Workshop:
    photos: Path
    models: Path  # Where the nets go.
    seed: int
    cores: int
    half: bool

    def run(self, start: Path | None, names: tuple[str, ...], seconds: float) -> dict[str, list[Any]]:
        """Gives these courses, and returns each net's runs. The other nets come from the start."""
        self.models.mkdir(parents=True, exist_ok=True)
        if start:
            shutil.copytree(start, self.models, dirs_exist_ok=True)
            return {net: [run] for net, run in self._round(start, names, seconds).items()}
        # Real dice are measured, and mistakes are made, by nets that work: a first round makes those.
        first = self._round(None, names, seconds * _FIRST_ROUND)
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(self.models, folder, dirs_exist_ok=True)
            second = self._round(Path(folder), names, seconds * (1 - _FIRST_ROUND))
        return {net: [first[net], second[net]] for net in first}

    def _round(self, start: Path | None, names: tuple[str, ...], seconds: float) -> dict[str, Any]:
        end, spawn, courses = time.time() + seconds, get_context("spawn"), [COURSES[name] for name in names]
        shares = {k: n for course in courses for k, n in course.rendering.items() if _is_made(k, start)}
        real = [k for course in courses for k in course.batch if k in feed.REAL and _is_made(k, start)]
        renderers = max(1, self.cores - len(names) if DEVICE == "cuda" else self.cores // 3)
        busy = min(1.0, self.cores / 3) if DEVICE == "cpu" else 1.0  # Rendering gets a third of a CPU.
        threads = max(1, (self.cores - renderers) // len(names))
        with tempfile.TemporaryDirectory(dir=self.models.parent) as name:
            folder, source = Path(name), (self.photos, start or self.models)
            feeders = [
                spawn.Process(
                    target=feed.render,
                    args=(folder, shares, busy, *source, (self.seed, int(not start), index)),
                )
                for index in range(renderers)
            ]
            if real:
                feeders.append(spawn.Process(target=feed.cut_real, args=(folder, real, *source, self.seed)))
            memory = sum(course.memory for course in courses)
            trainers = [
                spawn.Process(
                    target=self._teach,
                    args=(name, start, folder, COURSES[name].memory / memory, threads, end),
                )
                for name in names
            ]
            _run_together([*trainers], [*feeders])
            return {
                net: json.loads((folder / f"{net}.json").read_bytes()) for c in courses for net in c.rates
            }

    def _teach(
        self, name: str, start: Path | None, folder: Path, memory: float, threads: int, end: float
    ) -> None:
        """Gives one course, and leaves a description of each net's run in the folder."""
        torch.manual_seed(self.seed)
        torch.set_num_threads(threads)
        torch.set_flush_denormal(True)
        torch.backends.cudnn.benchmark = True
        course, on_gpu = COURSES[name], DEVICE == "cuda"
        room = memory * (torch.cuda.mem_get_info()[1] * _GPU_ROOM if on_gpu else _CPU_ROOM_BYTES)
        batch = {kind: n if on_gpu else -(-n // _SMALLER_ON_A_CPU) for kind, n in course.batch.items()}
        shares = [
            (ExamplePool(folder, kind, room * _SIDE_ROOM if index else room), count)
            for index, (kind, count) in enumerate(batch.items())
        ]
        pupils, origins = [], {}
        for net, rate in course.rates.items():
            if start and (path := start / f"{net}.onnx").exists():
                layers, origins[net] = models.load(path), "the run before"
            else:
                layers, origins[net] = models.fresh(net)
                rate *= _FROM_NOTHING
            pupils.append(Pupil(self.models / f"{net}.onnx", layers, rate, self.half or on_gpu))
        fit(pupils, course.lesson, shares, end)
        for pupil in pupils:
            run = {
                "from": origins[pupil.name],
                "seed": self.seed,
                "simulator": manifest.simulator(),
                "device": torch.cuda.get_device_name() if on_gpu else "cpu",
                "steps": pupil.steps,
                "batch": batch,
                "examples": {pool.kind: pool.taken for pool, _ in shares},
            }
            (folder / f"{pupil.name}.json").write_text(json.dumps(run), "utf-8")


def _is_made(kind: str, start: Path | None) -> bool:
    return start is not None or kind not in feed.NEED_NETS


def _run_together(trainers: list[BaseProcess], feeders: list[BaseProcess]) -> None:
    """Runs them until every trainer has finished. Raises RuntimeError if a trainer or all feeders fail."""
    processes = trainers + feeders
    for process in processes:
        process.start()
    try:
        while any(trainer.is_alive() for trainer in trainers):
            connection.wait([process.sentinel for process in processes if process.is_alive()], 5)
            if any(trainer.exitcode for trainer in trainers) or not any(f.is_alive() for f in feeders):
                raise RuntimeError("training stopped: see the error above")
    finally:
        for process in processes:
            process.terminate()
            process.join()
