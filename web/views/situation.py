"""A position with its score and cube, to and from the form on the ruling page."""

from dataclasses import replace

from flask import abort

from referee.rules.cube import Cube, Player, Stakes
from referee.rules.disputes import situation_of
from referee.rules.notation import parse_roll
from referee.rules.position import Position
from referee.rules.situation import Situation
from web.fields import Fields
from web.views.board import Json, checkers_json


def situation_json(situation: Situation) -> Json:
    return {
        "checkers": checkers_json(situation.position, Player(situation.turn)),
        "player": situation.turn,
        "dice": str(situation.roll or ""),
        "length": situation.match_length,
        "score": situation.score,
        "cube": situation.cube,
        "owner": situation.cube_owner,
        "crawford": situation.crawford,
        "doubled": situation.doubled,
        "cube_limit": situation.cube_limit,
    }


def read_situation(fields: Fields) -> tuple[Situation, Stakes]:
    player, sides = fields.choice("player", Player), fields.checkers()
    position = Position.of(dict(enumerate(sides[player])), dict(enumerate(sides[player.other])))
    length, score, value = fields.number("length"), fields.pair("score"), fields.number("cube")
    if value.bit_count() != 1:
        abort(400, f"The cube shows 1, 2, 4, 8 and so on, not {value}.")
    if length and max(score) >= length:
        abort(400, f"At {score[0]}-{score[1]} a match to {length} is over.")
    cube = Cube(value, fields.choice("owner", Player) if "owner" in fields else None)
    stakes = Stakes(
        length=length, score=score, cube=cube, crawford=fields.flag("crawford"), rules=fields.rules()
    )
    dice = fields.text("dice") if "dice" in fields else ""
    if (doubled := fields.flag("doubled")) and dice:
        abort(400, "A double is answered before the dice are thrown: give the double or the dice.")
    situation = situation_of(position, player, stakes, parse_roll(dice) if dice else None, doubled=doubled)
    limit = fields.number("cube_limit") if "cube_limit" in fields else None
    if limit is not None and limit.bit_count() != 1:
        abort(400, f"The cube's limit is 1, 2, 4, 8 and so on, not {limit}.")
    return replace(situation, cube_limit=limit), stakes
