"""What speaks for a faint die, on drawn pictures."""

import numpy as np
import pytest

from vision import nets
from vision.board.checker_candidates import CheckerCandidates
from vision.crop_reader import Candidate
from vision.dice.known import KnownDice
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


def test_one_twin_vouches_for_a_die_but_a_row_of_ornaments_does_not():
    vouched = [KnownDice().vouch(track(RED, FAINT), [track(RED, FAINT)] * others) for others in (0, 1, 3)]
    assert [round(share) for share in vouched] == [0, 1, 0]


def test_once_the_dice_are_known_two_things_of_another_colour_or_size_do_not_vouch_for_each_other():
    known = KnownDice()
    known.learn([track(RED, PLAIN), track(BLUE, FAINT)])

    pairs = [(RED, FAINT), (BLUE, FAINT), (RED, FAINT, 10)]

    assert [round(known.vouch(track(*like), [track(*like)]), 1) for like in pairs] == [0.9, 0, 0]


def test_the_colour_of_the_dice_vouches_for_nothing_in_a_patch_of_that_colour():
    known, black = KnownDice(), (20, 20, 20)
    known.learn([track(black, PLAIN)])

    on_felt, on_a_checker = track(black, FAINT), track(black, FAINT, ground=black)

    assert [round(known.vouch(each, [])) for each in (on_felt, on_a_checker)] == [1, 0]


def test_a_checker_is_not_vouched_for_by_dice_of_its_colour():
    def presence(known_colour, checkers):
        known = KnownDice()
        known.learn([track(known_colour, PLAIN)])
        board = BoardDice(VIEW, known)
        board.set_surroundings(checkers, hand=False)
        board._found = [track(RED, FAINT)]
        board.judge()
        return board.maybe[0].presence

    none = CheckerCandidates(np.zeros((0, 2)), np.zeros(0))
    beneath = CheckerCandidates(VIEW.spot_at(np.array([[200, 200]]), 0)[:, :2], np.ones(1))

    assert presence(RED, none) > presence(BLUE, none)
    assert presence(RED, beneath) == presence(BLUE, beneath)


def test_a_large_spare_beside_the_board_says_nothing_against_the_dice_in_play():
    def presences(*others):
        board = BoardDice(VIEW, KnownDice())
        board._found = [track(RED, FAINT, across=100), track(RED, FAINT, across=160), *others]
        board.judge()
        return [die.presence for die in board.maybe[:2]]

    assert presences(track(BLUE, PLAIN, 30, across=450)) == pytest.approx(presences(), rel=0.1)
