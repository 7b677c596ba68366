"""What the players see beside the score, and what they may do."""

from msgspec.structs import asdict

from referee.events import Mode
from referee.messages import Message, joined
from referee.record.games import Turn
from referee.record.match import Match
from referee.rules.cube import Win
from referee.rules.notation import format_play
from referee.rules.throws import Verdict
from web import silence
from web.api.table import LiveMatchJson, TableJson
from web.ports.matches import Matches
from web.ports.table import Snapshot
from web.views.calls import call_json, cube_buttons
from web.views.put_back import put_back_json
from web.views.score import last_result
from web.views.score_sheet import ScoreSheetView


def table_json(matches: Matches, now: Snapshot) -> TableJson:
    table = TableJson(now.version, now.camera, now.trouble, put_back_json(now), match=None)
    if now.match and now.match_id is not None:
        table.match = _live_match_json(ScoreSheetView(matches, now.match_id, now.match))
    return table


def _live_match_json(sheet: ScoreSheetView) -> LiveMatchJson:
    match, settings = sheet.match, sheet.match.settings
    cannot_move = match.roll is not None and silence.plays_of(match, match.position, match.roll) == {}
    no_play = Message("remark.cannot_move", "{roll} cannot be played.", roll=str(match.roll))
    remark = no_play if cannot_move else _remark(match)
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
    )


def _remark(match: Match) -> Message | None:
    """A line about what has just happened."""
    if match.settings.mode is Mode.ROLLS_ONLY:
        thrown = match.throws[-1].event if match.throws else None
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
    return _on_replay(match, turn) if turn.retracted and turn.play_id is None else _on_play(match, turn)


def _on_replay(match: Match, turn: Turn) -> Message:
    replay = Message("remark.replay", "Put the checkers back, and play the same roll again.")
    last = match.throws[-1] if match.throws else None
    if last and last.id > (turn.retracted[-1].play_id or 0) and last.event.reason is None:
        name = match.settings.names[turn.player.other]
        return joined(replay, Message("remark.roll_cancelled", "{player}'s roll is cancelled.", player=name))
    return replay


def _on_play(match: Match, turn: Turn) -> Message | None:
    ruling = silence.ruling_of(turn)
    if ruling is None or turn.misfit or match.called_play:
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
