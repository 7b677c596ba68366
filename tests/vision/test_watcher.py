from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.sighting import Advice
from tests.vision import scenes
from tests.vision.scenes import bumped
from vision import board_reader, nets
from vision.board.locate import align
from vision.geometry import BoardView
from vision.spotter import spot
from vision.watcher import Watcher


def watch(frames, watcher=None, fps=10):
    watcher = watcher or Watcher()
    return [watcher.look(frame, index / fps) for index, frame in enumerate(frames)]


def values(sighting):
    return sorted(die.value for die in sighting.dice)


def test_dice_are_listed_only_once_at_rest(turn):
    assert [values(seen) for seen in watch(turn[:14])] == [[]] * 11 + [[1, 3]] * 3


def test_a_point_under_a_hand_is_hidden_rather_than_misread(turn):
    seen = [scenes.counts(sighting) for sighting in watch(turn)]
    eight, five = ({counts[slot] for counts in seen} for slot in (19, 16))

    assert (eight, five) == ({3, 2, None}, {0, 1, None})
    assert (seen[-1][19], seen[-1][16]) == (2, 1)


def test_noise_and_a_change_of_exposure_run_no_net(turn, monkeypatch):
    watcher, rng = Watcher(), np.random.default_rng(0)
    first = watch(turn[:4], watcher)[-1]
    monkeypatch.setattr(nets, "session", lambda name: pytest.fail(f"the {name} was run"))

    for index, gain in enumerate((1, 1.05, 1.1, 0.9, 0.8), 4):
        noisy = (turn[0] * gain + rng.normal(0, 3, turn[0].shape)).clip(0, 255).astype(np.uint8)
        assert watcher.look(noisy, index / 10).checkers is first.checkers


@pytest.mark.parametrize(
    ("given", "degrees", "shift"), [(False, 1, (5, 3)), (True, 2, (22, -9)), (False, 14, (150, 0))]
)
def test_a_bumped_board_is_followed(turn, given, degrees, shift):
    before = watch(turn[:1])[0].corners
    moved, matrix = bumped(turn[12], degrees, shift)

    after = watch([turn[12]] * 3 + [moved] * 20, Watcher(before if given else None))[-1]

    assert np.abs(after.corners - cv2.transform(np.array([before]), matrix)[0]).max() < 5
    assert (scenes.counts(after), values(after)) == (scenes.START, [1, 3])


def test_a_board_that_is_pushed_across_a_patterned_cloth_is_followed(turn):
    before = watch(turn[:1])[0].corners
    cloth = np.random.default_rng(0).integers(0, 255, (144, 256, 3), np.uint8).repeat(4, 0).repeat(4, 1)
    outline = np.mean(before, 0) + 1.06 * (before - np.mean(before, 0))
    board = cv2.fillConvexPoly(np.zeros_like(cloth), outline.astype(int), (1, 1, 1))
    here, there = (
        np.where(bumped(board, 0, shift)[0], bumped(turn[0], 0, shift)[0], cloth)
        for shift in ((0, 0), (24, 8))
    )

    after = watch([here] * 3 + [there] * 20)[-1]

    assert np.abs(np.subtract(after.corners, before) - (24, 8)).max() < 5
    assert scenes.counts(after) == scenes.START


def test_a_bump_does_not_let_the_pattern_of_points_slip_one_out(turn, monkeypatch):
    def slipped(image, view, gain):
        found = align(image, view, gain)
        return replace(found, view=BoardView(np.add(found.view.corners, (view.unit_px, 0)), view.size_px))

    monkeypatch.setattr("vision.watcher.align", slipped)

    after = watch([turn[12]] * 3 + [bumped(turn[12])[0]] * 20)[-1]

    assert scenes.counts(after) == scenes.START


def test_a_covered_camera_is_reported_and_the_board_found_again(turn):
    seen = watch([turn[0]] * 3 + [np.full_like(turn[0], 30)] * 15 + [turn[12]] * 15)

    assert seen[17].checkers is None and seen[17].advice[0] is Advice.OUT_OF_VIEW
    assert (scenes.counts(seen[-1]), values(seen[-1]), seen[-1].advice) == (scenes.START, [1, 3], ())


