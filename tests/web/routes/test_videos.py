"""Videos dropped on the dashboard, good and bad."""

import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tableside.app import SAMPLES
from tableside.child_process import ChildProcess
from tableside.videos import arrival
from tableside.videos.folder import MatchesMade, VideoFolder
from tests.scripted import eventually
from tests.served import Served
from web.routes import videos

DEMO = (SAMPLES / "demo.mp4").read_bytes()
DEMO_PLAYS = 6
ABOUT = {"names": ["Ayşe", ""], "length": 5}


def announce(site, files):
    listed = [{"name": name, "size": len(content)} for name, content in files.items()]
    return site.post("/api/videos", json={"files": listed})


def put(site, video, index, at, piece):
    return site.client.put(f"/api/videos/{video}/files/{index}/{at}", data=piece)


def reaches(site, video, *states):
    return eventually(lambda: (now := site.get(f"/api/videos/{video}").json)["state"] in states and now)


def drop(site, files):
    video = announce(site, files).json["id"]
    for index, content in enumerate(files.values()):
        for at in range(0, len(content), videos.PIECE_BYTES):
            assert put(site, video, index, at, content[at : at + videos.PIECE_BYTES]).status_code == 200
    return reaches(site, video, "ready", "failed")


def plays(match):
    entries = [entry for game in match["games"] for entry in game["entries"]]
    return [(entry["dice"], entry["text"]) for entry in entries if entry["key"].startswith("play")]


