"""The calls of the match at the table, for the director."""

from msgspec.structs import asdict

from referee.messages import Message
from referee.record.games import LoggedThrow, Turn
from web.api.director import CalledLineJson, DirectorMatchJson
from web.views.score import score_json
from web.views.score_sheet import ScoreSheetView


def director_match_json(sheet: ScoreSheetView, lapses: list[Message]) -> DirectorMatchJson:
    match = sheet.match
    turns = [turn for game in match.games for turn in game.turns]
    entries: list[Turn | LoggedThrow] = [*match.throws, *turns]
    return DirectorMatchJson(
        **asdict(score_json(match)),
        id=sheet.id,
        silent=match.settings.silent,
        calls=[
            CalledLineJson(**asdict(sheet.line(entry)), sentences=calls)
            for entry in sorted(entries, key=lambda entry: -entry.id)
            if (calls := _calls_on(sheet, entry))
        ],
        doubts=[question.event.message for question in match.questions],
        lapses=lapses,
    )


def _calls_on(sheet: ScoreSheetView, entry: Turn | LoggedThrow) -> list[Message]:
    if isinstance(entry, LoggedThrow):
        return [entry.event.message] if entry.is_invalid else []
    rulings = (each.ruling for each in (*entry.retracted, entry) if each.illegal)
    return [ruling.message for ruling in rulings if ruling] + [flag.message for flag in sheet.flags_on(entry)]
