"""The responses that routes of every subject give."""

from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from referee.messages import Message

if TYPE_CHECKING:
    Words: TypeAlias = Message | str  # A str is the same in every language: notation, or nothing.
else:
    Words = Message  # msgspec cannot describe that union. In JSON both are text.


class EmptyJson(Struct):
    """The request was carried out."""


class ErrorJson(Struct):
    """The request has changed nothing."""

    error: Message
    code: str
