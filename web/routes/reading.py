"""The referee's own values, from the bodies of requests."""

from dataclasses import replace
from typing import Any

from msgspec.structs import asdict

from referee.events import Settings
from referee.messages import Message
from referee.rules.cube import Cube, Stakes
from referee.rules.disputes import situation_of
from referee.rules.house_rules import PRESETS, TRADITIONAL, HouseRules
from referee.rules.notation import parse_roll, quoted
from referee.rules.position import Position
from referee.rules.situation import Situation
from web.api.requests import HouseRulesRequest, SettingsRequest, SituationRequest
from web.errors import MalformedRequestError


def read_names(given: tuple[str, str]) -> tuple[str, str]:
    """The players' names, an empty one standing for the colour of the checkers."""
    light, dark = (name or default for name, default in zip(given, Settings().names, strict=True))
    if light.casefold() == dark.casefold():
        raise MalformedRequestError(Message("request.same_names", "Give the two players different names."))
    return light, dark


def read_rules(given: HouseRulesRequest | str | None) -> HouseRules:
    if given is None:
        return TRADITIONAL
    if isinstance(given, str):
        return _preset(given)
    chosen = {name: value for name, value in asdict(given).items() if value is not None}
    base = _preset(chosen.pop("preset")) if "preset" in chosen else PRESETS.get(given.book or "", TRADITIONAL)
    return replace(base, **chosen)


def _preset(name: str) -> HouseRules:
    if name.lower() not in PRESETS:
        raise MalformedRequestError(
            Message(
                "request.no_such_preset",
                "There is no preset {name}: choose from {presets:, }.",
                name=quoted(name),
                presets=tuple(PRESETS),
            )
        )
    return PRESETS[name.lower()]


def read_settings(given: SettingsRequest) -> dict[str, Any]:
    """The settings that are given, as keyword arguments of Settings."""
    settings = {
        "names": None if given.names is None else read_names(given.names),
        "length": given.length,
        "score": given.score,
        "rules": None if given.rules is None else read_rules(given.rules),
        "post_crawford": given.post_crawford,
    }
    if chosen := {name: value for name, value in settings.items() if value is not None}:
        return chosen
    raise MalformedRequestError(
        Message("request.no_settings", "Give one or more of {fields:, }.", fields=tuple(settings))
    )


def read_situation(given: SituationRequest) -> tuple[Situation, Stakes]:
    mover, opponent = given.checkers[given.player], given.checkers[given.player.other]
    position = Position.of(dict(enumerate(mover)), dict(enumerate(opponent)))
    if contradiction := _contradiction(given):
        raise MalformedRequestError(contradiction)
    stakes = Stakes(
        length=given.length,
        score=given.score,
        cube=Cube(given.cube, given.owner),
        crawford=given.crawford,
        rules=read_rules(given.rules),
    )
    roll = parse_roll(given.dice) if given.dice else None
    situation = situation_of(position, given.player, stakes, roll, doubled=given.doubled)
    return replace(situation, cube_limit=given.cube_limit), stakes


def _contradiction(given: SituationRequest) -> Message | None:
    """Why no game can stand so."""
    if given.cube.bit_count() != 1:
        return Message("case.cube", "The cube shows 1, 2, 4, 8 and so on, not {value}.", value=given.cube)
    if given.length and max(given.score) >= given.length:
        return Message(
            "case.match_over",
            "At {score:-} a match to {length} is over.",
            score=given.score,
            length=given.length,
        )
    if given.doubled and given.dice:
        return Message(
            "case.double_and_dice",
            "A double is answered before the dice are thrown: give the double or the dice.",
        )
    if (limit := given.cube_limit) is not None and limit.bit_count() != 1:
        return Message(
            "case.cube_limit", "The cube's limit is 1, 2, 4, 8 and so on, not {limit}.", limit=limit
        )
    return None
