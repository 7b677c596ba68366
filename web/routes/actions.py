"""What a tap asks for, turned into the referee's own entries."""

import time
from typing import TypeVar, assert_never

from flask import Blueprint

from referee import events as ev
from referee.formats.typed_turn import parse_turn
from referee.messages import Message
from referee.record import by_hand, decisions
from referee.record.games import Game, LoggedThrow, Turn
from referee.record.match import Match, Step
from referee.record.refusals import NothingToChangeError
from referee.record.silence import as_shown
from referee.record.vouching import CHECK_TAGS
from referee.rules.plays import Play
from referee.rules.position import Roll
from web import guards, silence
from web.api import actions as api
from web.api.clock import ClockAction
from web.api.table import ActedJson
from web.context import services
from web.errors import ForbiddenError, MalformedRequestError, NotFoundError
from web.routes.clock_actions import act_on_clock, require_no_press_since
from web.routes.decisions import as_the_directors, decided, outlasts_play, summoned
from web.routes.json_route import json_route
from web.routes.reading import read_names, read_settings, read_situation
from web.views.review.reach import reach_of
from web.views.score_sheet import ScoreSheetView

blueprint = Blueprint("actions", __name__)

_Value = TypeVar("_Value")

_ONLY_THE_DIRECTOR = Message(
    "guard.only_director",
    "Only the director's key can do that. Set-up shows its code before the match, with Allow phones on.",
)


class _ReachesFurtherError(Exception):
    """Stops an action that the players have yet to agree to."""

    def __init__(self, reach: list[Message]) -> None:
        self.reach = reach


@blueprint.post("/api/matches/<int:match_id>/actions")
@json_route
def act(match_id: int, body: api.Action) -> ActedJson:
    if isinstance(body, ClockAction):
        return ActedJson(len(act_on_clock(match_id, body).events))
    is_director = guards.is_director()
    if isinstance(body, api.DecisionAction | api.TakeBackAction) and not is_director:
        raise ForbiddenError(_ONLY_THE_DIRECTOR)
    matches = services().unsilenced_matches if is_director else services().matches

    def change(match: Match) -> Match:
        action = as_the_directors(match, body) if is_director else body
        changed = _applied(ScoreSheetView(matches, match_id, match), action)
        if len(changed.events) == len(match.events):  # The record says so already.
            return match
        if not is_director:
            decisions.require_decisions_kept(match, changed)
        if body.ask_first and (reach := reach_of(match, changed)):
            raise _ReachesFurtherError(reach)
        return changed.timed(len(match.events), time.time())

    try:
        revision = None if outlasts_play(body) else body.revision
        return ActedJson(len(matches.change(match_id, revision, change).events))
    except _ReachesFurtherError as further:
        return ActedJson(body.revision, further.reach)


def _applied(sheet: ScoreSheetView, action: api.RecordAction) -> Match:
    """The match after the action. Raises InputError if the referee refuses it."""
    match = sheet.match
    if isinstance(action, api.CallAction):
        silence.require_rulings(match)  # Whether it is taken would say whether there was a call.
    if isinstance(action, api.DecisionAction):
        return decided(sheet, action)
    match action:
        case api.OpeningAction():
            return by_hand.enter_opening(match, *action.dice)
        case api.RollAction():
            return by_hand.enter_roll(match, action.player, Roll(*action.dice))
        case api.PlayAction():
            return _played(match, action)
        case api.DoubleAction():
            return match.enter(ev.Doubled(action.player))
        case api.TakeAction():
            return match.enter(ev.Took(action.player))
        case api.PassAction():
            return match.enter(ev.Passed(action.player))
        case api.BeaverAction():
            return match.enter(ev.Beavered(action.player))
        case api.ResignAction():
            return match.enter(ev.Resigned(action.player, action.win))
        case api.GameWonAction():
            return match.enter(ev.Ended(action.player, action.points))
        case api.ReplayAction():
            return match.enter(ev.Replayed())
        case api.StandAction():
            return match.enter(ev.LetStand())
        case api.OverruleAction():
            return by_hand.overrule(match)
        case api.DiceAnywhereAction():
            return by_hand.allow_dice_anywhere(match)
        case api.AnswerAction():
            return match.enter(ev.Answered(action.question, action.choice))
        case api.EndAction():
            return match.enter(ev.SessionEnded())
        case api.UndoAction():
            if action.step is None:
                require_no_press_since(match, action.revision)
            return match.undo(None if action.step is None else Step(action.step, Message.verbatim("")))
        case api.DismissAction():
            return _dismissed(match, action.flag)
        case api.AdjustAction():
            return match.enter(ev.Adjusted(read_names(action.names), action.mode, action.silent))
        case api.SettingsAction():
            return match.correct_settings(**read_settings(action))
        case api.PositionAction():
            situation, stakes = read_situation(action)
            return match.enter(ev.PositionSet(action.player, situation.position, stakes.cube))
        case api.CheckAction():
            details = {name: text for name in CHECK_TAGS if (text := getattr(action, name)) is not None}
            return match.check(action.score, details)
        case api.CorrectAction() | api.InsertAction() | api.StrikeAction() | api.ConfirmAction():
            return _edited(sheet, action)
        case api.SummonAction():
            return summoned(sheet, action)
        case api.WithdrawSummonsAction():
            return decisions.withdraw_summons(match)
        case api.TakeBackAction():
            return decisions.take_back(match, action.decision)
    assert_never(action)


