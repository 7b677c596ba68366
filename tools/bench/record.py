"""How long a 25-point match takes to open, edit and add to: `python -m tools.bench.record`."""

import gc
import sys
import time
import timeit
from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from referee import PRESETS, edit_reach, parse_play
from referee.events import Corrected, Noted, Played, Rolled, Settings
from referee.rules.position import Roll
from referee.store.store import Store
from tableside.app import assembled
from tableside.host.servers import Servers
from tableside.live.saved_state import SavedState
from tools.sightings.random_match import random_match
from vision.watcher import Watcher

LIMIT_MS = 100


def _cpu_ms(action: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(action, gc.enable, time.process_time, repeat=7, number=1))


def _open(folder: Path, match_id: int) -> None:
    with Store(folder) as store:  # A new one, since a store keeps the last match that it gave.
        store.load(match_id)


def _tap_ms(folder: Path, store: Store, match_id: int, entry: str) -> float:
    revision = len(store.load(match_id).events)

    def tap() -> None:
        nonlocal revision
        edit = {"revision": revision, "action": "correct", "entry": entry, "dice": [6, 1 + revision % 5]}
        revision = client.post(f"/api/matches/{match_id}/actions", json=edit).get_json()["revision"]

    saved = SavedState()
    with assembled(folder, store, Watcher(), saved, Servers(folder, saved, 0)) as parts:
        client = parts.app.test_client()
        return _cpu_ms(tap)


def main() -> bool:
    # Random play with no doubles makes a longer record than people do.
    (match,) = deque(random_match(Settings(length=25), Random(1), cube_rate=0), maxlen=1)
    turns = [turn for game in match.games for turn in game.turns if turn.roll]
    missed = (Rolled(turns[0].player.other, Roll(3, 1)), Played(turns[0].player.other, parse_play("8/5 6/5")))
    inserted = match.insert(turns[0], *missed)
    amendment = Corrected({turns[-1].id: match.standing(turns[-1].id)}, t=0.0)
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        match_id = store.create(match)
        figures = {
            "open": _cpu_ms(lambda: _open(Path(folder), match_id)),
            "correct the first roll through the route, and save it": _tap_ms(
                Path(folder), store, match_id, turns[0].name
            ),
            "correct the first roll": _cpu_ms(lambda: match.correct(turns[0], roll=Roll(6, 5))),
            "strike it, and say what that reaches": _cpu_ms(
                lambda: edit_reach(match, match.strike(turns[0]))
            ),
            "put a turn in before it": _cpu_ms(lambda: match.insert(turns[0], *missed)),
            "undo that": _cpu_ms(inserted.undo),
            "change the length": _cpu_ms(lambda: match.correct_settings(length=21)),
            "change the house rules": _cpu_ms(lambda: match.correct_settings(rules=PRESETS["tavla"])),
            "the camera amends the last turn": _cpu_ms(lambda: match.add(amendment)),
            "add an event": _cpu_ms(lambda: match.add(Noted(""))),
        }
    print(f"a 25-point match of {len(match.games)} games and {len(turns)} turns (limit {LIMIT_MS} ms)")
    for name, figure in figures.items():
        print(f"{name}: {figure:.2f} ms")
    return max(figures.values()) <= LIMIT_MS


if __name__ == "__main__":
    sys.exit(not main())
