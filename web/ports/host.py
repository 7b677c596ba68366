"""The computer that serves the dashboard."""

from typing import Protocol

from web.serving.pairing import Pairing


class Host(Protocol):
    @property
    def pairing(self) -> Pairing | None:
        """The phones' keys, or None while only plain HTTP from this computer is answered."""

    def allow_phones(self, is_allowed: bool) -> None:
        """Open the phones' port, or close it and end their connections at once.

        Raises OSError if they cannot be let in. For a port or the certificate it is also a MessageError.
        """

    def unpair(self) -> None:
        """Replace every key, and end the phones' connections at once."""

    def unpair_table(self, table_id: int) -> None:
        """Forget the keys of an added table."""

    def quit(self) -> None: ...
