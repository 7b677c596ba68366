"""Who may ask for what. Every request passes through `check` before it reaches a route."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, request

from referee.messages import Message
from web.context import services
from web.errors import ForbiddenError, MalformedRequestError, NotPairedError
from web.roles import Role, roles_for, route_name

COOKIE = "__Host-tableside"

_FOREIGN_HOST = Message(
    "guard.foreign_host", "Open Tableside by the address that it printed when it started."
)
_OTHER_SITE = Message("guard.other_site", "Pages of other sites cannot use Tableside.")
_NOT_DIRECTOR = Message(
    "guard.not_director", "This page needs the director's link, which Set-up shows before a silent match."
)
_NOT_PAIRED = Message(
    "guard.not_paired", "This device is not paired. Scan the QR code on the computer's set-up page."
)
ONLY_AT_COMPUTER = Message(
    "guard.only_at_computer", "That can be done only at the computer that runs Tableside."
)
_ONLY_THE_CAMERA = Message(
    "guard.only_the_camera",
    "This phone is paired as the camera, and has only the match at the table. "
    "For the others, scan the players' code under More screens, on the computer's set-up page.",
)

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def check() -> None:
    """Refuse the request unless it is from our own pages, and from a role that may make it."""
    if not _is_our_host():
        raise MalformedRequestError(_FOREIGN_HOST)
    if _is_from_another_site() and not is_feed_for_a_reader():
        raise ForbiddenError(_OTHER_SITE)
    held = _roles_held()
    if request.url_rule is None:  # Those who are paired are told that there is no such page.
        allowed = frozenset({Role.COMPUTER, Role.PLAYER, Role.CAMERA})
    else:
        allowed = roles_for(route_name(request.method, request.url_rule.rule))
    if _names_a_match_off_the_table():
        allowed -= {Role.CAMERA}
    if allowed & held:
        return
    if allowed == {Role.DIRECTOR}:
        raise NotPairedError(_NOT_DIRECTOR)
    if held & {Role.PLAYER, Role.CAMERA}:
        raise ForbiddenError(_ONLY_THE_CAMERA if Role.PLAYER in allowed else ONLY_AT_COMPUTER)
    raise NotPairedError(_NOT_PAIRED)


def may(route: str) -> bool:
    """Whether this device's role has a route, such as "GET /dice"."""
    return bool(roles_for(route) & _roles_held())


def paired_role(key: str) -> Role | None:
    """The role that a pairing code's key, or the cookie that keeps it, stands for."""
    pairing = services().host.pairing
    keys = {Role.PLAYER: pairing.player_key, Role.CAMERA: pairing.camera_key} if pairing else {}
    return next((role for role, own in keys.items() if _same_key(key, own)), None)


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


def _roles_held() -> set[Role]:
    held = {Role.STRANGER}
    if is_this_computer():
        held.add(Role.COMPUTER)
    if role := paired_role(request.cookies.get(COOKIE, "")):
        held.add(role)
    if pairing := services().host.pairing:
        links = {Role.SPECTATOR: pairing.spectator_key, Role.DIRECTOR: pairing.director_key}
        held.update(role for role, key in links.items() if _same_key(request.args.get("key", ""), key))
    return held


def _names_a_match_off_the_table() -> bool:
    named = ((request.view_args or {}).get("match_id"), request.args.get("match", type=int))
    return any(match_id is not None and not services().matches.is_live(match_id) for match_id in named)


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
