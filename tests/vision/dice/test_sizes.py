"""How the size of one die bears on another, on drawn pictures."""

import numpy as np
import pytest

from vision import nets
from vision.crop_reader import Candidate
from vision.dice.on_board import BoardDice
from vision.dice.track import DieTrack
from vision.geometry import UNIT_SQUARE, BoardView

VIEW = BoardView(UNIT_SQUARE * 400, (400, 400))
RED, BLUE = (30, 30, 200), (200, 60, 30)
PLAIN, FAINT = 10, 2


def track(colour, odds, edge_px=16, ground=(60, 140, 60), across=200):
    answer = np.zeros(nets.LEAN.stop)
    answer[[nets.PRESENT, nets.FACES.start]] = odds, 9
    die = Candidate(np.array([across, 200.0]), edge_px, unit_px=VIEW.unit_px, answer=answer)
    picture = np.full((400, 500, 3), ground, np.uint8)
    picture[190:211, across - 10 : across + 11] = colour
    return DieTrack(die, picture, VIEW, 0)


def test_a_large_spare_beside_the_board_says_nothing_against_the_dice_in_play():
    def presences(*others):
        board = BoardDice(VIEW)
        board._found = [track(RED, FAINT, across=100), track(RED, FAINT, across=160), *others]
        board.judge()
        return [die.presence for die in board.maybe[:2]]

    assert presences(track(BLUE, PLAIN, 30, across=450)) == pytest.approx(presences(), rel=0.1)
