"""How a match stands just now, as the table and the scoreboard show it."""

from referee.events import Mode, WarningCode
from referee.messages import Message
from referee.record.games import Stage, Turn, TurnKind
from referee.record.match import Match
from referee.record.trust import trust_of
from referee.record.words import result_in_words
from referee.rules.cube import Player
from referee.rules.throws import Verdict
from web import silence
from web.api.board import BoardJson
from web.api.score import LastPlayJson, LastResultJson, ScoreboardJson, ScoreJson
from web.ports.table import Snapshot
from web.views.board import board_json, cube_json, look_json
from web.views.clock import clock_json
from web.views.lines import dice_text, turn_text

THROW_AGAIN = Message("headline.throw_again", "Throw again")

_Headline = tuple[Message, tuple[int, ...] | None]  # With the dice that stand beside it.


def scoreboard_json(now: Snapshot) -> ScoreboardJson:
    return ScoreboardJson(now.version, is_stale(now), score_json(now.match) if now.match else None)


def score_json(match: Match) -> ScoreJson:
    """All that a spectator gets."""
    settings = match.settings
    has_plays = settings.mode is not Mode.ROLLS_ONLY
    is_on = has_plays and not match.is_over
    headline, dice = _headline(match) if has_plays else _last_throw(match)
    return ScoreJson(
        names=settings.names,
        score=shown_score(match),
        terms=terms_of(match),
        length=settings.length,
        game=_game_number(match),
        crawford=is_on and match.stakes.crawford,
        cube=cube_json(match.stakes, _offered(match)) if is_on else None,
        last_play=_last_play(match),
        last_result=last_result(match),
        xgid=silence.xgid_of(match) if is_on else None,
        on_turn=match.on_turn,
        stage=match.stage,
        to_act=_to_act(match),
        headline=headline,
        dice=dice,
        pips=silence.pips_of(match) if has_plays else None,
        colours=look_json(match).colours,
        board=_board(match) if has_plays else None,
        clock=clock_json(match),
        winner=match.winner,
    )


def last_result(match: Match) -> LastResultJson | None:
    """How the last game ended, until the next is under way."""
    game = next((game for game in reversed(match.games) if game.end_id is not None), None)
    if game is None or match.on_turn is not None:
        return None
    return LastResultJson(
        key=game.name,
        game=game.number,
        winner=game.result.winner if game.result else None,
        points=game.result.points if game.result else None,
        text=result_in_words(game, match.settings.names),
    )


def has_just_ended(match: Match) -> bool:
    """With rolls only, whether a game's result was entered since the last throw."""
    last_throw = match.throws[-1].id if match.throws else -1
    return bool(match.games) and (match.games[-1].end_id or 0) > last_throw


def shown_score(match: Match) -> tuple[int, int] | None:
    """With rolls only, a score is shown once there is one."""
    return match.score if match.settings.mode is not Mode.ROLLS_ONLY or any(match.score) else None


def illegal_play_title(match: Match, turn: Turn) -> Message:
    name = match.settings.names[turn.player]
    if trust_of(match).is_suspected(turn):
        return Message("headline.suspected_play", "{player}'s play may be illegal", player=name)
    return Message("headline.illegal_play", "Illegal play by {player}", player=name)


def is_stale(now: Snapshot) -> bool:
    """Whether play may be going on unrecorded."""
    if now.match is None or now.match.is_over:
        return False
    camera, needs_board = now.camera, now.match.settings.mode is Mode.HANDS_FREE
    is_warned = any(
        each.until is None and each.code is not WarningCode.NOT_READ for each in now.match.warnings
    )
    return bool(
        now.trouble
        or (camera.source and is_warned)
        or (camera.source and (camera.problem or (needs_board and not camera.board_found)))
    )


def _game_number(match: Match) -> int:
    """Between games, that of the next one."""
    return len(match.games) if match.game or match.is_over else len(match.games) + 1


def _board(match: Match) -> BoardJson:
    """The board, with the last play marked until the next roll. During a call it is the offender's."""
    called = match.called_play
    last = match.game.turns[-1] if match.game and match.game.turns else None
    if called and (last is None or last.id == called.id):
        return board_json(match, called.after, called.player, called.stakes, called.roll, arrows_of=called)
    stakes = match.games[-1].stakes if match.games else match.stakes  # A finished game stays as it ended.
    player = match.on_turn or Player.LIGHT
    return board_json(match, match.position, player, stakes, match.roll, _offered(match), arrows_of=last)


