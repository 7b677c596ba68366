"""Pairing phones, and the page that makes one the camera."""

from datetime import timedelta

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.messages import Message
from web import guards
from web.api.common import EmptyJson
from web.context import services
from web.errors import NotFoundError, NotPairedError
from web.routes.json_route import json_route
from web.serving.pairing import Pairing

blueprint = Blueprint("phones", __name__)


@blueprint.get("/pair/<any(camera, table):role>")
def pair(role: str) -> ResponseReturnValue:
    """Swap the QR code's key for a cookie, so that it does not stay in the address bar."""
    key = _pairing().player_key
    if not guards.same_key(request.args.get("key", ""), key):
        raise NotPairedError(
            Message(
                "pairing.old_code", "That QR code is out of date. Scan the one on the computer's set-up page."
            )
        )
    response = redirect(url_for("phones.camera_page" if role == "camera" else "live.table_page"))
    response.set_cookie(guards.COOKIE, key, timedelta(days=365), secure=True, httponly=True, samesite="Lax")
    return response


@blueprint.get("/camera")
def camera_page() -> str:
    return render_template("camera.html")


@blueprint.post("/api/unpair")
@json_route
def unpair() -> EmptyJson:
    _pairing().renew()
    return EmptyJson()


def _pairing() -> Pairing:
    if pairing := services().host.pairing:
        return pairing
    raise NotFoundError(
        Message("pairing.off", "Phones can connect only while Allow phones is on, in Set-up.")
    )
