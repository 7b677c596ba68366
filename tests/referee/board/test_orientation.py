from functools import partial

import pytest

from referee.board.counts import START, changed
from referee.board.layout import LAYOUTS
from referee.board.orientation import best_layout, is_the_start
from referee.board.put_back import misplaced
from referee.board.slots import in_slot_order


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_start_is_found_any_way_round_within_the_misfit_allowed(layout):
    one_moved = partial(misplaced, in_slot_order(changed(START, [(5, 4), (4, 1)]), layout))

    assert best_layout(START, one_moved) == (layout, 1)
    assert is_the_start(one_moved, within=1)
    assert not is_the_start(one_moved, within=0)


@pytest.mark.parametrize(("worse_by", "is_kept"), [(3, True), (4, False)])
def test_the_known_layout_is_kept_unless_another_fits_clearly_better(worse_by, is_kept):
    known, other = LAYOUTS[2:]

    def misfit(counts):
        return 0 if counts == in_slot_order(START, other) else worse_by

    assert best_layout(START, misfit, known).layout == (known if is_kept else other)
