"""Match files: reading .mat, .txt and .sgf, and writing .mat, JSON and CSV."""

import math
import re

from charset_normalizer import from_bytes

from referee.formats.mat_reader import read_mat
from referee.formats.mat_writer import write_mat
from referee.formats.parsed_file import MatchFileError, line_error
from referee.formats.replay import to_match
from referee.formats.sgf_reader import named_charset, read_sgf
from referee.formats.tables import write_csv, write_json
from referee.messages import InputError, Message
from referee.record.match import Match

__all__ = ["EXPORT_FORMATS", "MAX_FILE_BYTES", "MatchFileError", "export_match", "read_match"]

MAX_FILE_BYTES = 20_000_000  # A 25-point match saved as SGF with its analysis is about 2 MB.

# The first that fits is taken: judged by its look, a name in rare Chinese characters would pass for Latin.
_USUAL_CHARSETS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_WRITERS = {"mat": write_mat, "json": write_json, "csv": write_csv}
EXPORT_FORMATS = tuple(_WRITERS)


def read_match(data: bytes) -> Match:
    """Referee the contents of a .mat, .txt or .sgf file. Raises MatchFileError.

    What breaks the rules of the game is no error here: it is marked in the match.
    """
    if len(data) > MAX_FILE_BYTES:
        raise MatchFileError(
            Message(
                "match_file.too_large",
                "the file is over the limit of {most} MB",
                most=MAX_FILE_BYTES // 10**6,
            )
        )
    if not data:
        raise MatchFileError(Message("match_file.empty", "not a match file: it is empty"))
    if data.startswith(b"RGMH"):
        raise MatchFileError(
            Message(
                "match_file.xg_binary",
                "this is eXtreme Gammon's own binary format: open it there, and export the match as text",
            )
        )
    text = _decoded(data)
    return to_match(read_sgf(text) if re.match(r"\s*+\(\s*+;", text) else read_mat(text))


def _decoded(data: bytes) -> str:
    if not (charset := named_charset(data)):
        readings = from_bytes(data, cp_isolation=_USUAL_CHARSETS, threshold=math.inf)
        return str(min(readings, key=lambda reading: _USUAL_CHARSETS.index(reading.encoding), default=""))
    try:
        return data.decode(charset)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise line_error(
            line,
            Message(
                "match_file.wrong_charset",
                "the text is not as CA[] says; if it was saved anew as UTF-8, put CA[UTF-8]",
            ),
        ) from None


def export_match(match: Match, kind: str = "mat") -> bytes:
    """The match as a file's contents; `kind` is `mat`, `json` or `csv`."""
    if kind not in _WRITERS:
        raise InputError(
            Message(
                "export.no_such_format",
                "cannot export as {kind}: choose from {formats:, }",
                kind=repr(kind),
                formats=EXPORT_FORMATS,
            )
        )
    text = _WRITERS[kind](match)
    # Excel reads UTF-8 only after a byte order mark, and eXtreme Gammon's own files begin with one.
    is_marked = kind == "csv" or (kind == "mat" and not text.isascii())
    return text.encode("utf-8-sig" if is_marked else "utf-8", errors="replace")
