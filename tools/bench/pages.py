"""How long the Dice and Matches pages take over 500 matches, and the table with a 25-point match.

python -m tools.bench.pages
"""

import sys
import time
from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from referee.events import Settings
from referee.record.match import Match
from referee.store.store import Store
from tableside.app import running
from tools.sightings.random_match import random_match
from vision.watcher import Watcher

MATCHES = 500
LIMIT_MS = 300
TABLE_LIMIT_MS = 100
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


def _costs_ms(request: Request, times: int) -> list[float]:
    """The CPU time of each request, the server's and the client's together."""
    browser, costs = build_opener(ProxyHandler({})), []
    for _ in range(times):
        began = time.process_time()
        with browser.open(request) as response:
            response.read()
        costs.append(1000 * (time.process_time() - began))
    return costs


def _lists_hold(folder: Path) -> bool:
    holds = True
    print(f"{MATCHES} matches of {_fill(folder) // MATCHES} turns on average (limit {LIMIT_MS} ms)")
    for page in ("dice", "matches"):
        with running(folder, Watcher(), 0) as dashboard:
            costs = _costs_ms(Request(dashboard.url + page), 4)
        print(f"/{page}: {costs[0]:.0f} ms of CPU as the first request, and then {max(costs[1:]):.0f} ms")
        holds &= max(costs) <= LIMIT_MS
    return holds


def _table_holds(folder: Path) -> bool:
    (match,) = deque(random_match(Settings(length=25), Random(1), cube_rate=0), maxlen=1)
    with Store(folder) as store:
        store.create(match)
    with running(folder, Watcher(), 0) as dashboard:
        _costs_ms(Request(f"{dashboard.url}api/matches/1/resume", method="POST"), 1)
        cost = median(_costs_ms(Request(f"{dashboard.url}api/table"), 21))
    turns = sum(len(game.turns) for game in match.games)
    print(f"/api/table with {turns} turns: a median of {cost:.1f} ms of CPU (limit {TABLE_LIMIT_MS} ms)")
    return cost <= TABLE_LIMIT_MS


def main() -> bool:
    with TemporaryDirectory() as many, TemporaryDirectory() as one:
        return all([_lists_hold(Path(many)), _table_holds(Path(one))])


if __name__ == "__main__":
    sys.exit(not main())
