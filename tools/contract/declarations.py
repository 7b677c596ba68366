"""The text of api.d.ts: every JSON route of the dashboard, and the JSON that reaches scripts otherwise."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from flask import Flask
from msgspec import Struct

import web
from referee.rules.house_rules import HouseRules
from tools.contract.typescript import TypeScriptWriter
from web.api.actions import Action
from web.api.camera import SeenJson
from web.api.common import ErrorJson
from web.api.match import DiceAnywhereJson, SettingsJson
from web.api.ruling import PageCaseJson
from web.app import BLUEPRINTS

PATH = Path(web.__file__).parent / "static" / "api.d.ts"

_HEADING = "// Generated from the types in web/api by `python -m tools.contract`. Do not edit it."
_HEADERS = {"Tableside-Seen": SeenJson}
_EMBEDDED = {  # By the data- attribute in which templates put it.
    "anywhere": DiceAnywhereJson,
    "case": PageCaseJson,
    "form": SettingsJson,
    "presets": dict[str, HouseRules],
}


def declarations() -> str:
    writer = TypeScriptWriter()
    writer.expression(ErrorJson)
    actions = "".join(f"\n  | {writer.expression(each)}" for each in get_args(Action))
    routes = {name: _route(writer, view) for name, view in json_routes()}
    embedded = {name: writer.expression(kind) for name, kind in _EMBEDDED.items()}
    headers = {name: writer.expression(kind) for name, kind in _HEADERS.items()}
    parts = [
        _HEADING,
        _interface("Routes", "Each JSON route, by method and path. An error is an ErrorJson.", routes),
        _interface("Embedded", "The JSON in the templates' data- attributes.", embedded),
        _interface("JsonHeaders", "The JSON in the headers of GET /api/picture.", headers),
        f"export type Action ={actions};",
        *writer.declarations,
    ]
    return "\n\n".join(parts) + "\n"


def json_routes() -> Iterator[tuple[str, Callable[..., Any]]]:
    """Each route that returns a Struct, named like "GET /api/matches/<match_id>", with its view."""
    app = Flask(__name__)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: (rule.rule, rule.endpoint)):
        view = app.view_functions[rule.endpoint]
        if rule.endpoint != "static" and _response(view) is not None:
            path = re.sub(r"<(?:[^>]*:)?(\w+)>", r"<\1>", rule.rule)
            for method in sorted(set(rule.methods or ()) - {"HEAD", "OPTIONS"}):
                yield f"{method} {path}", view


def _response(view: Callable[..., Any]) -> type[Struct] | None:
    returned = get_type_hints(getattr(view, "__wrapped__", lambda: None)).get("return")
    kind: type[Struct] | None = get_args(returned)[0] if get_origin(returned) is tuple else returned
    return kind


def _route(writer: TypeScriptWriter, view: Callable[..., Any]) -> str:
    body = get_type_hints(view, include_extras=True).get("body")
    if body is None:
        request = "undefined"
    elif get_origin(body) is Annotated:
        request = "Blob"
    else:
        request = "Action" if body == Action else writer.expression(body)
    return f"{{ body: {request}; response: {writer.expression(_response(view))} }}"


def _interface(name: str, comment: str, members: dict[str, str]) -> str:
    lines = "".join(f'  "{key}": {value};\n' for key, value in members.items())
    return f"/** {comment} */\nexport interface {name} {{\n{lines}}}"
