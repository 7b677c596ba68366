from dataclasses import replace

import numpy as np
import pytest

from referee.board.slots import likeliest_count
from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.rules.position import OFF
from referee.sighting import SURE, Checkers
from tests.vision import scenes
from tools.bench.borne_off import bear_off
from vision import nets
from vision.checkers.borne_off import TrayCount, off_chances
from vision.checkers.sets import CheckerSets
from vision.geometry import BoardView
from vision.photo import read_photo
from vision.watcher import Watcher

LIGHT, DARK, FAINT = (2, -5), (2, 5), (0.08, -5)  # A peak's logits: of being there, and of being dark.
TABLE = np.full((480, 640, 3), 120, np.uint8)


def on_the_board(light, dark):
    return Checkers(({light: 1.0}, {-dark: 1.0}, *[{0: 1.0}] * 22), {0: 1.0}, {0: 1.0})


@pytest.fixture
def looks(monkeypatch):
    """The ends that the net is shown. It sees one light checker at each."""
    shown, maps = [], np.full((2, 280, 12), -9, np.float32)
    maps[:, 30, 5] = LIGHT
    monkeypatch.setattr(nets, "run_tray_spotter", lambda end, sets: shown.append(end) or maps)
    monkeypatch.setattr(CheckerSets, "tops", np.array([(230, 230, 230), (30, 30, 30)]))
    return shown


@pytest.fixture
def trays():
    return TrayCount(BoardView([(120, 60), (520, 60), (520, 420), (120, 420)], (640, 480)), CheckerSets())


def test_each_set_is_counted_by_its_own_peaks():
    peaks = np.array([LIGHT] * 3 + [DARK] * 2)

    assert off_chances(peaks, False, 9)[3] > SURE
    assert off_chances(peaks, True, 9)[2] > SURE


def test_a_faint_peak_leaves_the_count_in_doubt():
    assert off_chances(np.array([LIGHT, FAINT]), False, 9) == pytest.approx({1: 0.5, 2: 0.5}, abs=0.01)


def test_a_set_of_which_none_show_has_no_count():
    assert off_chances(np.array([DARK]), False, 9) is None


def test_more_than_are_missing_from_the_board_are_not_believed():
    assert off_chances(np.array([LIGHT] * 3), False, 2) is None


def test_nothing_is_looked_for_while_all_the_checkers_are_on_the_board(trays, looks):
    trays.read(TABLE, 1, on_the_board(15, 15))

    assert not looks


def test_only_an_end_that_has_changed_is_read_again(trays, looks):
    changed = TABLE.copy()
    changed[100:110, 80:100] = 250

    for picture in (TABLE, TABLE, changed):
        trays.read(picture, 1, on_the_board(13, 15))

    assert len(looks) == 3


def test_a_count_is_withdrawn_when_the_board_is_counted_again(trays, looks):
    trays.read(TABLE, 1, counted := on_the_board(13, 15))

    assert trays.added_to(counted, counted).off_light[2] > SURE
    assert trays.added_to(counted, replace(counted)).off_light is None


def test_checkers_on_edge_in_a_tray_are_counted_in_a_photo():
    truth = bear_off(np.random.default_rng([5, 6]))

    seen = read_photo(truth.picture).checkers

    assert likeliest_count(seen.off_dark) == truth.off[1] == 13


def test_a_checker_that_is_borne_off_shows_in_video_once_all_is_still():
    players, frames = scenes.table(fps=1)
    players.wait(0)
    players.move(Player.LIGHT, Move(6, OFF))
    watcher = Watcher()

    seen = [watcher.look(frame, t) for t, frame in enumerate([frames[0], *[frames[-1]] * 3])]

    assert seen[0].checkers.off_light is None
    assert seen[-1].checkers.off_light[1] > SURE
