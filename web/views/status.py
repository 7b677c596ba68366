"""How a match stands just now, as the table and the scoreboard show it."""

from referee import events as ev
from referee.record.games import Stage, TurnKind
from referee.record.match import Match
from referee.record.words import result_in_words
from referee.rules.cube import Player, Win
from referee.rules.notation import format_play
from referee.rules.throws import Verdict
from web import silence
from web.views.board import Json, arrows_json, board_json, cube_json, look_json
from web.views.calls import call_json, cube_actions
from web.views.score_sheet import ScoreSheetView, turn_text


def score_json(match: Match) -> Json:
    """All that a spectator gets."""
    settings = match.settings
    has_plays = settings.mode is not ev.Mode.ROLLS_ONLY
    is_on = has_plays and not match.is_over
    headline, dice = _headline(match) if has_plays else _last_throw(match)
    return {
        "names": settings.names,
        "score": match.score if has_plays else None,
        "terms": _terms(match),
        "length": settings.length,
        "game": len(match.games) + (match.game is None and not match.is_over),
        "crawford": is_on and match.stakes.crawford,
        "cube": cube_json(match.stakes, _offered(match)) if is_on else None,
        "last_play": _last_play(match),
        "last_result": _last_result(match),
        "xgid": silence.xgid_of(match) if is_on else None,
        "on_turn": match.on_turn,
        "stage": match.stage,
        "to_act": _to_act(match),
        "headline": headline,
        "dice": dice,
        "pips": silence.pips_of(match) if has_plays else None,
        "colours": look_json(match)["colours"],
        "board": _board(match) if has_plays else None,
    }


def status_json(sheet: ScoreSheetView) -> Json:
    """What the players see beside the score, and what they may do."""
    match, rules = sheet.match, sheet.match.settings.rules
    stuck = match.roll and silence.plays_of(match, match.position, match.roll) == {}
    return score_json(match) | {
        "phase": match.phase,
        "mode": match.settings.mode,
        "silent": match.settings.silent,
        "opening_rethrow": rules.opening_rethrow,
        "remark": f"{match.roll} cannot be played." if stuck else _remark(match),
        "is_routine": not stuck and _remark(match) == _confirmation(match),
        "cannot_move": bool(stuck),
        "call": call_json(sheet),
        "cube_actions": cube_actions(match),
        "resignations": [[win, match.stakes.worth(win).points] for win in Win] if match.game else None,
        "may_end": not match.is_over
        and (not match.settings.length or match.settings.mode is ev.Mode.ROLLS_ONLY),
    }


def _board(match: Match) -> Json:
    """The last play stays marked until the next roll. During a call the points are the offender's."""
    called = match.called_play
    last = match.game.turns[-1] if match.game and match.game.turns else None
    if called and (last is None or last.id == called.id):
        return board_json(match, called.after, called.player, called.stakes, called.roll) | arrows_json(
            called
        )
    stakes = match.games[-1].stakes if match.games else match.stakes  # A finished game stays as it ended.
    board = board_json(
        match, match.position, match.on_turn or Player.LIGHT, stakes, match.roll, _offered(match)
    )
    return board | arrows_json(last) if last else board


def _offered(match: Match) -> int | None:
    return match.offer.cube_value if match.offer else None


def _last_play(match: Match) -> Json | None:
    """The last thing done in the game in progress, short of a roll or a double that is still open."""
    turns = (turn for turn in reversed(match.game.turns if match.game else ()) if turn != match.offer)
    turn = next((turn for turn in turns if turn.roll is None or turn.play_id is not None), None)
    if turn is None or turn.kind is TurnKind.SET_UP:
        return None
    return {
        "key": turn.name,
        "player": turn.player,
        "dice": turn.roll and turn.roll.dice[:2],
        "text": "moved unseen" if turn.kind is TurnKind.GAP else turn_text(turn),
    }


def _last_result(match: Match) -> Json | None:
    """How the last game ended, until the next is under way."""
    game = next((game for game in reversed(match.games) if game.end_id is not None), None)
    if game is None or match.on_turn is not None:
        return None
    return {
        "key": game.name,
        "game": game.number,
        "winner": game.result and game.result.winner,
        "points": game.result and game.result.points,
        "text": str(result_in_words(game, match.settings.names)),
    }


def _to_act(match: Match) -> Player | None:
    """Whom the table is waiting for."""
    if match.stage is Stage.CALLED and match.called_play:
        return match.called_play.player
    if match.offer:
        return match.offer.player.other
    return match.on_turn if match.starter is None else match.starter


