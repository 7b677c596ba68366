"""Tavla's two customary bans. Each is judged by where the checkers end up.

A ban only chooses among the plays that the usual rules allow, and gives way where all of them break it.
So no ban shortens a play, or leaves a roll unplayable.
"""

from collections.abc import Iterable

from referee.rules.house_rules import HouseRules
from referee.rules.position import BAR, Position

_HOME = range(6, 0, -1)


def point_run_from(before: Position, after: Position) -> int | None:
    """The point of the mover's home board on which a blot was hit, and no checker stayed."""
    hit = (point for point in _HOME if after.opponent[BAR - point] < before.opponent[BAR - point])
    return next((point for point in hit if not after.mover[point]), None)


def unbanned(before: Position, results: Iterable[Position], rules: HouseRules) -> list[Position]:
    """Those of a roll's legal results that the bans leave. The ban on hit-and-run comes first."""
    left = list(results)
    if rules.no_hit_and_run:
        left = [after for after in left if point_run_from(before, after) is None] or left
    if rules.no_wasted_pips and left:
        fewest = min(after.pips[0] for after in left)
        left = [after for after in left if after.pips[0] == fewest]
    return left
