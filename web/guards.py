"""Who may ask for what. Every request passes through `check` before it reaches a route."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, request

from referee.messages import Message
from web.context import services
from web.errors import ForbiddenError, MalformedRequestError, NotPairedError

COOKIE = "__Host-tableside"

_OPEN_TO_ALL = {"static", "phones.pair"}
_OPEN_TO_SPECTATORS = {"live.scoreboard_page", "live.scoreboard"}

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

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def check() -> None:
    """Refuse the request unless it is from our own pages and, over the network, from a paired phone."""
    pairing = services().host.pairing
    if not _is_our_host():
        raise MalformedRequestError(_FOREIGN_HOST)
    if _is_from_another_site() and not is_feed_for_a_reader():
        raise ForbiddenError(_OTHER_SITE)
    if request.blueprint == "director":  # The players sit at this computer, so it gets no pass.
        if pairing and same_key(request.args.get("key", ""), pairing.director_key):
            return
        raise NotPairedError(_NOT_DIRECTOR)
    if is_this_computer() or request.endpoint in _OPEN_TO_ALL:
        return
    if pairing and same_key(request.cookies.get(COOKIE, ""), pairing.player_key):
        return
    is_spectator = pairing and same_key(request.args.get("key", ""), pairing.spectator_key)
    if not (is_spectator and request.endpoint in _OPEN_TO_SPECTATORS):
        raise NotPairedError(_NOT_PAIRED)


def is_this_computer() -> bool:
    """Whether the request came by plain HTTP on loopback. Whatever comes by HTTPS counts as the network."""
    return not request.is_secure and _is_loopback(request.remote_addr or "")


def is_feed_for_a_reader() -> bool:
    """Whether a site that the user has named asks for the feed, which is all that it may ask for."""
    return request.endpoint == "live.scoreboard" and request.origin in services().allowed_origins


def same_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(), key.encode())


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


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
