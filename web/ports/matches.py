"""The stored matches and their pictures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from referee.messages import Message
from referee.record.games import Game, LoggedThrow, Turn
from referee.record.match import Call, Match
from referee.store.listing import Listing


@dataclass(frozen=True, slots=True)
class Shot:
    caption: Message | None  # None for a frame of a film.
    jpeg: bytes
    t: float | None  # On the camera's clock.
    at: float | None  # In seconds since 1970, if it was filmed live.


class Proofs(Protocol):
    """A match's pictures. They are marked by what `match` says, so one that is hushed gets no call marked."""

    def pictures(self, match_id: int, match: Match, of: Turn | LoggedThrow | Game | Call) -> list[Shot]: ...

    def film(self, match_id: int, of: Turn | LoggedThrow | Game) -> list[Shot]:
        """From the throw to the lifting of the dice."""

    def size(self, match_id: int) -> int:
        """In bytes."""

    def clear(self, match_id: int) -> None:
        """Remove the pictures for good, and keep the record."""

    def report(self, match_id: int, match: Match, note: str, with_photos: bool) -> bytes:
        """A zip file from which a misreading can be replayed."""


class Matches(Protocol):
    """Any thread may call any of these. They raise NoSuchMatchError, and StoreError where the store fails."""

    @property
    def proofs(self) -> Proofs: ...

    def keep(self, match: Match) -> int:
        """Store a match, and give its number."""

    def import_match(self, match: Match) -> tuple[int, bool]:
        """As `keep`, unless that file was imported before. Gives the number, and whether it is new."""

    def change(self, match_id: int, revision: int | None, change: Callable[[Match], Match]) -> Match:
        """Apply a change to any match. Raises ConflictError if it has moved on from `revision` events."""

    def match(self, match_id: int) -> Match: ...

    def is_live(self, match_id: int) -> bool:
        """Whether it is at a table."""

    def listing(self) -> list[Listing]: ...

    def photo(self, match_id: int, event_id: int) -> bytes | None: ...

    def photographed(self, match_id: int) -> frozenset[int]: ...

    def delete(self, match_id: int) -> None: ...
