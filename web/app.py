"""The dashboard's factory."""

import mimetypes
from typing import Any

from flask import Flask, Request, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from referee.formats import MAX_FILE_BYTES
from referee.messages import InputError
from referee.store.store import StoreError
from web import guards
from web.context import Services
from web.ports.errors import ConflictError, NoRoomError, NoSuchMatchError
from web.routes import (
    analysis,
    director,
    fairness,
    host,
    live,
    matches,
    phones,
    proof,
    put_back,
    review,
    ruling,
    ruling_photo,
    setup,
    videos,
)
from web.words import JsonProvider

_ROUTES = (
    analysis,
    director,
    fairness,
    host,
    live,
    matches,
    phones,
    proof,
    put_back,
    review,
    ruling,
    ruling_photo,
    setup,
    videos,
)
_STATUS = {
    ValueError: 422,
    InputError: 422,
    NoSuchMatchError: 404,
    ConflictError: 409,
    StoreError: 503,
    NoRoomError: 507,
}
# Windows lets any program change these in the registry, and browsers refuse a script of another type.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Request(Request):
    def get_data(self, *arguments: Any, **options: Any) -> Any:
        """A chunked body states no length, and Werkzeug would silently cut it off at the limit."""
        data = super().get_data(*arguments, **options)
        if self.content_length is None and len(data) == self.max_content_length and self.input_stream.read(1):
            raise RequestEntityTooLarge
        return data


def create_app(services: Services) -> Flask:
    for ending, kind_of_file in _STATIC_TYPES.items():
        mimetypes.add_type(kind_of_file, ending)
    app = Flask(__name__)
    app.json = JsonProvider(app)
    app.request_class = _Request
    app.config["MAX_CONTENT_LENGTH"] = MAX_FILE_BYTES  # The largest body of all; other routes take less.
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["tableside"] = services
    app.before_request(guards.check)
    app.after_request(guards.add_headers)
    for routes in _ROUTES:
        app.register_blueprint(routes.blueprint)
    for kind in (HTTPException, *_STATUS):
        app.register_error_handler(kind, _explain)
    return app


def _explain(error: Exception) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        text, status = f"That is over the limit of {request.max_content_length:,} bytes.", 413
    elif request.url_rule is None and isinstance(error, NotFound):
        text, status = "There is no such page.", 404
    elif isinstance(error, HTTPException):
        text, status = error.description or error.name, error.code or 500
    else:
        text, status = str(error), next(code for kind, code in _STATUS.items() if isinstance(error, kind))
    text = text[:1].upper() + text[1:]
    if request.path.startswith("/api/"):
        return {"error": text}, status
    return render_template("error.html", text=text, status=status), status
