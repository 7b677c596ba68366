"""Who may ask for what. Every request passes through `check` before it reaches a route."""

import hmac
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, g, request

from referee.messages import Message
from web.context import Scope, services
from web.errors import ForbiddenError, MalformedRequestError, NotPairedError
from web.ports.errors import NoSuchTableError
from web.roles import FIRST_TABLE, Role, is_first_tables, roles_for, route_name

COOKIE = "__Host-tableside"

_FOREIGN_HOST = Message(
    "guard.foreign_host", "Open Tableside by the address that it printed when it started."
)
_OTHER_SITE = Message("guard.other_site", "Pages of other sites cannot use Tableside.")
_NOT_DIRECTOR = Message(
    "guard.not_director", "This page needs the director's link, which Set-up shows before a match."
)
_NOT_PAIRED = Message(
    "guard.not_paired", "This device is not paired. Scan the QR code on the computer's set-up page."
)
ONLY_AT_COMPUTER = Message(
    "guard.only_at_computer", "That can be done only at the computer that runs Tableside."
)
_ONLY_THE_CAMERA = Message(
    "guard.only_the_camera",
    "This phone is paired as the camera or the clock, and has only the match at the table. "
    "For the others, scan the players' code under More screens, on the computer's set-up page.",
)
_ANOTHER_TABLE = Message(
    "guard.another_table", "This phone is paired to one table, and that belongs to another."
)
_ONLY_THE_FIRST_TABLE = Message(
    "guard.only_first_table", "Videos and match files are added at the computer, or at the first table."
)

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Paired(NamedTuple):
    role: Role
    table_id: int


def check() -> None:
    """Refuse the request unless it is from our own pages, and from a role that may make it."""
    if not _is_our_host():
        raise MalformedRequestError(_FOREIGN_HOST)
    if _is_from_another_site() and not is_feed_for_a_reader():
        raise ForbiddenError(_OTHER_SITE)
    held = _roles_held(paired := _paired())
    if request.url_rule is None:  # Those who are paired are told that there is no such page.
        allowed = frozenset({Role.COMPUTER, Role.PLAYER, Role.CAMERA})
    else:
        allowed = roles_for(route_name(request.method, request.url_rule.rule))
    if _names_a_match_off_the_table():
        allowed -= {Role.CAMERA}
    if (granted := allowed & held) == {Role.STRANGER}:
        return
    if granted:
        is_confined = paired is not None and granted <= {paired.role, Role.STRANGER}
        if paired and is_confined:
            _keep_to(paired.table_id)
        g.scope = _scope(paired, is_confined)
        return
    if allowed == {Role.DIRECTOR}:
        raise NotPairedError(_NOT_DIRECTOR)
    if held & {Role.PLAYER, Role.CAMERA}:
        raise ForbiddenError(_ONLY_THE_CAMERA if Role.PLAYER in allowed else ONLY_AT_COMPUTER)
    raise NotPairedError(_NOT_PAIRED)


def may(route: str) -> bool:
    """Whether this device's role has a route, such as "GET /dice"."""
    held = _roles_held(paired := _paired())
    if paired and paired.table_id != FIRST_TABLE and is_first_tables(route):
        held.remove(paired.role)
    return bool(roles_for(route) & held)


def is_director() -> bool:
    return Role.DIRECTOR in _roles_held(None)


def paired_as(key: str) -> Paired | None:
    """The role and table that a pairing code's key, or the cookie that keeps it, stands for."""
    if key and (pairing := services().host.pairing):
        for table in services().unsilenced_tables.all():
            for role, own in pairing.table_keys(table.id).items():
                if _same_key(key, own):
                    return Paired(role, table.id)
    return None


def is_this_computer() -> bool:
    """Whether the request came by plain HTTP on loopback. Whatever comes by HTTPS counts as the network."""
    return not request.is_secure and _is_loopback(request.remote_addr or "")


def is_feed_for_a_reader() -> bool:
    """Whether a site that the user has named asks for the feed, which is all that it may ask for."""
    return request.endpoint == "live.scoreboard" and request.origin in services().allowed_origins


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _paired() -> Paired | None:
    return paired_as(request.cookies.get(COOKIE, ""))


def _roles_held(paired: Paired | None) -> set[Role]:
    held = {Role.STRANGER}
    if is_this_computer():
        held.add(Role.COMPUTER)
    if paired:
        held.add(paired.role)
    if pairing := services().host.pairing:
        links = {Role.SPECTATOR: pairing.spectator_key, Role.DIRECTOR: pairing.director_key}
        held.update(role for role, key in links.items() if _same_key(request.args.get("key", ""), key))
    return held


def _named_matches() -> list[int]:
    named = ((request.view_args or {}).get("match_id"), request.args.get("match", type=int))
    return [match_id for match_id in named if match_id is not None]


def _names_a_match_off_the_table() -> bool:
    return not all(map(services().unsilenced_matches.is_live, _named_matches()))


def _keep_to(table_id: int) -> None:
    """Refuse a phone's request if it names another table, or a match or a video that is another's."""
    if request.args.get("table", str(table_id)) != str(table_id):
        raise ForbiddenError(_ANOTHER_TABLE)
    route = route_name(request.method, request.url_rule.rule) if request.url_rule else ""
    if table_id != FIRST_TABLE and is_first_tables(route):
        raise ForbiddenError(_ONLY_THE_FIRST_TABLE)

    def require_own(matches: list[int]) -> None:
        if any(services().unsilenced_tables.home_of(match_id) != table_id for match_id in matches):
            raise ForbiddenError(_ANOTHER_TABLE)

    require_own(_named_matches())
    if (video := (request.view_args or {}).get("video")) and services().has_several_tables:
        require_own(services().videos.one(video).matches)


def _scope(paired: Paired | None, is_confined: bool) -> Scope:
    """The request's table is that of `?table`, of its match, or of its cookie; or else the first.

    To look at a match that is at a table is to look at that table, whichever page the link was on.
    """
    tables, given, named = services().unsilenced_tables.all(), request.args.get("table"), _named_matches()
    holder = next((each.id for each in tables if each.table.now.match_id in named), None)
    if holder and (given is None or request.method == "GET"):
        return Scope(holder, is_confined, is_table_named=True)
    if given is None:
        return Scope(paired.table_id if paired else FIRST_TABLE, is_confined, is_table_named=False)
    if given not in (str(each.id) for each in tables):
        raise NoSuchTableError(given[:20])
    return Scope(int(given), is_confined, is_table_named=True)


def _same_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(), key.encode())


def _is_our_host() -> bool:
    """Whether the Host header is ours. Another site can point its own name at this computer."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
        return host == "localhost" or ip_address(host).is_loopback or request.is_secure
    except ValueError:
        return False


def _is_from_another_site() -> bool:
    if request.origin is not None and request.origin != f"{request.scheme}://{request.host}":
        return True
    if request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none"):
        return False
    # Following a link is harmless: no GET changes anything, and the other site cannot read the page.
    return request.method != "GET" or request.headers.get("Sec-Fetch-Dest") != "document"


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
