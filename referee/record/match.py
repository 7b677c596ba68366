"""A match: an append-only log of events, and the state that they fold to."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from referee import events as ev
from referee.messages import Message
from referee.record import edits
from referee.record._fold import CANCELLED, Fold
from referee.record._log import Log
from referee.record._script import Script
from referee.record._state import SESSION_ENDED
from referee.record.games import Flag, Game, LoggedThrow, Phase, Stage, Turn, TurnKind
from referee.record.refusals import NothingToChangeError, RefusedError, require_possible
from referee.record.words import events_in_words
from referee.rules.cube import Cube, CubeRuling, Player, Stakes
from referee.rules.house_rules import PrematureRolls
from referee.rules.plays import Play
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict

__all__ = ["Call", "Match", "Question", "RefusedError", "Step"]

_ASIDES = (ev.Asked, ev.Noted, ev.Seated, ev.Adjusted)  # Nothing happened on the board.

# The state is kept every so many events, so that a change folds again only from just before it. The camera
# amends recent turns, so few of the older states are needed.
_CHECKPOINT_EVERY = 16
_RECENT_CHECKPOINTS = 4
_OLD_CHECKPOINT_EVERY = 128


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    event: ev.Asked


@dataclass(frozen=True, slots=True)
class Call:
    """What the referee has to say just now."""

    id: int  # Of the event, whose photo shows it.
    event: ev.Thrown | ev.Played | ev.Noted  # A throw to make again, an illegal play, or a remark.
    message: Message

    @property
    def sentence(self) -> str:
        return str(self.message)


@dataclass(frozen=True, slots=True)
class Step:
    """Something that Undo can take back."""

    id: int
    message: Message  # As in "Undo ...".

    @property
    def what(self) -> str:
        return str(self.message)


class Match:
    """Immutable: each change gives a new match, so any thread may read one."""

    def __init__(self, settings: ev.Settings | None = None, events: Iterable[ev.Event] = ()) -> None:
        """`events` is a log as another match's `events` gave it; pass new events to `add`."""
        self._log = Log(settings or ev.Settings(), tuple(events))
        self._checkpoints: tuple[tuple[int, Fold], ...] = ()  # Each is the state before that id.
        self._refold(0)

    def add(self, *events: ev.Event) -> "Match":
        """Record what happened, whatever it is: what breaks the rules is marked in `flags` or on its turn."""
        match = copy(self)
        match._fold, match._log = self._fold.fork(), self._log.fork()
        for event in events:
            match._append(event)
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
        new_flags = added._fold.flags[len(match._fold.flags) :]
        if new_flags and not isinstance(event, ev.Rewrite):
            raise RefusedError(new_flags[0].message)
        return added

    def timed(self, since: int, at: float) -> "Match":
        """The match with the time of day, in seconds since 1970, on its events from the id `since`."""
        match = self.add()
        new = (replace(event, at=int(at)) for event in self.events[since:])
        match._log.events = (*self.events[:since], *new)
        return match

    # Edits. None changes another turn's roll or play; turns that no longer fit are flagged.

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
        return self.add(edits.Edit(self, turn).correct(roll, play, player, action))

    def correct_result(self, game: Game, winner: Player, points: int) -> "Match":
        """Set the result of a game that was resigned or cut short, or whose end was not seen."""
        return self.add(edits.Edit(self, game).set_result(Player(winner), points))

    def correct_settings(self, **changes: Any) -> "Match":
        """Change fields of `Settings` as from the start of the match. Every game is scored again."""
        return self.add(edits.change_settings(self, replace(self.settings, **changes)))

    def insert(self, before: Turn | Game, *events: ev.Event) -> "Match":
        """Put in turns that were missed, before a turn or before the end of a game.

        `events` are cube actions, and rolls each followed by its play.
        """
        match = self.add(edits.Edit(self, before).insert(events))
        for turn in match.games[self._place_of(before)[0]].turns:
            if turn.edit == len(self.events) and turn.roll and turn.play and turn.after == turn.before:
                require_possible(turn.before, turn.roll, turn.play)
        return match

    def strike(self, entry: Turn | LoggedThrow | Flag) -> "Match":
        """Take out a turn or a throw that never happened, or the event behind a stray flag."""
        if isinstance(entry, Flag):
            return self.add(edits.strike_stray(self, entry))
        if isinstance(entry, LoggedThrow):
            return self.add(edits.correct_throw(self, entry, None))
        return self.add(edits.Edit(self, entry).strike())

    def undo(self, step: Step | None = None) -> "Match":
        """Take back `last_step`, or else `last_edit`, which leaves the turns played since."""
        last = self.last_step
        if last is None:
            raise NothingToChangeError(Message("undo.nothing", "There is nothing to undo."))
        if step is None or step.id == last.id:
            return self.add(ev.Undone((last.id,)))
        if (edit := self.last_edit) is None or step.id != edit.id:
            raise NothingToChangeError(Message("undo.not_last", "That is no longer the last thing to undo."))
        first = min(self._log.changes(self.events[step.id]), default=0)
        settled = self._script(range(self._games_at(first).start, len(self.games))).written()[1]
        return self.add(ev.Undone((step.id,), settled=settled or None))

    @property
    def last_step(self) -> Step | None:
        """The last thing that happened, be it an edit or an answer. The camera's amendments are none."""
        for event_id in reversed(range(len(self.events))):
            if step := self._edit_at(event_id):
                return step
            if events := [event for event in self.standing(event_id) if not isinstance(event, _ASIDES)]:
                return Step(event_id, events_in_words(events, self.settings.names))
        return None

    @property
    def last_edit(self) -> Step | None:
        """The players' last edit or answer."""
        return next(filter(None, map(self._edit_at, reversed(range(len(self.events))))), None)

    # The record

    @property
    def events(self) -> tuple[ev.Event, ...]:
        return self._log.events

    def standing(self, event_id: int) -> tuple[ev.Event, ...]:
        """What stands for an event now: itself, its correction, or nothing once it is undone."""
        return (self._log.standing[event_id] or ()) if 0 <= event_id < len(self.events) else ()

    @property
    def initial_settings(self) -> ev.Settings:
        return self._log.initial_settings

    @property
    def settings(self) -> ev.Settings:
        return self._log.settings

    @property
    def games(self) -> tuple[Game, ...]:
        return self._fold.games

    @property
    def game(self) -> Game | None:
        """The game in progress."""
        return self.games[-1] if self._fold.in_game else None

    @property
    def score(self) -> tuple[int, int]:
        return self._fold.score

    @property
    def winner(self) -> Player | None:
        return self._fold.winner

    @property
    def stakes(self) -> Stakes:
        """Of the game in progress, or else of the next."""
        return self._fold.stakes

    @property
    def is_over(self) -> bool:
        """Won, or ended by agreement."""
        return self.phase is Phase.OVER

    @property
    def phase(self) -> Phase:
        fold = self._fold
        if not fold.under_way:
            return Phase.OPENING if fold.winner is None and not fold.is_ended else Phase.OVER
        return Phase.DOUBLED if fold.offer else Phase.TO_PLAY if fold.roll else Phase.TO_ROLL

    @property
    def stage(self) -> Stage:
        if self.called_play and self.roll is None:
            return Stage.CALLED
        if self.phase is Phase.OVER and self.winner is None:
            return Stage.ENDED
        return Stage(self.phase) if self.starter is None else Stage.OPENING_WON

    @property
    def starter(self) -> Player | None:
        """Who has won the opening throw and is yet to throw both dice, under rules that have them do so."""
        has_plays = self.settings.mode is not ev.Mode.ROLLS_ONLY
        return self._fold.starter if self.phase is Phase.OPENING and has_plays else None

    @property
    def on_turn(self) -> Player | None:
        """Who is to roll or play, or has doubled. A closed-out player is passed over, but may still roll."""
        player = self._fold.player if self._fold.under_way else None
        if player is not None and self.phase is Phase.TO_ROLL and self._fold.position.is_closed_out:
            return player if self._fold.position.swapped().is_closed_out else player.other
        return player

    @property
    def position(self) -> Position:
        """Seen from the player on turn. Between games it is the last one's end, seen from Light."""
        return self.seen_by(self.on_turn or Player.LIGHT)

    def seen_by(self, player: Player) -> Position:
        return self._fold.seen_by(player)

    @property
    def roll(self) -> Roll | None:
        """The roll waiting to be played."""
        return self._fold.roll if self._fold.under_way else None

    @property
    def offer(self) -> Turn | None:
        """The double or beaver waiting for its answer."""
        return self._fold.offer

    @property
    def illegal_play(self) -> Turn | None:
        """The illegal play that can still be replayed."""
        return self._fold.call

    @property
    def called_play(self) -> Turn | None:
        """The same, unless it only looks illegal and is being asked about."""
        turn = self.illegal_play
        return None if turn and any(q.event.about == turn.play_id for q in self.questions) else turn

    @property
    def seated(self) -> ev.Seated | None:
        return self._fold.seated

    @property
    def throws(self) -> tuple[LoggedThrow, ...]:
        """Every throw that is no turn's roll."""
        return self._fold.throws

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self._fold.flags

    @property
    def questions(self) -> tuple[Question, ...]:
        """Those still open, oldest first. Correcting or undoing what a question is about closes it."""
        return tuple(Question(*item) for item in self._log.asked.items())

    @property
    def call(self) -> Call | None:
        turn = self.called_play
        if turn and turn.play_id is not None and turn.ruling:
            played = ev.Played(turn.player, turn.play, turn.after, illegal=True, t=turn.play_t)
            return Call(turn.play_id, played, turn.ruling.message)
        for event_id in reversed(range(len(self.events))):
            for event in self._log.settled[event_id][-1:]:
                is_throw = isinstance(event, ev.Thrown | ev.OpeningTied | ev.Rolled)
                if is_throw and self.throws and self.throws[-1].id == event_id:
                    thrown = self.throws[-1].event
                    return Call(event_id, thrown, thrown.message) if self._is_called(thrown) else None
                if isinstance(event, ev.Noted):
                    return Call(event_id, event, event.message)
                if not isinstance(event, _ASIDES):
                    return None
        return None

    def may_double(self, player: Player) -> CubeRuling:
        """Whether the player may double now, and why."""
        try:
            self.enter(ev.Doubled(player))
        except RefusedError as refusal:
            return CubeRuling(False, refusal.message)
        return self.stakes.may_double(player)

    # For the edits in this package, which are no part of the library

    def _place_of(self, entry: Turn | Game) -> tuple[int, int]:
        """The indexes of a turn's game and of the turn in it. A game's place is after its last turn."""
        for number, game in enumerate(self.games):
            if isinstance(entry, Game):
                if game.number == entry.number:
                    return number, len(game.turns)
                continue
            for index, turn in enumerate(game.turns):
                if (turn.id, turn.part, turn.kind) == (entry.id, entry.part, entry.kind):
                    return number, index
        raise NothingToChangeError(Message("edit.turn_gone", "That turn is no longer in the record."))

    def _games_at(self, event_id: int) -> range:
        """The indexes of the games in which an id's events can lie; -1 is before the first."""
        starts = [game.start_id for game in self.games]
        return range(bisect_left(starts, event_id) - 1, bisect_right(starts, event_id))

    def _script(self, games: range) -> Script:
        earlier = (pair for pair in reversed(self._checkpoints) if len(pair[1].games) <= games.start)
        first_id, fold = next(earlier, (0, Fold(self.settings)))
        return Script(fold, first_id, self._log.settled, games)

    def _is_called(self, thrown: ev.Thrown) -> bool:
        if thrown.verdict is Verdict.INVALID:
            return thrown.message.code != CANCELLED.code
        is_opening = thrown.verdict is Verdict.VALID and self.starter is not None
        return self.settings.mode is not ev.Mode.ROLLS_ONLY and not is_opening

    def _edit_at(self, event_id: int) -> Step | None:
        event = self.events[event_id]
        if event.t is not None or event_id in self._log.undone:
            return None
        if isinstance(event, ev.Corrected):
            return Step(
                event_id, event.message if event.what else Message("step.correction", "the correction")
            )
        return (
            Step(event_id, Message("step.answer", "the answer to a question"))
            if isinstance(event, ev.Answered)
            else None
        )

    def _require_in_place(self, event: ev.Event) -> None:
        """Refuse what the fold would take without a flag, but a person cannot mean."""
        if isinstance(event, ev.Answered):
            asked = self._log.asked.get(event.question)
            if asked is None or event.choice not in (None, *range(len(asked.choices))):
                raise NothingToChangeError(
                    Message("entry.question_closed", "That question is no longer open.")
                )
        elif isinstance(event, ev.Rolled) and self.starter is event.player.other:
            name = self.settings.names[event.player.other]
            raise RefusedError(
                Message("entry.other_starts", "{player} won the opening throw, and starts.", player=name)
            )
        elif isinstance(event, ev.PositionSet) and event.cube not in (None, Cube()):
            if not self.stakes.has_cube:
                raise RefusedError(
                    Message(
                        "entry.no_cube",
                        "This game is played without the cube, so the cube must be in the middle at 1.",
                    )
                )
        elif isinstance(event, ev.SessionEnded) and self.is_over:
            raise NothingToChangeError(Message("entry.match_over", "The match is already over."))
        if self._fold.is_ended and not isinstance(event, (ev.Rewrite, *_ASIDES)):
            raise NothingToChangeError(SESSION_ENDED)

    def _append(self, event: ev.Event) -> None:
        fold, event_id, settings = self._fold, len(self.events), self.settings
        if isinstance(event, ev.Played):
            event = fold.judged(event)
        elif isinstance(event, ev.Rolled) and not fold.under_way:
            event = replace(event, opening=True)
        elif isinstance(event, ev.Rolled) and settings.rules.shared_dice and fold.is_premature(event.player):
            event = replace(event, kept=True)  # With one pair, the turn had ended and its play was missed.
        elif isinstance(event, ev.Answered) and event.t is None and (changes := self._log.changes(event)):
            games = range(self._games_at(min(changes)).start, self._games_at(max(changes)).stop)
            event = replace(event, settled=self._script(games).written()[1] or None)
        first = self._log.append(event)
        if self.settings is not settings and self.settings != settings:
            self._refold(0)
        elif first < event_id:
            self._refold(first)
        else:
            self._fold_from(event_id)
        early = self._fold.early
        chooses = settings.rules.premature_rolls is PrematureRolls.OPPONENT_CHOOSES
        if chooses and early and early[0] == event_id:
            self._append(self._ask_about_early_roll(*early))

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
        stands, again = (
            Message("answer.early_roll_stands", "It stands"),
            Message("answer.roll_again", "Roll again"),
        )
        choices = (ev.Choice(stands.text), ev.Choice(again.text, {event_id: (void,)}))
        return ev.Asked(question.text, choices, event_id, t=early.t)

    def _refold(self, first: int) -> None:
        """Fold again from the last state kept before the id `first`."""
        self._checkpoints = tuple(pair for pair in self._checkpoints if pair[0] <= first) if first else ()
        start, fold = self._checkpoints[-1] if self._checkpoints else (0, Fold(self.settings))
        self._fold = fold.fork()
        self._fold_from(start)

    def _fold_from(self, start: int) -> None:
        fold, settled = self._fold, self._log.settled
        recent = len(settled) - _RECENT_CHECKPOINTS * _CHECKPOINT_EVERY
        for event_id in range(start, len(settled)):
            for event in settled[event_id]:
                fold.apply(event_id, event)
            following = event_id + 1
            if following % (_CHECKPOINT_EVERY if following > recent else _OLD_CHECKPOINT_EVERY) == 0:
                kept = (p for p in self._checkpoints if p[0] > recent or p[0] % _OLD_CHECKPOINT_EVERY == 0)
                self._checkpoints = (*kept, (following, fold.fork()))
