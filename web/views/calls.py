"""What the table is asked to answer, a call or a double, with a button for each answer."""

from referee import events as ev
from referee.record import by_hand
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.house_rules import IllegalPlays
from referee.rules.position import Roll
from referee.rules.throws import Verdict
from web.views.board import Json, board_json
from web.views.score_sheet import ScoreSheetView, briefly


def call_json(sheet: ScoreSheetView) -> Json | None:
    match = sheet.match
    if (call := match.call) is None:
        return None
    title, actions, entry, before = "Take note", [], None, None
    if turn := match.called_play:
        title, entry = f"Illegal play by {match.settings.names[turn.player]}", turn.name
        before = board_json(match, turn.before, turn.player, turn.stakes, turn.roll)
        actions.append(_button("Replay", "replay"))
        if match.settings.rules.illegal_plays is IllegalPlays.CONDONE:
            actions.append(_button("It stands", "stand"))
    elif isinstance(call.event, ev.Thrown):
        title = "Not sure of that throw" if call.event.verdict is Verdict.UNSURE else "Throw again"
        if call.event.verdict is not Verdict.VALID and by_hand.may_overrule(match):
            actions.append(_button(f"Let {Roll(*call.event.values)} count", "overrule"))
        if by_hand.is_called_for_its_place(match):
            actions.append(_button("Let dice land anywhere", "dice_anywhere"))
    return {
        "id": call.id,
        "title": title,
        "is_fault": entry is not None or getattr(call.event, "verdict", None) is Verdict.INVALID,
        "sentence": briefly(call.sentence),
        "photo": sheet.photo(call.id),
        "actions": actions,
        "entry": entry,
        "before": before,
    }


def cube_actions(match: Match) -> list[Json]:
    if offer := match.offer:
        stakes = match.stakes
        may_beaver = stakes.rules.beavers and not stakes.length and offer.kind is TurnKind.DOUBLE
        answers = ["take", "pass", "beaver"] if may_beaver else ["take", "pass"]
        return [_button(answer.capitalize(), answer, player=offer.player.other) for answer in answers]
    player = match.on_turn
    if player is not None and match.may_double(player).allowed:
        return [_button(f"Double to {2 * match.stakes.cube.value}", "double", player=player)]
    return []


def _button(label: str, action: str, **details: object) -> Json:
    return {"label": label, "action": {"action": action, **details}}
