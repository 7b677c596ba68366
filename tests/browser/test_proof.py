"""The proof and the way back in Chromium, with a filmed board, the real nets and the real camera thread."""

import re
from base64 import b64decode
from math import dist

import cv2
import numpy as np
from playwright.sync_api import expect

from referee import Player, Position, parse_play
from referee import events as ev
from referee.rules.plays import Move
from referee.sighting import Lie
from tests.browser.filmed import filming
from tests.browser.test_repairs import press
from tests.scripted import eventually
from tests.served import Served
from vision.draw.marks import Ink

LIGHT, DARK = Player
ENDING = Position.of({6: 2, 5: 1, 4: 1}, {9: 1, 6: 3, 5: 3, 4: 2, 2: 2})
CHECKER_PX = 17  # A filmed checker's radius.

_PIXELS = """(image) => image.decode().then(() => {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL().split(",")[1];
})"""
_ENDS = """(arrows) => arrows.map((arrow) =>
  [...arrow.querySelectorAll("circle")].map(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]))"""


def decoded(image):
    return cv2.imdecode(np.frombuffer(b64decode(image.evaluate(_PIXELS)), np.uint8), cv2.IMREAD_COLOR)


def inked(picture, ink):
    return np.abs(picture.astype(int) - ink.value).max(2) < 90


class Shown:
    """A picture as the page has it, laid over the camera's frame by its features alone."""

    def __init__(self, image, frame):
        self._image = decoded(image)
        (theirs, a), (ours, b) = (cv2.SIFT.create().detectAndCompute(p, None) for p in (frame, self._image))
        pairs = cv2.BFMatcher(crossCheck=True).match(a, b)
        ends = np.array([(theirs[pair.queryIdx].pt, ours[pair.trainIdx].pt) for pair in pairs])
        self._to_ours = cv2.estimateAffinePartial2D(ends[:, 0].copy(), ends[:, 1].copy())[0]

    def is_ringed(self, frame_px, ink):
        """Whether that ink is met all round a spot, and about equally far. A dashed ring does not count."""
        is_ink = inked(self._image, ink)
        centre, reach = self._to_ours @ (*frame_px, 1), 2 * CHECKER_PX * self._to_ours[0, 0]
        rays = cv2.warpPolar(is_ink.astype(np.uint8), (40, 36), centre, reach, cv2.WARP_FILL_OUTLIERS)
        far = rays.argmax(1)[rays.any(1)]
        return len(far) > 0.8 * len(rays) and far.min() > far.max() / 2


def test_scattered_board_is_put_back_under_guidance_and_the_match_ends_right(launch, tmp_path, monkeypatch):
    with filming(tmp_path, monkeypatch, ev.PositionSet(LIGHT, ENDING)) as filmed:
        players, take = filmed.players, filmed.take
        filmed.lay_out(ENDING)
        players.wait(3)
        page = launch()(filmed.dashboard.url)
        take.turn(LIGHT, 6, 5, "6/off 5/off")
        scattered = [(LIGHT, 4, 10), (DARK, 6, 11), (DARK, 2, 3)]
        filmed.scatter(*scattered)
        players.wait(4)

        press(page.locator("#restore"), "Put the board back")
        guidance = page.locator("#put-back")
        expect(guidance.locator("h1")).to_have_text("Move 3 checkers")
        expect(guidance.locator("image")).to_have_attribute("width", "1024")
        for done, (player, home, astray) in enumerate(scattered, 1):
            arrows = guidance.locator(".ink").evaluate_all(_ENDS)
            start, end = min(arrows, key=lambda ends: dist(ends[0], filmed.top_px(player, astray)))
            assert dist(start, filmed.top_px(player, astray)) < CHECKER_PX / 2
            players.move(player, Move(astray, home))
            assert dist(end, filmed.top_px(player, home)) < CHECKER_PX / 2
            expect(guidance.locator("svg .done")).to_have_count(done)
        players.wait(1)
        expect(guidance.locator("h1")).to_have_text("The board is right")

        take.turn(DARK, 4, 3, "9/5 6/3")
        take.turn(LIGHT, 6, 4, "6/off 4/off")
        players.wait(2)

        expect(guidance).to_be_hidden()
        expect(page.locator("#score .points")).to_have_text(["1", "0"])
        match = filmed.dashboard.table.now.match
        assert [(t.roll, t.after) for t in match.games[0].turns] == [
            (t.roll, t.after) for t in take.match.games[0].turns
        ]
        assert (match.winner, match.questions, match.flags) == (LIGHT, (), ())


def test_a_calls_marks_lie_on_the_right_die_and_checkers(launch, tmp_path, monkeypatch):
    with filming(tmp_path, monkeypatch) as filmed:
        players, take = filmed.players, filmed.take
        players.wait(2)
        page = launch()(filmed.dashboard.url)
        take.turn(LIGHT, 3, 1, "8/5 6/5")

        players.throw((DARK, 5, Lie.FLAT), (DARK, 2, Lie.COCKED))
        players.wait(2)
        throw = Shown(page.locator("#banner").get_by_alt_text("The throw"), filmed.frame)
        assert [throw.is_ringed(die, Ink.FAULT) for die in filmed.dice_px] == [False, True]
        players.lift(DARK)

        take.roll(DARK, 4, 2)
        first, (fair, wrong) = filmed.frame, (filmed.top_px(DARK, point) for point in (8, 6))
        players.move(DARK, *parse_play("8/4 6/3").moves)
        players.lift(DARK, 5)
        before = Shown(page.locator("#banner").get_by_alt_text("Before"), first)
        after = Shown(page.locator("#banner").get_by_alt_text("After the illegal play"), filmed.frame)
        for shown, checkers in ((before, (fair, wrong)), (after, [filmed.top_px(DARK, p) for p in (4, 3)])):
            inks = [[ink for ink in Ink if shown.is_ringed(checker, ink)] for checker in checkers]
            assert inks == [[Ink.PLAIN], [Ink.FAULT]]

        press(page, "Play it back")
        expect(page.locator(".playback p")).to_contain_text(re.compile(r":\d\d.* \+\d\.\d s"))
        press(page, "Marked pictures")
        with page.expect_download() as download:
            page.get_by_role("link", name="Save as a page").click()
        download.value.save_as(tmp_path / "ruling.html")
        press(page, "Take it back")
        expect(page.locator("#put-back li")).to_contain_text([re.compile("from [34] to [68]")] * 2)

    page.goto((tmp_path / "ruling.html").as_uri())  # With Tableside stopped.
    expect(page.locator(".fault")).to_contain_text("6/3 moves 3 pips")
    assert Shown(page.get_by_alt_text("Before"), first).is_ringed(wrong, Ink.FAULT)


def test_demo_says_so_shows_the_marked_proof_and_plays_again(launch):
    with Served("demo") as demo:
        page = launch()(demo.url)
        expect(page.locator("#demo")).to_contain_text("This is a demo")
        press(page, "Score sheet")
        page.locator("#sheet").get_by_text("A die is cocked").click()  # The call itself soon passes.
        picture = decoded(page.locator("#turn").get_by_alt_text("The throw"))
        assert inked(picture, Ink.FAULT).sum() > 500

        press(page.locator("#turn"), "Close")
        press(page, "Play it again")

        eventually(lambda: (match := demo.api("table")["match"])["id"] == 2 and match["games"])
        expect(page.locator("#demo")).to_contain_text("This is a demo")
