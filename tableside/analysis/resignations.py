"""What a resignation cost, against playing the game out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from referee import Match, Player
from referee.record.games import Ending, Game, Result, Turn, TurnKind
from tableside.analysis.questions import EngineAnswer, EngineQuestion, counted_games, question_about


@dataclass(frozen=True, slots=True)
class Resignation:
    game: Game
    result: Result
    on_roll: Player
    question: EngineQuestion

    def loss(self, answers: Mapping[str, EngineAnswer]) -> float | None:
        """The resigner's, in equity; below 0 if the winner accepted too little. None with no answer."""
        answer = answers.get(self.question.key)
        if not (answer and (found := answer.resignation)):
            return None
        times = min(-(-self.result.points // self.game.stakes.cube.value), 3)
        if self.result.winner is self.on_roll:
            return found.wins[times - 1] - found.played_on
        return found.played_on - found.losses[times - 1]


def resignations(match: Match) -> Iterator[Resignation]:
    for game in counted_games(match):
        if (result := game.result) and result.ending is Ending.RESIGNED and game.counted_turns:
            turn = _next_turn(game)
            if question := question_about(turn, resigned=True):
                yield Resignation(game, result, turn.player, question)


def _next_turn(game: Game) -> Turn:
    """The turn that would have been played, with its roll if that was made."""
    last = game.counted_turns[-1]
    if last.kind is TurnKind.DOUBLE or (last.roll and last.play_id is None):
        return last
    if last.kind is not TurnKind.SET_UP:
        last = replace(last, player=last.player.other, after=last.after.swapped())
    return Turn(last.id, TurnKind.PLAY, last.player, last.after, last.after, game.stakes)
