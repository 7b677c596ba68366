"""Finding a player's matches, a page at a time, and their results and PR over time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.record.reports.identity import player_key
from referee.store.listing import Listing, without_repeats
from web.ports.analyst import Rating

PAGE_SIZE = 50
_MOST_SUGGESTED = 200
_MOST_CHARTED = 100


@dataclass(frozen=True)
class PlayerSearch:
    text: str
    matches: list[Listing]  # The newest first.
    name: str | None  # As last written, if just one player was found.
    suggestions: list[str]  # Those who played last.


@dataclass(frozen=True)
class ListPage:
    matches: list[Listing]
    number: int  # From 1.
    pages: int


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    matches: int
    repeats: int  # Further records of those matches, which are not counted.
    won: int
    lost: int
    money: int | None  # Points up or down over money sessions; None with none.
    overall: Rating  # Over all their rated decisions, so that a long match weighs more.
    rated: int
    charted: list[tuple[Listing, Rating]]  # The latest of the rated, the oldest first.


def search_players(listing: list[Listing], text: str, name_of: Callable[[str], str]) -> PlayerSearch:
    """A search takes the player of that very name, or else every player whose name holds it.

    `name_of` gives the name under which a spelling is listed.
    """
    keys = {name: player_key(name) for name in dict.fromkeys(name for each in listing for name in each.names)}
    latest: dict[str, str] = {}
    for name, key in keys.items():
        latest.setdefault(key, name)
    suggestions = [latest[key] for key in sorted(list(latest)[:_MOST_SUGGESTED])]
    if not (wanted := player_key(name_of(text))):
        return PlayerSearch(text, listing, None, suggestions)
    found = {wanted} if wanted in latest else {key for key in latest if wanted in key}
    names = frozenset(name for name, key in keys.items() if key in found)
    matches = [listed for listed in listing if not names.isdisjoint(listed.names)]
    return PlayerSearch(text, matches, latest[found.pop()] if len(found) == 1 else None, suggestions)


def page_of(matches: list[Listing], number: int, holding: int | None = None) -> ListPage:
    """That page or the nearest to it; or else the one with the match whose id is `holding`."""
    pages = max(1, -(-len(matches) // PAGE_SIZE))
    number = next((1 + place // PAGE_SIZE for place, m in enumerate(matches) if m.id == holding), number)
    number = min(max(number, 1), pages)
    return ListPage(matches[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, pages)


def record_of(name: str, matches: Iterable[Listing], ratings: Mapping[int, Sequence[Rating]]) -> PlayerRecord:
    sound = [listed for listed in matches if not listed.damaged]
    key = player_key(name)
    spellings = {
        each for each in {each for listed in sound for each in listed.names} if player_key(each) == key
    }
    theirs = [listed for listed in sound if not spellings.isdisjoint(listed.names)]
    distinct = without_repeats(theirs, preferred=ratings)
    own = [(listed, side) for listed in distinct for side in (0, 1) if listed.names[side] in spellings]
    rated = [(listed, ratings[listed.id][side]) for listed, side in own if listed.id in ratings]
    rated = [(listed, rating) for listed, rating in rated if rating.pr is not None and not rating.partial]
    money = [m.score[side] - m.score[1 - side] for m, side in own if m.games and not m.length]
    return PlayerRecord(
        name,
        matches=len(own),
        repeats=len(theirs) - len(distinct),
        won=sum(listed.winner == side for listed, side in own),
        lost=sum(listed.winner == 1 - side for listed, side in own),
        money=sum(money) if money else None,
        overall=Rating.combined(rating for _, rating in rated),
        rated=len(rated),
        charted=sorted(rated, key=lambda pair: (pair[0].day or pair[0].created.date(), pair[0].id))[
            -_MOST_CHARTED:
        ],
    )
