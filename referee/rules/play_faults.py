"""Which rule an illegal play breaks, in a player's words."""

from dataclasses import replace
from enum import StrEnum

from referee.messages import Message
from referee.rules.bans import point_run_from, unbanned
from referee.rules.house_rules import HouseRules
from referee.rules.notation import format_play
from referee.rules.play_routes import DieMove, Route, paired_moves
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
    HIT_AND_RUN = "hit_and_run"
    WASTED_PIPS = "wasted_pips"


Breach = tuple[Fault, Message]  # The rule, and how the play breaks it.

_FEW_CHECKERS = (
    Message("play.one_checker", "one checker"),
    Message("play.two_checkers", "two checkers"),
    Message("play.three_checkers", "three checkers"),
    Message("play.four_checkers", "four checkers"),
)


def step_fault(step: DieMove) -> Fault | None:
    """What is wrong with one die's move, taken alone."""
    move, mover = step.move, step.board.mover
    if mover[BAR] and move.start != BAR:
        return Fault.BAR_FIRST
    if move.end != OFF:
        return Fault.BLOCKED if step.board.opponent[BAR - move.end] > 1 else None
    if rearmost(mover) > 6:
        return Fault.BEAR_OFF_TOO_EARLY
    return Fault.BEAR_OFF_FROM_LOWER_POINT if step.die > move.start != rearmost(mover) else None


def missing_checker(before: Position, play: Play, point: int) -> Breach:
    move = next(move for move in play.moves if move.start == point)
    count = before.mover[point] + sum(move.end == point for move in play.moves)
    if count:
        return Fault.NO_CHECKER, Message(
            "play.too_few_checkers",
            "{move} cannot be played: the mover has only {checkers} {where}.",
            move=_written(move),
            checkers=_checkers(count),
            where=_on(point),
        )
    return Fault.NO_CHECKER, Message(
        "play.no_checker",
        "{move} cannot be played: the mover has no checker {where}.",
        move=_written(move),
        where=_on(point),
    )


def opponent_moved(before: Position, roll: Roll, after: Position) -> Breach | None:
    """Any change to the opponent's checkers other than going to the bar."""
    if all(after.opponent[point] <= before.opponent[point] for point in range(BAR)):
        return None
    moves = [move for move in paired_moves(before.opponent, after.opponent, roll).moves if move.end != BAR]
    if not moves:
        return Fault.OPPONENT_MOVED, Message(
            "play.opponent_gained", "The opponent has more checkers than before this turn."
        )
    start, end = (point if point in (OFF, BAR) else BAR - point for point in (moves[0].start, moves[0].end))
    if end == OFF:
        return Fault.OPPONENT_MOVED, Message(
            "play.opponent_taken_off",
            "The opponent's checker {where} was taken off the board. "
            "A checker that is hit goes on the bar; the others stay where they are.",
            where=_on(start),
        )
    return Fault.OPPONENT_MOVED, Message(
        "play.opponent_moved",
        "The opponent's checker {before} is now {after}. Players move only their own checkers.",
        before=_on(start),
        after=_on(end),
    )


def off_the_dice(roll: Roll, play: Play) -> Breach:
    """The fault in moves that no use of the dice can make."""
    for move in play.moves:
        if move.end > move.start:
            return Fault.BACKWARDS, Message(
                "play.backwards",
                "{move} goes backwards: checkers move only towards their home.",
                move=_written(move),
            )
    for move in play.moves:
        if not _fits(move, roll):
            return Fault.WRONG_DISTANCE, Message.counted(
                "play.wrong_distance",
                "{move} moves {count} pip, but the roll is {roll}: "
                "each die moves one checker exactly its number.",
                "{move} moves {count} pips, but the roll is {roll}: "
                "each die moves one checker exactly its number.",
                count=move.start - move.end,
                move=_written(move),
                roll=str(roll),
            )
    if roll.is_double:
        return Fault.TOO_MANY_MOVES, Message(
            "play.more_than_four_moves",
            "{play} needs more than the four {die}s that {roll} gives.",
            play=format_play(play),
            die=roll.a,
            roll=str(roll),
        )
    return Fault.TOO_MANY_MOVES, Message(
        "play.more_than_two_moves",
        "{play} needs more than the one {high} and one {low} that {roll} gives.",
        play=format_play(play),
        high=roll.dice[0],
        low=roll.dice[1],
        roll=str(roll),
    )


def on_the_way(route: Route, others: list[Route]) -> Breach | None:
    """The route's first step that the rules forbid."""
    for step in route.steps:
        move, board = step.move, step.board
        match fault := step_fault(step):
            case Fault.BAR_FIRST:
                return fault, Message(
                    "play.bar_first",
                    "{move} was played with a checker still on the bar. "
                    "Every checker must enter before any other may move.",
                    move=_written(move),
                )
            case Fault.BLOCKED:
                return fault, _blocked(step, route, others)
            case Fault.BEAR_OFF_TOO_EARLY:
                return fault, Message(
                    "play.bear_off_too_early",
                    "{move} comes too early: a checker is still {where}, "
                    "and all must be in the home board before any is borne off.",
                    move=_written(move),
                    where=_on(rearmost(board.mover)),
                )
            case Fault.BEAR_OFF_FROM_LOWER_POINT:
                return fault, Message(
                    "play.bear_off_from_lower_point",
                    "A {die} cannot bear off from the {point} point while a checker stands "
                    "{where}: a larger number takes only the highest checker.",
                    die=step.die,
                    point=move.start,
                    where=_on(rearmost(board.mover)),
                )
    return None


