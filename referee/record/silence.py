"""A silent match as it may be shown while it lasts: what happened, and no ruling on any of it."""

from dataclasses import fields, replace
from functools import cached_property

from referee.messages import Message
from referee.record.games import Flag, Game, LoggedDecision, LoggedThrow, Turn
from referee.record.match import Call, Match, Question
from referee.rules.judge import Ruling
from referee.rules.plays import Play

_TURN_FIELDS = [field.name for field in fields(Turn)]


def is_hushed(match: Match) -> bool:
    return match.is_hushed


def as_shown(match: Match) -> Match:
    """The match itself, unless it is silent and still on. The result is for reading only."""
    return hushed(match) if is_hushed(match) else match


def hushed(match: Match) -> Match:
    return match if isinstance(match, _Hushed) else _Hushed(match)


class _UnjudgedTurn(Turn):
    __slots__ = ()

    @property
    def ruling(self) -> Ruling | None:
        return (
            None
            if self.play_id is None
            else Ruling(None, Message.verbatim(""), self.play or Play(), self.after)
        )


class _Hushed(Match):
    def __init__(self, match: Match) -> None:
        vars(self).update(vars(match))

    @cached_property
    def games(self) -> tuple[Game, ...]:
        return tuple(replace(game, turns=tuple(map(_unjudged, game.turns))) for game in super().games)

    @cached_property
    def throws(self) -> tuple[LoggedThrow, ...]:
        return tuple(
            replace(
                throw, event=replace(throw.event, verdict=None, reason=None, sentence=""), overruled=False
            )
            for throw in super().throws
        )

    @property
    def is_hushed(self) -> bool:
        return True

    @property
    def flags(self) -> tuple[Flag, ...]:
        return ()

    @property
    def decisions(self) -> tuple[LoggedDecision, ...]:
        return tuple(each for each in super().decisions if each.is_told_in_silence)

    @property
    def questions(self) -> tuple[Question, ...]:
        return ()

    @property
    def illegal_play(self) -> Turn | None:
        return None

    @property
    def call(self) -> Call | None:
        return None


def _unjudged(turn: Turn) -> Turn:
    shown = _UnjudgedTurn(*[getattr(turn, name) for name in _TURN_FIELDS])
    shown.illegal, shown.misfit, shown.retracted = False, False, ()
    return shown
