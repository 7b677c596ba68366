"""Match files: reading .mat, .txt and .sgf, and writing .mat, JSON and CSV."""

from referee.formats.decoding import ENCODING_ASSUMED, decoded
from referee.formats.mat_reader import read_mat
from referee.formats.mat_writer import write_mat
from referee.formats.parsed_file import MatchFileError
from referee.formats.replay import to_match
from referee.formats.sgf_reader import holds_sgf, read_sgf
from referee.formats.tables import write_csv, write_json
from referee.messages import InputError, Message
from referee.record.match import Match

__all__ = ["EXPORT_FORMATS", "MAX_FILE_BYTES", "MatchFileError", "export_match", "read_match"]

MAX_FILE_BYTES = 20_000_000  # A 25-point match saved as SGF with its analysis is about 2 MB.

_WRITERS = {"mat": write_mat, "json": write_json, "csv": write_csv}
EXPORT_FORMATS = tuple(_WRITERS)


def read_match(data: bytes, encoding: str | None = None) -> Match:
    """Referee the contents of a .mat, .txt or .sgf file. Raises MatchFileError.

    What breaks the rules of the game is no error here: it is marked in the match. A file that is not in
    UTF-8, with no `encoding` named or marked, is read as Western European, and gets a note that says so.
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
    text, is_assumed = decoded(data, encoding)
    parsed = read_sgf(text) if holds_sgf(text) else read_mat(text)
    may_be_garbled = (
        is_assumed and not "".join((*parsed.names, *parsed.tags, *parsed.tags.values())).isascii()
    )
    return to_match(parsed, [ENCODING_ASSUMED] if may_be_garbled else [])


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
