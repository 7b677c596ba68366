"""Keeps the record in step with the best account of the last few turns, and asks where a rival is close."""

from dataclasses import dataclass, replace

from referee.follow._board import UNSEEN, Reading
from referee.follow._search import DOUBT, Line, Past, Step, after_gap, carried_on, results
from referee.follow._sheet import Sheet
from referee.record import events as ev
from referee.record.games import Turn, TurnKind
from referee.rules.cube import Player
from referee.rules.judge import judge_result
from referee.rules.notation import format_play
from referee.rules.position import Position, Roll
from referee.rules.throws import Verdict

_WINDOW = 6  # How many turns back a later view may still change the record.
_MOST_CHOICES = 4


@dataclass(slots=True)
class Entry:
    """Where a turn stands in the log."""

    rolled_id: int
    read: Roll | None  # As the dice were read; None if they were not seen.
    played_t: float
    played_id: int = -1
    step: Step | None = None  # As last written.
    question: int | None = None
    suspect: Position | None = None  # Where the checkers may have stood when the dice were lifted.

    def updated(self, step: Step) -> Step:
        """An illegal play that was put right stays on record, however the turn is read later."""
        return replace(step, put_right=self.step.put_right) if self.step and not step.put_right else step

    def may_have_been_put_right(self, step: Step) -> bool:
        if self.suspect is None or step.play is None or self.updated(step).put_right:
            return False
        return self.suspect not in results(step.before, step.roll)


class Ledger:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.restart(UNSEEN)

    def restart(self, reading: Reading) -> None:
        """Take the record as it stands to be right."""
        match = self._sheet.match
        board = Position.start() if match.on_turn is None else match.seen_by(Player.LIGHT)
        self.past = Past([Line(0.0, board)], reading)
        self._entries: list[Entry] = []
        self._gap: Turn | None = None  # Just before the entries, so later views may still mend it.
        last = match.game.turns[-1] if match.game and match.on_turn is not None else None
        if last and last.kind is TurnKind.GAP and reading is not UNSEEN:
            self._gap, self.past = last, after_gap(board, reading, self._sheet.layout)

    def begin_turn(self) -> Past:
        """The accounts that the next turn extends."""
        self.past = carried_on(self.past, _WINDOW)
        if len(self._entries) > _WINDOW:
            self._gap, self._entries = None, self._entries[-_WINDOW:]
        return self.past

    def write(self, past: Past, entry: Entry, *, late: bool, by_hand: bool) -> None:
        """Record the best account, whose last step is the entry's, be it new or revised.

        `late`: the opponent has already thrown. `by_hand`: a change to the board, not just to its reading.
        """
        sheet, best = self._sheet, past.lines[0]
        last, old = best.steps[-1], entry.step
        if old is None:
            self._entries.append(entry)
        # A play that was illegal, or that we asked about as such, and is then changed has been put right.
        wrong = self._illegal_account() if old and by_hand and last.play is not None else None
        replayed = bool(
            old and wrong and sheet.match.illegal_play and (old.after, old.roll) == (wrong, last.roll)
        )
        if wrong and not replayed and wrong != last.after:
            best = replace(best, steps=(*best.steps[:-1], replace(last, put_right=wrong)))
        elif old and by_hand and old.roll != last.roll:
            entry.suspect = old.after
        changes = self._replacements(best, late)
        if replayed:
            del changes[entry.played_id]
        if changes:
            sheet.add(ev.Corrected(changes))
        if replayed:
            entry.suspect = None
            self._withdraw_question(entry)
            sheet.add(ev.Replayed())
        if replayed or old is None:
            entry.played_id = sheet.add(_played(last, sheet.t if replayed else entry.played_t, late))
        for each, step in zip(self._entries, best.steps, strict=True):
            each.step = each.updated(step)
        self.past = Past([best, *past.lines[1:]], past.reading)
        self._ask()

    def take_back(self, entry: Entry, past: Past) -> None:
        """The turn had not ended after all."""
        self._sheet.withdraw(entry.played_id)
        self._entries.remove(entry)
        self.past = past

    def _illegal_account(self) -> Position | None:
        """Where an illegal last play left the checkers, in the best account or one close to it."""
        close = (line.steps[-1] for line in self.past.lines if line.cost < self.past.lines[0].cost + DOUBT)
        return next((step.after for step in close if step.play is None), None)

    def _replacements(self, line: Line, late: bool = False) -> dict[int, tuple[ev.Event, ...]]:
        changes: dict[int, tuple[ev.Event, ...]] = {}
        if gap := self._gap:
            first, standing = line.steps[0], self._sheet.match.standing(gap.id)
            after = first.before if first.player is gap.player else first.before.swapped()
            mended = tuple(replace(e, after=after) if isinstance(e, ev.Gap) else e for e in standing)
            if mended != standing:
                changes[gap.id] = mended
        for entry, step in zip(self._entries, line.steps, strict=True):
            standing = self._sheet.match.standing(entry.rolled_id)
            if (rolled := _rolled(standing, entry, step)) != standing:
                changes[entry.rolled_id] = rolled
            step = entry.updated(step)
            if entry.step not in (None, step):
                events: tuple[ev.Event, ...] = (_played(step, entry.played_t, late),)
                if illegal := step.put_right:
                    events = (ev.Played(step.player, after=illegal, t=entry.played_t), ev.Replayed(), *events)
                changes[entry.played_id] = events
        return changes

    def _ask(self) -> None:
        """Keep one question open on each turn at which a close rival parts from the record."""
        best, *others = self.past.lines
        rivals: dict[int, dict[object, Line]] = {}
        for line in others:
            if line.cost - best.cost < DOUBT:
                pairs = enumerate(zip(best.steps, line.steps, strict=True))
                index = next((i for i, (ours, theirs) in pairs if ours.gist != theirs.gist), None)
                if index is not None:
                    rivals.setdefault(index, {}).setdefault(line.steps[index].gist, line)
        open_ids = {question.id for question in self._sheet.match.questions}
        for index, (entry, step) in enumerate(zip(self._entries, best.steps, strict=True)):
            close = list(rivals.get(index, {}).values())[: _MOST_CHOICES - 1]
            if entry.may_have_been_put_right(step):
                steps = (
                    *best.steps[:index],
                    replace(step, put_right=entry.suspect),
                    *best.steps[index + 1 :],
                )
                close.append(replace(best, steps=steps))
            choices = [ev.Choice(_label(line.steps[index]), self._replacements(line)) for line in close]
            if (
                step.play is None and not step.moved
            ):  # As likely as not, dice that were never meant as a roll.
                void = ev.Thrown(
                    step.player, (step.roll.a, step.roll.b), Verdict.INVALID, None, "Not a roll."
                )
                choices.append(ev.Choice("No roll", {entry.rolled_id: (void,), entry.played_id: ()}))
            elif step.play is None and not close and self._follows_a_gap():
                gap = ev.Gap(step.player, step.after, t=entry.played_t)
                choices.append(ev.Choice("The position before it is wrong", {entry.played_id: (gap,)}))
            if not choices:
                self._withdraw_question(entry)
            elif entry.question not in open_ids:
                text = _question(
                    self._sheet.name(step.player), [step, *(line.steps[index] for line in close)]
                )
                entry.question = self._sheet.ask(entry.played_id, text, ev.Choice(_label(step)), *choices)

    def _follows_a_gap(self) -> bool:
        """A position taken from one reading may hold its mistakes, so nobody is accused on it."""
        turns = self._sheet.match.games[-1].turns
        return any(turn.kind is TurnKind.GAP for turn in turns[-_WINDOW:])

    def _withdraw_question(self, entry: Entry) -> None:
        if any(question.id == entry.question for question in self._sheet.match.questions):
            self._sheet.withdraw(entry.question or 0)
        entry.question = None


