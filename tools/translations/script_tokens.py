"""Enough of JavaScript's grammar to find its strings, and the brackets round them."""

import re
from dataclasses import dataclass, field

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_TOKEN = re.compile(
    rf"(?P<space>\s+|//.*|/\*[\s\S]*?\*/)|(?P<string>{_STRING})|(?P<name>[\w$]+)|(?P<sign>[=!]==|=>|\+=|.)"
)
_PATTERN = re.compile(r"/(?![/*])(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+/")
_TEMPLATE_TEXT = re.compile(r"((?:\\.|[^`\\])*?)(`|\$\{)")


@dataclass
class ScriptToken:
    kind: str  # "string", "template", "name" or "sign".
    text: str  # A string's has no quotes, and a template's has `${}` for each expression.
    expressions: list[list["ScriptToken"]] = field(default_factory=list)


def tokens_of(source: str, at: int = 0) -> tuple[list[ScriptToken], int]:
    """The tokens up to the end, or to a brace that closes none of them; and the place after that."""
    tokens: list[ScriptToken] = []
    depth = 0
    while found := _TOKEN.match(source, at):
        is_value_due = not tokens or (tokens[-1].kind == "sign" and tokens[-1].text not in ")]")
        if is_value_due and (pattern := _PATTERN.match(source, at)):
            at = pattern.end()
            continue
        at, kind, text = found.end(), found.lastgroup or "", found[0]
        depth += {"{": 1, "}": -1}.get(text, 0)
        if depth < 0:
            break
        if text == "`":
            template, at = _template(source, at)
            tokens.append(template)
        elif kind != "space":
            tokens.append(ScriptToken(kind, text[1:-1] if kind == "string" else text))
    return tokens, at


def _template(source: str, at: int) -> tuple[ScriptToken, int]:
    token = ScriptToken("template", "")
    while found := _TEMPLATE_TEXT.match(source, at):
        token.text, at = token.text + found[1], found.end()
        if found[2] == "`":
            break
        expression, at = tokens_of(source, at)
        token.text += "${}"
        token.expressions.append(expression)
    return token, at
