"""The event's page, its name and results, and the hall's scoreboard."""

from datetime import UTC, datetime
from io import BytesIO

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from referee.club.event import Bye, round_in_words
from referee.club.results import byes_of, matches_of, results_csv, status_of
from referee.messages import Message
from referee.store.listing import Listing
from web import guards
from web.api.common import EmptyJson
from web.api.event import EventRequest, HallJson
from web.context import services
from web.routes.json_route import json_route
from web.routes.setup import form_after
from web.views.event.words import STATUS_WORDS, event_json
from web.views.invitations import hall_invitation

blueprint = Blueprint("event", __name__)

_NEWS_WAIT_S = 12.0
_MOST_RESULTS_SHOWN = 48
_MOST_EVENTS_SHOWN = 10


@blueprint.get("/event")
def page() -> str:
    """The form starts as the latest match at a table was played."""
    shared, event = services(), services().event.now
    tables, listing, pairing = shared.tables.all(), shared.matches.listing(), shared.host.pairing
    matches, byes = _results(event.name, listing)
    latest = max((each.table.now for each in tables), key=lambda now: now.match_id or 0)
    named = dict.fromkeys(listed.event for listed in listing if not listed.imported)
    return render_template(
        "event.html",
        event=event,
        all_tables=tables,
        results=[(each, STATUS_WORDS.get(status_of(each))) for each in matches[:_MOST_RESULTS_SHOWN]],
        more_results=max(len(matches) - _MOST_RESULTS_SHOWN, 0),
        byes=[bye for bye in byes if bye.round == event.round][-_MOST_RESULTS_SHOWN:],
        round_in_words=round_in_words,
        earlier=[name for name in named if name not in ("", event.name)][:_MOST_EVENTS_SHOWN],
        merges=shared.merges.all(),
        hall=hall_invitation(pairing) if pairing and guards.is_this_computer() else None,
        key=request.args.get("key"),
        **form_after(latest.match),
    )


@blueprint.app_template_global()
def event_in_words() -> Message | None:
    """The event's title; None with no event."""
    event = event_json(services().event.now)
    return event.title if event else None


@blueprint.post("/api/event")
@json_route
def name_event(body: EventRequest) -> EmptyJson:
    event = services().event
    with event.lock:
        event.save(replace(event.now, name=body.name, round=body.round))
    return EmptyJson()


@blueprint.get("/event/results.csv")
def results() -> ResponseReturnValue:
    name = request.args.get("event", services().event.now.name)
    content = results_csv(*_results(name, services().matches.listing()))
    return send_file(BytesIO(content), "text/csv", as_attachment=True, download_name="results.csv")


@blueprint.get("/hall")
def hall_page() -> str:
    return render_template("hall.html")


@blueprint.get("/api/hall")
@json_route
def hall() -> HallJson:
    shared = services()
    with shared.waiting_spectators.timeout(_NEWS_WAIT_S) as timeout_s:
        return shared.hall.wait(shared.tables, shared.event, request.args.get("after", ""), timeout_s)


def _results(event: str, listing: list[Listing]) -> tuple[list[Listing], list[Bye]]:
    shared, now = services(), datetime.now(UTC)
    byes = byes_of(event, shared.event.now.byes, now)
    return matches_of(event, listing, now), [
        replace(bye, name=shared.merges.name_of(bye.name)) for bye in byes
    ]
