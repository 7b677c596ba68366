"""A rendered board filmed live by a phone: each frame goes through the camera and the real nets."""

from contextlib import contextmanager

import numpy as np

from referee.board.layout import LAYOUTS
from referee.events import Settings
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.position import BAR
from tableside.app import running
from tools.film.rooms import seat_players
from tools.film.scripts import FilmTake
from vision.sources import PushedFrames, encode_jpeg
from vision.watcher import Watcher

SIZE_PX, FPS = (1024, 576), 3


class Filmed:
    """The phone's clock is the film's, and no frame is skipped, however busy the machine."""

    def __init__(self, dashboard, seed):
        self.dashboard, self.t, self.frame, self._version = dashboard, 0.0, None, ""
        rng = np.random.default_rng(seed)
        self.players = seat_players(rng, LAYOUTS[seed % 4], SIZE_PX, FPS, self._send)
        self.take = FilmTake(self.players, rng, 1)

    def _send(self, frame):
        self.t, self.frame = self.t + 1 / FPS, frame
        self.dashboard.camera.receive(encode_jpeg(frame, quality=92), "phone")
        self._version = self.dashboard.camera.picture(self._version, 120).version

    def _px(self, solid):
        return self.players._studio._camera.project(solid[None, 1:4])[0]

    def top_px(self, player, point):
        """Where the last checker on a point truly is, in the picture."""
        return self._px(self.players._stacks[player, point][-1])

    @property
    def dice_px(self):
        return [*map(self._px, self.players._dice)]

    def scatter(self, *moves):
        """As a cat would: with no hand, and all at once. Each move is a player, a start and an end."""
        for player, start, end in moves:
            self.players._stacks[player, start].pop()
            self.players._put(player, end)

    def lay_out(self, position):
        """`position` is seen from Light."""
        for stack in self.players._stacks.values():
            stack.clear()
        for player, side in zip(Player, (position.mover, position.opponent), strict=True):
            for point in range(BAR + 1):
                for _ in range(side[point]):
                    self.players._put(player, point)


@contextmanager
def filming(folder, monkeypatch, *events, seed=3, lan=False, **settings):
    with running(folder, Watcher(), 0, lan) as dashboard:
        filmed = Filmed(dashboard, seed)
        monkeypatch.setattr(PushedFrames, "_now", lambda _: filmed.t)
        dashboard.camera.choose("phone", "phone")
        match = Match(Settings(**{"names": ("Ann", "Bob"), "length": 1} | settings)).add(*events)
        dashboard.table.seat(dashboard.matches.keep(match))
        filmed.take.match = match
        yield filmed
