import shutil
import subprocess

import numpy as np
import pytest

from vision.sources import Footage
from vision.sources.decoding import Decoder

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs FFmpeg")


def filmed(path, b_frames, *options, seconds=3):
    """At 30 frames a second, with so many frames that none refers to between the others."""
    picture = ["-f", "lavfi", "-i", f"testsrc=size=64x48:rate=30:duration={seconds}"]
    encoding = ["-c:v", "mpeg4", "-bf", str(b_frames), "-g", "60", *options]
    subprocess.run(["ffmpeg", "-v", "error", *picture, *encoding, path], check=True)
    return path


def decoded(path):
    return [round(30 * t) for t in Decoder(str(path), 1 / 30, 3, 64 * 48, most_apart_s=0.13).times(0)]


def test_frames_that_none_refers_to_are_not_decoded(tmp_path):
    assert decoded(filmed(tmp_path / "a.mp4", 1))[:30] == list(range(0, 60, 2))


def test_every_frame_is_decoded_where_the_others_lie_too_far_apart(tmp_path):
    assert decoded(filmed(tmp_path / "a.mp4", 4)) == list(range(90))


def test_skipping_keeps_the_mean_rate_and_the_pictures(tmp_path):
    path = filmed(tmp_path / "a.mp4", 1)
    every, footage = dict(Footage([path])), Footage([path], most_fps=10, is_time_lapse=False)
    frames = list(footage)

    assert len(frames) == 30
    assert all(np.array_equal(image, every[t]) for t, image in frames)
    assert not footage.has_gaps


def test_skipping_ends_at_a_gap_and_a_reading_goes_on_with_the_very_frames(tmp_path):
    holed = ["-vf", "select='not(between(n,240,242))'", "-fps_mode", "vfr"]
    path = filmed(tmp_path / "a.mp4", 1, *holed, seconds=16)
    footage = Footage([path], most_fps=10, is_time_lapse=False)
    times = [t for t, _ in footage]
    assert footage.skips_until_s == pytest.approx(7.95, abs=0.05)

    for first in (10, 70, 79, 80, 81, 150):
        start_s = times[first] - 1e-6
        resumed = Footage([path], False, 10, start_s, False, footage.has_gaps, footage.skips_until_s)
        assert [t for t, _ in resumed] == times[first:]
