import numpy as np

from referee.sighting import Lie
from vision import nets
from vision.board.checker_candidates import CheckerCandidates
from vision.crop_reader import Candidate
from vision.dice.pose import face_the_camera
from vision.dice.track import DieTrack
from vision.dice.weighing import weighed_on_board
from vision.geometry import DIE_EDGE, UNIT_SQUARE, BoardView

VIEW = BoardView(UNIT_SQUARE * (520, 480) + (220, 120), (960, 720))
PICTURE = np.zeros((720, 960, 3), np.uint8)


def weighed(*spots, odds=3.0, lies=(9, 0, 0, 0), checkers=()):
    """The sightings of like candidates at these spots on a board 13 by 12."""
    tracks = []
    for spot in spots:
        die = Candidate(VIEW.project(np.array([*spot, DIE_EDGE / 2])), 16, 0.6)
        face_the_camera(VIEW, die)
        die.answer[nets.PRESENT], die.answer[nets.FACES.start], die.answer[nets.LIES] = odds, 9, lies
        tracks.append(DieTrack(die, PICTURE, VIEW, 0))
        tracks[-1].zoomed = lambda die=die: die
    return weighed_on_board(
        VIEW, tracks, CheckerCandidates(np.reshape(checkers, (-1, 2)), np.ones(len(checkers)))
    )


def test_look_alikes_that_mirror_each_other_are_ornaments():
    assert max(die.presence for die in weighed((3, 6), (10, 6))) < 0.5
    assert min(die.presence for die in weighed((3, 6), (9, 5))) > 0.9


def test_plain_dice_that_mirror_each_other_are_still_dice():
    assert min(die.presence for die in weighed((3, 4), (3, 8), odds=9)) > 0.9


def test_only_a_plain_die_is_listed_beside_the_board():
    faint, plain = (weighed((-2, 5), odds=odds)[0].presence for odds in (3, 9))

    assert faint < 0.5 < plain


def test_a_die_over_a_checker_is_on_it_when_the_reader_cannot_tell():
    (die,) = weighed((3, 2), lies=(0, -9, 0, -9), odds=9, checkers=[(3.1, 2.1)])

    assert die.lie is Lie.ON_CHECKER
