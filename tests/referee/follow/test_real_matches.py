"""A short run of the follower's benchmark."""

from collections import Counter
from itertools import product

from referee.formats import read_match
from tools.bench.follower import follow


def test_noisy_sightings_of_real_matches_are_followed_as_well_as_ever(shared_data):
    total = Counter()
    runs = product(["xg-01.txt", "galaxy-02.txt", "studio-04.txt"], [2, 10])
    for seed, (name, fps) in enumerate(runs):
        total.update(follow(read_match((shared_data / "matches" / name).read_bytes()), seed, fps))
    assert total["turns"] > 1500
    assert total["illegal"] > 20
    assert total["right"] > 0.975 * total["turns"]
    assert (total["runs"], total["stakes wrong"], total["asked twice"]) == (0, 0, 0)