def test_a_board_brought_in_later_is_found(turn):
    seen = watch([np.full_like(turn[0], 120)] * 4 + [turn[0]] * 12)

    assert seen[3].corners is None
    assert scenes.counts(seen[-1]) == scenes.START


def test_a_phone_turned_upright_starts_afresh(turn):
    upright = cv2.rotate(turn[0], cv2.ROTATE_90_CLOCKWISE)

    last = watch([turn[0]] * 2 + [upright] * 2)[-1]

    assert (last.size_px, scenes.counts(last)) == (scenes.SIZE[::-1], scenes.START)


def test_a_camera_that_shakes_until_it_blurs_is_named(turn):
    shaken = cv2.blur(bumped(turn[0], 0.5, (6, 6))[0], (25, 25))

    assert watch([turn[0], shaken] * 24)[-1].advice[0] is Advice.SHAKING


def test_a_board_knocked_in_mid_play_is_never_read_out_of_place(turn):
    frames = turn[:22] + [bumped(frame, 0, (24, 0))[0] for frame in turn[22:]]

    seen = [scenes.counts(sighting) for sighting in watch(frames)]

    unmoved = [slot for slot in range(24) if slot not in (16, 19)]
    assert all(counts[slot] in (scenes.START[slot], None) for counts in seen for slot in unmoved)
    assert (seen[-1][19], seen[-1][16]) == (2, 1)


def test_dice_are_read_through_a_camera_that_sways_on_its_stand(turn):
    frames = [
        bumped(frame, 0, (np.sin(index), np.cos(index / 2)))[0] for index, frame in enumerate(turn[:20])
    ]

    seen = watch(frames)

    assert [values(sighting) for sighting in seen[12:]] == [[1, 3]] * 8
    assert scenes.counts(seen[-1]) == scenes.START


def test_a_die_that_the_spotter_cannot_see_is_found_by_the_change_that_it_makes(turn, monkeypatch):
    def blind_to_dice(picture, gain):
        maps = spot(picture, gain)
        maps[nets.Spot.DIE] = 0
        return maps

    monkeypatch.setattr(board_reader, "spot", blind_to_dice)

    assert values(watch(turn[:14])[-1]) == [1, 3]


