"""Examples on disk, in numbered files, so that making them can be stopped and taken up again."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from tools.scene.shapes import Array

SHARD = 500


def seeded(seed: int, name: str) -> Generator:
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def save(work: Path, name: str, examples: Iterable[tuple[Array, Array]]) -> None:
    if not (found := list(examples)):
        raise SystemExit(f"No examples for {name}: the round before was too short to find any.")
    pictures, labels = zip(*found, strict=True)
    unfinished = work / f"unfinished-{name}.npz"
    np.savez(unfinished, pictures=np.array(pictures), labels=np.array(labels))
    unfinished.replace(work / f"{name}.npz")


def make(
    work: Path, kind: str, count: int, seed: int, source: Callable[[Generator], Iterator[tuple[Array, Array]]]
) -> None:
    for index in range(-(-count // SHARD)):
        name = f"{kind}-{index:03}"
        if not (work / f"{name}.npz").exists():
            save(work, name, islice(source(seeded(seed, name)), min(SHARD, count)))


def load(work: Path, pattern: str) -> tuple[Array, Array]:
    files = [dict(np.load(path)) for path in sorted(work.glob(f"{pattern}.npz"))]
    return np.concatenate([f["pictures"] for f in files]), np.concatenate([f["labels"] for f in files])
