"""Makes examples into a folder for as long as training lasts. The trainers' pools empty it."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene.shapes import Array
from tools.train import boards, crops, cubes, decoys, ends, photos, real, thumbnails, tiles
from vision import nets

Example = tuple[Array, ...]  # A picture and its labels.
Source = Callable[[Generator, list[Array]], Iterator[Example]]  # Takes photos of table tops.

# Each rendered kind, and how many go into a file: about two seconds' worth.
RENDERED: dict[str, tuple[Source, int]] = {
    "thumbnails": (thumbnails.examples, 50),
    "tiles": (tiles.spotter_examples, 60),
    "bare": (tiles.bare_examples, 100),
    "crops": (crops.examples, 400),
    "decoys": (decoys.examples, 20),
    "slips": (real.tile_mistakes, 20),
    "boards": (boards.examples, 12),
    "ends": (ends.examples, 100),
    "cubes": (cubes.examples, 200),
}
# The kinds that are cut from the real photos, once.
REAL: dict[str, Callable[[Generator, real.Measured], Iterator[Example]]] = {
    "real_dice": lambda _, measured: real.dice_crops(measured),
    "real_tiles": real.spotter_tiles,
    "real_slips": lambda _, measured: real.photo_mistakes(measured),
}
NEED_NETS = {"decoys", "slips", *REAL}  # Nets that already work pick these out.


def save(folder: Path, name: str, examples: Iterable[Example]) -> None:
    """Writes a file of examples, which has its name only once it is whole."""
    if columns := [np.array(column) for column in zip(*examples, strict=True)]:
        np.savez(unfinished := folder / f"unfinished-{name}.npz", *columns)
        unfinished.replace(folder / f"{name}.npz")


def cut_real(folder: Path, kinds: list[str], real_photos: Path, models: Path, seed: int) -> None:
    cv2.setNumThreads(1)
    nets.use(models)
    measured = real.measure(real_photos)
    for kind in kinds:
        save(folder, f"{kind}-0", REAL[kind](np.random.default_rng(seed), measured))


def render(
    folder: Path,
    shares: dict[str, float],
    busy: float,
    real_photos: Path,
    models: Path,
    seed: tuple[int, ...],
) -> None:
    """Renders without end, giving each kind its share of the time. No two renderers may have one seed.

    It works for the share `busy` of the time, and leaves the rest to the trainers.
    """
    cv2.setNumThreads(1)
    nets.use(models)
    rng, table_tops = np.random.default_rng(seed), photos.backgrounds(real_photos)
    sources = {kind: RENDERED[kind][0](rng, table_tops) for kind in shares}
    spent = dict.fromkeys(shares, 1.0)
    for turn in count():
        kind, began = min(shares, key=lambda kind: spent[kind] / shares[kind]), time.process_time()
        began_at = time.monotonic()
        save(folder, f"{kind}-{seed[-1]}-{turn}", islice(sources[kind], RENDERED[kind][1]))
        spent[kind] += time.process_time() - began
        time.sleep((time.monotonic() - began_at) * (1 / busy - 1))
