"""`tableside import`: put match files into the store."""

from pathlib import Path

import click

from referee.formats.decoding import ENCODING_ASSUMED
from referee.messages import InputError, Message
from referee.record.reports.audit import check_match
from referee.record.silence import as_shown
from referee.record.trust import trust_of
from tableside.commands import subcommand
from tableside.commands._data import data_option, open_store
from tableside.commands._match_files import each_match, encoding_option, headline
from tableside.commands._output import echo_error, echo_json, in_file


@subcommand("import")
@click.argument("files", nargs=-1, required=True)
@data_option
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def command(files: tuple[str, ...], data: Path, encoding: str | None, as_json: bool) -> None:
    """A match that was imported before is not added again."""
    is_refused = False
    with open_store(data) as store:
        for name, match in each_match(files, as_json, encoding):
            try:
                match_id, is_new = store.import_match(match)
            except InputError as error:
                echo_error(error.message if as_json else in_file(name, error.message), as_json, file=name)
                is_refused = True
                continue
            problems = [problem.message for problem in check_match(as_shown(match))]
            notes = [ENCODING_ASSUMED] if ENCODING_ASSUMED in problems else []
            faults = len(problems) - len(notes)
            notes += filter(None, [trust_of(match).summary])
            if as_json:
                echo_json({"file": name, "id": match_id, "faults": faults, "new": is_new, "notes": notes})
                continue
            click.echo(_outcome(headline(name, match), match_id, is_new))
            for note in notes:
                click.echo(f"  {note}")
            if faults:
                warning = Message.counted(
                    "import.faults",
                    "It has {count} fault, which `tableside check` lists.",
                    "It has {count} faults, which `tableside check` lists.",
                    count=faults,
                )
                click.echo(f"  {warning}")
    if is_refused:
        raise SystemExit(1)


def _outcome(match: Message, match_id: int, is_new: bool) -> Message:
    if is_new:
        return Message("import.added", "{match} is now match {id}.", match=match, id=match_id)
    return Message("import.known", "{match} is already match {id}.", match=match, id=match_id)
