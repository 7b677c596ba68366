"""Checks for settings as they are made, so that everything after can trust their types."""

from enum import StrEnum
from typing import TypeVar

_Choice = TypeVar("_Choice", bound=StrEnum)


def choice(name: str, value: object, kind: type[_Choice]) -> _Choice:
    """A member of `kind`, given itself or its text."""
    for member in kind:
        if member == value:
            return member
    raise ValueError(f"{name} is one of {', '.join(kind)}, not {value!r}")


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} is True or False, not {value!r}")
    return bool(value)


def whole(name: str, value: object) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ValueError(f"{name} is a whole number, not {value!r}")
    return int(value.__index__())


def score(value: object) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise ValueError(f"a score is two whole numbers, not {value!r}")
    return whole("a score", value[0]), whole("a score", value[1])
