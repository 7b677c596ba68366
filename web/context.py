"""What the routes of one dashboard share."""

from dataclasses import dataclass, field
from threading import BoundedSemaphore
from typing import cast

from flask import current_app

from web.pairing import Pairing
from web.photo_reading import PhotoReader
from web.readers import Readers
from web.sheet import Sheet
from web.silence import Gate
from web.table import Camera, Table


@dataclass(frozen=True)
class Dashboard:
    _table: Table
    camera: Camera
    pairing: Pairing | None  # None unless phones may connect.
    read_photo: PhotoReader | None = None
    readers: Readers = field(default_factory=Readers)
    # Each page that waits for news holds one of the server's 64 threads. Pages beyond these numbers
    # are answered at once and ask again shortly, so a crowd never takes the threads that taps need.
    waiting_players: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(24))
    waiting_spectators: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(24))

    @property
    def table(self) -> Table:
        """Behind the gate that keeps a silent match silent."""
        return cast(Table, Gate(self._table))

    @property
    def unsilenced(self) -> Table:
        """For the director's routes alone, which have a key of their own."""
        return self._table

    def sheet(self, match_id: int) -> Sheet:
        return Sheet(self.table, match_id, self.table.match(match_id))


def dashboard() -> Dashboard:
    shared: Dashboard = current_app.extensions["dashboard"]
    return shared
