"""What the routes of one dashboard share."""

from dataclasses import dataclass, field

from flask import current_app

from web.ports.analyst import Analyst
from web.ports.camera import Camera
from web.ports.host import Host
from web.ports.matches import Matches
from web.ports.photo import PhotoReader
from web.ports.table import Table
from web.ports.videos import Videos
from web.serving.allowed_origins import AllowedOrigins
from web.serving.waiting import MOST_PLAYERS, MOST_SPECTATORS, WaitingPages
from web.silence import GatedMatches, GatedTable
from web.views.score_sheet import ScoreSheetView
from web.views.silence_lapses import SilenceLapses


@dataclass(frozen=True, kw_only=True)
class Services:
    """All that the routes use. They read `matches` and `table`, which keep a silent match silent."""

    # Only the director's routes, which have a key of their own, read these two.
    unsilenced_matches: Matches
    unsilenced_table: Table
    camera: Camera
    videos: Videos
    analyst: Analyst
    host: Host
    read_photo: PhotoReader
    allowed_origins: AllowedOrigins
    waiting_players: WaitingPages = field(default_factory=lambda: WaitingPages(MOST_PLAYERS))
    waiting_spectators: WaitingPages = field(default_factory=lambda: WaitingPages(MOST_SPECTATORS))
    silence_lapses: SilenceLapses = field(default_factory=SilenceLapses)

    @property
    def matches(self) -> Matches:
        return GatedMatches(self.unsilenced_matches)

    @property
    def table(self) -> Table:
        return GatedTable(self.unsilenced_table, self.unsilenced_matches)

    def sheet(self, match_id: int) -> ScoreSheetView:
        return ScoreSheetView(self.matches, match_id, self.matches.match(match_id))


def services() -> Services:
    shared: Services = current_app.extensions["tableside"]
    return shared
