"""A match as plain JSON values: its turns, the calls made and the questions still open."""

from typing import Any

from referee.formats.ids import position_id
from referee.record.games import Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.notation import format_play

_CUBE = (TurnKind.DOUBLE, TurnKind.TAKE, TurnKind.PASS, TurnKind.BEAVER)


def transcript(match: Match) -> dict[str, Any]:
    """The match as the JSON that `tableside transcribe` prints.

    An illegal play that is still in question is among the questions, not the calls. A question's `text` is
    its event's own, so `message_of` gives its code.
    """
    doubted = {question.event.about for question in match.questions}
    turns = [turn for game in match.games for turn in game.turns]
    called = [
        attempt
        for turn in turns
        for attempt in (*turn.retracted, turn)
        if attempt.illegal and (attempt is not turn or turn.play_id not in doubted)
    ]
    invalid = [throw for throw in match.throws if throw.is_invalid]
    return {
        "games": [_game(game) for game in match.games],
        "score": dict(zip(map(_side, Player), match.score, strict=True)),
        "invalid_rolls": [_throw(throw) for throw in invalid if throw.event.reason],
        "void_rolls": [_throw(throw) for throw in invalid if not throw.event.reason],
        "overruled_calls": [_throw(throw) for throw in match.throws if throw.overruled],
        "illegal_plays": [
            {
                "t": _seconds(turn.play_t),
                "player": _side(turn.player),
                "play": _play(turn),
                "rule": turn.ruling.sentence if turn.ruling else None,
            }
            for turn in called
        ],
        "questions": [
            {"t": _seconds(q.event.t), "text": q.event.text, "choices": [c.label for c in q.event.choices]}
            for q in match.questions
        ],
    }


def _game(game: Game) -> dict[str, Any]:
    result = game.result
    return {
        "turns": [
            _turn(turn)
            for turn in game.turns
            if turn.kind is TurnKind.GAP or (turn.kind is TurnKind.PLAY and turn.play_id is not None)
        ],
        "cube": [
            {
                "t": _seconds(turn.t),
                "player": _side(turn.player),
                "action": turn.kind,
                "value": turn.cube_value,
            }
            for turn in game.turns
            if turn.kind in _CUBE
        ],
        "result": result
        and {"winner": _side(result.winner), "points": result.points, "ending": result.ending},
    }


def _turn(turn: Turn) -> dict[str, Any]:
    return {
        "t": _seconds(turn.t),
        "player": _side(turn.player),
        "dice": turn.roll and [turn.roll.dice[0], turn.roll.dice[1]],
        "play": _play(turn),
        "position_id": turn.roll and position_id(turn.after),
        "inferred": turn.inferred,
        "origin": turn.origin,
    }


def _throw(throw: LoggedThrow) -> dict[str, Any]:
    event = throw.event
    player = None if event.player is None else _side(event.player)
    return {"t": _seconds(event.t), "player": player, "reason": event.reason, "values": list(event.values)}


def _play(turn: Turn) -> str:
    return format_play(turn.play) if turn.play else ""


def _side(player: Player) -> str:
    return player.name.lower()


def _seconds(t: float | None) -> float | None:
    return None if t is None else round(t, 2)
