"""Match files: reading .mat, .txt and .sgf, and writing .mat, JSON and CSV."""

import re

from charset_normalizer import from_bytes

from referee.formats.mat_reader import read_mat
from referee.formats.mat_writer import write_mat
from referee.formats.sgf_reader import read_sgf
from referee.formats.sheet import MatchFileError, to_match
from referee.formats.tables import write_csv, write_json
from referee.record.match import Match

__all__ = ["EXPORT_FORMATS", "MAX_FILE_BYTES", "MatchFileError", "export_match", "read_match"]

MAX_FILE_BYTES = 20_000_000  # A 25-point match saved as SGF with its analysis is about 2 MB.

# Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
_WRITERS = {"mat": (write_mat, "utf-8"), "json": (write_json, "utf-8"), "csv": (write_csv, "utf-8-sig")}
EXPORT_FORMATS = tuple(_WRITERS)


def read_match(data: bytes) -> Match:
    """Referee the contents of a .mat, .txt or .sgf file. Raises MatchFileError.

    What breaks the rules of the game is no error here: it is marked in the match.
    """
    if len(data) > MAX_FILE_BYTES:
        raise MatchFileError(f"the file is over the limit of {MAX_FILE_BYTES // 10**6} MB")
    text = str(
        from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"], threshold=1).best() or ""
    )
    return to_match(read_sgf(text) if re.match(r"\s*\(\s*;", text) else read_mat(text))


def export_match(match: Match, kind: str = "mat") -> bytes:
    """The match as a file's contents; `kind` is `mat`, `json` or `csv`."""
    if kind not in _WRITERS:
        raise ValueError(f"cannot export as {kind!r}: choose from {', '.join(EXPORT_FORMATS)}")
    write, encoding = _WRITERS[kind]
    return write(match).encode(encoding, errors="replace")
