"""The whole product in Chromium: a rendered game's video, the real nets, and `tableside serve`."""

import json
import subprocess
from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from tests.scripted import eventually
from tests.served import Served, free_port

TURNS_FILMED = 5


@pytest.fixture
def game(shared_data):
    """The labelled turns, each with the frame in which its dice lie at rest."""
    video = shared_data / "games" / "game1.mp4"
    turns = json.loads(video.with_suffix(".json").read_text())["turns"][:TURNS_FILMED]
    capture = cv2.VideoCapture(str(video))
    for turn in turns:
        capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * (turn["t_settled"] + 0.3))
        turn["frame"] = capture.read()[1]
        turn["headline"] = "{} to play {}-{}".format(
            turn["player"].title(), *sorted(turn["dice"], reverse=True)
        )
    capture.release()
    return turns


def first_seconds(video, seconds, path):
    capture = cv2.VideoCapture(str(video))
    fps, size = capture.get(cv2.CAP_PROP_FPS), (int(capture.get(3)), int(capture.get(4)))
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, size)
    for _ in range(round(seconds * fps)):
        writer.write(capture.read()[1])
    writer.release()
    capture.release()
    return path


def put_before_the_phone(frame, path):
    """Chromium's camera loops this one-frame video. Rewriting it keeps step, however busy the machine."""
    height, width = frame.shape[:2]
    header = f"YUV4MPEG2 W{width} H{height} F5:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
    with path.open("r+b" if path.exists() else "wb") as file:
        file.write(header + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())


def test_roll_from_video_then_an_illegal_and_a_legal_play(launch, shared_data, game, tmp_path):
    clip = first_seconds(shared_data / "games" / "game1.mp4", game[0]["t_settled"] + 1, tmp_path / "clip.avi")
    with Served("serve", "--port", 0, "--source", clip) as served:
        page = launch()(served.url)
        banner = page.locator("#banner")
        page.get_by_label("Rolls, with plays tapped in").check()
        page.get_by_role("button", name="Play", exact=True).click()
        expect(banner).to_contain_text("Dark to play 2-1")
        expect(page.locator("#picture .seen-die")).to_have_count(2)

        page.get_by_label("The play").fill("13/11")
        page.keyboard.press("Enter")
        expect(banner).to_contain_text("Illegal play by Dark")
        expect(banner).to_contain_text("both dice must be used")

        page.get_by_role("button", name="Take it back").click()
        expect(banner).to_contain_text("Dark to play 2-1")
        for point in (13, 11, 24, 23):
            page.locator(f'#board [data-point="{point}"]').click()
        page.get_by_role("button", name="Enter", exact=True).click()
        expect(banner).to_contain_text("24/23 13/11 is a legal play of 2-1.")


def test_game_filmed_by_a_phone_survives_a_restart_and_opens_in_gnubg(launch, game, gnubg, tmp_path):
    film = tmp_path / "phone.y4m"
    put_before_the_phone(game[0]["frame"], film)
    device = launch(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    )
    with Served("serve", "--lan", "--port", free_port()) as served:
        laptop = device(served.url)
        link = urlsplit(laptop.locator('a[href*="/pair/table"]').get_attribute("href"))
        phone = device(f"https://127.0.0.1:{link.port}/pair/camera?{link.query}", ignore_https_errors=True)
        phone.get_by_role("button", name="Start the camera").click()
        expect(laptop.locator("#camera-note")).to_contain_text("The board is found")
        laptop.get_by_role("button", name="Play", exact=True).click()
        banner, plays = laptop.locator("#banner"), laptop.locator("#sheet .play .what")

        for number, turn in enumerate(game):
            put_before_the_phone(turn["frame"], film)
            expect(banner).to_contain_text(turn["headline"])
            if number == 2:
                served.restart()  # Neither page is touched: both come back by themselves.
                eventually(lambda: served.api("table")["camera"]["board_found"])
        expect(plays).to_have_text(["to play", "13/7*/2*", "24/18 13/11", "8/3 6/3", "24/23 13/11"])

        phone.close()
        for name in ("Score sheet", "Enter by hand"):
            laptop.get_by_role("button", name=name).click()
        plays.get_by_text("8/3 6/3").click()
        laptop.locator("#turn").get_by_text("Legal plays of 5-3").click()
        laptop.locator("#turn").get_by_role("button", name="13/5", exact=True).click()
        expect(plays.nth(3)).to_have_text("13/5")

        laptop.locator("#entry input").fill(game[-1]["play"])
        laptop.keyboard.press("Enter")
        for name in ("Double to 2", "Pass"):
            laptop.get_by_role("button", name=name).click()
        expect(laptop.locator("#score .points")).to_have_text(["1", "0"])
        laptop.goto(f"{served.url}matches/1")
        laptop.get_by_role("button", name="Export").click()
        with laptop.expect_download() as download:
            laptop.get_by_role("link", name="Match file").click()
        download.value.save_as(tmp_path / "match.mat")

    (tmp_path / "commands").write_text('import mat "match.mat"\nshow score\n')
    opened = subprocess.run(
        [gnubg, "-t", "-q", "-r", "-c", "commands"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "Light 1, Dark 0" in opened.stdout
    assert "warning" not in (opened.stdout + opened.stderr).lower()
    assert "53: 13/8 8/5" in (tmp_path / "match.mat").read_text()
