"""Cameras and OpenCV builds as each system has them. All are fakes, made from OpenCV's source."""

import time
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.vision.watching import watching
from vision.sources import (
    Footage,
    SourceError,
    cameras,
    capture,
    find_camera,
    list_cameras,
    live,
    open_source,
)

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
DEMO = Path(__file__).parents[3] / "samples" / "demo.mp4"


class FakeCamera:
    def __init__(self, plugged_in=True, failing_reads=0, shape=(4, 4, 3)):
        self.plugged_in, self.failing_reads, self.shape = plugged_in, failing_reads, shape
        self.settings = {}

    def isOpened(self):
        return self.plugged_in

    def set(self, key, value):
        self.settings[key] = value

    def read(self):
        time.sleep(0.01)
        self.failing_reads -= 1
        return self.plugged_in and self.failing_reads < 0, np.full(self.shape, 90, np.uint8)

    def release(self):
        pass


class DirectShowCamera(FakeCamera):
    def set(self, key, value):
        self.settings.pop(cv2.CAP_PROP_FOURCC, None)
        super().set(key, value)


@pytest.fixture
def system(monkeypatch):
    """Call it with a platform and the cameras' names, or None for OpenCV 5.0, which cannot list them."""

    def become(platform, names=None):
        for module in (cameras, capture, live):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))
        monkeypatch.delattr(cv2.videoio_registry, "enumerateDevices", raising=False)
        if names is not None:
            devices = [SimpleNamespace(cam_idx=index, cam_name=name) for index, name in enumerate(names)]
            monkeypatch.setattr(cv2.videoio_registry, "enumerateDevices", lambda: devices, raising=False)

    monkeypatch.setattr(live, "_RETRY_S", 0.3)
    return become


@pytest.fixture
def opened(monkeypatch):
    """The indexes opened so far, on a computer with two cameras."""
    indexes = []
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: indexes.append(index) or FakeCamera(index < 2))
    return indexes


def test_a_missing_camera_is_reported_and_used_once_plugged_in(system, monkeypatch):
    camera = FakeCamera(plugged_in=False)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: camera)

    with watching("63") as wait_for:
        assert wait_for("Still trying").startswith("Camera 63")
        camera.plugged_in = True
        wait_for(90)

    assert camera.settings[cv2.CAP_PROP_FRAME_HEIGHT] == 1080
    assert camera.settings[cv2.CAP_PROP_FOURCC] == MJPG


def test_linux_lists_each_camera_once_by_name(system, tmp_path, monkeypatch):
    system("linux")
    for node, index, name in ((0, 0, "Built-in"), (1, 1, "Built-in"), (2, 0, "USB")):
        (tmp_path / f"video{node}").mkdir()
        (tmp_path / f"video{node}/index").write_text(f"{index}\n")
        (tmp_path / f"video{node}/name").write_text(f"{name}\n")
    monkeypatch.setattr(cameras, "_LINUX_CAMERAS", tmp_path)

    assert list_cameras() == {0: "Built-in", 2: "USB"}


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_cameras_are_listed_by_name_and_none_is_opened(system, opened, platform):
    system(platform, ["Built-in", "USB"])

    assert (list_cameras(), opened) == ({0: "Built-in", 1: "USB"}, [])


def test_an_older_opencv_never_probes_the_camera_that_is_filming(system, opened):
    system("win32")

    with watching("0") as wait_for:
        wait_for(90)
        opened.clear()
        assert (list_cameras(), opened) == ({0: "Camera 0", 1: "Camera 1"}, [1, 2, 3])


def test_a_mac_lists_its_camera_once_it_is_allowed_and_says_where_to_allow_it(system, monkeypatch):
    system("darwin")
    allowed = set()
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: FakeCamera(index in allowed))
    assert list_cameras() == {}
    with watching("0") as wait_for:
        wait_for("System Settings, Privacy & Security, Camera")

    allowed.add(0)

    assert list_cameras() == {0: "Camera 0"}


@pytest.mark.parametrize(
    ("names", "index"),
    [(["Built-in", "USB"], 1), (["iPhone", "Built-in", "USB"], 2), (["USB", "USB"], 1), ([], 1), (None, 1)],
)
def test_a_remembered_camera_is_found_by_its_name(system, names, index):
    system("darwin", names)

    assert find_camera(1, "USB") == index


def test_windows_is_left_in_mjpg_though_a_change_of_size_forgets_it(system, monkeypatch):
    system("win32")
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: DirectShowCamera())

    assert capture.open_camera(0).settings == {
        cv2.CAP_PROP_FRAME_WIDTH: 1920,
        cv2.CAP_PROP_FRAME_HEIGHT: 1080,
        cv2.CAP_PROP_FOURCC: MJPG,
    }


def test_a_camera_that_is_slow_to_start_is_waited_for(monkeypatch):
    opens = []
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: opens.append(index) or FakeCamera(failing_reads=3))

    with watching("0") as wait_for:
        wait_for(90)

    assert opens == [0]


def test_an_open_camera_that_never_gives_a_picture_is_reported(system, monkeypatch):
    monkeypatch.setattr(live, "_WAKING_S", 0.1)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: FakeCamera(failing_reads=10**6))

    with watching("0") as wait_for:
        wait_for("Still trying")


@pytest.mark.parametrize("shape", [(4, 6), (4, 6, 1)])
def test_a_grey_camera_gives_three_channels(monkeypatch, shape):
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: FakeCamera(shape=shape))

    assert next(iter(open_source("0"))).image.shape == (4, 6, 3)


def test_a_build_with_no_ffmpeg_is_named_as_the_cause_and_the_video_is_not_blamed(monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)

    with pytest.raises(SourceError, match="OpenCV has no FFmpeg, so it cannot read videos"):
        Footage([DEMO])


def test_a_mac_with_no_ffmpeg_reads_videos_with_its_own_decoder(monkeypatch):
    backends = []
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend == cv2.CAP_AVFOUNDATION)
    monkeypatch.setattr(cv2, "VideoCapture", lambda path, backend: backends.append(backend) or FakeCamera())

    capture.open_file(str(DEMO))

    assert backends == [cv2.CAP_AVFOUNDATION]
