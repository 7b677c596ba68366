"""The one rule for speaking: which account to show, how much of it, what to call and what to ask."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from referee import events as ev
from referee.follow.costs import CLEAR, HASTY, SUSPECT
from referee.follow.model.hypothesis import THE_CALL, Alternative, Hypothesis, Step, Steps, shared, worked_out
from referee.follow.observe.moments import Moment
from referee.follow.steps.evidence import rests_on_a_guess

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


class Speech(NamedTuple):
    account: Hypothesis
    steps: Steps  # To be on record.
    doubts: list[Alternative]  # To be asked about, the closest first.


def speech(accounts: list[Hypothesis], written: Steps, moment: Moment) -> Speech:
    best = accounts[0]
    if not moment.last and (close := [account for account in accounts[1:] if account.cost < HASTY]):
        shown = _scored(written)
        best = next((a for a in (best, *close) if _scored(_all(a))[: len(shown)] == shown), best)
    story = _all(best)
    rivals = [(doubt.margin, doubt.applied(story), doubt.text) for doubt in best.doubts]
    rivals += [
        (a.cost - best.cost, _all(a), "") for a in accounts if a is not best and a.cost < best.cost + SUSPECT
    ]
    rivals = sorted((rival for rival in rivals if rival[1] != story), key=lambda rival: rival[0])
    settled = moment.rest or moment.last
    said: list[Step] = []
    for index, each in enumerate(story):
        event = each.event
        if not (each.fault or index == len(story) - 1 or _overrules(each)):
            said.append(each)
            continue
        is_new = each not in written
        # The last thing to happen waits for the board to come to rest, unless it is plain.
        if (
            is_new
            and index == len(story) - 1
            and not moment.last
            and _is_too_soon(each, story, rivals, settled)
        ):
            settled = False
            break
        if each.fault and not isinstance(event, ev.Played):
            is_overruled = any(_overrules(later) for later in story[index + 1 : index + 2])
            lead = min((margin for margin, other, _ in rivals if not _accuses(other, each)), default=inf)
            if rests_on_a_guess(story, index) or (not is_overruled and lead < (CLEAR if is_new else HASTY)):
                continue
            if is_new and index < len(story) - _TOO_LATE:
                continue
        if _overrules(each) and story[index - 1] not in said:
            each = replace(each, event=replace(event, overrules=None))  # type: ignore[call-arg]
        said.append(each)
    doubts, marked = _doubts(_scored(tuple(said)), rivals, settled) if rivals else ([], set())
    # A doubt that has lasted was not settled by a view of that turn, however its rival has fared since.
    marked.update(each for each in written[:-_LATER_VIEWS] if getattr(each.event, "inferred", False))
    return Speech(best, tuple(_with_mark(each, marked) for each in said) if marked else tuple(said), doubts)


def _with_mark(each: Step, marked: set[Step]) -> Step:
    is_plain_roll = isinstance(each.event, ev.Rolled) and not each.event.inferred
    return worked_out(each) if is_plain_roll and each in marked else each


_Rival = tuple[float, Steps, str]


def _all(account: Hypothesis) -> Steps:
    return account.steps + account.pending if account.pending else account.steps


def _scored(steps: Steps) -> Steps:
    return tuple([each for each in steps if type(each.event) in _SCORED])


def _overrules(each: Step) -> bool:
    return isinstance(each.event, ev.Rolled) and each.event.overrules == THE_CALL


def _accuses(steps: Steps, accusation: Step) -> bool:
    return any(each.fault == accusation.fault for each in steps)


def is_illegal(each: Step) -> bool:
    return bool(each.fault) and isinstance(each.event, ev.Played)


def _is_too_soon(last: Step, story: Steps, rivals: list[_Rival], settled: bool) -> bool:
    if isinstance(last.event, ev.Played):
        # A rival that has told less is still in mid-turn; one that has told as much has another play.
        close = [
            len(other) < len(story) for margin, other, _ in rivals if margin < CLEAR and last not in other
        ]
        return (not settled or any(close)) if last.fault else not (settled or all(close))
    return isinstance(last.event, ev.Gap | ev.Ended | ev.Resigned) and not settled


def _doubts(ours: Steps, rivals: list[_Rival], settled: bool) -> tuple[list[Alternative], set[Step]]:
    """What to ask, and the rolls that are only to be marked as worked out."""
    doubts, marked = [], set[Step]()
    for margin, other, text in rivals:
        theirs = _scored(other)
        start = shared(ours, theirs)
        if start == len(ours) or (start == len(theirs) and not text):  # One has merely told less so far.
            continue
        # A checker that may be in a pile leaves every position in doubt until that pile is cleared.
        marked.update(_apart(ours[start + _LATER_VIEWS :], theirs[start:]))
        turns = [steps[start : start + 2] for steps in (ours, theirs)]
        accused = [any(map(is_illegal, turn)) for turn in turns]
        if margin >= (SUSPECT if accused[1] else CLEAR):
            continue
        if accused[0] == accused[1] and not text:
            # Both have something wrong, or something missed, and only the details differ.
            if accused[0] or any(
                isinstance(each.event, ev.Gap | ev.Ended | ev.Resigned) for turn in turns for each in turn
            ):
                continue
            if _next_change(ours[start:]) == _next_change(theirs[start:]):  # Nothing hangs on the answer.
                marked.add(ours[start])
                continue
        is_due = settled or text or accused[0] or start < len(ours) - _LATER_VIEWS
        doubts.append(Alternative.between(ours, theirs, margin if is_due else inf)._replace(text=text))
    return doubts, marked


def _apart(ours: Steps, theirs: Steps) -> Iterator[Step]:
    """Our rolls that the other story has too, but from another position."""
    rolls = {each.event.t: each for each in theirs if isinstance(each.event, ev.Rolled)}
    for each in ours:
        if isinstance(each.event, ev.Rolled) and rolls.get(each.event.t, each).gist[1] != each.gist[1]:
            yield each


def _next_change(steps: Steps) -> object:
    """What first happens to the checkers or the cube, by whatever roll and after whatever dances."""
    for each in steps:
        if is_illegal(each) or not isinstance(each.event, ev.Rolled | ev.Played):
            return each.gist
        if isinstance(each.event, ev.Played) and each.gist[1] != each.gist[2]:
            return each.gist[:3]
    return None
