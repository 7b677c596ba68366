"""One entry of the score sheet, opened: its board, photos and ruling, and how it can be corrected."""

from referee.record.games import Ending, Game, LoggedThrow, Turn, TurnKind
from referee.rules.cube import Player, Win
from referee.rules.notation import format_play
from referee.rules.plays import legal_plays
from referee.rules.position import Roll
from web.boards import Json, arrows_json, board_json
from web.sheet import Entry, Sheet


def entry_json(sheet: Sheet, entry: Entry, gap_roll: Roll | None = None) -> Json:
    """`gap_roll` is the roll with which a gap is about to be filled."""
    line = sheet.line(entry)
    name = "" if line["player"] is None else sheet.match.settings.names[line["player"]]
    opened = line | {"title": " · ".join(filter(None, (name, line["dice"], line["text"]))), "notes": []}
    if isinstance(entry, Turn):
        return opened | _turn(sheet, entry, gap_roll)
    if isinstance(entry, LoggedThrow):
        return opened | {"photos": _photos(sheet, {"The throw": entry.id}), "can": ["roll", "strike"]}
    return opened | _result(sheet, entry)


def _turn(sheet: Sheet, turn: Turn, gap_roll: Roll | None) -> Json:
    match, roll = sheet.match, turn.roll or gap_roll
    is_offer = turn.kind in (TurnKind.DOUBLE, TurnKind.BEAVER, TurnKind.TAKE)
    before, after = (
        board_json(match, position, turn.player, turn.stakes, roll, turn.cube_value if is_offer else None)
        for position in (turn.before, turn.after)
    )
    takes_play = roll is not None and (turn.play_id is not None or turn.kind is TurnKind.GAP)
    can = {
        "roll": turn.kind in (TurnKind.PLAY, TurnKind.GAP),
        "play": takes_play,
        "swap": turn.kind in (TurnKind.TAKE, TurnKind.PASS),
        "strike": turn.kind is not TurnKind.CLOSED_OUT,
        "dispute": not sheet.is_hushed,
    }
    photos: dict[str, int | None] = {"The roll" if turn.roll else "The board": turn.id}
    photos |= {f"Illegal play {n}": tried.play_id for n, tried in enumerate(turn.retracted, 1)}
    photos["After the play"] = turn.play_id
    opened = {
        "is_gap": turn.kind is TurnKind.GAP,
        "roll": roll and str(roll),
        "before": before,
        "board": after | arrows_json(turn),
        "photos": _photos(sheet, photos),
        "can": [name for name, allowed in can.items() if allowed],
    }
    if sheet.is_hushed:
        return opened
    notes = [f"Replayed: {tried.ruling.sentence}" for tried in turn.retracted if tried.ruling]
    notes += [turn.ruling.sentence] if turn.ruling else []
    notes += [flag.sentence for flag in match.flags if flag.id == turn.id]
    plays = legal_plays(turn.before, roll) if roll and takes_play else {}
    # A misreading is seldom far out, so the plays nearest to what was recorded come first.
    nearest = sorted(
        plays, key=lambda p: sum(abs(a - b) for a, b in zip(p.mover, turn.after.mover, strict=True))
    )
    others = [format_play(plays[result]) for result in nearest if result != turn.after or not turn.play]
    return opened | {"notes": notes, "plays": others}


def _result(sheet: Sheet, game: Game) -> Json:
    match = sheet.match
    last = game.turns[-1] if game.turns else None
    points = sorted({game.stakes.worth(win).points for win in Win})
    results = [
        {"label": f"{match.settings.names[winner]} wins {worth}", "winner": winner, "points": worth}
        for winner in Player
        for worth in points
    ]
    return {
        "board": last and board_json(match, last.after, last.player, game.stakes),
        "photos": _photos(sheet, {"The end": game.end_id}),
        "can": [] if game.result and game.result.ending is Ending.BORNE_OFF else ["result"],
        "results": results,
    }


def _photos(sheet: Sheet, captioned: dict[str, int | None]) -> list[Json]:
    urls = {caption: sheet.photo(event_id) for caption, event_id in captioned.items()}
    return [{"caption": caption, "url": url} for caption, url in urls.items() if url]
