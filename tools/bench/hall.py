"""A tap and the server's memory while 200 scoreboards wait by HTTPS: `python -m tools.bench.hall`."""

import json
import os
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from tableside.host.open_files import allow_open_files
from web.serving.limits import OPEN_FILES
from web.serving.pairing import Pairing

_PAGES, _TAPS = 200, 11
_SETTLING_S = 1.0  # For every page's request to have begun its wait.


@contextmanager
def serving(folder: str) -> Iterator[tuple[int, int, int]]:
    """Run `tableside serve`, and give its process id, its port and the phones' port."""
    command = [sys.executable, "-m", "tableside", "serve", "--lan", "--port", "0", "--no-browser"]
    with subprocess.Popen([*command, "--data", folder], stdout=subprocess.PIPE, text=True) as serve:
        assert serve.stdout
        try:
            port = urlsplit(serve.stdout.readline().split()[3]).port or 0
            yield serve.pid, port, int(serve.stdout.readline().split()[4].rstrip(":"))
        finally:
            serve.terminate()


def resident_mb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def ask(connection: HTTPConnection, path: str, body: object = None, cookie: str = "") -> Any:
    """The JSON answer to a GET, or to a POST of bytes or of JSON."""
    content = body if body is None or isinstance(body, bytes) else json.dumps(body)
    headers = {"Content-Type": "application/json", "Cookie": cookie}
    connection.request("GET" if body is None else "POST", path, content, headers)
    response = connection.getresponse()
    answer = json.load(response)
    assert response.status < 300, answer
    return answer


def figures() -> list[tuple[str, float, float | None]]:
    """Each figure's name, value and limit. Linux only, for the memory."""
    allow_open_files(OPEN_FILES)
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        began = time.perf_counter()
        pid, port, phones_port = stack.enter_context(serving(folder))
        player = stack.enter_context(closing(HTTPConnection("127.0.0.1", port)))
        ask(player, "/api/table")
        start_s = time.perf_counter() - began
        match_id = ask(player, "/api/matches", {"names": ["", ""], "length": 5})["id"]
        pairing = Pairing(Path(folder))
        trusting = ssl.create_default_context(cafile=pairing.certificate)
        pages = [
            stack.enter_context(closing(HTTPSConnection("localhost", phones_port, context=trusting)))
            for _ in range(_PAGES)
        ]
        alone_mb, hall_mb, taps, news = resident_mb(pid), 0.0, [], []
        for number in range(_TAPS):
            table = ask(player, "/api/table")
            for page in pages:
                page.request("GET", f"/api/scoreboard?key={pairing.spectator_key}&after={table['version']}")
            time.sleep(_SETTLING_S)
            hall_mb = max(hall_mb, resident_mb(pid))
            tap = {"action": "undo"} if number % 2 else {"action": "opening", "dice": [6, 1]}
            began = time.perf_counter()
            ask(player, f"/api/matches/{match_id}/actions", tap | {"revision": table["match"]["revision"]})
            taps.append(time.perf_counter() - began)
            versions = {json.load(page.getresponse())["version"] for page in pages}
            news.append(time.perf_counter() - began)
            assert table["version"] not in versions, "a page did not wait for the news"
    return [
        ("serve, from its start to its first answer (s)", start_s, None),
        (f"a tap while {_PAGES} pages wait (ms)", 1000 * median(taps), 100),
        (f"the slowest of {_TAPS} such taps (ms)", 1000 * max(taps), None),
        (f"from a tap until all {_PAGES} have the news (ms)", 1000 * median(news), 1000),
        ("the server's memory with no page waiting (MB)", alone_mb, None),
        (f"more memory for {_PAGES} waiting pages (MB)", hall_mb - alone_mb, 100),
    ]


if __name__ == "__main__":
    for name, value, _ in figures():
        print(f"{name}: {value:.2f}")