def _played(match: Match, action: api.PlayAction) -> Match:
    has_roll = match.roll is not None and match.on_turn is action.player
    if not has_roll and not silence.gives_rulings(match):
        # Taking it in place of the last play would say that that one was illegal.
        raise NothingToChangeError(Message("silence.no_roll", "That player has no roll to play."))
    return match.enter(ev.Played(action.player, parse_turn(action.play, match.roll)[1]))


def _dismissed(match: Match, index: int) -> Match:
    flags = as_shown(match).flags
    if index >= len(flags):
        raise NotFoundError(Message("sheet.no_such_flag", "There is no such notice."))
    return match.strike(flags[index])


def _edited(sheet: ScoreSheetView, action: api.EntryAction) -> Match:
    match, entry = sheet.match, sheet.find(action.entry)
    match action, entry:
        case api.CorrectAction() as given, Turn() as turn if _changes_a_turn(given):
            roll, play = _roll_and_play(given)
            return match.correct(turn, roll=roll, play=play, player=given.player, action=given.answer)
        case api.CorrectAction() as given, LoggedThrow() as throw:
            return by_hand.correct_throw(match, throw, Roll(*_needed(given.dice, "dice")))
        case api.CorrectAction() as given, Game() as game:
            return match.correct_result(
                game, _needed(given.winner, "winner"), _needed(given.points, "points")
            )
        case api.InsertAction() as inserted, Turn() | Game() as place:
            return _inserted(match, place, inserted)
        case api.StrikeAction(), Turn() | LoggedThrow() as struck:
            return match.strike(struck)
        case api.ConfirmAction(), Turn() as turn:
            return match.confirm(turn)
    raise MalformedRequestError(Message("request.no_such_edit", "That entry cannot be changed in that way."))


def _changes_a_turn(action: api.CorrectAction) -> bool:
    return any(value is not None for value in (action.dice, action.play, action.player, action.answer))


def _inserted(match: Match, place: Turn | Game, action: api.InsertAction) -> Match:
    if action.answer is not None:
        return by_hand.insert_double(match, place, action.player, action.answer)
    roll, play = _roll_and_play(action)
    rolled = ev.Rolled(action.player, _needed(roll, "dice"))
    return match.insert(place, rolled, ev.Played(action.player, _needed(play, "play")))


def _roll_and_play(action: api.CorrectAction | api.InsertAction) -> tuple[Roll | None, Play | None]:
    """The roll is in `dice`, or written before the play as in "42: 8/4 6/4"."""
    roll = None if action.dice is None else Roll(*action.dice)
    return (roll, None) if action.play is None else parse_turn(action.play, roll)


def _needed(value: _Value | None, field: str) -> _Value:
    """A field that the action's type leaves optional, and that this kind of entry needs."""
    if value is None:
        raise MalformedRequestError(Message("request.needed", "That change needs `{field}`.", field=field))
    return value
