from dataclasses import replace

import pytest

from referee.follow.observe.throws import ThrowFinder
from referee.sighting import DieSighting, Lie, Seat, Sighting

CORNERS = ((0, 0), (800, 0), (800, 600), (0, 600))
EVERYWHERE = ((0, 0, 800, 600),)


class Film:
    def __init__(self, fps, board=True):
        self.fps, self.board, self.frame, self.opening = fps, board, 0, False
        self.throws, self.found, self.reported_t = ThrowFinder(), [], []

    def show(self, seconds, *dice, **more):
        """Each die is (value, x, y)."""
        seen = tuple(self.die(*die) for die in dice)
        for _ in range(max(round(seconds * self.fps), 1)):
            t = self.frame / self.fps
            self.frame += 1
            if throw := self.throws.see(
                Sighting(t, seen, CORNERS if self.board else None, **more), self.opening
            ):
                self.found.append(throw)
                self.reported_t.append(t)
        return self

    def die(self, value, x, y):
        faces = tuple(float(face == value) for face in range(1, 7))
        if not self.board:
            return DieSighting(faces, {Lie.FLAT: 1.0}, (x, y), 20)
        half = None if y < 0 else Seat.NEAR if x > 400 else Seat.FAR
        return DieSighting(
            faces, {Lie.FLAT if half else Lie.OFF_BOARD: 1.0}, (x, y), 20, 1.0, (x / 800, y / 600), half
        )

    def hand(self, seconds=1.0):
        return self.show(seconds, hand=True, moving=True, blind_px=EVERYWHERE)

    def tumble(self, seconds=0.5, *dice):
        return self.show(seconds, *dice, moving=True)

    @property
    def values(self):
        return [sorted(die.value for die in throw.dice) for throw in self.found]


@pytest.fixture(params=[2, 10, 30])
def film(request):
    return Film(request.param)


@pytest.fixture
def tray():
    return Film(30, board=False)


A, B = (3, 500, 300), (5, 600, 250)


def test_dice_lying_in_the_first_frame_are_one_throw_however_long_they_lie(film):
    assert film.show(100, A, B).values == [[3, 5]]


def test_a_throw_is_reported_as_soon_as_its_second_die_is_listed(film):
    film.tumble(0.5).tumble(0.5, A).show(1, A, B)
    assert (film.values, film.reported_t) == ([[3, 5]], [1.0])


def test_dice_covered_and_uncovered_are_not_thrown_again(film):
    assert film.show(1, A, B).hand(8).show(1, A, B).values == [[3, 5]]
    assert film.found[0].lifted_t is None


def test_dice_slid_aside_are_not_thrown_again_and_are_still_watched(film):
    assert film.show(1, A, B).hand().show(1, (3, 700, 300), (5, 730, 310)).values == [[3, 5]]
    assert film.found[0].lifted_t is None
    film.hand().show(1)
    assert film.found[0].lifted_t == pytest.approx(4.0)


def test_one_die_slid_or_knocked_over_is_no_throw(film):
    assert film.show(1, A, B).hand().show(3, A, (5, 700, 400)).hand().show(3, A, (2, 450, 400)).values == [
        [3, 5]
    ]


def test_a_die_carried_over_the_bar_before_its_twin_is_no_third_die(film):
    assert film.show(0.5, A, B).show(1, A, (5, 200, 250)).values == [[3, 5]]


def test_the_same_numbers_thrown_again_are_a_new_throw(film):
    film.show(1, A, B).hand().show(1).tumble().show(1, (5, 520, 350), (3, 700, 200))
    assert film.values == [[3, 5], [3, 5]]


def test_the_same_numbers_in_the_other_half_are_a_new_throw(film):
    assert len(film.show(1, A, B).hand().show(1, (3, 100, 300), (5, 200, 250)).found) == 2


def test_a_new_throw_needs_no_hand_or_empty_frame_before_it(film):
    assert film.show(1, A, B).show(1, (1, 500, 300), (2, 600, 250)).values == [[3, 5], [1, 2]]


