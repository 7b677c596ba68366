from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
import cv2
import torch
from numpy.random import Generator
from torch import nn

from tools.scene.shapes import Array
from tools.train import crops, decoys, lessons, models, photos, real, shards, tiles
from tools.train.fit import fit
from vision import nets


class _Workshop:
    """Every step leaves its result in the work folder, so a second run takes up where the first stopped."""

    def __init__(self, work: Path, seed: int, share: float) -> None:
        self._work, self._seed, self._share = work, seed, share
        torch.manual_seed(seed)
        self._nets: dict[str, nn.Module] = {
            "reader": models.Reader(),
            "spotter": models.spotter(),
            "locator": models.locator(),
        }

    def render(
        self, kind: str, count: int, source: Callable[[Generator], Iterator[tuple[Array, Array]]]
    ) -> None:
        shards.make(self._work, kind, max(20, round(count * self._share)), self._seed, source)

    def keep(self, name: str, examples: Iterator[tuple[Array, Array]]) -> None:
        if not (self._work / f"{name}-000.npz").exists():
            shards.save(self._work, f"{name}-000", examples)

    def train(self, name: str, steps: int, rate: float, **batch: int) -> None:
        """`batch` says how many examples of each kind go into a step."""
        pools = [(*shards.load(self._work, f"{kind}-*"), count) for kind, count in batch.items()]
        net, lesson = self._nets[name], getattr(lessons, name)(pools)
        fit(
            net,
            lesson,
            max(1, round(steps * self._share)),
            rate,
            self._seed,
            self._work / f"{name}-{steps}.pt",
        )
        models.export(net, nets.MODELS / f"{name}.onnx")
        nets.session.cache_clear()


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--work", default="build/train", type=click.Path(path_type=Path), help="For examples and checkpoints."
)
@click.option(
    "--models", "target", default=nets.MODELS, type=click.Path(path_type=Path), help="Write the nets here."
)
@click.option("--seed", default=1)
@click.option("--share", default=1.0, help="Of the full number of examples and steps.")
def main(folder: Path, work: Path, target: Path, seed: int, share: float) -> None:
    """Render examples and train the three nets. FOLDER holds the real training photos."""
    for made in (work, target):
        made.mkdir(parents=True, exist_ok=True)
    nets.MODELS = target
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    shop, tables = _Workshop(work, seed, share), photos.backgrounds(folder)
    shop.render("reader", 135_000, partial(crops.examples, photos=tables))
    shop.render("spotter", 21_000, partial(tiles.spotter_examples, photos=tables))
    shop.render("locator", 7_000, partial(tiles.locator_examples, photos=tables))
    shop.render("bare", 3_000, tiles.bare_examples)
    shop.train("locator", 2_500, 0.02, locator=16)
    shop.train("reader", 1_500, 0.02, reader=64)
    shop.train("spotter", 3_000, 0.02, spotter=12)

    measured = real.measure(folder)
    shop.keep("real_dice", real.dice_crops(measured))
    shop.keep("real_tiles", real.spotter_tiles(shards.seeded(seed, "real_tiles"), measured))
    shop.keep("real_slips", real.photo_mistakes(measured))
    shop.keep("slips", real.tile_mistakes(*shards.load(work, "spotter-0[01]*")))
    shop.train("reader", 6_000, 0.015, reader=50, slips=9, real_slips=2, real_dice=3)
    shop.train("spotter", 8_000, 0.015, spotter=10, bare=1, real_tiles=1)

    shop.render("decoys", 6_000, partial(decoys.examples, photos=tables))
    shop.keep("bare_slips", real.tile_mistakes(*shards.load(work, "bare-*")))
    shop.train("reader", 10_000, 0.01, reader=48, decoys=5, bare_slips=2, slips=3, real_slips=2, real_dice=4)
    shop.train("spotter", 15_000, 0.01, spotter=10, bare=1, real_tiles=1)


main()
