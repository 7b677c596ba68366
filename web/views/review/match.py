"""A stored match for review, and the form for a match's settings."""

from dataclasses import replace

from msgspec.structs import asdict

from referee import events as ev
from referee.events import Settings
from referee.messages import Message, joined
from referee.record.match import Match
from referee.record.trust import Trust
from referee.record.vouching import CHECK_TAGS
from referee.record.warnings import RecordWarning
from web.api.match import ReviewMatchJson, SettingsJson, WarningJson
from web.views.doubts import is_under
from web.views.score_sheet import ScoreSheetView


def review_json(sheet: ScoreSheetView) -> ReviewMatchJson:
    match, trust = sheet.match, sheet.trust
    tags = match.settings.tags
    return ReviewMatchJson(
        **asdict(sheet.json()),
        settings=settings_json(match.settings),
        unfinished_line=sheet.line(match.game) if match.game else None,
        turns=trust.turns,
        seen=trust.seen,
        doubts=dict(trust.doubts),
        warnings=[_warning_json(match, warning) for warning in trust.warnings],
        summary=_summary(match, trust),
        checked=trust.checked,
        details={name: tags[tag] for name, tag in CHECK_TAGS.items() if tag in tags},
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


def _summary(match: Match, trust: Trust) -> Message | None:
    if trust.checked:
        return Message("review.checked", "Every doubt was settled, and the score is the players' own.")
    sentences = []
    if any(isinstance(event, ev.Checked) for event in match.events):
        sentences.append(Message("review.check_lapsed", "This record is no longer marked as checked."))
    if doubts := replace(trust, warnings=()).summary:
        sentences.append(doubts)
    elif trust.warnings:
        sentences.append(Message("review.only_warnings", "No turn is in doubt, but some may be missing."))
    return joined(*sentences) if sentences else None


def _warning_json(match: Match, warning: RecordWarning) -> WarningJson:
    timed = [turn for game in match.games for turn in game.turns if turn.t is not None]
    under_or_after = (turn for turn in timed if is_under(warning, turn) or (turn.t or 0) >= warning.t)
    first = next(under_or_after, timed[-1] if timed else None)
    return WarningJson(warning.code, warning.t, warning.until, warning.message, first.name if first else None)
