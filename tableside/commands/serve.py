"""`tableside serve`: the dashboard."""

import signal
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from referee.messages import Message
from referee.sighting import Corners
from referee.whole_file import write_whole
from tableside.app import Dashboard, running
from tableside.commands import subcommand
from tableside.commands._data import data_option
from tableside.commands._sightings_file import keeping
from tableside.commands._watching import corners_option, one_line_errors
from vision.watcher import Watcher

ADDRESS_FILE = "address"  # In the data folder, while the dashboard runs.

no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


@subcommand("serve")
@click.option("--source", help="A camera's index, a stream's address or a video. Default: as last time.")
@corners_option
@click.option("--lan", is_flag=True, help="Let paired phones connect too, by HTTPS on the next port.")
@click.option("--port", type=click.IntRange(0, 65534), default=8765, show_default=True, help="0 takes any.")
@click.option(
    "--sightings",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Add what the camera sees to this .sightings file, which `transcribe` can replay.",
)
@no_browser_option
@data_option
def command(
    source: str | None,
    corners: Corners | None,
    lan: bool,
    port: int,
    sightings: Path | None,
    no_browser: bool,
    data: Path,
) -> None:
    with (
        until_stopped(),
        keeping(sightings) as keep,
        running(data, Watcher(), port, lan, source, corners, keep) as dashboard,
        _noted(data / ADDRESS_FILE, dashboard.url),
    ):
        show(dashboard, no_browser)


@contextmanager
def _noted(path: Path, url: str) -> Iterator[None]:
    with suppress(OSError):  # The disk may be full.
        write_whole(path, url.encode(), private=True)
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C or a polite kill is the ordinary way out."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), one_line_errors():
        yield


def show(dashboard: Dashboard, no_browser: bool) -> None:
    """Say where the dashboard is, open it, and wait for Quit."""
    click.echo(Message("serve.address", "Tableside is at {url}  (Ctrl-C stops it)", url=dashboard.url))
    if dashboard.pairing:
        click.echo(
            Message(
                "serve.phones",
                "Phones connect on port {port}: the QR codes are at {url}",
                port=dashboard.pairing.port,
                url=f"{dashboard.url}setup",
            )
        )
    if not no_browser:  # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(dashboard.url,), daemon=True).start()
    while not dashboard.host.quitting.wait(0.5):  # Windows hears no Ctrl-C in a wait with no end.
        pass
