"""Questions and their answers, in a player's words."""

from referee import events as ev
from referee.board.counts import position_of
from referee.follow.model.hypothesis import HypothesisStep, Steps
from referee.follow.report.policy import is_illegal
from referee.rules.cube import Stakes, Win
from referee.rules.judge import judge_result
from referee.rules.notation import format_play

FOOTAGE_ENDED = "The footage ends before the game does."

_MOST_TOLD = 2  # Things in one answer.


def is_of_the_cube(each: HypothesisStep) -> bool:
    return isinstance(each.event, ev.Doubled | ev.Took | ev.Passed)


def question(histories: list[Steps], names: tuple[str, str]) -> str:
    """The question that tells apart histories that differ in their first steps."""
    firsts = [each for steps in histories for each in steps[:2]]
    if any(is_of_the_cube(steps[0]) for steps in histories if steps):
        return "The cube was not seen clearly. Was it turned?"
    player = getattr(histories[0][0].event, "player", None)
    if player is None:
        return "The board was not clear. What happened?"
    if any(map(is_illegal, firsts)):
        return f"{names[player]}'s play may be illegal. What was rolled and played?"
    if len({each.key[2] for each in firsts if isinstance(each.event, ev.Played)}) == 1:
        return f"The dice were not clear. What did {names[player]} roll?"
    return f"The board was not clear. What did {names[player]} play?"


def answer(steps: Steps, names: tuple[str, str], stakes: Stakes, about_the_cube: bool) -> str:
    if about_the_cube:
        steps = tuple(each for each in steps if not isinstance(each.event, ev.Rolled | ev.Played))
    told = [words for each in steps if (words := _told(each, names, stakes))]
    if not told:
        roll = next((each.event.roll for each in steps if isinstance(each.event, ev.Rolled)), None)
        return str(roll) if roll else "No" if about_the_cube else "Nothing"
    is_remade = any(isinstance(each.event, ev.Replayed) for each in steps[:3])
    return ", then ".join(told[: _MOST_TOLD if about_the_cube or is_remade else 1])


def _told(each: HypothesisStep, names: tuple[str, str], stakes: Stakes) -> str:
    match event := each.event:
        case ev.Played(player, play):
            _, before, after, roll, _ = each.key
            play = play or judge_result(position_of(before, player), roll, position_of(after, player)).play
            return f"{roll}: {format_play(play) or 'no move'}{' (illegal)' * is_illegal(each)}"
        case ev.Resigned(player, win):
            kind = f" ({win.name.lower()})" if win > Win.SINGLE else ""
            return f"{names[player.other]} won {stakes.worth(win).points}{kind}"
        case ev.Doubled(player) | ev.Took(player) | ev.Passed(player) | ev.Beavered(player):
            return f"{names[player]} {type(event).__name__.lower()}"
    return {ev.Gap: "Turns were missed", ev.Ended: "Nobody knows"}.get(type(event), "")
