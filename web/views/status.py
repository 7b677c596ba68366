"""What the players see beside the score, and what they may do."""

from math import inf

from msgspec.structs import asdict, replace

from referee.events import Mode, WarningCode
from referee.messages import Message, joined
from referee.record.games import Turn
from referee.record.match import Match
from referee.rules.cube import Win
from referee.rules.notation import format_play
from referee.rules.throws import Verdict
from web import silence
from web.api.table import LiveMatchJson, TableJson, TableWarningJson
from web.ports.matches import Matches
from web.ports.table import Snapshot
from web.views.calls import call_json, cube_buttons, early_remark, too_early_json
from web.views.latest_roll import other_rolls_json
from web.views.put_back import put_back_json
from web.views.score import has_just_ended, last_result
from web.views.score_sheet import ScoreSheetView

_TURNS_SHOWN = 2  # A warning that has ended stays at the table until so many more turns or throws.
_POINTS, _CUBED_POINTS = [1, 2, 3], [4, 6, 8, 12, 16]
_PHONES_OFF = Message(
    "camera.phones_off", "Phones are not allowed. Tick Allow phones in Set-up, or choose a camera."
)


def table_json(matches: Matches, now: Snapshot, are_phones_allowed: bool) -> TableJson:
    camera = now.camera
    if camera.source == "phone" and camera.problem and not are_phones_allowed:
        camera = replace(camera, problem=_PHONES_OFF)
    table = TableJson(now.version, camera, now.trouble, [], put_back_json(now), match=None)
    if now.match and now.match_id is not None:
        table.match = _live_match_json(ScoreSheetView(matches, now.match_id, now.match), now.put_right_at)
        said = WarningCode.BOARD_DIFFERS if now.offer else None  # By the offer to put the board back.
        table.warnings = [each for each in _warnings(now.match) if each.code != said]
        if camera.is_demo and (call := table.match.call) and not call.entry:
            call.actions = []  # The filmed players throw again, whatever is tapped.
    return table


def _warnings(match: Match) -> list[TableWarningJson]:
    if not match.warnings:
        return []
    times = [turn.t for game in match.games for turn in game.turns] + [each.event.t for each in match.throws]
    recent_t = sorted(t for t in times if t is not None)[-_TURNS_SHOWN:]
    return [
        TableWarningJson(each.code, each.message, is_open=each.until is None)
        for each in match.warnings
        if each.until is None or (match.on_turn is not None and each.until > min(recent_t, default=inf))
    ]


def _live_match_json(sheet: ScoreSheetView, put_right_at: int) -> LiveMatchJson:
    match, settings = sheet.match, sheet.match.settings
    cannot_move = match.roll is not None and silence.plays_of(match, match.position, match.roll) == {}
    no_play = Message("remark.cannot_move", "{roll} cannot be played.", roll=str(match.roll))
    remark = no_play if cannot_move else early_remark(match) or _remark(match, put_right_at)
    return LiveMatchJson(
        **asdict(sheet.json()),
        phase=match.phase,
        mode=settings.mode,
        silent=settings.silent,
        opening_rethrow=settings.rules.opening_rethrow,
        remark=remark or "",
        is_routine=remark is not None and remark.code == "remark.legal_play",
        cannot_move=cannot_move,
        call=call_json(sheet),
        cube_actions=cube_buttons(match),
        resignations=[(win, match.stakes.worth(win).points) for win in Win] if match.game else None,
        may_end=not match.is_over and (not settings.length or settings.mode is Mode.ROLLS_ONLY),
        game_points=_game_points(match),
        other_rolls=other_rolls_json(match),
        too_early=too_early_json(match),
    )


def _game_points(match: Match) -> list[int]:
    if match.settings.mode is not Mode.ROLLS_ONLY or match.is_over:
        return []
    return _POINTS + _CUBED_POINTS if match.stakes.has_cube else _POINTS


def _remark(match: Match, put_right_at: int) -> Message | None:
    """A line about what has just happened."""
    if match.settings.mode is Mode.ROLLS_ONLY:
        thrown = match.throws[-1].event if match.throws else None
        if not has_just_ended(match):
            return thrown.message if thrown and thrown.verdict is Verdict.UNSURE else None
    if match.offer:
        name = match.settings.names[match.offer.player.other]
        return Message("remark.doubled", "{player} to take or pass.", player=name)
    if match.starter is not None:
        return None
    if match.game is None or not match.game.turns:
        if result := last_result(match):
            return Message("remark.result", "Game {game}: {result}.", game=result.game, result=result.text)
        return None if match.is_over else Message("remark.opening", "One die each.")
    turn = match.game.turns[-1]
    return (
        _on_replay(match, turn, put_right_at)
        if turn.retracted and turn.play_id is None
        else _on_play(match, turn)
    )


def _on_replay(match: Match, turn: Turn, put_right_at: int) -> Message:
    replay = Message("remark.replay", "Put the checkers back, and play the same roll again.")
    if put_right_at > (turn.retracted[-1].play_id or 0):
        replay = Message("remark.play_again", "Play the same roll again.")
    last = match.throws[-1] if match.throws else None
    if last and last.id > (turn.retracted[-1].play_id or 0) and last.event.reason is None:
        name = match.settings.names[turn.player.other]
        return joined(replay, Message("remark.roll_cancelled", "{player}'s roll is cancelled.", player=name))
    return replay


def _on_play(match: Match, turn: Turn) -> Message | None:
    ruling = silence.ruling_of(turn)
    if ruling is None or turn.misfit or turn.unknown_roll or match.called_play:
        return None
    name, opponent = match.settings.names[turn.player], match.settings.names[turn.player.other]
    if any(question.event.about in (turn.id, turn.play_id) for question in match.questions):
        return Message("remark.question", "There is a question about {player}'s turn.", player=name)
    if not ruling.legal:
        play = format_play(ruling.play)
        return Message("remark.stands", "{player}'s illegal play {play} stands.", player=name, play=play)
    legal = Message("remark.legal_play", "{player}: {ruling}", player=name, ruling=ruling.message)
    if match.on_turn is turn.player:
        return joined(legal, Message("remark.closed_out", "{player} is closed out.", player=opponent))
    return legal
