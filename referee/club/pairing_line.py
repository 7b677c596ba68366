"""One pasted line as two players, or one with a bye, and its table and length if it gives them."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.club.pasted_text import (
    BYE,
    DASHES,
    HYPHENS,
    LENGTH,
    LONG_DASHES,
    TABLE,
    VERSUS,
    bare_number,
    is_quoted,
    number_in,
    outside_quotes,
    split,
    unquoted,
)
from referee.messages import InputError, Message
from referee.record.reports.identity import player_key

LONGEST_NAME = 100
CELL_SEPARATORS = ("\t", r"\|", ";")
HYPHEN = f"[{HYPHENS}]"

_BULLET = re.compile(rf"^(?:[^\w\s\"“„«'\u2018(\[#]+ *|[_{DASHES}] +)+")
_GAP = rf"[ ,:.){DASHES}]"
_LEADING_TABLE = re.compile(rf"(?i)[(\[]?(?:{TABLE}|(\d{{1,6}})(?:\.0+)?)(?:{_GAP}|[\]*])+")
_LONGEST_TRAILING = 50
_TRAILING = re.compile(
    rf"(?i)(?:[ ,{DASHES}]*[(\[](?P<enclosed>[^()\[\]]+)[)\]]"
    rf"|(?:[ ,][ ,@{DASHES}]*|[{LONG_DASHES}])(?:(?:at|on) +)?(?P<worded>{TABLE}|{LENGTH})"
    rf"|(?:,| [{DASHES}]|   ) *(?P<bare>\d{{1,6}}))\.?$"
)
_WORD_SEPARATORS = (
    rf"(?<= )(?:{VERSUS})(?= )|(?<= )(?i:vs\.)",
    rf" [{DASHES}]+|[{DASHES}]+ |[{LONG_DASHES}]|--",
)
_WEAK_SEPARATORS = (" V ", " [x/] ", ",", "   +")  # Each is tried only if none before it is there.

_ONE_NAME = Message(
    "pairings.one_name", "Only one name was found. Put “v” between two players, or “bye” after one."
)
_HYPHEN = Message("pairings.hyphen", "A hyphen can be part of a name. Put “v” between the two players.")
_NO_NAMES = Message("pairings.no_names", "No name was found.")
_TWO_WAYS = Message(
    "pairings.two_ways", "It can be split in more than one way. Keep one “v”, or put each name in quotes."
)


@dataclass(frozen=True, slots=True)
class PairingLine:
    names: tuple[str, ...]  # Two, unless it is a bye.
    is_bye: bool = False
    table: int | None = None
    length: int | None = None
    last_number: int | None = None  # After the names, with no word to say whether it is a table or a length.
    separator: str = ""  # The pattern that parted the names.


@dataclass(frozen=True, slots=True)
class LineReader:
    """Its methods raise InputError for a line that is unclear."""

    known: Container[str]  # Players' names.
    tables: Mapping[str, int]  # Numbers by the `player_key` of a table's name.
    splits_at_hyphen: bool = False

    def read(self, line: str) -> PairingLine:
        if re.search('["“”„«»]', outside_quotes(line)):
            raise InputError(Message("pairings.open_quote", "A quote is not closed."))
        for separator in CELL_SEPARATORS:
            if len(cells := split(line, separator)) > 1:
                return self._cells(cells, separator)
        return self._sentence(line.strip())

    def read_columns(self, cells: Sequence[str], columns: Sequence[str | None]) -> PairingLine:
        """A row under a header. The columns that the header does not explain are left out."""
        if any(cells[len(columns) :]):
            raise InputError(Message("pairings.more_cells", "It has more cells than the header."))
        named = [(column, cell) for column, cell in zip(columns, cells, strict=False) if unquoted(cell)]
        pairing = self._players([cell for column, cell in named if column == "player"], "\t")
        for column, cell in ((column, unquoted(cell)) for column, cell in named):
            if pairing.is_bye or column not in ("table", "length"):
                continue
            worded = self._table(cell) if column == "table" else number_in(LENGTH, cell)
            if (number := bare_number(cell) if worded is None else worded) is None:
                raise InputError(Message("pairings.not_a_number", "“{cell}” is not a number.", cell=cell))
            pairing = _with(pairing, column, number)
        return pairing

    def _cells(self, given: Sequence[str], separator: str) -> PairingLine:
        cells = [
            each for each in given if re.search(r"\w", each) and not re.fullmatch(VERSUS, unquoted(each))
        ]
        texts: list[str] = []
        numbers: list[tuple[str, int]] = []
        for cell in cells:
            if (table := self._table(unquoted(cell), by_name=not texts and len(cells) > 2)) is not None:
                numbers.append(("table", table))
            elif (length := number_in(LENGTH, unquoted(cell))) is not None:
                numbers.append(("length", length))
            elif (number := bare_number(unquoted(cell))) is not None:
                numbers.append(("last_number" if texts else "table", number))
            else:
                texts.append(cell)
        if len(texts) == 1:  # Both players may be in one cell, but a comma there is part of a name.
            pairing = self._sentence(unquoted(texts[0]), is_cell=True)
        else:
            pairing = self._players(texts, separator)
        for field, number in numbers:
            pairing = _with(pairing, field, number)
        return pairing

    def _sentence(self, whole: str, is_cell: bool = False) -> PairingLine:
        if is_quoted(whole) and len(split(whole, "|".join(_WORD_SEPARATORS))) == 1:
            return self._sentence(unquoted(whole), is_cell=True)
        text, numbers = self._without_numbers(_BULLET.sub("", whole.strip(" ,")))
        if byes := _byes(text):
            return PairingLine(tuple(self._name(each, "") for each in byes), is_bye=True)
        weak = _WEAK_SEPARATORS[:2] if is_cell else _WEAK_SEPARATORS
        separators = (*_WORD_SEPARATORS, *weak, *([HYPHEN] if self.splits_at_hyphen else []))
        found = [each for each in separators if len(split(text, each)) > 1]
        if not found:
            raise InputError(_HYPHEN if re.search(rf"\w{HYPHEN}\w", text) else _ONE_NAME)
        if found[0] == ",":
            pairing = self._cells(split(text, ","), ",")
        else:
            sides = [each.strip(f" ,{DASHES}") for each in split(text, found[0])]
            pairing = self._players([each for each in sides if each], found[0])
            # "V" may be an initial, so it parts two players only where nothing else could.
            rivals = (*_WORD_SEPARATORS, {" V ": ",", _WORD_SEPARATORS[1]: " V "}.get(found[0], "$^"))
            if any(len(split(side, rival)) > 1 for side in sides for rival in rivals):
                raise InputError(_TWO_WAYS)
        for field, number in numbers:
            pairing = _with(pairing, field, number)
        return pairing

    def _without_numbers(self, text: str) -> tuple[str, list[tuple[str, int]]]:
        """The text less a table before the names and a table or length after them, and those by field."""
        numbers = []
        label, colon, rest = text.partition(":")
        if colon and (table := self._table(unquoted(label))) is not None:
            numbers, text = [("table", table)], rest.strip("* ")
        elif found := _LEADING_TABLE.match(text):
            numbers, text = [("table", int(found[found.lastindex or 0]))], text[found.end() :]
        while found := _TRAILING.search(outside_quotes(text), max(len(text) - _LONGEST_TRAILING, 0)):
            said = (found["enclosed"] or found["worded"] or found["bare"]).strip()
            readings = {
                "table": self._table(said),
                "length": number_in(LENGTH, said),
                "last_number": bare_number(said),
            }
            if not (read := [(field, number) for field, number in readings.items() if number is not None]):
                break
            numbers, text = [*numbers, read[0]], text[: found.start()]
        return text.strip(" ,"), numbers

    def _players(self, cells: Sequence[str], separator: str) -> PairingLine:
        players = [cell for cell in cells if not re.fullmatch(rf"(?i)\W*(?:{BYE})\W*", cell)]
        if not players:
            raise InputError(_NO_NAMES)
        if len(players) == 1 and len(cells) == 1:
            if byes := _byes(unquoted(players[0])):
                return PairingLine(tuple(self._name(each, separator) for each in byes), is_bye=True)
            raise InputError(_ONE_NAME)
        if len(cells) > 2:
            raise InputError(
                Message(
                    "pairings.too_many",
                    "It has more parts than two names: {parts: | }. Put “v” between the two players, and "
                    "take out the rest.",
                    parts=tuple(map(unquoted, cells)),
                )
            )
        names = tuple(self._name(cell, separator) for cell in players)
        return PairingLine(names, is_bye=len(names) == 1, separator=separator)

    def _name(self, cell: str, separator: str) -> str:
        name = unquoted(cell)
        if "\ufffd" in name:
            raise InputError(Message("pairings.garbled", "It holds a character that cannot be shown."))
        if len(name) > LONGEST_NAME:
            raise InputError(
                Message("pairings.long_name", "A name has at most {most} characters.", most=LONGEST_NAME)
            )
        if not re.search(r"[^\W\d_]", name) or re.fullmatch(r"(?i)tb[acd]|n/a|#\S+", name):
            raise InputError(Message("pairings.not_a_name", "“{name}” is not a name.", name=name))
        is_whole = is_quoted(cell) or separator in CELL_SEPARATORS or name in self.known
        if not is_whole and re.search(r"(?<!\w)\d|:|,.*,", name):
            raise InputError(
                Message(
                    "pairings.more_than_a_name",
                    "“{name}” may be more than a name. Take out the rest, or put it in quotes.",
                    name=name,
                )
            )
        return name

    def _table(self, text: str, by_name: bool = True) -> int | None:
        named = self.tables.get(player_key(text)) if by_name else None
        return number_in(TABLE, text) if named is None else named


def _byes(text: str) -> list[str]:
    """Who has a bye, by a line such as "Bye: Ann" or "Ann has a bye". Empty for any other line."""
    if found := re.fullmatch(rf"(?i)({BYE}) *: *(.+)", text):
        return split(found[2], ",| and | & ") if found[1].lower() == "byes" else [found[2]]
    found = re.fullmatch(
        r"(?i)(.+?)(?:(?: +(?:has|gets)(?: a| the)?)? +bye| +bay(?: geç\w+)?"
        r"| *(?:[(\[]|: *)(?:bye|bay)[)\]]?)\.?",
        text,
    )
    if not found or any(len(split(f"{found[1]} ", each)) > 1 for each in (*_WORD_SEPARATORS, " V ", ", *$")):
        return []
    return [found[1]]


def _with(pairing: PairingLine, field: str, number: int) -> PairingLine:
    if (earlier := getattr(pairing, field)) is not None:
        raise InputError(
            Message(
                "pairings.two_numbers",
                "It is not clear what {numbers:and} stand for. Keep only the table and the length.",
                numbers=tuple(map(str, (earlier, number))),
            )
        )
    given: dict[str, Any] = {field: number}
    return replace(pairing, **given)
