"""Examples on disk, in numbered files, so that making them can be shared out, stopped and taken up again."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene.shapes import Array
from tools.train import photos
from vision import nets

Example = tuple[Array, Array]  # A picture and its label.
Source = Callable[[Generator, list[Array]], Iterator[Example]]  # Takes photos of table tops.

_SHARD = 500
_TOOLS = Path(__file__).parents[1]
_MAKERS = ("crops", "cubes", "decoys", "photos", "real", "thumbnails", "tiles")


def digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()[:12]


def simulator() -> str:
    """Changes with any code that decides what an example looks like."""
    return digest([*_TOOLS.glob("scene/*.py"), *(_TOOLS / f"train/{name}.py" for name in _MAKERS)])


def seeded(seed: int, name: str) -> Generator:
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def save(path: Path, examples: Iterable[Example]) -> None:
    if not (found := list(examples)):
        raise ValueError(f"no examples for {path.stem}: the round before was too short to find any")
    pictures, labels = zip(*found, strict=True)
    unfinished = path.with_name(f"unfinished-{path.name}")
    np.savez(unfinished, pictures=np.array(pictures), labels=np.array(labels))
    unfinished.replace(path)


def load(paths: Iterable[Path]) -> list[Example]:
    files = (np.load(path) for path in paths)
    return [example for file in files for example in zip(file["pictures"], file["labels"], strict=True)]


_table_tops = cache(photos.backgrounds)


def _render(source: Source, seed: int, folder: Path, models: Path, count: int, path: Path) -> None:
    cv2.setNumThreads(1)
    nets.use(models)
    save(path, islice(source(seeded(seed, path.stem), _table_tops(folder)), count))


def render(stem: Path, source: Source, count: int, seed: int, folder: Path, cores: int) -> list[Example]:
    """At least `count` examples, of which only those not yet on disk are made."""
    size = min(count, _SHARD)
    paths = [stem.with_name(f"{stem.name}-{size}-{index:03}.npz") for index in range(-(-count // size))]
    if missing := [path for path in paths if not path.exists()]:
        with get_context("spawn").Pool(cores) as pool:
            pool.map(partial(_render, source, seed, folder, nets.MODELS, size), missing, 1)
    return load(paths)