def _terms(match: Match) -> list[str]:
    stakes, names = match.stakes, match.settings.names
    if match.settings.mode is ev.Mode.ROLLS_ONLY:
        return ["Rolls only", f"{len(match.throws)} thrown"]
    notes = [f"Game {len(match.games) + (match.game is None)}"]
    if stakes.crawford:
        notes.append("Crawford")
    elif stakes.cube.value > 1:
        owner = "" if stakes.cube.owner is None else f", {names[stakes.cube.owner]}"
        notes.append(f"Cube {stakes.cube.value}{owner}")
    title = f"Match to {stakes.length}" if stakes.length else "Money session"
    return [title, "Final score" if match.is_over else " · ".join(notes)]


def _headline(match: Match) -> tuple[str, tuple[int, ...] | None]:
    names = match.settings.names
    if match.stage is Stage.CALLED and (called := match.called_play):
        return f"Illegal play by {names[called.player]}", called.roll.dice[:2] if called.roll else None
    if match.starter is not None:
        return f"{names[match.starter]} starts, and throws both dice", None
    if match.stage is Stage.ENDED:
        return _session_end(match), None
    if match.on_turn is None:
        return "Opening roll" if match.winner is None else f"{names[match.winner]} wins the match", None
    if offer := match.offer:
        verb = "beavers" if offer.kind is TurnKind.BEAVER else "doubles"
        return f"{names[offer.player]} {verb} to {offer.cube_value}", None
    if match.roll:
        return f"{names[match.on_turn]} to play {match.roll}", match.roll.dice[:2]
    return f"{names[match.on_turn]} to roll", None


def _session_end(match: Match) -> str:
    lead = match.score[0] - match.score[1]
    if not lead:
        return "The session is over"
    return f"The session is over: {match.settings.names[lead < 0]} is {abs(lead)} up"


def _last_throw(match: Match) -> tuple[str, tuple[int, ...] | None]:
    if match.stage is Stage.ENDED:
        return _session_end(match), None
    if not match.throws:
        return "Throw the dice", None
    thrown = match.throws[-1].event
    if thrown.verdict is Verdict.INVALID:
        return "Throw again", None
    values = tuple(sorted(thrown.values, reverse=True))
    who = "Thrown:" if thrown.player is None else f"{match.settings.names[thrown.player]} threw"
    return f"{who} {'-'.join(map(str, values))}", values


def _remark(match: Match) -> str:
    """A line about what has just happened."""
    names = match.settings.names
    if match.settings.mode is ev.Mode.ROLLS_ONLY:
        return match.throws[-1].event.sentence if _was_unsure(match) else ""
    if match.offer:
        return f"{names[match.offer.player.other]} to take or pass."
    if match.starter is not None:
        return ""
    if match.game is None or not match.game.turns:
        if result := _last_result(match):
            return "Game {game}: {text}.".format(**result)
        return "One die each." * (not match.is_over)
    turn = match.game.turns[-1]
    if turn.retracted and turn.play_id is None:
        last = match.throws[-1] if match.throws else None
        cancelled = last and last.id > (turn.retracted[-1].play_id or 0) and last.event.reason is None
        remark = f" {names[turn.player.other]}'s roll is cancelled." if cancelled else ""
        return f"Put the checkers back, and play the same roll again.{remark}"
    if not (turn.ruling and turn.ruling.sentence) or turn.misfit or match.called_play:
        return ""
    if any(question.event.about in (turn.id, turn.play_id) for question in match.questions):
        return f"There is a question about {names[turn.player]}'s turn."
    if not turn.ruling.legal:
        return f"{names[turn.player]}'s illegal play {format_play(turn.ruling.play)} stands."
    closed_out = f" {names[turn.player.other]} is closed out." if match.on_turn is turn.player else ""
    return f"{names[turn.player]}: {turn.ruling.sentence}{closed_out}"


def _confirmation(match: Match) -> str | None:
    """The remark on an ordinary play, which a screen that shows the play itself can do without."""
    turn = match.game.turns[-1] if match.game and match.game.turns else None
    return f"{match.settings.names[turn.player]}: {turn.ruling.sentence}" if turn and turn.ruling else None


def _was_unsure(match: Match) -> bool:
    return bool(match.throws) and match.throws[-1].event.verdict is Verdict.UNSURE
