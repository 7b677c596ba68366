"""What the routes of one dashboard share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from flask import current_app, g

from referee.club.event import ClubEvent
from referee.record.match import Match
from referee.rules.house_rules import RuleBook
from referee.store.json_file import JsonFile
from referee.store.listing import Listing
from referee.store.merges import Merges
from web.ports.analyst import Analyst
from web.ports.camera import Camera
from web.ports.errors import NoSuchTableError
from web.ports.host import Host
from web.ports.matches import Matches
from web.ports.photo import PhotoReader
from web.ports.table import Table
from web.ports.tables import ListedTable, Tables
from web.ports.videos import Videos
from web.serving.allowed_origins import AllowedOrigins
from web.serving.presence import DirectorPresence
from web.serving.waiting import MOST_PLAYERS, MOST_SPECTATORS, WaitingPages
from web.silence import GatedMatches, GatedTable
from web.views.caller.speakers import Caller
from web.views.event.hall import SharedHall
from web.views.score_sheet import ScoreSheetView
from web.views.shared_scoreboards import SharedScoreboards
from web.views.silence_lapses import SilenceLapses


@dataclass(frozen=True, slots=True)
class Scope:
    """The table that a request is about. `guards` puts it in `g.scope`, except for a stranger."""

    table_id: int
    is_confined: bool  # It got in by that table's pairing cookie, and may know of no other.
    is_table_named: bool  # By `?table`, or by a match that is at it.


@dataclass(frozen=True, kw_only=True)
class Services:
    """All that the routes use.

    They read `matches`, `table` and `tables`, which keep a silent match silent and a phone to its own table.
    """

    # Only the director's routes, which have a key of their own, read these and `unsilenced_table`.
    unsilenced_matches: Matches
    unsilenced_tables: Tables
    videos: Videos
    analyst: Analyst
    host: Host
    read_photo: PhotoReader
    allowed_origins: AllowedOrigins
    event: JsonFile[ClubEvent]
    merges: Merges
    waiting_players: WaitingPages = field(default_factory=lambda: WaitingPages(MOST_PLAYERS))
    waiting_spectators: WaitingPages = field(default_factory=lambda: WaitingPages(MOST_SPECTATORS))
    scoreboards: SharedScoreboards = field(default_factory=SharedScoreboards)
    hall: SharedHall = field(default_factory=SharedHall)
    silence_lapses: dict[int, SilenceLapses] = field(
        default_factory=lambda: defaultdict(SilenceLapses)
    )  # By table.
    callers: dict[int, Caller] = field(default_factory=lambda: defaultdict(Caller))  # By table.
    director: DirectorPresence = field(default_factory=DirectorPresence)

    @property
    def scope(self) -> Scope:
        scope: Scope = g.scope
        return scope

    @property
    def matches(self) -> Matches:
        return _ScopedMatches(self)

    @property
    def tables(self) -> Tables:
        return _ScopedTables(self)

    @property
    def has_several_tables(self) -> bool:
        return len(self.unsilenced_tables.all()) > 1

    @property
    def this_table(self) -> ListedTable:
        """The request's table."""
        return self.tables.one(self.scope.table_id)

    @property
    def table(self) -> Table:
        return self.this_table.table

    @property
    def camera(self) -> Camera:
        return self.this_table.camera

    @property
    def unsilenced_table(self) -> Table:
        return self.unsilenced_tables.one(self.scope.table_id).table

    def is_directed(self, match: Match) -> bool:
        """Whether a director is about, or is to be expected at this match."""
        is_expected = match.settings.rules.book is not RuleBook.NONE or any(
            not each.is_claim for each in match.log.fold.decisions
        )
        return self.host.pairing is not None and (self.director.is_present or is_expected)

    def has_matches(self, match_ids: Iterable[int]) -> bool:
        """Whether the request may know of all of these."""
        homes = map(self.unsilenced_tables.home_of, match_ids)
        return not self.scope.is_confined or all(home == self.scope.table_id for home in homes)

    def sheet(self, match_id: int) -> ScoreSheetView:
        return ScoreSheetView(self.matches, match_id, self.matches.match(match_id))


class _ScopedMatches(GatedMatches):
    """A phone's list has only its own table's matches. `guards` refuses a request that names another."""

    def __init__(self, shared: Services) -> None:
        super().__init__(shared.unsilenced_matches)
        self._shared = shared

    def listing(self) -> list[Listing]:
        shared, listing = self._shared, super().listing()
        if shared.has_several_tables and shared.scope.is_confined:
            return [each for each in listing if shared.has_matches([each.id])]
        return listing


class _ScopedTables:
    """The tables that the request may know of, each behind the gate for silence."""

    def __init__(self, shared: Services) -> None:
        self._tables, self._matches = shared.unsilenced_tables, shared.unsilenced_matches
        self._scope = shared.scope

    def all(self) -> Sequence[ListedTable]:
        return [self._gated(each) for each in self._tables.all() if self._has(each.id)]

    def one(self, table_id: int) -> ListedTable:
        if not self._has(table_id):
            raise NoSuchTableError(table_id)
        return self._gated(self._tables.one(table_id))

    def add(self, name: str) -> ListedTable:
        return self._gated(self._tables.add(name))

    def rename(self, table_id: int, name: str) -> ListedTable:
        return self._gated(self._tables.rename(self.one(table_id).id, name))

    def remove(self, table_id: int) -> None:
        self._tables.remove(self.one(table_id).id)

    def home_of(self, match_id: int) -> int:
        return self._tables.home_of(match_id)

    def wait(self, version: str, timeout_s: float) -> str:
        return self._tables.wait(version, timeout_s)

    def _has(self, table_id: int) -> bool:
        return not self._scope.is_confined or table_id == self._scope.table_id

    def _gated(self, listed: ListedTable) -> ListedTable:
        return ListedTable(listed.id, listed.name, GatedTable(listed.table, self._matches), listed.camera)


def services() -> Services:
    shared: Services = current_app.extensions["tableside"]
    return shared
