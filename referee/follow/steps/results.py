"""What a game may have been worth when it ends short of the last checker."""

from referee import events as ev
from referee.board.counts import Board, position_of
from referee.rules.cube import Player, Stakes, Win
from referee.rules.position import CHECKERS, OFF, Position, rearmost

_CLEAR_LEAD = 1.25  # In a race, the ratio of pip counts at which it is plain who resigned.


def resignation(board: Board, t: float) -> ev.Resigned | None:
    """Who gave up a race that was as good as lost, and for how much."""
    position = position_of(board, Player.LIGHT)
    light, dark = position.pips
    if position.has_contact or max(light, dark) < _CLEAR_LEAD * min(light, dark):
        return None
    loser, ahead = (Player.DARK, position) if light < dark else (Player.LIGHT, position.swapped())
    # The loser saves the gammon by crossing every quarter to home and bearing one off, two steps a turn.
    crossings = 1 + sum(count * ((point - 1) // 6) for point, count in enumerate(ahead.opponent) if point)
    gammoned = not ahead.opponent[OFF] and crossings > CHECKERS - ahead.mover[OFF] + 2
    trapped = rearmost(ahead.opponent) > 18 and ahead.mover[OFF] >= CHECKERS - 2
    return ev.Resigned(loser, Win.SINGLE if not gammoned else Win.BACKGAMMON if trapped else Win.GAMMON, t=t)


def possible_results(position: Position, stakes: Stakes, t: float) -> list[ev.Resigned]:
    """One for each winner and number of points, the smallest first."""
    found = []
    for loser, side in zip(Player, (position.mover, position.opponent), strict=True):
        wins = [Win.SINGLE] if side[OFF] else list(Win)
        by_points = {stakes.worth(win).points: win for win in reversed(wins)}
        found += [ev.Resigned(loser, win, t=t) for win in by_points.values()]
    return sorted(found, key=lambda resigned: (resigned.win, -resigned.player))
