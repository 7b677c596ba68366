"""A match: an append-only log of events, and the state that they fold to."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

from referee.record import events as ev
from referee.record._fold import Fold
from referee.record.games import Flag, Game, LoggedThrow, Phase, Turn, TurnKind
from referee.rules.cube import CubeRuling, Player, Stakes
from referee.rules.house_rules import PrematureRolls
from referee.rules.judge import AmbiguousPlayError, judge
from referee.rules.plays import Play
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict

_REWRITES = (ev.Undone, ev.Corrected, ev.Answered)
_NOT_UNDONE = (ev.Undone, ev.Asked, ev.Noted, ev.Seated, ev.Adjusted)


class RefusedError(ValueError):
    """An entry does not fit the match. The message is a sentence for the players."""


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    event: ev.Asked


@dataclass(frozen=True, slots=True)
class Call:
    """What the referee has to say just now."""

    id: int  # Of the event, whose photo shows it.
    event: ev.Thrown | ev.Played | ev.Noted  # A throw to make again, an illegal play, or a remark.
    sentence: str


class Match:
    """Immutable: `add` and `enter` give a new match, so any thread may read one."""

    def __init__(self, settings: ev.Settings | None = None, events: Iterable[ev.Event] = ()) -> None:
        """`events` is a log as another match's `events` gave it; pass new events to `add`."""
        self.initial_settings = settings or ev.Settings()
        self.events = tuple(events)
        self._refold()

    def add(self, *events: ev.Event) -> "Match":
        """Record what happened, whatever it is: what breaks the rules is marked in `flags` or on its turn."""
        match = copy(self)
        match._fold, match._standing = self._fold.fork(), dict(self._standing)
        for event in events:
            match._append(event)
        return match

    def enter(self, event: ev.Event) -> "Match":
        """As `add`, for what a person enters: raises RefusedError if it does not fit the match.

        An illegal play is not refused, as long as the checkers could stand so: it is called.
        """
        if isinstance(event, ev.Answered):
            asked = next((q.event for q in self.questions if q.id == event.question), None)
            if asked is None or event.choice not in (None, *range(len(asked.choices))):
                raise RefusedError("That question is no longer open.")
        match = self
        if isinstance(event, ev.Played):
            if self.illegal_play and self.illegal_play.player is event.player:
                match = match.add(ev.Replayed())
            if event.play and not event.after and match.roll and match.on_turn is event.player:
                _require_possible(match.position, match.roll, event.play)
        added = match.add(event)
        if not isinstance(event, _REWRITES) and len(added.flags) > len(match.flags):
            raise RefusedError(added.flags[len(match.flags)].sentence)
        return added

    def undo(self) -> "Match":
        """Take back the last thing that happened, be it a correction or an answer."""
        for event_id in reversed(range(len(self.events))):
            event = self.events[event_id]
            gone = event_id in self._undone or not self._standing.get(event_id, True)
            if not gone and not isinstance(event, _NOT_UNDONE):
                return self.add(ev.Undone((event_id,)))
        raise RefusedError("There is nothing to undo.")

    def correct(self, turn: Turn, *, roll: Roll | None = None, play: Play | None = None) -> "Match":
        """Change a turn's roll or play. Later turns are kept, and flagged if they no longer fit.

        A gap is filled by giving both.
        """
        if turn.kind is TurnKind.GAP:
            if roll is None or play is None:
                raise RefusedError("A gap needs both its roll and its play.")
            _require_possible(turn.before, roll, play)
            opening = any(game.turns[:1] == (turn,) for game in self.games)
            rolled = ev.Rolled(turn.player, roll, opening=opening, t=turn.t)
            kept = self._swap(turn.id, ev.Gap, rolled, ev.Played(turn.player, play, t=turn.t))
            # Where more than this one turn was missed, the rest of the gap stays.
            if judge(turn.before, roll, play).position != turn.after:
                kept += (ev.Gap(turn.player, turn.after, t=turn.t),)
            return self.add(ev.Corrected({turn.id: kept}))
        if turn.roll is None or (play is not None and turn.play_id is None):
            raise RefusedError("Only a roll or a play that has been made can be corrected.")
        changes: dict[int, tuple[ev.Event, ...]] = {}
        if roll is not None:
            changes[turn.id] = tuple(
                replace(e, roll=roll, inferred=False)
                if isinstance(e, ev.Rolled) and e.player is turn.player
                else e
                for e in self.standing(turn.id)
            )
        if play is not None and turn.play_id is not None:
            _require_possible(turn.before, roll or turn.roll, play)
            played = ev.Played(turn.player, play, t=turn.play_t)
            changes[turn.play_id] = self._swap(
                turn.play_id, ev.Played, played, among=changes.get(turn.play_id)
            )
        return self.add(ev.Corrected(changes))

    def correct_result(self, game: Game, winner: Player, points: int) -> "Match":
        """Set the result of a game that was resigned, or whose end was not seen."""
        if game.end_id is None or (game.result and any(t.play_id == game.end_id for t in game.turns)):
            raise RefusedError("Only a game that ended short of the last checker can have its result set.")
        ended = ev.Ended(winner, points, t=self.events[game.end_id].t)
        others = (
            e for e in self.standing(game.end_id) if not isinstance(e, ev.Ended | ev.Resigned | ev.Passed)
        )
        return self.add(ev.Corrected({game.end_id: (ended, *others)}))

    def standing(self, event_id: int) -> tuple[ev.Event, ...]:
        """What stands for an event now: itself, its correction, or nothing once it is undone."""
        return self._standing.get(event_id, ())

    @property
    def settings(self) -> ev.Settings:
        return self._fold.settings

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
    def phase(self) -> Phase:
        fold = self._fold
        if not fold.under_way:
            return Phase.OPENING if fold.winner is None else Phase.OVER
        return Phase.DOUBLED if fold.offer else Phase.TO_PLAY if fold.roll else Phase.TO_ROLL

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
        return self._questions

    @property
    def call(self) -> Call | None:
        turn = self.illegal_play
        if turn and turn.play_id is not None and turn.ruling and not self._is_in_question(turn):
            played = ev.Played(turn.player, turn.play, turn.after, illegal=True, t=turn.play_t)
            return Call(turn.play_id, played, turn.ruling.sentence)
        for event_id in reversed(self._standing):
            if self.throws and self.throws[-1].id == event_id:
                thrown = self.throws[-1].event
                stands = thrown.verdict is not Verdict.INVALID and self.settings.mode is ev.Mode.ROLLS_ONLY
                return None if stands else Call(event_id, thrown, thrown.sentence)
            for event in self._standing[event_id][-1:]:
                if isinstance(event, ev.Noted):
                    return Call(event_id, event, event.sentence)
                if not isinstance(event, _NOT_UNDONE):
                    return None
        return None

    def may_double(self, player: Player) -> CubeRuling:
        """Whether the player may double now, and why."""
        try:
            self.enter(ev.Doubled(player))
        except RefusedError as refusal:
            return CubeRuling(False, str(refusal))
        return self.stakes.may_double(player)

    def _is_in_question(self, turn: Turn) -> bool:
        return any(question.event.about == turn.play_id for question in self.questions)

    def _swap(
        self, event_id: int, kind: type[ev.Event], *new: ev.Event, among: tuple[ev.Event, ...] | None = None
    ) -> tuple[ev.Event, ...]:
        """What stands for an event, with the last of that kind replaced, or else with `new` put first."""
        old = among or self.standing(event_id)
        at = max((index for index, event in enumerate(old) if isinstance(event, kind)), default=None)
        return (*new, *old) if at is None else (*old[:at], *new, *old[at + 1 :])

    def _append(self, event: ev.Event) -> None:
        fold, event_id = self._fold, len(self.events)
        if isinstance(event, ev.Played):
            event = fold.judged(event)
        elif isinstance(event, ev.Rolled) and not fold.under_way:
            event = replace(event, opening=True)
        self.events += (event,)
        if isinstance(event, _REWRITES):
            return self._refold()
        self._standing[event_id] = (event,)
        fold.apply(event_id, event)
        if isinstance(event, ev.Asked):
            self._questions += (Question(event_id, event),)
        chooses = self.settings.rules.premature_rolls is PrematureRolls.OPPONENT_CHOOSES
        if chooses and fold.early and fold.early[0] == event_id:
            self._append(self._ask_about_early_roll(*fold.early))
        return None

    def _ask_about_early_roll(self, event_id: int, early: ev.Rolled) -> ev.Asked:
        names, roll, reason = self.settings.names, early.roll, Reason.PREMATURE
        void = ev.Thrown(early.player, (roll.a, roll.b), Verdict.INVALID, reason, reason.sentence, t=early.t)
        text = f"{names[early.player]} rolled {roll} too early. Does {names[early.player.other]} accept it?"
        choices = (ev.Choice("It stands"), ev.Choice("Roll again", {event_id: (void,)}))
        return ev.Asked(text, choices, event_id, t=early.t)

    def _refold(self) -> None:
        undone: set[int] = set()
        for event_id in reversed(range(len(self.events))):
            event = self.events[event_id]
            if isinstance(event, ev.Undone) and event_id not in undone:
                undone.update(event.targets)
        standing: dict[int, tuple[ev.Event, ...]] = {}
        asked: dict[int, ev.Asked] = {}
        for event_id, event in enumerate(self.events):
            if event_id in undone:
                continue
            if not isinstance(event, _REWRITES):
                standing[event_id] = (event,)
                if isinstance(event, ev.Asked) and event.about not in undone:
                    asked[event_id] = event
                continue
            changes = event.replacements if isinstance(event, ev.Corrected) else {}
            if isinstance(event, ev.Answered):
                question = asked.pop(event.question, None)
                if question and event.choice is not None:
                    changes = question.choices[event.choice].replacements
            standing.update({target: new for target, new in changes.items() if target in standing})
            asked = {key: question for key, question in asked.items() if question.about not in changes}
        self._undone, self._standing = frozenset(undone), standing
        self._questions = tuple(Question(*item) for item in asked.items())
        self._fold = Fold(self.initial_settings)
        for event_id, events in standing.items():
            for event in events:
                self._fold.apply(event_id, event)


def _require_possible(position: Position, roll: Roll, play: Play) -> None:
    try:
        ruling = judge(position, roll, play)
    except AmbiguousPlayError as error:
        raise RefusedError(str(error)) from None
    if ruling.position is None:
        raise RefusedError(ruling.sentence)
