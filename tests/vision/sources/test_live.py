import base64
import os
import ssl
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.vision.watching import watching
from vision.sources import PushedFrames, SourceError, capture, encode_jpeg, live, open_source
from web.serving.pairing import Pairing


@cache
def grey_jpeg(grey, shape=(48, 64)):
    return encode_jpeg(np.full((*shape, 3), grey, np.uint8), max(shape))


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
                jpeg = grey_jpeg(grey, self.server.shape)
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


@contextmanager
def mjpeg_server(certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        server.grey, server.shape, server.hung = 50, (48, 64), threading.Semaphore(0)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.grey = None
        server.shutdown()


@pytest.fixture
def server():
    with mjpeg_server() as server:
        yield server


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


def test_the_command_silences_ffmpeg_before_opencv_loads():
    """On Windows, afterwards may be too late."""
    program = (
        "import os, sys, tableside.cli; assert 'cv2' not in sys.modules; "
        "assert os.environ['OPENCV_FFMPEG_LOGLEVEL'] == '-8'"
    )
    subprocess.run(
        [sys.executable, "-c", program], env=os.environ | {"OPENCV_FFMPEG_LOGLEVEL": "32"}, check=True
    )


def test_on_windows_ffmpegs_own_copy_of_the_environment_is_set_too(monkeypatch):
    told = []
    libraries = SimpleNamespace(msvcrt=SimpleNamespace(_putenv=told.append))
    monkeypatch.setattr(capture, "ctypes", SimpleNamespace(cdll=libraries))
    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: told.append("opened"))

    capture.open_stream("rtsps://127.0.0.1/", any_certificate=True)

    variable = b"OPENCV_FFMPEG_CAPTURE_OPTIONS="
    assert told == [variable + b"tls_verify;0|rtsp_flags;prefer_tcp", "opened", variable]


def test_a_self_signed_stream_opens_only_once_its_certificate_is_trusted(tmp_path):
    with mjpeg_server(Pairing(tmp_path).certificate) as server:
        address = f"https://club:sesame@127.0.0.1:{server.server_port}/video"
        with watching(f"{address}#trust-certificate") as wait_for:
            wait_for(50)
        with watching(address) as wait_for:
            wait_for("its own certificate and you trust it, add #trust-certificate")


def test_a_stream_over_4k_is_refused(server):
    server.shape = (2400, 4000)

    with pytest.raises(SourceError, match="4000x2400, over the limit of 4K"):
        next(iter(open_source(f"http://club:sesame@127.0.0.1:{server.server_port}/video")))


def test_a_stream_names_a_missing_ffmpeg_as_the_cause(server, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)

    with watching(f"http://127.0.0.1:{server.server_port}/video") as wait_for:
        wait_for("has no FFmpeg, so it cannot read streams")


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
    assert str(open_source(f"RTSP://{address}").name) == "rtsp://127.0.0.1:554"


@pytest.mark.parametrize("typed", ["rtsp:/club:sesame@camera", "club:sesame@camera", "file:///sesame"])
def test_a_mistyped_address_is_refused_without_repeating_it(typed):
    with pytest.raises(SourceError, match="must start with") as refusal:
        open_source(typed)
    assert "sesame" not in str(refusal.value)


def test_a_slow_reader_gets_only_the_phones_newest_frame():
    phone = PushedFrames()
    assert "Waiting" in str(phone.problem)
    for grey in (10, 100, 200):
        phone.push(grey_jpeg(grey))

    assert next(iter(phone)).image[0, 0, 0] == 200


def test_a_frame_that_comes_before_the_reader_looks_ends_the_wait(monkeypatch):
    monkeypatch.setattr(live, "_STALE_S", 1000)
    reports = []
    phone = PushedFrames(reports.append)
    frames = iter(phone)
    for grey in (10, 100):
        phone.push(grey_jpeg(grey))
        next(frames)

    assert reports == [None]


def test_a_phone_that_goes_quiet_is_reported(monkeypatch):
    phone = PushedFrames()
    phone.push(grey_jpeg(10))
    monkeypatch.setattr(live, "_STALE_S", 1000)
    assert phone.problem is None

    monkeypatch.setattr(live, "_STALE_S", -1)
    assert "stopped sending" in str(phone.problem)


def test_an_oversized_phone_frame_is_refused():
    with pytest.raises(SourceError, match="limit of 9 megapixels"):
        PushedFrames().push(encode_jpeg(np.zeros((3000, 3200, 3), np.uint8), longest_px=3200))


def test_a_phone_frame_that_is_cut_short_is_refused():
    noise = encode_jpeg(np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8))

    with pytest.raises(SourceError, match="cut short"):
        PushedFrames().push(noise[: len(noise) // 2])
