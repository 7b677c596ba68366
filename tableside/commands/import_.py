"""`tableside import`: put match files into the store."""

import json
from pathlib import Path

import click

from referee.record.audit import check_match
from tableside.commands._data import data_option, open_store
from tableside.commands._match_files import each_match, headline


@click.command("import")
@click.argument("files", nargs=-1, required=True)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def command(files: tuple[str, ...], data: Path, as_json: bool) -> None:
    """Add .mat, .txt and .sgf files to the stored matches.

    A match that was imported before is not added again.
    """
    with open_store(data) as store:
        for name, match in each_match(files, as_json):
            (match_id, is_new), faults = store.import_match(match), len(check_match(match))
            if as_json:
                click.echo(json.dumps({"file": name, "id": match_id, "faults": faults, "new": is_new}))
                continue
            click.echo(f"{headline(name, match)} is {'now' if is_new else 'already'} match {match_id}.")
            if faults:
                click.echo(f"  It has {faults} fault{'s' * (faults != 1)}, which `tableside check` lists.")
