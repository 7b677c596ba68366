"""`tableside demo`: a sample game, refereed hands-free."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.record.events import Settings
from referee.record.match import Match
from tableside.commands.serve import no_browser_option, show, until_stopped
from tableside.dashboard import running
from vision.watcher import Watcher

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the samples inside the package, and a checkout beside it.
_SAMPLES = _PACKAGE / "samples" if (_PACKAGE / "samples").is_dir() else _PACKAGE.parent / "samples"


@click.command("demo")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any that is free.")
@no_browser_option
def command(port: int, no_browser: bool) -> None:
    """Watch a sample video being refereed. No camera is needed, and nothing is kept."""
    with (
        until_stopped(),
        TemporaryDirectory(prefix="tableside-") as folder,
        running(Path(folder), Watcher(), port, source=str(_SAMPLES / "demo.mp4")) as dashboard,
    ):
        table = dashboard.table
        dashboard.camera.play_demo(lambda: table.seat(table.keep(Match(Settings(length=5)))))
        show(dashboard, no_browser)