def test_a_second_pair_lying_about_is_no_part_of_a_throw(film):
    assert film.show(3, A, B).tumble(0.5, A, B).show(1, A, B, (1, 100, 300), (6, 200, 300)).values == [
        [3, 5],
        [1, 6],
    ]


def test_dice_put_down_beside_the_board_are_no_throw(film):
    spares = ((1, 100, -50), (1, 140, -50))
    assert film.show(3, *spares).show(1, *spares, A, B).values == [[3, 5]]


def test_a_die_that_jumps_off_the_board_belongs_to_its_throw(film):
    assert film.tumble().show(2, A, (6, 100, -50)).values == [[3, 6]]


def test_a_die_found_beside_the_board_later_completes_a_lone_one(film):
    assert film.show(2, A).show(1, A, (6, 100, -50)).found[1].completes is film.found[0]


def test_a_lone_die_is_reported_once_its_partner_is_overdue(film):
    assert film.show(0.5, A).values == []
    assert film.show(2, A).values == [[3]]
    assert film.show(2, A, B).found[1].completes is film.found[0]


def test_the_opening_dice_may_land_seconds_apart(film):
    film.opening = True
    assert film.show(4, A).tumble(0.5, A).show(1, A, (6, 100, 300)).values == [[3, 6]]


def test_a_flickering_die_or_phantom_is_no_new_throw(film):
    for _ in range(3):
        film.show(2, A, B).show(2, A).show(0.5).show(1, A, B).show(2, A, B, (1, 100, 100))
    assert film.values == [[3, 5]]


def test_dice_overlooked_for_a_while_were_never_lifted(film):
    assert film.show(1, A, B).hand().show(4).hand().show(1, A, B).values == [[3, 5]]
    assert film.found[0].lifted_t is None


def test_a_bumped_board_is_no_new_throw(film):
    assert film.show(1, A, B).show(1, (3, 520, 315), (5, 620, 265)).values == [[3, 5]]


def test_a_tray_may_hold_any_number_of_dice_that_settle_one_by_one(tray):
    dice = [(value, 100 * value, 100) for value in range(1, 7)]
    for count in range(6):
        tray.tumble(0.2, *dice[:count])
    assert tray.show(1, *dice).values == [[1, 2, 3, 4, 5, 6]]


def test_a_drifting_camera_makes_no_new_throw(tray):
    for step in range(40):
        tray.show(0.1, (3, 100 + 6 * step, 300), (5, 200 + 6 * step, 250))
    assert tray.tumble(1.0).show(1, (3, 450, 330), (5, 550, 280)).values == [[3, 5]]


def test_dice_that_rest_only_briefly_while_something_moves_are_still_a_throw(tray):
    tray.tumble().tumble(0.1, A, B).tumble().tumble(0.1, (1, 100, 100), (1, 300, 100))
    assert tray.values == [[3, 5]]
    assert [die.value for die in tray.throws.finish().dice] == [1, 1]


def test_one_die_that_pauses_while_the_other_tumbles_is_no_throw(tray):
    assert tray.show(1, A, B).tumble().tumble(0.1, (1, 100, 100)).tumble().values == [[3, 5]]


def test_after_an_empty_tray_the_same_numbers_are_a_new_throw_wherever_they_land(tray):
    assert tray.show(1, A, B).show(2).show(1, A, B).values == [[3, 5], [3, 5]]


def test_faint_readings_alone_are_no_throw_in_a_tray(tray):
    faint = (replace(tray.die(*A), presence=0.7), replace(tray.die(*B), presence=0.6))
    assert tray.throws.see(Sighting(0.0, faint)) is None
    assert tray.throws.finish() is None


def test_a_shaken_tray_gives_the_same_numbers_as_a_new_throw(tray):
    assert tray.show(1, A, B).tumble().show(1, (3, 200, 100), (5, 120, 400)).values == [[3, 5], [3, 5]]
