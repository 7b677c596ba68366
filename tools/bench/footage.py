"""`tableside transcribe` as a process: its CPU time against decoding alone, and its memory. Linux only."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from vision.sources import Footage

_DEMO = Path(__file__).parents[2] / "samples" / "demo.mp4"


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


def figures(game: Path) -> list[tuple[str, float, float | None]]:
    """Each figure's name, value and limit."""
    with TemporaryDirectory() as folder:
        large = Path(folder) / "1080p.mp4"
        writer = cv2.VideoWriter(str(large), cv2.VideoWriter.fourcc(*"mp4v"), 10, (1920, 1080))
        for frame in Footage([_DEMO]):
            writer.write(cv2.resize(frame.image, (1920, 1080)))
        writer.release()
        short, long = (_transcribe([large] * times, folder)[2] for times in (1, 10))
        cpu, wall, _ = _transcribe([game], folder)
    return [
        (f"transcribing {game.name}, CPU time over that of decoding it", cpu / _decoding_s(game), 6),
        ("transcribing, wall time (s)", wall, None),
        ("transcribing, cores in use", cpu / wall, None),
        ("peak memory on the demo video at 1080p (MB)", short, 400),
        ("peak memory on ten times as much (MB)", long, min(400, 1.1 * short)),
    ]
