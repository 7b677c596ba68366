"""Keeps the record in step with the best hypothesis, changing as little of it as it can."""

from dataclasses import replace
from difflib import SequenceMatcher
from math import inf

from referee import events as ev
from referee.board.counts import is_over
from referee.follow.model.hypothesis import THE_CALL, Alternative, HypothesisStep, Steps, common_prefix
from referee.follow.report import wording
from referee.follow.report.policy import is_illegal
from referee.follow.report.writer import MatchWriter
from referee.follow.steps.cube import WAS_IT_TURNED
from referee.follow.steps.gaps import WHO_WON

_MOST_CHOICES = 7
_Placed = list[
    tuple[int | None, HypothesisStep]
]  # Each step with the id that it stands at; None for a new one.
Questions = dict[int, tuple[int, tuple[ev.Choice, ...]]]  # Each with its id, by the id that it is about.


class Reconciler:
    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer
        self.ids: list[int] = []
        self.steps: Steps = ()  # On record, and still open to later views.
        self._asked: object = None
        self.pinned: set[int] = set()  # Ids that a person has confirmed or corrected.
        self.questions: Questions = {}
        self._left_open: set[int] = set()  # Ids whose questions are no longer kept up.

    def write(self, steps: Steps) -> None:
        """Withdraw, correct and add events until the record has these steps."""
        if len(steps) == len(self.steps) and all(map(_is_same, steps, self.steps)):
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
                event_id = writer.add(_event(steps, index, self.ids, late=True))
            self.ids.append(event_id)

    def ask(self, alternatives: list[Alternative]) -> None:
        """Keep one question open at each step where a close rival parts from the record."""
        key = (
            [
                (alternative.ours, alternative.theirs, alternative.margin < inf)
                for alternative in alternatives
            ],
            len(self._writer.match.events),
        )
        was, self._asked = self._asked, key
        if was == key:
            return
        writer, by_step = self._writer, dict[int, list[tuple[Alternative, Steps]]]()
        scored = tuple(
            each
            for each in self.steps
            if not isinstance(each.event, ev.Thrown | ev.Seated | ev.Noted | ev.OpeningTied)
        )
        for alternative in alternatives:
            if (at := alternative.place(scored)) is not None:
                first = (
                    at
                    if alternative.question
                    else min(common_prefix(scored, alternative.applied(scored)), len(scored) - 1)
                )
                # Attach a question about a turn to its play, which keeps the play from being called.
                if first + 1 < len(scored) and isinstance(scored[first + 1].event, ev.Played):
                    first += 1
                by_step.setdefault(first, []).append((alternative, alternative.applied(scored)))
        still_open, wanted = {question.id for question in writer.match.questions}, {}
        for at, rivals in by_step.items():
            about = self.ids[next(i for i, each in enumerate(self.steps) if each is scored[at])]
            if about not in self.pinned | self._left_open and about not in wanted:
                wanted[about] = rivals, scored, at
        for about, (question, _) in list(self.questions.items()):
            if question not in still_open or about not in wanted:
                del self.questions[about]
                if question in still_open:
                    writer.withdraw(question)
        for about, (rivals, scored, at) in wanted.items():
            if about in self.questions or any(alternative.margin < inf for alternative, _ in rivals):
                self._put(about, rivals, scored, at)

    def settle(self, count: int) -> None:
        """Make the first `count` steps final. Questions about them stay open."""
        settled = set(self.ids[: count + 2]) & self.questions.keys()  # Their rivals may part just before.
        self.ids, self.steps = self.ids[count:], self.steps[count:]
        self.questions = {about: asked for about, asked in self.questions.items() if about not in settled}
        self.pinned, self._left_open = self.pinned & set(self.ids), settled

    def _put(self, about: int, rivals: list[tuple[Alternative, Steps]], scored: Steps, at: int) -> None:
        writer = self._writer
        match = writer.match
        names = match.settings.names
        stakes = next((game.stakes for game in match.games if (game.end_id or about) >= about), match.stakes)
        rivals = [rival for rival in rivals if rival[0].question] or rivals
        start = min(at, *(common_prefix(scored, other) for _, other in rivals))
        longest = max(
            (alternative for alternative, _ in rivals), key=lambda alternative: len(alternative.ours)
        )
        end = max(len(scored) - (longest.place(scored) or 0) - len(longest.ours), 0)
        is_of_the_cube = any(map(wording.is_of_the_cube, longest.ours + longest.theirs))
        end = min(end, len(scored) - at - 1) if is_of_the_cube else 0
        histories = [steps[start : len(steps) - end] for steps in (scored, *(other for _, other in rivals))]
        given = next((alternative.question for alternative, _ in rivals if alternative.question), None)
        asked = given or wording.question(histories, names)
        labels = [wording.answer(history, names, stakes, asked == WAS_IT_TURNED) for history in histories]
        question, before = self.questions.get(about, (None, ()))
        if len(before) >= _MOST_CHOICES or set(labels) <= {choice.message for choice in before}:
            return
        choices = {labels[0]: ev.Choice(labels[0].text)}
        for label, (_, other) in zip(labels[1:], rivals, strict=True):
            if (
                label not in choices
                and len(choices) < _MOST_CHOICES
                and (changes := self._changes(self._placed(self._with_asides(other, scored), True)))
            ):
                choices[label] = ev.Choice(label.text, changes)
        if asked == WHO_WON and not isinstance(scored[at].event, ev.Doubled | ev.Passed):
            choices[wording.KNOCKED] = ev.Choice(wording.KNOCKED.text, {about: ()})
        offered = tuple(choices.values())
        if len(offered) > 1:
            if question is not None:
                writer.withdraw(question)
            t = self.steps[self.ids.index(about)].event.t
            self.questions[about] = (writer.add(ev.Asked(asked.text, offered, about, t=t)), offered)

    def _with_asides(self, other: Steps, scored: Steps) -> Steps:
        """Another history of the turns, with our own calls and notes left where they are."""
        steps, theirs = [], list(other)
        for each in self.steps:
            if each not in scored:
                steps.append(each)
            elif theirs:
                steps.append(theirs.pop(0))
        return (*steps, *theirs)

    def _placed(self, steps: Steps, in_place: bool = False) -> _Placed:
        """Match these steps to the ids on record.

        `in_place`: nothing can be added to the log, so what is new at the end joins the last id.
        """
        start = common_prefix(self.steps, steps)
        placed: _Placed = list(zip(self.ids[:start], steps, strict=False))
        old, new = ([_outline(each) for each in history[start:]] for history in (self.steps, steps))
        for _, a0, a1, b0, b1 in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if old else ():
            for offset, each in enumerate(steps[start + b0 : start + b1]):
                at = start + (
                    a0 + offset if a0 + offset < a1 or (a1 < len(old) and a0 == a1 and not offset) else a1
                )
                placed.append((self.ids[at] if at < len(self.ids) else None, each))
        placed += [(None, each) for each in steps[len(placed) :]]
        return [(self.ids[-1] if in_place and at is None else at, each) for at, each in placed]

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
            if event_id not in self.pinned
            and (
                len(indexes) != len(old[event_id])
                or not all(_is_same(steps[i], s) for i, s in zip(indexes, old[event_id], strict=True))
            )
        }


def _outline(each: HypothesisStep) -> object:
    """A key that finds a step again in another history, in which the position before it may differ."""
    event = each.event
    return (
        (ev.Rolled, event.t)
        if isinstance(event, ev.Rolled)
        else (type(event), getattr(event, "player", None))
    )


def _is_same(one: HypothesisStep, other: HypothesisStep) -> bool:
    if one is other:
        return True
    a, b = one.event, other.event
    if isinstance(a, ev.Played) and isinstance(b, ev.Played) and a.play:
        # The same moves stand in a mended position, unless that changes whether they end the game.
        return (a.player, a.play, is_over(one.key[2])) == (b.player, b.play, is_over(other.key[2]))
    return replace(a, t=None) == replace(b, t=None)


def _event(steps: Steps, index: int, ids: list[int], late: bool = False) -> ev.Event:
    event = steps[index].event
    if isinstance(event, ev.Rolled) and event.overrules == THE_CALL:
        return replace(
            event, overrules=ids[-1] if ids and isinstance(steps[index - 1].event, ev.Thrown) else None
        )
    if isinstance(event, ev.Played) and is_illegal(steps[index]):
        # Called only now that the opponent has thrown, so that throw does not make it too late.
        return replace(event, late=index + 1 < len(steps))
    return event
