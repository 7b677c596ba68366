"""Events and settings as plain JSON values, and back. docs/store.md describes the form."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from typing import Any

from referee import events as ev
from referee.rules.cube import Cube, Player, Win
from referee.rules.house_rules import CallWindow, HouseRules, IllegalPlays, PrematureRolls, RollHalf
from referee.rules.plays import Move, Play
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict
from referee.sighting import Colours

_EVENTS = {
    name: kind for name, kind in vars(ev).items() if isinstance(kind, type) and issubclass(kind, ev.Event)
}
_DEFAULTS = {kind: [(field.name, field.default) for field in fields(kind)] for kind in _EVENTS.values()}


def to_json(value: Any) -> Any:
    """An event or the settings, for `json.dumps`. An event's fields at their defaults are left out."""
    match value:
        case ev.Event():
            given = (name for name, usual in _DEFAULTS[type(value)] if getattr(value, name) is not usual)
            return {"type": type(value).__name__, **{name: to_json(getattr(value, name)) for name in given}}
        case Position():
            return "".join(f"{count:x}" for count in value.mover + value.opponent)
        case Roll():
            return f"{value.a}{value.b}"
        case Play():
            return " ".join(f"{move.start}/{move.end}{'*' * move.hit}" for move in value.moves)
        case tuple():
            return [to_json(item) for item in value]
        case Mapping():
            return {str(key): to_json(item) for key, item in value.items()}
    return {f.name: to_json(getattr(value, f.name)) for f in fields(value)} if is_dataclass(value) else value


def event_from_json(data: Mapping[str, Any]) -> ev.Event:
    event: ev.Event = _build(_EVENTS[data["type"]], data)
    return event


def settings_from_json(data: Mapping[str, Any]) -> ev.Settings:
    settings: ev.Settings = _build(ev.Settings, data)
    if data.get("post_crawford") and not settings.post_crawford and settings.length:
        # Format 1 took this at any score, and then played no Crawford game. Its scores must not change.
        return replace(settings, rules=replace(settings.rules, crawford=False))
    return settings


def _build(kind: Callable[..., Any], data: Mapping[str, Any]) -> Any:
    return kind(
        **{
            name: _READERS[name](value) if value is not None and name in _READERS else value
            for name, value in data.items()
            if name != "type"
        }
    )


_HEX_DIGITS = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


def _position(text: str) -> Position:
    counts = tuple(text.encode().translate(_HEX_DIGITS))
    return Position(counts[:26], counts[26:])


@lru_cache(maxsize=1024)
def _move(text: str) -> Move:
    start, end = text.rstrip("*").split("/")
    return Move(int(start), int(end), text.endswith("*"))


@lru_cache(maxsize=36)
def _roll(text: str) -> Roll:
    return Roll(*map(int, text))


def _replacements(data: Mapping[str, Any]) -> ev.Replacements:
    return {int(key): tuple(map(event_from_json, new)) for key, new in data.items()}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


# A field's name fixes its type, whichever class it is in.
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("player", "winner", "owner"), tuple(Player).__getitem__),
    **dict.fromkeys(("position", "after"), _position),
    **dict.fromkeys(("names", "score", "values", "targets", "felt", "points", "light", "dark"), _tuples),
    "roll": _roll,
    **dict.fromkeys(("play", "written"), lambda text: Play(tuple(map(_move, text.split())))),
    "win": Win,
    "mode": ev.Mode,
    "verdict": Verdict,
    "reason": Reason,
    "roll_half": RollHalf,
    "illegal_plays": IllegalPlays,
    "call_window": CallWindow,
    "premature_rolls": PrematureRolls,
    "cube": lambda value: (
        value if isinstance(value, bool) else _build(Cube, value)
    ),  # The house rule is a bool.
    "rules": lambda data: _build(HouseRules, data),
    "colours": lambda data: _build(Colours, data),
    "choices": lambda items: tuple(_build(ev.Choice, item) for item in items),
    "settings": settings_from_json,
    **dict.fromkeys(("replacements", "settled"), _replacements),
}
