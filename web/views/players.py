"""One player's matches: their results, and their PR over time."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.store.listing import Listing
from web.ports.analyst import Rating


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    matches: int
    won: int
    lost: int
    money: int | None  # Points up or down over money sessions; None with none.
    pr: float | None  # Over all their rated decisions, so that a long match weighs more.
    rated: list[tuple[Listing, float]]  # The oldest first.


def search_key(name: str) -> str:
    """The name without its case, accents and spacing, which match files seldom agree on."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def player_names(matches: Iterable[Listing]) -> dict[str, str]:
    """Each one's name as last written, by its search key. `matches` has the newest first."""
    names = [name for listed in matches for name in listed.names]
    return dict(sorted({search_key(name): name for name in reversed(names)}.items()))


def record_of(name: str, matches: Iterable[Listing], ratings: Mapping[int, Sequence[Rating]]) -> PlayerRecord:
    own = [
        (listed, side)
        for listed in sorted(matches, key=lambda listed: (listed.date, listed.id))
        for side in (0, 1)
        if search_key(listed.names[side]) == search_key(name) and not listed.damaged
    ]
    rated = [(listed, ratings[listed.id][side]) for listed, side in own if listed.id in ratings]
    decisions = sum(rating.decisions for _, rating in rated)
    money = [m.score[side] - m.score[1 - side] for m, side in own if m.games and not m.length]
    return PlayerRecord(
        name,
        matches=len(own),
        won=sum(listed.winner == side for listed, side in own),
        lost=sum(listed.winner == 1 - side for listed, side in own),
        money=sum(money) if money else None,
        pr=500 * sum(rating.loss for _, rating in rated) / decisions if decisions else None,
        rated=[(listed, rating.pr) for listed, rating in rated if rating.pr is not None],
    )
