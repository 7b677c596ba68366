"""`tableside transcribe`: a match record from footage."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from referee.events import Settings
from referee.follow import FOOTAGE_ENDED
from referee.formats import EXPORT_FORMATS, export_match
from referee.formats.sightings import SUFFIX, SightingsWriter
from referee.formats.transcript import transcript
from referee.messages import InputError, Message, joined, message_of
from referee.record.match import Match
from referee.rules.house_rules import PRESETS
from referee.sighting import Corners, Sighting
from referee.store.store import Store
from referee.whole_file import replacing, write_whole
from tableside.commands import subcommand
from tableside.commands._data import data_option
from tableside.commands._match_files import open_questions, score_line
from tableside.commands._output import cannot_write, echo_error, echo_json, failure
from tableside.commands._recordings import Recording, open_recording
from tableside.commands._watching import corners_option, one_line_errors, rules_option
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from vision.sources import SourceError
from vision.watcher import Watcher


def _score(ctx: click.Context, param: click.Parameter, text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*(\d{1,6})\s*[-\u2013:,]\s*(\d{1,6})\s*", text):
        return int(found[1]), int(found[2])
    raise failure(
        Message(
            "transcribe.bad_score",
            "give the score as Light's points and then Dark's, such as 3-1, not {given}",
            given=repr(text),
        )
    )


@subcommand("transcribe")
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
@click.option(
    "--score", default="0-0", metavar="L-D", callback=_score, help="Light's and Dark's points at the start."
)
@click.option("--post-crawford", is_flag=True, help="At that score the Crawford game is already over.")
@click.option("--light", default="Light", help="Who plays the lighter checkers.")
@click.option("--dark", default="Dark", help="Who plays the darker checkers.")
@rules_option
@corners_option
@click.option(
    "--sightings",
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"A {SUFFIX} file to write: what the camera saw, which is transcribed again in seconds.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the turns, calls and questions as JSON.")
@data_option
def command(
    videos: tuple[str, ...],
    output: Path | None,
    length: int,
    score: tuple[int, int],
    post_crawford: bool,
    light: str,
    dark: str,
    rules: str,
    corners: Corners | None,
    sightings: Path | None,
    as_json: bool,
    data: Path,
) -> None:
    """A file of sightings or a report of a misreading may stand in place of a video.
    The match is stored with its photos and open questions, for review in `tableside serve`.
    """
    try:
        settings = Settings(
            names=(light, dark), length=length, rules=PRESETS[rules], score=score, post_crawford=post_crawford
        )
    except InputError as error:
        raise failure(error.message) from None
    kind = _kind(output) if output else ""
    if sightings:
        _check(sightings, sightings.suffix.lower() == SUFFIX, (SUFFIX,))
    unread: list[str] = []

    def complain(video: str, error: SourceError) -> None:
        unread.append(video)
        echo_error(error.message, as_json, file=video)

    parts = []
    for video in videos:
        try:
            parts.append((video, open_recording(video)))
        except SourceError as error:
            complain(video, error)
    if not parts:
        raise SystemExit(1)
    with one_line_errors(), Store(data) as store:
        with _keeping(sightings) as keep:
            table = LiveTable(StoredMatches(store), Watcher(corners), on_sighting=keep)
            table.seat(match_id := table.matches.keep(Match(settings)))
            last = _follow(table, parts, complain)
        match = table.matches.match(match_id)
        if not match.games:
            table.matches.delete(match_id)
        if as_json:
            echo_json(_as_json(match) | {"match": match_id if match.games else None})
        elif match.games:
            click.echo(_summary(match_id, match))
        if output and match.games:
            write_whole(output, export_match(match, kind))
    if unread:
        raise SystemExit(1)
    if not match.games:
        raise failure(joined(Message("transcribe.no_game", "no game was seen."), *_why_not(last)))


def _kind(output: Path) -> str:
    kind = output.suffix.lower().removeprefix(".").replace("txt", "mat")
    _check(output, kind in EXPORT_FORMATS, (".mat", ".json", ".csv"))
    return kind


def _check(output: Path, is_well_named: bool, endings: tuple[str, ...]) -> None:
    """Refuses an output's name before the work begins, so that a slip costs neither the wait nor a video."""
    if not is_well_named:
        raise cannot_write(
            output, Message("transcribe.bad_ending", "end its name in {endings:or}", endings=endings)
        )
    if not output.parent.is_dir():
        raise cannot_write(
            output, Message("transcribe.no_folder", "there is no folder {folder}", folder=str(output.parent))
        )


@contextmanager
def _keeping(path: Path | None) -> Iterator[Callable[[Sighting], None] | None]:
    with ExitStack() as stack:
        file = path and stack.enter_context(stack.enter_context(replacing(path)).open("wb"))
        yield stack.enter_context(closing(SightingsWriter(file))).write if file else None


def _follow(
    table: LiveTable, parts: list[tuple[str, Recording]], complain: Callable[[str, SourceError], None]
) -> Sighting:
    """Run the files as one, past any that breaks off, and give the last sighting."""
    counts = [recording.frame_count or 0 for _, recording in parts]
    console = Console(stderr=True)
    last, interval_s = Sighting(0.0), 0.0
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(
            str(Message("transcribe.progress", "Transcribing")), total=sum(counts) if all(counts) else None
        )
        for video, recording in parts:
            try:
                for sighting in recording.play(table, last.t + interval_s):
                    interval_s, last = sighting.t - last.t or interval_s, sighting
                    bar.advance(task)
            except SourceError as error:
                complain(video, error)
    table.finish()
    return last


def _as_json(match: Match) -> dict[str, Any]:
    """`questions` are doubts about what was filmed. How a game went on afterwards is asked apart."""
    record = transcript(match)
    last = [each for each in record["questions"] if message_of(each["text"]).code == FOOTAGE_ENDED]
    questions = [question for question in record["questions"] if question not in last]
    return record | {"questions": questions, "unfinished": last[0] if last else None}


def _why_not(last: Sighting) -> list[Message]:
    if last.advice:
        return [each.message for each in last.advice]
    if last.corners is None:
        return [Message("transcribe.no_board", "No board was found: give its --corners.")]
    return [Message("transcribe.no_roll", "The board was found, but no roll on it was played.")]


def _summary(match_id: int, match: Match) -> Message:
    record = transcript(match)
    turns = sum(len(game["turns"]) for game in record["games"])
    rolls, plays = len(record["invalid_rolls"]), len(record["illegal_plays"])
    counts = (
        Message.counted("transcribe.games", "{count} game", "{count} games", count=len(match.games)),
        Message.counted("transcribe.turns", "{count} turn", "{count} turns", count=turns),
        Message.counted("transcribe.rolls", "{count} invalid roll", "{count} invalid rolls", count=rolls),
        Message.counted("transcribe.plays", "{count} illegal play", "{count} illegal plays", count=plays),
        open_questions(len(match.questions)),
    )
    return Message(
        "transcribe.summary",
        "{score}: {counts:, }.\nStored as match {id}; review it under Matches in `tableside serve`.",
        score=score_line(match.settings.names, match.score),
        counts=counts,
        id=match_id,
    )
