"""The command that makes examples and trains the nets."""

import os
import shutil
import signal
from pathlib import Path

import click

from tools.train import manifest
from tools.train.workshop import COURSES, Workshop
from vision import nets

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("photos", type=_FOLDER)
@click.option("--minutes", required=True, type=click.FloatRange(0, min_open=True), help="How long to train.")
@click.option(
    "--start", type=_FOLDER, help="Go on from these nets, such as vision/models. Default: from nothing."
)
@click.option(
    "--net", "names", multiple=True, type=click.Choice(list(COURSES)), help="With --start, train only this."
)
@click.option("--seed", default=1, type=click.IntRange(0), help="Give each run of a net another.")
@click.option("--cores", default=os.cpu_count(), type=click.IntRange(1), help="Default: all.")
@click.option("--half", is_flag=True, help="Reckon in bfloat16 on a CPU too: twice as fast where it has it.")
@click.option("--out", default="build/train/models", type=click.Path(path_type=Path), help="For the nets.")
@click.option("--ship", is_flag=True, help="Replace the shipped nets with the new ones.")
def main(
    photos: Path,
    minutes: float,
    start: Path | None,
    names: tuple[str, ...],
    seed: int,
    cores: int,
    half: bool,
    out: Path,
    ship: bool,
) -> None:
    """Render examples and train the nets on them. PHOTOS holds the real training photos."""
    if names and not start:
        raise click.UsageError("--net needs --start, which supplies the other nets")
    if start and start.resolve() == out.resolve():
        raise click.UsageError("--out must be another folder than --start")
    # Each renderer has one core, so its libraries' own threads would only wait.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PYTHONUNBUFFERED="1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Or the renderers would outlive a kill.
    runs = Workshop(photos, out, seed, cores, half).run(start, names or tuple(COURSES), 60 * minutes)
    manifest.write(out, start, runs)
    click.echo(f"The nets are in {out}.")
    if ship:
        shutil.copytree(out, nets.MODELS, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
