"""Puts the dashboard together: the store, the tables, their cameras, background work and the servers."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import Flask

from referee.club.event import ClubEvent
from referee.sighting import Corners, Sighting
from referee.store.json_file import JsonFile
from referee.store.store import Store
from tableside.analysis import BackgroundAnalyst
from tableside.host.awake import awake_during_play
from tableside.host.servers import Servers
from tableside.host.upkeep import upkeep
from tableside.live.camera import LiveCamera
from tableside.live.saved_state import SavedState
from tableside.live.table import FrameReader, LiveTable
from tableside.live.tables import LiveTables
from tableside.matches import StoredMatches
from tableside.photo.memory import share_one_heap
from tableside.photo.upload import read_sent_photo
from tableside.videos.inbox import VideoInbox
from web.app import create_app
from web.context import Services
from web.ports.host import Host
from web.roles import FIRST_TABLE
from web.serving.allowed_origins import AllowedOrigins
from web.serving.pairing import Pairing

_PACKAGE = Path(__file__).resolve().parent
# A wheel has the samples inside the package, and a checkout beside it.
SAMPLES = _PACKAGE / "samples" if (_PACKAGE / "samples").is_dir() else _PACKAGE.parent / "samples"


@dataclass(frozen=True, slots=True)
class Parts:
    app: Flask
    matches: StoredMatches
    tables: LiveTables
    analyst: BackgroundAnalyst
    videos: VideoInbox

    @property
    def table(self) -> LiveTable:
        """The first."""
        return self.tables.one(FIRST_TABLE).table

    @property
    def camera(self) -> LiveCamera:
        """The first table's."""
        return self.tables.one(FIRST_TABLE).camera

    def is_idle(self) -> bool:
        """Whether no match is on at any table, and none is being made from footage."""
        is_keeping = any(video.state == "keeping" for video in self.videos.all())
        return not (is_keeping or self.matches.is_any_in_play())


@dataclass(frozen=True, slots=True)
class Dashboard(Parts):
    url: str
    host: Servers

    @property
    def pairing(self) -> Pairing | None:
        return self.host.pairing


@contextmanager
def running(
    folder: Path,
    watcher: FrameReader,
    port: int,
    lan: bool = False,
    source: str | None = None,
    corners: Corners | None = None,
    on_sighting: Callable[[Sighting], object] | None = None,
) -> Iterator[Dashboard]:
    """Serve on loopback and, with `lan`, by HTTPS on the next port of every address. 0 takes free ports.

    `watcher` and the last three arguments are the first table's.
    """
    share_one_heap()
    with ExitStack() as stack:
        store = stack.enter_context(Store(folder, exclusive=True))
        store.listing()  # The first one reads every summary; no page should wait for that.
        saved = SavedState(folder)
        host = Servers(folder, saved, port)
        parts = stack.enter_context(assembled(folder, store, watcher, saved, host, on_sighting))
        stack.enter_context(awake_during_play(parts.tables))
        stack.enter_context(closing(host))
        try:
            parts.tables.open_cameras(source, corners)  # First, or a filming phone would be sent away.
            url = host.open(parts.app, lan)
            with upkeep(store, parts.analyst, parts.is_idle):
                yield Dashboard(
                    parts.app, parts.matches, parts.tables, parts.analyst, parts.videos, url, host
                )
        finally:  # Before the servers stop, so that they find no page still waiting.
            parts.tables.close()


@contextmanager
def assembled(
    folder: Path,
    store: Store,
    watcher: FrameReader,
    saved: SavedState,
    host: Host,
    on_sighting: Callable[[Sighting], object] | None = None,
) -> Iterator[Parts]:
    """The app with all that it uses, before it is served or its cameras are opened."""
    matches = StoredMatches(store)
    with (
        closing(LiveTables(folder, matches, watcher, saved, host.unpair_table, on_sighting)) as tables,
        closing(BackgroundAnalyst(store, matches.is_live)) as analyst,
        closing(VideoInbox(folder, matches, SAMPLES / "demo.mp4", analyst.start)) as videos,
    ):
        services = Services(
            unsilenced_matches=matches,
            unsilenced_tables=tables,
            videos=videos,
            analyst=analyst,
            host=host,
            read_photo=read_sent_photo,
            allowed_origins=AllowedOrigins(folder),
            event=JsonFile(folder / "event.json", ClubEvent),
            merges=store.merges,
        )
        yield Parts(create_app(services), matches, tables, analyst, videos)
