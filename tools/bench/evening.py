"""A club evening: phones film several tables, by HTTPS, for one `tableside serve`. Linux only."""

import os
import ssl
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from math import ceil, inf
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import click

from referee.store.store import Store
from tableside.host.open_files import allow_open_files
from tools.bench.hall import ask, resident_mb, serving
from tools.bench.phone_films import (
    FPS,
    HELD,
    LEAD_IN,
    PhoneFilm,
    Record,
    phone_films,
    record_alone,
    record_of,
)
from web.guards import COOKIE
from web.ports.tables import MOST_TABLES
from web.roles import Role
from web.serving.limits import OPEN_FILES
from web.serving.pairing import Pairing

_SHOWN_WITHIN_MS, _MOST_MB, _MOST_ADDED, _MOST_GROWTH = 600, 1200, 10, 5  # The last two are percentages.
_LEVEL_AFTER_S = 1800  # A table keeps its last hundred photos, so its memory rises for ten minutes or so.
_MOST_COMPARED_S = 120
_EARLY_S = 0.5  # By which a roll may be read before the truth has its dice at rest.

Figure = tuple[str, float, float | None]  # A name, a value, and the most that it may be.


@dataclass(frozen=True, slots=True)
class Showing:
    """One match: the first `frames` of a film."""

    match_id: int
    frames: int
    began: float


@dataclass(slots=True)
class FilmedTable:
    """A phone that sends a film over and over, each time for a new match, and the table's own page."""

    film: PhoneFilm
    cookie: str
    showings: list[Showing] = field(default_factory=list)
    rolls: list[tuple[float, list[int]]] = field(default_factory=list)  # As the page was given them.
    due: int = 0  # Frames.
    sent: int = 0
    was_slowed: bool = False

    def send(self, connection: HTTPConnection, frames: int, began: float) -> None:
        """As the camera's page: one frame is on its way at a time, and those that are late are left out."""
        post = partial(ask, connection, cookie=self.cookie)
        post("/api/camera", {"source": "phone", "phone": "bench"})
        while frames > -LEAD_IN - HELD:
            shown, index, match_id = min(max(frames, 1), self.film.frames), -LEAD_IN, None
            began += LEAD_IN / FPS
            while index < shown + HELD:
                time.sleep(max(began + index / FPS - time.monotonic(), 0))
                if index >= 0 and match_id is None:
                    terms = {"names": ["", ""], "length": self.film.length, "rules": self.film.preset}
                    match_id = post("/api/matches", terms)["id"]
                    self.showings.append(Showing(match_id, shown, began))
                post("/api/frames?phone=bench", self.film.jpeg(index, shown))
                index, self.sent = max(index + 1, int((time.monotonic() - began) * FPS)), self.sent + 1
            self.due += LEAD_IN + shown + HELD
            frames, began = frames - shown - LEAD_IN - HELD, began + (shown + HELD) / FPS
            # Takes the match off the table, before the film jumps back to its start.
            post("/api/matches", {"names": ["", ""], "length": 1, "mode": "tapped_plays"})

    def see(self, view: Any) -> None:
        self.was_slowed |= view["camera"]["slowed"] is not None
        if view["match"] and view["match"]["dice"]:
            self.rolls.append((time.monotonic(), sorted(view["match"]["dice"])))

    def waits_s(self) -> Iterator[float]:
        """For each true roll, from the dice's rest until the page had it. Infinite if it never did."""
        for showing in self.showings:
            rests = [(showing.began + t, dice) for t, dice in self.film.rolls if t < showing.frames / FPS - 1]
            for (at, dice), (next_at, _) in zip(rests, [*rests[1:], (inf, [])], strict=False):
                shown = (when for when, seen in self.rolls if seen == dice and at - _EARLY_S < when < next_at)
                yield next(shown, inf) - at


@dataclass(slots=True)
class Evening:
    tables: list[FilmedTable]
    cpu_s: list[float] = field(default_factory=list)  # The server's, at each second since the phones began.
    memory_mb: list[float] = field(default_factory=list)
    records: list[tuple[PhoneFilm, int, Record]] = field(default_factory=list)  # With the frames shown.


def _follow(
    connection: HTTPConnection, path: str, cookie: str, see: Callable[[Any], object], over: threading.Event
) -> None:
    version = ""
    try:
        while not over.is_set():
            see(view := ask(connection, f"{path}&after={version}", cookie=cookie))
            version = view["version"]
    except (OSError, HTTPException):
        if not over.is_set():
            raise


