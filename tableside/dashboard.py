"""Putting a live table together: store, camera, background work and servers."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import Flask

from referee.record.store import Store
from referee.sighting import Corners, Sighting
from tableside.analysis import Analyst
from tableside.awake import awake_during_play
from tableside.camera import LiveCamera
from tableside.computer import Computer
from tableside.memory import Memory
from tableside.photo_reader import read_sent_photo
from tableside.table import Table, Watcher
from tableside.videos import Inbox
from web import analysis, computer, videos
from web.app import create_app
from web.pairing import Pairing
from web.readers import Readers

_PACKAGE = Path(__file__).resolve().parent
# A wheel has the samples inside the package, and a checkout beside it.
SAMPLES = _PACKAGE / "samples" if (_PACKAGE / "samples").is_dir() else _PACKAGE.parent / "samples"


@dataclass(frozen=True, slots=True)
class Dashboard:
    url: str
    table: Table
    camera: LiveCamera
    computer: Computer

    @property
    def pairing(self) -> Pairing | None:
        return self.computer.pairing


@contextmanager
def running(
    folder: Path,
    watcher: Watcher,
    port: int,
    lan: bool = False,
    source: str | None = None,
    corners: Corners | None = None,
    on_sighting: Callable[[Sighting], object] | None = None,
) -> Iterator[Dashboard]:
    """Serve on loopback and, with `lan`, by HTTPS on the next port of every address. 0 takes free ports."""
    with ExitStack() as stack:
        store = stack.enter_context(Store(folder, exclusive=True))
        store.listing()  # The first one looks through every match for damage; no page should wait for that.
        memory = Memory(folder)
        table = Table(store, watcher, memory, on_sighting)
        camera = LiveCamera(table, memory)
        app = create_app(table, camera, read_photo=read_sent_photo, readers=Readers(folder))
        try:
            stack.enter_context(background_work(app, folder, store, table))
            stack.enter_context(awake_during_play(table))
            host = stack.enter_context(closing(Computer(app, folder, memory, port)))
            computer.mount(app, host)
            camera.open(source, corners)  # First, or a phone that is still filming would be sent away.
            yield Dashboard(host.open(lan), table, camera, host)
        finally:  # Before the servers stop, so that they find no page still waiting.
            camera.close()
            table.close()


@contextmanager
def background_work(app: Flask, folder: Path, store: Store, table: Table) -> Iterator[None]:
    """Reading dropped videos, and rating matches."""
    with (
        closing(Inbox(folder / "videos", store, SAMPLES / "demo.mp4")) as inbox,
        closing(Analyst(store, lambda: table.now.match_id)) as analyst,
    ):
        videos.mount(app, inbox)
        analysis.mount(app, analyst)
        yield
