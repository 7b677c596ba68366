import pytest

from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.sighting import Lie
from tests.vision import scenes


@pytest.fixture(scope="session")
def turn():
    """Frames at 10 a second of the set-up board, a throw of 3-1 that rests from frame 9, and 8/5."""
    players, frames = scenes.table()
    players.wait(0.5)
    players.throw((Player.LIGHT, 3, Lie.FLAT), (Player.LIGHT, 1, Lie.FLAT))
    players.move(Player.LIGHT, Move(8, 5, False))
    return frames
