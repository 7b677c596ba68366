"""Putting a live table together: store, camera and servers."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import Flask

from referee.record.store import Store
from referee.sighting import Corners, Sighting
from tableside.camera import LiveCamera
from tableside.memory import Memory
from tableside.photo_reader import read_sent_photo
from tableside.table import Table, Watcher
from web.app import create_app
from web.pairing import Pairing
from web.server import listening


class PortError(OSError):
    """A port cannot be listened on. The message is one line for the user."""


@dataclass(frozen=True, slots=True)
class Dashboard:
    url: str
    table: Table
    camera: LiveCamera
    pairing: Pairing | None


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
        pairing = Pairing(folder) if lan else None
        camera = LiveCamera(table, memory)
        app = create_app(table, camera, pairing, read_photo=read_sent_photo)
        try:
            camera.open(source, corners)  # First, or a phone that is still filming would be sent away.
            own_port = _listen(stack, app, "127.0.0.1", port, None)
            if pairing:
                pairing.port = _listen(stack, app, "0.0.0.0", port and port + 1, pairing.certificate)
            yield Dashboard(f"http://127.0.0.1:{own_port}/", table, camera, pairing)
        finally:  # Before the servers stop, so that they find no page still waiting.
            camera.close()
            table.close()


def _listen(stack: ExitStack, app: Flask, host: str, port: int, certificate: Path | None) -> int:
    try:
        return stack.enter_context(listening(app, host, port, certificate))
    except OSError as error:
        raise PortError(f"port {port} is in use or not allowed: choose another with --port") from error
