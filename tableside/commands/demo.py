"""`tableside demo`: a sample game, refereed hands-free."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.events import Settings
from referee.record.match import Match
from tableside.app import SAMPLES, running
from tableside.commands import subcommand
from tableside.commands.serve import no_browser_option, show, until_stopped
from vision.watcher import Watcher


@subcommand("demo")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any that is free.")
@no_browser_option
def command(port: int, no_browser: bool) -> None:
    with (
        until_stopped(),
        TemporaryDirectory(prefix="tableside-") as folder,
        running(Path(folder), Watcher(), port, source=str(SAMPLES / "demo.mp4")) as dashboard,
    ):
        table = dashboard.table
        dashboard.camera.play_demo(lambda: table.seat(table.matches.keep(Match(Settings(length=5)))))
        show(dashboard, no_browser)
