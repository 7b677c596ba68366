"""`tableside transcribe`: a match record from footage."""

import json
from collections.abc import Callable
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from referee.formats import EXPORT_FORMATS, export_match
from referee.formats.transcript import transcript
from referee.record.events import Settings
from referee.record.match import Match
from referee.record.store import Store
from referee.rules.house_rules import PRESETS
from referee.sighting import Corners, Sighting
from tableside.commands._data import data_option
from tableside.commands._watching import corners_option, one_line_errors, rules_option
from tableside.table import Table
from vision.sources import Footage, Frame, SourceError
from vision.watcher import ENOUGH_FPS, Watcher


@click.command("transcribe")
@click.argument("videos", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .mat, .json or .csv file to write.",
)
@click.option(
    "--length", type=int, default=0, help="The points that the match is to. Default: a money session."
)
@click.option("--light", default="Light", help="Who plays the lighter checkers.")
@click.option("--dark", default="Dark", help="Who plays the darker checkers.")
@rules_option
@corners_option
@click.option("--json", "as_json", is_flag=True, help="Print the turns, calls and questions as JSON.")
@data_option
def command(
    videos: tuple[str, ...],
    output: Path | None,
    length: int,
    light: str,
    dark: str,
    rules: str,
    corners: Corners | None,
    as_json: bool,
    data: Path,
) -> None:
    """Follow one match through VIDEOS, in the order given.

    It is stored with its photos and open questions, for review in `tableside serve`.
    """
    try:
        settings = Settings(names=(light, dark), length=length, rules=PRESETS[rules])
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    kind = _kind(output) if output else ""
    unread: list[str] = []

    def complain(video: str, error: SourceError) -> None:
        unread.append(video)
        click.echo(
            json.dumps({"file": video, "error": str(error)}) if as_json else f"Error: {error}",
            err=not as_json,
        )

    parts = []
    for video in videos:
        try:
            parts.append((video, Footage([video], most_fps=ENOUGH_FPS)))
        except SourceError as error:
            complain(video, error)
    if not parts:
        raise SystemExit(1)
    with one_line_errors(), Store(data) as store:
        table = Table(store, Watcher(corners))
        match_id = table.keep(Match(settings))
        table.seat(match_id)
        last = _follow(table, parts, complain)
        match = table.match(match_id)
        if not match.games:
            table.delete(match_id)
        if as_json:
            click.echo(json.dumps(transcript(match) | {"match": match_id if match.games else None}))
        elif match.games:
            click.echo(_summary(match_id, match))
        if output and match.games:
            output.write_bytes(export_match(match, kind))
    if unread:
        raise SystemExit(1)
    if not match.games:
        raise click.ClickException(" ".join(("no game was seen.", *_why_not(last))))


def _kind(output: Path) -> str:
    """Checked first, so that a slip does not cost the wait, nor a video."""
    kind = output.suffix.lower().removeprefix(".").replace("txt", "mat")
    if kind not in EXPORT_FORMATS:
        raise click.ClickException(f"cannot write {output}: end its name in .mat, .json or .csv")
    if not output.parent.is_dir():
        raise click.ClickException(f"cannot write {output}: there is no folder {output.parent}")
    return kind


def _follow(
    table: Table, parts: list[tuple[str, Footage]], complain: Callable[[str, SourceError], None]
) -> Sighting:
    """Run the files as one, past any that breaks off, and give the last sighting."""
    counts = [footage.frame_count or 0 for _, footage in parts]
    console = Console(stderr=True)
    last, interval_s = Sighting(0.0), 0.0
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Transcribing", total=sum(counts) if all(counts) else None)
        for video, footage in parts:
            began = last.t + interval_s
            try:
                for t, image in footage:
                    interval_s = began + t - last.t or interval_s
                    last = table.see(Frame(began + t, image))
                    bar.advance(task)
            except SourceError as error:
                complain(video, error)
    table.finish()
    return last


def _why_not(last: Sighting) -> tuple[str, ...]:
    if last.corners is None:
        return last.advice or ("No board was found: give its --corners.",)
    return last.advice or ("The board was found, but no roll on it was played.",)


def _summary(match_id: int, match: Match) -> str:
    record, (light, dark) = transcript(match), match.settings.names
    counts = {
        "game": len(match.games),
        "turn": sum(len(game["turns"]) for game in record["games"]),
        "invalid roll": len(record["invalid_rolls"]),
        "illegal play": len(record["illegal_plays"]),
        "open question": len(match.questions),
    }
    return (
        f"{light} {match.score[0]}, {dark} {match.score[1]}: "
        + ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items())
        + f".\nStored as match {match_id}; review it under Matches in `tableside serve`."
    )
