"""`tableside` with no command, which is also what the launcher runs."""

import socket
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from referee.messages import Message
from referee.store.store import Store, StoreError
from tableside.commands import serve


def open_dashboard(parent: click.Context) -> None:
    """As `serve`, for somebody with no terminal to read a refusal in.

    A second click on the launcher brings the page back, and a port that is taken gives way to another.
    """
    with serve.command.make_context("serve", [], parent) as ctx:
        if url := _running_at(ctx.params["data"]):
            click.echo(Message("serve.already_running", "Tableside is already running at {url}", url=url))
            webbrowser.open(url)
            return
        if not _is_free(ctx.params["port"]):
            ctx.params["port"] = 0
        serve.command.invoke(ctx)


def _running_at(data: Path) -> str | None:
    try:
        Store(data, exclusive=True).close()
    except StoreError:
        with suppress(OSError, ValueError):
            return (data / serve.ADDRESS_FILE).read_text("ascii")
    return None


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True
