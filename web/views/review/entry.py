"""One entry of the score sheet, opened: its board, photos and ruling, and how it can be corrected."""

from dataclasses import dataclass

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from referee.messages import Message
from referee.record.games import Ending, Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Player, Stakes, Win
from referee.rules.notation import format_play
from referee.rules.plays import Play
from referee.rules.position import Position, Roll
from web import silence
from web.api.entry import EntryJson, EntryTool, FillingJson, PhotoLinkJson, ReadingJson, ResultChoiceJson
from web.views.board import board_json
from web.views.calls import rests_on
from web.views.lines import Entry
from web.views.score_sheet import ScoreSheetView

_ANSWERS = (TurnKind.TAKE, TurnKind.PASS, TurnKind.BEAVER)


@dataclass(frozen=True, slots=True)
class TurnDraft:
    """A turn that is being made up: the first of a gap, or one to put in before an entry."""

    is_inserted: bool = False
    player: Player | None = None
    roll: Roll | None = None


def entry_json(sheet: ScoreSheetView, entry: Entry, draft: TurnDraft) -> EntryJson:
    match, line = sheet.match, sheet.line(entry)
    name = "" if line.player is None else match.settings.names[line.player]
    opened = EntryJson(
        **asdict(line),
        title=Message("entry.title", "{parts: · }", parts=tuple(filter(None, (name, line.dice, line.text)))),
        match=sheet.id,
        revision=len(match.events),
        names=match.settings.names,
        is_played=not (isinstance(entry, Turn) and entry.kind is TurnKind.PLAY and entry.play_id is None),
        notes=[],
        warnings=[],
        photos=[],
        can=[],
        rests_on=None if isinstance(entry, Game) or draft.is_inserted else rests_on(match, entry),
    )
    if isinstance(entry, LoggedThrow):
        opened.photos = _photos(sheet, [(Message("caption.throw", "The throw"), entry.id)])
        opened.can = ["roll", "strike"]
        return opened
    if isinstance(entry, Turn):
        _add_turn(opened, sheet, entry)
    else:
        _add_result(opened, sheet, entry)
    if draft.is_inserted:
        _add_insertion(opened, match, entry, draft)
    elif isinstance(entry, Turn) and entry.kind is TurnKind.GAP:
        _add_gap(opened, match, entry, draft)
    return opened


def _add_turn(opened: EntryJson, sheet: ScoreSheetView, turn: Turn) -> None:
    match, ruling, is_answer = sheet.match, turn.ruling, turn.kind in _ANSWERS
    roll = turn.known_roll
    opened.before = board_json(match, turn.before, turn.player, turn.stakes, roll, turn.cube_value)
    opened.board = board_json(
        match, turn.after, turn.player, turn.stakes, roll, turn.cube_value, arrows_of=turn
    )
    opened.roll = str(roll) if roll else None
    opened.is_roll_unknown = turn.unknown_roll
    opened.is_gap = turn.kind is TurnKind.GAP
    opened.photos = _turn_photos(sheet, turn)
    opened.plays = _plays(match, turn.before, roll, turn.after, leave_out=turn.play_id is not None)
    opened.likeliest = [
        ReadingJson(reading.roll.dice[:2], format_play(reading.play))
        for reading in silence.readings_of(match, turn)
    ]
    opened.answers = [kind for kind in _answers(turn.stakes) if kind is not turn.kind] if is_answer else []
    opened.can = _allowed(
        {
            "roll": turn.kind in (TurnKind.PLAY, TurnKind.GAP),
            "play": roll is not None,
            "player": turn.kind in (TurnKind.PLAY, TurnKind.DOUBLE),
            "insert": not is_answer,
            "strike": turn.kind is not TurnKind.CLOSED_OUT,
            "dispute": silence.gives_rulings(match),
        }
    )
    opened.notes = _notes(sheet, turn)
    opened.confirmation = ruling.message if ruling and ruling.legal and not turn.unknown_roll else None
    opened.warnings = [note for note in opened.notes if note != opened.confirmation]


def _notes(sheet: ScoreSheetView, turn: Turn) -> list[Message]:
    notes = [
        Message("entry.replayed", "Replayed: {ruling}", ruling=tried.ruling.message)
        for tried in turn.retracted
        if tried.ruling
    ]
    if (ruling := silence.ruling_of(turn)) and sheet.trust.is_suspected(turn):
        notes.append(Message("entry.suspected", "If it was read right: {ruling}", ruling=ruling.message))
    elif ruling and not turn.unknown_roll:
        notes.append(ruling.message)
    return notes + [flag.message for flag in sheet.flags_on(turn) if flag.id == turn.id and not turn.misfit]


