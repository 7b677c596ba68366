from dataclasses import replace

import numpy as np
import pytest

from referee.rules.throws import Reason
from referee.sighting import Checkers, DieSighting, Lie, Seat, Sighting
from tools.bench.scenes import tally
from tools.bench.staging import StagedThrow, still

CORNERS = ((0, 0), (400, 0), (400, 300), (0, 300))
COUNTS = [2, 0, -3, *[0] * 20, 5]
TRUTH = StagedThrow(
    np.zeros(0), np.array(CORNERS), np.array(COUNTS), np.zeros(24), Seat.NEAR, None, (3, 3), True
)


def seen(counts=COUNTS, lie=Lie.FLAT, corners=CORNERS):
    die = DieSighting((0, 0, 1, 0, 0, 0), {lie: 1.0}, (300, 150), 15, place=(0.7, 0.5), half=Seat.NEAR)
    slots = tuple(None if count is None else {count: 1.0} for count in counts)
    return Sighting(0, (die, die), corners, Checkers(slots, {0: 1.0}, {0: 1.0}))


@pytest.mark.parametrize(
    ("sighting", "right"),
    [
        (seen(), 24),
        (seen([1, *COUNTS[1:]]), 23),
        (seen([2, None, *COUNTS[2:]]), 23),
        (seen(corners=np.add(CORNERS, (30, 0)).tolist()), 0),
    ],
)
def test_a_visible_point_is_wrong_if_miscounted_hidden_or_misplaced(sighting, right):
    assert tally(TRUTH, sighting)["points"] == right


def test_a_call_counts_for_a_fault_only_if_it_names_it_and_against_a_valid_throw():
    cocked = seen(lie=Lie.COCKED)

    assert tally(TRUTH, cocked)["accused"] == 1
    assert [
        tally(replace(TRUTH, fault=fault), cocked)["named"] for fault in (Reason.COCKED, Reason.SPLIT)
    ] == [1, 0]


def test_a_staged_scene_depends_on_its_seed_alone():
    first, second = (still(np.random.default_rng(5)) for _ in range(2))

    assert np.array_equal(first.picture, second.picture)
