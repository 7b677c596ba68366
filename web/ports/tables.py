"""All the tables of one server."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from referee.messages import Message
from web.ports.camera import Camera
from web.ports.table import Table

MOST_TABLES = 12
TOO_MANY_TABLES = Message("tables.too_many", "There can be at most {most} tables.", most=MOST_TABLES)


@dataclass(frozen=True, slots=True)
class ListedTable:
    id: int
    name: Message
    table: Table
    camera: Camera


def table_name(table_id: int, given: str | None = None) -> Message:
    return Message.verbatim(given) if given else Message("tables.numbered", "Table {id}", id=table_id)


class Tables(Protocol):
    """Any thread may call any of these. They raise NoSuchTableError, and StoreError where the disk fails."""

    def all(self) -> Sequence[ListedTable]:
        """In order of their ids. The first table is always there."""

    def one(self, table_id: int) -> ListedTable: ...

    def add(self, name: str) -> ListedTable:
        """With an empty name it is known by its id. Raises InputError for a name in use, or one too many."""

    def rename(self, table_id: int, name: str) -> ListedTable: ...

    def remove(self, table_id: int) -> None:
        """Unpair its phones, and leave its matches in the store. Raises InputError for the first table."""

    def home_of(self, match_id: int) -> int:
        """The id of the table that has the match or had it last, or else of the first."""

    def wait(self, version: str, timeout_s: float) -> str:
        """The version of all tables together, as soon as it is another, or once the time is up.

        It changes with any table's snapshot or name, and when one is added or removed. Read them afterwards.
        """
