"""A watcher that reports what a test tells it to, and the sightings to tell it."""

import time
from dataclasses import replace

import numpy as np

from referee.board.layout import LAYOUTS
from referee.rules.cube import Player
from referee.rules.position import BAR, Position
from referee.sighting import Checkers, DieSighting, Lie, Seat, Sighting
from vision.checkers.places import Places
from vision.geometry import BoardView
from vision.sources import Frame

IMAGE = np.full((90, 160, 3), 90, np.uint8)
CORNERS = ((10.0, 10.0), (150.0, 10.0), (150.0, 80.0), (10.0, 80.0))
LAYOUT = LAYOUTS[0]  # Light is near, so throws into the near half.


def die(value, half, down, lie=Lie.FLAT, chance=1.0):
    faces = tuple(chance if face == value else (1 - chance) * (face == value % 6 + 1) for face in range(1, 7))
    across = 0.75 if half is Seat.NEAR else 0.25
    return DieSighting(faces, {lie: 1.0}, (160 * across, 90 * down), 6, place=(across, down), half=half)


def board(*dice, position=None):
    """`position` is seen from Light."""
    position, slots = position or Position.start(), [0] * 24
    for point in range(1, BAR):
        slots[LAYOUT.slot(Player.LIGHT, point)] += position.mover[point]
        slots[LAYOUT.slot(Player.DARK, point)] -= position.opponent[point]
    bars = ({position.mover[BAR]: 1.0}, {position.opponent[BAR]: 1.0})
    checkers = Checkers(tuple({count: 1.0} for count in slots), *bars)
    return Sighting(0, dice, CORNERS, checkers, size_px=(160, 90))


def throw(first, second, half=Seat.NEAR, **how):
    """The starting position with two dice in one half; `how` is about the first."""
    return board(die(first, half, 0.4, **how), die(second, half, 0.6))


class ScriptedWatcher:
    def __init__(self):
        self.sighting, self.corners, self._t = board(), None, 0.0

    def look(self, image, t):
        return replace(self.sighting, t=t)

    def last_look(self, image):
        return None

    def places(self):
        return Places(BoardView(self.sighting.corners, self.sighting.size_px))

    def set_corners(self, corners):
        self.corners = corners

    def show(self, table, *sightings):
        """Hold each before the table for three seconds of camera time."""
        for self.sighting in sightings:
            for _ in range(30):
                self._t += 0.1
                table.see(Frame(self._t, IMAGE))


def eventually(condition, timeout_s=120):
    """Wait on another thread or process. The limit is long only for a busy machine's sake."""
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result
