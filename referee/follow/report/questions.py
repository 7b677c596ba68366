"""The questions that a plan leaves, each with what its answers would change."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import position_of
from referee.follow.model.history import HypothesisStep, Steps, Weakness, common_prefix, step
from referee.follow.report import wording
from referee.follow.report.plan import ReportPlan, is_after_gap, scored
from referee.follow.report.policy import CLEARED
from referee.follow.steps.cube import double_before
from referee.follow.steps.gaps import gap_step
from referee.follow.steps.results import possible_results
from referee.messages import Message
from referee.record.match import Match
from referee.rules.cube import Player, Stakes

_OFFERED = CLEARED / 2  # The least chance of a history that is offered as an answer.
_DOUBLE_IN_DOUBT = 0.1  # From this chance that the record is wrong about a double, it is asked about.

Changes = dict[HypothesisStep, Steps]  # What an answer puts in place of each step.


class Query(NamedTuple):
    message: Message
    ours: Message  # The answer that confirms the record.
    others: dict[Message, Changes]


Queries = dict[HypothesisStep, Callable[[], Query]]  # By the step that each is about. Making one is slow.
_About = tuple[HypothesisStep, Callable[[], Query]]


def queries(plan: ReportPlan, match: Match) -> Queries:
    steps, names, posterior = plan.steps, match.settings.names, plan.posterior
    paths = cache(partial(posterior.paths, _OFFERED))
    found: Queries = {play: partial(_of_play, play, steps, paths, match) for play in plan.doubted}
    for index, each in enumerate(steps):
        if each.kind is ev.Doubled:
            found.update(_of_double(steps, index, plan, match))
        elif each.kind in (ev.Ended, ev.Resigned):
            found[each] = partial(_of_result, (each,), match)
        elif Weakness.CUBE_UNSEEN in each.weaknesses and _stakes(match, each).has_cube:
            earlier = [double_before(steps[:index], player) for player in Player]
            found[steps[index - 1]] = partial(_of_missed_doubles, [*filter(None, earlier)], names)
    for double in posterior.doubles:
        if posterior.of(double) >= _DOUBLE_IN_DOUBT and double not in steps and double.player is not None:
            plays = (n for n, s in enumerate(steps) if s.kind is ev.Played and s.before == double.before)
            if missed := double_before(steps[: next(plays, 0)], double.player):
                found[missed[0]] = partial(_of_missed_doubles, [missed], names)
    return found


def _stakes(match: Match, about: HypothesisStep) -> Stakes:
    """Of the game that this step is in."""
    begun = (game for game in reversed(match.games) if game.turns and (game.turns[0].t or 0) <= about.t)
    return next((game.stakes for game in begun), match.stakes)


def _of_play(play: HypothesisStep, steps: Steps, paths: Callable[[], list[Steps]], match: Match) -> Query:
    ours, others, rules = scored(steps), dict[Message, Changes](), match.settings.rules
    at, rivals = ours.index(play), [play]
    for theirs in map(scored, paths()):
        rival = next((each for each in theirs if _is_same_turn(each, play)), play)
        # Where both are legal, ask only at the turn at which the histories part, and only about the moves.
        parts_here = rival.after != play.after and common_prefix(ours, theirs) >= at - 1
        if (rival.is_fault != play.is_fault or parts_here) and wording.play(rival, rules) not in others:
            pairs = ((a, b) for a in ours[max(at - 1, 0) :] for b in theirs if _is_same_turn(a, b))
            others[wording.play(rival, rules)] = {old: (new,) for old, new in pairs if old.event != new.event}
            rivals.append(rival)
    assert play.player is not None
    if play.is_fault and len(rivals) == 1:  # The camera or the record may be what is wrong.
        others[wording.TURNS_MISSED] = {play: (gap_step(play.after, play.player, play.t),)}
    name = match.settings.names[play.player]
    is_suspect = any(each.is_fault for each in rivals)
    return Query(wording.about_a_play(name, is_suspect), wording.play(play, rules), others)


def _is_same_turn(one: HypothesisStep, other: HypothesisStep) -> bool:
    is_alike = one.kind is other.kind and one.player is other.player and one.kind in (ev.Rolled, ev.Played)
    return is_alike and one.dice is other.dice and (one.dice is not None or one.before == other.before)


def _of_double(steps: Steps, index: int, plan: ReportPlan, match: Match) -> Iterator[_About]:
    double, names = steps[index], match.settings.names
    answers = (ev.Took, ev.Beavered, ev.Passed)
    if not (answer := next((each for each in steps[index + 1 : index + 3] if each.kind in answers), None)):
        return
    is_unclear = Weakness.CUBE_UNCLEAR in answer.weaknesses
    if answer.kind is ev.Passed:
        if is_unclear or is_after_gap(steps, index, 1):  # After a gap, nobody knows whose turn it was.
            yield double, partial(_of_result, (double, answer), match)
        return
    if is_unclear or plan.posterior.of(double) < 1 - _DOUBLE_IN_DOUBT:
        ours, nothing = wording.cube_actions((double, answer), names), Changes({double: (), answer: ()})
        yield double, partial(Query, wording.WAS_IT_TURNED, ours, {wording.NO: nothing})
    if Weakness.MAYBE_BEAVER in answer.weaknesses and answer.player is not None:
        other = (step((ev.Took if answer.kind is ev.Beavered else ev.Beavered)(answer.player, t=answer.t)),)
        others: dict[Message, Changes] = {wording.cube_actions(other, names): {answer: other}}
        yield answer, partial(Query, wording.WAS_IT_BEAVERED, wording.cube_actions((answer,), names), others)


def _of_missed_doubles(missed: list[tuple[HypothesisStep, Steps]], names: tuple[str, str]) -> Query:
    others = {wording.cube_actions(pair, names): Changes({roll: (*pair, roll)}) for roll, pair in missed}
    return Query(wording.WAS_IT_TURNED, wording.NO, others)


def _of_result(ending: Steps, match: Match) -> Query:
    """`ending` is the step that ends the game, or the double and its pass."""
    last, names = ending[-1], match.settings.names
    stakes, others = _stakes(match, last), dict[Message, Changes]()
    for result in possible_results(position_of(last.before, Player.LIGHT), stakes, last.t):
        others[wording.result(result, names, stakes)] = dict.fromkeys(ending, ()) | {last: (step(result),)}
    if last.kind is ev.Passed:
        return Query(wording.WHO_WON, wording.cube_actions(ending, names), others)
    end = last.event
    ours = wording.result(end, names, stakes) if isinstance(end, ev.Resigned) else wording.NOBODY_KNOWS
    return Query(wording.WHO_WON, ours, others | {wording.KNOCKED: {last: ()}})
