"""A match, and each way to change it: adding events, editing turns, and undoing."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from referee import events as ev
from referee.messages import Message
from referee.record import edits, vouching
from referee.record.fold.clock_words import clock_event_in_words
from referee.record.fold.folded_log import FoldedLog
from referee.record.fold.state import SESSION_ENDED
from referee.record.game_edit import GameEdit
from referee.record.games import Flag, FlagKind, Game, LoggedThrow, Turn, TurnKind, place_of
from referee.record.match_state import ASIDES, Call, MatchState, Question
from referee.record.refusals import NothingToChangeError, RefusedError, require_possible
from referee.record.words import events_in_words
from referee.rules.cube import Cube, CubeRuling, Player
from referee.rules.plays import Play
from referee.rules.position import Roll

__all__ = ["Call", "Match", "Question", "RefusedError", "Step"]

_MATCH_OVER = Message("entry.match_over", "The match is already over.")


@dataclass(frozen=True, slots=True)
class Step:
    """Something that Undo can take back."""

    id: int
    message: Message  # As in "Undo ...".

    @property
    def what(self) -> str:
        return str(self.message)


class Match(MatchState):
    """An append-only log of events. Immutable: each change gives a new match, so any thread may read one."""

    def __init__(self, settings: ev.Settings | None = None, events: Iterable[ev.Event] = ()) -> None:
        """`events` is a log as another match's `events` gave it; pass new events to `add`."""
        super().__init__(FoldedLog(settings or ev.Settings(), tuple(events)))

    def add(self, *events: ev.Event) -> "Match":
        """Record what happened, whatever it is: what breaks the rules is marked in `flags` or on its turn."""
        match = copy(self)
        match.log = self.log.fork()
        for event in events:
            match.log.add(event)
        return match

    def enter(self, event: ev.Event) -> "Match":
        """As `add`, for what a person enters: raises RefusedError if it does not fit the match.

        An illegal play is not refused, as long as the checkers could stand so: it is called.
        """
        self._require_in_place(event)
        match = self
        if isinstance(event, ev.Played):
            if self.illegal_play and self.illegal_play.player is event.player:
                match = match.add(ev.Replayed())
            if event.play and not event.after and match.roll and match.on_turn is event.player:
                require_possible(match.position, match.roll, event.play)
        added = match.add(event)
        new_flags = added.log.fold.flags[len(match.log.fold.flags) :]
        if isinstance(event, ev.Ended):  # The game may have been played out in turns that are not on record.
            new_flags = tuple(flag for flag in new_flags if flag.kind is not FlagKind.CONCESSION)
        if new_flags and not isinstance(event, ev.Rewrite):
            raise RefusedError(new_flags[0].message)
        if (
            len(added.games) > len(match.games)
            and not added.games[-1].counts
            and not isinstance(event, ev.Rewrite)
        ):
            raise RefusedError(_MATCH_OVER)
        return added

    def timed(self, since: int, at: float) -> "Match":
        """The match with the time of day, in seconds since 1970, on its events from the id `since`."""
        match = self.add()
        new = (replace(event, at=int(at)) for event in self.events[since:])
        match.log.events = (*self.events[:since], *new)
        return match

    # Edits. None changes another turn's roll or play; turns that no longer fit are flagged.

    def edited(self, edit: ev.Corrected) -> "Match":
        """The match with an edit that this package has made, or the same match if it only repeats one."""
        return self if self.log.repeats(edit) else self.add(edit)

    def correct(
        self,
        turn: Turn,
        *,
        roll: Roll | None = None,
        play: Play | None = None,
        player: Player | None = None,
        action: TurnKind | None = None,
    ) -> "Match":
        """Change a turn's roll, play or player, or make an answer to a double another `action`.

        A roll and a play given for a gap are its first turn; the rest of the gap stays to be filled.
        """
        player, action = None if player is None else Player(player), action and TurnKind(action)
        return self.edited(GameEdit(self.log, turn).correct(roll, play, player, action))

    def correct_result(self, game: Game, winner: Player, points: int) -> "Match":
        """Set the result of a game that was resigned or cut short, or whose end was not seen."""
        return self.edited(GameEdit(self.log, game).set_result(Player(winner), points))

    def correct_settings(self, **changes: Any) -> "Match":
        """Change fields of `Settings` as from the start of the match. Every game is scored again."""
        return self.edited(edits.change_settings(self.log, replace(self.settings, **changes)))

    def insert(self, before: Turn | Game, *events: ev.Event) -> "Match":
        """Put in turns that were missed, before a turn or before the end of a game.

        `events` are cube actions, and rolls each followed by its play.
        """
        edit, last = GameEdit(self.log, before).insert(events), next(reversed(self.events), None)
        if isinstance(last, ev.Corrected) and (last.what, last.subject) == (edit.what, edit.subject):
            return self  # Sent twice.
        match = self.add(edit)
        for turn in match.games[place_of(self.games, before)[0]].turns:
            if turn.edit == len(self.events) and turn.roll and turn.play and turn.after == turn.before:
                require_possible(turn.before, turn.roll, turn.play)
        return match

    def strike(self, entry: Turn | LoggedThrow | Flag) -> "Match":
        """Take out a turn or a throw that never happened, or the event behind a stray flag."""
        if isinstance(entry, Flag):
            return self.add(edits.strike_stray(self.log, entry))
        if isinstance(entry, LoggedThrow):
            return self.add(edits.correct_throw(self.log, entry, None))
        return self.add(GameEdit(self.log, entry).strike())

    def confirm(self, turn: Turn) -> "Match":
        """Vouch for a turn as it stands, be it a gap. That closes any question about it."""
        event = vouching.confirmation(self, turn)
        return self if self.log.confirmed.get(event.subject) == event else self.add(event)

    def check(self, score: tuple[int, int], tags: Mapping[str, str] | None = None) -> "Match":
        """Mark the record as checked, or raise RefusedError with the cause.

        `score` is the players' own. `tags` may give the date, event, round, site and transcriber.
        """
        checked = self.add(vouching.check(self, score, tags or {}))
        return self if self.log.check_id is not None and checked.settings == self.settings else checked

    def undo(self, step: Step | None = None) -> "Match":
        """Take back `last_step`, or else `last_edit` or `last_clock_step`, which leave the turns since."""
        last = self.last_step
        if last is None:
            raise NothingToChangeError(Message("undo.nothing", "There is nothing to undo."))
        if step is None or step.id == last.id:
            return self.add(ev.Undone((last.id, *self._clock_moves_by(last.id))))
        if (press := self.last_clock_step) and step.id == press.id:
            return self.add(ev.Undone((press.id,)))
        if (edit := self.last_edit) is None or step.id != edit.id:
            raise NothingToChangeError(Message("undo.not_last", "That is no longer the last thing to undo."))
        first = min(self.log.changes(self.events[step.id]), default=0)
        settled = self.log.script(range(self.log.games_at(first).start, len(self.games))).written()[1]
        return self.add(ev.Undone((step.id,), settled=settled or None))

    @property
    def last_step(self) -> Step | None:
        """The last thing that happened, be it an edit or an answer. The camera's amendments are none."""
        for event_id in reversed(range(len(self.events))):
            if step := self._edit_at(event_id) or self._clock_step_at(event_id):
                return step
            if isinstance(claim := self.log.decided.get(event_id), ev.Forfeited) and claim.on_time:
                return Step(event_id, Message("step.loss_on_time", "the loss on time"))
            if events := [event for event in self.standing(event_id) if not isinstance(event, ASIDES)]:
                return Step(event_id, events_in_words(events, self.settings.names))
        return None

    @property
    def last_edit(self) -> Step | None:
        """The players' last edit or answer."""
        return next(filter(None, map(self._edit_at, reversed(range(len(self.events))))), None)

    @property
    def last_clock_step(self) -> Step | None:
        """The last press or the like since a game ended. A pause is none, as its time would be charged."""
        ended = max((game.end_id for game in self.games if game.end_id is not None), default=-1)
        for event_id in reversed(range(ended + 1, len(self.events))) if self.clock else ():
            event = self.events[event_id]
            is_pause = isinstance(event, ev.ClockStopped) and event.why is not ev.ClockStop.BETWEEN_GAMES
            if not (is_pause or isinstance(event, ev.ClockResumed)) and (
                step := self._clock_step_at(event_id)
            ):
                return step
        return None

    def may_double(self, player: Player) -> CubeRuling:
        """Whether the player may double now, and why."""
        try:
            self.enter(ev.Doubled(player))
        except RefusedError as refusal:
            return CubeRuling(False, refusal.message)
        return self.stakes.may_double(player)

    def _clock_step_at(self, event_id: int) -> Step | None:
        event = self.events[event_id]
        if not isinstance(event, ev.ClockEvent) or event.cause is not None or event_id in self.log.undone:
            return None
        return Step(event_id, clock_event_in_words(event, self.settings.names))

    def _clock_moves_by(self, cause: int) -> list[int]:
        """The ids of what an event did to the clock. Its stops stay, or their time would be charged."""
        moves = ev.Pressed | ev.TurnReturned
        return [
            i for i, event in self.log.clock_events() if isinstance(event, moves) and event.cause == cause
        ]

    def _edit_at(self, event_id: int) -> Step | None:
        event = self.events[event_id]
        if event.t is not None or event_id in self.log.undone:
            return None
        if isinstance(event, ev.Corrected):
            what = event.message if event.what else Message("step.correction", "the correction")
            return Step(event_id, what)
        if isinstance(event, ev.Answered):
            return Step(event_id, Message("step.answer", "the answer to a question"))
        if isinstance(event, ev.Confirmed):
            return Step(event_id, event.message)
        if isinstance(event, ev.Checked):
            return Step(event_id, Message("step.check", "marking the match as checked"))
        return None

    def _require_in_place(self, event: ev.Event) -> None:
        """Refuse what the fold would take without a flag, but a person cannot mean."""
        if isinstance(event, ev.Answered):
            asked = self.log.asked.get(event.question)
            if asked is None or event.choice not in (None, *range(len(asked.choices))):
                raise NothingToChangeError(
                    Message("entry.question_closed", "That question is no longer open.")
                )
        elif isinstance(event, ev.Rolled) and self.starter is event.player.other:
            name = self.settings.names[event.player.other]
            raise RefusedError(
                Message("entry.other_starts", "{player} won the opening throw, and starts.", player=name)
            )
        elif isinstance(event, ev.Doubled) and self.roll and self.settings.rules.early_doubles_stand:
            # The fold judges an early double only once the play has ended.
            if not (ruling := self.stakes.may_double(event.player)).allowed:
                raise RefusedError(ruling.message)
        elif isinstance(event, ev.PositionSet) and event.cube not in (None, Cube()):
            if not self.stakes.has_cube:
                raise RefusedError(
                    Message(
                        "entry.no_cube",
                        "This game is played without the cube, so the cube must be in the middle at 1.",
                    )
                )
            if event.cube and (fault := replace(self.stakes, cube=event.cube).cube_fault):
                raise RefusedError(Message("entry.impossible_cube", "{fault:cap}.", fault=fault))
        elif isinstance(event, ev.SessionEnded) and self.is_over:
            raise NothingToChangeError(_MATCH_OVER)
        if self.log.fold.is_ended and not isinstance(event, (ev.Rewrite, *ASIDES)):
            raise NothingToChangeError(SESSION_ENDED)
