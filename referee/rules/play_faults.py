"""Which rule an illegal play breaks, in a player's words."""

from enum import StrEnum

from referee.rules.notation import format_play
from referee.rules.play_routes import Route, Step, paired_moves
from referee.rules.plays import Move, Play, legal_plays
from referee.rules.position import BAR, OFF, Position, Roll, rearmost


class Fault(StrEnum):
    """The rule that a play breaks."""

    NO_CHECKER = "no_checker"
    OPPONENT_MOVED = "opponent_moved"
    BACKWARDS = "backwards"
    WRONG_DISTANCE = "wrong_distance"
    TOO_MANY_MOVES = "too_many_moves"
    BAR_FIRST = "bar_first"
    BLOCKED = "blocked"
    BEAR_OFF_TOO_EARLY = "bear_off_too_early"
    BEAR_OFF_FROM_LOWER_POINT = "bear_off_from_lower_point"
    HIT_NOT_LIFTED = "hit_not_lifted"
    FALSE_HIT = "false_hit"
    DIE_UNPLAYED = "die_unplayed"
    LARGER_DIE_UNPLAYED = "larger_die_unplayed"


Finding = tuple[Fault, str]

_WORDS = ("no", "one", "two", "three", "four")


def step_fault(step: Step) -> Fault | None:
    """What is wrong with one die's move, taken alone."""
    move, mover = step.move, step.board.mover
    if mover[BAR] and move.start != BAR:
        return Fault.BAR_FIRST
    if move.end != OFF:
        return Fault.BLOCKED if step.board.opponent[BAR - move.end] > 1 else None
    if rearmost(mover) > 6:
        return Fault.BEAR_OFF_TOO_EARLY
    return Fault.BEAR_OFF_FROM_LOWER_POINT if step.die > move.start != rearmost(mover) else None


def missing_checker(before: Position, play: Play, point: int) -> Finding:
    move = next(move for move in play.moves if move.start == point)
    count = before.mover[point] + sum(move.end == point for move in play.moves)
    has = f"only {_checkers(count)}" if count else "no checker"
    return Fault.NO_CHECKER, f"{_written(move)} cannot be played: the mover has {has} {_on(point)}."


def opponent_moved(before: Position, roll: Roll, after: Position) -> Finding | None:
    """Any change to the opponent's checkers other than going to the bar."""
    if all(after.opponent[point] <= before.opponent[point] for point in range(BAR)):
        return None
    moves = [move for move in paired_moves(before.opponent, after.opponent, roll).moves if move.end != BAR]
    if not moves:
        return Fault.OPPONENT_MOVED, "The opponent has more checkers than before this turn."
    start, end = (point if point in (OFF, BAR) else BAR - point for point in (moves[0].start, moves[0].end))
    if end == OFF:
        return Fault.OPPONENT_MOVED, (
            f"The opponent's checker {_on(start)} was taken off the board. "
            "A checker that is hit goes on the bar; the others stay where they are."
        )
    return Fault.OPPONENT_MOVED, (
        f"The opponent's checker {_on(start)} is now {_on(end)}. Players move only their own checkers."
    )


def off_the_dice(roll: Roll, play: Play) -> Finding:
    """For moves that no use of the dice can make."""
    for move in play.moves:
        if move.end > move.start:
            return Fault.BACKWARDS, f"{_written(move)} goes backwards: checkers move only towards their home."
    for move in play.moves:
        if not _fits(move, roll):
            length = move.start - move.end
            return Fault.WRONG_DISTANCE, (
                f"{_written(move)} moves {length} pip{'s' * (length != 1)}, but the roll is {roll}: "
                "each die moves one checker exactly its number."
            )
    allowance = f"four {roll.a}s" if roll.is_double else f"one {roll.dice[0]} and one {roll.dice[1]}"
    return Fault.TOO_MANY_MOVES, f"{format_play(play)} needs more than the {allowance} that {roll} gives."


