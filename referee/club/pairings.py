"""A round's pairings, as they are pasted from a spreadsheet or a message."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.club.pairing_line import CELL_SEPARATORS, LineReader, PairingLine
from referee.club.pasted_text import (
    DASHES,
    LENGTH,
    LONG_DASHES,
    VERSUS,
    cleaned,
    column_of,
    number_in,
    split,
    unquoted,
)
from referee.messages import InputError, Message

MOST_LINES = 200
LONGEST_LINE = 500
_LONGEST_UNNAMED = 25  # A larger number with no word beside it is more likely a rating than a length.

_BETWEEN_PARTS = rf"[\t;|,{LONG_DASHES}]| [{DASHES}]|[{DASHES}] "
_ROUND = r"\b(?:round|rd|tur)\.?[ :#]*(\d{1,3})\b|\b(\d{1,3})(?:\.|st|nd|rd|th)? *(?:round|tur)\b"
# No player is called any of these.
_TITLE = re.compile(
    rf"(?i){_ROUND}|\b(?:pairings?|eşleşme\w*|(?:semi|quarter)?finals?)\b"
    r"|\b\d{1,4}[./-]\d{1,2}[./-]\d{1,4}\b|:[\W_]*$|^sep=.$"
)
# A player might be.
_LIKE_A_TITLE = re.compile(
    r"(?i)\b(?:backgammon|tavla|club|kulü[bp]\w*|tournament|turnuva\w*|championship|open|cup|kupa\w*|league"
    r"|ligi?|night|evening|tonight|round|draw|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d)\b"
)


@dataclass(frozen=True, slots=True)
class PastedLine:
    """One that is neither a pairing nor unclear is a title or a header."""

    number: int  # From 1.
    text: str
    pairing: PairingLine | None = None
    problem: Message | None = None
    round: int | None = None  # What a title says.
    length: int | None = None


@dataclass(frozen=True, slots=True)
class _Header:
    separator: str
    columns: tuple[str | None, ...]
    is_second_first: bool  # Player 2's column comes before player 1's.


def read_pairings(
    text: str, known: Container[str] = (), tables: Mapping[str, int] | None = None
) -> list[PastedLine]:
    """Each line that is not blank. `known` are players' names, and `tables` as for a LineReader."""
    given = text.splitlines()
    if len(given) > MOST_LINES or any(len(line) > LONGEST_LINE for line in given):
        raise InputError(
            Message(
                "pairings.too_long",
                "Paste at most {lines} lines, of at most {characters} characters.",
                lines=MOST_LINES,
                characters=LONGEST_LINE,
            )
        )
    lines = [PastedLine(number, cleaned(line)) for number, line in enumerate(given, 1)]
    lines = [line for line in lines if re.search(r"[^\W_]|\ufffd", line.text)]
    reader = LineReader(known, tables or {})
    read = _read(lines, reader)
    hyphened = [line for line in read if line.problem and line.problem.code == "pairings.hyphen"]
    if len(hyphened) > 1 and not any(line.pairing and not line.pairing.is_bye for line in read):
        read = _read(lines, replace(reader, splits_at_hyphen=True))  # It is how the whole list is written.
    return _with_lengths(_with_commas_checked(read, known))


def _read(lines: Sequence[PastedLine], reader: LineReader) -> list[PastedLine]:
    headers = [_header(line.text) for line in lines]
    first_header = next((index for index, header in enumerate(headers) if header), 0)
    read: list[PastedLine] = []
    header = None
    for index, line in enumerate(lines):
        has_begun = any(each.pairing for each in read)
        if headers[index] and (not has_begun or headers[index] == header):
            header = headers[index]
            read.append(line)
            continue
        line = _paired(line, reader, header)
        if header and line.pairing:
            read.append(line)
        else:
            read.append(_unless_a_title(line, has_begun, index < first_header, reader.known))
    return read


def _header(text: str) -> _Header | None:
    for separator in (*CELL_SEPARATORS, ",", "  +", rf" (?:{VERSUS}|[{DASHES}]) "):
        if len(cells := split(text, separator)) > 1:
            columns = tuple(map(column_of, cells))
            are_all_known = all(column for column, cell in zip(columns, cells, strict=True) if cell)
            if columns.count("player") == 2 or (are_all_known and "player" in columns):
                if columns.count("length") > 1:  # They are each player's points so far.
                    columns = tuple(None if each == "length" else each for each in columns)
                first = cells[columns.index("player")]
                return _Header(separator, columns, bool(re.search(r"(?i)2|dark|black|siyah", first)))
    return None


