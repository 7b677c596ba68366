"""Rating a match, and keeping the engine's answers beside it in the store.

Answers are kept by their question, and the report is made from them afresh. So it cannot be out of date,
and after an edit the engine is asked only about the turns that changed.
"""

import threading
from contextlib import suppress

import msgspec

from referee import Match
from referee.messages import Message
from referee.record.silence import is_hushed
from referee.store.store import Store, StoreError
from tableside.analysis import engine
from tableside.analysis.engine import AnalysisError, OnProgress
from tableside.analysis.questions import EngineAnswer, EngineQuestion, asked
from tableside.analysis.report import report
from tableside.analysis.resignations import resignations
from web.ports.analyst import Analysis

ANSWERS = "analysis"  # The attachment that keeps them.
_METHOD = 1  # Raise it when the worker would answer differently, and kept answers are made again.


class _KeptAnswers(msgspec.Struct, frozen=True):
    method: int
    engine: str
    answers: dict[str, EngineAnswer]  # By the question's key.
    whole: bool  # Whether the engine has ever been through the whole match.


def analyse(match: Match, progress: OnProgress | None = None) -> Analysis:
    """Rate a match that is not stored. Raises AnalysisError."""
    questions, answers = _questions(match), dict[str, EngineAnswer]()
    name = engine.engine_name()
    _ask(questions, answers, progress)
    return report(match, answers, name)


def require_ended(match: Match, at_table: bool) -> None:
    """Raises AnalysisError for a match that is still being played: the rules bar aids during play.

    One that is not at the table has ended, however short its record: footage stops, and players go home.
    That does not hold under rules that allow no aids.
    """
    if is_hushed(match):
        raise AnalysisError(
            Message(
                "analysis.silent",
                "a silent match gets no analysis until it is over, or its silence is lifted",
            )
        )
    if (at_table and not match.is_over) or match.bars_aids:
        raise AnalysisError(
            Message(
                "analysis.during_play",
                "there is no analysis during play: finish the match, or end the session at the table",
            )
        )


def require_ratable(match: Match) -> None:
    """Raises AnalysisError for a match under tavla's bans, whose best plays the engine does not know."""
    if match.settings.rules.has_bans:
        raise AnalysisError(
            Message(
                "analysis.bans",
                "a match under tavla's bans cannot be rated: the engine would count plays that they forbid",
            )
        )


def kept_analysis(store: Store, match_id: int, match: Match) -> Analysis | None:
    """None until the engine has been asked about each turn as it now stands. Needs no engine."""
    kept = _kept(store, match_id)
    if match.settings.rules.has_bans:
        return None
    if kept.answers and all(question.key in kept.answers for _, _, question in asked(match)):
        return report(match, kept.answers, kept.engine)
    return None


def was_analysed(store: Store, match_id: int) -> bool:
    """Whether the engine has been through the whole match, as it once stood."""
    return _kept(store, match_id).whole


def analyse_stored(
    store: Store,
    match_id: int,
    match: Match,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
    gently: bool = False,
) -> Analysis:
    """Rate a stored match, and keep what was found, even if cut short. Raises AnalysisError."""
    questions = _questions(match)
    kept = _kept(store, match_id)
    is_whole = questions.keys() <= kept.answers.keys()
    if (is_whole or not engine.is_installed()) and (analysis := kept_analysis(store, match_id, match)):
        return analysis
    name = engine.engine_name()
    answers = {key: kept.answers[key] for key in questions if key in kept.answers and kept.engine == name}
    failure = None
    try:
        _ask(questions, answers, progress, cancel, gently)
    finally:
        try:
            content = _KeptAnswers(_METHOD, name, answers, kept.whole or len(answers) == len(questions))
            store.attach(match_id, ANSWERS, msgspec.json.encode(content))
        except StoreError as error:  # A full disk is no reason to withhold the figures.
            failure = error
    analysis = report(match, answers, name)
    if failure:
        analysis.notes.append(
            Message("analysis.not_kept", "This analysis could not be kept: {cause}.", cause=failure.message)
        )
    return analysis


def _questions(match: Match) -> dict[str, EngineQuestion]:
    require_ratable(match)
    questions = {question.key: question for _, _, question in asked(match)}
    if not any(question.after for question in questions.values()):
        raise AnalysisError(
            Message("analysis.no_plays", "there is nothing to analyse: the record holds no legal play")
        )
    return questions | {each.question.key: each.question for each in resignations(match)}


def _ask(
    questions: dict[str, EngineQuestion],
    answers: dict[str, EngineAnswer],
    progress: OnProgress | None,
    cancel: threading.Event | None = None,
    gently: bool = False,
) -> None:
    missing = [question for key, question in questions.items() if key not in answers]
    for question, answer in engine.answers(missing, cancel, gently):
        answers[question.key] = answer
        if progress:
            progress(len(answers), len(questions))


def _kept(store: Store, match_id: int) -> _KeptAnswers:
    with suppress(msgspec.DecodeError, UnicodeError):  # Missing or damaged, they are made again.
        kept = msgspec.json.decode(store.attachment(match_id, ANSWERS) or b"", type=_KeptAnswers)
        if kept.method == _METHOD:
            return kept
    return _KeptAnswers(_METHOD, "", {}, whole=False)
