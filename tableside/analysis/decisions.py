"""The decisions that count toward a rating, and what each lost."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from referee import Match
from referee.record.games import Game, Turn, TurnKind
from referee.record.trust import Trust
from tableside.analysis.questions import Board, CubeAnswer, EngineAnswer, asked

BLUNDER = 0.08  # The customary loss.

# What counts follows eXtreme Gammon's custom, as the gammonview package has worked it out.
_SAME_PLAYS = 0.0001
_SAME_ACTIONS = 0.001
_OBVIOUS = 0.2  # By this much, not doubling is no decision.
_HOPELESS = -0.9

_RESPONSES = {TurnKind.TAKE: "take", TurnKind.PASS: "pass", TurnKind.BEAVER: "beaver"}


@dataclass(frozen=True, slots=True)
class RatedDecision:
    game: Game
    number: int  # Of the turn in its game, from 1.
    loss: float  # In equity, where 1 is a single game at the cube's value.
    best: Board | str  # What the best play leaves, or the best cube action.
    action: str | None = None  # The cube action taken; None for a checker play.

    @property
    def turn(self) -> Turn:
        return self.game.turns[self.number - 1]


def decisions(match: Match, answers: Mapping[str, EngineAnswer], trust: Trust) -> Iterator[RatedDecision]:
    """In the order they were made.

    Guesses are none, nor are forced plays and obvious cube actions that were got right.
    """
    for game, number, question in asked(match):
        if trust.is_guess(game.turns[number - 1]):
            continue
        answer = answers[question.key]
        if (cube := answer.cube) and not _may_have_doubled(game, number, trust):
            made = _cube_decisions(game, number, cube, question.beavers)
            yield from (decision for decision in made if not trust.is_guess(decision.turn))
        if (play := answer.play) and max(play.spread, play.loss) >= _SAME_PLAYS:
            yield RatedDecision(game, number, play.loss, play.best)


def _may_have_doubled(game: Game, number: int, trust: Trust) -> bool:
    """Whether the next double is this player's and a guess, so that it may truly have been made here."""
    double = next((turn for turn in game.counted_turns[number - 1 :] if turn.kind is TurnKind.DOUBLE), None)
    return double is not None and double.player is game.turns[number - 1].player and trust.is_guess(double)


def _cube_decisions(game: Game, number: int, cube: CubeAnswer, beavers: bool) -> Iterator[RatedDecision]:
    turn = game.turns[number - 1]
    reply = game.turns[number] if turn.kind is TurnKind.DOUBLE and number < len(game.turns) else None
    response = _RESPONSES.get(reply.kind) if reply else None
    responses = {"take": cube.taken, "pass": cube.passed}
    if beavers or (response == "beaver" and not turn.stakes.length):  # Few files name that rule.
        responses["beaver"] = 2 * cube.taken
    best_response = min(responses, key=responses.__getitem__)
    actions = {"no double": cube.no_double, "double": responses[best_response]}
    action = "double" if turn.kind is TurnKind.DOUBLE else "no double"
    best = max(actions, key=actions.__getitem__)
    loss, margin = actions[best] - actions[action], actions["no double"] - actions["double"]
    is_obvious = abs(margin) < _SAME_ACTIONS or margin > _OBVIOUS or actions[best] < _HOPELESS
    if loss >= _SAME_ACTIONS or not is_obvious:
        yield RatedDecision(game, number, loss, best, action)
    if response in responses and max(responses.values()) - min(responses.values()) >= _SAME_ACTIONS:
        yield RatedDecision(
            game, number + 1, responses[response] - actions["double"], best_response, response
        )
