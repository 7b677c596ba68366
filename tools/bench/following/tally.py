"""Counts and misses, added up over runs, and the rows that are printed from them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import click


@dataclass(frozen=True, slots=True)
class Miss:
    kind: str  # The count that it adds to.
    t: float
    detail: str


@dataclass
class ScoreTally:
    counts: Counter[str] = field(default_factory=Counter)
    misses: list[Miss] = field(default_factory=list)

    def miss(self, kind: str, t: float | None, detail: str = "", count: int = 1) -> None:
        self.counts[kind] += count
        self.misses.append(Miss(kind, t or 0.0, detail))


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,}: {part / whole:.2%}" if whole else "0 of 0"


def print_rows(rows: Iterable[tuple[str, str, bool]]) -> bool:
    """Print each figure with its bar, which may be empty. Returns whether all hold."""
    all_hold = True
    for figure, bar, holds in rows:
        all_hold &= holds
        mark = ("ok" if bar else "") if holds else "SHORT"
        click.echo(f"{mark:5} {figure}" + (f" (bar: {bar})" if bar else ""))
    return all_hold
