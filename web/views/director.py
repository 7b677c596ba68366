"""The tables, their calls and their summonses, for the director."""

from collections.abc import Mapping

from msgspec.structs import asdict

from referee import events as ev
from referee.messages import Message
from referee.record import decisions
from referee.record.games import LoggedThrow, Turn
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.house_rules import RuleBook
from web.api.board import BoardJson
from web.api.director import (
    CalledLineJson,
    CameraBriefJson,
    DirectorMatchJson,
    MatchBriefJson,
    QueuedJson,
)
from web.ports.table import Snapshot
from web.views.board import board_json
from web.views.calls import rests_on
from web.views.score import illegal_play_title, score_json
from web.views.score_sheet import ScoreSheetView

_POINTS_PER_USBGF_BREAK = 6


def director_match_json(sheet: ScoreSheetView, lapses: list[Message]) -> DirectorMatchJson:
    match, calls = sheet.match, decisions.calls_on(sheet.match)
    called = sorted((each for each in _entries(match) if each.name in calls), key=lambda entry: -entry.id)
    return DirectorMatchJson(
        **asdict(score_json(match)),
        id=sheet.id,
        revision=len(match.events),
        silent=match.settings.silent,
        calls=[_called_line(sheet, entry, calls) for entry in called],
        doubts=[question.event.message for question in match.questions],
        lapses=lapses,
        decisions=sheet.decisions_json(),
        breaks=_breaks(match),
    )


def match_brief_json(sheet: ScoreSheetView, lapses: list[Message]) -> MatchBriefJson:
    score = score_json(sheet.match)
    return MatchBriefJson(
        id=sheet.id,
        names=score.names,
        score=score.score,
        terms=score.terms,
        headline=score.headline,
        clock=score.clock,
        winner=score.winner,
        calls=len(decisions.calls_on(sheet.match)),
        lapses=len(lapses),
    )


def camera_brief_json(now: Snapshot) -> CameraBriefJson:
    camera, match = now.camera, now.match
    if (
        trouble := now.trouble
        or (camera.problem if camera.source else None)
        or camera.mishap
        or camera.slowed
    ):
        return CameraBriefJson("trouble", trouble)
    if not camera.source:
        return CameraBriefJson("none", Message("director.no_camera", "No camera"))
    if match and (warning := next((each for each in match.warnings if each.until is None), None)):
        return CameraBriefJson("trouble", warning.message)
    if not camera.board_found and (match is None or match.settings.mode is ev.Mode.HANDS_FREE):
        return CameraBriefJson("trouble", Message("director.no_board", "The camera sees no board"))
    return CameraBriefJson("watching", Message("director.watching", "The camera is watching"))


def queued_json(table_id: int, sheet: ScoreSheetView) -> list[QueuedJson]:
    """The table's summons and its open call. A summons about that call stands for both."""
    match, queued = sheet.match, list[QueuedJson]()
    summons, called = match.summons, decisions.called_entry(match)
    if not (summons or called):
        return []
    calls = decisions.calls_on(match)
    common = (table_id, sheet.id, len(match.events), match.settings.names)
    if called:
        called_id = called.ids[-1] if isinstance(called, Turn) else called.id
        about = (_called_line(sheet, called, calls), _board(match, called))
        queued.append(QueuedJson("call", *common, match.events[called_id].at, _title(match, called), *about))
    if summons:
        entry = next((each for each in _entries(match) if each.name == summons.event.about), None)
        at = queued.pop().at if called and called.name == summons.event.about else summons.event.at
        title = _summoned(match, summons.event.player)
        line, board = (_called_line(sheet, entry, calls), _board(match, entry)) if entry else (None, None)
        queued.append(QueuedJson("summons", *common, at or summons.event.at, title, line, board))
    return queued


def _entries(match: Match) -> list[Turn | LoggedThrow]:
    return [*match.throws, *(turn for game in match.games for turn in game.turns)]


def _called_line(
    sheet: ScoreSheetView, entry: Turn | LoggedThrow, calls: Mapping[str, list[Message]]
) -> CalledLineJson:
    return CalledLineJson(
        **asdict(sheet.line(entry)),
        sentences=calls.get(entry.name, []),
        rests_on=rests_on(sheet.match, entry),
        may_overrule=entry.name in calls and entry.name not in decisions.overruled(sheet.match),
        is_play=isinstance(entry, Turn) and entry.roll is not None,
    )


def _board(match: Match, entry: Turn | LoggedThrow) -> BoardJson | None:
    """The position before a turn, with its play as arrows."""
    if isinstance(entry, LoggedThrow):
        return None
    return board_json(match, entry.before, entry.player, entry.stakes, entry.roll, arrows_of=entry)


def _title(match: Match, called: Turn | LoggedThrow) -> Message:
    if isinstance(called, Turn):
        return illegal_play_title(match, called)
    return Message("director.invalid_throw", "Invalid throw")


def _summoned(match: Match, player: Player | None) -> Message:
    if player is None:
        return Message("director.summoned", "The players call for you")
    return Message("director.summoned_by", "{player} calls for you", player=match.settings.names[player])


def _breaks(match: Match) -> list[Message]:
    names, length = match.settings.names, match.settings.length
    takers = [each.event.player for each in match.decisions if isinstance(each.event, ev.BreakGiven)]
    said = [
        Message.counted(
            "director.breaks_had",
            "{player} has had {count} break.",
            "{player} has had {count} breaks.",
            count=takers.count(player),
            player=names[player],
        )
        for player in Player
        if player in takers
    ]
    if match.settings.rules.book is RuleBook.USBGF and length:
        said.append(
            Message.counted(
                "director.usbgf_breaks",
                "At this length the USBGF is reported, at second hand, to allow {count} five-minute break.",
                "At this length the USBGF is reported, at second hand, to allow {count} five-minute breaks.",
                count=length // _POINTS_PER_USBGF_BREAK,
            )
        )
    return said
