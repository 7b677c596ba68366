"""A match file's bytes as text. The encoding is the one that is marked or named: none is detected."""

import codecs
from contextlib import suppress

from referee.formats.parsed_file import MatchFileError, line_error
from referee.formats.sgf_reader import named_charset
from referee.messages import Message
from referee.rules.notation import quoted

ENCODING_ASSUMED = Message(
    "match_file.encoding_assumed",
    "The file is not in UTF-8, and was read as Western European. If a name is garbled, import it again and "
    "name its encoding, such as windows-1251 for Cyrillic (--encoding on the command line).",
)

_WESTERN = "cp1252"
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
_NOT_AS_MARKED = Message(
    "match_file.not_as_marked", "the text is damaged: it is not the Unicode it is marked as"
)
_NOT_AS_CA_SAYS = Message(
    "match_file.wrong_charset", "the text is not as CA[] says; if it was saved anew as UTF-8, put CA[UTF-8]"
)


def decoded(data: bytes, encoding: str | None) -> tuple[str, bool]:
    """The text, and whether its encoding had to be assumed. A byte order mark outranks `encoding`."""
    named = codec_named(encoding) if encoding else None
    if marked := next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), None):
        return _strictly(data, marked, _NOT_AS_MARKED), False
    if named:
        wrong = Message("match_file.wrong_encoding", "the text is not in {encoding}", encoding=named)
        return _strictly(data, named, wrong), False
    charset = named_charset(data)
    if charset and charset != _WESTERN:
        return _strictly(data, charset, _NOT_AS_CA_SAYS), False
    with suppress(UnicodeDecodeError):
        return data.decode(), False
    return data.decode(_WESTERN, errors="replace"), charset is None


def codec_named(encoding: str) -> str:
    """Python's name for an encoding of text. Raises MatchFileError."""
    with suppress(LookupError, ValueError):
        if (name := codecs.lookup(encoding.strip()).name) not in _NOT_FOR_FILES:
            "".encode(name)  # Refuses a codec that is not for text, such as zip.
            return name
    raise MatchFileError(
        Message(
            "match_file.unknown_encoding",
            "{given} is no encoding of text; try a name such as windows-1251, shift_jis or utf-8",
            given=quoted(encoding),
        )
    )


def _strictly(data: bytes, codec: str, problem: Message) -> str:
    try:
        return data.decode(codec)
    except UnicodeError as error:
        raise line_error(data.count(b"\n", 0, getattr(error, "start", 0)) + 1, problem) from None