def test_a_die_too_noisy_for_one_frame_is_read_from_many(turn):
    rng = np.random.default_rng(1)
    small = cv2.resize(turn[12], None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    noisy = [(small + rng.normal(0, 30, small.shape)).clip(0, 255).astype(np.uint8) for _ in range(20)]

    first, *_, last = watch(noisy)

    assert values(last) == [1, 3]
    assert sum(die.confidence for die in last.dice) > sum(die.confidence for die in first.dice)


def test_a_cut_in_the_footage_is_told_from_a_hand_at_work(turn):
    assert not any(sighting.cut for sighting in watch(turn))
    assert sum(sighting.cut for sighting in watch([turn[0]] * 5 + [turn[-1]] * 5)) == 1


@pytest.mark.parametrize("mistake", ["far out", "a quarter turn"])
def test_wrong_corners_are_put_right_or_warned_of(turn, mistake):
    true = watch(turn[:1])[0].corners
    rings = ((205, 115), (819, 115), (819, 461), (205, 461))

    last = watch(turn[:4], Watcher(rings if mistake == "far out" else (*true[1:], true[0])))[-1]

    is_right = last.checkers is not None and sorted(map(abs, scenes.counts(last))) == sorted(
        map(abs, scenes.START)
    )
    assert is_right or any("corners" in str(advice.message) for advice in last.advice)


def test_a_hand_at_work_in_footage_that_repeats_its_pictures_is_no_cut(turn):
    stuttering = [frame for frame in turn for _ in range(2)]

    assert not any(sighting.cut for sighting in watch(stuttering, fps=20)[56:])


def test_the_last_frame_is_read_though_it_has_not_come_to_rest(turn):
    watcher = Watcher()
    hurried = watch([*turn[:14], turn[-1]], watcher)[-1]

    last = watcher.last_look(turn[-1])

    assert (scenes.counts(hurried)[19], scenes.counts(last)[19], scenes.counts(last)[16]) == (None, 2, 1)
    assert watcher.last_look(turn[-1]) is None


def test_a_blot_that_changes_only_in_colour_is_counted_again():
    players, frames = scenes.table()
    players.move(Player.DARK, Move(24, 20, False))
    players.wait(0.5)
    before = frames[-1]
    players.move(Player.LIGHT, Move(8, 5, True))
    players.move(Player.DARK, Move(25, 24, False))
    players.wait(0.5)
    watcher = Watcher()
    watch([before], watcher)
    ((x, y),) = watcher.places().checkers_px[16]
    blot, after = np.s_[int(y) - 25 : int(y) + 25, int(x) - 25 : int(x) + 25], before.copy()
    after[blot] = frames[-1][blot]

    seen = watch([before] * 3 + [after] * 6)

    assert [scenes.counts(sighting)[16] for sighting in (seen[2], seen[-1])] == [-1, 1]


def test_a_checker_at_the_middle_of_a_bar_of_its_own_colour_is_counted(turn):
    players, frames = scenes.table()
    players.move(Player.DARK, Move(24, 20, False))
    players.move(Player.LIGHT, Move(8, 5, True))
    players.wait(0.5)

    assert watch([turn[0]] * 3 + [frames[-1]] * 8)[-1].checkers.bar_dark[1] > 0.8


@pytest.mark.parametrize("shape", [(3, 2000, 3), (2000, 1, 3)])
def test_a_mere_strip_of_a_picture_shows_no_board(shape):
    assert Watcher().look(np.zeros(shape, np.uint8), 0).corners is None


def test_fast_frames_are_read_before_the_dice_count_as_at_rest(turn, monkeypatch):
    watcher = Watcher()
    waiting = watch([turn[0]] * 3 + [turn[8]] + [turn[12]] * 5, watcher, fps=30)[-1]
    monkeypatch.setattr(board_reader, "spot", lambda *_: pytest.fail("the spotter was run late"))

    assert (values(waiting), values(watcher.look(turn[12], 9 / 30))) == ([], [1, 3])


def fidgeting(frames):
    """The frames with something that never stops moving between the dice."""
    return [
        cv2.circle(frame.copy(), (615 + 20 * (index % 2), 280), 9, (255, 0, 255), -1)
        for index, frame in enumerate(frames)
    ]


def test_a_play_is_read_within_a_second_though_a_hand_goes_on_moving(turn):
    seen = watch(turn[:13] + fidgeting([turn[-1]] * 9))

    assert scenes.counts(seen[-1])[19] == 2


def test_what_pauses_only_briefly_in_mid_play_is_not_read(turn, monkeypatch):
    watcher = Watcher()
    watch(turn[:13], watcher)
    monkeypatch.setattr(board_reader, "spot", lambda *_: pytest.fail("the spotter was run"))

    for index, frame in enumerate(fidgeting([turn[-1]] * 4 + [turn[12]] * 8), 13):
        watcher.look(frame, index / 10)


def test_the_board_is_read_at_once_when_the_dice_are_lifted_though_a_hand_goes_on_moving(turn):
    seen = watch(turn[:13] + fidgeting([turn[-1]] * 5 + [turn[0]] * 8))

    assert (values(seen[17]), values(seen[-1]), scenes.counts(seen[-1])) == ([1, 3], [], scenes.START)


def test_a_second_pair_of_dice_is_seen_at_once_though_a_hand_goes_on_moving(turn):
    both = turn[12].copy()
    for left, die in zip((330, 390), watch(turn[12:13])[0].dice, strict=True):
        x, y = (round(n) - 16 for n in die.centre_px)
        both[260:292, left : left + 32] = turn[12][y : y + 32, x : x + 32]

    assert len(watch(turn[:13] + fidgeting([both] * 8))[-1].dice) == 4
