"""`tableside matches`: list the stored matches."""

import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import click

from referee.record.events import Mode
from referee.record.store import Listing
from referee.rules.notation import one_line
from tableside.commands._data import data_option, open_store


@click.command("matches")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each match.")
def command(data: Path, as_json: bool) -> None:
    """List the stored matches, the newest first."""
    with open_store(data) as store:
        listing = store.listing()
    for listed in listing:
        click.echo(json.dumps(asdict(listed), default=datetime.isoformat) if as_json else _line(listed))
    if not listing and not as_json:
        click.echo(f"No matches yet in {click.format_filename(data)}.")


def _line(listed: Listing) -> str:
    left, right = map(one_line, listed.names)
    if listed.mode == Mode.ROLLS_ONLY:
        facts = ["rolls only"]
    elif listed.length:
        facts = [f"match to {listed.length}", "finished" if listed.finished else "unfinished"]
    else:
        facts = ["money session"]
    if listed.questions:
        facts.append(f"{listed.questions} open question{'s' * (listed.questions != 1)}")
    score = f"{left} {listed.score[0]}, {right} {listed.score[1]}"
    return f"{listed.id:4}  {listed.created.astimezone():%Y-%m-%d %H:%M}  {score} ({', '.join(facts)})"
