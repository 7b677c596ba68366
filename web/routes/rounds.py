"""Setting the tables from a round's pairings: all of them, or none."""

from contextlib import ExitStack, suppress
from datetime import date

from flask import Blueprint
from msgspec.structs import replace

from referee.club.event import Bye, ClubEvent
from referee.messages import InputError, Message, MessageError, joined
from referee.record.match import Match
from referee.record.reports.identity import player_key
from web.api.event import LineProblemJson, RoundJson, RoundRequest
from web.context import services
from web.ports.errors import ConflictError
from web.routes.json_route import json_route
from web.routes.setup import read_terms
from web.views.event.round_plan import RoundPlan
from web.views.event.seating import TableNow, tables_now

blueprint = Blueprint("rounds", __name__)

_CHANGED = Message("round.changed", "The tables have changed meanwhile, so nothing was set. Look again.")


@blueprint.post("/api/event/preview")
@json_route
def preview(body: RoundRequest) -> RoundJson:
    plan = _plan(body)
    plan.find_near_misses()
    return plan.json()


@blueprint.post("/api/event/round")
@json_route
def set_round(body: RoundRequest) -> RoundJson:
    """A match that is at its table already stays, so the same request twice sets one round."""
    with services().event.lock:
        plan = _plan(body)
        if plan.problems:
            raise InputError(joined(*map(_in_words, plan.problems)))
        if body.plan not in (None, plan.digest) and not all(each.is_set for each in plan.matches):
            raise ConflictError(_CHANGED)
        agreed = (None, *(body.replace or ()))
        if busy := tuple(each.table.name for each in plan.matches if each.replaces not in agreed):
            raise ConflictError(
                Message(
                    "round.busy", "Nothing was set, as a match is unfinished here: {tables:and}.", tables=busy
                )
            )
        shown, ids = plan.json(), _carry_out(plan)
    for each in shown.matches:
        each.match = ids.get(each.table, each.match)
    return shown


def _plan(body: RoundRequest) -> RoundPlan:
    shared = services()
    event = shared.event.now
    if body.event:
        event = replace(event, name=body.event.name, round=body.event.round)
    chosen = {each.spelling: each.name for each in body.spellings or ()}
    return RoundPlan(
        "\n".join(body.lines),
        read_terms(body, event),
        event,
        tables_now(shared.tables.all()),
        shared.matches.listing(),
        lambda pasted: shared.merges.name_of(chosen.get(pasted, pasted)),
    )


def _carry_out(plan: RoundPlan) -> dict[int, int]:
    """Gives the new matches' ids by table. If any step fails, those before it are taken back."""
    shared, new = services(), [each for each in plan.matches if not each.is_set]
    ids: dict[int, int] = {}
    with ExitStack() as taking_back:
        taking_back.callback(shared.event.save, shared.event.now)
        shared.event.save(_with_byes(plan))
        # A table gets the lowest id that is free, so those below a wanted one are added too.
        while {each.table.id for each in new} - {each.id for each in shared.tables.all()}:
            taking_back.callback(shared.tables.remove, shared.tables.add("").id)
        for each in new:
            ids[each.table.id] = shared.matches.keep(Match(each.settings))
            taking_back.callback(shared.matches.delete, ids[each.table.id])
        for each in new:
            table = shared.tables.one(each.table.id).table
            if table.now.match_id != each.table.match_id:
                raise ConflictError(_CHANGED)
            table.seat(ids[each.table.id])
            taking_back.callback(_bring_back, each.table)
        taking_back.pop_all()
    return ids


def _bring_back(table: TableNow) -> None:
    if table.match_id is not None:
        with suppress(MessageError):  # The first failure is the one to tell. The match is under Matches.
            services().tables.one(table.id).table.seat(table.match_id)


def _with_byes(plan: RoundPlan) -> ClubEvent:
    """The event with the round's byes, less any earlier one in it of a player who is paired again."""
    event, today = plan.event, date.today()
    byes = [Bye(today, event.name, event.round, each.name) for each in plan.byes]
    named = {player_key(each.name) for each in plan.byes}
    if event.round:
        named |= {player_key(name) for each in plan.matches for name in each.settings.names}
    earlier = (
        bye
        for bye in event.byes
        if (bye.day, bye.event, bye.round) != (today, event.name, event.round)
        or player_key(bye.name) not in named
    )
    return replace(event, byes=(*earlier, *byes))


def _in_words(problem: LineProblemJson) -> Message:
    if problem.line is None:
        return problem.problem
    return Message(
        "round.line",
        "Line {number}, “{text}”: {problem:cap}",
        number=problem.line,
        text=problem.text,
        problem=problem.problem,
    )
