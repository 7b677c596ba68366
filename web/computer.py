"""What only the person at the computer may do: let phones in, and quit."""

from dataclasses import replace
from typing import Protocol

from flask import Blueprint, Flask, abort, current_app

from web import guards
from web.boards import Json
from web.fields import Fields
from web.pairing import Pairing

blueprint = Blueprint("computer", __name__)


class Computer(Protocol):
    def allow_phones(self, is_allowed: bool) -> None:
        """Raises OSError, with a line for the user, if they cannot be let in."""

    def quit(self) -> None: ...


def mount(app: Flask, computer: Computer) -> None:
    app.extensions["computer"] = computer
    app.register_blueprint(blueprint)


def set_pairing(app: Flask, pairing: Pairing | None) -> None:
    """From the next request on. With None, only this computer is answered."""
    app.extensions["dashboard"] = replace(app.extensions["dashboard"], pairing=pairing)


@blueprint.app_context_processor
def _for_every_page() -> Json:
    return {"at_computer": guards.is_this_computer()}


@blueprint.before_request
def _only_at_the_computer() -> None:
    if not guards.is_this_computer():
        abort(403, "That can be done only at the computer that runs Tableside.")


@blueprint.post("/api/phones")
def allow_phones() -> Json:
    given = Fields.of_request()
    is_allowed = given.flag("allowed") if "allowed" in given else abort(400, "allowed must be true or false.")
    try:
        _computer().allow_phones(is_allowed)
    except OSError as error:
        abort(503, f"Phones cannot be let in: {error}.")
    return {"allowed": is_allowed}


@blueprint.post("/api/quit")
def stop() -> Json:
    _computer().quit()
    return {}


def _computer() -> Computer:
    computer: Computer = current_app.extensions["computer"]
    return computer
