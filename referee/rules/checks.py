"""Checks for settings as they are made, so that everything after can trust their types."""

from enum import StrEnum
from typing import TypeVar

from referee.messages import InputError, Message

_Choice = TypeVar("_Choice", bound=StrEnum)


def choice(name: str, value: object, kind: type[_Choice]) -> _Choice:
    """A member of `kind`, given itself or its text."""
    for member in kind:
        if member == value:
            return member
    raise InputError(
        Message(
            "setting.not_a_choice",
            "{name} is one of {choices:, }, not {given}",
            name=name,
            choices=tuple(member.value for member in kind),
            given=repr(value),
        )
    )


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise InputError(
            Message(
                "setting.not_a_flag", "{name} is True or False, not {given}", name=name, given=repr(value)
            )
        )
    return bool(value)


def whole(name: str | Message, value: object) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(
            Message(
                "setting.not_whole", "{name} is a whole number, not {given}", name=name, given=repr(value)
            )
        )
    return int(value.__index__())


def score(value: object) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(
            Message("setting.not_a_score", "a score is two whole numbers, not {given}", given=repr(value))
        )
    name = Message("setting.score", "a score")
    return whole(name, value[0]), whole(name, value[1])
