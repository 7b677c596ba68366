"""The matches of dropped footage, as its page lists them."""

from referee.messages import Message
from referee.record.games import Game
from referee.record.match import Match
from referee.record.trust import trust_of
from web.api.videos import VideoGameJson, VideoMatchJson
from web.views.review.match import settings_json


def video_match_json(match_id: int, match: Match, unplaced: list[Message]) -> VideoMatchJson:
    settings = match.settings
    terms = (
        Message("footage.match_to", "match to {length}", length=settings.length)
        if settings.length
        else Message("footage.no_length", "no set length")
    )
    title = Message(
        "footage.match",
        "{light} {light_points}, {dark} {dark_points} ({terms})",
        light=settings.names[0],
        light_points=match.score[0],
        dark=settings.names[1],
        dark_points=match.score[1],
        terms=terms,
    )
    games = [
        VideoGameJson(next((turn.t for turn in game.turns if turn.t is not None), None), _words(match, game))
        for game in match.games
    ]
    return VideoMatchJson(match_id, title, trust_of(match).summary, unplaced, games, settings_json(settings))


def has_other_terms(match: Match) -> bool:
    """Whether a setting has been corrected that the following or the split depends on."""
    now, then = match.settings, match.initial_settings
    return (now.length, now.score, now.rules) != (then.length, then.score, then.rules)


def _words(match: Match, game: Game) -> Message:
    if game.result is None:
        return Message("footage.game_open", "Game {game}: no result", game=game.number)
    return Message(
        "footage.game_won",
        "Game {game}: {player} wins {points}",
        game=game.number,
        player=match.settings.names[game.result.winner],
        points=game.result.points,
    )
