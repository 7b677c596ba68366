"""What only the person at the computer may do: let phones in, and quit."""

from flask import Blueprint, abort

from web import guards
from web.context import services
from web.fields import Fields
from web.views.board import Json

blueprint = Blueprint("host", __name__)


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
        services().host.allow_phones(is_allowed)
    except OSError as error:
        abort(503, f"Phones cannot be let in: {error}.")
    return {"allowed": is_allowed}


@blueprint.post("/api/quit")
def stop() -> Json:
    services().host.quit()
    return {}
