"""The tables of one server."""

from typing import Annotated

from msgspec import Meta, Struct

from referee.messages import Message
from web.api.body import RequestBody


class TableRequest(RequestBody):
    """With an empty name, a table is known by its id."""

    name: Annotated[str, Meta(max_length=40)] = ""


class ListedTableJson(Struct):
    """`match` is the id of the match that is at it."""

    id: int
    name: Message
    match: int | None


class TablesJson(Struct):
    tables: list[ListedTableJson]
