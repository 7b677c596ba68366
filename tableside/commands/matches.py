"""`tableside matches`: list the stored matches."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from referee.events import Mode
from referee.messages import Message
from referee.rules.notation import one_line
from referee.store.store import Listing
from tableside.commands import subcommand
from tableside.commands._data import data_option, open_store
from tableside.commands._match_files import open_questions, score_line, stake


@subcommand("matches")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each match.")
def command(data: Path, as_json: bool) -> None:
    with open_store(data) as store:
        listing = store.listing()
    for listed in listing:
        click.echo(_json(listed) if as_json else _line(listed))
    if not listing and not as_json:
        click.echo(Message("matches.none", "No matches yet in {folder}.", folder=click.format_filename(data)))


def _json(listed: Listing) -> str:
    facts = {
        key: value for key, value in asdict(listed).items() if key not in ("dice", "dice_key", "revision")
    }
    return json.dumps(facts, default=lambda moment: moment.isoformat())


def _line(listed: Listing) -> str:
    light, dark = map(one_line, listed.names)
    start = f"{listed.id:4}  {listed.created.astimezone():%Y-%m-%d %H:%M}"
    if listed.damaged:
        rest = Message(
            "matches.damaged", "{light}, {dark} (damaged: it cannot be opened)", light=light, dark=dark
        )
    else:
        score = score_line((light, dark), listed.score)
        rest = Message("matches.line", "{score} ({facts:, })", score=score, facts=tuple(_facts(listed)))
    return f"{start}  {rest}"


def _facts(listed: Listing) -> Iterator[Message]:
    if listed.mode == Mode.ROLLS_ONLY:
        yield Message("matches.rolls_only", "rolls only")
    else:
        yield stake(listed.length)
        if listed.length and listed.finished:
            yield Message("matches.finished", "finished")
        elif listed.length:
            yield Message("matches.unfinished", "unfinished")
    if listed.questions:
        yield open_questions(listed.questions)
    if listed.gaps:
        yield Message.counted("matches.gaps", "{count} gap", "{count} gaps", count=listed.gaps)
    if listed.inferred:
        yield Message.counted(
            "matches.inferred", "{count} worked-out roll", "{count} worked-out rolls", count=listed.inferred
        )
