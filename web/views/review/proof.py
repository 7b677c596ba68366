"""An entry's marked pictures, and its frames played back."""

from collections.abc import Iterable

from referee.messages import Message
from referee.record.games import Game, LoggedThrow
from web import silence
from web.api.proof import CallPicturesJson, EntryPicturesJson, FilmJson, MomentJson, ShotJson
from web.ports.matches import Shot
from web.views.lines import Entry
from web.views.score_sheet import ScoreSheetView

_DICE_AT_REST = Message("moment.dice_at_rest", "The dice come to rest")


def _shots_json(shots: Iterable[Shot]) -> list[ShotJson]:
    return [ShotJson(shot.caption or "", shot.jpeg, shot.t, shot.at) for shot in shots]


def pictures_json(sheet: ScoreSheetView, key: str) -> EntryPicturesJson:
    entry, proofs = sheet.find(key), sheet.matches.proofs
    return EntryPicturesJson(
        pictures=_shots_json(proofs.pictures(sheet.id, sheet.match, entry)),
        has_film=len(proofs.film(sheet.id, entry)) > 1,
        has_page=not isinstance(entry, Game) and silence.gives_rulings(sheet.match),
    )


def call_pictures_json(sheet: ScoreSheetView) -> CallPicturesJson:
    match, proofs = sheet.match, sheet.matches.proofs
    if (call := match.call) is None:
        return CallPicturesJson([], has_film=False, has_page=False, entry=None)
    entry = match.called_play or next((throw for throw in match.throws[-1:] if throw.id == call.id), None)
    return CallPicturesJson(
        pictures=_shots_json(proofs.pictures(sheet.id, match, call)),
        has_film=entry is not None and len(proofs.film(sheet.id, entry)) > 1,
        has_page=entry is not None,
        entry=entry.name if entry else None,
    )


def film_json(sheet: ScoreSheetView, key: str) -> FilmJson:
    entry = sheet.find(key)
    return FilmJson(_shots_json(sheet.matches.proofs.film(sheet.id, entry)), _moments(entry))


def _moments(entry: Entry) -> list[MomentJson]:
    if isinstance(entry, LoggedThrow):
        return [MomentJson(entry.event.t, _DICE_AT_REST)]
    if isinstance(entry, Game) or entry.roll is None:
        return []
    illegal_end = Message("moment.illegal_play_ends", "The illegal play ends")
    moments = [
        MomentJson(entry.t, _DICE_AT_REST),
        *(MomentJson(tried.play_t, illegal_end) for tried in entry.retracted),
        MomentJson(entry.play_t, Message("moment.turn_ends", "The turn ends")),
    ]
    return [moment for moment in moments if moment.t is not None]
