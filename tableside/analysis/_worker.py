"""Runs as a program of its own, around `bgsage`: one question in and one answer out, as lines of JSON.

It ends when its input does. `questions.py` describes both lines.
"""

import os
import signal
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import bgbot_cpp
import msgspec
from bgsage import STARTING_BOARD, BgBotAnalyzer, Probabilities, flip_board
from bgsage.weights import bearoff_db_path, default_weights

from tableside.analysis.questions import (
    Board,
    CubeAnswer,
    EngineAnswer,
    EngineQuestion,
    PlayAnswer,
    ResignationAnswer,
)

_CLEAR_LEAD = 0.06  # A play this far ahead at 1-ply is taken for the best, and spared the search.
_ERROR = 0.01  # A play that loses this much at 2-ply is looked at again, beside its rivals.
_RIVALS, _RIVAL_LOSS = 3, 0.04
_CLOSE_CUBE = 0.25  # A little wider than what the report counts as a decision.
_TOP_PLAYS = 10  # If this many score the same, choosing one of them is no decision.
_GAMMON_RATE = 0.27  # The share of games played out with no cube that end in one, as the engine has it.


@cache
def _engine(plies: int) -> Any:
    """Its files are named from their own folder: on Windows it cannot open a path that is not ASCII."""
    weights, bearoffs = default_weights(), bearoff_db_path()
    os.chdir(Path(weights.paths[0]).parent)
    return BgBotAnalyzer(
        replace(weights, paths=[os.path.relpath(path) for path in weights.paths]),
        eval_level=f"{plies}ply",
        bearoff_db=os.path.relpath(bearoffs),
        parallel_threads=1,
    )


class _WithCube:
    """The engine's own equities: 1 is a single game won at the cube's value."""

    def __init__(self, question: EngineQuestion) -> None:
        self.away = question.away
        self.state: dict[str, Any] = {
            "cube_value": question.cube,
            "cube_owner": question.owner,
            "away1": self.away[0],
            "away2": self.away[1],
            "is_crawford": question.crawford,
            "jacoby": question.jacoby,
            "beaver": question.beavers,
        }

    def equity(self, cubeful: float, probs: Probabilities) -> float:
        return cubeful

    def opponents_state(self) -> dict[str, Any]:
        owner = {"player": "opponent", "opponent": "player"}.get(self.state["cube_owner"], "centered")
        return self.state | {"cube_owner": owner, "away1": self.away[1], "away2": self.away[0]}

    def chances(self) -> tuple[float, float, float]:
        """Of winning the match: as the game began, with a single game lost, and with one won."""
        crawford = self.state["is_crawford"]
        lost, won = (bgbot_cpp.eq2mwc(end, *self.away, self.state["cube_value"], crawford) for end in (-1, 1))
        # The table's flag asks whether the Crawford game is over.
        return bgbot_cpp.get_met(*self.away, 1 in self.away and not crawford), lost, won

    def ends(self) -> tuple[list[float], list[float]]:
        """The equities of a single game, a gammon and a backgammon: when won, and when lost."""
        (own, other), cube = self.away, self.state["cube_value"]
        if not own:
            return [1, 2, 3], [-1, -2, -3]
        _, lost, won = self.chances()

        def equity(*away: int) -> float:
            chance = bgbot_cpp.get_met(*(max(points, 0) for points in away), 1 in self.away)
            return float(2 * chance - won - lost) / (won - lost)

        points = (cube, 2 * cube, 3 * cube)
        return [equity(own - n, other) for n in points], [equity(own, other - n) for n in points]


class _WithoutCube:
    """The engine's equities and match table assume a cube, so its chances are valued here instead."""

    def __init__(self, question: EngineQuestion) -> None:
        self.away = own, other = question.away
        self.state = {"jacoby": False, "beaver": False}
        points = (1, 2, question.backgammon)
        self._wins: list[float] = [*points]
        self._losses: list[float] = [-n for n in points]
        if own:
            _, lost, won = self.chances()
            self._wins = [(2 * _cubeless_chance(own - n, other) - won - lost) / (won - lost) for n in points]
            self._losses = [
                (2 * _cubeless_chance(own, other - n) - won - lost) / (won - lost) for n in points
            ]

    def equity(self, cubeful: float, probs: Probabilities) -> float:
        def worth(single: float, gammon: float, backgammon: float, ends: list[float]) -> float:
            return (single - gammon) * ends[0] + (gammon - backgammon) * ends[1] + backgammon * ends[2]

        return worth(probs.win, probs.gammon_win, probs.backgammon_win, self._wins) + worth(
            1 - probs.win, probs.gammon_loss, probs.backgammon_loss, self._losses
        )

    def opponents_state(self) -> dict[str, Any]:
        return self.state

    def ends(self) -> tuple[list[float], list[float]]:
        return self._wins, self._losses

    def chances(self) -> tuple[float, float, float]:
        own, other = self.away
        return (
            _cubeless_chance(own, other),
            _cubeless_chance(own, other - 1),
            _cubeless_chance(own - 1, other),
        )


