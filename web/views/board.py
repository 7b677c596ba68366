"""A position as board.js draws it."""

from typing import Any

from referee.record.games import Turn
from referee.record.match import Match
from referee.rules.cube import Player, Stakes
from referee.rules.position import Position, Roll

Json = dict[str, Any]

_LAST_FAR_SLOT = 11


def checkers_json(position: Position, player: Player) -> list[tuple[int, ...]]:
    """Light's counts and then Dark's, for a position seen from `player`."""
    from_light = position if player is Player.LIGHT else position.swapped()
    return [from_light.mover, from_light.opponent]


def look_json(match: Match) -> Json:
    """How the board lies before the camera, and its colours; until that is learnt, as in a book."""
    if match.seated is None:
        return {"near": Player.LIGHT, "home_right": True, "colours": None}
    ace, seen = match.seated.light_ace_slot, match.seated.colours
    colours = seen and {"felt": seen.felt, "points": seen.points, "checkers": [seen.light, seen.dark]}
    return {
        "near": Player.DARK if ace <= _LAST_FAR_SLOT else Player.LIGHT,
        "home_right": ace in (_LAST_FAR_SLOT, _LAST_FAR_SLOT + 1),
        "colours": colours,
    }


def cube_json(stakes: Stakes, offer: int | None) -> Json | None:
    """`offer` is the value of a double that awaits its answer."""
    cube = {"value": offer or stakes.cube.value, "owner": stakes.cube.owner, "offered": offer is not None}
    return cube if stakes.has_cube else None


def board_json(
    match: Match,
    position: Position,
    player: Player,
    stakes: Stakes,
    roll: Roll | None = None,
    offer: int | None = None,
) -> Json:
    return {
        "checkers": checkers_json(position, player),
        "player": player,
        "names": match.settings.names,
        "look": look_json(match),
        "cube": cube_json(stakes, offer),
        "dice": roll.dice[:2] if roll else None,
    }


def arrows_json(turn: Turn) -> Json:
    moves = [(move.start, move.end) for move in turn.play.moves] if turn.play else []
    return {"arrows": {"player": turn.player, "moves": moves}}
