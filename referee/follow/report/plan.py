"""Which history to show, how much of it, and what the policy makes of each of its throws and plays."""

from dataclasses import replace
from typing import NamedTuple

from referee import events as ev
from referee.follow.model.history import HypothesisStep, Steps, Weakness
from referee.follow.model.hypothesis import Hypothesis
from referee.follow.model.stages import Waiting
from referee.follow.observe.moments import Moment
from referee.follow.report.chances import Posterior
from referee.follow.report.policy import KNOWN, Evidence, Response, decide
from referee.follow.search import BeamSearch
from referee.rules.throws import Reason

_ASIDES = (ev.Thrown, ev.Seated, ev.Noted, ev.OpeningTied)
_HYSTERESIS = 1.0  # The lead that a hypothesis needs to replace what has been shown.
_LIKELY = 0.8  # The chance from which the latest step is shown before the board is at rest.
_ANSWERED = 0.9  # The same, for the answer to a double.
_AFTER_GAP = 6  # Steps.
_TOO_LATE = 12  # Steps after which a throw that was let pass stays so.


class ReportPlan(NamedTuple):
    hypothesis: Hypothesis
    posterior: Posterior
    steps: Steps = ()  # To be on record.
    doubted: Steps = ()  # The plays among them that are to be asked about.
    called: Steps = ()


def plan_report(search: BeamSearch, written: Steps, last: ReportPlan | None, moment: Moment) -> ReportPlan:
    best, posterior = _to_show(search, written, moment), Posterior(search)
    path = _due(best, posterior, written, moment)
    is_settled = moment.rest or moment.last or bool(moment.dice or moment.press)
    was_called, was_doubted = (last.called, last.doubted) if last else ((), ())
    said: list[HypothesisStep] = []
    doubted, called = [], []
    for index, step in enumerate(path):
        if step.kind is ev.Played:
            if not (step.is_fault or step.weaknesses) and posterior.is_certain(step):
                said.append(step)
                continue
            evidence = _of_play(path, index, posterior)._replace(was_called=step in was_called)
            response = decide(evidence)
            if response is Response.CALL:
                called.append(step)
            elif response is Response.ASK and (step.is_fault or is_settled or step in was_doubted):
                doubted.append(step)
            is_unknown = posterior.of_play(step).roll < KNOWN and not step.is_fault
            if said and said[-1].kind is ev.Rolled:
                said[-1] = _marked(
                    said[-1], response is Response.MARK or response is Response.ASK, is_unknown, step
                )
        elif step.is_fault and not _is_said(path, index, posterior, written):
            continue
        elif isinstance(step.event, ev.Rolled) and step.event.overrules and said[-1:] != [path[index - 1]]:
            step = replace(step, event=replace(step.event, overrules=None))
        said.append(step)
    return ReportPlan(best, posterior, tuple(said), tuple(doubted), tuple(called))


def _marked(
    roll: HypothesisStep, is_inferred: bool, is_unknown: bool, play: HypothesisStep
) -> HypothesisStep:
    """An illegal play is left unmarked, so that one answer settles whether it was so."""
    assert isinstance(roll.event, ev.Rolled)
    if play.is_fault or not (is_unknown or (is_inferred and not roll.event.inferred)):
        return roll
    return replace(roll, event=replace(roll.event, inferred=True, unknown=is_unknown or roll.event.unknown))


def scored(steps: Steps) -> Steps:
    return tuple([each for each in steps if each.kind not in _ASIDES])


def _to_show(search: BeamSearch, written: Steps, moment: Moment) -> Hypothesis:
    """The best hypothesis, unless one that is nearly as good agrees with what has been shown."""
    close = [each for each in search.hypotheses if each.total < _HYSTERESIS]
    if len(close) == 1 or moment.last:
        return close[0]
    shown = scored(written)
    return next((each for each in close if scored(each.path)[: len(shown)] == shown), close[0])


def _due(best: Hypothesis, posterior: Posterior, written: Steps, moment: Moment) -> Steps:
    """The hypothesis's steps, less the latest if it is too soon for them."""
    path = best.path
    while (
        path
        and not moment.last
        and path[-1] not in written[-3:]
        and _is_too_soon(path, best, posterior, moment)
    ):
        is_unseen = (
            path[-1].kind is ev.Played and len(path) > 1 and path[-2].kind is ev.Rolled and not path[-2].dice
        )
        path = path[: -2 if is_unseen and path[-2] not in written else -1]
    return path


def _is_too_soon(path: Steps, best: Hypothesis, posterior: Posterior, moment: Moment) -> bool:
    last, is_settled = path[-1], moment.rest or bool(moment.dice or moment.press)
    if last.kind is ev.Played:
        chances = posterior.of_play(last)
        if len(path) < len(best.path):
            return False
        if (isinstance(best.stage, Waiting) and best.stage.is_open) or chances.is_over < _LIKELY:
            return True
        if last.is_fault:
            return not is_settled and decide(_of_play(path, len(path) - 1, posterior)) is not Response.CALL
        return not is_settled and chances.moves < _LIKELY
    if last.kind in (ev.Took, ev.Beavered):
        return Weakness.IMPLIED in last.weaknesses or posterior.of(last) < _ANSWERED
    return last.kind in (ev.Gap, ev.Ended, ev.Resigned) and not moment.rest


def is_after_gap(path: Steps, index: int, steps: int = _AFTER_GAP) -> bool:
    return any(each.kind is ev.Gap for each in path[max(index - steps, 0) : index])


def _of_play(path: Steps, index: int, posterior: Posterior) -> Evidence:
    step, later = path[index], path[index + 1 : index + 2]
    chances, weaknesses = posterior.of_play(step), set(step.weaknesses)
    if is_after_gap(path, index):
        weaknesses.add(Weakness.AFTER_GAP)
    if step.is_fault and later and later[0].kind is ev.Replayed:  # Putting it right admits it.
        weaknesses.clear()
    is_second_try = not step.is_fault and index and path[index - 1].kind is ev.Replayed
    fault = 0.0 if is_second_try else chances.fault
    return Evidence(True, step.is_fault, fault, chances.moves, chances.position, frozenset(weaknesses))


def _is_said(path: Steps, index: int, posterior: Posterior, written: Steps) -> bool:
    """Whether a call on a throw goes on record. One that was overruled is a note, and accuses nobody."""
    step, later = path[index], path[index + 1 : index + 2]
    is_overruled = any(isinstance(each.event, ev.Rolled) and each.event.overrules for each in later)
    weaknesses, is_written = step.weaknesses, step in written
    if step.detail is Reason.WRONG_SIDE and is_after_gap(scored(path[:index]), len(scored(path[:index])), 1):
        weaknesses |= {Weakness.AFTER_GAP}
    evidence = Evidence(False, True, 1.0 if is_overruled else posterior.of(step), weaknesses=weaknesses)
    is_in_time = is_written or index >= len(path) - _TOO_LATE
    return is_in_time and decide(evidence._replace(was_called=is_written)) is Response.CALL
