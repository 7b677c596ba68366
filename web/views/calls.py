"""What the table is asked to answer, a call or a double, with a button for each answer."""

from referee import events as ev
from referee.messages import Message, joined
from referee.record import by_hand
from referee.record.games import LoggedThrow, Turn, TurnKind
from referee.record.match import Match
from referee.rules.books import Topic, rule_behind, rules_behind_play
from referee.rules.cube import Player
from referee.rules.house_rules import IllegalPlays, RuleBook
from referee.rules.position import Roll
from referee.rules.throws import Verdict
from web.api.table import (
    CallActionJson,
    CallButtonJson,
    CallJson,
    CubeActionJson,
    CubeButtonJson,
    TooEarlyJson,
)
from web.views.board import board_json
from web.views.lines import without_instruction
from web.views.score import THROW_AGAIN, illegal_play_title
from web.views.score_sheet import ScoreSheetView


def call_json(sheet: ScoreSheetView) -> CallJson | None:
    match = sheet.match
    if (call := match.call) is None:
        return None
    shown = CallJson(
        id=call.id,
        title=Message("call.note", "Take note"),
        is_fault=False,
        rests_on=None,
        sentence=without_instruction(call.event) if isinstance(call.event, ev.Thrown) else call.message,
        photo=sheet.photo(call.id),
        actions=[],
        entry=None,
        before=None,
    )
    if turn := match.called_play:
        shown.title, shown.is_fault, shown.entry = illegal_play_title(match, turn), True, turn.name
        shown.before = board_json(match, turn.before, turn.player, turn.stakes, turn.roll)
        shown.actions, shown.rests_on = _play_buttons(match), rests_on(match, turn)
    elif isinstance(call.event, ev.Thrown):
        is_unsure = call.event.verdict is Verdict.UNSURE
        shown.title = Message("call.unsure", "Not sure of that throw") if is_unsure else THROW_AGAIN
        shown.is_fault = call.event.verdict is Verdict.INVALID
        shown.actions = _throw_buttons(match, call.event)
        shown.rests_on = rests_on(match, LoggedThrow(call.id, call.event))
    return shown


def rests_on(match: Match, entry: Turn | LoggedThrow) -> Message | None:
    """The rules behind the call on a throw, or on a turn's latest illegal play; None if there was no call."""
    rules = match.settings.rules
    if isinstance(entry, LoggedThrow):
        reason = entry.event.reason
        return rule_behind(reason, rules) if reason and entry.event.verdict is Verdict.INVALID else None
    rulings = (turn.ruling for turn in (entry, *reversed(entry.retracted)) if turn.illegal)
    fault = next((ruling.fault for ruling in rulings if ruling), None)
    return rules_behind_play(fault, rules) if fault else None


def early_remark(match: Match) -> Message | None:
    """What becomes of a roll or a double that came too early, unless the opponent is still being asked."""
    early, rules = match.early, match.settings.rules
    if early is None or match.is_hushed or (isinstance(early, ev.Rolled) and match.questions):
        return None
    name, opponent = match.settings.names[early.player], match.settings.names[early.player.other]
    if isinstance(early, ev.Doubled):
        doubled = Message(
            "remark.early_double",
            "{player} doubled too early. {opponent} finishes the play, and then answers.",
            player=name,
            opponent=opponent,
        )
        return joined(doubled, rule_behind(Topic.EARLY_DOUBLE, rules))
    rolled = Message(
        "remark.early_roll",
        "{player} rolled {roll} too early. It stands, and {opponent} may still change the play.",
        player=name,
        roll=str(early.roll),
        opponent=opponent,
    )
    return joined(rolled, rule_behind(Topic.EARLY_ROLL, rules))


def cube_buttons(match: Match) -> list[CubeButtonJson]:
    stakes = match.stakes
    if offer := match.offer:
        doubled = offer.player.other
        buttons = [
            CubeButtonJson(Message("button.take", "Take"), CubeActionJson("take", doubled)),
            CubeButtonJson(Message("button.pass", "Pass"), CubeActionJson("pass", doubled)),
        ]
        if stakes.rules.beavers and not stakes.length and offer.kind is TurnKind.DOUBLE:
            label = Message("button.beaver", "Beaver")
            buttons.append(CubeButtonJson(label, CubeActionJson("beaver", doubled)))
        return buttons
    player = match.on_turn
    return [_double_button(match, player)] if player is not None and match.may_double(player).allowed else []


def too_early_json(match: Match) -> TooEarlyJson | None:
    """Only under a rule book, whose players may want an early roll or double ruled on."""
    rules = match.settings.rules
    if rules.book is RuleBook.NONE or match.on_turn is None or match.roll is None or match.early:
        return None
    player = match.on_turn.other
    # The cube's own ruling, since trying the double would show whether the roll can be played.
    may_double = rules.early_doubles_stand and match.stakes.may_double(player).allowed
    if not (rules.has_early_rolls or may_double):
        return None
    return TooEarlyJson(player, rules.has_early_rolls, _double_button(match, player) if may_double else None)


def _double_button(match: Match, player: Player) -> CubeButtonJson:
    label = Message("button.double", "Double to {value}", value=2 * match.stakes.cube.value)
    return CubeButtonJson(label, CubeActionJson("double", player))


def _play_buttons(match: Match) -> list[CallButtonJson]:
    buttons = [CallButtonJson(Message("button.replay", "Take it back"), CallActionJson("replay"))]
    if match.settings.rules.illegal_plays is IllegalPlays.CONDONE:
        buttons.append(CallButtonJson(Message("button.stand", "It stands"), CallActionJson("stand")))
    return buttons


def _throw_buttons(match: Match, thrown: ev.Thrown) -> list[CallButtonJson]:
    buttons = []
    if thrown.verdict is not Verdict.VALID and by_hand.may_overrule(match):
        label = Message("button.overrule", "Let {roll} count", roll=str(Roll(*thrown.values)))
        buttons.append(CallButtonJson(label, CallActionJson("overrule")))
    # Under a rule book, where the dice may land is not the players' to change.
    if by_hand.is_called_for_its_place(match) and match.settings.rules.book is RuleBook.NONE:
        label = Message("button.dice_anywhere", "Let dice land anywhere")
        buttons.append(CallButtonJson(label, CallActionJson("dice_anywhere")))
    return buttons
