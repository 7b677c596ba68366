import random
import subprocess
import sys
import threading
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.scripted import eventually
from tests.served import Served


def dice_shown(served):
    games = served.api("table")["match"]["games"]
    return [entry["dice"] for game in games for entry in game["entries"]]


def test_serve_resumes_after_kill_9_with_every_event_that_was_shown():
    chance, shown = random.Random(9), []

    def tap_until_killed():
        with suppress(OSError, HTTPException, ValueError):
            while True:
                tap = {"action": "roll", "player": 0, "dice": [chance.randint(1, 6), chance.randint(1, 6)]}
                served.api("matches/1/actions", {"revision": len(shown), **tap})
                shown[:] = dice_shown(served)

    with Served("serve", "--port", 0) as served:
        served.api("matches", {"names": ["", ""], "length": 0, "mode": "rolls_only"})
        for enough in (5, 15):
            tapper = threading.Thread(target=tap_until_killed)
            tapper.start()
            eventually(lambda enough=enough: len(shown) >= enough)
            served.process.kill()
            tapper.join()

            served.restart()

            resumed = dice_shown(served)
            assert resumed[: len(shown)] == shown
            shown[:] = resumed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no polite kill")
def test_second_serve_on_the_same_store_is_told_so_and_the_first_stops_cleanly():
    with Served("serve", "--port", 0) as first:
        command = [sys.executable, "-m", "tableside", "serve", "--port", "0", "--no-browser"]
        second = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)

        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "another Tableside is already using" in second.stderr
        first.process.terminate()
        assert first.process.wait(120) == 0
