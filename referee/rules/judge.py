"""Rulings on checker play.

As at the table, what counts is where the checkers end up: moves may be made or written in any order.
"""

from dataclasses import dataclass, replace

from referee.messages import Message, joined
from referee.rules import play_faults as faults
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.notation import NotationError, format_play
from referee.rules.play_faults import Breach, Fault
from referee.rules.play_routes import Route, paired_moves, routes
from referee.rules.plays import Move, Play, legal_plays
from referee.rules.position import BAR, OFF, Position, Roll

__all__ = ["AmbiguousPlayError", "Fault", "Ruling", "judge", "judge_result"]


class AmbiguousPlayError(NotationError):
    """A written play that has to hit on the way, but does not say which blot."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """The verdict on one play. Points in `message` are numbered for the mover."""

    fault: Fault | None
    message: Message
    play: Play  # With its hits marked; if legal, one move for each die.
    position: Position | None  # Still seen from the mover; None for a written play that cannot be made.

    @property
    def legal(self) -> bool:
        return self.fault is None

    @property
    def sentence(self) -> str:
        return self.message.text


def judge(position: Position, roll: Roll, play: Play, rules: HouseRules = TRADITIONAL) -> Ruling:
    """Rule on a written play.

    A blot on a point that the play names is hit, starred or not. On the way between two named points a
    blot is hit only if there is a star or no other way. Raises AmbiguousPlayError if that leaves a choice.
    """
    after, marked = _as_written(position, play)
    if min(after.mover) < 0:
        return Ruling(
            *faults.missing_checker(position, play, after.mover.index(min(after.mover))), play, None
        )
    ways = routes(position, roll, after.mover)
    readings = [
        way
        for way in ways
        if all(map(int.__le__, way.position.opponent[:BAR], after.opponent))
        and _is_legal(position, roll, way)
    ]
    if readings:
        starred = {move.end for move in (*play.moves, *marked.moves) if move.hit}
        ruling = _under_bans(position, roll, _intended(readings, play, len(starred)), rules)
        return _with_detour(ruling, position, play) if ruling.legal else ruling
    breach, _ = _find_fault(position, roll, after, ways, marked, rules)
    shared = any(after.mover[point] and after.opponent[BAR - point] for point in range(1, BAR))
    return Ruling(*breach, marked, None if shared else after)


def judge_result(before: Position, roll: Roll, after: Position, rules: HouseRules = TRADITIONAL) -> Ruling:
    """Rule on any change to the board; `after` is still seen from the mover and becomes the position."""
    ways = routes(before, roll, after.mover)
    for way in ways:
        if way.position == after and _is_legal(before, roll, way):
            return _under_bans(before, roll, way, rules)
    seen = paired_moves(before.mover, after.mover, roll)
    breach, play = _find_fault(before, roll, after, ways, seen, rules)
    lifted = {BAR - point for point in range(1, BAR) if after.opponent[point] < before.opponent[point]}
    return Ruling(*breach, _with_hits(play, lifted), after)


def _is_legal(before: Position, roll: Roll, route: Route) -> bool:
    if any(map(faults.step_fault, route.steps)):
        return False
    # A last checker may leave with one die even where it could use both: the result is the same.
    if len(route.steps) == len(roll.dice) or route.position.is_won:
        return True
    return route.position in (legal_plays(before, roll) or {before})


def _under_bans(before: Position, roll: Roll, route: Route, rules: HouseRules) -> Ruling:
    """The ruling on a route that the usual rules allow."""
    play = route.play
    if breach := faults.banned(before, roll, route, rules):
        return Ruling(*breach, play, route.position)
    if play.moves:
        message = Message(
            "play.legal", "{play} is a legal play of {roll}.", play=format_play(play), roll=str(roll)
        )
    else:
        message = Message(
            "play.none_possible", "{roll} cannot be played, so the turn passes.", roll=str(roll)
        )
    return Ruling(None, message, play, route.position)


def _with_detour(ruling: Ruling, position: Position, written: Play) -> Ruling:
    """Point out a blocked stop in a play whose checkers can get there another way."""
    for move in written.moves:
        if OFF < move.end < BAR and position.opponent[BAR - move.end] > 1:
            way = " ".join(format_play(Play((step,))) for step in ruling.play.moves)
            detour = Message(
                "play.detour", "The {point} point is blocked, so it goes {way}.", point=move.end, way=way
            )
            return replace(ruling, message=joined(ruling.message, detour))
    return ruling


def _find_fault(
    before: Position, roll: Roll, after: Position, ways: list[Route], moves: Play, rules: HouseRules
) -> tuple[Breach, Play]:
    """The first rule that an illegal play breaks, and its moves, by the route with the fewest faults."""
    if breach := faults.opponent_moved(before, roll, after):
        return breach, moves
    if not ways:
        return faults.off_the_dice(roll, moves), moves
    way = min(
        ways, key=lambda way: (sum(bool(faults.step_fault(s)) for s in way.steps), way.position != after)
    )
    breach = (
        faults.on_the_way(way, ways)
        or faults.wrong_hit(way, after)
        or faults.unplayed(before, roll, way, rules)
    )
    return breach, way.play


def _as_written(position: Position, play: Play) -> tuple[Position, Play]:
    mover, opponent = list(position.mover), list(position.opponent)
    for move in play.moves:
        mover[move.start] -= 1
        mover[move.end] += 1
    blots = {move.end for move in play.moves if OFF < move.end < BAR and opponent[BAR - move.end] == 1}
    for point in blots:
        opponent[BAR - point] = 0
        opponent[BAR] += 1
    return Position(tuple(mover), tuple(opponent)), _with_hits(play, blots)


def _with_hits(play: Play, points: set[int]) -> Play:
    first_there = {move.end: index for index, move in reversed(list(enumerate(play.moves)))}
    hitters = {first_there.get(point) for point in points}
    return Play(tuple(Move(move.start, move.end, index in hitters) for index, move in enumerate(play.moves)))


def _intended(readings: list[Route], play: Play, hits: int) -> Route:
    def mismatch(route: Route) -> int:
        return abs(sum(step.move.hit for step in route.steps) - hits)

    best, *rest = sorted(readings, key=mismatch)
    for other in rest:
        if mismatch(other) == mismatch(best) and other.position != best.position:
            raise AmbiguousPlayError(
                Message(
                    "notation.ambiguous_hit",
                    "{play} can hit in two ways: write {one} or {other}",
                    play=format_play(play),
                    one=format_play(best.play),
                    other=format_play(other.play),
                )
            )
    return best
