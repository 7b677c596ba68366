"""Keeps the record in step with the best hypothesis, changing as little of it as it can."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from referee import events as ev
from referee.board.counts import is_over
from referee.follow.model.history import HypothesisStep, Steps, common_prefix
from referee.follow.report.questions import Changes, Queries, Query
from referee.follow.report.writer import MatchWriter
from referee.follow.steps.throw import THE_CALL

_MOST_CHOICES = 8
_RECENT = 4  # Steps whose questions still gain answers.
_Placed = list[tuple[int | None, HypothesisStep]]  # Each step with the id that it stands at, if any.
Questions = dict[int, tuple[int, tuple[ev.Choice, ...]]]  # Each with its id, by the id that it is about.


class Reconciler:
    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer
        self.ids: list[int] = []
        self.steps: Steps = ()  # On record, and still open to later views.
        self.pinned: set[int] = set()  # Ids that a person has confirmed or corrected.
        self.questions: Questions = {}

    def write(self, steps: Steps) -> None:
        """Withdraw, correct and add events until the record has these steps."""
        if _are_same(steps, self.steps):
            return
        writer, placed = self._writer, self._placed(steps)
        changes = self._changes(placed)
        kept = max((event_id for event_id, _ in placed if event_id is not None), default=-1)
        if gone := [event_id for event_id in changes if event_id > kept]:
            writer.withdraw(*gone)
        if changes := {event_id: events for event_id, events in changes.items() if event_id <= kept}:
            writer.add(ev.Corrected(changes))
        self.ids, self.steps = [], steps
        for index, (event_id, _) in enumerate(placed):
            if event_id is None:
                event_id = writer.add(_event(steps, index, self.ids))
            self.ids.append(event_id)

    def ask(self, queries: Queries, is_settled: bool) -> None:
        """Keep just these questions open. `is_settled`: the latest may have gained an answer."""
        writer, wanted = self._writer, dict[int, HypothesisStep]()
        for step in queries:
            if step in self.steps and (about := self.ids[self.steps.index(step)]) not in self.pinned:
                wanted.setdefault(about, step)
        still_open = writer.match.log.asked
        for about, (question, _) in list(self.questions.items()):
            if question not in still_open or about not in wanted:
                del self.questions[about]
                if question in still_open:
                    writer.withdraw(question)
        for about, step in wanted.items():
            if about not in self.questions or (is_settled and step in self.steps[-_RECENT:]):
                self._put(about, step.t, queries[step]())

    def settle(self, count: int) -> None:
        """Make the first `count` steps final. Questions about them stay open."""
        self.ids, self.steps = self.ids[count:], self.steps[count:]
        self.questions = {about: asked for about, asked in self.questions.items() if about in self.ids}
        self.pinned &= set(self.ids)

    def _put(self, about: int, t: float, query: Query) -> None:
        question, before = self.questions.get(about, (None, ()))
        others = [(label, changes) for label, changes in query.others.items() if label != query.ours]
        if {label for label, _ in others[: _MOST_CHOICES - 1]} <= {choice.message for choice in before}:
            return
        if question is not None:
            self._writer.withdraw(question)
        answers = (ev.Choice(label.text, self._replacements(changes)) for label, changes in others)
        choices = (ev.Choice(query.ours.text), *answers)[:_MOST_CHOICES]
        self.questions[about] = (self._writer.add(ev.Asked(query.message.text, choices, about, t=t)), choices)

    def _replacements(self, changes: Changes) -> dict[int, tuple[ev.Event, ...]]:
        pairs = zip(self.ids, self.steps, strict=True)
        return self._changes([(event_id, new) for event_id, old in pairs for new in changes.get(old, (old,))])

    def _placed(self, steps: Steps) -> _Placed:
        """Match these steps to the ids on record."""
        start = common_prefix(self.steps, steps)
        placed: _Placed = list(zip(self.ids[:start], steps, strict=False))
        old, new = ([_outline(each) for each in history[start:]] for history in (self.steps, steps))
        for _, a0, a1, b0, b1 in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if old else ():
            for offset, each in enumerate(steps[start + b0 : start + b1]):
                is_in_place = a0 + offset < a1 or (a1 < len(old) and a0 == a1 and not offset)
                at = start + (a0 + offset if is_in_place else a1)
                placed.append((self.ids[at] if at < len(self.ids) else None, each))
        return placed + [(None, each) for each in steps[len(placed) :]]

    def _changes(self, placed: _Placed) -> dict[int, tuple[ev.Event, ...]]:
        old: dict[int, list[HypothesisStep]] = {event_id: [] for event_id in self.ids}
        new: dict[int, list[int]] = {event_id: [] for event_id in self.ids}
        for event_id, each in zip(self.ids, self.steps, strict=True):
            old[event_id].append(each)
        for index, (at, _) in enumerate(placed):
            if at is not None:
                new[at].append(index)
        steps, ids = tuple(each for _, each in placed), [event_id or 0 for event_id, _ in placed]
        return {
            event_id: tuple(_event(steps, index, ids[:index]) for index in indexes)
            for event_id, indexes in new.items()
            if event_id not in self.pinned and not _are_same([steps[i] for i in indexes], old[event_id])
        }


def _outline(each: HypothesisStep) -> object:
    """A key that finds a step again in another history, in which the position before it may differ."""
    return each.kind, each.t if each.kind is ev.Rolled else each.player


def _are_same(ones: Sequence[HypothesisStep], others: Sequence[HypothesisStep]) -> bool:
    return len(ones) == len(others) and all(map(_is_same, ones, others))


def _is_same(one: HypothesisStep, other: HypothesisStep) -> bool:
    if one is other:
        return True
    a, b = one.event, other.event
    if isinstance(a, ev.Played) and isinstance(b, ev.Played) and a.play:
        # The same moves stand in a mended position, unless that changes whether they end the game.
        return (a.player, a.play, is_over(one.after)) == (b.player, b.play, is_over(other.after))
    return a == b or replace(a, t=None) == replace(b, t=None)


def _event(steps: Steps, index: int, ids: list[int]) -> ev.Event:
    event = steps[index].event
    if isinstance(event, ev.Rolled) and event.overrules == THE_CALL:
        return replace(event, overrules=ids[-1] if ids and steps[index - 1].kind is ev.Thrown else None)
    if isinstance(event, ev.Played) and steps[index].is_fault:
        # Called only now that the opponent has thrown, so that throw does not make it too late.
        return replace(event, late=index + 1 < len(steps))
    return event
