"""An entry's ruling as one file, which needs no script, no server and no other file."""

from base64 import b64encode
from datetime import datetime
from io import BytesIO

from flask import Response, render_template, send_file

from referee.formats.ids import position_id, xgid
from referee.messages import Message, joined
from referee.record.games import Game, LoggedThrow, Turn
from referee.record.match import Match
from referee.record.reports.history import history_of
from referee.rules.cube import Player
from referee.rules.house_rules import CallWindow, HouseRules, IllegalPlays, RollHalf
from referee.rules.situation import Situation
from referee.rules.throws import half_for
from web.api.common import Words
from web.errors import NotFoundError
from web.views.calls import rests_on
from web.views.score_sheet import ScoreSheetView
from web.words import language

_WHERE_DICE_LIE = {
    RollHalf.EITHER: Message("house_rule.either_half", "Both dice must lie flat in either half."),
    RollHalf.LEFT: Message("house_rule.left_half", "Both dice must lie flat in the roller's left-hand half."),
    RollHalf.RIGHT: Message(
        "house_rule.right_half", "Both dice must lie flat in the roller's right-hand half."
    ),
}
_CALL_WINDOWS = {
    CallWindow.UNTIL_ROLL: Message("house_rule.until_roll", "before the opponent rolls or doubles"),
    CallWindow.UNTIL_PLAY: Message("house_rule.until_play", "before the opponent has finished the next play"),
}


def saved_ruling(sheet: ScoreSheetView, key: str) -> Response:
    entry, match, proofs = sheet.find(key), sheet.match, sheet.matches.proofs
    if isinstance(entry, Game):
        raise NotFoundError(
            Message("proof.result_has_none", "A result has no ruling of its own. Choose a turn or a throw.")
        )
    text = render_template(
        "saved_ruling.html",
        match=match,
        game=next((game for game in reversed(match.games) if game.start_id <= entry.id), None),
        line=sheet.line(entry),
        turn=entry if isinstance(entry, Turn) else None,
        is_guess=isinstance(entry, Turn) and sheet.trust.is_guess(entry),
        throw=entry if isinstance(entry, LoggedThrow) else None,
        flags=sheet.flags_on(entry) if isinstance(entry, Turn) else [],
        pictures=proofs.pictures(sheet.id, match, entry),
        film=proofs.film(sheet.id, entry),
        facts=_facts(match, entry),
        history=history_of(match, entry),
        saved=datetime.now().astimezone(),
        base64=lambda jpeg: b64encode(jpeg).decode(),
        when=_when,
    )
    return send_file(BytesIO(text.encode()), "text/html", True, f"match-{sheet.id}-{key}.html")


def _facts(match: Match, entry: Turn | LoggedThrow) -> list[tuple[Message, Words]]:
    """What a director needs to rule afresh: the position, and the house rules that bear on it."""
    rules, house_rule = match.settings.rules, Message("proof.house_rule", "House rule")
    behind = rests_on(match, entry)
    call: list[tuple[Message, Words]] = [(Message("proof.rests_on", "The call"), behind)] if behind else []
    if isinstance(entry, LoggedThrow):
        return [*call, (house_rule, _rule_on_throws(rules, entry.event.player))]
    stakes, cube = entry.stakes, entry.stakes.cube
    case = Situation(
        entry.before,
        entry.player,
        entry.known_roll,
        cube.value,
        cube.owner,
        False,
        stakes.score,
        stakes.length,
        stakes.crawford,
    )
    return [
        *call,
        (Message("proof.position_before", "Position before"), xgid(case)),
        (Message("proof.position_after", "Position ID after"), position_id(entry.after)),
        (house_rule, _rule_on_illegal_plays(rules)),
    ]


def _rule_on_throws(rules: HouseRules, player: Player | None) -> Message:
    if rules.dice_on_checkers:
        on_checker = Message("house_rule.on_checker_counts", "A die on a checker counts.")
    else:
        on_checker = Message("house_rule.on_checker_void", "A die on a checker does not count.")
    return joined(_WHERE_DICE_LIE[half_for(player, rules)], on_checker)


def _rule_on_illegal_plays(rules: HouseRules) -> Message:
    in_time = _CALL_WINDOWS[rules.call_window]
    if rules.illegal_plays is IllegalPlays.CONDONE:
        return Message(
            "house_rule.condone",
            "An illegal play is replayed or let stand, as the opponent chooses, if it is called {in_time}.",
            in_time=in_time,
        )
    return Message(
        "house_rule.replay", "An illegal play must be replayed if it is called {in_time}.", in_time=in_time
    )


def _when(t: float | None, at: float | None) -> str:
    """The time of day, or else the time into the footage."""
    if at:
        return f"{datetime.fromtimestamp(at):%H:%M:%S}"
    return "" if t is None else f"{int(t // 60)}:{language().format_field(t % 60, '04.1f')}"
