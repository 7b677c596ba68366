"""The errors that the ports raise, besides InputError and StoreError."""

from referee.messages import Message, MessageError


class NoSuchMatchError(MessageError):
    """The store has no match of that number."""


class NoSuchTableError(MessageError):
    def __init__(self, table_id: int | str) -> None:
        super().__init__(Message("tables.unknown", "There is no table {id}.", id=table_id))


class ConflictError(MessageError):
    """Somebody else, or the camera, came first."""


class NoRoomError(MessageError):
    """The disk is full or failing."""