def on_the_way(route: Route, others: list[Route]) -> Finding | None:
    """The route's first step that the rules forbid."""
    for step in route.steps:
        move, board = step.move, step.board
        match fault := step_fault(step):
            case Fault.BAR_FIRST:
                return fault, (
                    f"{_written(move)} was played with a checker still on the bar. "
                    "Every checker must enter before any other may move."
                )
            case Fault.BLOCKED:
                return fault, _blocked(step, route, others)
            case Fault.BEAR_OFF_TOO_EARLY:
                return fault, (
                    f"{_written(move)} comes too early: a checker is still {_on(rearmost(board.mover))}, "
                    "and all must be in the home board before any is borne off."
                )
            case Fault.BEAR_OFF_FROM_LOWER_POINT:
                return fault, (
                    f"A {step.die} cannot bear off from the {move.start} point while a checker stands "
                    f"{_on(rearmost(board.mover))}: a larger number takes only the highest checker."
                )
    return None


def wrong_hit(route: Route, after: Position) -> Finding | None:
    """Where the checkers sent to the bar are not those that the route hits."""
    for point in range(BAR - 1, OFF, -1):
        extra = after.opponent[BAR - point] - route.position.opponent[BAR - point]
        if extra > 0:
            return Fault.HIT_NOT_LIFTED, (
                f"{format_play(route.play)} hits the blot {_on(point)}, so that checker must go on the bar."
            )
        if extra < 0:
            return Fault.FALSE_HIT, (
                f"The opponent's checker {_on(point)} was put on the bar, but no checker landed there."
            )
    return None


def unplayed(before: Position, roll: Roll, route: Route) -> Finding:
    """For sound moves that use less of the roll than could be used."""
    played = route.play.moves
    # The best example is the one nearest to what the player did.
    example = max(legal_plays(before, roll).values(), key=lambda play: sum(m in played for m in play.moves))
    text, count = format_play(example), len(example.moves)
    if count == len(played):
        return Fault.LARGER_DIE_UNPLAYED, (
            f"Either number of {roll} can be played, but not both, so the larger one must be, as in {text}."
        )
    if count == len(roll.dice):
        needed = f"all four {roll.a}s" if roll.is_double else "both dice"
        return Fault.DIE_UNPLAYED, f"{roll} can be played in full with {text}, so {needed} must be used."
    part = f"{_WORDS[count].capitalize()} of the four {roll.a}s" if roll.is_double else f"Part of {roll}"
    return Fault.DIE_UNPLAYED, f"{part} can be played, with {text}, and as much as possible must be."


def _fits(move: Move, roll: Roll) -> bool:
    """Whether the move's length is one that these numbers can make."""
    length = move.start - move.end
    if move.end == OFF:
        return length <= sum(roll.dice)
    return length % roll.a == 0 if roll.is_double else length in (roll.a, roll.b, roll.a + roll.b)


def _blocked(step: Step, route: Route, others: list[Route]) -> str:
    move, first = step.move, route.steps[0].move
    stops = {other.steps[0].move.end for other in others if step_fault(other.steps[0]) is Fault.BLOCKED}
    if len(stops) == 2 and len(route.steps) == 2 and route.steps[1].move.start == first.end:
        return (
            f"{format_play(route.play)} has to stop on the {max(stops)} or the {min(stops)} point, "
            "and the opponent holds both. The dice are played one at a time."
        )
    return (
        f"{_written(move)} is blocked: the opponent holds the {move.end} point with "
        f"{_checkers(step.board.opponent[BAR - move.end])}, and no checker may land or stop there."
    )


def _written(move: Move) -> str:
    return format_play(Play((move,)))


def _on(point: int) -> str:
    return "on the bar" if point == BAR else "in the tray" if point == OFF else f"on the {point} point"


def _checkers(count: int) -> str:
    return f"{_WORDS[count] if count < len(_WORDS) else count} checker{'s' * (count != 1)}"
