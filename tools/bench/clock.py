"""How soon a press shows, and how true the clock is over a bad network: `python -m tools.bench.clock`.

It needs Node and Chromium.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import click
from flask.testing import FlaskClient

from referee.record.clock import wall
from referee.store.store import Store
from tableside.app import assembled, running
from tableside.host.servers import Servers
from tableside.live.saved_state import SavedState
from vision.watcher import Watcher

_Figure = tuple[str, float, float | None]  # Its name, value and limit.

_PHONE_SCRIPT = Path(__file__).with_name("clock_phone.mjs")
_START_MS = 1_800_000_000_000
_PRESSES = 60
# Notes when a finger lands, and when the frame that first shows each change of sides has been drawn.
_WATCH = """(selector) => {
  const now = () => performance.timeOrigin + performance.now();
  Object.assign(window, { landed: [], shown: [] });
  addEventListener("pointerdown", (event) => landed.push(performance.timeOrigin + event.timeStamp), true);
  const side = () => [...document.querySelectorAll(selector)].findIndex((e) => e.matches(".running"));
  let last = side();
  new MutationObserver(() => {
    if (side() !== last) requestAnimationFrame(() => setTimeout(() => shown.push(now())));
    last = side();
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@contextmanager
def _dashboard(folder: Path) -> Iterator[FlaskClient]:
    saved = SavedState(folder)
    with (
        Store(folder, exclusive=True) as store,
        assembled(folder, store, Watcher(), saved, Servers(folder, saved, 0)) as parts,
    ):
        yield parts.app.test_client()


def simulated_match(seed: int, length: int) -> dict[str, Any]:
    """What clock_phone.mjs counted, with `worst_kept_ms`: how far the record's times are from the truth."""
    asked: dict[str, Any] = {"ms": _START_MS}
    command = [
        "node",
        str(_PHONE_SCRIPT),
        json.dumps({"seed": seed, "length": length, "start_ms": _START_MS}),
    ]
    with (
        TemporaryDirectory() as folder,
        patch.object(wall, "now_ms", lambda: asked["ms"]),
        ExitStack() as server,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as phone,
    ):
        assert phone.stdin and phone.stdout
        client = server.enter_context(_dashboard(Path(folder)))
        client.post("/api/matches", json={"names": ["", ""], "length": length, "clock": True})
        for line in phone.stdout:
            asked = json.loads(line)
            if asked.get("restart"):
                server.close()
                client = server.enter_context(_dashboard(Path(folder)))
            method = "POST" if "body" in asked else "GET"
            answer = client.open(asked.get("path", "/api/scoreboard"), method=method, json=asked.get("body"))
            print(
                json.dumps({"status": answer.status_code, "json": answer.json}), file=phone.stdin, flush=True
            )
    counted: dict[str, Any] = asked["done"]
    kept = zip(answer.get_json()["match"]["clock"]["left_s"], counted["truth_ms"], strict=True)
    return counted | {"worst_kept_ms": max(abs(1000 * left_s - true_ms) for left_s, true_ms in kept)}


def _trueness(seeds: range) -> list[_Figure]:
    matches = [simulated_match(seed, 25) for seed in seeds]
    totals = ("presses", "offline", "outages", "reloads", "restarts")
    return [
        *((f"{name}, in {len(seeds)} matches", sum(each[name] for each in matches), None) for name in totals),
        ("actions that the server refused", sum(each["refused"] for each in matches), 0),
        ("the record's worst error at a match's end (ms)", max(m["worst_kept_ms"] for m in matches), 100),
        ("the page's worst error at any press (ms)", max(m["worst_shown_ms"] for m in matches), 100),
    ]


def _promptness() -> list[_Figure]:
    from playwright.sync_api import sync_playwright  # Here, so that the simulation needs no browser.

    with (
        TemporaryDirectory() as folder,
        running(Path(folder), Watcher(), 0) as dashboard,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        clock, other = (browser.new_page(viewport={"width": 390, "height": 844}) for _ in range(2))
        site = dashboard.url.rstrip("/")
        clock.request.post(f"{site}/api/matches", data={"names": ["", ""], "length": 25, "clock": True})
        for page, path, selector in ((clock, "clock", ".half"), (other, "scoreboard", ".time")):
            page.goto(f"{site}/{path}")
            page.locator(selector).first.wait_for()
            page.evaluate(_WATCH, selector)
        for number in range(_PRESSES):
            clock.locator(f"#half-{number % 2}").click()
            clock.wait_for_timeout(400)
        landed = clock.evaluate("landed")
        figures: list[_Figure] = []
        for page, where, limit in ((clock, "the pressing device", 50), (other, "the scoreboard", 200)):
            waits = [shown - at for at, shown in zip(landed, page.evaluate("shown"), strict=True)]
            figures.append((f"a press shows on {where}, median (ms)", median(waits), None))
            figures.append((f"a press shows on {where}, slowest of {_PRESSES} (ms)", max(waits), limit))
        browser.close()
    return figures


@click.command()
@click.option("--matches", default=1, help="How many 25-point matches to simulate.")
@click.option("--seed", default=200, help="That of the first match.")
def main(matches: int, seed: int) -> None:
    """Measure the clock against its limits."""
    figures = [*_promptness(), *(_trueness(range(seed, seed + matches)) if matches else ())]
    for name, value, limit in figures:
        verdict = "" if limit is None else f" ({'OVER' if value > limit else 'limit'} {limit})"
        click.echo(f"{name}: {value:.0f}{verdict}")
    sys.exit(any(limit is not None and value > limit for _, value, limit in figures))


if __name__ == "__main__":
    main()