def _paired(line: PastedLine, reader: LineReader, header: _Header | None) -> PastedLine:
    try:
        has_columns = (
            header and header.columns.count("player") == 2 and header.separator in (*CELL_SEPARATORS, ",")
        )
        if header and has_columns and len(cells := split(line.text, header.separator)) > 1:
            pairing = reader.read_columns(cells, header.columns)
            names = pairing.names[::-1] if header.is_second_first else pairing.names
            return replace(line, pairing=replace(pairing, names=names))
        return replace(line, pairing=reader.read(line.text))
    except InputError as error:
        return replace(line, problem=error.message)


def _unless_a_title(
    line: PastedLine, has_begun: bool, is_over_header: bool, known: Container[str]
) -> PastedLine:
    """A title comes before the pairings, and has no part that could be a player, unless a header follows."""
    pairing, text = line.pairing, unquoted(line.text.strip(" \t,;|"))
    is_plain = pairing and (pairing.is_bye or all(name in known for name in pairing.names))
    if is_plain or re.search(rf"\s(?:{VERSUS})\s", text):
        return line
    parts = [part for part in split(line.text, _BETWEEN_PARTS) if re.search(r"[^\W\d]", part)]
    like_names = [part for part in parts if not (_LIKE_A_TITLE.search(part) or _TITLE.search(part))]
    like_names = [part for part in like_names if number_in(LENGTH, part) is None]
    is_titled = bool(_TITLE.search(text) or (_LIKE_A_TITLE.search(text) and not has_begun))
    if not has_begun and ((is_titled and not like_names) or (is_over_header and (is_titled or not pairing))):
        return PastedLine(line.number, line.text, round=_number(_ROUND, text), length=_number(LENGTH, text))
    if is_titled and (pairing or len(parts) <= 2):
        problem = Message(
            "pairings.title", "It may be a title. Take it out, or put “v” between the two players."
        )
        return PastedLine(line.number, line.text, problem=problem)
    return line


def _number(pattern: str, text: str) -> int | None:
    found = re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE)
    return int(found[found.lastindex or 0]) if found else None


def _with_commas_checked(lines: list[PastedLine], known: Container[str]) -> list[PastedLine]:
    """Refuses "Smith, John" as two players where it is a known name, or other lines write names so."""
    has_surnames_first = any(
        "," in name
        for line in lines
        if line.pairing and line.pairing.separator != ","
        for name in line.pairing.names
    )
    problem = Message(
        "pairings.comma",
        "It may be one player, with the surname first. Put “v” between two, or “bye” after one.",
    )

    def is_unclear(pairing: PairingLine | None) -> bool:
        if pairing is None or pairing.separator != "," or pairing.is_bye:
            return False
        first, second = pairing.names
        return has_surnames_first or f"{first}, {second}" in known or f"{second} {first}" in known

    return [
        replace(line, pairing=None, problem=problem) if is_unclear(line.pairing) else line for line in lines
    ]


def _with_lengths(lines: list[PastedLine]) -> list[PastedLine]:
    """A number after the names is the length if its line has a table, or if some lines share theirs."""
    counts = Counter(line.pairing.last_number for line in lines if line.pairing and not line.pairing.is_bye)
    are_shared = any(count > 1 for number, count in counts.items() if number is not None)

    def settled(line: PastedLine) -> PastedLine:
        pairing = line.pairing
        if pairing is None or pairing.is_bye or (number := pairing.last_number) is None:
            return line
        if (
            pairing.length is None
            and 0 < number <= _LONGEST_UNNAMED
            and (pairing.table is not None or are_shared)
        ):
            return replace(line, pairing=replace(pairing, length=number, last_number=None))
        problem = Message(
            "pairings.which_number",
            "It is not clear what {number} stands for. Write “table {number}” or “{number} points”.",
            number=str(number),
        )
        return replace(line, pairing=None, problem=problem)

    return list(map(settled, lines))
