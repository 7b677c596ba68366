"""Pairing phones, and the page that makes one the camera."""

from datetime import timedelta

import segno
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from web import guards, silence
from web.context import services
from web.serving.pairing import Pairing, own_addresses
from web.views.board import Json

blueprint = Blueprint("phones", __name__)


@blueprint.get("/pair/<any(camera, table):role>")
def pair(role: str) -> ResponseReturnValue:
    """Swap the QR code's key for a cookie, so that it does not stay in the address bar."""
    key = _pairing().player_key
    if not guards.same_key(request.args.get("key", ""), key):
        abort(401, "That QR code is out of date. Scan the one on the computer's set-up page.")
    response = redirect(url_for("phones.camera_page" if role == "camera" else "live.table_page"))
    response.set_cookie(guards.COOKIE, key, timedelta(days=365), secure=True, httponly=True, samesite="Lax")
    return response


@blueprint.get("/camera")
def camera_page() -> str:
    return render_template("camera.html")


@blueprint.post("/api/unpair")
def unpair() -> Json:
    _pairing().renew()
    return {}


def invitations() -> Json | None:
    """The links and QR codes of the set-up page, for the address that was picked there."""
    if (pairing := services().host.pairing) is None:
        return None
    addresses = own_addresses()
    address = next((own for own in addresses if own == request.args.get("address")), addresses[0])
    links = pairing.links(address)
    if not silence.gives_rulings(services().table.now.match):  # Or a player could fetch it in mid-match.
        del links["director"]
    codes = {
        role: Markup(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="QR code"))
        for role, link in links.items()
    }
    return {
        "addresses": addresses,
        "address": address,
        "links": links,
        "codes": codes,
        "fingerprint": pairing.fingerprint,
    }


def _pairing() -> Pairing:
    return services().host.pairing or abort(
        404, "Phones can connect only while Allow phones is on, in Set-up."
    )
