"""Rating a match, and keeping the engine's answers beside it in the store.

Answers are kept by their question, and the report is made from them afresh. So it cannot be out of date,
and after an edit the engine is asked only about the turns that changed.
"""

import json
import threading
from contextlib import suppress

from referee import Match
from referee.record.silence import is_hushed
from referee.store.store import Store, StoreError
from tableside.analysis import engine
from tableside.analysis.engine import AnalysisError, Progress
from tableside.analysis.questions import Answer, Question, asked
from tableside.analysis.report import Analysis, report

_ATTACHMENT = "analysis"
_METHOD = 1  # Raise it when the worker would answer differently, and kept answers are made again.


def analyse(match: Match, progress: Progress | None = None) -> Analysis:
    """Rate a match that is not stored. Raises AnalysisError."""
    questions, answers = _questions(match), dict[str, Answer]()
    name = engine.engine_name()
    _ask(questions, answers, progress)
    return report(match, answers, name)


def require_ended(match: Match, at_table: bool) -> None:
    """Raises AnalysisError for a match that is still being played: the rules bar aids during play.

    One that is not at the table has ended, however short its record: footage stops, and players go home.
    """
    if is_hushed(match):
        raise AnalysisError("a silent match gets no analysis until it is over, or its silence is lifted")
    if at_table and not match.is_over:
        raise AnalysisError(
            "there is no analysis during play: finish the match, or end the session at the table"
        )


def kept_analysis(store: Store, match_id: int, match: Match) -> Analysis | None:
    """None until the engine has been asked about the record as it now stands. Needs no engine."""
    name, answers, _ = _kept(store, match_id)
    if answers and all(question.key in answers for _, _, question in asked(match)):
        return report(match, answers, name)
    return None


def was_analysed(store: Store, match_id: int) -> bool:
    """Whether the engine has been through the whole match, as it once stood."""
    return _kept(store, match_id)[2]


def analyse_stored(
    store: Store,
    match_id: int,
    match: Match,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
    gently: bool = False,
) -> Analysis:
    """Rate a stored match, and keep what was found, even if cut short. Raises AnalysisError."""
    questions = _questions(match)
    if analysis := kept_analysis(store, match_id, match):
        return analysis
    name, (kept_name, kept, was_whole) = engine.engine_name(), _kept(store, match_id)
    answers = {key: kept[key] for key in questions if key in kept and kept_name == name}
    failure = None
    try:
        _ask(questions, answers, progress, cancel, gently)
    finally:
        try:
            whole = was_whole or len(answers) == len(questions)
            content = {"method": _METHOD, "engine": name, "answers": answers, "whole": whole}
            store.attach(match_id, _ATTACHMENT, json.dumps(content, separators=(",", ":")).encode())
        except StoreError as error:  # A full disk is no reason to withhold the figures.
            failure = error
    analysis = report(match, answers, name)
    if failure:
        analysis["notes"].append(f"This analysis could not be kept: {failure}.")
    return analysis


def _questions(match: Match) -> dict[str, Question]:
    questions = {question.key: question for _, _, question in asked(match)}
    if not any(question.after for question in questions.values()):
        raise AnalysisError("there is nothing to analyse: the record holds no legal play")
    return questions


def _ask(
    questions: dict[str, Question],
    answers: dict[str, Answer],
    progress: Progress | None,
    cancel: threading.Event | None = None,
    gently: bool = False,
) -> None:
    missing = [question for key, question in questions.items() if key not in answers]
    for question, answer in engine.answers(missing, cancel, gently):
        answers[question.key] = answer
        if progress:
            progress(len(answers), len(questions))


def _kept(store: Store, match_id: int) -> tuple[str, dict[str, Answer], bool]:
    with suppress(ValueError, LookupError, TypeError):  # Damaged, they are simply made again.
        content = json.loads(store.attachment(match_id, _ATTACHMENT) or b"{}")
        if content["method"] == _METHOD:
            return content["engine"], dict(content["answers"]), bool(content["whole"])
    return "", {}, False
