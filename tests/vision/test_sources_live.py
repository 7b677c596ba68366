import base64
import queue
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from vision.sources import PushedFrames, SourceError, capture, encode_jpeg, list_cameras, live, open_source

PATIENCE_S = 30


def grey_jpeg(grey):
    return encode_jpeg(np.full((48, 64, 3), grey, np.uint8))


class Mjpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] != "Basic " + base64.b64encode(b"club:sesame").decode():
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while (grey := self.server.grey) is not None:
                jpeg = grey_jpeg(grey)
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(0.02)
                if self.server.hung.acquire(blocking=False):
                    self.rfile.read()  # Silent until the camera's client hangs up.

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(live, "_RETRY_S", 0.3)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        server.grey, server.hung = 50, threading.Semaphore(0)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.grey = None
        server.shutdown()


@contextmanager
def watching(name):
    """Gives `wait_for(test)`, which reads on through the source's reports and frames' greys."""
    news = queue.Queue()
    source = open_source(name, report=lambda problem: news.put(problem or ""))
    thread = threading.Thread(target=lambda: [news.put(int(image[0, 0, 0])) for _, image in source])

    def wait_for(wanted):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            item = news.get(timeout=deadline - time.monotonic())
            if type(item) is type(wanted) and (
                wanted in item if type(item) is str else abs(item - wanted) < 5
            ):
                return item

    thread.start()
    with source:
        yield wait_for
    thread.join(PATIENCE_S)
    assert not thread.is_alive()


def test_a_lost_stream_is_reported_and_reconnects(server):
    with watching(f"http://club:sesame@127.0.0.1:{server.server_port}/video") as wait_for:
        wait_for(50)
        server.grey = None
        assert (
            wait_for("Lost") == f"Lost the picture from http://127.0.0.1:{server.server_port}. Reconnecting."
        )
        server.grey = 200
        wait_for(200)


def test_a_stream_that_goes_silent_is_timed_out_and_reconnects(server, monkeypatch):
    monkeypatch.setattr(capture, "_TIMEOUT_MS", 1000)

    with watching(f"http://club:sesame@127.0.0.1:{server.server_port}/video") as wait_for:
        wait_for(50)
        server.hung.release()
        wait_for("Lost")
        server.grey = 200
        wait_for(200)


def test_a_refused_stream_never_shows_its_password(server, capfd):
    with watching(f"http://club:mistaken@127.0.0.1:{server.server_port}/video") as wait_for:
        assert "mistaken" not in wait_for("Check the address and password")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "address",
    [
        "club:sesame@127.0.0.1:554/live",
        "club:se/sa?m@e#@127.0.0.1:554",
        "127.0.0.1:554/video?user=club&pwd=ses@me",
        "127.0.0.1:554/user=club_password=ses@me_channel=1",
    ],
)
def test_a_streams_name_is_its_host_alone(address):
    assert open_source(f"RTSP://{address}").name == "rtsp://127.0.0.1:554"


@pytest.mark.parametrize("typed", ["rtsp:/club:sesame@camera", "club:sesame@camera", "file:///sesame"])
def test_a_mistyped_address_is_refused_without_repeating_it(typed):
    with pytest.raises(SourceError, match="must start with") as refusal:
        open_source(typed)
    assert "sesame" not in str(refusal.value)


class FakeCamera:
    def __init__(self):
        self.working = False
        self.settings = {}

    def set(self, key, value):
        self.settings[key] = value

    def read(self):
        time.sleep(0.01)
        return self.working, np.full((4, 4, 3), 90, np.uint8)

    def release(self):
        pass


def test_a_missing_camera_is_reported_and_used_once_plugged_in(monkeypatch):
    camera = FakeCamera()
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: camera)

    with watching("63") as wait_for:
        assert wait_for("Still trying").startswith("Camera 63")
        camera.working = True
        wait_for(90)

    assert camera.settings[cv2.CAP_PROP_FRAME_HEIGHT] == 1080
    assert camera.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's list of devices")
def test_each_camera_is_listed_once_by_name(tmp_path, monkeypatch):
    for node, index, name in ((0, 0, "Built-in"), (1, 1, "Built-in"), (2, 0, "USB")):
        (tmp_path / f"video{node}").mkdir()
        (tmp_path / f"video{node}/index").write_text(f"{index}\n")
        (tmp_path / f"video{node}/name").write_text(f"{name}\n")
    monkeypatch.setattr(live, "_LINUX_CAMERAS", tmp_path)

    assert list_cameras() == {0: "Built-in", 2: "USB"}


def test_a_slow_reader_gets_only_the_phones_newest_frame():
    phone = PushedFrames()
    assert "Waiting" in phone.problem
    for grey in (10, 100, 200):
        phone.push(grey_jpeg(grey))

    assert next(iter(phone)).image[0, 0, 0] == 200


def test_a_phone_that_goes_quiet_is_reported(monkeypatch):
    phone = PushedFrames()
    phone.push(grey_jpeg(10))
    monkeypatch.setattr(live, "_STALE_S", 1000)
    assert phone.problem is None

    monkeypatch.setattr(live, "_STALE_S", -1)
    assert "stopped sending" in phone.problem


def test_an_oversized_phone_frame_is_refused():
    with pytest.raises(SourceError, match="limit of 9 megapixels"):
        PushedFrames().push(encode_jpeg(np.zeros((3000, 3200, 3), np.uint8), longest_px=3200))
