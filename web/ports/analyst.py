"""The ratings of stored matches."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from referee.store.listing import Listing

Plain = Mapping[str, Any]  # docs/analysis.md has the keys.


class Analyst(Protocol):
    """Any thread may call these. None of them says anything of a match that is being played, or is silent."""

    def status(self, match_id: int) -> Plain: ...

    def start(self, match_id: int) -> Plain: ...

    def cancel(self, match_id: int) -> None: ...

    def ratings(self, matches: Iterable[Listing]) -> Mapping[int, Sequence[Plain]]:
        """Each player's overall rating, by match, for those whose analysis is up to date."""
