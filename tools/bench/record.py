"""How long a 25-point match takes to open, correct and add to: `python -m tools.bench.record`."""

import gc
import sys
import time
import timeit
from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from referee.record.events import Noted, Settings
from referee.record.store import Store
from referee.rules.position import Roll
from tools.sightings.random_match import random_match

LIMIT_MS = 100


def _cpu_ms(action: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(action, gc.enable, time.process_time, repeat=7, number=1))


def main() -> bool:
    # Random play with no doubles makes a longer record than people do.
    (match,) = deque(random_match(Settings(length=25), Random(1), cube_rate=0), maxlen=1)
    turns = [turn for game in match.games for turn in game.turns if turn.roll]
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        match_id = store.create(match)
        figures = {
            "open": _cpu_ms(lambda: store.load(match_id)),
            "correct the first roll": _cpu_ms(lambda: match.correct(turns[0], roll=Roll(6, 5))),
            "add an event": _cpu_ms(lambda: match.add(Noted(""))),
        }
    print(f"a 25-point match of {len(match.games)} games and {len(turns)} turns (limit {LIMIT_MS} ms)")
    for name, figure in figures.items():
        print(f"{name}: {figure:.2f} ms")
    return max(figures.values()) <= LIMIT_MS


if __name__ == "__main__":
    sys.exit(not main())
