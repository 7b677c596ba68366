"""A short run of `python -m tools.laws`."""

import pytest

from referee.record.fold import script
from tools.laws import matches, trials
from tools.laws.trials import BrokenLawError, trial

ONCE_BROKEN = [
    *(500405, 7300327),  # One id held turns of two games.
    *(7300107, 7300881),  # A turn too many bore off the last checker of a game that was then resigned.
    *(7301386, 7301395),  # A roll that was made early had no move.
    *(500, 528),  # A roll that was made early is given its play.
]


@pytest.mark.parametrize("seed", range(20))
def test_the_three_laws_hold_over_random_edits(seed):
    assert trial(seed).total() >= 5


@pytest.mark.parametrize("seed", ONCE_BROKEN)
def test_the_three_laws_hold_where_they_once_broke(seed, monkeypatch):
    for module in (matches, trials):  # These seeds give those matches only with the first five presets.
        monkeypatch.setattr(module, "RULES", module.RULES[:5])

    assert trial(seed).total() >= 5


def test_the_trials_catch_an_edit_that_does_not_settle_its_game(monkeypatch):
    written = script.Script.written
    monkeypatch.setattr(script.Script, "written", lambda self: (written(self)[0], {}))

    with pytest.raises(BrokenLawError, match="law 1"):
        for seed in range(30):
            trial(seed)
