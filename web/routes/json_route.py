"""Routes whose annotations say what JSON they take and give."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec
from flask import jsonify, request
from flask.typing import ResponseReturnValue
from msgspec import Struct

from referee.messages import Message
from web.errors import MalformedRequestError


def json_route(view: Callable[..., Struct | tuple[Struct, int]]) -> Callable[..., ResponseReturnValue]:
    """Passes the view the request's `body`, if it has that parameter, and writes its answer as JSON.

    `body` is annotated with a RequestBody, a tagged union of them, or bytes with a SizeLimit.
    """
    kind = get_type_hints(view, include_extras=True).get("body")

    @wraps(view)
    def route(**arguments: object) -> ResponseReturnValue:
        answer = view(**arguments) if kind is None else view(body=_read_body(kind), **arguments)
        return (jsonify(answer[0]), answer[1]) if isinstance(answer, tuple) else jsonify(answer)

    return route


def _read_body(kind: Any) -> object:
    if get_origin(kind) is Annotated:
        request.max_content_length = get_args(kind)[1].most_bytes
        return request.get_data(cache=False)
    request.max_content_length = max(each.most_bytes for each in get_args(kind) or (kind,))
    try:
        return msgspec.convert(request.get_json(), kind)
    except RecursionError:
        message = Message("request.too_deep", "The request is nested too deeply.")
    except UnicodeEncodeError:
        message = Message("request.not_unicode", "A key or a choice holds a character that cannot be shown.")
    except msgspec.ValidationError as error:
        cause = Message.verbatim(str(error))
        message = Message("request.malformed", "The request is malformed. {cause}.", cause=cause)
    raise MalformedRequestError(message)
