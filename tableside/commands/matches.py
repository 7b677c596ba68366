"""`tableside matches`: list the stored matches."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click

from referee.events import Mode
from referee.messages import Message
from referee.rules.notation import one_line
from referee.store.store import Listing
from tableside.commands import subcommand
from tableside.commands._data import data_option, open_store
from tableside.commands._match_files import score_line, stake

_name = cache(one_line)


@subcommand("matches")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each match.")
def command(data: Path, as_json: bool) -> None:
    with open_store(data) as store:
        listing = store.listing()
        if as_json and (uncounted := [listed for listed in listing if listed.edition == 1]):
            for listed in uncounted:  # Format 1 did not keep every key that a program may read here.
                store.bring_up_to_date(listed.id)
            listing = store.listing()
    if listing:
        click.echo("\n".join(map(_json if as_json else _line, listing)))
    elif not as_json:
        click.echo(Message("matches.none", "No matches yet in {folder}.", folder=click.format_filename(data)))


def _json(listed: Listing) -> str:
    is_counted = not listed.is_outdated
    facts = {
        "id": listed.id,
        "created": listed.created.isoformat(),
        "updated": listed.updated.isoformat(),
        "date": listed.date.isoformat(),
        "names": listed.names,
        "length": listed.length,
        "mode": listed.mode,
        "score": listed.score,
        "games": listed.games,
        "finished": listed.finished,
        "winner": listed.winner,
        "questions": listed.questions,
        "gaps": listed.gaps,
        "inferred": listed.inferred,
        "damaged": listed.damaged,
        "checked": listed.checked,
        "partly_read": listed.partly_read,
        "warnings": listed.warnings,
        "doubts": listed.doubts if is_counted else None,
        "presumed": listed.presumed if is_counted else None,
    }
    return json.dumps(facts)


def _line(listed: Listing) -> str:
    light, dark = map(_name, listed.names)
    start = f"{listed.id:4}  {listed.created.astimezone().isoformat(' ')[:16]}"
    if listed.damaged:
        rest = Message(
            "matches.damaged", "{light}, {dark} (damaged: it cannot be opened)", light=light, dark=dark
        )
        return f"{start}  {rest}"
    facts = ", ".join((_terms(listed.mode, listed.length, listed.finished), *map(str, listed.marks)))
    return f"{start}  {score_line((light, dark), listed.score)} ({facts})"


@cache
def _terms(mode: Mode, length: int, is_finished: bool) -> str:
    return ", ".join(map(str, _each_term(mode, length, is_finished)))


def _each_term(mode: Mode, length: int, is_finished: bool) -> Iterator[Message]:
    if mode is Mode.ROLLS_ONLY:
        yield Message("matches.rolls_only", "rolls only")
        return
    yield stake(length)
    if length and is_finished:
        yield Message("matches.finished", "finished")
    elif length:
        yield Message("matches.unfinished", "unfinished")
