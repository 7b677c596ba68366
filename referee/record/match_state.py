"""What can be read of a match: its games, its score, whose turn it is, and what is called or asked."""

from dataclasses import dataclass

from referee import events as ev
from referee.messages import Message
from referee.record.fold.clock import Clock
from referee.record.fold.folded_log import FoldedLog
from referee.record.fold.log import ASIDES
from referee.record.fold.turns import CANCELLED
from referee.record.games import Flag, Game, LoggedDecision, LoggedThrow, Phase, Stage, Turn
from referee.record.warnings import RecordWarning
from referee.rules.cube import Player, Stakes
from referee.rules.position import Position, Roll
from referee.rules.throws import Verdict

__all__ = ["ASIDES", "Call", "MatchState", "Question", "Summons"]


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    event: ev.Asked


@dataclass(frozen=True, slots=True)
class Summons:
    id: int
    event: ev.Summoned


@dataclass(frozen=True, slots=True)
class Call:
    """The fault or remark that the players are being shown."""

    id: int  # Of the event, whose photo shows it.
    event: ev.Thrown | ev.Played | ev.Noted  # A throw to make again, an illegal play, or a remark.
    message: Message

    @property
    def sentence(self) -> str:
        return str(self.message)


class MatchState:
    """The part of `Match` that only reads."""

    def __init__(self, log: FoldedLog) -> None:
        self.log = log  # For this package: it is no part of the library.

    @property
    def events(self) -> tuple[ev.Event, ...]:
        return self.log.events

    def standing(self, event_id: int) -> tuple[ev.Event, ...]:
        """What stands for an event now: itself, its correction, or nothing once it is undone."""
        return (self.log.standing[event_id] or ()) if 0 <= event_id < len(self.events) else ()

    @property
    def initial_settings(self) -> ev.Settings:
        return self.log.initial_settings

    @property
    def settings(self) -> ev.Settings:
        return self.log.settings

    @property
    def games(self) -> tuple[Game, ...]:
        return self.log.fold.games

    @property
    def game(self) -> Game | None:
        """The game in progress."""
        return self.games[-1] if self.log.fold.in_game else None

    @property
    def score(self) -> tuple[int, int]:
        return self.log.fold.score

    @property
    def winner(self) -> Player | None:
        return self.log.fold.winner

    @property
    def stakes(self) -> Stakes:
        """Of the game in progress, or else of the next."""
        return self.log.fold.stakes

    @property
    def clock(self) -> Clock | None:
        """As of its last event. `clock.at(ms)` gives it at a later time."""
        return self.log.clock

    @property
    def is_over(self) -> bool:
        """Won, or ended by agreement."""
        return self.phase is Phase.OVER

    @property
    def is_hushed(self) -> bool:
        """Silent and still on, so that no ruling may be shown."""
        return self.settings.silent and not self.is_over

    @property
    def bars_aids(self) -> bool:
        """Still on, in silence or under rules that allow no pip count, legal plays or rating."""
        return (self.settings.silent or not self.settings.rules.aids) and not self.is_over

    @property
    def phase(self) -> Phase:
        fold = self.log.fold
        if not fold.under_way:
            return Phase.OPENING if fold.winner is None and not fold.is_ended else Phase.OVER
        return Phase.DOUBLED if fold.offer else Phase.TO_PLAY if fold.roll else Phase.TO_ROLL

    @property
    def stage(self) -> Stage:
        """The phase, or one of three finer cases of it."""
        if self.called_play and self.roll is None:
            return Stage.CALLED
        if self.phase is Phase.OVER and self.winner is None:
            return Stage.ENDED
        return Stage(self.phase) if self.starter is None else Stage.OPENING_WON

    @property
    def starter(self) -> Player | None:
        """Who has won the opening throw and is yet to throw both dice, under rules that have them do so."""
        has_plays = self.settings.mode is not ev.Mode.ROLLS_ONLY
        return self.log.fold.starter if self.phase is Phase.OPENING and has_plays else None

    @property
    def on_turn(self) -> Player | None:
        """Who is to roll or play, or has doubled. A closed-out player is passed over, but may still roll."""
        player = self.log.fold.player if self.log.fold.under_way else None
        if player is not None and self.phase is Phase.TO_ROLL and self.log.fold.position.is_closed_out:
            return player if self.log.fold.position.swapped().is_closed_out else player.other
        return player

    @property
    def position(self) -> Position:
        """Seen from the player on turn. Between games it is the last one's end, seen from Light."""
        return self.seen_by(self.on_turn or Player.LIGHT)

    def seen_by(self, player: Player) -> Position:
        return self.log.fold.seen_by(player)

    @property
    def roll(self) -> Roll | None:
        """The roll waiting to be played."""
        return self.log.fold.roll if self.log.fold.under_way else None

    @property
    def offer(self) -> Turn | None:
        """The double or beaver waiting for its answer."""
        return self.log.fold.offer

    @property
    def early(self) -> ev.Rolled | ev.Doubled | None:
        """The opponent's roll or double that came too early, and stands once the play has ended."""
        return self.log.fold.early[1] if self.log.fold.early else None

    @property
    def illegal_play(self) -> Turn | None:
        """The illegal play that can still be replayed."""
        return self.log.fold.call

    @property
    def called_play(self) -> Turn | None:
        """The same, unless it only looks illegal and is being asked about."""
        turn = self.illegal_play
        return None if turn and any(q.event.about == turn.play_id for q in self.questions) else turn

    @property
    def seated(self) -> ev.Seated | None:
        return self.log.fold.seated

    @property
    def throws(self) -> tuple[LoggedThrow, ...]:
        """Every throw that is no turn's roll."""
        return self.log.fold.throws

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.log.fold.flags

    @property
    def decisions(self) -> tuple[LoggedDecision, ...]:
        """The director's that stand, and any loss on time, oldest first."""
        return self.log.fold.decisions

    @property
    def summons(self) -> Summons | None:
        """The players' call for the director, until it is answered or withdrawn."""
        event_id = self.log.summons_id
        event = None if event_id is None else self.events[event_id]
        return Summons(event_id, event) if event_id is not None and isinstance(event, ev.Summoned) else None

    @property
    def questions(self) -> tuple[Question, ...]:
        """Those still open, oldest first. Correcting or undoing what a question is about closes it."""
        return tuple(Question(*item) for item in self.log.asked.items())

    @property
    def warnings(self) -> tuple[RecordWarning, ...]:
        """In order of time."""
        found = (RecordWarning(i, w.code, w.t or 0.0, w.until, w.about) for i, w in self.log.warned.items())
        return tuple(sorted(found, key=lambda warning: warning.t))

    @property
    def call(self) -> Call | None:
        turn = self.called_play
        if turn and turn.play_id is not None and turn.ruling:
            played = ev.Played(turn.player, turn.play, turn.after, illegal=True, t=turn.play_t)
            return Call(turn.play_id, played, turn.ruling.message)
        settled_at = max((each.id for each in self.decisions if each.wins), default=-1)
        for event_id in reversed(range(settled_at + 1, len(self.events))):
            for event in self.log.settled[event_id][-1:]:
                is_throw = isinstance(event, ev.Thrown | ev.OpeningTied | ev.Rolled)
                if is_throw and self.throws and self.throws[-1].id == event_id:
                    thrown = self.throws[-1].event
                    is_called = self._is_called(thrown) and not self.throws[-1].overruled
                    return Call(event_id, thrown, thrown.message) if is_called else None
                if isinstance(event, ev.Noted):
                    return Call(event_id, event, event.message)
                if not isinstance(event, ASIDES):
                    return None
        return None

    def _is_called(self, thrown: ev.Thrown) -> bool:
        if thrown.verdict is Verdict.INVALID:
            return thrown.message.code != CANCELLED.code
        is_opening = thrown.verdict is Verdict.VALID and self.starter is not None
        return self.settings.mode is not ev.Mode.ROLLS_ONLY and not is_opening
