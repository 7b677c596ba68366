import doctest
from pathlib import Path

import referee
from referee.events import Rolled

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_library_page_runs_as_written():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")

    assert failed == 0 < tried


def test_the_library_page_names_everything_public():
    text = PAGE.read_text("utf-8")

    assert [name for name in (*referee.__all__, *referee.Fault) if f"`{name}`" not in text] == []


def test_events_can_be_imported_from_their_module():
    match = referee.Match().add(Rolled(referee.Player.DARK, referee.Roll(3, 1)))

    assert Rolled is referee.events.Rolled
    assert match.roll == referee.Roll(3, 1)
