"""Which table each of a round's matches gets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.club.event import event_of
from referee.club.pasted_text import TABLE, bare_number, number_in
from referee.events import Settings
from referee.messages import Message
from referee.record.match import Match
from web.ports.tables import MOST_TABLES, TOO_MANY_TABLES, ListedTable, table_name


@dataclass(frozen=True, slots=True)
class TableNow:
    """A table as the round finds it, or one that would be added."""

    id: int
    name: Message
    is_new: bool = False
    match_id: int | None = None
    match: Match | None = None

    @property
    def number(self) -> int:
        """What a line calls it: the number in a name such as "Table 7", or else its id."""
        name = str(self.name)
        return number_in(TABLE, name) or bare_number(name) or self.id

    @property
    def unfinished(self) -> Match | None:
        return self.match if self.match and not self.match.is_over else None

    def has(self, settings: Settings) -> bool:
        """Whether that match has been set here already. With no round, a finished one may be played again."""
        if self.match is None:
            return False
        began, event = self.match.initial_settings, event_of(settings)
        if self.match.is_over:
            return bool(event.round) and began == settings
        return event_of(began) == event and replace(began, tags=settings.tags) == settings  # On any day.


def tables_now(listed: Sequence[ListedTable]) -> list[TableNow]:
    """All that there can be, in order of their ids."""
    snapshots = ((each, each.table.now) for each in listed)
    there = {each.id: TableNow(each.id, each.name, False, now.match_id, now.match) for each, now in snapshots}
    return [there.get(n) or TableNow(n, table_name(n), is_new=True) for n in range(1, MOST_TABLES + 1)]


def seat_all(
    wanted: Sequence[tuple[int | None, Settings]], tables: Sequence[TableNow]
) -> list[TableNow | Message]:
    """For each match, with the table's number if its line gives one: its table, or why it has none.

    One with no number stays where it is already, or else gets a free table, a busy one or a new one.
    """
    left = sorted(tables, key=lambda table: (table.is_new, table.unfinished is not None))
    seats: dict[int, TableNow | Message] = {}

    def take(index: int, table: TableNow) -> None:
        seats[index] = table
        left.remove(table)

    for index, (number, _) in enumerate(wanted):
        if number is None:
            continue
        table = min((each for each in tables if each.number == number), key=lambda t: t.is_new, default=None)
        if table is None:
            seats[index] = Message(
                "round.no_such_table",
                "There is no table {number}: there can be at most {most}.",
                number=number,
                most=MOST_TABLES,
            )
        elif table not in left:
            seats[index] = Message("round.table_twice", "An earlier line has {table} too.", table=table.name)
        else:
            take(index, table)
    for index, (_, settings) in enumerate(wanted):
        if index not in seats and (table := next((each for each in left if each.has(settings)), None)):
            take(index, table)
    return [seats.get(index) or (left.pop(0) if left else TOO_MANY_TABLES) for index in range(len(wanted))]
