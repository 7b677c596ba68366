"""Listing, adding, renaming and removing tables, and keeping each page to its own."""

from urllib.parse import parse_qs, quote, urlencode, urlsplit

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from web.api.common import EmptyJson
from web.api.tables import ListedTableJson, TableRequest, TablesJson
from web.context import services
from web.ports.tables import ListedTable
from web.roles import Role, roles_for, route_name
from web.routes.json_route import json_route

blueprint = Blueprint("tables", __name__)


@blueprint.get("/api/tables")
@json_route
def listing() -> TablesJson:
    return TablesJson([_listed_json(each) for each in services().tables.all()])


@blueprint.post("/api/tables")
@json_route
def add(body: TableRequest) -> tuple[ListedTableJson, int]:
    return _listed_json(services().tables.add(body.name)), 201


@blueprint.post("/api/tables/<int:table_id>")
@json_route
def rename(table_id: int, body: TableRequest) -> ListedTableJson:
    return _listed_json(services().tables.rename(table_id, body.name))


@blueprint.delete("/api/tables/<int:table_id>")
@json_route
def remove(table_id: int) -> EmptyJson:
    services().tables.remove(table_id)
    return EmptyJson()


@blueprint.before_app_request
def keep_to_the_table() -> ResponseReturnValue | None:
    """With several tables, lead a browser to an address that names the page's table.

    An address that names none takes that of the page that it was opened from. So no link, form or script has
    to remember the table, and a page's own requests read it from its address.
    """
    is_a_page = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if not (is_a_page and _is_about_one_of_several()):
        return None
    wanted = str(services().this_table.id)
    if not services().scope.is_table_named:
        wanted = _referrers_table() or wanted
    if request.args.get("table") == wanted:
        return None
    query = [(name, value) for name, value in request.args.items(multi=True) if name != "table"]
    return redirect(f"{quote(request.path)}?{urlencode([*query, ('table', wanted)])}")


@blueprint.app_context_processor
def _for_every_page() -> dict[str, object]:
    """`this_table` is None with only one table, and on a page that is about all of them or none."""
    tables = services().tables.all() if _is_about_one_of_several() else []
    this = next((each for each in tables if each.id == services().scope.table_id), None)
    return {"this_table": this, "tables": tables}


def _is_about_one_of_several() -> bool:
    """Whether there are several tables, and the request was let in to a route that a table's phones have."""
    if "scope" not in g or request.url_rule is None or not services().has_several_tables:
        return False
    roles = roles_for(route_name(request.method, request.url_rule.rule))
    return Role.PLAYER in roles and Role.STRANGER not in roles


def _referrers_table() -> str | None:
    if request.headers.get("Sec-Fetch-Site") != "same-origin":
        return None
    named = parse_qs(urlsplit(request.referrer or "").query).get("table", [])
    return next((str(each.id) for each in services().tables.all() if str(each.id) in named), None)


def _listed_json(listed: ListedTable) -> ListedTableJson:
    return ListedTableJson(listed.id, listed.name, listed.table.now.match_id)
