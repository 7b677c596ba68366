"""A short run of the follower's benchmark."""

from collections import Counter

import pytest

from referee.files import read_match
from tools.bench.follower import bars, follow


@pytest.mark.parametrize("fps", [2, 10])
def test_noisy_sightings_of_real_matches_are_followed_to_the_bars(shared_data, fps):
    total = Counter()
    for seed, name in enumerate(["xg-01.txt", "galaxy-02.txt", "studio-04.txt"]):
        total.update(follow(read_match((shared_data / "matches" / name).read_bytes()), seed, fps))
    assert total["turns"] > 500
    assert total["illegal"] > 5
    assert [figure for figure, holds in bars(total).items() if not holds] == []
