"""Questions and their answers, in a player's words."""

from referee import events as ev
from referee.board.counts import position_of
from referee.follow.model.history import HypothesisStep, Steps
from referee.messages import Message
from referee.rules.cube import Stakes, Win
from referee.rules.house_rules import HouseRules
from referee.rules.judge import judge_result
from referee.rules.notation import format_play

HOW_DID_IT_END = Message(
    "question.footage_ended", "The footage ends before the game does. Who won, and what?"
)
FOOTAGE_ENDED = HOW_DID_IT_END.code
WHO_WON = Message("question.game_ended", "The game ended before the last checker. Who won, and what?")
WAS_IT_KNOCKED = Message(
    "question.swept", "The checkers are off their points. Was the board knocked, or who won?"
)
WAS_IT_TURNED = Message("question.cube_turned", "The cube was not seen clearly. Was it turned?")
WAS_IT_BEAVERED = Message("question.beavered", "Was the double taken, or beavered?")
KNOCKED = Message("choice.knocked", "It was knocked")
NO = Message("choice.no", "No")
NOBODY_KNOWS = Message("choice.nobody_knows", "Nobody knows")
TURNS_MISSED = Message("choice.turns_missed", "Turns were missed")


def about_a_play(player: str, is_suspect: bool) -> Message:
    if is_suspect:
        return Message(
            "question.maybe_illegal",
            "{player}'s play may be illegal. What was rolled and played?",
            player=player,
        )
    return Message("question.which_play", "The board was not clear. What did {player} play?", player=player)


def play(step: HypothesisStep, rules: HouseRules) -> Message:
    event, roll = step.event, step.roll
    assert isinstance(event, ev.Played)
    assert roll
    before, after = (position_of(board, event.player) for board in (step.before, step.after))
    made = event.play or judge_result(before, roll, after, rules).play
    moves = format_play(made) or Message("choice.no_move", "no move")
    if step.is_fault:
        return Message("choice.illegal_play", "{roll}: {play} (illegal)", roll=str(roll), play=moves)
    return Message("choice.play", "{roll}: {play}", roll=str(roll), play=moves)


def won(player: str, points: int, win: Win = Win.SINGLE) -> Message:
    if win is Win.BACKGAMMON:
        return Message(
            "choice.won_backgammon", "{player} won {points} (backgammon)", player=player, points=points
        )
    if win is Win.GAMMON:
        return Message("choice.won_gammon", "{player} won {points} (gammon)", player=player, points=points)
    return Message("choice.won", "{player} won {points}", player=player, points=points)


def result(resigned: ev.Resigned, names: tuple[str, str], stakes: Stakes) -> Message:
    return won(names[resigned.player.other], stakes.worth(resigned.win).points, resigned.win)


def cube_actions(steps: Steps, names: tuple[str, str]) -> Message:
    """One action, or a double and its answer."""
    first, *rest = (_cube_action(each.kind, names[each.player or 0]) for each in steps)
    if not rest:
        return first
    return Message("choice.one_then_another", "{first}, then {second}", first=first, second=rest[0])


def _cube_action(kind: type[ev.Event], player: str) -> Message:
    if kind is ev.Doubled:
        return Message("choice.doubled", "{player} doubled", player=player)
    if kind is ev.Took:
        return Message("choice.took", "{player} took", player=player)
    if kind is ev.Passed:
        return Message("choice.passed", "{player} passed", player=player)
    return Message("choice.beavered", "{player} beavered", player=player)
