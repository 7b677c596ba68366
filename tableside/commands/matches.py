"""`tableside matches`: list the stored matches."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from referee.events import Mode
from referee.rules.notation import one_line
from referee.store.store import Listing
from tableside.commands._data import data_option, open_store


@click.command("matches")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each match.")
def command(data: Path, as_json: bool) -> None:
    """List the stored matches, the newest first."""
    with open_store(data) as store:
        listing = store.listing()
    for listed in listing:
        click.echo(_json(listed) if as_json else _line(listed))
    if not listing and not as_json:
        click.echo(f"No matches yet in {click.format_filename(data)}.")


def _json(listed: Listing) -> str:
    facts = {
        key: value for key, value in asdict(listed).items() if key not in ("dice", "dice_key", "revision")
    }
    return json.dumps(facts, default=lambda moment: moment.isoformat())


def _line(listed: Listing) -> str:
    left, right = map(one_line, listed.names)
    start = f"{listed.id:4}  {listed.created.astimezone():%Y-%m-%d %H:%M}"
    if listed.damaged:
        return f"{start}  {left}, {right} (damaged: it cannot be opened)"
    if listed.mode == Mode.ROLLS_ONLY:
        facts = ["rolls only"]
    elif listed.length:
        facts = [f"match to {listed.length}", "finished" if listed.finished else "unfinished"]
    else:
        facts = ["money session"]
    doubts = {"open question": listed.questions, "gap": listed.gaps, "worked-out roll": listed.inferred}
    facts += [f"{count} {doubt}{'s' * (count != 1)}" for doubt, count in doubts.items() if count]
    score = f"{left} {listed.score[0]}, {right} {listed.score[1]}"
    return f"{start}  {score} ({', '.join(facts)})"
