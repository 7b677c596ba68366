"""The command that makes examples and trains the nets."""

import os
import shutil
from pathlib import Path

import click
import cv2
import torch

from tools.bench import scenes
from tools.train import manifest
from tools.train.workshop import MAIN, Workshop
from vision import nets

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("photos", type=_FOLDER)
@click.option(
    "--start", type=_FOLDER, help="Go on from these nets, such as vision/models. Default: from nothing."
)
@click.option(
    "--net", "names", multiple=True, type=click.Choice(list(MAIN)), help="With --start, train only this."
)
@click.option("--seed", default=1, type=click.IntRange(0))
@click.option(
    "--share", default=1.0, type=click.FloatRange(0, min_open=True), help="Of the examples and steps."
)
@click.option("--cores", default=os.cpu_count(), type=click.IntRange(1), help="Default: all.")
@click.option("--half", is_flag=True, help="Reckon in bfloat16: twice as fast where the hardware has it.")
@click.option("--scenes", "count", default=200, type=click.IntRange(1), help="Fresh scenes to report on.")
@click.option(
    "--work", default="build/train", type=click.Path(path_type=Path), help="For examples and results."
)
@click.option("--ship", is_flag=True, help="Replace the shipped nets with the new ones.")
def main(
    photos: Path,
    start: Path | None,
    names: tuple[str, ...],
    seed: int,
    share: float,
    cores: int,
    half: bool,
    count: int,
    work: Path,
    ship: bool,
) -> None:
    """Render examples, train the nets and report on them. PHOTOS holds the real training photos."""
    if names and not start:
        raise click.UsageError("--net needs --start, which supplies the other nets")
    shipped = nets.MODELS
    cv2.setNumThreads(1)
    torch.set_num_threads(cores)
    torch.set_flush_denormal(True)
    shop = Workshop(photos, work, start, seed, share, cores, half)
    runs = shop.run(names or tuple(MAIN))
    report = [str(figure) for figure in scenes.measure(shop.models, seed, count, cores)]
    manifest.write(shop.models, start, runs, {"seed": seed, "scenes": count, "figures": report})
    click.echo("\n".join([*report, f"The nets are in {shop.models}."]))
    for name in (*(f"{name}.onnx" for name in MAIN), manifest.NAME) if ship else ():
        shutil.copy(shop.models / name, shipped)


if __name__ == "__main__":
    main()
