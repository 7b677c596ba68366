"""A match's log together with the state that it folds to, kept up to date as events are appended."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from referee import events as ev
from referee.messages import Message, joined
from referee.record.fold.clock import Clock, TimedEvent
from referee.record.fold.fold import Fold
from referee.record.fold.log import Events, Log
from referee.record.fold.script import Script
from referee.rules.books import Topic, rule_behind
from referee.rules.cube import Player
from referee.rules.house_rules import PrematureRolls, RuleBook
from referee.rules.throws import Reason, Verdict

# The state is kept every so many events, so that a change folds again only from just before it. The camera
# amends recent turns, so few of the older states are needed.
_CHECKPOINT_EVERY = 16
_RECENT_CHECKPOINTS = 4
_OLD_CHECKPOINT_EVERY = 128


class FoldedLog(Log):
    """Changed only just after `fork`, so that a `Match` which holds one is immutable."""

    def __init__(self, settings: ev.Settings, events: Events) -> None:
        super().__init__(settings, events)
        self._checkpoints: tuple[tuple[int, Fold], ...] = ()  # Each is the state before that id.
        self._refold(0)
        self.clock = Clock.folded(self.settings, self.clock_events())

    def fork(self) -> Self:
        twin = super().fork()
        twin.fold = self.fold.fork()
        return twin

    def add(self, event: ev.Event) -> None:
        """Fill in what the event leaves to the state, append it, and fold again from what it changes."""
        fold, event_id, settings = self.fold, len(self.events), self.settings
        if isinstance(event, ev.Played):
            event = fold.judged(event)
        elif isinstance(event, ev.Rolled) and not fold.under_way:
            event = replace(event, opening=True)
        elif (
            isinstance(event, ev.Rolled)
            and not settings.rules.has_early_rolls
            and fold.is_premature(event.player)
        ):
            event = replace(event, kept=True)  # With one pair, the turn had ended and its play was missed.
        elif isinstance(event, ev.Rolled | ev.Doubled) and self.follows_a_press(event.player):
            event = replace(event, kept=True)  # It is not early: the press ended the turn before it.
        elif isinstance(event, ev.Resigned | ev.Ended) and self._may_be_a_whole_game(event):
            is_result = isinstance(event, ev.Resigned) or event.winner is not None
            event = replace(event, bare=is_result and not fold.in_game)
        elif isinstance(event, ev.Answered) and event.t is None and (changes := self.changes(event)):
            games = range(self.games_at(min(changes)).start, self.games_at(max(changes)).stop)
            event = replace(event, settled=self.script(games).written()[1] or None)
        elif self._held and event.t is not None:
            event = self._sparing_confirmed_turns(event)
        first = self.append(event)
        if self.settings is not settings and self.settings != settings:
            self._refold(0)
        elif first < event_id:
            self._refold(first)
        else:
            self._fold_from(event_id)
        self._fold_clock(event_id, event, settings)
        early = self.fold.early
        chooses = settings.rules.premature_rolls is PrematureRolls.OPPONENT_CHOOSES
        if chooses and early and early[0] == event_id and isinstance(early[1], ev.Rolled):
            self.add(self._ask_about_early_roll(event_id, early[1]))

    def clock_events(self) -> Iterator[tuple[int, TimedEvent]]:
        """Each with its id, as first written: only an undo takes one out."""
        pairs = enumerate(self.events)
        return ((i, event) for i, event in pairs if isinstance(event, TimedEvent) and i not in self.undone)

    def is_of_the_clock(self, event: ev.Event) -> bool:
        """Whether the event, or all that it undoes, concerns the clock alone."""
        if isinstance(event, ev.Undone):
            undone = (self.events[each] for each in event.targets if 0 <= each < len(self.events))
            return all(isinstance(each, ev.ClockEvent) for each in undone)
        return isinstance(event, ev.ClockEvent)

    def games_at(self, event_id: int) -> range:
        """The indexes of the games in which an id's events can lie; -1 is before the first."""
        starts = [game.start_id for game in self.fold.games]
        return range(bisect_left(starts, event_id) - 1, bisect_right(starts, event_id))

    def script(self, games: range) -> Script:
        """Those games, by index, written out for an edit."""
        earlier = (pair for pair in reversed(self._checkpoints) if len(pair[1].games) <= games.start)
        first_id, fold = next(earlier, (0, Fold(self.settings)))
        return Script(fold, first_id, self.settled, self.decided, games)

    def follows_a_press(self, player: Player) -> bool:
        """Whether the opponent has pressed the clock since a roll whose play is not on record."""
        if not (self.clock and self.clock.began and self.fold.is_premature(player)):
            return False
        return self.clock.turn is player and self.clock.began[0] > self.fold.games[-1].turns[-1].id

    def _may_be_a_whole_game(self, result: ev.Event) -> bool:
        """Whether a result may come with no turns: no plays are kept, or only the clock has been used."""
        if self.settings.mode is ev.Mode.ROLLS_ONLY:
            return True
        if self.clock is None or result.t is not None:
            return False
        last, began = next(reversed(self.fold.games), None), self.clock.began
        # Until the clock runs again, a result is that of the game whose turns have just ended.
        return not (last and last.turns) or (began is not None and began[0] > (last.end_id or 0))

    def _fold_clock(self, event_id: int, event: ev.Event, settings_before: ev.Settings) -> None:
        if self.clock and isinstance(event, TimedEvent) and event.ms >= self.clock.ms:
            self.clock = self.clock.after(event_id, event)
        elif isinstance(event, TimedEvent | ev.Undone) or self.settings != settings_before:
            self.clock = Clock.folded(self.settings, self.clock_events())

    def _sparing_confirmed_turns(self, event: ev.Event) -> ev.Event:
        """The camera's event, less what it would change of a turn that a person has confirmed."""
        if isinstance(event, ev.Corrected):
            free = {target: new for target, new in event.replacements.items() if not self.is_held(target)}
            return replace(event, replacements=free)
        if isinstance(event, ev.Undone):
            return replace(event, targets=tuple(each for each in event.targets if not self.is_held(each)))
        return event

    def _ask_about_early_roll(self, event_id: int, early: ev.Rolled) -> ev.Asked:
        names, roll, reason = self.settings.names, early.roll, Reason.PREMATURE
        void = ev.Thrown(
            early.player, (roll.a, roll.b), Verdict.INVALID, reason, reason.message.text, t=early.t
        )
        question = Message(
            "question.accept_early_roll",
            "{player} rolled {roll} too early. Does {opponent} accept it?",
            player=names[early.player],
            roll=str(roll),
            opponent=names[early.player.other],
        )
        if (rules := self.settings.rules).book is not RuleBook.NONE:
            question = joined(question, rule_behind(Topic.EARLY_ROLL, rules))
        stands = Message("answer.early_roll_stands", "It stands")
        again = Message("answer.roll_again", "Roll again")
        choices = (ev.Choice(stands.text), ev.Choice(again.text, {event_id: (void,)}))
        return ev.Asked(question.text, choices, event_id, t=early.t)

    def _refold(self, first: int) -> None:
        """Fold again from the last state kept before the id `first`."""
        self._checkpoints = tuple(pair for pair in self._checkpoints if pair[0] <= first) if first else ()
        start, fold = self._checkpoints[-1] if self._checkpoints else (0, Fold(self.settings))
        self.fold: Fold = fold.fork()
        self._fold_from(start)

    def _fold_from(self, start: int) -> None:
        fold, settled = self.fold, self.settled
        recent = len(settled) - _RECENT_CHECKPOINTS * _CHECKPOINT_EVERY
        for event_id in range(start, len(settled)):
            for event in settled[event_id]:
                fold.apply(event_id, event)
            if decision := self.decided.get(event_id):
                fold.apply(event_id, decision)
            following = event_id + 1
            if following % (_CHECKPOINT_EVERY if following > recent else _OLD_CHECKPOINT_EVERY) == 0:
                kept = (p for p in self._checkpoints if p[0] > recent or p[0] % _OLD_CHECKPOINT_EVERY == 0)
                self._checkpoints = (*kept, (following, fold.fork()))