def _turn_photos(sheet: ScoreSheetView, turn: Turn) -> list[PhotoLinkJson]:
    if turn.t is None and turn.play_t is None:  # If it was put in, its id and those photos are another's.
        return []
    first = Message("caption.roll", "The roll") if turn.roll else Message("caption.board", "The board")
    illegal = [
        (Message("caption.illegal_play", "Illegal play {number}", number=number), tried.play_id)
        for number, tried in enumerate(turn.retracted, 1)
    ]
    last = Message("caption.after_play", "After the play")
    return _photos(sheet, [(first, turn.id), *illegal, (last, turn.play_id)])


def _add_result(opened: EntryJson, sheet: ScoreSheetView, game: Game) -> None:
    match, names = sheet.match, sheet.match.settings.names
    last = game.turns[-1] if game.turns else None
    ending = game.result.ending if game.result else None
    opened.board = board_json(match, last.after, last.player, game.stakes) if last else None
    opened.photos = _photos(sheet, [(Message("caption.end", "The end"), game.end_id)])
    opened.can = _allowed(
        {"result": ending is not Ending.BORNE_OFF, "insert": ending in (None, Ending.RESIGNED)}
    )
    opened.results = [
        ResultChoiceJson(
            Message("button.result", "{player} wins {points}", player=names[winner], points=points),
            winner,
            points,
        )
        for winner in Player
        for points in sorted({game.stakes.worth(win).points for win in Win})
    ]


def _add_gap(opened: EntryJson, match: Match, gap: Turn, draft: TurnDraft) -> None:
    fillings = silence.fillings_of(match, gap)
    first = fillings[0].player if fillings else gap.due
    player = next(each for each in (draft.player, first, gap.player) if each is not None)
    before, goal = (p if player is gap.player else p.swapped() for p in (gap.before, gap.after))
    opened.before = board_json(match, before, player, gap.stakes, draft.roll)
    opened.mover, opened.roll = player, str(draft.roll) if draft.roll else None
    if (plays := _plays(match, before, draft.roll, goal)) is not UNSET:
        opened.plays = plays
    opened.fillings = [
        FillingJson(way.roll.dice[:2], format_play(way.play), way.turns_left)
        for way in fillings
        if way.player is player
    ]
    if draft.roll:
        opened.can.append("play")


def _add_insertion(opened: EntryJson, match: Match, entry: Turn | Game, draft: TurnDraft) -> None:
    if isinstance(entry, Turn):
        seen_from, position, due = entry.player, entry.before, entry.due
    elif entry.turns:
        last = entry.turns[-1]
        seen_from, position = last.player, last.after
        due = last.player if last.kind is TurnKind.SET_UP else last.player.other
    else:
        seen_from, position, due = Player.LIGHT, Position.start(), None
    player = next(each for each in (draft.player, due, seen_from.other) if each is not None)
    before = position if player is seen_from else position.swapped()
    opened.board = opened.before = board_json(match, before, player, entry.stakes, draft.roll)
    opened.mover, opened.roll = player, str(draft.roll) if draft.roll else None
    if (plays := _plays(match, before, draft.roll, before)) is not UNSET:
        opened.plays = plays
    opened.answers = _answers(entry.stakes)
    opened.notes, opened.warnings, opened.photos = [], [], []


def nearest_plays(
    match: Match, before: Position, roll: Roll, near: Position, leave_out: bool
) -> list[Play] | None:
    """The legal plays, those nearest to `near` first, since a misreading is seldom far out.

    A roll that cannot be played has the empty play. A match that bars aids gives None.
    """
    plays = silence.plays_of(match, before, roll)
    if plays is None:
        return None
    plays = plays or {before: Play()}
    nearest = sorted(plays, key=lambda p: sum(abs(a - b) for a, b in zip(p.mover, near.mover, strict=True)))
    return [plays[after] for after in nearest if not (leave_out and after == near)]


def _plays(
    match: Match, before: Position, roll: Roll | None, near: Position, leave_out: bool = False
) -> list[str] | UnsetType:
    plays = nearest_plays(match, before, roll, near, leave_out) if roll else []
    return UNSET if plays is None else [format_play(play) for play in plays]


def _answers(stakes: Stakes) -> list[TurnKind]:
    if not stakes.rules.cube:
        return []
    may_beaver = stakes.rules.beavers and not stakes.length
    return [kind for kind in _ANSWERS if kind is not TurnKind.BEAVER or may_beaver]


def _allowed(tools: dict[EntryTool, bool]) -> list[EntryTool]:
    return [tool for tool, is_allowed in tools.items() if is_allowed]


def _photos(sheet: ScoreSheetView, captioned: list[tuple[Message, int | None]]) -> list[PhotoLinkJson]:
    return [PhotoLinkJson(caption, url) for caption, event_id in captioned if (url := sheet.photo(event_id))]
