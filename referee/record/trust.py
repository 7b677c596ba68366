"""How far a record can be trusted. The pages, exports, analysis and dice test all ask here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from referee import events as ev
from referee.events import Doubt
from referee.messages import Message, joined
from referee.record.games import Ending, FlagKind, Game, Origin, Turn, TurnKind
from referee.record.match_state import MatchState
from referee.record.reach import flagged_turns
from referee.record.warnings import RecordWarning
from referee.record.words import uncounted_games

__all__ = ["Doubt", "Trust", "trust_of", "whole_trust"]

_ABOUT_THE_RESULT = (FlagKind.SCORE, FlagKind.CONCESSION)  # These cast no doubt on a turn.


@dataclass(frozen=True, slots=True)
class Trust:
    turns: int
    seen: int  # Turns that were seen, entered or vouched for: all but doubts, gaps and unknown rolls.
    doubts: Mapping[str, Doubt]  # By `Turn.name`, in the order of play.
    presumed: tuple[int, ...]  # The numbers of the games whose result nobody saw or has stated.
    uncounted: int  # Games played after the match was won.
    confirmed: frozenset[str]  # The names of the turns that a person has vouched for as they stand.
    warnings: tuple[RecordWarning, ...]
    questions: int  # Still open.
    checked: bool
    suspected: int = 0  # Plays that stand and look illegal, but rest on a guess.
    _unsure_plays: frozenset[int | None] = field(default=frozenset(), repr=False, compare=False)

    @property
    def is_unread(self) -> bool:
        """Whether some of the footage has not been read."""
        return _is_unread(self.warnings)

    @property
    def summary(self) -> Message | None:
        """All that is in doubt, in a few sentences. None for a record with no doubt, or a checked one."""
        sentences = [] if self.checked else list(self._sentences())
        return joined(*sentences) if sentences else None

    def is_guess(self, turn: Turn) -> bool:
        """Whether its roll or play was not seen, and nobody has vouched for it or given its unknown roll."""
        return _is_guess(turn, self.doubts)

    def is_suspected(self, turn: Turn) -> bool:
        """Whether a play looks illegal, but rests on a guess. `turn` may be one of a turn's `retracted`."""
        return turn.illegal and turn.play_id in self._unsure_plays

    def origin(self, turn: Turn) -> Origin:
        """As `Turn.origin`, given the warnings, questions and confirmations. A guess is never `SEEN`."""
        if self.is_guess(turn):
            return Origin.WORKED_OUT
        return Origin.CONFIRMED if turn.name in self.confirmed and turn.edit is None else turn.origin

    def _sentences(self) -> Iterator[Message]:
        if self.doubts:
            yield Message.counted(
                "trust.doubts",
                "{count} turn of {turns} is in doubt.",
                "{count} turns of {turns} are in doubt.",
                count=len(self.doubts),
                turns=self.turns,
            )
        if self.suspected:
            yield Message.counted(
                "trust.suspected",
                "{count} play may be illegal.",
                "{count} plays may be illegal.",
                count=self.suspected,
            )
        if self.questions:
            yield Message.counted(
                "trust.questions",
                "{count} question is open.",
                "{count} questions are open.",
                count=self.questions,
            )
        if self.presumed:
            yield Message.counted(
                "trust.presumed",
                "The result of game {games:and} is only presumed.",
                "The results of games {games:and} are only presumed.",
                count=len(self.presumed),
                games=self.presumed,
            )
        if self.uncounted:
            yield uncounted_games(self.uncounted)
        yield from dict.fromkeys(warning.message for warning in self.warnings)


def trust_of(match: MatchState) -> Trust:
    """While a silent match lasts, this leaves out the questions and the turns that do not fit."""
    return _Weigher(match, match.is_hushed).trust()


def whole_trust(match: MatchState) -> Trust:
    """As `trust_of`, silent or not. It is for the files and lists that hold the rulings anyway."""
    return _Weigher(match, is_hushed=False).trust()


