"""A match as plain JSON values: its turns, the calls made and the questions still open."""

from typing import Any

from referee.formats.doubts import record_doubts, seconds, turn_doubts
from referee.formats.ids import position_id
from referee.record.games import Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Match
from referee.record.trust import Trust, whole_trust
from referee.rules.cube import Player
from referee.rules.notation import format_play

_CUBE = (TurnKind.DOUBLE, TurnKind.TAKE, TurnKind.PASS, TurnKind.BEAVER)


def transcript(match: Match) -> dict[str, Any]:
    """The match as the JSON that `tableside transcribe` prints.

    A play that is only suspected is listed apart from the illegal plays. A question's `text` is
    its event's own, so `message_of` gives its code.
    """
    trust = whole_trust(match)
    turns = [turn for game in match.games for turn in game.turns]
    faulty = [attempt for turn in turns for attempt in (*turn.retracted, turn) if attempt.illegal]
    invalid = [throw for throw in match.throws if throw.is_invalid]
    return {
        "games": [_game(game, trust) for game in match.games],
        "score": dict(zip(map(_side, Player), match.score, strict=True)),
        "invalid_rolls": [_throw(throw) for throw in invalid if throw.event.reason],
        "void_rolls": [_throw(throw) for throw in invalid if not throw.event.reason],
        "overruled_calls": [_throw(throw) for throw in match.throws if throw.overruled],
        "illegal_plays": [_faulty_play(turn) for turn in faulty if not trust.is_suspected(turn)],
        "suspected_plays": [_faulty_play(turn) for turn in faulty if trust.is_suspected(turn)],
        "questions": [
            {"t": seconds(q.event.t), "text": q.event.text, "choices": [c.label for c in q.event.choices]}
            for q in match.questions
        ],
        **record_doubts(trust),
    }


def _game(game: Game, trust: Trust) -> dict[str, Any]:
    result = game.result
    return {
        "turns": [
            _turn(turn, trust)
            for turn in game.turns
            if turn.kind is TurnKind.GAP or (turn.kind is TurnKind.PLAY and turn.play_id is not None)
        ],
        "cube": [
            {
                "t": seconds(turn.t),
                "player": _side(turn.player),
                "action": turn.kind,
                "value": turn.cube_value,
                **turn_doubts(turn, trust),
            }
            for turn in game.turns
            if turn.kind in _CUBE
        ],
        "result": result
        and {
            "winner": _side(result.winner),
            "points": result.points,
            "ending": result.ending,
            "presumed": game.number in trust.presumed,
        },
        "counts": game.counts,
    }


def _turn(turn: Turn, trust: Trust) -> dict[str, Any]:
    return {
        "t": seconds(turn.t),
        "player": _side(turn.player),
        "dice": turn.roll and [turn.roll.dice[0], turn.roll.dice[1]],
        "play": _play(turn),
        "position_id": turn.roll and position_id(turn.after),
        **turn_doubts(turn, trust),
    }


def _faulty_play(turn: Turn) -> dict[str, Any]:
    return {
        "t": seconds(turn.play_t),
        "player": _side(turn.player),
        "play": _play(turn),
        "rule": turn.ruling.sentence if turn.ruling else None,
    }


def _throw(throw: LoggedThrow) -> dict[str, Any]:
    event = throw.event
    player = None if event.player is None else _side(event.player)
    return {"t": seconds(event.t), "player": player, "reason": event.reason, "values": list(event.values)}


def _play(turn: Turn) -> str:
    return format_play(turn.play) if turn.play else ""


def _side(player: Player) -> str:
    return player.name.lower()
