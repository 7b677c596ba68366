"""A position as board.js draws it."""

from referee.board.layout import LAYOUTS
from referee.board.of_match import layout_of
from referee.record.games import Turn
from referee.record.match import Match
from referee.rules.cube import Player, Stakes
from referee.rules.position import BAR, Position, Roll
from referee.sighting import Colours
from web.api.board import BoardJson, CheckerCounts, ColoursJson, CubeJson, LayoutJson, LookJson, MovesJson


def checkers_json(position: Position, player: Player) -> CheckerCounts:
    """Light's counts and then Dark's, for a position seen from `player`."""
    from_light = position if player is Player.LIGHT else position.swapped()
    return from_light.mover, from_light.opponent


def colours_json(seen: Colours | None) -> ColoursJson | None:
    return ColoursJson(seen.felt, seen.points, (seen.light, seen.dark)) if seen else None


def look_json(match: Match) -> LookJson:
    """How the board lies before the camera, and its colours; until that is learnt, as in a book."""
    layout = layout_of(match) or LAYOUTS[0]
    colours = colours_json(match.seated.colours) if match.seated else None
    return LookJson(layout.near, layout.is_home_right, colours)


def layouts_json() -> list[LayoutJson]:
    return [
        LayoutJson(each.near, each.is_home_right, [each.slot(Player.LIGHT, point) for point in range(1, BAR)])
        for each in LAYOUTS
    ]


def cube_json(stakes: Stakes, offer: int | None) -> CubeJson | None:
    """`offer` is the value of a double that awaits its answer."""
    if not stakes.has_cube:
        return None
    return CubeJson(offer or stakes.cube.value, stakes.cube.owner, offered=offer is not None)


def board_json(
    match: Match,
    position: Position,
    player: Player,
    stakes: Stakes,
    roll: Roll | None = None,
    offer: int | None = None,
    *,
    arrows_of: Turn | None = None,
) -> BoardJson:
    board = BoardJson(
        checkers=checkers_json(position, player),
        player=player,
        names=match.settings.names,
        look=look_json(match),
        cube=cube_json(stakes, offer),
        dice=roll.dice[:2] if roll else None,
    )
    if arrows_of:
        moves = arrows_of.play.moves if arrows_of.play else ()
        board.arrows = MovesJson(arrows_of.player, [(move.start, move.end) for move in moves])
    return board
