"""What a caller could say of a match as it stands. Nothing that the play has overtaken is among it."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee import events as ev
from referee.messages import Message, joined
from referee.record.games import LoggedThrow, Stage, TurnKind
from referee.record.match import Match
from referee.record.trust import Trust, trust_of
from referee.rules.position import Roll
from referee.rules.roll_names import roll_name
from referee.rules.throws import Verdict
from web import silence
from web.api.caller import AnnouncementKind
from web.api.score import ScoreJson
from web.views.calls import call_json, early_remark
from web.views.decisions import decision_json
from web.views.latest_roll import latest_roll
from web.views.score import score_json
from web.views.score_sheet import ScoreSheetView


@dataclass(frozen=True, slots=True)
class Announcement:
    kind: AnnouncementKind
    subject: str  # The same for as long as it is about the same thing. An entry's is its name.
    event_id: int  # Of the event that it tells of.
    text: Message
    fact: object = None  # What it tells, where the words may change while that stays.

    @property
    def gist(self) -> object:
        """A subject is announced again only if this changes."""
        return self.text if self.fact is None else self.fact


def announcements(sheet: ScoreSheetView) -> list[Announcement]:
    """The most urgent first.

    A silent match has none: even a roll would be a ruling, as an invalid throw would go unsaid.
    """
    match = sheet.match
    if not silence.gives_rulings(match):
        return []
    score, trust = score_json(match), trust_of(match)
    if match.settings.silent:  # It is over, and its calls are old.
        return list(_results(match, score, trust))
    return [
        *_calls(sheet),
        *_rolls(match, score, trust),
        *_cube_actions(match, score, trust),
        *_decisions(match),
        *_results(match, score, trust),
        *(
            Announcement("question", f"question-{each.id}", each.id, each.event.message)
            for each in reversed(match.questions)
        ),
    ]


def _hedged(news: Message, is_guess: bool) -> Message:
    return Message("caller.perhaps", "Not certain: {news}", news=news) if is_guess else news


def _calls(sheet: ScoreSheetView) -> Iterator[Announcement]:
    match = sheet.match
    if call := call_json(sheet):
        text = Message("caller.call", "{title}. {sentence}", title=call.title, sentence=call.sentence)
        yield Announcement("call", f"call-{call.id}", call.id, text)
    if (remark := early_remark(match)) and match.log.fold.early:
        event_id, early = match.log.fold.early
        is_guess = isinstance(early, ev.Rolled) and (early.inferred or early.unknown)
        yield Announcement("call", f"early-{event_id}", event_id, _hedged(remark, is_guess))


def _rolls(match: Match, score: ScoreJson, trust: Trust) -> Iterator[Announcement]:
    if match.starter is not None and match.throws:
        throw = match.throws[-1]
        yield Announcement("play", throw.name, throw.id, score.headline)
    entry = latest_roll(match)
    if entry is None or any(question.event.about == entry.id for question in match.questions):
        return
    if isinstance(entry, LoggedThrow):
        if entry.event.verdict is not Verdict.INVALID:
            roll = Roll(*entry.event.values)
            text = _hedged(roll_name(roll), entry.event.verdict is Verdict.UNSURE)
            yield Announcement("play", entry.name, entry.id, text, roll)
    elif known := entry.known_roll:
        text = roll_name(known)
        if len(match.games[-1].turns) == 1 and not match.settings.rules.opening_rethrow:
            name = match.settings.names[entry.player]
            text = Message("caller.opens", "{player} starts: {roll}", player=name, roll=text)
        fact = entry.player, known
        yield Announcement("play", entry.name, entry.id, _hedged(text, trust.is_guess(entry)), fact)


def _cube_actions(match: Match, score: ScoreJson, trust: Trust) -> Iterator[Announcement]:
    """A pass is told with the game's result."""
    turn = match.game.turns[-1] if match.game and match.game.turns else None
    if turn is None or match.stage is Stage.CALLED:
        return
    if match.offer:
        text = score.headline
    elif turn.kind is TurnKind.TAKE:
        text = Message("caller.takes", "{player} takes", player=match.settings.names[turn.player])
    else:
        return
    yield Announcement("play", turn.name, turn.id, _hedged(text, trust.is_guess(turn)), text)


def _decisions(match: Match) -> Iterator[Announcement]:
    for decision in match.decisions:
        if (shown := decision_json(match, decision, None)).is_news:
            yield Announcement("play", decision.name, decision.id, shown.text)


def _results(match: Match, score: ScoreJson, trust: Trust) -> Iterator[Announcement]:
    """A game's result until the next is under way, and the score then or after a penalty."""
    end_id = max((game.end_id for game in match.games if game.end_id is not None), default=-1)
    result, scored = score.last_result, [each for each in match.decisions if each.is_scored]
    is_presumed = result is not None and result.game in trust.presumed
    has_result = result is not None and result.winner is not None and not _has_thrown_since(match, end_id)
    if result and has_result:
        yield Announcement("play", f"result-{end_id}", end_id, _hedged(result.text, is_presumed), result.text)
    is_penalised = bool(scored) and decision_json(match, scored[-1], None).is_news
    if has_result or is_penalised or match.is_over:
        event_id = max([end_id, *(each.id for each in scored)])
        text = _hedged(_standing(match, score), is_presumed)
        yield Announcement("play", f"score-{event_id}", event_id, text, (match.score, match.is_over))


def _has_thrown_since(match: Match, event_id: int) -> bool:
    return bool(match.throws) and match.throws[-1].id > event_id


def _standing(match: Match, score: ScoreJson) -> Message:
    (light, dark), (light_points, dark_points) = match.settings.names, match.score
    points = Message(
        "caller.score",
        "{light} {light_points}, {dark} {dark_points}.",
        light=light,
        light_points=light_points,
        dark=dark,
        dark_points=dark_points,
    )
    if match.is_over:
        return Message("caller.final", "{outcome}. {score}", outcome=score.headline, score=points)
    is_crawford_next = match.stakes.crawford and match.game is None
    return joined(points, Message("caller.crawford", "Crawford game.")) if is_crawford_next else points
