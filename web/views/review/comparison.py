"""The record's score against the players' own, and which game may explain a difference."""

from referee.messages import Message
from referee.record.games import Ending, Game
from referee.record.vouching import scores_agree
from referee.rules.cube import Player, Win
from web.api.actions import CorrectAction
from web.api.checking import ComparedGameJson, ComparisonJson, OptionJson
from web.views.score_sheet import ScoreSheetView

_Score = tuple[int, int]

_CUBE_OR_GAMMON = (2, 3, 4)  # The factors by which a missed double or gammon changes a result.


def comparison_json(sheet: ScoreSheetView, theirs: _Score) -> ComparisonJson:
    match = sheet.match
    if scores_agree(match, theirs):
        agreed = Message("compare.agrees", "The record has {score:-}.", score=match.score)
        return ComparisonJson(True, agreed, [], [])
    verdict = Message(
        "compare.differs",
        "The players have {theirs:-}, but the record has {ours:-}.",
        theirs=theirs,
        ours=match.score,
    )
    lacking = (theirs[0] - match.score[0], theirs[1] - match.score[1])
    games = [_compared(sheet, game, lacking) for game in match.games if game.counts]
    return ComparisonJson(False, verdict, _hints(sheet, theirs, lacking), games)


def _hints(sheet: ScoreSheetView, theirs: _Score, lacking: _Score) -> list[Message]:
    hints = []
    if theirs[::-1] == sheet.match.score:
        hints.append(Message("compare.swapped", "The names may be the wrong way round. Settings has them."))
    if sheet.trust.uncounted:
        hints.append(
            Message("compare.length", "Play went on after the win. Is the length in Settings right?")
        )
    elif min(lacking) >= 0:
        missing = Message(
            "compare.missing",
            "Whole games may be missing. For any before the first, give a starting score in Settings.",
        )
        hints.append(missing)
    return hints


def _compared(sheet: ScoreSheetView, game: Game, lacking: _Score) -> ComparedGameJson:
    won = [game.result.points if game.result and game.result.winner is each else 0 for each in Player]
    after = (game.stakes.score[0] + won[0], game.stakes.score[1] + won[1])
    line = sheet.line(game)
    compared = ComparedGameJson(game.number, game.name, line.text, after, None, None)
    compared.hint = line.doubt.text if line.doubt else None
    needed = [won[each] + lacking[each] for each in Player]
    if min(needed) != 0 or max(needed) == 0:
        return compared
    winner = Player(needed[Player.DARK] > 0)
    name, points = sheet.match.settings.names[winner], needed[winner]
    is_stated = game.result is None or game.result.ending is Ending.RESIGNED
    if is_stated and points in {game.stakes.worth(win).points for win in Win}:
        label = Message("compare.mend", "Make it: {player} wins {points}", player=name, points=points)
        revision = len(sheet.match.events)
        compared.mend = OptionJson(
            label, CorrectAction(revision=revision, entry=game.name, winner=winner, points=points)
        )
    elif any(max(points, won[winner]) == factor * min(points, won[winner]) for factor in _CUBE_OR_GAMMON):
        compared.hint = Message(
            "compare.cube_or_gammon",
            "The scores would agree if {player} won {points} here. Was a double or a gammon misread?",
            player=name,
            points=points,
        )
    return compared
