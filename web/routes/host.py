"""What only the person at the computer may do: let phones in, unpair them, and quit."""

from flask import Blueprint

from referee.messages import Message, MessageError
from web import guards
from web.api.common import EmptyJson
from web.api.host import PhonesJson
from web.api.requests import PhonesRequest
from web.context import services
from web.errors import NotFoundError, UnavailableError
from web.routes.json_route import json_route
from web.routes.phones import PHONES_ARE_OFF

blueprint = Blueprint("host", __name__)


@blueprint.app_context_processor
def _for_every_page() -> dict[str, object]:
    return {"at_computer": guards.is_this_computer(), "may": guards.may}


@blueprint.post("/api/phones")
@json_route
def allow_phones(body: PhonesRequest) -> PhonesJson:
    try:
        services().host.allow_phones(body.allowed)
    except OSError as error:
        reason = error.message if isinstance(error, MessageError) else Message.verbatim(str(error))
        raise UnavailableError(
            Message("pairing.cannot_listen", "Phones cannot be let in: {reason}.", reason=reason)
        ) from error
    return PhonesJson(body.allowed)


@blueprint.post("/api/unpair")
@json_route
def unpair() -> EmptyJson:
    if not services().host.pairing:
        raise NotFoundError(PHONES_ARE_OFF)
    services().host.unpair()
    return EmptyJson()


@blueprint.post("/api/quit")
@json_route
def stop() -> EmptyJson:
    services().host.quit()
    return EmptyJson()
