"""One entry of the score sheet, opened: its board, photos and ruling, and how it can be corrected."""

from dataclasses import dataclass

from referee.record.games import Ending, Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Player, Stakes, Win
from referee.rules.notation import format_play
from referee.rules.position import Position, Roll
from web import silence
from web.views.board import Json, arrows_json, board_json
from web.views.score_sheet import Entry, ScoreSheetView

_ANSWERS = (TurnKind.TAKE, TurnKind.PASS, TurnKind.BEAVER)


@dataclass(frozen=True, slots=True)
class Draft:
    """A turn that is being made up: the first of a gap, or one to put in before an entry."""

    is_inserted: bool = False
    player: Player | None = None
    roll: Roll | None = None


def entry_json(sheet: ScoreSheetView, entry: Entry, draft: Draft) -> Json:
    line = sheet.line(entry)
    name = "" if line["player"] is None else sheet.match.settings.names[line["player"]]
    opened: Json = line | {
        "title": " · ".join(filter(None, (name, line["dice"], line["text"]))),
        "notes": [],
        "match": sheet.id,
        "revision": len(sheet.match.events),
        "names": sheet.match.settings.names,
    }
    if isinstance(entry, LoggedThrow):
        return opened | {"photos": _photos(sheet, {"The throw": entry.id}), "can": ["roll", "strike"]}
    opened |= _turn(sheet, entry) if isinstance(entry, Turn) else _result(sheet, entry)
    if draft.is_inserted:
        return opened | _inserted(sheet.match, entry, draft)
    if isinstance(entry, Turn) and entry.kind is TurnKind.GAP:
        opened["can"] += ["play"] * bool(draft.roll)
        return opened | _gap(sheet.match, entry, draft)
    return opened


def _turn(sheet: ScoreSheetView, turn: Turn) -> Json:
    match = sheet.match
    before, after = (
        board_json(match, position, turn.player, turn.stakes, turn.roll, turn.cube_value)
        for position in (turn.before, turn.after)
    )
    is_answer = turn.kind in _ANSWERS
    can = {
        "roll": turn.kind in (TurnKind.PLAY, TurnKind.GAP),
        "play": turn.kind is TurnKind.PLAY,
        "player": turn.kind in (TurnKind.PLAY, TurnKind.DOUBLE),
        "insert": not is_answer,
        "strike": turn.kind is not TurnKind.CLOSED_OUT,
        "dispute": silence.gives_rulings(match),
    }
    # A turn that was put in stands under another's id, and that one's photos are not of it.
    is_pictured = turn.t is not None or turn.play_t is not None
    photos: dict[str, int | None] = {"The roll" if turn.roll else "The board": turn.id}
    photos |= {f"Illegal play {n}": tried.play_id for n, tried in enumerate(turn.retracted, 1)}
    photos["After the play"] = turn.play_id
    notes = [f"Replayed: {tried.ruling.sentence}" for tried in turn.retracted if tried.ruling]
    notes += [turn.ruling.sentence] if turn.ruling and turn.ruling.sentence else []
    notes += [flag.sentence for flag in sheet.flags_on(turn) if flag.id == turn.id and not turn.misfit]
    plays = _plays(match, turn.before, turn.roll, turn.after, leave_out=turn.play_id is not None)
    return plays | {
        "likeliest": [
            {"dice": reading.roll.dice[:2], "play": format_play(reading.play)}
            for reading in silence.readings_of(match, turn)
        ],
        "is_gap": turn.kind is TurnKind.GAP,
        "roll": turn.roll and str(turn.roll),
        "before": before,
        "board": after | arrows_json(turn),
        "photos": _photos(sheet, photos) if is_pictured else [],
        "can": [name for name, allowed in can.items() if allowed],
        "answers": [kind for kind in _answers(turn.stakes) if kind is not turn.kind] if is_answer else [],
        "notes": notes,
        "confirmation": turn.ruling.sentence if turn.ruling and turn.ruling.legal else None,
    }


def _gap(match: Match, gap: Turn, draft: Draft) -> Json:
    fillings = silence.fillings_of(match, gap)
    first = fillings[0].player if fillings else gap.due
    player = next(each for each in (draft.player, first, gap.player) if each is not None)
    before, goal = (p if player is gap.player else p.swapped() for p in (gap.before, gap.after))
    offered = [
        {"dice": way.roll.dice[:2], "play": format_play(way.play), "turns_left": way.turns_left}
        for way in fillings
        if way.player is player
    ]
    return _drafted(match, before, player, gap.stakes, draft.roll, goal) | {"fillings": offered}


def _inserted(match: Match, entry: Turn | Game, draft: Draft) -> Json:
    if isinstance(entry, Turn):
        seer, position, due = entry.player, entry.before, entry.due
    elif entry.turns:
        last = entry.turns[-1]
        seer, position = last.player, last.after
        due = last.player if last.kind is TurnKind.SET_UP else last.player.other
    else:
        seer, position, due = Player.LIGHT, Position.start(), None
    player = next(each for each in (draft.player, due, seer.other) if each is not None)
    before = position if player is seer else position.swapped()
    drafted = _drafted(match, before, player, entry.stakes, draft.roll, before)
    return drafted | {
        "board": drafted["before"],
        "answers": _answers(entry.stakes),
        "notes": [],
        "photos": [],
    }


def _drafted(
    match: Match, before: Position, player: Player, stakes: Stakes, roll: Roll | None, near: Position
) -> Json:
    board = board_json(match, before, player, stakes, roll)
    return {"mover": player, "roll": roll and str(roll), "before": board} | _plays(match, before, roll, near)


def _plays(
    match: Match, before: Position, roll: Roll | None, near: Position, leave_out: bool = False
) -> Json:
    """A misreading is seldom far out, so the plays nearest to what was recorded come first."""
    plays = silence.plays_of(match, before, roll) if roll else {}
    if plays is None:
        return {}
    nearest = sorted(plays, key=lambda p: sum(abs(a - b) for a, b in zip(p.mover, near.mover, strict=True)))
    return {"plays": [format_play(plays[after]) for after in nearest if not (leave_out and after == near)]}


def _answers(stakes: Stakes) -> list[TurnKind]:
    may_beaver = stakes.rules.beavers and not stakes.length
    return (
        [kind for kind in _ANSWERS if kind is not TurnKind.BEAVER or may_beaver] if stakes.rules.cube else []
    )


def _result(sheet: ScoreSheetView, game: Game) -> Json:
    match = sheet.match
    last = game.turns[-1] if game.turns else None
    points = sorted({game.stakes.worth(win).points for win in Win})
    results = [
        {"label": f"{match.settings.names[winner]} wins {worth}", "winner": winner, "points": worth}
        for winner in Player
        for worth in points
    ]
    ending = game.result and game.result.ending
    can = {"result": ending is not Ending.BORNE_OFF, "insert": ending in (None, Ending.RESIGNED)}
    return {
        "board": last and board_json(match, last.after, last.player, game.stakes),
        "photos": _photos(sheet, {"The end": game.end_id}),
        "can": [name for name, allowed in can.items() if allowed],
        "results": results,
    }


def _photos(sheet: ScoreSheetView, captioned: dict[str, int | None]) -> list[Json]:
    urls = {caption: sheet.photo(event_id) for caption, event_id in captioned.items()}
    return [{"caption": caption, "url": url} for caption, url in urls.items() if url]
