"""Decides which hypothesis to show, how much of it, what to call and what to ask."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from referee import events as ev
from referee.follow.costs import ASK_ILLEGAL_MARGIN, CALL_MARGIN, HYSTERESIS
from referee.follow.model.hypothesis import (
    THE_CALL,
    Alternative,
    Hypothesis,
    HypothesisStep,
    Steps,
    common_prefix,
    mark_inferred,
)
from referee.follow.observe.moments import Moment
from referee.follow.steps.evidence import rests_on_a_guess
from referee.messages import Message

_SCORED = (
    ev.Rolled,
    ev.Played,
    ev.Replayed,
    ev.Gap,
    ev.Doubled,
    ev.Took,
    ev.Passed,
    ev.Beavered,
    ev.Resigned,
    ev.Ended,
)
_LATER_VIEWS = 4  # Steps for which a question waits, unless the board is at rest.
_TOO_LATE = 12  # Steps after which a throw that was let pass stays so, even if its rival is forgotten.


class ReportPlan(NamedTuple):
    """What to show, write and ask after one moment."""

    hypothesis: Hypothesis
    steps: Steps  # To be on record.
    alternatives: list[Alternative]  # To be asked about, the closest first.


def decide(hypotheses: list[Hypothesis], written: Steps, moment: Moment) -> ReportPlan:
    """What should be on record and what should be asked, given the beam and what is written already."""
    best = hypotheses[0]
    if not moment.last and (
        close := [hypothesis for hypothesis in hypotheses[1:] if hypothesis.cost < HYSTERESIS]
    ):
        shown = _scored(written)
        best = next((a for a in (best, *close) if _scored(_all(a))[: len(shown)] == shown), best)
    history = _all(best)
    rivals = [
        (alternative.margin, alternative.applied(history), alternative.question)
        for alternative in best.alternatives
    ]
    rivals += [
        (a.cost - best.cost, _all(a), None)
        for a in hypotheses
        if a is not best and a.cost < best.cost + ASK_ILLEGAL_MARGIN
    ]
    rivals = sorted((rival for rival in rivals if rival[1] != history), key=lambda rival: rival[0])
    settled = moment.rest or moment.last
    said: list[HypothesisStep] = []
    for index, each in enumerate(history):
        event = each.event
        if not (each.fault or index == len(history) - 1 or _overrules(each)):
            said.append(each)
            continue
        is_new = each not in written
        # Hold back the last step until the board is at rest, unless it is plain.
        if (
            is_new
            and index == len(history) - 1
            and not moment.last
            and _is_too_soon(each, history, rivals, settled)
        ):
            settled = False
            break
        if each.fault and not isinstance(event, ev.Played):
            is_overruled = any(_overrules(later) for later in history[index + 1 : index + 2])
            lead = min((margin for margin, other, _ in rivals if not _accuses(other, each)), default=inf)
            if rests_on_a_guess(history, index) or (
                not is_overruled and lead < (CALL_MARGIN if is_new else HYSTERESIS)
            ):
                continue
            if is_new and index < len(history) - _TOO_LATE:
                continue
        if _overrules(each) and history[index - 1] not in said:
            each = replace(each, event=replace(event, overrules=None))  # type: ignore[call-arg]
        said.append(each)
    alternatives, marked = _to_ask(_scored(tuple(said)), rivals, settled) if rivals else ([], set())
    # Keep older marks: no view of that turn settled them, however their rivals have fared since.
    marked.update(each for each in written[:-_LATER_VIEWS] if getattr(each.event, "inferred", False))
    return ReportPlan(
        best, tuple(_with_mark(each, marked) for each in said) if marked else tuple(said), alternatives
    )


def _with_mark(each: HypothesisStep, marked: set[HypothesisStep]) -> HypothesisStep:
    is_plain_roll = isinstance(each.event, ev.Rolled) and not each.event.inferred
    return mark_inferred(each) if is_plain_roll and each in marked else each


_Rival = tuple[float, Steps, Message | None]


def _all(hypothesis: Hypothesis) -> Steps:
    return hypothesis.steps + hypothesis.pending if hypothesis.pending else hypothesis.steps


def _scored(steps: Steps) -> Steps:
    return tuple([each for each in steps if type(each.event) in _SCORED])


def _overrules(each: HypothesisStep) -> bool:
    return isinstance(each.event, ev.Rolled) and each.event.overrules == THE_CALL


def _accuses(steps: Steps, accusation: HypothesisStep) -> bool:
    return any(each.fault == accusation.fault for each in steps)


def is_illegal(each: HypothesisStep) -> bool:
    return bool(each.fault) and isinstance(each.event, ev.Played)


def _is_too_soon(last: HypothesisStep, history: Steps, rivals: list[_Rival], settled: bool) -> bool:
    if isinstance(last.event, ev.Played):
        # A shorter rival is still in mid-turn; one that is as long has another play.
        close = [
            len(other) < len(history)
            for margin, other, _ in rivals
            if margin < CALL_MARGIN and last not in other
        ]
        return (not settled or any(close)) if last.fault else not (settled or all(close))
    return isinstance(last.event, ev.Gap | ev.Ended | ev.Resigned) and not settled


def _to_ask(
    ours: Steps, rivals: list[_Rival], settled: bool
) -> tuple[list[Alternative], set[HypothesisStep]]:
    """What to ask, and the rolls that are only to be marked as worked out."""
    alternatives, marked = [], set[HypothesisStep]()
    for margin, other, question in rivals:
        theirs = _scored(other)
        start = common_prefix(ours, theirs)
        if start == len(ours) or (start == len(theirs) and not question):
            continue  # One is merely shorter so far.
        # Mark later rolls whose position differs, as when a checker may lie in a pile until it is cleared.
        marked.update(_apart(ours[start + _LATER_VIEWS :], theirs[start:]))
        turns = [steps[start : start + 2] for steps in (ours, theirs)]
        accused = [any(map(is_illegal, turn)) for turn in turns]
        if margin >= (ASK_ILLEGAL_MARGIN if accused[1] else CALL_MARGIN):
            continue
        if accused[0] == accused[1] and not question:
            # Both have something wrong, or something missed, and only the details differ.
            if accused[0] or any(
                isinstance(each.event, ev.Gap | ev.Ended | ev.Resigned) for turn in turns for each in turn
            ):
                continue
            if _next_change(ours[start:]) == _next_change(theirs[start:]):  # Nothing hangs on the answer.
                marked.add(ours[start])
                continue
        is_due = settled or question or accused[0] or start < len(ours) - _LATER_VIEWS
        alternatives.append(
            Alternative.between(ours, theirs, margin if is_due else inf)._replace(question=question)
        )
    return alternatives, marked


def _apart(ours: Steps, theirs: Steps) -> Iterator[HypothesisStep]:
    """Our rolls that the other history has too, but from another position."""
    rolls = {each.event.t: each for each in theirs if isinstance(each.event, ev.Rolled)}
    for each in ours:
        if isinstance(each.event, ev.Rolled) and rolls.get(each.event.t, each).key[1] != each.key[1]:
            yield each


def _next_change(steps: Steps) -> object:
    """What first happens to the checkers or the cube, by whatever roll and after whatever dances."""
    for each in steps:
        if is_illegal(each) or not isinstance(each.event, ev.Rolled | ev.Played):
            return each.key
        if isinstance(each.event, ev.Played) and each.key[1] != each.key[2]:
            return each.key[:3]
    return None
