"""`tableside` with no command, which is also what the launcher runs."""

import json
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, HTTPException

import click

from tableside.commands import serve


def open_dashboard(parent: click.Context) -> None:
    """As `serve`; but somebody who has closed the page and clicks the launcher again just gets it back."""
    with serve.command.make_context("serve", [], parent) as ctx:
        if not _is_running(port := ctx.params["port"]):
            serve.command.invoke(ctx)
            return
    url = f"http://127.0.0.1:{port}/"
    click.echo(f"Tableside is already running at {url}")
    webbrowser.open(url)


def _is_running(port: int) -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=3)) as connection:
            connection.request("GET", "/api/table")
            return "camera" in json.loads(connection.getresponse().read(2**24))
    except (OSError, HTTPException, ValueError, TypeError):
        return False
