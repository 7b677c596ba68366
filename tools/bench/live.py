"""The live table at 1080p and 30 frames a second: an idle frame, a whole look, and the wait for a roll."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from referee.board.layout import LAYOUTS
from referee.events import Mode, Settings
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Lie
from referee.store.store import Store
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tools.film.players import THROW_LIES_S
from tools.film.rooms import seat_players
from tools.scene.shapes import Array
from vision.board.locate import BoardFit, find_board
from vision.board_reader import BoardMemory, BoardReader
from vision.sources import Frame
from vision.spotter import board_maps
from vision.watcher import Watcher

_SIZE, _FPS, _THROWS = (1920, 1080), 30, 6


class _NoisyFeed:
    """Feeds a table noisy frames, and keeps the clock that a live camera would."""

    def __init__(self, table: LiveTable) -> None:
        self._table, self.t, self._free_at = table, 0.0, 0.0
        self._noise = np.random.default_rng(0).normal(0, 3, (3, *_SIZE[::-1], 3)).astype(np.int8)
        self.costs: list[float] = []
        self.shown_at: list[float] = []  # When each throw was on disk and ready to show.
        self.picture = np.zeros(0)

    def record(self, picture: Array) -> None:
        self.picture = picture
        if self._free_at < self.t + 1 / _FPS:  # Otherwise a newer frame is in before the table is free.
            noisy = cv2.add(picture, self._noise[len(self.costs) % 3], dtype=cv2.CV_8U)
            began = time.perf_counter()
            self._table.see(Frame(self.t, noisy))
            self.costs.append(time.perf_counter() - began)
            self._free_at = max(self._free_at, self.t) + self.costs[-1]
            if self._table.now.match and len(self._table.now.match.throws) > len(self.shown_at):
                self.shown_at.append(self._free_at)
        self.t += 1 / _FPS


def _whole_look_s(picture: Array) -> float:
    found = find_board(picture)
    assert found, "the filmed board was not found"
    began = time.perf_counter()
    maps = board_maps(picture, found.view, 1)
    BoardReader(picture, BoardFit(found.view, maps, found.support), BoardMemory())
    return time.perf_counter() - began


def figures() -> list[tuple[str, float, float]]:
    """Each figure's name, value and limit."""
    rng, waits = np.random.default_rng(3), []
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        table = LiveTable(StoredMatches(store), Watcher())
        table.seat(table.matches.keep(Match(Settings(mode=Mode.ROLLS_ONLY))))
        camera = _NoisyFeed(table)
        players = seat_players(rng, LAYOUTS[0], _SIZE, _FPS, camera.record)
        players.wait(6)
        idle = median(camera.costs[-100:])
        for index in range(_THROWS):
            player = Player(index % 2)
            players.throw((player, 1 + index, Lie.FLAT), (player, 6 - index, Lie.FLAT))
            assert len(camera.shown_at) == index + 1, "a filmed throw was not reported once"
            waits.append(camera.shown_at[-1] - (camera.t - THROW_LIES_S))
            with_dice = camera.picture
            players.lift(player)
    return [
        (f"a roll shows after the dice rest, slowest of {_THROWS} (ms)", 1000 * max(waits), 200),
        ("a frame in which nothing changed (ms)", 1000 * idle, 1),
        (
            "dice and checkers of a whole known board (ms)",
            1000 * median(_whole_look_s(with_dice) for _ in range(5)),
            100,
        ),
    ]
