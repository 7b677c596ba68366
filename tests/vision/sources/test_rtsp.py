"""RTSP, against a real server on loopback: MediaMTX, fed H.264 by FFmpeg."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.scripted import eventually
from tests.served import free_port
from tests.vision.watching import watching
from vision.sources import live
from web.serving.pairing import Pairing

pytestmark = pytest.mark.skipif(
    not (shutil.which("mediamtx") and shutil.which("ffmpeg")), reason="needs mediamtx and ffmpeg"
)


@contextmanager
def started(*command, cwd):
    with subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def port(monkeypatch):
    monkeypatch.setattr(live, "_RETRY_S", 0.3)
    return free_port()


@pytest.fixture
def camera(tmp_path, port):
    """`with camera(grey):` films that grey, by RTSP on `port` and by RTSPS on the next."""
    certificate = str(Pairing(tmp_path).certificate)
    user = {"user": "club", "pass": "sesame", "permissions": [{"action": "publish"}, {"action": "read"}]}
    settings = {
        **dict.fromkeys(("rtmp", "hls", "webrtc", "srt"), False),
        "rtspTransports": ["tcp"],
        "rtspEncryption": "optional",
        "rtspAddress": f"127.0.0.1:{port}",
        "rtspsAddress": f"127.0.0.1:{port + 1}",
        "rtspServerKey": certificate,
        "rtspServerCert": certificate,
        "authInternalUsers": [user],
        "paths": {"board": {}},
    }
    (tmp_path / "mediamtx.yml").write_text(json.dumps(settings))

    @contextmanager
    def filming(grey):
        feed = (
            f"ffmpeg -v quiet -re -f lavfi -i color=0x{bytes([grey] * 3).hex()}:size=160x120:rate=25 -g 5 "
            f"-c:v libx264 -tune zerolatency -rtsp_transport tcp -f rtsp rtsp://club:sesame@127.0.0.1:{port}/board"
        )
        with started("mediamtx", "mediamtx.yml", cwd=tmp_path):
            eventually(lambda: is_listening(port))
            with started(*feed.split(), cwd=tmp_path):
                yield

    return filming


def test_an_rtsp_camera_is_read_and_found_again_after_a_power_cut(camera, port):
    with watching(f"rtsp://club:sesame@127.0.0.1:{port}/board") as wait_for:
        with camera(50):
            wait_for(50)
        assert wait_for("Lost") == f"Lost the picture from rtsp://127.0.0.1:{port}. Reconnecting."
        with camera(200):
            wait_for(200)


def test_a_wrong_rtsp_password_is_reported_and_never_shown(camera, port, capfd):
    with camera(50):
        with watching(f"rtsp://club:sesame@127.0.0.1:{port}/board") as wait_for:
            wait_for(50)
        with watching(f"rtsp://club:mistaken@127.0.0.1:{port}/board") as wait_for:
            assert "mistaken" not in wait_for("Check the address and password")
    assert capfd.readouterr() == ("", "")


def test_self_signed_rtsps_opens_only_once_its_certificate_is_trusted(camera, port):
    address = f"rtsps://club:sesame@127.0.0.1:{port + 1}/board"
    with camera(50):
        with watching(f"{address}#trust-certificate") as wait_for:
            wait_for(50)
        with watching(address) as wait_for:
            wait_for("add #trust-certificate")
