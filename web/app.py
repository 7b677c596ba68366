"""The dashboard's factory."""

import mimetypes
from typing import Any

from flask import Flask, Request, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound, RequestEntityTooLarge

from referee.formats import MAX_FILE_BYTES
from referee.messages import InputError, Message, MessageError, message_of
from referee.store.store import StoreError
from web import guards, words
from web.api.common import ErrorJson
from web.context import Services
from web.errors import ForbiddenError, MalformedRequestError, NotFoundError, NotPairedError, UnavailableError
from web.ports.errors import ConflictError, NoRoomError, NoSuchMatchError, NoSuchTableError
from web.routes import (
    actions,
    allowed_origins,
    analysis,
    clock,
    director,
    event,
    fairness,
    host,
    live,
    matches,
    phones,
    players,
    proof,
    put_back,
    review,
    rounds,
    ruling,
    ruling_photo,
    setup,
    tables,
    videos,
)

BLUEPRINTS = (
    actions.blueprint,
    allowed_origins.blueprint,
    analysis.blueprint,
    clock.blueprint,
    director.blueprint,
    event.blueprint,
    fairness.blueprint,
    host.blueprint,
    live.blueprint,
    matches.blueprint,
    phones.blueprint,
    players.blueprint,
    proof.blueprint,
    put_back.blueprint,
    review.blueprint,
    rounds.blueprint,
    ruling.blueprint,
    ruling_photo.blueprint,
    setup.blueprint,
    tables.blueprint,
    videos.blueprint,
)
# Any other exception is a bug: Flask logs it with its traceback, and raises InternalServerError.
_STATUS: dict[type[MessageError], int] = {
    MalformedRequestError: 400,
    NotPairedError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    NoSuchMatchError: 404,
    NoSuchTableError: 404,
    ConflictError: 409,
    InputError: 422,
    StoreError: 503,
    UnavailableError: 503,
    NoRoomError: 507,
}
_FAULT = Message(
    "request.fault",
    "The server encountered an internal error and was unable to complete your request. "
    "Either the server is overloaded or there is an error in the application.",
)
# Windows lets any program change these in the registry, and browsers refuse a script of another type.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _LimitedRequest(Request):
    def get_data(self, *arguments: Any, **options: Any) -> Any:
        """The body. A chunked one over the limit is refused, where Werkzeug would silently cut it off."""
        data = super().get_data(*arguments, **options)
        if self.content_length is None and len(data) == self.max_content_length and self.input_stream.read(1):
            raise RequestEntityTooLarge
        return data

    def on_json_loading_failed(self, e: ValueError | None) -> Any:
        if e is None:  # The content type is not JSON's.
            return super().on_json_loading_failed(e)
        cause = Message.verbatim(str(e))
        raise MalformedRequestError(
            Message("request.not_json", "The request is not JSON: {cause}.", cause=cause)
        )


def create_app(services: Services) -> Flask:
    for ending, kind_of_file in _STATIC_TYPES.items():
        mimetypes.add_type(kind_of_file, ending)
    app = Flask(__name__)
    app.request_class = _LimitedRequest
    app.config["MAX_CONTENT_LENGTH"] = MAX_FILE_BYTES  # The largest body of all; other routes take less.
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    words.install(app)
    app.extensions["tableside"] = services
    app.before_request(guards.check)
    app.after_request(guards.add_headers)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    for kind in _STATUS:
        app.register_error_handler(kind, _explain)
    app.register_error_handler(HTTPException, _explain_http)
    return app


def _explain(error: MessageError) -> ResponseReturnValue:
    return _error_response(
        error.message, next(_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS)
    )


def _explain_http(error: HTTPException) -> ResponseReturnValue:
    """Answer an error that Flask or Werkzeug raised."""
    if isinstance(error, RequestEntityTooLarge):
        most = request.max_content_length or 0
        message = Message("request.over_limit", "That is over the limit of {most:,} bytes.", most=most)
    elif request.url_rule is None and isinstance(error, NotFound):
        message = Message("request.no_such_page", "There is no such page.")
    else:  # Only a program meets Werkzeug's other errors.
        reason = (
            _FAULT if isinstance(error, InternalServerError) else message_of(error.description or error.name)
        )
        message = Message("request.failed", "{reason}", reason=reason)
    return _error_response(message, error.code or 500)


def _error_response(message: Message, status: int) -> ResponseReturnValue:
    sentence = Message("request.error", "{error:cap}", error=message)
    if request.path.startswith("/api/"):
        return jsonify(ErrorJson(sentence, message.code)), status
    return render_template("error.html", text=sentence, status=status), status
