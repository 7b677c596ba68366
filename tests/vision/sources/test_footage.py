import struct
import threading
import time

import cv2
import numpy as np
import pytest

from vision.sources import Footage, SourceError, open_source


def film(path, frames=10, fps=10):
    """Noise, with a white mark at the top left."""
    codec = "MJPG" if path.suffix == ".avi" else "mp4v"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), fps, (96, 64))
    rng = np.random.default_rng(0)
    for _ in range(frames):
        image = rng.integers(0, 128, (64, 96, 3), np.uint8)
        image[:16, :16] = 255
        writer.write(image)
    writer.release()
    return path


def test_several_files_make_one_timeline(tmp_path):
    source = Footage([film(tmp_path / "a.mp4", 3, fps=10), film(tmp_path / "b.avi", 3, fps=2)])

    assert source.frame_count == 6
    assert [t for t, _ in source] == pytest.approx([0, 0.1, 0.2, 0.3, 0.8, 1.3])


def test_a_rotated_phone_video_comes_upright(tmp_path):
    data = film(tmp_path / "a.mp4").read_bytes()
    matrix = data.index(b"tkhd") + 44
    quarter_turn = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    (tmp_path / "a.mp4").write_bytes(data[:matrix] + quarter_turn + data[matrix + 36 :])

    _, image = next(iter(Footage([tmp_path / "a.mp4"])))

    assert image.shape == (96, 64, 3)
    assert image[4, -4].min() > 200


def test_each_photo_is_held_as_a_scene_at_rest(tmp_path):
    for name, grey in (("1.JPG", 50), ("2.png", 200)):
        cv2.imwrite(str(tmp_path / name), np.full((8, 8, 3), grey, np.uint8))

    frames = list(open_source(str(tmp_path / "1.JPG"), str(tmp_path / "2.png")))

    assert [image[0, 0, 0] for _, image in frames] == [50] * 10 + [200] * 10
    assert frames[10].t == pytest.approx(2)


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_video_that_breaks_off_gives_its_frames_and_then_one_line(tmp_path, capfd, name):
    data = film(tmp_path / name, 60).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) // 2])
    frames = []

    with pytest.raises(
        SourceError, match=rf"{name}: the video is cut short or damaged at [23]\.\d s of 6\.0$"
    ):
        frames.extend(Footage([tmp_path / name]))
    assert len(frames) > 20
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["cut.mp4", "empty.mp4", "notes.txt"])
def test_an_unreadable_video_is_refused_before_any_is_played(tmp_path, capfd, name):
    good = film(tmp_path / "good.mp4")
    contents = {"cut.mp4": good.read_bytes()[:9000], "empty.mp4": b"", "notes.txt": b"Some notes.\n" * 500}
    (tmp_path / name).write_bytes(contents[name])

    with pytest.raises(SourceError, match=f"{name}: not a video"):
        Footage([good, tmp_path / name])
    assert capfd.readouterr().err == ""


def test_a_missing_video_is_named(tmp_path):
    with pytest.raises(SourceError, match=r"none\.mp4: No such file"):
        open_source(str(tmp_path / "none.mp4"))


def test_a_paced_frame_never_comes_before_its_time(tmp_path):
    source = Footage([film(tmp_path / "a.mp4", 4)], paced=True)
    began = time.monotonic()

    assert [time.monotonic() - began >= t - 0.02 for t, _ in source] == [True] * 4


def test_closing_ends_the_frames_and_the_decoder(tmp_path):
    source = Footage([film(tmp_path / "a.mp4", 40)])
    threads = set(threading.enumerate())

    seen = [source.close() for _ in source]

    assert len(seen) == 1
    assert set(threading.enumerate()) <= threads


def test_the_reference_videos_are_read_to_their_ends(shared_data):
    for path in sorted((shared_data / "rolls").glob("*.mp4")):
        source = Footage([path])
        times = [t for t, _ in source]
        assert len(times) == source.frame_count
        assert times == sorted(set(times))


@pytest.mark.parametrize(("fps", "apart_s"), [(60, 0.1), (30, 0.1), (24, 1 / 12), (10, 0.1), (2, 0.5)])
def test_frames_beyond_those_needed_are_passed_over(tmp_path, fps, apart_s):
    source = Footage([hand_at_work(tmp_path / "a.mp4", 2 * fps, fps)], most_fps=10)

    assert [t for t, _ in source] == pytest.approx(np.arange(source.frame_count) * apart_s, abs=0.002)
    assert source.frame_count == round(2 / apart_s)


def hand_at_work(path, frames, fps, speed=1):
    """A disc that wanders as a hand does."""
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), fps, (320, 180))
    for t in np.arange(frames) * speed / fps:
        image = np.full((180, 320, 3), 60, np.uint8)
        cv2.circle(
            image, (int(160 + 100 * np.sin(2.3 * t)), int(90 + 50 * np.sin(3.1 * t))), 25, (200,) * 3, -1
        )
        writer.write(image)
    writer.release()
    return path


@pytest.mark.parametrize(("every", "speed", "frames"), [(1, 1, 40), (15, 15, 120), (60, 15, 120)])
def test_a_time_lapse_is_known_by_its_jumps_and_loses_no_frame(tmp_path, every, speed, frames):
    source = Footage([hand_at_work(tmp_path / "a.mp4", 120, 30, every)], most_fps=10)

    assert (source.speed, len(list(source))) == (speed, frames)


def test_footage_can_be_taken_up_part_way(tmp_path):
    source = Footage([film(tmp_path / "a.mp4", 100)], start_s=8.45)

    assert [t for t, _ in source] == pytest.approx(np.arange(85, 100) / 10)
