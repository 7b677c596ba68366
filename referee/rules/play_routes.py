"""Working out, from where the checkers ended up, which moves took them there."""

from dataclasses import dataclass
from itertools import permutations

from referee.rules.plays import Move, Play
from referee.rules.position import BAR, OFF, Position, Roll

_MOST_TO_PAIR = 6  # Checkers; beyond this, trying every pairing is slow and tells a player nothing.


@dataclass(frozen=True, slots=True)
class DieMove:
    """One die of a route, with the board as it stood before it."""

    board: Position
    die: int
    move: Move


@dataclass(frozen=True, slots=True)
class Route:
    """Moves that fit the dice, whether or not the other rules allow them. Blots on the way are hit."""

    steps: tuple[DieMove, ...]
    position: Position

    @property
    def play(self) -> Play:
        return Play(tuple(step.move for step in self.steps))


def routes(before: Position, roll: Roll, goal: tuple[int, ...]) -> list[Route]:
    """The ways in which some or all of the dice bring the mover's checkers to `goal`."""
    orders = [roll.dice] if roll.is_double else [roll.dice, roll.dice[::-1]]
    return [route for dice in orders if (route := _follow(before, dice, goal))]


def paired_moves(before: tuple[int, ...], after: tuple[int, ...], roll: Roll) -> Play:
    """One side's change as moves: as few backwards, and as near to the dice, as can be."""
    points = range(BAR, OFF - 1, -1)
    starts = [point for point in points for _ in range(before[point] - after[point])]
    ends = [point for point in points for _ in range(after[point] - before[point])]

    def oddness(order: tuple[int, ...]) -> tuple[int, int]:
        moves = list(map(Move, starts, order))
        return sum(move.end > move.start for move in moves), sum(_miscount(move, roll) for move in moves)

    best = min(permutations(ends), key=oddness) if len(ends) <= _MOST_TO_PAIR else tuple(ends)
    return Play(tuple(map(Move, starts, best)))


def _miscount(move: Move, roll: Roll) -> int:
    """By how many pips the move misses the nearest die, or for a double the nearest run of them."""
    length = move.start - move.end
    if move.end == OFF and length <= roll.dice[0]:
        return 0
    lengths = range(roll.a, 5 * roll.a, roll.a) if roll.is_double else roll.dice
    return min(abs(length - allowed) for allowed in lengths)


def _follow(board: Position, dice: tuple[int, ...], goal: tuple[int, ...]) -> Route | None:
    # Moving the rearmost checker first never spoils a legal play, so only the dice's order is a choice.
    steps = []
    start = BAR
    for die in dice:
        if board.mover == goal:
            break
        while board.mover[start] == goal[start]:
            start -= 1
        if start == OFF or board.mover[start] < goal[start]:
            return None
        end = max(start - die, OFF)
        move = Move(start, end, end != OFF and board.opponent[BAR - end] == 1)
        steps.append(DieMove(board, die, move))
        board = _moved(board, move)
    return Route(tuple(steps), board) if board.mover == goal else None


def _moved(board: Position, move: Move) -> Position:
    mover, opponent = list(board.mover), list(board.opponent)
    mover[move.start] -= 1
    mover[move.end] += 1
    if move.hit:
        opponent[BAR - move.end] -= 1
        opponent[BAR] += 1
    return Position(tuple(mover), tuple(opponent))
