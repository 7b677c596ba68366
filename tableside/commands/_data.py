"""The data folder, for every command that uses the store."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from platformdirs import user_data_path

from referee.messages import Message
from referee.store.store import Store, StoreError
from tableside.commands._output import failure
from tableside.live.saved_state import saved_tables

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("tableside", appauthor=False),
    envvar="TABLESIDE_DATA",
    show_envvar=True,
    help="The folder that holds the matches.",
)


@contextmanager
def open_store(folder: Path, *, exclusive: bool = False) -> Iterator[Store]:
    """The store, with its faults turned into one-line errors."""
    try:
        with Store(folder, exclusive=exclusive) as store:
            with suppress(StoreError):  # Only a table needs table.json to be readable.
                for loss in filter(None, (saved.loss(store) for saved in saved_tables(folder))):
                    click.echo(Message("command.warning", "Warning: {warning}", warning=loss), err=True)
            yield store
    except StoreError as error:
        raise failure(error.message) from None
