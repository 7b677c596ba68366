import doctest
import inspect
import typing
from pathlib import Path

import referee
from referee.events import Rolled

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "library.md"


def test_the_library_page_runs_as_written():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")

    assert failed == 0 < tried


def test_the_library_page_names_everything_public():
    text = PAGE.read_text("utf-8")

    assert [name for name in (*referee.__all__, *referee.Fault) if f"`{name}`" not in text] == []


def test_the_library_exports_every_type_that_it_returns():
    def classes(hint):
        return [hint] * inspect.isclass(hint) + [c for part in typing.get_args(hint) for c in classes(part)]

    returned = set()
    for thing in (getattr(referee, name) for name in referee.__all__):
        if inspect.isfunction(thing):
            returned.update(classes(typing.get_type_hints(thing)["return"]))
        elif inspect.isclass(thing):
            returned.update(c for hint in typing.get_type_hints(thing).values() for c in classes(hint))
            for name, member in inspect.getmembers(thing):
                method = member.fget if isinstance(member, property) else member
                if inspect.isfunction(method) and not name.startswith("_"):
                    returned.update(classes(typing.get_type_hints(method).get("return")))

    ours = {kind.__name__ for kind in returned if kind.__module__.startswith("referee.")}
    assert "Turn" in ours
    assert ours - {*referee.__all__, *vars(referee.events)} == set()


def test_events_can_be_imported_from_their_module():
    match = referee.Match().add(Rolled(referee.Player.DARK, referee.Roll(3, 1)))

    assert Rolled is referee.events.Rolled
    assert match.roll == referee.Roll(3, 1)
