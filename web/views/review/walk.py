"""The walk through a match's doubts: where it stops, and what can be said at each stop."""

from collections.abc import Iterator

from msgspec.structs import asdict

from referee.messages import Message
from referee.record.games import Game, Turn, TurnKind
from referee.record.match import Question
from referee.record.vouching import obstacle
from referee.rules.cube import Player
from referee.rules.notation import format_play
from referee.rules.plays import Play
from referee.rules.position import Roll
from web import silence
from web.api.actions import AnswerAction, ConfirmAction, CorrectAction
from web.api.checking import OpenedStopJson, OptionJson, StopJson, WalkJson
from web.views.lines import Entry
from web.views.review.entry import nearest_plays
from web.views.review.match import review_json
from web.views.score_sheet import ScoreSheetView

_MOST_OTHERS = 6
_IT_IS_RIGHT = Message("check.right", "It is right")
_OTHER_ANSWERS = {
    TurnKind.TAKE: (TurnKind.PASS, Message("check.was_pass", "It was a pass")),
    TurnKind.PASS: (TurnKind.TAKE, Message("check.was_take", "It was a take")),
}


def walk_json(sheet: ScoreSheetView) -> WalkJson:
    """Settled entries stay in the walk, so that its progress is the record's and not one page's."""
    open_keys = {*sheet.trust.doubts, *(sheet.key_at(each.event.about) for each in sheet.match.questions)}
    stops = [
        StopJson(entry.name, place, entry.name not in open_keys)
        for place, entry in enumerate(sheet.entries)
        if entry.name in open_keys or _was_settled(sheet, entry)
    ]
    return WalkJson(
        **asdict(review_json(sheet)),
        stops=stops if silence.gives_rulings(sheet.match) else [],
        obstacle=obstacle(sheet.match, sheet.trust),
    )


def opened_stop_json(sheet: ScoreSheetView, key: str) -> OpenedStopJson:
    """A question on the cube comes before the turn's own doubt, and one on how the game ended after it."""
    match, entry = sheet.match, sheet.find(key)
    silence.require_rulings(match)
    asked = [each for each in match.questions if sheet.key_at(each.event.about) == key]
    opened = OpenedStopJson(sheet.title_over(entry), question=None, agree=None, others=[])
    on_the_cube = [each for each in asked if each.event.is_about_the_cube]
    if isinstance(entry, Turn) and not on_the_cube and (key in sheet.trust.doubts or not asked):
        if own := next((each for each in asked if each.event.about in entry.ids), None):
            opened.question, opened.others = own.event.message, [*_answers(sheet, own, with_the_record=False)]
        opened.agree = OptionJson(_leaving(entry), ConfirmAction(revision=len(match.events), entry=key))
        for option in _readings(sheet, entry):
            is_new = all(option.label != other.label for other in opened.others)
            if is_new and (entry.unknown_roll or len(opened.others) < _MOST_OTHERS):
                opened.others.append(option)
    elif asked:
        first = (on_the_cube or asked)[0]
        opened.question, opened.others = first.event.message, [*_answers(sheet, first, with_the_record=True)]
    return opened


def _leaving(turn: Turn) -> Message:
    """The label of the button that leaves a turn as it stands."""
    if turn.kind is TurnKind.GAP:
        return Message("check.leave_gap", "Leave the gap")
    return Message("check.leave_unknown", "Leave the roll unknown") if turn.unknown_roll else _IT_IS_RIGHT


def _was_settled(sheet: ScoreSheetView, entry: Entry) -> bool:
    if isinstance(entry, Turn):
        return entry.edit is not None or entry.name in sheet.trust.confirmed
    return isinstance(entry, Game) and entry.edit is not None


def _answers(sheet: ScoreSheetView, question: Question, with_the_record: bool) -> Iterator[OptionJson]:
    """`with_the_record` adds the answers that change nothing, for which a turn has "It is right"."""

    def option(label: Message, choice: int | None) -> OptionJson:
        action = AnswerAction(revision=len(sheet.match.events), question=question.id, choice=choice)
        return OptionJson(label, action)

    for index, choice in enumerate(question.event.choices):
        if choice.replacements or with_the_record:
            yield option(choice.message, index)
    if with_the_record:
        yield option(Message("check.cannot_tell", "I cannot tell"), None)


def _readings(sheet: ScoreSheetView, turn: Turn) -> Iterator[OptionJson]:
    """The likeliest other readings of a turn, or the turns with which a gap may have begun."""
    match, revision = sheet.match, len(sheet.match.events)

    def option(roll: Roll, play: Play, player: Player | None = None) -> OptionJson:
        moves = format_play(play)
        words = moves or Message("choice.no_move", "no move")
        label = Message("choice.play", "{roll}: {play}", roll=str(roll), play=words)
        if player is not None:
            name = match.settings.names[player]
            label = Message("check.players_turn", "{player}, {turn}", player=name, turn=label)
        dice = (roll.a, roll.b)
        return OptionJson(
            label, CorrectAction(revision=revision, entry=turn.name, dice=dice, play=moves, player=player)
        )

    if turn.kind is TurnKind.GAP:
        yield from (option(way.roll, way.play, way.player) for way in silence.fillings_of(match, turn))
    elif turn.kind in _OTHER_ANSWERS:
        answer, label = _OTHER_ANSWERS[turn.kind]
        yield OptionJson(label, CorrectAction(revision=revision, entry=turn.name, answer=answer))
    elif turn.roll:
        yield from (option(reading.roll, reading.play) for reading in silence.readings_of(match, turn))
        if roll := turn.known_roll:  # The pictures often show the dice plainly where the board was not clear.
            plays = nearest_plays(match, turn.before, roll, turn.after, turn.play_id is not None) or []
            yield from (option(roll, play) for play in plays[:_MOST_OTHERS])
