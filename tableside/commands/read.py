"""`tableside read`: the dice and the checkers in photos."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click
from msgspec import UNSET, Struct, UnsetType, to_builtins

from referee.board.layout import Layout
from referee.messages import InputError, Message
from referee.rules.cube import Player
from referee.sighting import Corners, Seat, Sighting
from tableside.commands import subcommand
from tableside.commands._output import cannot_write, echo_error, echo_json, in_words, misuse
from tableside.photo.report import HOMES, report_on, xgid_of
from vision.draw.annotate import annotate
from vision.geometry import parse_corners
from vision.photo import read_photo
from vision.sources import SourceError, encode_jpeg, load_photo
from web.ports.photo import PhotoReport


class _Extras(Struct):
    """What the options add to a report."""

    xgid: str | UnsetType | None = UNSET
    no_xgid: Message | UnsetType = UNSET
    annotated: str | UnsetType = UNSET


def _lines(name: str, report: PhotoReport, extras: _Extras) -> Iterator[Message | str]:
    yield f"{name}: {report.verdict}. {report.sentence}" if report.verdict else f"{name}: {report.sentence}"
    if report.light and report.dark and report.bar:
        hidden = report.hidden or ()
        marks = [
            "?" if slot in hidden else f"{light}L" if light else f"{dark}D" if dark else "."
            for slot, (light, dark) in enumerate(zip(report.light, report.dark, strict=True))
        ]
        far, near = (
            "".join(f"{mark:>4}" for mark in [*row[:6], "|", *row[6:]]) for row in (marks[:12], marks[:11:-1])
        )
        yield Message("read.far_row", "far {counts}", counts=far)
        yield Message("read.near_row", "near{counts}", counts=near)
        bar = "   ?" if 24 in hidden else f"  {report.bar.light}L  {report.bar.dark}D"
        yield Message("read.bar", "bar {counts}", counts=bar)
    if isinstance(extras.xgid, str):
        yield extras.xgid
    if extras.no_xgid is not UNSET:
        yield Message("read.no_xgid", "No XGID: {reason}.", reason=extras.no_xgid)
    if extras.annotated is not UNSET:
        yield Message("read.saved", "Saved {path}", path=extras.annotated)
    yield from report.advice


def _read(
    sighting: Sighting, roller: Seat | None, home: str | None, mover: Player | None
) -> tuple[PhotoReport, _Extras]:
    """With Light's `home` and the `mover`, the extras hold the XGID or why there is none."""
    if home is None or mover is None:
        return report_on(sighting, roller), _Extras()
    layout = Layout(HOMES[home])
    roller = roller or layout.seat(mover)
    try:
        extras = _Extras(xgid_of(sighting, layout, mover, roller))
    except InputError as error:
        extras = _Extras(None, error.message)
    return report_on(sighting, roller), extras


def _save(jpeg: bytes, folder: Path, stem: str) -> str:
    """Under a name that is still free, so that no picture is ever overwritten."""
    names = (folder / (f"{stem}-seen-{n}.jpg" if n > 1 else f"{stem}-seen.jpg") for n in count(1))
    path = next(name for name in names if not name.exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(jpeg)
    except OSError as error:
        raise cannot_write(path, error) from None
    return str(path)


@subcommand("read")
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
    if (on_roll is None) != (light_home is None):
        raise misuse(Message("read.xgid_options", "an XGID needs both --on-roll and --light-home"))
    failed = False
    for name in images:
        try:
            image = load_photo(name)
        except SourceError as error:
            failed = True
            echo_error(error.message, as_json, file=name)
            continue
        sighting = read_photo(image, corners)
        report, extras = _read(sighting, roller, light_home, on_roll)
        if draw or output:
            jpeg = encode_jpeg(annotate(image, sighting), max(image.shape), 92)
            extras.annotated = _save(jpeg, output or Path(), Path(name).stem)
        if as_json:
            echo_json(
                {"file": name}
                | to_builtins(report, enc_hook=in_words)
                | to_builtins(extras, enc_hook=in_words)
            )
        else:
            click.echo("\n  ".join(map(str, _lines(name, report, extras))))
    if failed:
        raise SystemExit(1)
