"""Every sentence that a page can show, as the source has it."""

import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGES = ("referee", "vision", "web", "tableside")

_COMMANDS = "tableside/commands/"  # What they print is always English.
_KEYWORDS: dict[str, Any] = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_EXTRACTORS: dict[str, tuple[str, dict[str, Any]]] = {
    ".html": ("jinja2.ext:babel_extract", {"silent": "false"}),
    ".js": ("javascript", {"parse_template_string": True, "jsx": False}),
}

_Sentence = tuple[str | None, str | tuple[str, ...]]  # The context, and the English in one form or two.


def extracted(checkout: Path = CHECKOUT) -> Catalog:
    """A catalogue with no translations. A message's code is its context, and its files say who needs it."""
    catalogue = Catalog()
    for path in sorted(path for package in PACKAGES for path in (checkout / package).rglob("*.*")):
        file = path.relative_to(checkout).as_posix()
        for context, english in _sentences(path, file):
            catalogue.add(english, context=context, locations=[(file, 0)])
    return catalogue


def message_calls(source: str) -> Iterator[ast.Call]:
    """Each `Message(...)` and `Message.counted(...)` in some Python."""
    for node in ast.walk(ast.parse(source)) if "Message" in source else ():
        match node:
            case ast.Call(ast.Name("Message") | ast.Attribute(ast.Name("Message"), "counted")):
                yield node


def _sentences(path: Path, file: str) -> Iterator[_Sentence]:
    if path.suffix == ".py" and not file.startswith(_COMMANDS):
        for call in sorted(message_calls(path.read_text("utf-8")), key=lambda call: call.lineno):
            code, *forms = map(ast.literal_eval, call.args)
            if any(words.strip() for form in forms for words, *_ in Formatter().parse(form)):
                yield code, forms[0] if len(forms) == 1 else tuple(forms)
    elif path.suffix in _EXTRACTORS:
        method, options = _EXTRACTORS[path.suffix]
        for _, english, _, context in extract_from_file(method, path, _KEYWORDS, options=options):
            yield context, english
