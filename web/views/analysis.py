"""A match's analysis, with each blunder and chance tied to its entry on the score sheet."""

from msgspec.structs import asdict

from referee.record.games import TurnKind
from web.api.analysis import AnalysisJson, AnalysisStatusJson, BlunderJson, ChanceJson, RatingJson
from web.ports.analyst import AnalysisStatus, Blunder, Chance, Rating
from web.views.board import board_json
from web.views.score_sheet import ScoreSheetView


def analysis_json(sheet: ScoreSheetView, status: AnalysisStatus) -> AnalysisStatusJson:
    shown = AnalysisStatusJson(status.state, status.revision, status.progress, status.message, analysis=None)
    if (found := status.analysis) is None:
        return shown
    if status.revision != len(sheet.match.events):  # Edited between the two readings.
        shown.state = "outdated"
        return shown
    shown.analysis = AnalysisJson(**asdict(found))
    shown.analysis.overall = _ratings_json(found.overall)
    shown.analysis.checkers = _ratings_json(found.checkers)
    shown.analysis.cube = _ratings_json(found.cube)
    shown.analysis.blunders = [_blunder_json(sheet, blunder) for blunder in found.blunders]
    shown.analysis.chances = [_chance_json(sheet, chance) for chance in found.chances]
    return shown


def _ratings_json(ratings: list[Rating]) -> list[RatingJson]:
    return [RatingJson(**asdict(rating), shown=rating.message) for rating in ratings]


def _chance_json(sheet: ScoreSheetView, chance: Chance) -> ChanceJson:
    game = sheet.match.games[chance.game - 1]
    return ChanceJson(**asdict(chance), entry=game.turns[chance.turn - 1].name if chance.turn else game.name)


def _blunder_json(sheet: ScoreSheetView, blunder: Blunder) -> BlunderJson:
    turn = sheet.match.games[blunder.game - 1].turns[blunder.turn - 1]
    is_answer = turn.kind not in (TurnKind.PLAY, TurnKind.DOUBLE)
    roll, offer = turn.roll if blunder.dice else None, 2 * turn.stakes.cube.value if is_answer else None
    board = board_json(sheet.match, turn.before, turn.player, turn.stakes, roll, offer)
    return BlunderJson(**asdict(blunder), entry=turn.name, board=board, photo=sheet.photo(turn.id))
