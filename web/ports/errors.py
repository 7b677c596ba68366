"""The errors that the ports raise, besides InputError and StoreError."""

from referee.messages import MessageError


class NoSuchMatchError(MessageError):
    """The store has no match of that number."""


class ConflictError(MessageError):
    """Somebody else, or the camera, came first."""


class NoRoomError(MessageError):
    """The disk is full or failing."""