def avi(path, images):
    """At five frames a second. Unlike most MP4s, it can be read with its end missing."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, images[0].shape[1::-1])
    for image in images:
        writer.write(image)
    writer.release()
    return path.read_bytes()


@pytest.fixture
def free_space(monkeypatch):
    """Call it with the bytes that are free beyond those always left spare."""

    def leave(size):
        usage = SimpleNamespace(free=arrival._SPARE_BYTES + size)
        monkeypatch.setattr(arrival, "shutil", SimpleNamespace(disk_usage=lambda _: usage))

    return leave


def test_several_files_are_one_match_and_a_bad_one_costs_only_itself(site, tmp_path):
    capture, images = cv2.VideoCapture(str(SAMPLES / "demo.mp4")), []
    while capture.grab() and (t := capture.get(cv2.CAP_PROP_POS_MSEC) / 1000) < 30:
        if t >= len(images) / 5:
            images.append(capture.retrieve()[1])
    first, second = avi(tmp_path / "1.avi", images[:50]), avi(tmp_path / "2.avi", images[50:])
    video = drop(site, {"1.avi": first, "notes.mp4": b"no video", "2.avi": second[: len(second) * 9 // 10]})
    assert (video["state"], len(video["corners"]), round(video["seconds"])) == ("ready", 4, 30)
    assert site.get(f"/videos/{video['id']}/first.jpg").mimetype == "image/jpeg"

    site.post(f"/api/videos/{video['id']}/start", json=ABOUT)
    match_id = reaches(site, video["id"], "done")["match"]

    match, footage = (site.get(f"/api/matches/{match_id}{end}").json for end in ("", "/footage"))
    assert (match["names"], len(plays(match)) >= 2) == (["Ayşe", "Dark"], True)
    assert [round(part["start"], 1) for part in footage["parts"]] == [0, 10]
    assert footage["problems"][0].startswith("notes.mp4: not a video")
    assert footage["problems"][1].startswith("2.avi: the video is cut short")
    assert site.get(footage["parts"][1]["url"], headers={"Range": "bytes=5-9"}).data == second[5:10]
    assert [(each.code, each.about) for each in site.matches.match(match_id).warnings] == [
        ("damaged", "notes.mp4"),
        ("damaged", "2.avi"),
    ]
    assert site.matches.photographed(match_id)
    assert site.table.now.match is None

    site.client.delete(f"/api/matches/{match_id}")
    assert list((tmp_path / "videos").iterdir()) == []


def test_reading_goes_on_after_a_cancel_and_after_a_crash(site, tmp_path):
    video = drop(site, {"demo.mp4": DEMO})["id"]
    site.post(f"/api/videos/{video}/start", json=ABOUT)
    eventually(lambda: site.get(f"/api/videos/{video}").json["read_s"] > 0)
    site.post(f"/api/videos/{video}/cancel")
    cancelled = site.get(f"/api/videos/{video}").json
    assert (cancelled["state"], site.matches.listing()) == ("ready", [])
    shutil.copytree(tmp_path / "videos", tmp_path / "data" / "videos")

    with Served("serve", "--port", 0) as served:
        served.api(f"videos/{video}/start", ABOUT)
        assert served.api(f"videos/{video}")["read_s"] >= cancelled["read_s"]
        eventually(lambda: served.api(f"videos/{video}")["read_s"] > cancelled["read_s"])
        served.restart()
        match_id = eventually(lambda: served.api(f"videos/{video}")["match"])
        match = served.api(f"matches/{match_id}")

    assert (match_id, len(plays(match)), match["score"]) == (1, DEMO_PLAYS, [1, 0])


def test_another_file_of_the_same_name_and_size_is_never_joined_to_one_begun(site, tmp_path):
    def expect(mark):
        return site.post("/api/videos", json={"files": [{"name": "a.mp4", "size": 9, "mark": mark}]}).json

    put(site, video := expect("one")["id"], 0, 0, b"0123")

    assert [expect(mark)["files"][0]["arrived"] for mark in ("one", "two")] == [4, 0]
    assert put(site, video, 0, 0, b"abcdef").json["files"][0]["arrived"] == 6
    assert (tmp_path / "videos" / video / "0.mp4").read_bytes() == b"abcdef"


def test_a_playlist_is_no_video_so_it_opens_no_other_file(site, tmp_path):
    clip = avi(tmp_path / "clip.avi", [np.zeros((48, 64, 3), np.uint8)] * 5)

    video = drop(site, {"list.mp4": b"ffconcat version 1.0\nfile 1.video\n", "../../clip.avi": clip})

    assert video["problems"] == ["list.mp4: not a video, or one that is damaged or cut short."]
    assert (video["corners"], "No board was found" in video["advice"][0]) == (None, True)
    assert (tmp_path / "videos" / video["id"] / "1.video").read_bytes() == clip


def test_a_file_that_is_no_video_cannot_be_started(site):
    video = drop(site, {"match.mp4": b" 5 point match"})

    assert (video["state"], "match.mp4: not a video" in video["problems"][0]) == ("failed", True)
    assert site.post(f"/api/videos/{video['id']}/start", json=ABOUT).status_code == 409
    assert site.client.delete(f"/api/videos/{video['id']}").status_code == 200
    assert site.get("/api/videos").json == {"videos": []}


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ([{"name": "a.mp4", "size": videos.MAX_VIDEO_BYTES + 1}], 422, "a.mp4 is over the limit of 64 GB"),
        ([{"name": "a.mp4", "size": 0}], 422, "a.mp4 is empty"),
        ([{"name": "a.mp4", "size": 17 * 10**9}], 507, "free 1,000 MB more"),
        ([{"name": "a.mp4", "size": "5"}], 400, "got `str` - at `$.files[0].size`"),
        ([{"name": "a.mp4", "size": 1}] * 51, 400, "length <= 50 - at `$.files`"),
        (["a.mp4"], 400, "Expected `object`, got `str` - at `$.files[0]`"),
    ],
)
def test_what_cannot_be_taken_is_refused_before_a_byte_is_sent(site, free_space, files, status, words):
    free_space(16 * 10**9)

    refused = site.post("/api/videos", json={"files": files})

    assert (refused.status_code, words in refused.json["error"]) == (status, True)
    assert site.get("/api/videos").json == {"videos": []}


def test_a_disk_that_fills_keeps_what_has_arrived_and_the_same_file_goes_on(site, free_space, tmp_path):
    files = {"a.mp4": b"0123456789"}
    video = announce(site, files).json["id"]
    put(site, video, 0, 0, b"0123")
    free_space(1)
    assert put(site, video, 0, 4, b"45").status_code == 507

    free_space(100)
    again = announce(site, files).json

    assert (again["id"], again["files"][0]["arrived"]) == (video, 4)
    misfits = [(0, 5, b"5"), (0, 4, b"4567890"), (1, 0, b"0")]
    assert [put(site, video, *misfit).status_code for misfit in misfits] == [409] * 3
    put(site, video, 0, 2, b"2345")  # Part of it for the second time.
    assert (tmp_path / "videos" / video / "0.mp4").read_bytes() == b"012345"


@pytest.mark.skipif(sys.platform == "win32", reason="reads a Unix priority")
def test_background_work_gives_way_to_the_table():
    with ChildProcess("-c", "input()") as child:
        assert os.getpriority(os.PRIO_PROCESS, child.process.pid) >= 15


def test_progress_is_noted_though_windows_refuses_while_a_page_reads_it(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def refusing(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    VideoFolder(tmp_path).write(MatchesMade(read_s=7.0))

    assert (VideoFolder(tmp_path).read(MatchesMade).read_s, refusals) == (7.0, [])


def test_a_worker_leaves_standard_input_unread_and_still_ends_with_its_parent():
    program = (
        "import sys, time; from tableside.videos._worker import _end_with_parent; _end_with_parent(); "
        "print(repr(sys.stdin.read()), flush=True); time.sleep(600)"
    )
    with ChildProcess("-c", program, gently=False) as child:
        assert child.process.stdout.readline().strip() == b"''"
        child.process.stdin.close()
        child.process.stdin = None
        assert child.process.wait(120) == 1
