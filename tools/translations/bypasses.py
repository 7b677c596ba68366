"""Finding words for people that are written past the catalogue. Each finder gives those words."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from string import Formatter

from jinja2 import Environment, nodes

from tools.translations import script_words
from tools.translations.extraction import CHECKOUT, PACKAGES, message_calls

_WORD = re.compile(r"[A-Za-z]{2,}")
_PROSE = re.compile(r"(^|\s)[A-Z][a-z]{3,}([\s.,:?!]|$)|(^|\s)[A-Za-z][a-z]+ [a-z]{2,}([\s.,:?!]|$)")
_SAME_IN_EVERY_LANGUAGE = re.compile(r"Tableside|https?://\S+|^/\S*$")
_READ_OUT = re.compile(r"alt|title|placeholder|label|aria-(label|description|valuetext)|data-prefix")
_LITERAL_ARGUMENTS = {"_": 1, "ngettext": 2, "pgettext": 2}
_MAKES_PAGES = ("web/views/", "web/routes/", "web/api/")


def bypasses(checkout: Path = CHECKOUT) -> Iterator[str]:
    sheets = " ".join(path.read_text("utf-8") for path in (checkout / "web").rglob("*.css"))
    classes = frozenset(re.findall(r"\.([a-z][\w-]*)", sheets))
    for path in sorted(path for package in PACKAGES for path in (checkout / package).rglob("*.*")):
        file = path.relative_to(checkout).as_posix()
        match path.suffix:
            case ".html":
                found = in_template(path.read_text("utf-8"))
            case ".js":
                found = script_words.in_script(path.read_text("utf-8"), classes)
            case ".css":
                found = in_style_sheet(path.read_text("utf-8"))
            case ".py" if not file.startswith("tableside/commands/"):
                found = in_python(path.read_text("utf-8"), file.startswith(_MAKES_PAGES))
            case _:
                continue
        yield from (f"{file}: {words}" for words in found)


def in_style_sheet(source: str) -> Iterator[str]:
    for value in re.findall(r"(?<![\w-])content:([^;}]*)", source):
        yield from filter(_WORD.search, re.findall(r"""["']([^"']*)["']""", value))


def in_python(source: str, makes_pages: bool) -> Iterator[str]:
    """English as a message's value; and, where pages are made, a sentence that is no message."""
    calls = list(message_calls(source))
    for call in calls:
        for keyword in call.keywords:
            yield from filter(_has_words, _plain_texts(keyword.value))
    if "verbatim" in source or makes_pages:
        yield from _loose_sentences(ast.parse(source), makes_pages)


def _plain_texts(value: ast.expr) -> Iterator[str]:
    """The literal text that an expression may give."""
    match value:
        case ast.Constant(str(text)):
            yield text
        case ast.Call(ast.Name("str"), [ast.Call(ast.Name("Message"))]):
            yield ast.unparse(value)
        case ast.IfExp(_, first, second) | ast.BinOp(first, ast.Add(), second):
            yield from (*_plain_texts(first), *_plain_texts(second))
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts) | ast.Tuple(parts):
            yield from (text for part in parts for text in _plain_texts(part))
        case ast.Call(ast.Attribute(joiner, "join")):
            yield from _plain_texts(joiner)


def _loose_sentences(node: ast.AST, makes_pages: bool) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()):  # A docstring.
            return
        case ast.Call(ast.Attribute(_, "verbatim"), [words]):
            yield from filter(_has_words, _plain_texts(words))
            return
        case ast.Call(ast.Name("str"), [ast.Call(ast.Name("Message"))]) if makes_pages:
            yield ast.unparse(node)
            return
        case ast.Call(function) if re.fullmatch(
            r"Message(\.counted)?|(Value|Type|Key|Runtime|Assertion)Error|.*log(ger)?\.\w+",
            ast.unparse(function),
            re.I,
        ):
            return
        case ast.Constant(str(text)) if makes_pages and _PROSE.search(text):
            yield text
    for child in ast.iter_child_nodes(node):
        yield from _loose_sentences(child, makes_pages)


def in_template(source: str) -> Iterator[str]:
    """Words in the page's text or in an attribute that is read out, and sentences in expressions."""
    tree = _jinja().parse(source)
    for block in tree.find_all(nodes.Block):
        if block.name == "class":  # base.html puts it in an attribute.
            block.body = []
    page = _PageWords()
    page.feed(
        "".join(
            text for output in tree.find_all(nodes.Output) for part in output.nodes for text in _written(part)
        )
    )
    page.close()
    yield from dict.fromkeys((*page.words, *_template_sentences(tree)))


@cache
def _jinja() -> Environment:
    return Environment(extensions=["jinja2.ext.i18n"], autoescape=True)


def _written(node: nodes.Node | None) -> Iterator[str]:
    """The literal text that an expression may write."""
    match node:
        case nodes.TemplateData(data=text):
            yield text
        case nodes.Const(value=str(text)):
            yield f" {text} "
        case nodes.CondExpr(expr1=first, expr2=second) | nodes.BinExpr(left=first, right=second):
            yield from (*_written(first), *_written(second))
        case nodes.Concat(nodes=parts) | nodes.Filter(name="join" | "default", args=parts):
            yield from (text for part in parts for text in _written(part))
        case _:
            yield " "


def _template_sentences(node: nodes.Node) -> Iterator[str]:
    children = list(node.iter_child_nodes())
    match node:
        case nodes.Call(node=nodes.Name(name=name)) if name in _LITERAL_ARGUMENTS:
            yield from _faults_of_call(node, _LITERAL_ARGUMENTS[name])
            children = [*node.args[_LITERAL_ARGUMENTS[name] :], *node.kwargs]
        case nodes.Call(node=nodes.Name(name="gettext")):
            yield "a trans block"
        case nodes.Const(value=str(text)) if _PROSE.search(text):
            yield text.strip()
    for child in children:
        yield from _template_sentences(child)


def _faults_of_call(call: nodes.Call, literals: int) -> Iterator[str]:
    texts = [each.value for each in call.args[:literals] if isinstance(each, nodes.Const)]
    if len(texts) < literals:
        yield f"words that are not literal, in line {call.lineno}"
        return
    given = {keyword.key for keyword in call.kwargs} | ({"count"} if len(call.args) > literals else set())
    if {name for _, name, _, _ in Formatter().parse(texts[-1]) if name} - given:
        yield f"no value for a placeholder of: {texts[-1]}"
    for keyword in call.kwargs:
        yield from filter(_has_words, map(str.strip, _written(keyword.value)))


def _has_words(text: str) -> bool:
    return bool(_WORD.search(_SAME_IN_EVERY_LANGUAGE.sub("", text)))


class _PageWords(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self._is_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_code = tag in ("script", "style")
        texts = (value or "" for name, value in attrs if _READ_OUT.fullmatch(name))
        self.words += [text.strip() for text in texts if _has_words(text)]

    def handle_endtag(self, tag: str) -> None:
        self._is_code = False

    def handle_data(self, data: str) -> None:
        if not self._is_code and _has_words(data):
            self.words.append(" ".join(data.split()))
