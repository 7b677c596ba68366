import shutil

import pytest

from tools.bench.clock import simulated_match


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_page_and_the_record_keep_true_time_over_a_bad_network():
    match = simulated_match(seed=1, length=2)

    assert match["offline"] and not match["refused"]
    assert max(match["worst_shown_ms"], match["worst_kept_ms"]) < 100
