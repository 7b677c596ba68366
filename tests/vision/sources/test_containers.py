import shutil
import subprocess

import pytest

from vision.sources import Footage, SourceError
from vision.sources.containers import recorded_at

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs FFmpeg")


def made(path, *options, seconds=4):
    picture = ["-f", "lavfi", "-i", f"testsrc=size=64x48:rate=10:duration={seconds}"]
    subprocess.run(["ffmpeg", "-v", "error", *picture, *options, path], check=True)
    return path


@pytest.mark.parametrize("name", ["a.mkv", "a.ts", "a.m2ts"])
def test_sound_that_outlasts_the_picture_is_no_damage_but_a_missing_end_is(tmp_path, name):
    sound = ["-f", "lavfi", "-i", "anullsrc=r=16000:d=20", "-c:a", "mp2", "-b:a", "8k", "-c:v", "mpeg2video"]
    path = made(tmp_path / name, *sound)
    assert len(list(Footage([path]))) == 40

    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3 | 1])
    with pytest.raises(SourceError, match="cut short"):
        list(Footage([path]))


def test_the_recorded_time_is_read_where_there_is_one(tmp_path):
    timed = made(tmp_path / "a.mp4", "-metadata", "creation_time=2001-09-09T01:46:40Z")
    others = made(tmp_path / "b.mp4"), made(tmp_path / "c.mkv")

    assert [*map(recorded_at, (timed, *others))] == [1e9, None, None]


def test_footage_of_a_varying_rate_goes_on_at_the_very_frame(tmp_path):
    sparse_end = ["-vf", "select='lt(t,30)+not(mod(n,50))'", "-fps_mode", "vfr"]
    path = made(tmp_path / "a.mp4", *sparse_end, seconds=90)
    times = [t for t, _ in Footage([path])]

    for first, has_gaps in ((200, False), (305, True)):
        resumed = Footage([path], start_s=times[first] - 1e-6, has_gaps=has_gaps)
        assert [t for t, _ in resumed] == times[first:]
