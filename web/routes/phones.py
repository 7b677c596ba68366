"""Pairing phones, and the page that makes one the camera."""

from datetime import timedelta

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.messages import Message
from web import guards
from web.context import services
from web.errors import NotFoundError, NotPairedError
from web.roles import Role

blueprint = Blueprint("phones", __name__)

PHONES_ARE_OFF = Message("pairing.off", "Phones can connect only while Allow phones is on, in Set-up.")

_PAGES = {"camera": "phones.camera_page", "clock": "clock.page", "table": "live.table_page"}


@blueprint.get("/pair/<any(camera, clock, table):role>")
def pair(role: str) -> ResponseReturnValue:
    """Swap the QR code's key for a cookie, so that it does not stay in the address bar.

    The key alone decides what the phone may do and where, and the address only which page it is led to.
    """
    if not services().host.pairing:
        raise NotFoundError(PHONES_ARE_OFF)
    key, held = request.args.get("key", ""), request.cookies.get(guards.COOKIE, "")
    if not (paired := guards.paired_as(key)):
        raise NotPairedError(
            Message(
                "pairing.old_code", "That QR code is out of date. Scan the one on the computer's set-up page."
            )
        )
    if guards.paired_as(held) == (Role.PLAYER, paired.table_id):
        key = held  # A player's phone stays one when it becomes that table's camera.
    response = redirect(url_for(_PAGES[role]))
    response.set_cookie(guards.COOKIE, key, timedelta(days=365), secure=True, httponly=True, samesite="Lax")
    return response


@blueprint.get("/camera")
def camera_page() -> str:
    return render_template("camera.html")
