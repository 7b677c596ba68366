"""`tableside export`: write a stored match as a file."""

from pathlib import Path

import click

from referee.formats import EXPORT_FORMATS, export_match
from referee.messages import Message
from referee.record.silence import as_shown
from referee.record.trust import trust_of
from referee.whole_file import write_whole
from tableside.commands import subcommand
from tableside.commands._data import data_option, open_store
from tableside.commands._output import cannot_write, failure


@subcommand("export")
@click.argument("match_id", metavar="[MATCH]", type=int, required=False)
@click.option("-o", "--output", default="-", metavar="FILE", help="Where to write; else standard output.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(EXPORT_FORMATS, case_sensitive=False),
    help="By default as the file's name ends, or else mat.",
)
@data_option
def command(match_id: int | None, output: str, kind: str | None, data: Path) -> None:
    """MATCH is a number from `tableside matches`; by default the newest. A silent match has no rulings in
    its files until it is over.
    """
    ending = Path(output).suffix.lower().removeprefix(".")
    if not kind and ending not in (*EXPORT_FORMATS, "txt", ""):
        raise failure(
            Message(
                "export.unknown_ending",
                "cannot write .{ending} files: name it .mat, .json or .csv, or give --format",
                ending=ending,
            )
        )
    with open_store(data) as store:
        match_id = store.newest_id() if match_id is None else match_id
        if match_id is None:
            raise failure(
                Message(
                    "export.no_matches", "there are no matches yet: play one, or `tableside import` a file"
                )
            )
        match = as_shown(store.load(match_id))
    if doubt := trust_of(match).summary:
        warning = Message("export.in_doubt", "Warning about match {id}: {doubt}", id=match_id, doubt=doubt)
        click.echo(warning, err=True)
    contents = export_match(match, kind or (ending if ending in EXPORT_FORMATS else "mat"))
    try:
        if output == "-":
            click.echo(contents, nl=False)
        else:
            write_whole(Path(output), contents)
    except OSError as error:
        raise cannot_write(output, error) from None