def _cpu_s(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _play(films: list[PhoneFilm], seconds: int, spectators: int) -> Evening:
    over, pages = threading.Event(), list[Future[None]]()
    with TemporaryDirectory() as folder:
        with ExitStack() as stack:
            connections = stack.enter_context(ExitStack())
            threads = stack.enter_context(ThreadPoolExecutor(2 * len(films) + spectators))
            pid, port, phones_port = stack.enter_context(serving(folder))
            stack.callback(over.set)
            with closing(HTTPConnection("127.0.0.1", port)) as computer:
                ids = [1, *(ask(computer, "/api/tables", {"name": ""})["id"] for _ in films[1:])]
            pairing = Pairing(Path(folder))
            trusting = ssl.create_default_context(cafile=pairing.certificate)

            def connect() -> HTTPConnection:
                return connections.enter_context(
                    closing(HTTPSConnection("localhost", phones_port, context=trusting))
                )

            cookies = [f"{COOKIE}={pairing.table_keys(each)[Role.CAMERA]}" for each in ids]
            evening = Evening(list(map(FilmedTable, films, cookies)))
            for table in evening.tables:
                pages.append(threads.submit(_follow, connect(), "/api/table?", table.cookie, table.see, over))
            for number in range(spectators):
                path = f"/api/scoreboard?key={pairing.spectator_key}&table={ids[number % len(ids)]}"
                pages.append(threads.submit(_follow, connect(), path, "", bool, over))
            time.sleep(2)  # For the handshakes.
            began = time.monotonic()
            phones = [
                threads.submit(table.send, connect(), seconds * FPS, began + number / FPS / len(ids))
                for number, table in enumerate(evening.tables)
            ]
            while not all(phone.done() for phone in phones):
                evening.cpu_s.append(_cpu_s(pid))
                evening.memory_mb.append(resident_mb(pid))
                time.sleep(max(began + len(evening.cpu_s) - time.monotonic(), 0))
        for each in (*phones, *pages):
            each.result()
        with Store(Path(folder)) as store:
            for table in evening.tables:
                evening.records += [
                    (table.film, each.frames, record_of(store.load(each.match_id))) for each in table.showings
                ]
    return evening


def _cores(evening: Evening, seconds: int) -> float:
    """How many the server used over the first `seconds` of the films."""
    first = LEAD_IN // FPS
    return (evening.cpu_s[first + seconds] - evening.cpu_s[first]) / seconds


def _figures(evening: Evening, seconds: int) -> Iterator[Figure]:
    tables, memory = evening.tables, evening.memory_mb
    alone: dict[tuple[str, int], Record] = {}
    unequal = 0
    for film, frames, record in evening.records:
        if (key := (film.name, frames)) not in alone:
            alone[key] = record_alone(film, frames)
        if record != alone[key]:
            unequal += 1
            click.echo(f"{film.name}, only in company: {[line for line in record if line not in alone[key]]}")
            click.echo(f"{film.name}, only alone: {[line for line in alone[key] if line not in record]}")
    lines = sum(len(record) for _, _, record in evening.records)
    yield f"of {len(evening.records)} records with {lines} lines, unlike the table's alone", unequal, 0
    waits = sorted(1000 * wait for table in tables for wait in table.waits_s()) or [inf]
    yield f"half of {len(waits)} rolls show within (ms)", waits[len(waits) // 2], None
    yield "95% of them show within (ms)", waits[ceil(0.95 * len(waits)) - 1], _SHOWN_WITHIN_MS
    yield "rolls that never showed as the dice to play", waits.count(inf), None
    yield (
        "frames that the phones had to leave out (%)",
        100 - 100 * sum(each.sent for each in tables) / sum(each.due for each in tables),
        None,
    )
    yield "tables that said the computer cannot keep up", sum(table.was_slowed for table in tables), None
    yield "CPU time for a second of one table (ms)", 1000 * _cores(evening, seconds) / len(tables), None
    yield "the server's most memory (MB)", max(memory), _MOST_MB
    quarter = len(memory) // 4
    growth = 100 * (mean(memory[-quarter:]) / mean(memory[quarter : 2 * quarter]) - 1)
    yield (
        "its growth from the second quarter to the last (%)",
        growth,
        _MOST_GROWTH if seconds >= _LEVEL_AFTER_S else None,
    )


def _added(evening: Evening, unwatched: Evening, seconds: int, spectators: int) -> Iterator[Figure]:
    cpu = _cores(evening, seconds) / _cores(unwatched, seconds)
    memory = max(evening.memory_mb[:seconds]) / max(unwatched.memory_mb[:seconds])
    yield f"CPU time that {spectators} spectators add (%)", 100 * (cpu - 1), _MOST_ADDED
    yield "memory that they add (%)", 100 * (memory - 1), _MOST_ADDED


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seconds", type=click.IntRange(10), default=300, show_default=True, help="Of play.")
@click.option("--tables", type=click.IntRange(1, MOST_TABLES), default=6, show_default=True)
@click.option("--spectators", type=click.IntRange(0, 200), default=100, show_default=True)
@click.option("--width", type=click.IntRange(640, 1920), help="Scale the films to so many pixels.")
def main(data: Path, seconds: int, tables: int, spectators: int, width: int | None) -> None:
    """Measure an evening against its limits, and exit with 1 on a miss. DATA is the reference data.

    Its first two minutes are then played again with no spectators, to find what those add.
    """
    allow_open_files(OPEN_FILES)
    with TemporaryDirectory() as folder:
        films = phone_films(data, Path(folder), tables, seconds * FPS, width)
        evening, compared_s = _play(films, seconds, spectators), min(seconds, _MOST_COMPARED_S)
        added = _added(evening, _play(films, compared_s, 0), compared_s, spectators) if spectators else ()
        figures = [*_figures(evening, seconds), *added]
    for name, value, limit in figures:
        verdict = "" if limit is None else f" ({'OVER' if value > limit else 'limit'} {limit:g})"
        click.echo(f"{name}: {value:.4g}{verdict}")
    sys.exit(any(limit is not None and value > limit for _, value, limit in figures))


if __name__ == "__main__":
    main()
