"""The Ruling page in Chromium: from a photo, and from one case to the next."""

import json
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from referee import HouseRules, Player, Roll, Situation, format_play, legal_plays, xgid
from referee.board.layout import Layout
from referee.board.placement import Placement
from referee.events import Settings
from referee.record.match import Match
from tableside.app import running
from tests.scripted import ScriptedWatcher

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SAMPLE = Path(__file__).parents[2] / "samples" / "valid.jpg"  # A render.
HOMES = {"Upper left": 0, "Upper right": 11, "Lower right": 12, "Lower left": 23}


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        yield dashboard


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def load(page, text):
    page.get_by_label("XGID or GNU Backgammon ID").fill(text)
    press(page, "Load")


def labelled(shared_data, name, home, player):
    """The position that the photo's label gives, for the player on roll."""
    labels = map(json.loads, (shared_data / "boards/labels.jsonl").read_text("utf-8").splitlines())
    label = next(label for label in labels if label["file"] == name)
    light, dark = ((*label[shade], label["bar"][shade]) for shade in ("light", "dark"))
    return Placement(light, dark, ()).position(Layout(HOMES[home]), player)


def test_real_photo_from_a_phone_gives_a_ruling(dashboard, launch, shared_data):
    name = "backgammoncv/worlds-frame0.jpg"
    page = launch()(f"{dashboard.url}ruling", **PHONE)

    with page.expect_file_chooser() as chooser:
        page.get_by_label("Take a photo").tap()
    chooser.value.set_files(shared_data / "boards" / name)
    expect(page.locator("#answers")).to_have_text(
        "Say whose turn it is and where home is, and the ruling follows."
    )

    for home, player in zip(HOMES, [Player.DARK, Player.LIGHT] * 2, strict=True):
        press(page, player.name.title(), home)
        position = labelled(shared_data, name, home, player)
        expect(page.locator("#ids")).to_contain_text(xgid(Situation(position, player, Roll(3, 5))))
    plays = [format_play(play) for play in legal_plays(position, Roll(5, 3)).values()]
    expect(page.locator("#answers .plays button")).to_have_text(plays)
    expect(page.locator("#throw")).to_contain_text("valid throw")
    page.get_by_label("Play", exact=True).fill("9/4 10/7")
    expect(page.locator(".answer.illegal")).to_contain_text("9/4 is blocked")


def test_points_under_a_cup_are_marked_and_fixed_with_a_tap(dashboard, launch, shared_data):
    page = launch()(f"{dashboard.url}ruling")
    page.get_by_label("Choose a picture").set_input_files(shared_data / "boards/designs/grey-felt-cups.jpg")
    press(page, "Dark", "Upper right")
    expect(page.locator('#photo-marks [data-slot="8"]')).to_have_class("doubtful")
    expect(page.locator("#answers")).to_contain_text("marked points are right")

    page.locator('#board .doubtful[data-point="21"]').click()
    press(page, "2 of Dark")

    expect(page.locator('#board .target:not(.doubtful)[data-point="21"]')).to_have_accessible_name(
        "21: 2 of Dark"
    )
    expect(page.locator("#photo-advice")).to_contain_text("Dark has 17 on the board")
    expect(page.locator("#answers")).to_contain_text("the most is 15")

    page.locator('#photo-marks [data-slot="8"]').click()
    press(page, "Nothing", "All are right as drawn")

    expect(page.locator(".doubtful")).to_have_count(0)
    expect(page.locator("#ids")).to_contain_text("XGID=-b----E-C---eE---c-e----B-")
    expect(page.locator("#answers .notice")).to_have_count(0)


