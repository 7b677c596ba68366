"""A stored match for review, and the form for a match's settings."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from msgspec.structs import asdict

from referee import events as ev
from referee.events import Settings
from referee.messages import Message, joined
from referee.record.match import Match
from referee.record.trust import Trust
from referee.record.vouching import CHECK_TAGS
from web.api.match import ReviewMatchJson, SettingsJson, WarningJson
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
        warnings=_warnings_json(match, trust),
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


def _warnings_json(match: Match, trust: Trust) -> list[WarningJson]:
    timed = [turn for game in match.games for turn in game.turns if turn.t is not None]
    ends = list(accumulate((turn.play_t or turn.t or 0.0 for turn in timed), max))

    def first_turn_from(t: float) -> str | None:
        return timed[min(bisect_left(ends, t), len(timed) - 1)].name if timed else None

    return [WarningJson(w.code, w.t, w.until, w.message, first_turn_from(w.t)) for w in trust.warnings]
