"""Measuring vision's errors, and playing them back."""

from dataclasses import replace
from random import Random

from referee.board.slots import likeliest_count
from referee.sighting import Checkers, DieSighting, Lie, Sighting
from tools.sightings.sensor.measuring import measure
from tools.sightings.sensor.playback import MeasuredSensor
from tools.sightings.truth import LyingDie, Tableau

CORNERS = ((0.0, 0.0), (800.0, 0.0), (800.0, 600.0), (0.0, 600.0))
COUNTS = (7, -3, *[0] * 24)
TRUE = Tableau(0.0, COUNTS, (0, 0), (LyingDie(4, Lie.FLAT, (0.3, 0.5)),), False, (0.5, 0.5), 1)


def frame(counts, faces, place=(0.3, 0.5)):
    *slots, light, dark = ({count: 1.0} for count in counts)
    die = DieSighting(faces, {Lie.FLAT: 1.0}, (240.0, 300.0), 20.0, place=place)
    return Sighting(0.0, (die,), CORNERS, Checkers(tuple(slots), light, dark), (0.5, 0.5))


def measured(sighting):
    return measure(0, [replace(sighting, t=index / 5) for index in range(20)], [TRUE])


def played_back(board, flawless):
    return MeasuredSensor([board], 0.2, 20.0, Random(0)).see(flawless)


MISREAD = frame((5, *COUNTS[1:]), (0, 0, 0, 0.3, 0.7, 0))


def test_a_pile_that_was_read_short_is_played_back_short_in_either_colour():
    seen = played_back(measured(MISREAD), frame((3, -7, *COUNTS[2:]), (1, 0, 0, 0, 0, 0)))

    assert [likeliest_count(counts) for counts in seen.checkers.slots[:3]] == [3, -5, 0]


def test_a_die_that_was_misread_is_played_back_with_the_same_doubt_whatever_it_shows():
    (die,) = played_back(measured(MISREAD), frame(COUNTS, (1, 0, 0, 0, 0, 0))).dice

    assert (die.faces[0], die.confidence) == (0.3, 0.7)


def test_a_board_seen_from_the_other_side_with_its_colours_exchanged_has_no_errors():
    turned = (*[0] * 12, -7, 3, *[0] * 12)
    board = measured(frame(turned, (0, 0, 0, 1, 0, 0), place=(0.7, 0.5)))

    assert all(stay.spells[0][1] == {stay.count: 1.0} for stay in board.points)
    assert (board.phantoms, board.dice[0].spells[0][1].faces[3]) == ([], 1)