def wrong_hit(route: Route, after: Position) -> Breach | None:
    """The fault, if the checkers sent to the bar are not those that the route hits."""
    for point in range(BAR - 1, OFF, -1):
        extra = after.opponent[BAR - point] - route.position.opponent[BAR - point]
        if extra > 0:
            return Fault.HIT_NOT_LIFTED, Message(
                "play.hit_not_lifted",
                "{play} hits the blot {where}, so that checker must go on the bar.",
                play=format_play(route.play),
                where=_on(point),
            )
        if extra < 0:
            return Fault.FALSE_HIT, Message(
                "play.false_hit",
                "The opponent's checker {where} was put on the bar, but no checker landed there.",
                where=_on(point),
            )
    return None


def banned(before: Position, roll: Roll, route: Route, rules: HouseRules) -> Breach | None:
    """The ban, if any, that forbids a play which is otherwise legal."""
    if not rules.has_bans or not route.steps or route.position.is_won:
        return None
    plays, after, text = legal_plays(before, roll), route.position, format_play(route.play)
    if after not in unbanned(before, plays, replace(rules, no_wasted_pips=False)):
        return Fault.HIT_AND_RUN, Message(
            "play.hit_and_run",
            "{play} hits on the {point} point and runs on: a checker that hits in its own home board "
            "must stay there for that turn.",
            play=text,
            point=point_run_from(before, after) or 0,
        )
    if after not in unbanned(before, plays, rules):
        return Fault.WASTED_PIPS, Message(
            "play.wasted_pips",
            "{play} wastes pips: in bearing off, {roll} must be played so that it uses as many as possible.",
            play=text,
            roll=str(roll),
        )
    return None


def unplayed(before: Position, roll: Roll, route: Route, rules: HouseRules) -> Breach:
    """The fault in sound moves that use less of the roll than could be used."""
    played, plays = route.play.moves, legal_plays(before, roll, rules)
    # The best example is the one nearest to what the player did.
    example = max(plays.values(), key=lambda play: sum(move in played for move in play.moves))
    text, count = format_play(example), len(example.moves)
    if not rules.aids:
        return _unplayed_with_no_example(roll, is_smaller_die=count == len(played))
    if count == len(played):
        return Fault.LARGER_DIE_UNPLAYED, Message(
            "play.larger_die_unplayed",
            "Either number of {roll} can be played, but not both, so the larger one must be, as in {play}.",
            roll=str(roll),
            play=text,
        )
    if count < len(roll.dice):
        return Fault.DIE_UNPLAYED, Message(
            "play.part_unplayed",
            "{part} can be played, with {play}, and as much as possible must be.",
            part=_part_of(roll, count),
            play=text,
        )
    if roll.is_double:
        return Fault.DIE_UNPLAYED, Message(
            "play.double_unplayed",
            "{roll} can be played in full with {play}, so all four {die}s must be used.",
            roll=str(roll),
            play=text,
            die=roll.a,
        )
    return Fault.DIE_UNPLAYED, Message(
        "play.die_unplayed",
        "{roll} can be played in full with {play}, so both dice must be used.",
        roll=str(roll),
        play=text,
    )


def _unplayed_with_no_example(roll: Roll, is_smaller_die: bool) -> Breach:
    if is_smaller_die:
        return Fault.LARGER_DIE_UNPLAYED, Message(
            "play.larger_die_due",
            "Either number of {roll} can be played, but not both, so the larger one must be.",
            roll=str(roll),
        )
    return Fault.DIE_UNPLAYED, Message(
        "play.more_due", "More of {roll} can be played, and as much as possible must be.", roll=str(roll)
    )


def _part_of(roll: Roll, count: int) -> Message:
    if not roll.is_double:
        return Message("play.part_of_roll", "Part of {roll}", roll=str(roll))
    return (
        Message("play.one_of_four", "One of the four {die}s", die=roll.a),
        Message("play.two_of_four", "Two of the four {die}s", die=roll.a),
        Message("play.three_of_four", "Three of the four {die}s", die=roll.a),
    )[count - 1]


def _fits(move: Move, roll: Roll) -> bool:
    """Whether the move's length is one that these numbers can make."""
    length = move.start - move.end
    if move.end == OFF:
        return length <= sum(roll.dice)
    return length % roll.a == 0 if roll.is_double else length in (roll.a, roll.b, roll.a + roll.b)


def _blocked(step: DieMove, route: Route, others: list[Route]) -> Message:
    move, first = step.move, route.steps[0].move
    stops = {other.steps[0].move.end for other in others if step_fault(other.steps[0]) is Fault.BLOCKED}
    if len(stops) == 2 and len(route.steps) == 2 and route.steps[1].move.start == first.end:
        return Message(
            "play.both_stops_blocked",
            "{play} has to stop on the {high} or the {low} point, "
            "and the opponent holds both. The dice are played one at a time.",
            play=format_play(route.play),
            high=max(stops),
            low=min(stops),
        )
    return Message(
        "play.blocked",
        "{move} is blocked: the opponent holds the {point} point with "
        "{checkers}, and no checker may land or stop there.",
        move=_written(move),
        point=move.end,
        checkers=_checkers(step.board.opponent[BAR - move.end]),
    )


def _written(move: Move) -> str:
    return format_play(Play((move,)))


def _on(point: int) -> Message:
    if point == BAR:
        return Message("play.on_the_bar", "on the bar")
    if point == OFF:
        return Message("play.in_the_tray", "in the tray")
    return Message("play.on_point", "on the {point} point", point=point)


def _checkers(count: int) -> Message:
    if 1 <= count <= len(_FEW_CHECKERS):
        return _FEW_CHECKERS[count - 1]
    return Message.counted("play.checkers", "{count} checker", "{count} checkers", count=count)