class _Weigher:
    """Says what doubt there is about each turn and result of one match."""

    def __init__(self, match: MatchState, is_hushed: bool) -> None:
        self._match, self._log, self._warnings = match, match.log, match.warnings
        self._is_hushed = is_hushed
        self._questions = () if is_hushed else match.questions
        self._asked = {question.event.about for question in self._questions}
        hidden = (Doubt.UNANSWERED,) if is_hushed else ()
        self._doubted = {about: doubt for about, doubt in match.log.doubted.items() if doubt not in hidden}
        flagged = {} if is_hushed else flagged_turns(match)
        # Of the turns beyond a game's end, the first stands for the rest.
        spared = {
            turn.name
            for game in (match.games if flagged else ())
            for turn in game.turns[len(game.counted_turns) + 1 if game.counts else 0 :]
        }
        self._unfit = {
            name
            for name, flags in flagged.items()
            if name not in spared and any(flag.kind not in _ABOUT_THE_RESULT for flag in flags)
        }

    def trust(self) -> Trust:
        games = self._match.games
        turns = [turn for game in games for turn in game.turns]
        confirmed = frozenset(self._vouched_for(turns))
        doubts = {turn.name: doubt for turn in turns if (doubt := self._doubt(turn, confirmed))}
        unseen = doubts.keys() | {
            turn.name for turn in turns if turn.kind is TurnKind.GAP or turn.unknown_roll
        }
        is_open = doubts or self._questions or _is_unread(self._warnings)
        checked = self._log.check_id is not None and not is_open
        return Trust(
            turns=len(turns),
            seen=len(turns) - len(unseen),
            doubts=doubts,
            presumed=tuple(game.number for game in games if not checked and self._is_presumed(game, doubts)),
            uncounted=sum(not game.counts for game in games),
            confirmed=confirmed,
            warnings=self._warnings,
            questions=len(self._questions),
            checked=checked,
            suspected=0 if self._is_hushed else sum(t.illegal and _is_guess(t, doubts) for t in turns),
            _unsure_plays=frozenset(self._unsure_plays(turns, doubts)),
        )

    def _unsure_plays(self, turns: list[Turn], doubts: Mapping[str, Doubt]) -> Iterator[int | None]:
        for turn in turns:
            if (turn.illegal or turn.retracted) and _is_guess(turn, doubts):
                yield turn.play_id
                # That the players put a play right bears out the call, unless a question was raised.
                tries = (each.play_id for each in turn.retracted)
                yield from (each for each in tries if each in self._asked or each in self._doubted)

    def _vouched_for(self, turns: list[Turn]) -> Iterator[str]:
        """The names of the turns confirmed as they stand, or that an answered question was about."""
        confirmed, answered = self._log.confirmed, dict(self._log.answered)
        for turn in turns if confirmed or answered else ():
            # An answer may put several turns in one event's place. It was about the first roll among them.
            asked = [answered[event_id] for event_id in turn.ids if event_id in answered]
            for each in asked if turn.roll else ():
                answered.pop(each.about, None)
            if turn.name in confirmed:
                if confirmed[turn.name].stood == turn.outline:
                    yield turn.name
            # An answer about the cube says nothing of the roll and play beside it.
            elif not (turn.kind is TurnKind.GAP or turn.unknown_roll) and any(
                not (turn.roll and a.is_about_the_cube) for a in asked
            ):
                yield turn.name

    def _doubt(self, turn: Turn, confirmed: frozenset[str]) -> Doubt | None:
        is_confirmed = bool(confirmed) and turn.name in confirmed
        if turn.kind is TurnKind.GAP and not is_confirmed:
            return Doubt.GAP
        if turn.unknown_roll and not is_confirmed:
            return Doubt.UNKNOWN_ROLL
        if self._asked and not self._asked.isdisjoint(turn.ids):
            return Doubt.ASKED
        confirmation = self._log.confirmed.get(turn.name) if is_confirmed else None
        if not confirmation and (doubt := self._unseen(turn, is_confirmed)):
            return doubt
        is_unfit = bool(self._unfit) and turn.name in self._unfit
        return Doubt.MISFIT if is_unfit and not (confirmation and confirmation.unfit) else None

    def _is_presumed(self, game: Game, doubts: Mapping[str, Doubt]) -> bool:
        log, end_id = self._log, game.end_id
        if game.result is None or end_id is None or game.result.ending is Ending.BORNE_OFF or not game.counts:
            return False
        if (last := next(reversed(game.counted_turns), None)) and last.kind is TurnKind.PASS:
            return _is_guess(last, doubts)
        if game.edit is not None or end_id in log.answered:
            return False
        if end_id in self._asked or end_id in self._doubted:
            return True
        # No camera sees a resignation.
        return any(isinstance(event, ev.Resigned) and event.t is not None for event in log.settled[end_id])

    def _unseen(self, turn: Turn, is_answered: bool) -> Doubt | None:
        if turn.kind is TurnKind.CLOSED_OUT:
            return None
        if turn.edit is not None and not isinstance(self._log.events[turn.edit], ev.Answered):
            return None
        if turn.edit is not None and turn.kind is TurnKind.DOUBLE:
            return Doubt.PLACED
        if is_answered or (turn.edit is not None and turn.roll is None):
            return None
        if self._doubted and (doubt := next(filter(None, map(self._doubted.get, turn.ids)), None)):
            return doubt
        if turn.inferred or turn.edit is not None:  # An answer about one turn may rewrite later ones to fit.
            return Doubt.WORKED_OUT
        times = [t for t in (turn.t, turn.play_t) if t is not None] if self._warnings else None
        if times and any(warning.overlaps(times[0], times[-1]) for warning in self._warnings):
            return Doubt.WARNED
        return None


def _is_guess(turn: Turn, doubts: Mapping[str, Doubt]) -> bool:
    return turn.unknown_roll or doubts.get(turn.name) not in (None, Doubt.MISFIT)


def _is_unread(warnings: tuple[RecordWarning, ...]) -> bool:
    return any(warning.code is ev.WarningCode.NOT_READ for warning in warnings)
