"""Questions and their answers, in a player's words."""

from referee import events as ev
from referee.board.counts import position_of
from referee.follow.model.hypothesis import HypothesisStep, Steps
from referee.follow.report.policy import is_illegal
from referee.follow.steps.cube import WAS_IT_TURNED
from referee.messages import Message
from referee.rules.cube import Stakes, Win
from referee.rules.judge import judge_result
from referee.rules.notation import format_play
from referee.rules.position import Roll

HOW_DID_IT_END = Message(
    "question.footage_ended", "The footage ends before the game does. Who won, and what?"
)
FOOTAGE_ENDED = HOW_DID_IT_END.code
WAS_IT_KNOCKED = Message(
    "question.swept", "The checkers are off their points. Was the board knocked, or who won?"
)
KNOCKED = Message("choice.knocked", "It was knocked")


def is_of_the_cube(each: HypothesisStep) -> bool:
    return isinstance(each.event, ev.Doubled | ev.Took | ev.Passed)


def question(histories: list[Steps], names: tuple[str, str]) -> Message:
    """The question that tells apart histories that differ in their first steps."""
    firsts = [each for steps in histories for each in steps[:2]]
    if any(is_of_the_cube(steps[0]) for steps in histories if steps):
        return WAS_IT_TURNED
    player = getattr(histories[0][0].event, "player", None)
    if player is None:
        return Message("question.what_happened", "The board was not clear. What happened?")
    if any(map(is_illegal, firsts)):
        return Message(
            "question.maybe_illegal",
            "{player}'s play may be illegal. What was rolled and played?",
            player=names[player],
        )
    if len({each.key[2] for each in firsts if isinstance(each.event, ev.Played)}) == 1:
        return Message(
            "question.which_roll", "The dice were not clear. What did {player} roll?", player=names[player]
        )
    return Message(
        "question.which_play", "The board was not clear. What did {player} play?", player=names[player]
    )


def answer(steps: Steps, names: tuple[str, str], stakes: Stakes, about_the_cube: bool) -> Message:
    """The label of the choice that stands for these steps."""
    if about_the_cube:
        steps = tuple(each for each in steps if not isinstance(each.event, ev.Rolled | ev.Played))
    told = [words for each in steps if (words := _told(each, names, stakes))]
    if not told:
        if roll := next((each.event.roll for each in steps if isinstance(each.event, ev.Rolled)), None):
            return rolled(roll)
        return Message("choice.no", "No") if about_the_cube else Message("choice.nothing", "Nothing")
    is_remade = any(isinstance(each.event, ev.Replayed) for each in steps[:3])
    if len(told) > 1 and (about_the_cube or is_remade):
        return Message("choice.one_then_another", "{first}, then {second}", first=told[0], second=told[1])
    return told[0]


def rolled(roll: Roll) -> Message:
    return Message("choice.roll", "{roll}", roll=str(roll))


def won(player: str, points: int, win: Win = Win.SINGLE) -> Message:
    if win is Win.BACKGAMMON:
        return Message(
            "choice.won_backgammon", "{player} won {points} (backgammon)", player=player, points=points
        )
    if win is Win.GAMMON:
        return Message("choice.won_gammon", "{player} won {points} (gammon)", player=player, points=points)
    return Message("choice.won", "{player} won {points}", player=player, points=points)


def _told(each: HypothesisStep, names: tuple[str, str], stakes: Stakes) -> Message | None:
    match each.event:
        case ev.Played(player, play):
            _, before, after, roll, _ = each.key
            play = play or judge_result(position_of(before, player), roll, position_of(after, player)).play
            moves = format_play(play) or Message("choice.no_move", "no move")
            if is_illegal(each):
                return Message("choice.illegal_play", "{roll}: {play} (illegal)", roll=str(roll), play=moves)
            return Message("choice.play", "{roll}: {play}", roll=str(roll), play=moves)
        case ev.Resigned(player, win):
            return won(names[player.other], stakes.worth(win).points, win)
        case ev.Doubled(player):
            return Message("choice.doubled", "{player} doubled", player=names[player])
        case ev.Took(player):
            return Message("choice.took", "{player} took", player=names[player])
        case ev.Passed(player):
            return Message("choice.passed", "{player} passed", player=names[player])
        case ev.Beavered(player):
            return Message("choice.beavered", "{player} beavered", player=names[player])
        case ev.Gap():
            return Message("choice.turns_missed", "Turns were missed")
        case ev.Ended():
            return Message("choice.nobody_knows", "Nobody knows")
    return None
