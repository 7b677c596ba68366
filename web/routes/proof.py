"""The proof: marked pictures, a turn played back, a turn's ruling as one page, and a misreading's report."""

from base64 import b64encode
from datetime import datetime
from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from referee.formats.ids import position_id, xgid
from referee.record.games import Game, LoggedThrow, Turn
from referee.record.history import history_of
from referee.record.match import Match
from referee.rules.house_rules import CallWindow, IllegalPlays, RollHalf
from referee.rules.situation import Situation
from web import silence
from web.context import services
from web.fields import Fields
from web.ports.matches import Shot
from web.views.board import Json
from web.views.score_sheet import Entry, ScoreSheetView

blueprint = Blueprint("proof", __name__)

_MOST_DAYS = 36_500


@blueprint.get("/api/matches/<int:match_id>/entries/<key>/pictures")
def pictures(match_id: int, key: str) -> Json:
    return pictures_json(services().sheet(match_id), key)


@blueprint.get("/api/matches/<int:match_id>/entries/<key>/film")
def film(match_id: int, key: str) -> Json:
    return film_json(services().sheet(match_id), key)


@blueprint.get("/api/matches/<int:match_id>/call/pictures")
def call_pictures(match_id: int) -> Json:
    matches = services().matches
    match = matches.match(match_id)
    shots = matches.proofs.pictures(match_id, match, match.call) if match.call else []
    return {"pictures": [*map(_shot_json, shots)]}


@blueprint.get("/matches/<int:match_id>/entries/<key>/ruling.html")
def page(match_id: int, key: str) -> ResponseReturnValue:
    sheet = services().sheet(match_id)
    silence.require_rulings(sheet.match)
    return saved_page(sheet, key)


@blueprint.get("/api/matches/<int:match_id>/pictures")
def size(match_id: int) -> Json:
    matches = services().matches
    matches.match(match_id)
    return {"bytes": matches.proofs.size(match_id)}


@blueprint.delete("/api/matches/<int:match_id>/pictures")
def clear(match_id: int) -> Json:
    matches = services().matches
    matches.match(match_id)
    matches.proofs.clear(match_id)
    return {}


@blueprint.delete("/api/pictures")
def clear_old() -> Json:
    """Of every match that has not changed for `days`, but for the one at the table."""
    matches, days = services().matches, min(Fields.of_request().number("days"), _MOST_DAYS)
    now, freed = datetime.now().astimezone(), 0
    for each in matches.listing():
        if not each.damaged and not matches.is_live(each.id) and (now - each.updated).days >= days:
            freed += matches.proofs.size(each.id)
            matches.proofs.clear(each.id)
    return {"bytes": freed}


@blueprint.get("/matches/<int:match_id>/report.zip")
def report(match_id: int) -> ResponseReturnValue:
    matches = services().matches
    match = matches.match(match_id)
    silence.require_rulings(match)  # The sightings say which dice were cocked.
    content = matches.proofs.report(match_id, match, request.args.get("note", ""), "photos" in request.args)
    return send_file(BytesIO(content), "application/zip", True, f"misreading-{match_id}.zip")


def pictures_json(sheet: ScoreSheetView, key: str) -> Json:
    entry, proofs = sheet.find(key), sheet.matches.proofs
    return {
        "pictures": [*map(_shot_json, proofs.pictures(sheet.id, sheet.match, entry))],
        "has_film": len(proofs.film(sheet.id, entry)) > 1,
        "has_page": not isinstance(entry, Game) and silence.gives_rulings(sheet.match),
    }


def film_json(sheet: ScoreSheetView, key: str) -> Json:
    entry = sheet.find(key)
    return {
        "pictures": [*map(_shot_json, sheet.matches.proofs.film(sheet.id, entry))],
        "moments": _moments(entry),
    }


def saved_page(sheet: ScoreSheetView, key: str) -> ResponseReturnValue:
    """One file that needs no script, no server and no other file."""
    entry, match, proofs = sheet.find(key), sheet.match, sheet.matches.proofs
    if isinstance(entry, Game):
        abort(404, "A result has no ruling of its own. Choose a turn or a throw.")
    game = next((g for g in reversed(match.games) if g.start_id <= entry.id), None)
    text = render_template(
        "saved_ruling.html",
        match=match,
        game=game,
        line=sheet.line(entry),
        turn=entry if isinstance(entry, Turn) else None,
        throw=entry if isinstance(entry, LoggedThrow) else None,
        flags=sheet.flags_on(entry) if isinstance(entry, Turn) else [],
        pictures=proofs.pictures(sheet.id, match, entry),
        film=proofs.film(sheet.id, entry),
        facts=_facts(match, entry),
        history=history_of(match, entry),
        saved=datetime.now().astimezone(),
        base64=lambda jpeg: b64encode(jpeg).decode(),
        when=_when,
    )
    return send_file(BytesIO(text.encode()), "text/html", True, f"match-{sheet.id}-{key}.html")


def _facts(match: Match, entry: Turn | LoggedThrow) -> list[tuple[str, str]]:
    """What a director needs to rule afresh: the position, and the house rules that bear on it."""
    rules = match.settings.rules
    if isinstance(entry, LoggedThrow):
        half = (
            "either half"
            if rules.roll_half is RollHalf.EITHER
            else f"the roller's {rules.roll_half}-hand half"
        )
        on_checker = "counts" if rules.dice_on_checkers else "does not count"
        return [("House rule", f"Both dice must lie flat in {half}. A die on a checker {on_checker}.")]
    stakes, is_chosen = entry.stakes, rules.illegal_plays is IllegalPlays.CONDONE
    cube = stakes.cube
    case = Situation(
        entry.before,
        entry.player,
        entry.roll,
        cube.value,
        cube.owner,
        False,
        stakes.score,
        stakes.length,
        stakes.crawford,
    )
    remedy = "is replayed or let stand, as the opponent chooses," if is_chosen else "must be replayed"
    until = "rolls or doubles" if rules.call_window is CallWindow.UNTIL_ROLL else "has finished the next play"
    return [
        ("Position before", xgid(case)),
        ("Position ID after", position_id(entry.after)),
        ("House rule", f"An illegal play {remedy} if it is called before the opponent {until}."),
    ]


def _when(t: float | None, at: float | None) -> str:
    """The time of day, or else the time into the footage."""
    if at:
        return f"{datetime.fromtimestamp(at):%H:%M:%S}"
    return "" if t is None else f"{int(t // 60)}:{t % 60:04.1f}"


def _moments(entry: Entry) -> list[Json]:
    if not isinstance(entry, Turn) or entry.roll is None:
        return (
            [{"t": entry.event.t, "what": "The dice come to rest"}] if isinstance(entry, LoggedThrow) else []
        )
    times = [(entry.t, "The dice come to rest")]
    times += [(tried.play_t, "The illegal play ends") for tried in entry.retracted]
    return [{"t": t, "what": what} for t, what in (*times, (entry.play_t, "The turn ends")) if t is not None]


def _shot_json(shot: Shot) -> Json:
    return {"caption": shot.caption or "", "jpeg": b64encode(shot.jpeg).decode(), "t": shot.t, "at": shot.at}
