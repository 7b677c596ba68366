"""What a phone's picture costs the dashboard, and how long the table waits: `python -m tools.bench.photo`."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from PIL import Image

from tableside.app import running
from vision.watcher import Watcher

WAIT_LIMIT_MS = 300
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


def main() -> bool:
    with ProcessPoolExecutor(1) as apart:  # So that making them is no part of the peak.
        pictures = list(apart.map(_enlarged, _MEGAPIXELS))
    holds, browser = True, build_opener(ProxyHandler({}))

    def fetch(url: str, body: bytes | None = None) -> float:
        began = time.perf_counter()
        with browser.open(url, body) as response:
            response.read()
        return 1000 * (time.perf_counter() - began)

    with TemporaryDirectory() as folder, running(Path(folder), Watcher(), 0) as dashboard:
        for megapixels, picture in zip(_MEGAPIXELS, pictures, strict=True):
            began, waits = time.process_time(), []
            with ThreadPoolExecutor(1) as phone:
                upload = phone.submit(fetch, f"{dashboard.url}api/photo?view", picture)
                while not upload.done():
                    waits.append(fetch(f"{dashboard.url}api/table"))
                    time.sleep(0.05)
                upload.result()
            cpu_s = time.process_time() - began
            peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(
                f"{megapixels} megapixels: {cpu_s:.1f} s of CPU, peak {peak_mb:.0f} MB; "
                f"the table waited at most {max(waits):.0f} ms (limit {WAIT_LIMIT_MS})"
            )
            holds &= max(waits) <= WAIT_LIMIT_MS
    return holds


if __name__ == "__main__":
    sys.exit(not main())
