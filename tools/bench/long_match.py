"""Whether following keeps to the same memory and pace through a 25-point match. Needs Linux.

python -m tools.bench.long_match
"""

import resource
import sys
import time
from collections import deque
from random import Random

from referee.events import Settings
from referee.follow import Follower
from referee.record.match import Match
from referee.sighting import Sighting
from tools.sightings.acting import act_out
from tools.sightings.habits import Habits
from tools.sightings.noise import USUAL
from tools.sightings.random_match import random_match
from tools.sightings.table import SimulatedTable

_MOST_GROWTH = 1.1  # From half way, when the caches are full. The record itself has to grow.
_HABITS = Habits(quick=True, seen_late=0.2, never_seen=0.02, slides=0.1, fidgets=0.4)


class _TimedFollower(Follower):
    seconds = 0.0  # Of its own CPU time.

    def see(self, sighting: Sighting, match: Match) -> Match:
        began = time.thread_time()
        followed = super().see(sighting, match)
        self.seconds += time.thread_time() - began
        return followed


def main() -> bool:
    # Random play with no doubles makes a longer record than people do.
    (played,) = deque(random_match(Settings(length=25), Random(1), cube_rate=0), maxlen=1)
    follower, games, peaks = _TimedFollower(), played.games, []
    table = SimulatedTable(Match(Settings(rules=_HABITS.rules)), fps=5, noise=USUAL, follower=follower)
    for quarter in range(4):
        follower.seconds = 0.0
        truth = act_out(table, games[len(games) * quarter // 4 : len(games) * (quarter + 1) // 4], _HABITS)
        table.tableaux.clear()  # The simulator's memory is not the follower's.
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
        turns = len(truth.turns)
        print(f"{turns} turns: {1000 * follower.seconds / turns:.1f} ms a turn, peak {peaks[-1]:.0f} MB")
    return peaks[-1] <= _MOST_GROWTH * peaks[1]


if __name__ == "__main__":
    sys.exit(not main())