def test_picture_with_no_board_loses_nothing_and_an_id_puts_the_photo_away(dashboard, launch, tmp_path):
    Image.new("RGB", (640, 480), "teal").save(tmp_path / "wall.png")
    page = launch()(f"{dashboard.url}ruling")
    page.get_by_label("Choose a picture").set_input_files(SAMPLE)
    press(page, "Light", "Lower right")

    page.get_by_label("Choose a picture").set_input_files(tmp_path / "wall.png")

    expect(page.get_by_role("status").first).to_contain_text("No board was found")
    expect(page.locator("#throw")).to_be_visible()

    load(page, "start")

    expect(page.locator("#photo")).to_be_hidden()
    expect(page.locator("#throw")).to_be_hidden()
    expect(page.locator("#answers")).to_contain_text("no doubling before the opening roll")


def test_each_id_is_a_whole_case(dashboard, launch):
    dashboard.table.seat(dashboard.matches.keep(Match(Settings(rules=HouseRules(cube=False)))))
    page = launch()(f"{dashboard.url}ruling")
    answers = page.locator("#answers")
    page.get_by_label("Play", exact=True).fill("31: 8/5 6/5")
    expect(answers).to_contain_text("8/5 6/5 is a legal play")

    for pasted, words in [
        ("-b----E-C---eE---c-e----B-:0:0:1:64:0:0:0:7:10", "6-4 is rolled"),
        ("-b---BD-B---eE---c-e----B-:3:1:1:00:0:0:0:0:3", "at its limit of 8"),
        ("-b---BD-B---eE---c-e----B-:3:1:1:00:0:0:0:0:10", "may be turned to 16"),
        ("-b---BD-B---eE---c-e----B-:0:0:-1:D:0:0:0:7:10", "first take or pass"),
        ("-b---BD-B---eE---c-e----B-:1:1:1:00:6:3:1:7:10", "A single game is worth 1 point."),
    ]:
        load(
            page, f"XGID={pasted}\n\nX:Ann   O:Bob\n" + " | X           O    |   | O  O           X |\n" * 60
        )
        expect(answers).to_contain_text(words)
        expect(page.locator("#ids")).to_contain_text(pasted)
        expect(page.locator(".answer.legal, .answer.illegal")).to_have_count(0)


def test_on_a_phone_a_cocked_throw_bars_a_double_and_a_tapped_point_shows_its_buttons(dashboard, launch):
    page = launch()(f"{dashboard.url}ruling", **PHONE)
    page.get_by_label("Choose a picture").set_input_files(SAMPLE.with_name("cocked.jpg"))
    press(page, "Light", "Lower right")
    expect(page.locator("#throw")).to_contain_text("throw again")
    expect(page.locator("#answers")).to_contain_text("No. It is too late")

    for point in (page.locator('#board .target[data-point="20"]'), page.locator('[data-slot="3"]')):
        point.evaluate("node => node.scrollIntoView({block: 'center'})")
        point.tap()
        expect(page.locator("#photo-check fieldset")).to_be_in_viewport(ratio=1)
        expect(point).to_be_in_viewport()


def test_a_position_is_tapped_in_with_reasons_for_refusals_and_outlasts_a_reload(dashboard, launch):
    page = launch()(f"{dashboard.url}ruling")
    refusal = page.locator("#brush-refusal")

    def tap(point):
        page.locator(f'#board .target[data-point="{point}"]').click()

    tap(5)
    expect(refusal).to_contain_text("Light has all 15 on the board")
    tap(1)
    expect(refusal).to_contain_text("Dark is on that point")
    press(page, "Remove")
    tap(6)
    press(page, "Add Light")
    tap(5)
    page.get_by_label("Dice", exact=True).fill("31")
    page.reload()

    expect(page.locator("#ids")).to_contain_text("XGID=-b----E-C---eE---c-da---B-:0:0:-1:31")

    video = {"name": "final.mts", "mimeType": "application/octet-stream", "buffer": b"G"}
    page.get_by_label("Choose a picture").set_input_files(video)
    expect(page.locator("#photo-status").get_by_role("link", name="Video")).to_have_attribute(
        "href", "/videos"
    )
