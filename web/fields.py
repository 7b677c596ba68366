"""Reading a request's JSON. Whatever is missing or of the wrong kind is refused by name."""

import unicodedata
from collections.abc import Callable
from dataclasses import asdict
from enum import Enum
from typing import Any, TypeVar

from flask import abort, request

from referee.rules.house_rules import TRADITIONAL, HouseRules

_MAX_BODY_BYTES = 16_000
_MAX_TEXT = 2000

_Choice = TypeVar("_Choice", bound=Enum)


class Fields:
    def __init__(self, values: Any, name: str = "The request") -> None:
        if not isinstance(values, dict):
            abort(400, f"{name} must be a JSON object.")
        self._values: dict[str, Any] = values

    @classmethod
    def of_request(cls, most_bytes: int = _MAX_BODY_BYTES) -> "Fields":
        request.max_content_length = most_bytes
        try:
            return cls(request.get_json())
        except RecursionError:
            abort(400, "The request is nested too deeply.")

    def __contains__(self, name: str) -> bool:
        return self._values.get(name) is not None

    def flag(self, name: str) -> bool:
        value = self._values.get(name, False)
        return value if isinstance(value, bool) else abort(400, f"{name} must be true or false.")

    def number(self, name: str) -> int:
        return _number(self._values.get(name), name)

    def pair(self, name: str) -> tuple[int, int]:
        first, second = (_number(value, name) for value in _list(self._values.get(name), 2, name))
        return first, second

    def text(self, name: str, most: int = _MAX_TEXT) -> str:
        return _text(self._values.get(name), name, most)

    def choice(self, name: str, kind: type[_Choice]) -> _Choice:
        for member in kind:
            if member.value == self._values.get(name):
                return member
        abort(400, f"{name} must be one of {', '.join(str(member.value) for member in kind)}.")

    def names(self) -> tuple[str, str]:
        """An empty name stands for the colour of the checkers."""
        light, dark = (_text(value, "names") for value in _list(self._values.get("names"), 2, "names"))
        names = light or "Light", dark or "Dark"
        if names[0].casefold() == names[1].casefold():
            abort(400, "Give the two players different names.")
        return names

    def rules(self) -> HouseRules:
        """Any house rule that is left out is the traditional one."""
        given = Fields(self._values["rules"] if "rules" in self else {}, "rules")
        chosen: dict[str, Any] = {}
        for name, usual in asdict(TRADITIONAL).items():
            if name not in given:
                continue
            if isinstance(usual, Enum):
                chosen[name] = given.choice(name, type(usual))
            else:
                chosen[name] = given.flag(name) if isinstance(usual, bool) else given.number(name)
        return HouseRules(**chosen)

    def settings(self) -> dict[str, Any]:
        """Those that are given, of the settings that bear on the record."""
        readers: dict[str, Callable[[], Any]] = {
            "names": self.names,
            "length": lambda: self.number("length"),
            "score": lambda: self.pair("score"),
            "rules": self.rules,
            "post_crawford": lambda: self.flag("post_crawford"),
        }
        given = {name: read() for name, read in readers.items() if name in self}
        return given or abort(400, f"Give one or more of {', '.join(readers)}.")

    def checkers(self) -> list[list[int]]:
        """Light's 26 counts and then Dark's, each from off to the bar."""
        sides = _list(self._values.get("checkers"), 2, "checkers")
        return [[_number(count, "checkers") for count in _list(side, 26, "Each side")] for side in sides]

    def corners(self) -> list[tuple[float, float]]:
        spots = [_list(spot, 2, "Each corner") for spot in _list(self._values.get("corners"), 4, "corners")]
        if not all(type(v) in (int, float) and abs(v) < 1e6 for xy in spots for v in xy):
            abort(400, "Each corner must be two numbers, in pixels.")
        return [(float(x), float(y)) for x, y in spots]


def _list(value: Any, length: int, name: str) -> list[Any]:
    if not isinstance(value, list) or len(value) != length:
        abort(400, f"{name} must be a list of {length}.")
    return value


def _number(value: Any, name: str) -> int:
    if type(value) is not int or not 0 <= value < 10**9:
        abort(400, f"{name} must be a whole number, 0 or more.")
    return value


def _text(value: Any, name: str, most: int = _MAX_TEXT) -> str:
    if not isinstance(value, str) or len(value) > most:
        abort(400, f"{name} must be text of at most {most} characters.")
    line = " ".join(value.split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        abort(400, f"{name} holds a character that cannot be shown.")
    return line
