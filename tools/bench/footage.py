"""`tableside transcribe` as a process: CPU time against decoding, and memory. Needs Linux and ffmpeg."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

_DEMO = Path(__file__).parents[2] / "samples" / "demo.mp4"
_PHONE_S = 20


def _transcribe(videos: list[Path], folder: str) -> tuple[float, float, float]:
    """CPU seconds, wall seconds and peak megabytes."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "tableside", "transcribe", *map(str, videos), "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "transcribe failed"
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1024


def _decoding_s(video: Path) -> float:
    capture, began = cv2.VideoCapture(str(video)), time.process_time()
    while capture.read()[0]:
        pass
    return time.process_time() - began


def _as_a_phone_films(folder: str, fps: int) -> Path:
    """The demo as 1080p HEVC, with a sensor's grain so that it has a phone's bit rate."""
    path = Path(folder) / f"phone-{fps}.mp4"
    filters = f"trim=end={_PHONE_S},scale=1920:1080,fps={fps},noise=alls=5:allf=t"
    encoding = [
        "-c:v",
        "libx265",
        "-preset",
        "ultrafast",
        "-b:v",
        f"{4 + fps // 8}M",
        "-x265-params",
        "log-level=none",
    ]
    subprocess.run(["ffmpeg", "-v", "error", "-i", _DEMO, "-vf", filters, *encoding, path], check=True)
    return path


def figures(game: Path) -> list[tuple[str, float, float | None]]:
    """Each figure's name, value and limit."""
    with TemporaryDirectory() as folder:
        cpu, wall, _ = _transcribe([game], folder)
        phones = {fps: _as_a_phone_films(folder, fps) for fps in (30, 60)}
        costs = {fps: _transcribe([video], folder) for fps, video in phones.items()}
        short, long = costs[30][2], _transcribe([phones[30]] * 10, folder)[2]
        found: list[tuple[str, float, float | None]] = [
            (f"transcribing {game.name}, CPU time over that of decoding it", cpu / _decoding_s(game), 2.5),
            ("transcribing, wall time (s)", wall, None),
            ("peak memory at 1080p (MB)", short, 350),
            ("peak memory on ten times as much (MB)", long, min(350, 1.1 * short)),
        ]
        for fps, (cpu, wall, _) in costs.items():
            found.append(
                (f"1080p HEVC at {fps}, CPU time over decoding", cpu / _decoding_s(phones[fps]), 1.0)
            )
            found.append((f"1080p HEVC at {fps}, wall time over its length", wall / _PHONE_S, None))
    return found
