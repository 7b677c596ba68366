"""A finished match's ratings and blunders, in Review."""

from flask import Blueprint
from msgspec.structs import asdict

from referee.record.games import Game, TurnKind
from web.context import services
from web.ports.analyst import AnalysisStatus, Blunder, Chance
from web.views.board import Json, board_json
from web.views.score_sheet import ScoreSheetView

blueprint = Blueprint("analysis", __name__)


@blueprint.get("/api/matches/<int:match_id>/analysis")
def status(match_id: int) -> Json:
    return _shown(services().sheet(match_id), services().analyst.status(match_id))


@blueprint.post("/api/matches/<int:match_id>/analysis")
def start(match_id: int) -> Json:
    return _shown(services().sheet(match_id), services().analyst.start(match_id))


@blueprint.delete("/api/matches/<int:match_id>/analysis")
def cancel(match_id: int) -> Json:
    services().analyst.cancel(match_id)
    return status(match_id)


def _shown(sheet: ScoreSheetView, status: AnalysisStatus) -> Json:
    if not (found := status.analysis):
        return asdict(status)
    if status.revision != len(sheet.match.events):  # Edited between the two readings.
        return asdict(status) | {"state": "outdated", "analysis": None}
    blunders = [asdict(blunder) | _pictured(sheet, blunder) for blunder in found.blunders]
    chances = [asdict(chance) | {"entry": _entry(sheet, chance)} for chance in found.chances]
    return asdict(status) | {"analysis": asdict(found) | {"blunders": blunders, "chances": chances}}


def _entry(sheet: ScoreSheetView, place: Chance) -> str:
    game: Game = sheet.match.games[place.game - 1]
    return game.turns[place.turn - 1].name if place.turn else game.name


def _pictured(sheet: ScoreSheetView, blunder: Blunder) -> Json:
    """The board as the decision was faced, which the page draws with each play's arrows."""
    turn = sheet.match.games[blunder.game - 1].turns[blunder.turn - 1]
    is_answer = turn.kind not in (TurnKind.PLAY, TurnKind.DOUBLE)
    roll, offer = turn.roll if blunder.dice else None, 2 * turn.stakes.cube.value if is_answer else None
    return {
        "entry": turn.name,
        "board": board_json(sheet.match, turn.before, turn.player, turn.stakes, roll, offer),
        "photo": sheet.photo(turn.id),
    }
