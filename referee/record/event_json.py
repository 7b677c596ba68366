"""Events and settings as plain JSON values, and back. docs/reference/store.md describes the form."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, cast, get_args, get_origin, get_type_hints

from referee import events as ev
from referee.messages import Message, Text
from referee.record._uncoded import with_code
from referee.rules.plays import Move, Play
from referee.rules.position import Position, Roll

_Decoder = Callable[[Any], Any]

_EVENTS: dict[str, Any] = {
    name: kind for name, kind in vars(ev).items() if isinstance(kind, type) and issubclass(kind, ev.Event)
}
_DEFAULTS = {kind: [(field.name, field.default) for field in fields(kind)] for kind in _EVENTS.values()}
_HEX_DIGITS = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


def to_json(value: Any) -> Any:
    """An event, message or settings, for `json.dumps`. An event's fields at their defaults are left out."""
    match value:
        case ev.Event():
            given = [name for name, usual in _DEFAULTS[type(value)] if getattr(value, name) is not usual]
            return {"type": type(value).__name__, **_fields_to_json(value, given)}
        case Position():
            return "".join(f"{count:x}" for count in value.mover + value.opponent)
        case Roll():
            return f"{value.a}{value.b}"
        case Play():
            return " ".join(f"{move.start}/{move.end}{'*' if move.hit else ''}" for move in value.moves)
        case Message():
            return {**_code_and_values(value), "text": str(value)}
        case tuple():
            return [to_json(item) for item in value]
        case Mapping():
            return {str(key): to_json(item) for key, item in value.items()}
    return _fields_to_json(value, [field.name for field in fields(value)]) if is_dataclass(value) else value


def event_from_json(data: Mapping[str, Any]) -> ev.Event:
    """The event that `to_json` gave this for. A wrong type or an unknown field raises an exception."""
    event: ev.Event = _decoder(_EVENTS[data["type"]])(data)
    return event


def settings_from_json(data: Mapping[str, Any]) -> ev.Settings:
    settings: ev.Settings = _decoder(ev.Settings)(data)
    if data.get("post_crawford") and not settings.post_crawford and settings.length:
        # Format 1 took this at any score, and then played no Crawford game. Its scores must not change.
        return replace(settings, rules=replace(settings.rules, crawford=False))
    return settings


def message_from_json(data: Mapping[str, Any]) -> Message:
    return _message(data, data["text"])


def _fields_to_json(holder: Any, names: list[str]) -> dict[str, Any]:
    """Words stay a plain string under their field's name. Their code and values go under "messages"."""
    data = {name: to_json(getattr(holder, name)) for name in names}
    coded = {
        name: _code_and_values(text.message)
        for name, text in data.items()
        if isinstance(text, Text) and text.message.code
    }
    return {**data, "messages": coded} if coded else data


def _code_and_values(message: Message) -> dict[str, Any]:
    return {"code": message.code, "values": to_json(message.values)}


@cache
def _decoder(kind: Any) -> _Decoder:
    """The function that checks a JSON object against a dataclass's field types, and builds the dataclass."""
    import msgspec  # Here, so that a program which reads no stored match does not pay for the import.

    hints = get_type_hints(kind)
    forms = {field.name: _stored_form(hints[field.name]) for field in fields(kind)}
    # The dataclass itself supplies the defaults, and refuses a missing field.
    schema = msgspec.defstruct(
        kind.__name__,
        [
            *((name, form, None) for name, (form, _) in forms.items()),
            ("messages", dict[str, Any], None),
        ],
        tag=issubclass(kind, ev.Event),
        forbid_unknown_fields=True,
    )
    # Each name is given twice, since a call matches the class's own strings faster than equal ones from JSON.
    readers = {name: (name, read) for name, (_, read) in forms.items()}
    worded = frozenset(name for name in forms if hints[name] is str)
    convert = msgspec.convert

    def decode(data: Mapping[str, Any]) -> Any:
        checked: Any = convert(data, schema)
        values = {}
        for key in data:
            if key in readers:
                name, read = readers[key]
                value = getattr(checked, name)
                if name in worded:
                    value = _text(kind, name, value, checked.messages)
                values[name] = value if read is None or value is None else read(value)
        return kind(**values)

    return decode


def _stored_form(hint: Any) -> tuple[Any, _Decoder | None]:
    """The type that a field has in JSON, and the function that finishes it where msgspec cannot."""
    if hint in _OWN_FORMS:
        return _OWN_FORMS[hint]
    if is_dataclass(hint):
        return dict, _decoder(cast(Any, hint))
    if isinstance(hint, UnionType):
        (given,) = (each for each in get_args(hint) if each is not NoneType)
        form, read = _stored_form(given)
        return form | None, read
    if get_origin(hint) is tuple and is_dataclass(get_args(hint)[0]):
        item = get_args(hint)[0]
        return list, lambda items: tuple(map(_decoder(item), items))
    return hint, None


def _text(kind: type, name: str, words: str, messages: Mapping[str, Any] | None) -> str:
    """A field's words, with the code that was stored beside them, or else the one that they are known by."""
    return (
        _message(messages[name], words).text
        if messages and name in messages
        else with_code(kind, name, words)
    )


def _message(data: Mapping[str, Any], words: str) -> Message:
    values = {name: _message_value(value) for name, value in data["values"].items()}
    return Message.restored(str(data["code"]), values, words)


def _message_value(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_message_value, value))
    return message_from_json(value) if isinstance(value, dict) else value


def _position(text: str) -> Position:
    return Position(_side(text[:26]), _side(text[26:]))


@lru_cache(maxsize=8)  # A play with no hit leaves the other side as the last play left it.
def _side(text: str) -> tuple[int, ...]:
    return tuple(text.encode().translate(_HEX_DIGITS))


@lru_cache(maxsize=1024)
def _move(text: str) -> Move:
    start, end = text.rstrip("*").split("/")
    return Move(int(start), int(end), text.endswith("*"))


@lru_cache(maxsize=1024)
def _play(text: str) -> Play:
    return Play(tuple(map(_move, text.split())))


@lru_cache(maxsize=36)
def _roll(text: str) -> Roll:
    return Roll(*map(int, text))


def _replacements(data: Mapping[str, list[Any]]) -> ev.Replacements:
    return {int(key): tuple(map(event_from_json, events)) for key, events in data.items()}


_OWN_FORMS: dict[Any, tuple[Any, _Decoder]] = {
    Position: (str, _position),
    Roll: (str, _roll),
    Play: (str, _play),
    ev.Replacements: (dict[str, list[Any]], _replacements),
    ev.Settings: (dict, settings_from_json),
}
