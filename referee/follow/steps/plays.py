"""Which plays a view allows, legal or not, and the chance that a player would make each."""

from collections.abc import Iterable, Iterator
from math import inf, log
from operator import sub
from typing import NamedTuple

from referee.board.counts import (
    Board,
    BoardPlay,
    board_plays,
    changed,
    goes_backwards,
    position_of,
    stragglers,
)
from referee.follow.model.boards import played_anyhow
from referee.follow.model.points import PointFit
from referee.follow.model.stages import Playing
from referee.follow.observe.dice import ANY_ROLL, RollCosts
from referee.follow.ways import Legality
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules
from referee.rules.plays import Play
from referee.rules.position import BAR, OFF, Roll

_MOST_PLAYS = 12
_PLAY_WIDTH = 9.0  # How far a play may trail the best of its turn.
_ROLL_WIDTH = 4.5  # How far a roll alone may trail the best so far, and still be tried.
_SECOND_READING = 3.5  # The most for a roll that an illegal play is laid to.
_AS_MEANT = 0.8  # The share of illegal plays that are put right by moving one checker.
# How many ways there are to mistake a die, to put a checker near its place, and to put it anywhere.
_OTHER_ROLLS, _NEAR, _ANYWHERE = 10, 8, 20
_BACKWARDS, _TOO_SOON = 4.5, 2.0  # For moving a checker so, and for bearing one off.


class FoundPlay(NamedTuple):
    cost: float  # Of the roll, of choosing the play, and of the view.
    roll: Roll
    after: Board
    play: Play | None  # None if it is illegal.
    way: Legality = Legality.LEGAL
    nearest: Board = ()  # The legal result that an illegal one is most like.


def legal(fit: PointFit, turn: Playing, rolls: RollCosts, rules: HouseRules, most: float) -> list[FoundPlay]:
    """The legal plays that cost less than `most`, the best first."""
    found, best, least_misfit, gain = [], inf, inf, fit.__getitem__
    for roll, roll_cost in rolls.items():
        if roll_cost > min(most, least_misfit + _ROLL_WIDTH):
            break
        plays = board_plays(fit.board, turn.player, roll, rules)
        for way, choice in zip(plays, _choices(plays, fit.board, turn), strict=True):
            misfit = roll_cost + fit.unchanged + sum(map(gain, way.changes))
            if (cost := misfit + choice) < min(most, best + _PLAY_WIDTH):
                best, least_misfit = min(best, cost), min(least_misfit, misfit)
                found.append((cost, roll, way))
    found.sort(key=lambda each: each[0])
    kept = (each for each in found[:_MOST_PLAYS] if each[0] < best + _PLAY_WIDTH)
    return [FoundPlay(cost, roll, changed(fit.board, way.changes), way.play) for cost, roll, way in kept]


def _choices(plays: list[BoardPlay], board: Board, turn: Playing) -> list[float]:
    """The cost of choosing each."""
    if not (made := turn.remakes):
        return [log(len(plays))] * len(plays)
    meant = [_misplaced(made, changed(board, way.changes), turn.player)[0] == 1 for way in plays]
    each = _AS_MEANT / max(sum(meant), 1)
    return [-log((1 - _AS_MEANT) / len(plays) + (each if is_meant else 0.0)) for is_meant in meant]


def _misplaced(board: Board, right: Board, player: Player) -> tuple[int, int]:
    """How many of the player's checkers are not where they should be, and how many pips short they are."""
    outs = list(map(sub, position_of(board, player).mover, position_of(right, player).mover))
    return sum(map(abs, outs)) // 2, sum([point * out for point, out in enumerate(outs)])


def illegal(
    fit: PointFit, player: Player, rolls: RollCosts, rules: HouseRules, found: list[FoundPlay]
) -> Iterator[FoundPlay]:
    """The illegal plays that fit best, once for each way in which a player could come to make them.

    The best legal play `found` is among them if it needs dice to have been misread.
    """

    def results(roll: Roll) -> list[Board]:
        return [changed(fit.board, way.changes) for way in board_plays(fit.board, player, roll, rules)]

    for after in dict.fromkeys([*played_anyhow(fit, player), *[each.after for each in found[:1]]]):
        was, side = position_of(fit.board, player), position_of(after, player).mover
        cost = fit.of(after) + (_BACKWARDS if goes_backwards(fit.board, after, player) else 0.0)
        cost += _TOO_SOON if stragglers(after, player) and side[OFF] > was.mover[OFF] else 0.0
        for index, (roll, roll_cost) in enumerate(rolls.items()):
            if (index and roll_cost > _SECOND_READING) or after in (allowed := results(roll)):
                break
            allowed.sort(key=lambda other: sum(map(abs, map(sub, after, other))))
            slips = [_misplaced(after, other, player) for other in allowed[:_MOST_PLAYS]]
            ways = {Legality.ANYHOW: float(len(allowed) * _ANYWHERE * _NEAR ** max(slips[0][0] - 1, 0))}
            # Any play that is one checker and one die's reach away may have been meant.
            shorts = [short for out, short in slips if out <= 1 and abs(short) <= 6]
            near = (-2, -1, 0, 1, 2, roll.a, roll.b)  # A miscount, or a die left unplayed.
            if share := sum([1 / (_NEAR if short in near else _ANYWHERE) for short in shorts]):
                ways[Legality.MISPLACED] = len(allowed) / share
            mistakes = (each for each in ANY_ROLL if each != roll and {each.a, each.b} & {roll.a, roll.b})
            for other in _with_the_pips(mistakes, fit.board, after, player):
                if after in (theirs := results(other)):
                    ways[Legality.OTHER_ROLL] = len(theirs) * _OTHER_ROLLS
                    break
            for way, count in ways.items():
                yield FoundPlay(cost + roll_cost + log(count), roll, after, None, way, allowed[0])


def misread(
    fit: PointFit, player: Player, rolls: RollCosts, rules: HouseRules, found: list[FoundPlay]
) -> Iterator[FoundPlay]:
    """Each illegal play among these as a legal one of another roll, however unlikely that roll.

    No later view can tell the two apart, so the one is never weighed without the other.
    """
    known = {(each.roll, each.after) for each in found}
    for after in dict.fromkeys(each.after for each in found if each.play is None):
        for roll in _with_the_pips(rolls, fit.board, after, player):
            plays = board_plays(fit.board, player, roll, rules) if (roll, after) not in known else ()
            for way in (way for way in plays if changed(fit.board, way.changes) == after):
                yield FoundPlay(rolls[roll] + log(len(plays)) + fit.of(after), roll, after, way.play)


def _with_the_pips(rolls: Iterable[Roll], before: Board, after: Board, player: Player) -> list[Roll]:
    """The rolls that may allow this play. Pips are spared only in bearing off and on the bar."""
    was, now = position_of(before, player), position_of(after, player)
    pips, may_spare = was.pips[0] - now.pips[0], now.mover[OFF] > was.mover[OFF] or was.mover[BAR]
    return [roll for roll in rolls if sum(roll.dice) == pips or (may_spare and sum(roll.dice) > pips)]
