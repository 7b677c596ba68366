"""Messages for people: a code with its values, which the pages, commands and files turn into words.

Each is written where it arises, with its English as a template:

    Message("turn.to_roll", "{player} to roll", player=name)

Logic looks at `code` and never at the words. docs/dev/messages.md has the conventions.
"""

from collections.abc import Mapping
from string import Formatter
from typing import Any, Final, Self, TypeAlias

Value: TypeAlias = "str | int | float | Message | tuple[Value, ...]"


class Message:
    """Equal to another with the same code and values. `str` gives its words."""

    __slots__ = ("code", "english", "values")

    def __init__(self, code: str, english: str, /, **values: Value) -> None:
        """`english` is a `str.format` template, with two additions.

        `{reason:cap}` gives a message a capital. `{items:and}` and `{items:or}` list a tuple; any other
        format on a tuple is put between its items, and the default is a space.
        """
        self.code: Final = code  # Empty for words that Tableside did not write, or stored with no code.
        self.values: Final[Mapping[str, Value]] = values
        self.english: Final = english

    @classmethod
    def counted(cls, code: str, one: str, several: str, /, *, count: int, **values: Value) -> Self:
        """A message whose form depends on `count`."""
        return cls(code, one if count == 1 else several, count=count, **values)

    @classmethod
    def verbatim(cls, words: str) -> Self:
        """Words from elsewhere, such as an error of the operating system."""
        return cls("", "{words}", words=words)

    @classmethod
    def restored(cls, code: str, values: Mapping[str, Value], words: str) -> Self:
        """A stored message, which keeps the words that it was stored with."""
        return cls(code, words.replace("{", "{{").replace("}", "}}"), **values)

    @property
    def subject(self) -> str:
        """The part of the code before its dot, such as "cube"."""
        return self.code.partition(".")[0]

    @property
    def text(self) -> "Text":
        """The form in which an event holds a message."""
        return Text(self)

    def __str__(self) -> str:
        return _ENGLISH.words(self)

    def __repr__(self) -> str:
        return f"<Message {self.code} {self.values}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash(self.code)


class Text(str):
    """A message's words, which keep the message. The library gives the text of an event as a `str`."""

    message: Message

    def __new__(cls, message: Message) -> Self:
        text = super().__new__(cls, message)
        text.message = message
        return text

    def __getnewargs__(self) -> tuple[Any]:
        return (self.message,)


def message_of(text: str) -> Message:
    """The message behind an event's text."""
    return text.message if isinstance(text, Text) else Message.verbatim(text)


def joined(*messages: Message) -> Message:
    """Sentences, one after another."""
    return messages[0] if len(messages) == 1 else Message("sentences", "{sentences}", sentences=messages)


class MessageError(Exception):
    """An error that a user is told of. Any other exception is a bug."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class InputError(MessageError, ValueError):
    """What a user gave is refused, and nothing has changed."""


class Wording(Formatter):
    """Turns messages into English. A subclass gives another language."""

    def words(self, message: Message) -> str:
        return self.vformat(message.english, (), message.values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "cap":
            return self.capitalised(self.format_field(value, ""))
        if isinstance(value, tuple):
            return self.listed([self.format_field(item, "") for item in value], format_spec)
        if isinstance(value, Text):
            value = value.message
        return format(self.words(value) if isinstance(value, Message) else value, format_spec)

    def capitalised(self, words: str) -> str:
        return words[:1].upper() + words[1:]

    def listed(self, items: list[str], how: str) -> str:
        if how not in ("and", "or"):
            return (how or " ").join(items)
        return f"{', '.join(items[:-1])} {how} {items[-1]}" if len(items) > 1 else "".join(items)


_ENGLISH = Wording()
