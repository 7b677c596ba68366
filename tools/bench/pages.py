"""The pages and the commands' starts with 5,000 stored matches, and the table with a 25-point match.

python -m tools.bench.pages
"""

import json
import os
import sqlite3
import subprocess
import sys
import time
from collections import deque
from contextlib import closing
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

FEW, MANY = 50, 5000
LIMIT_MS = 100
START_LIMIT = 1.5
_PLAYERS = 200
_MATCHES_AN_EVENT = 100
_PAGES = (
    *("", "setup", "videos", "ruling", "camera", "scoreboard", "matches/77", "api/matches/77"),
    *("matches", "matches?page=60", "matches?player=player+1", "matches?player=play", "matches?player=host"),
    *("dice", "dice?page=60", "dice?player=host", "dice?match=77"),
    *("hall", "api/hall", "event", "event/results.csv", "api/players"),
)


def _fill(folder: Path, count: int) -> int:
    """Copy the rows of ten random records among a club's players, and give the turns of an average one.

    One player is in every second match.
    """
    random, names = Random(1), ("FIRST", "SECOND")
    settings = Settings(names=names, length=5)
    records: list[Match] = [deque(random_match(settings, random, cube_rate=0.002), 1)[0] for _ in range(10)]
    with Store(folder) as store:
        for record in records:
            store.create(record)
    with closing(sqlite3.connect(folder / "tableside.db")) as db, db:
        rows = db.execute("SELECT id, created, settings, summary FROM matches").fetchall()
        for number in range(len(rows) + 1, count + 1):
            source, created, *texts = rows[number % len(rows)]
            first, second = (f"Player {each}" for each in random.sample(range(_PLAYERS), 2))
            chosen, summary = (
                text.replace(names[0], first if number % 2 else "Host").replace(names[1], second)
                for text in texts
            )
            own = {"record_key": f"{number:032}", "event": f"Evening {number // _MATCHES_AN_EVENT}"}
            summary = json.dumps(json.loads(summary) | own)
            db.execute(
                "INSERT INTO matches VALUES (?, ?, ?, ?, ?, NULL, NULL)",
                (number, created, created, chosen, summary),
            )
            db.execute(
                "INSERT INTO events SELECT ?, id, body, photo FROM events WHERE match = ?", (number, source)
            )
    return sum(len(game.turns) for record in records for game in record.games) // len(records)


def _costs_ms(request: Request, times: int) -> list[float]:
    """The CPU time of each request, the server's and the client's together."""
    browser, costs = build_opener(ProxyHandler({})), []
    for _ in range(times):
        began = time.process_time()
        with browser.open(request) as response:
            response.read()
        costs.append(1000 * (time.process_time() - began))
    return costs


def _round_holds(url: str) -> bool:
    """Merge two players, and set twelve tables from names that are all near misses."""
    lines = [f"Playr {2 * n}\tPlayr {2 * n + 1}" for n in range(12)]
    pairings = {"lines": lines, "length": 7, "clock": True, "event": {"name": "Evening 7"}, "replace": [99]}
    merge = {"spelling": "Player 2", "name": "Player 5"}
    holds = True
    for route, body in (("players/merge", merge), ("event/preview", pairings), ("event/round", pairings)):
        request = Request(
            f"{url}api/{route}", json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        (cost,) = _costs_ms(request, 1)
        print(f"/api/{route}: {cost:.0f} ms of CPU")
        holds &= cost <= LIMIT_MS
    return holds


def _pages_hold(folder: Path) -> bool:
    holds = True
    with running(folder, Watcher(), 0) as dashboard:
        _costs_ms(Request(f"{dashboard.url}api/matches/99/resume", method="POST"), 1)
        holds &= _round_holds(dashboard.url)
        for page in _PAGES:
            first, *later = _costs_ms(Request(dashboard.url + page), 6)
            print(f"/{page}: {first:.0f} ms of CPU at first, then a median of {median(later):.0f} ms")
            holds &= max(first, median(later)) <= LIMIT_MS
    return holds


def _cpu_s(command: str, folder: Path) -> float:
    """Of the whole process. `serve` is stopped once it has given its address."""
    options = ["--port", "0", "--no-browser"] if command == "serve" else []
    words = [sys.executable, "-m", "tableside", *command.split(), "--data", str(folder), *options]
    before = os.times()
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        if not process.stdout.readline():
            raise RuntimeError(f"`tableside {command}` gave nothing")
        if options:
            process.terminate()
        process.stdout.read()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _starts_hold(few: Path, many: Path) -> bool:
    holds = True
    for command in ("serve", "matches", "matches --json", "export"):
        runs = [(_cpu_s(command, few), _cpu_s(command, many)) for _ in range(3)]
        small, large = map(min, zip(*runs, strict=True))
        print(f"{command}: {small:.2f} s of CPU with {FEW}, {large:.2f} s with {MANY}: {large / small:.2f}x")
        holds &= large <= START_LIMIT * small
    return holds


def _table_holds(folder: Path) -> bool:
    (match,) = deque(random_match(Settings(length=25), Random(1), cube_rate=0), maxlen=1)
    with Store(folder) as store:
        store.create(match)
    with running(folder, Watcher(), 0) as dashboard:
        _costs_ms(Request(f"{dashboard.url}api/matches/1/resume", method="POST"), 1)
        cost = median(_costs_ms(Request(f"{dashboard.url}api/table"), 21))
    turns = sum(len(game.turns) for game in match.games)
    print(f"/api/table with {turns} turns: a median of {cost:.1f} ms of CPU (limit {LIMIT_MS} ms)")
    return cost <= LIMIT_MS


def main() -> bool:
    with TemporaryDirectory() as scratch:
        few, many, one = (Path(scratch, name) for name in ("few", "many", "one"))
        _fill(few, FEW)
        print(f"{MANY} matches of {_fill(many, MANY)} turns (limits: {LIMIT_MS} ms, {START_LIMIT} times)")
        return all([_pages_hold(many), _starts_hold(few, many), _table_holds(one)])


if __name__ == "__main__":
    sys.exit(not main())
