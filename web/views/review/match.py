"""A stored match for review, and the form for a match's settings."""

from msgspec.structs import asdict

from referee.events import Settings
from web.api.match import ReviewMatchJson, SettingsJson
from web.views.score_sheet import ScoreSheetView


def review_json(sheet: ScoreSheetView) -> ReviewMatchJson:
    match = sheet.match
    return ReviewMatchJson(
        **asdict(sheet.json()),
        settings=settings_json(match.settings),
        unfinished_line=sheet.line(match.game) if match.game else None,
    )


def settings_json(settings: Settings) -> SettingsJson:
    light, dark = (
        "" if name == default else name
        for name, default in zip(settings.names, Settings().names, strict=True)
    )
    return SettingsJson(
        names=settings.names,
        given_names=(light, dark),
        length=settings.length,
        score=settings.score,
        post_crawford=settings.post_crawford,
        rules=settings.rules,
    )
