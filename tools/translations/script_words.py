"""Finding a script's words that are written past the catalogue, by how and where they stand."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass

from tools.translations.script_tokens import ScriptToken, tokens_of

_LITERAL_ARGUMENTS = {"_": 1, "ngettext": 2, "pgettext": 2}
_FIRST_CHILD = {"el": 2, "svg": 2, "show": 1}
_READ_OUT = {"aria-label", "aria-valuetext", "title", "alt", "placeholder", "textContent", "ariaLabel"}
_KEYS = {"Enter", "Escape", "Backspace", "Tab", "Home", "End", "Delete", "Space", "Key", "Files"}
_TAGS = {
    "a",
    "button",
    "dialog",
    "form",
    "img",
    "input",
    "main",
    "select",
    "summary",
    "svg",
    "textarea",
    "video",
}
_WORD = re.compile(r"(?<!\S)[(“]?([A-Za-z][a-z']*)[.,:;?!…)”]*(?!\S)")
_NOTHING = ScriptToken("", "")


@dataclass
class _Bracket:
    function: str  # Empty unless it opens a call.
    sign: str
    argument: int = 0
    key: str = ""  # The property that is being given a value.


def in_script(source: str, classes: Set[str]) -> Iterator[str]:
    """`classes` are those of the style sheets. A string that only lists some is no sentence."""
    return _in_tokens(tokens_of(source)[0], classes)


def _in_tokens(tokens: list[ScriptToken], classes: Set[str]) -> Iterator[str]:
    stack = [_Bracket("", "{")]
    for before, token, after in zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False):
        inner = stack[-1]
        if token.kind == "sign":
            _follow(stack, before, token.text)
        elif inner.argument < _LITERAL_ARGUMENTS.get(inner.function, 0):
            if token.kind != "string":
                yield f"words that are not literal: {token.text}"
        elif token.kind in ("string", "template"):
            yield from (words for each in token.expressions for words in _in_tokens(each, classes))
            is_compared = before.text in ("===", "!==", "case") or after.text in ("===", "!==")
            is_for_programs = inner.function.endswith(("Error", "matchMedia")) or inner.key == "class"
            if not (is_compared or is_for_programs) and _reads_as_words(
                token.text, _is_shown(stack), classes
            ):
                yield token.text


def _follow(stack: list[_Bracket], before: ScriptToken, sign: str) -> None:
    inner = stack[-1]
    if sign in ("(", "[", "{"):
        stack.append(_Bracket(before.text if sign == "(" and before.kind == "name" else "", sign))
    elif sign in (")", "]", "}"):
        stack.pop()
    elif sign in (",", ";"):
        inner.argument, inner.key = inner.argument + 1, ""
    elif sign in (":", "=", "+=") and not inner.key and inner.sign == "{":
        inner.key = before.text


def _is_shown(stack: list[_Bracket]) -> bool:
    """Whether a string here goes straight onto the page, or into a sentence as a value."""
    inner = stack[-1]
    if inner.sign == "{":
        return inner.key in _READ_OUT or (len(stack) > 1 and stack[-2].function in _LITERAL_ARGUMENTS)
    if inner.function in ("button", "toast", "say", "confirm"):
        return inner.argument == 0
    return inner.function in _FIRST_CHILD and inner.argument >= _FIRST_CHILD[inner.function]


def _reads_as_words(text: str, is_shown: bool, classes: Set[str]) -> bool:
    words = [word for word in _WORD.findall(text) if len(word) > 1 and word != "Tableside"]
    if is_shown:
        return bool(words)
    if any(word[0].isupper() and word not in _KEYS for word in words):
        return True
    is_selector = bool(re.search(r"(^|\s)[#.\[:]\w", text))
    return " " in text and not is_selector and not set(words) <= classes | _TAGS | _KEYS
