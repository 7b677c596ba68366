"""`tableside read`: the dice and the checkers in photos."""

import json
from itertools import count
from pathlib import Path
from typing import Any

import click

from referee.rules.cube import Player
from referee.sighting import Corners, Seat
from tableside.photo.report import HOMES, report_on
from vision.draw.annotate import annotate
from vision.geometry import parse_corners
from vision.photo import read_photo
from vision.sources import SourceError, encode_jpeg, load_photo


def _in_words(report: dict[str, Any]) -> str:
    verdict = f"{report['verdict']}. " if report["verdict"] else ""
    lines = [f"{report['file']}: {verdict}{report['sentence']}"]
    if report["corners"]:
        marks = [
            "?" if slot in report["hidden"] else f"{light}L" if light else f"{dark}D" if dark else "."
            for slot, (light, dark) in enumerate(zip(report["light"], report["dark"], strict=True))
        ]
        for name, row in (("far", marks[:12]), ("near", marks[:11:-1])):
            lines.append(f"{name:<4}" + "".join(f"{mark:>4}" for mark in [*row[:6], "|", *row[6:]]))
        lines.append(
            "bar " + ("   ?" if 24 in report["hidden"] else "  {light}L  {dark}D".format(**report["bar"]))
        )
    if "xgid" in report:
        lines.append(report["xgid"] or f"No XGID: {report['no_xgid']}.")
    if "annotated" in report:
        lines.append(f"Saved {report['annotated']}")
    return "\n  ".join([*lines, *report["advice"]])


def _save(jpeg: bytes, folder: Path, stem: str) -> str:
    """Under a name that is still free, so that no picture is ever overwritten."""
    names = (folder / f"{stem}-seen{f'-{n}' * (n > 1)}.jpg" for n in count(1))
    path = next(name for name in names if not name.exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(jpeg)
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
    return str(path)


@click.command("read")
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option(
    "--roller", type=click.Choice(Seat, case_sensitive=False), help="Who threw; else either half will do."
)
@click.option(
    "--corners", type=parse_corners, metavar="X0,Y0,...,Y3", help="The playing surface, if it is not found."
)
@click.option(
    "--on-roll", type=click.Choice(Player, case_sensitive=False), help="With --light-home, gives the XGID."
)
@click.option(
    "--light-home", type=click.Choice(list(HOMES)), help="Light's home board, as the near player sees it."
)
@click.option(
    "--annotate", "draw", is_flag=True, help="Save each picture with what was seen, as NAME-seen.jpg."
)
@click.option(
    "-o", "--output", type=click.Path(file_okay=False, path_type=Path), help="Save them in this folder."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each picture.")
def command(
    images: tuple[str, ...],
    roller: Seat | None,
    corners: Corners | None,
    on_roll: Player | None,
    light_home: str | None,
    draw: bool,
    output: Path | None,
    as_json: bool,
) -> None:
    """Read the dice and the checkers in photos, and judge the roll."""
    if (on_roll is None) != (light_home is None):
        raise click.UsageError("an XGID needs both --on-roll and --light-home")
    failed = False
    for name in images:
        try:
            image = load_photo(name)
        except SourceError as error:
            failed = True
            message = json.dumps({"file": name, "error": str(error)}) if as_json else f"Error: {error}"
            click.echo(message, err=not as_json)
            continue
        sighting = read_photo(image, corners)
        report = {"file": name, **report_on(sighting, roller, light_home, on_roll)}
        if draw or output:
            jpeg = encode_jpeg(annotate(image, sighting), max(image.shape), 92)
            report["annotated"] = _save(jpeg, output or Path(), Path(name).stem)
        click.echo(json.dumps(report) if as_json else _in_words(report))
    if failed:
        raise SystemExit(1)
