"""The rows of a .mat file: where each entry begins, and which column it stands in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from referee.messages import InputError, Message
from referee.rules.notation import quoted

ROW_NUMBER = re.compile(r"(?<!\S)[0-9]++\)")
GIVING_UP = r"(?:(?:wants|offers)\s++to\s++)?(?:loss?es|resign(?:s|ed)?)"

# An illegal play's position is passed over, as it holds names. With no end it runs to the end of the row.
_ENTRY_START = re.compile(
    r"(?i)illegal\s++play\s*+\((?!\s*+\)).*?(?:;\s*+\)|$)|(?P<start>(?<![\w/?])[0-9?]-?[0-9?]\s?:"
    rf"|\b(?:(?:re)?doubles?|beavers?|raccoons?|takes?|accepts?|drops?|pass|rejects?|wins|{GIVING_UP}\b))"
)
_USUAL_WIDTH = 28  # Of the left column.
_OVERFLOW = 80  # A left entry this long, such as an illegal play's position, pushes the right one aside.
_LEAST_SHIFT = 4  # Cube actions and results are set in by a place or two, and are still on the left.


class RowCell(NamedTuple):
    """One entry of a row, and where it stands."""

    offset: int
    text: str  # With single spaces.
    tabs: int = 0  # Between it and the cell before, or the start of the line.


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    indent: int
    cells: list[RowCell]
    has_padding: bool


def is_row(line: str) -> bool:
    return bool(ROW_NUMBER.match(line.lstrip()) or _ENTRY_START.search(line))


def split_row(number: int, line: str) -> Row:
    """Split line `number` into its entries. Raises InputError if other text comes first."""
    bare = ROW_NUMBER.sub(lambda found: " " * len(found[0]), line)
    starts = [found.start() for found in _ENTRY_START.finditer(bare) if found["start"]]
    if before := bare[: min(starts, default=len(bare))].strip():
        raise InputError(
            Message(
                "match_file.not_a_turn",
                "cannot read {text}: expected a turn like '31: 8/5 6/5'",
                text=quoted(before),
            )
        )
    cells = [
        RowCell(
            len(bare[:start].expandtabs()), " ".join(bare[start:end].split()), bare.count("\t", last, start)
        )
        for last, start, end in zip([0, *starts], starts, [*starts[1:], len(bare)], strict=False)
    ]
    return row_of(number, line, cells)


def row_of(number: int, line: str, cells: list[RowCell]) -> Row:
    spaced = line.expandtabs()
    return Row(number, len(spaced) - len(spaced.lstrip()), cells, "   " in spaced.lstrip())


@dataclass(frozen=True, slots=True)
class Columns:
    """Where the two columns begin. The rows show it, since a score line may be much wider or narrower."""

    left: int = 0
    right: int | None = None  # None if the spacing is gone.
    has_indents: bool = True  # Mail and chat strip the spaces that a line begins with.
    is_tabbed: bool = False  # One tab parts the columns, so offsets tell nothing.
    one_tab: int | None = None  # The column after a single tab, which may be an indent or an empty column.

    @classmethod
    def of_file(cls, rows: Sequence[Row], score_line: Row) -> "Columns":
        tabs = [row.cells[1].tabs for row in rows if len(row.cells) == 2]
        if tabs and max(tabs) == 1 == median_low(tabs):
            lone = [row.cells[0].tabs for row in rows if len(row.cells) == 1]
            left = median_low(row.cells[0].tabs for row in rows if len(row.cells) == 2)
            return cls(is_tabbed=True, one_tab=0 if left == 1 and max(lone, default=0) > 1 else None)
        every = [*rows, score_line]
        indents = [row.indent for row in every]
        if not any(row.has_padding for row in every) and max(indents) - min(indents) < _LEAST_SHIFT:
            return cls()
        # For a file with no full row: the left column begins just past the row numbers.
        first, second = (cell.offset for cell in score_line.cells)
        left = min([first + _LEAST_SHIFT + 1, *(row.cells[0].offset for row in rows)])
        width = (
            second - left if score_line.has_padding and second - left > _USUAL_WIDTH // 2 else _USUAL_WIDTH
        )
        return cls(left, left + min(width, _USUAL_WIDTH), any(indents)).refined(rows)

    def refined(self, rows: Sequence[Row]) -> "Columns":
        """The columns as these rows show them, if any has an entry for each player."""
        full = [row.cells for row in rows if len(row.cells) == 2 and len(row.cells[0].text) < _OVERFLOW]
        if self.right is None or not full:
            return self
        left = median_low(first.offset for first, _ in full)
        # Ragged rows, as tabs make them, still put a lone right entry no further out than the others.
        right = min(second.offset for _, second in full)
        return Columns(left, right, self.has_indents)

    def of_lone(self, cell: RowCell) -> int | None:
        """0 for the left column, 1 for the right, or None if the file no longer shows which."""
        if self.is_tabbed:
            return self.one_tab if cell.tabs == 1 else int(cell.tabs > 1)
        if self.right is None or not (cell.offset or self.has_indents):
            return None
        return int(cell.offset - self.left >= max(_LEAST_SHIFT, (self.right - self.left) // 2))
