"""A finished match's ratings and blunders, in Review."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from flask import Blueprint, Flask, current_app

from referee.record.games import Game, TurnKind
from referee.record.store import Listing
from web.boards import Json, board_json
from web.context import dashboard
from web.sheet import Sheet

blueprint = Blueprint("analysis", __name__)

Plain = Mapping[str, Any]  # docs/analysis.md has the keys.


class Analyst(Protocol):
    """Any thread may call these. None of them says anything of a match that is being played, or is silent."""

    def status(self, match_id: int) -> Plain: ...

    def start(self, match_id: int) -> Plain: ...

    def cancel(self, match_id: int) -> None: ...

    def ratings(self, matches: Iterable[Listing]) -> Mapping[int, Sequence[Plain]]:
        """Each player's overall rating, by match, for those whose analysis is up to date."""


def mount(app: Flask, analyst: Analyst) -> None:
    app.extensions["analyst"] = analyst
    app.register_blueprint(blueprint)


def ratings_of(matches: Iterable[Listing]) -> Mapping[int, Sequence[Plain]]:
    return _analyst().ratings(matches) if "analyst" in current_app.extensions else {}


def _analyst() -> Analyst:
    mounted: Analyst = current_app.extensions["analyst"]
    return mounted


@blueprint.get("/api/matches/<int:match_id>/analysis")
def status(match_id: int) -> Json:
    return _shown(dashboard().sheet(match_id), _analyst().status(match_id))


@blueprint.post("/api/matches/<int:match_id>/analysis")
def start(match_id: int) -> Json:
    return _shown(dashboard().sheet(match_id), _analyst().start(match_id))


@blueprint.delete("/api/matches/<int:match_id>/analysis")
def cancel(match_id: int) -> Json:
    _analyst().cancel(match_id)
    return status(match_id)


def _shown(sheet: Sheet, status: Plain) -> Json:
    if not (found := status["analysis"]):
        return {**status}
    if status["revision"] != len(sheet.match.events):  # Edited between the two readings.
        return {**status, "state": "outdated", "analysis": None}
    blunders = [blunder | _pictured(sheet, blunder) for blunder in found["blunders"]]
    chances = [chance | {"entry": _entry(sheet, chance)} for chance in found["chances"]]
    return {**status, "analysis": found | {"blunders": blunders, "chances": chances}}


def _entry(sheet: Sheet, place: Plain) -> str:
    game: Game = sheet.match.games[place["game"] - 1]
    return game.turns[int(place["turn"]) - 1].name if place["turn"] else game.name


def _pictured(sheet: Sheet, blunder: Plain) -> Json:
    """The board as the decision was faced, which the page draws with each play's arrows."""
    turn = sheet.match.games[blunder["game"] - 1].turns[blunder["turn"] - 1]
    is_answer = turn.kind not in (TurnKind.PLAY, TurnKind.DOUBLE)
    roll, offer = turn.roll if blunder["dice"] else None, 2 * turn.stakes.cube.value if is_answer else None
    return {
        "entry": turn.name,
        "board": board_json(sheet.match, turn.before, turn.player, turn.stakes, roll, offer),
        "photo": sheet.photo(turn.id),
    }
