import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee.formats.ids import parse_situation
from referee.rules.position import Position, Roll
from tableside.cli import main
from vision.sources import load_photo

SAMPLES = Path(__file__).parents[3] / "samples"
VALID, COCKED = SAMPLES / "valid.jpg", SAMPLES / "cocked.jpg"


def read(*arguments):
    return CliRunner().invoke(main, ["read", *map(str, arguments)], catch_exceptions=False)


def reports(*arguments):
    return [json.loads(line) for line in read(*arguments, "--json").stdout.splitlines()]


@pytest.mark.parametrize(
    ("photo", "roller", "verdict", "reason"),
    [
        (VALID, "far", "valid", None),
        (VALID, "near", "invalid", "wrong_side"),
        (COCKED, "far", "invalid", "cocked"),
    ],
)
def test_a_roll_is_judged_for_its_roller(photo, roller, verdict, reason):
    (report,) = reports(photo, "--roller", roller)

    assert (report["verdict"], report["reason"]) == (verdict, reason)


def test_the_xgid_holds_the_position_and_the_roll():
    (report,) = reports(VALID, "--on-roll", "light", "--light-home", "far-left")
    situation = parse_situation(report["xgid"])

    assert situation.roll == Roll(6, 6)
    assert situation.position == Position.of(
        {6: 5, 8: 4, 13: 4, 23: 1, 24: 1}, {24: 2, 13: 5, 8: 2, 6: 4, 3: 2}
    )


def test_an_xgid_needs_both_options():
    assert "both --on-roll and --light-home" in read(VALID, "--on-roll", "dark").stderr


def test_glare_does_not_change_a_checkers_colour():
    (report,) = reports(COCKED)

    assert (report["dark"][1], report["dark"][23], report["bar"]) == (1, 4, {"light": 0, "dark": 1})


def test_a_bad_file_gets_one_line_and_the_others_still_run(tmp_path):
    cut = tmp_path / "cut.jpg"
    cut.write_bytes(VALID.read_bytes()[:20_000])

    result = read(cut, tmp_path / "none.jpg", VALID)

    assert result.exit_code == 1
    assert [line[:6] for line in result.stderr.splitlines()] == ["Error:"] * 2
    assert "valid. 6-6" in result.stdout
    assert set(reports(cut)[0]) == {"file", "error"}


def test_annotating_draws_on_a_copy_and_overwrites_nothing(tmp_path):
    first, second = reports(VALID, VALID, "--annotate", "-o", tmp_path)
    x, y = (int(first["dice"][0][axis]) for axis in "xy")
    near_die = (slice(y - 40, y + 40), slice(x - 40, x + 40))

    assert [Path(report["annotated"]).name for report in (first, second)] == [
        "valid-seen.jpg",
        "valid-seen-2.jpg",
    ]
    change = load_photo(first["annotated"])[near_die].astype(int) - load_photo(VALID)[near_die]
    assert (abs(change).max(2) > 50).sum() > 200


def test_bad_corners_name_the_cause():
    result = read(VALID, "--corners", "1,2,3")

    assert result.exit_code == 2 and "eight numbers" in result.stderr
