"""What pictures cost the dashboard, and how long the table waits: `python -m tools.bench.photo [RULINGS]`."""

import json
import resource
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from PIL import Image

from tableside.app import Dashboard, running
from vision.watcher import Watcher

WAIT_LIMIT_MS = 300
MEMORY_LIMIT_MB = 400
_WAITING = ["table"] * 20 + ["scoreboard"] * 100
_BROWSER = build_opener(ProxyHandler({}))
_SAMPLE = Path(__file__).resolve().parents[2] / "samples" / "valid.jpg"
_MEGAPIXELS = (1, 12, 48)
_ON_ITS_SIDE = {0x0112: 6}  # The EXIF orientation of a phone held upright.


def _enlarged(megapixels: int) -> bytes:
    file, exif = BytesIO(), Image.Exif()
    exif.update(_ON_ITS_SIDE)
    with Image.open(_SAMPLE) as sample:
        scale = (megapixels * 1e6 / (sample.width * sample.height)) ** 0.5
        large = sample.resize((round(sample.width * scale), round(sample.height * scale)))
    large.save(file, "JPEG", quality=92, exif=exif)
    return file.getvalue()


def _fetch(url: str, body: bytes | None = None) -> bytes:
    with _BROWSER.open(url, body) as response:
        content: bytes = response.read()
    return content


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def _many_rulings(dashboard: Dashboard, count: int, pictures: list[bytes]) -> bool:
    """Every tenth is a phone's 12 megapixels. The waiting pages' own threads count toward the peak."""
    ended = threading.Event()

    def wait_for_news(route: str) -> None:
        version = ""
        while not ended.is_set():
            version = json.loads(_fetch(f"{dashboard.url}api/{route}?after={version}"))["version"]

    with ThreadPoolExecutor(len(_WAITING)) as threads:
        pages = [threads.submit(wait_for_news, route) for route in _WAITING]
        try:
            for number in range(count):
                _fetch(f"{dashboard.url}api/photo?view", _SAMPLE.read_bytes() if number % 10 else pictures[1])
        finally:
            ended.set()
        for page in pages:
            page.result()
    print(
        f"{count} rulings with {len(_WAITING)} pages waiting: "
        f"peak {_peak_mb():.0f} MB (limit {MEMORY_LIMIT_MB})"
    )
    return _peak_mb() <= MEMORY_LIMIT_MB


def _one_ruling(dashboard: Dashboard, megapixels: int, picture: bytes) -> bool:
    began, waits = time.process_time(), []
    with ThreadPoolExecutor(1) as phone:
        upload = phone.submit(_fetch, f"{dashboard.url}api/photo?view", picture)
        while not upload.done():
            asked = time.perf_counter()
            _fetch(f"{dashboard.url}api/table")
            waits.append(1000 * (time.perf_counter() - asked))
            time.sleep(0.05)
        upload.result()
    print(
        f"{megapixels} megapixels: {time.process_time() - began:.1f} s of CPU, peak {_peak_mb():.0f} MB; "
        f"the table waited at most {max(waits):.0f} ms (limit {WAIT_LIMIT_MS})"
    )
    return max(waits) <= WAIT_LIMIT_MS


def main(rulings: int = 200) -> bool:
    with ProcessPoolExecutor(1) as apart:  # So that making them is no part of the peak.
        pictures = list(apart.map(_enlarged, _MEGAPIXELS))
    with TemporaryDirectory() as folder, running(Path(folder), Watcher(), 0) as dashboard:
        holds = _many_rulings(dashboard, rulings, pictures)
        for megapixels, picture in zip(_MEGAPIXELS, pictures, strict=True):
            holds &= _one_ruling(dashboard, megapixels, picture)
    return holds


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
