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
    called: Steps = ()  # Those that are called, or have been.


def plan_report(search: BeamSearch, written: Steps, last: ReportPlan | None, moment: Moment) -> ReportPlan:
    best, posterior = _to_show(search, written, moment), Posterior(search.hypotheses)
    path = _due(best, posterior, written, moment)
    was_called, was_doubted = (last.called, last.doubted) if last else ((), ())
    said: list[HypothesisStep] = []
    doubted, called = [], list[HypothesisStep]()
    for index, step in enumerate(path):
        if step.kind is ev.Played:
            if not (step.is_fault or step.weaknesses) and posterior.is_certain(step):
                said.append(step)
                continue
            was_asked = any(each == step or (step.dice and each.dice is step.dice) for each in was_doubted)
            evidence = _of_play(path, index, posterior)
            response = decide(evidence._replace(was_called=step in was_called, was_asked=was_asked))
            called += [step] if response is Response.CALL or step in was_called else []
            if response is Response.ASK and (step.is_fault or moment.is_settled or was_asked):
                doubted.append(step)
            # An illegal play is left unmarked, so that one answer settles whether it was so.
            if said and isinstance(roll := said[-1].event, ev.Rolled) and not step.is_fault:
                is_unknown = roll.unknown or posterior.of_play(step).roll < KNOWN
                if is_unknown or response is not Response.QUIET:
                    said[-1] = replace(said[-1], event=replace(roll, inferred=True, unknown=is_unknown))
        elif step.is_fault and not _is_said(path, index, posterior, written):
            continue
        elif isinstance(step.event, ev.Rolled) and step.event.overrules and said[-1:] != [path[index - 1]]:
            step = replace(step, event=replace(step.event, overrules=None))
        said.append(step)
    return ReportPlan(best, posterior, tuple(said), tuple(doubted), tuple(called))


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
    if not path or moment.last or path[-1] in written[-3:] or not _is_too_soon(best, posterior, moment):
        return path
    # A roll that was never seen waits with its play, and so does a take that only this roll implies.
    path = path[:-1]
    while path and path[-1] not in written[-3:] and _is_implied(path[-1]):
        path = path[:-1]
    return path


def _is_implied(step: HypothesisStep) -> bool:
    return Weakness.IMPLIED in step.weaknesses or (step.kind is ev.Rolled and not step.dice)


def _is_too_soon(best: Hypothesis, posterior: Posterior, moment: Moment) -> bool:
    path, last = best.path, best.path[-1]
    if last.kind is ev.Played:
        chances = posterior.of_play(last)
        if (isinstance(best.stage, Waiting) and best.stage.is_open) or chances.is_over < _LIKELY:
            return True
        is_called = last.is_fault and decide(_of_play(path, len(path) - 1, posterior)) is Response.CALL
        return not (moment.is_settled or (is_called if last.is_fault else chances.moves >= _LIKELY))
    if last.kind in (ev.Took, ev.Beavered):
        return _is_implied(last) or posterior.of(last) < _ANSWERED
    return last.kind in (ev.Gap, ev.Ended, ev.Resigned) and not moment.rest


def is_after_gap(path: Steps, index: int, steps: int = _AFTER_GAP) -> bool:
    return any(each.kind is ev.Gap for each in path[max(index - steps, 0) : index])


def _of_play(path: Steps, index: int, posterior: Posterior) -> Evidence:
    step, later = path[index], path[index + 1 : index + 2]
    chances, gap = posterior.of_play(step), [Weakness.AFTER_GAP] if is_after_gap(path, index) else []
    is_admitted = step.is_fault and later and later[0].kind is ev.Replayed  # By putting it right.
    weaknesses = () if is_admitted else (*step.weaknesses, *gap)
    is_second_try = not step.is_fault and index and path[index - 1].kind is ev.Replayed
    fault = 0.0 if is_second_try else chances.fault
    return Evidence(True, step.is_fault, fault, chances.moves, chances.position, weaknesses)


def _is_said(path: Steps, index: int, posterior: Posterior, written: Steps) -> bool:
    """Whether a call on a throw goes on record. One that was overruled is a note, and accuses nobody."""
    step, later = path[index], path[index + 1 : index + 2]
    is_overruled = any(isinstance(each.event, ev.Rolled) and each.event.overrules for each in later)
    weaknesses, is_written = step.weaknesses, step in written
    if step.detail is Reason.WRONG_SIDE and any(each.kind is ev.Gap for each in scored(path[:index])[-1:]):
        weaknesses = (*weaknesses, Weakness.AFTER_GAP)
    evidence = Evidence(False, True, 1.0 if is_overruled else posterior.of(step), weaknesses=weaknesses)
    is_proven = later or step.detail or step.kind is ev.Noted  # A roll is void only once another is thrown.
    is_due = bool(is_proven) and (is_written or index >= len(path) - _TOO_LATE)
    return is_due and decide(evidence._replace(was_called=is_written)) is Response.CALL