def _offered(match: Match) -> int | None:
    return match.offer.cube_value if match.offer else None


def _last_play(match: Match) -> LastPlayJson | None:
    """The last thing done in the game in progress, short of a roll or a double that is still open."""
    turns = (turn for turn in reversed(match.game.turns if match.game else ()) if turn != match.offer)
    turn = next((turn for turn in turns if turn.roll is None or turn.play_id is not None), None)
    if turn is None or turn.kind is TurnKind.SET_UP:
        return None
    text = Message("line.moved_unseen", "moved unseen") if turn.kind is TurnKind.GAP else turn_text(turn)
    roll = turn.known_roll
    return LastPlayJson(turn.name, turn.player, roll.dice[:2] if roll else None, text)


def _to_act(match: Match) -> Player | None:
    """Whom the table is waiting for."""
    if match.stage is Stage.CALLED and match.called_play:
        return match.called_play.player
    if match.offer:
        return match.offer.player.other
    return match.on_turn if match.starter is None else match.starter


def terms_of(match: Match) -> tuple[Message, Message]:
    """What is being played, and how far it has got."""
    if shown_score(match) is None:
        thrown = Message("terms.thrown", "{count} thrown", count=len(match.throws))
        return Message("terms.rolls_only", "Rolls only"), thrown
    if length := match.stakes.length:
        return Message("terms.match", "Match to {length}", length=length), _progress(match)
    return Message("terms.money", "Money session"), _progress(match)


def _progress(match: Match) -> Message:
    cube, game = match.stakes.cube, _game_number(match)
    if match.is_over:
        return Message("terms.final_score", "Final score")
    if match.stakes.crawford:
        return Message("terms.crawford", "Game {game} · Crawford", game=game)
    if cube.value == 1:
        return Message("terms.game", "Game {game}", game=game)
    if cube.owner is None:
        return Message("terms.cube", "Game {game} · Cube {value}", game=game, value=cube.value)
    owner = match.settings.names[cube.owner]
    return Message(
        "terms.cube_owned", "Game {game} · Cube {value}, {owner}", game=game, value=cube.value, owner=owner
    )


def _headline(match: Match) -> _Headline:
    names = match.settings.names
    if match.stage is Stage.CALLED and (called := match.called_play):
        return illegal_play_title(match, called), called.roll.dice[:2] if called.roll else None
    if match.starter is not None:
        name = names[match.starter]
        return Message("headline.starts", "{player} starts, and throws both dice", player=name), None
    if match.stage is Stage.ENDED:
        return _session_end(match), None
    if match.on_turn is None:
        if match.winner is None:
            return Message("headline.opening", "Opening roll"), None
        return Message("headline.won", "{player} wins the match", player=names[match.winner]), None
    if offer := match.offer:
        return _offer_headline(offer, names[offer.player]), None
    name = names[match.on_turn]
    if roll := match.roll:
        headline = Message("headline.to_play", "{player} to play {roll}", player=name, roll=str(roll))
        return headline, roll.dice[:2]
    return Message("headline.to_roll", "{player} to roll", player=name), None


def _offer_headline(offer: Turn, name: str) -> Message:
    value = str(offer.cube_value)
    if offer.kind is TurnKind.BEAVER:
        return Message("headline.beavers", "{player} beavers to {value}", player=name, value=value)
    return Message("headline.doubles", "{player} doubles to {value}", player=name, value=value)


def _session_end(match: Match) -> Message:
    lead = match.score[Player.LIGHT] - match.score[Player.DARK]
    if not lead:
        return Message("headline.ended_level", "The session is over")
    name = match.settings.names[Player.LIGHT if lead > 0 else Player.DARK]
    return Message(
        "headline.ended", "The session is over: {player} is {lead} up", player=name, lead=abs(lead)
    )


def _last_throw(match: Match) -> _Headline:
    if match.stage is Stage.ENDED:
        return _session_end(match), None
    if match.winner is not None:
        return _headline(match)
    if not match.throws or has_just_ended(match):
        return Message("headline.throw", "Throw the dice"), None
    thrown = match.throws[-1].event
    if thrown.verdict is Verdict.INVALID:
        return THROW_AGAIN, None
    dice, values = dice_text(thrown), tuple(sorted(thrown.values, reverse=True))
    if thrown.player is None:
        return Message("headline.thrown", "Thrown: {dice}", dice=dice), values
    name = match.settings.names[thrown.player]
    return Message("headline.threw", "{player} threw {dice}", player=name, dice=dice), values