_Scale = _WithCube | _WithoutCube


@cache
def _cubeless_chance(own: int, other: int) -> float:
    """Of winning a match with no cube between equals, by the points that each still needs."""
    if min(own, other) <= 0:
        return float(own <= 0)
    return sum(
        share * (_cubeless_chance(own - points, other) + _cubeless_chance(own, other - points)) / 2
        for points, share in ((1, 1 - _GAMMON_RATE), (2, _GAMMON_RATE))
    )


def answer(question: EngineQuestion) -> EngineAnswer:
    scale: _Scale = _WithCube(question) if question.cube else _WithoutCube(question)
    board, dice = list(question.board), question.dice
    before = _engine(2).cube_action(board, **scale.state, incl_2ply_details=True)
    rolls = {
        frozenset((roll["die1"], roll["die2"])): scale.equity(
            roll["cubeful_equity"], Probabilities.from_list(roll["probs"])
        )
        for roll in before.details["nd"]
    }
    average = sum(len(faces) * equity for faces, equity in rolls.items()) / 36
    began, lost, won = scale.chances() if scale.away[0] else (0.5, 0.0, 1.0)
    found = EngineAnswer(before.probs.win)
    if question.opening and board == STARTING_BOARD:  # Winning the opening roll is luck too.
        average, found.game = (2 * began - won - lost) / (won - lost), 0.5
    worth = average
    if question.may_double:
        found.cube = cube = _cube(question, scale, before)
        worth = max(cube.no_double, min(cube.taken, cube.passed))
    if scale.away[0]:
        found.match = min(max((won + lost + worth * (won - lost)) / 2, 0), 1)
    if dice:
        found.luck = rolls[frozenset(dice)] - average
    if question.resigned:
        found.resignation = ResignationAnswer(average + found.luck if dice else worth, *scale.ends())
    if dice and question.after:
        found.play = _play(question, dice, question.after, scale)
    return found


def _cube(question: EngineQuestion, scale: _Scale, action: Any) -> CubeAnswer:
    doubled = not (question.dice or question.resigned)
    if doubled or action.equity_nd - min(action.equity_dt, action.equity_dp) < _CLOSE_CUBE:
        action = _engine(3).cube_action(list(question.board), **scale.state)
    take = action.equity_dt / 2 if action.is_beaver else action.equity_dt
    return CubeAnswer(action.equity_nd, take, action.equity_dp)


def _play(question: EngineQuestion, dice: tuple[int, ...], after: Board, scale: _Scale) -> PlayAnswer | None:
    for plies in (1, 2):
        moves = _engine(plies).checker_play(
            list(question.board), *dice, **scale.state, force_boards=[list(after)]
        )
        equities = {tuple(move.board): scale.equity(move.equity, move.probs) for move in moves.moves}
        if after not in equities:
            return None
        best, *others = sorted(equities, key=equities.__getitem__, reverse=True)
        if not others or (best == after and equities[best] - equities[others[0]] > _CLEAR_LEAD):
            break
    ranked = [best, *others]
    spread = equities[best] - equities[ranked[:_TOP_PLAYS][-1]]
    if equities[best] - equities[after] > _ERROR and any(count > 0 for count in best[1:]):
        # The best of many rough values is flattered, which alone would add about 2 to a PR.
        rivals = (play for play in ranked[:_RIVALS] if equities[best] - equities[play] < _RIVAL_LOSS)
        equities = {play: _looked_at_closely(play, scale) for play in {*rivals, after}}
        best = max(equities, key=equities.__getitem__)
    return PlayAnswer(best, equities[best] - equities[after], spread)


def _looked_at_closely(after: tuple[int, ...], scale: _Scale) -> float:
    """A play's 3-ply equity, by way of the opponent's: asked directly, the engine rates every legal play."""
    reply = _engine(3).cube_action(flip_board(list(after)), **scale.opponents_state())
    win, *gammons = reply.probs.to_list()
    return scale.equity(-reply.optimal_equity, Probabilities.from_list([1 - win, *gammons[2:], *gammons[:2]]))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops this.
    for line in sys.stdin:
        print(
            msgspec.json.encode(answer(msgspec.json.decode(line, type=EngineQuestion))).decode(), flush=True
        )
