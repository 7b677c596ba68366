"""How long the Dice and Matches pages take over 500 matches: `python -m tools.bench.pages`."""

import sys
import time
from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from referee.events import Settings
from referee.record.match import Match
from referee.store.store import Store
from tableside.app import running
from tools.sightings.random_match import random_match
from vision.watcher import Watcher

MATCHES = 500
LIMIT_MS = 300
_PLAYERS = 40


def _fill(folder: Path) -> int:
    """Share ten random records among a club's pairs of players, and count the turns."""
    settings, random, turns = Settings(length=5), Random(1), 0
    records = [deque(random_match(settings, random, cube_rate=0.002), maxlen=1)[0].events for _ in range(10)]
    with Store(folder) as store:
        for number in range(MATCHES):
            first, apart = number % _PLAYERS, 1 + number // _PLAYERS
            names = (f"Player {first}", f"Player {(first + apart) % _PLAYERS}")
            match = Match(replace(settings, names=names), random.choice(records))
            store.create(match)
            turns += sum(len(game.turns) for game in match.games)
    return turns


def main() -> bool:
    holds, browser = True, build_opener(ProxyHandler({}))
    with TemporaryDirectory() as folder:
        print(f"{MATCHES} matches of {_fill(Path(folder)) // MATCHES} turns on average (limit {LIMIT_MS} ms)")
        for page in ("dice", "matches"):
            with running(Path(folder), Watcher(), 0) as dashboard:
                costs = []
                for _ in range(4):
                    began = time.process_time()
                    with browser.open(dashboard.url + page) as response:
                        response.read()
                    costs.append(1000 * (time.process_time() - began))
            print(f"/{page}: {costs[0]:.0f} ms of CPU as the first request, and then {max(costs[1:]):.0f} ms")
            holds &= max(costs) <= LIMIT_MS
    return holds


if __name__ == "__main__":
    sys.exit(not main())
