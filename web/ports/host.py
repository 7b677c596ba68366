"""The computer that serves the dashboard."""

from typing import Protocol

from web.serving.pairing import Pairing


class Host(Protocol):
    @property
    def pairing(self) -> Pairing | None:
        """None unless phones may connect. Then nothing but plain HTTP from this computer is answered."""

    def allow_phones(self, is_allowed: bool) -> None:
        """Raises OSError, with a line for the user, if they cannot be let in."""

    def quit(self) -> None: ...
