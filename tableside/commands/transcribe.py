"""`tableside transcribe`: a match record from footage."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from referee.events import Settings, WarningCode
from referee.follow import FOOTAGE_ENDED
from referee.formats import EXPORT_FORMATS, export_match
from referee.formats.sightings import SUFFIX, SightingsWriter
from referee.formats.transcript import transcript
from referee.messages import InputError, Message, joined, message_of
from referee.record.match import Match
from referee.record.trust import trust_of
from referee.rules.house_rules import HouseRules
from referee.sighting import Corners, Sighting
from referee.store.store import Store
from referee.whole_file import replacing, write_whole
from tableside.commands import subcommand
from tableside.commands._data import data_option
from tableside.commands._match_files import open_questions, score_line
from tableside.commands._output import cannot_write, echo_error, echo_json, failure
from tableside.commands._rules import rules_option
from tableside.commands._watching import corners_option, one_line_errors
from tableside.videos.read.ordering import are_one_series, filmed_order
from tableside.videos.read.recordings import Recording, as_named, open_recording
from tableside.videos.record.following import why_no_game
from tableside.videos.transcription import Transcription
from vision.sources import SourceError
from vision.watcher import Watcher

_STOPPED = Message(
    "transcribe.stopped", "Nothing is stored yet. Give the same command again, and it goes on."
)
_NO_TIME_LAPSE = Message("transcribe.no_time_lapse", "If it is no time-lapse, give --no-time-lapse.")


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
@click.option("--sort", is_flag=True, help="Take the files in the order of their recorded times, or names.")
@click.option("--one-match", is_flag=True, help="Do not split the footage into matches.")
@click.option(
    "--time-lapse/--no-time-lapse", default=None, help="Whether it is one. Default: told from the pictures."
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
    rules: HouseRules,
    corners: Corners | None,
    sightings: Path | None,
    sort: bool,
    one_match: bool,
    time_lapse: bool | None,
    as_json: bool,
    data: Path,
) -> None:
    """A file of sightings or a report of a misreading may stand in place of a video.
    Each match is stored with its photos and open questions, for review in `tableside serve`.
    """
    try:
        settings = Settings(
            names=(light, dark), length=length, rules=rules, score=score, post_crawford=post_crawford
        )
    except InputError as error:
        raise failure(error.message) from None
    kind = _kind(output) if output else ""
    if sightings:
        _check(sightings, sightings.suffix.lower() == SUFFIX, (SUFFIX,))
    recordings = _in_order([_opened(video, as_json) for video in videos], sort)
    if all(recording.seconds is None for recording in recordings):
        raise SystemExit(1)
    with (
        one_line_errors(),
        Store(data) as store,
        Transcription(data, recordings, corners, time_lapse) as transcription,
    ):
        with _progress(recordings) as on_progress:
            timeline = transcription.read(Watcher(corners), on_progress)
        for reel in timeline.reels:
            if reel.part.problem:
                echo_error(reel.part.problem, as_json, file=reel.recording.name)
        if sightings:
            _write_sightings(sightings, transcription.sightings())
        followed = transcription.split(settings, one_match)
        has_games = bool(followed[0].match.games)
        ids = transcription.store(store, followed) if has_games else [None]
        why_not = [] if has_games else _why_not(followed[0].match, transcription.last_sighting())
        for each, match_id, path in zip(followed, ids, _outputs(output), strict=False):
            if path and has_games:
                write_whole(path, export_match(each.match, kind))
            if as_json:
                echo_json(
                    _as_json(each.match)
                    | {"match": match_id, "output": (path and has_games and str(path)) or None}
                )
            elif match_id:
                click.echo(_summary(match_id, each.match, path if len(ids) > 1 else None))
        transcription.discard()
    if timeline.warnings():
        raise SystemExit(1)
    if not has_games:
        raise failure(joined(Message("transcribe.no_game", "no game was seen."), *why_not))


def _opened(name: str, as_json: bool) -> Recording:
    try:
        return open_recording(name, Path(name))
    except SourceError as error:
        echo_error(as_named(error.message, name), as_json, file=name)
        return Recording(name, Path(name), None)


def _in_order(recordings: list[Recording], sort: bool) -> list[Recording]:
    """As given, or sorted. If the files plainly say otherwise than is given, that is pointed out."""
    filmed = [recordings[index] for index in filmed_order(recordings)]
    if not sort and filmed != recordings and are_one_series(recordings):
        names = tuple(recording.name for recording in filmed)
        hint = Message(
            "transcribe.out_of_order",
            "By what the files say, their order is {names:, }: give --sort for that.",
            names=names,
        )
        click.echo(Message("command.warning", "Warning: {warning}", warning=hint), err=True)
    return filmed if sort else recordings


def _outputs(output: Path | None) -> Iterator[Path | None]:
    """The file for each match. Those after the first are numbered, and take the place of no other file."""
    yield output
    for number in count(2):
        if output is None or not (path := output.with_stem(f"{output.stem}-{number}")).exists():
            yield output and path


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


def _write_sightings(path: Path, sightings: Iterator[Sighting]) -> None:
    with replacing(path) as draft, draft.open("wb") as file, closing(SightingsWriter(file)) as writer:
        for sighting in sightings:
            writer.write(sighting)


@contextmanager
def _progress(recordings: Sequence[Recording]) -> Iterator[Callable[[float], object]]:
    """A bar, and the function that tells it the seconds read. A stop says how to go on."""
    lengths = [recording.seconds for recording in recordings if recording.seconds is not None]
    console = Console(stderr=True)
    try:
        with Progress(
            console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        ) as bar:
            label = str(Message("transcribe.progress", "Transcribing"))
            task = bar.add_task(label, total=sum(lengths) if all(lengths) else None)
            yield lambda read_s: bar.update(task, completed=read_s)
    except (KeyboardInterrupt, OSError):
        click.echo(_STOPPED, err=True)
        raise


def _as_json(match: Match) -> dict[str, Any]:
    """`questions` are doubts about what was filmed. How a game went on afterwards is asked apart."""
    record = transcript(match)
    last = [each for each in record["questions"] if message_of(each["text"]).code == FOOTAGE_ENDED]
    questions = [question for question in record["questions"] if question not in last]
    return record | {"questions": questions, "unfinished": last[0] if last else None}


def _why_not(match: Match, last: Sighting) -> list[Message]:
    if causes := [each.message for each in last.advice] or why_no_game(match):
        return causes
    if last.corners is None:
        return [Message("transcribe.no_board", "No board was found: give its --corners.")]
    return [Message("transcribe.no_roll", "The board was found, but no roll on it was played.")]


def _summary(match_id: int, match: Match, path: Path | None) -> str:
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
    score = score_line(match.settings.names, match.score)
    lines = [Message("transcribe.summary", "{score}: {counts:, }.", score=score, counts=counts)]
    for warning in match.warnings:
        lines.append(
            Message(
                "transcribe.warning",
                "Warning, from {minutes}:{seconds:02}: {warning}",
                minutes=int(warning.t // 60),
                seconds=int(warning.t % 60),
                warning=warning.message,
            )
        )
        lines += [_NO_TIME_LAPSE] if warning.code is WarningCode.TIME_LAPSE else []
    lines += filter(None, [replace(trust_of(match), warnings=(), questions=0).summary])
    lines += [Message("transcribe.written", "Written to {path}.", path=str(path))] if path else []
    return "\n".join(
        map(
            str,
            (
                *lines,
                Message(
                    "transcribe.stored",
                    "Stored as match {id}; review it under Matches in `tableside serve`.",
                    id=match_id,
                ),
            ),
        )
    )
