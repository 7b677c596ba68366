"""`tableside rolls`: judge every throw that a camera or video shows."""

import csv
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.events import Mode, Settings, Thrown
from referee.messages import Message
from referee.record.match import Match
from referee.rules.house_rules import HouseRules
from referee.sighting import Corners
from referee.store.store import Store
from tableside.commands import subcommand
from tableside.commands._output import echo_error, echo_json, misuse
from tableside.commands._rules import rules_option
from tableside.commands._watching import corners_option, one_line_errors
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from vision.sources import Source, SourceError, open_source
from vision.watcher import Watcher

_COLUMNS = ("t", "values", "verdict", "reason", "player")


@subcommand("rolls")
@click.argument("name", metavar="SOURCE")
@corners_option
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each throw.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
def command(name: str, corners: Corners | None, rules: HouseRules, as_json: bool, as_csv: bool) -> None:
    """SOURCE is a video, a photo, a camera's index or a stream's address. Ctrl-C ends a live one."""
    if as_json and as_csv:
        raise misuse(Message("rolls.two_formats", "choose either --json or --csv"))
    with (
        suppress(KeyboardInterrupt),
        one_line_errors(),
        TemporaryDirectory() as folder,
        Store(Path(folder)) as store,
    ):
        try:
            with open_source(name, report=_report) as source:
                table = LiveTable(StoredMatches(store), Watcher(corners))
                table.watcher.speed = source.speed
                table.seat(table.matches.keep(Match(Settings(mode=Mode.ROLLS_ONLY, rules=rules))))
                if as_csv:
                    _print_row(*_COLUMNS)
                for thrown in _throws(table, source):
                    _print(thrown, as_json, as_csv)
        except SourceError as error:
            if not as_json:
                raise
            # Name the source only if it is a file: a mistyped address may hold a password.
            echo_error(error.message, as_json, file=name if "path" in error.message.values else None)
            raise SystemExit(1) from None


def _throws(table: LiveTable, source: Source) -> Iterator[Thrown]:
    told = 0

    def news() -> Iterator[Thrown]:
        nonlocal told
        throws = table.now.match.throws[told:] if table.now.match else ()
        told += len(throws)
        return (throw.event for throw in throws)

    for frame in source:
        table.see(frame)
        yield from news()
    table.finish()
    yield from news()


def _print(thrown: Thrown, as_json: bool, as_csv: bool) -> None:
    t, values = round(thrown.t or 0, 2), sorted(thrown.values, reverse=True)
    rest = (thrown.verdict, thrown.reason, None if thrown.player is None else thrown.player.name.lower())
    if as_json:
        echo_json(dict(zip(_COLUMNS, (t, values, *rest), strict=True)))
    elif as_csv:
        _print_row(t, " ".join(map(str, values)), *rest)  # A spreadsheet would take "6-5" for a date.
    else:
        click.echo(f"{t:8.1f} s  {'-'.join(map(str, values)):<5} {thrown.verdict or '':<8} {thrown.message}")


def _print_row(*cells: object) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerow(cells)
    sys.stdout.flush()


def _report(problem: Message | None) -> None:
    click.echo(problem or Message("rolls.watching", "Watching."), err=True)