def _rolled(standing: tuple[ev.Event, ...], entry: Entry, step: Step) -> tuple[ev.Event, ...]:
    """The events that begin a turn, as they should be for this step; any cube action stays."""
    *earlier, rolled = (event for event in standing if not isinstance(event, ev.Gap))
    assert isinstance(rolled, ev.Rolled)
    gap = [ev.Gap(step.player.other, step.before.swapped(), t=rolled.t)] * step.skipped
    return (
        *gap,
        *earlier,
        replace(rolled, player=step.player, roll=step.roll, inferred=step.roll != entry.read),
    )


def _played(step: Step, t: float, late: bool) -> ev.Played:
    return ev.Played(step.player, step.play, step.after, late=late and step.play is None, t=t)


def _label(step: Step) -> str:
    play = step.play or judge_result(step.before, step.roll, step.after).play
    label = f"{step.roll}: {format_play(play) or 'no move'}{' (illegal)' * (step.play is None)}"
    if step.put_right:
        first = format_play(judge_result(step.before, step.roll, step.put_right).play)
        return f"{label}, after lifting the dice on {first or 'no move'} (illegal)"
    return label


def _question(name: str, steps: list[Step]) -> str:
    if any(step.play is None or step.put_right for step in steps):
        return f"{name}'s play may be illegal. What was rolled and played?"
    if len({step.after for step in steps}) == 1:
        return f"The dice were not clear. What did {name} roll?"
    return f"The board was not clear. What did {name} play?"
