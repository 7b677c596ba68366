"""What each role may reach. A route that is not listed here is for the computer alone."""

import re
from enum import StrEnum

FIRST_TABLE = 1  # The table that a route, a key or a file means if it names none.


class Role(StrEnum):
    COMPUTER = "computer"
    PLAYER = "player"
    # The clock's too. It lies unlocked and unattended, so of the matches it has only the one at the table.
    CAMERA = "camera"
    SPECTATOR = "spectator"
    DIRECTOR = "director"
    STRANGER = "stranger"  # It has shown no key.


_COMPUTER = frozenset({Role.COMPUTER})
_PLAYERS = _COMPUTER | {Role.PLAYER}
_AT_THE_TABLE = _PLAYERS | {Role.CAMERA}

_ROUTES: dict[frozenset[Role], str] = {
    frozenset(Role): """
        GET /static/<filename>
        GET /pair/<role>
    """,
    _AT_THE_TABLE | {Role.SPECTATOR}: """
        GET /scoreboard
        GET /api/scoreboard
    """,
    # These are about every table, so no table's phone has them.
    _COMPUTER | {Role.SPECTATOR}: """
        GET /hall
        GET /api/hall
    """,
    _COMPUTER | {Role.DIRECTOR}: """
        GET /event
        POST /api/event
        POST /api/event/preview
        POST /api/event/round
        GET /event/results.csv
        POST /api/players/merge
        POST /api/players/unmerge
    """,
    _PLAYERS | {Role.DIRECTOR}: """
        GET /api/players
    """,
    # The players sit at the computer, so it gets no pass.
    frozenset({Role.DIRECTOR}): """
        GET /director
        GET /api/director
        GET /api/director/<match_id>/entries/<key>/pictures
        GET /api/director/<match_id>/entries/<key>/film
        GET /director/<match_id>/entries/<key>/ruling.html
    """,
    # The route itself keeps the director's decisions from the others.
    _AT_THE_TABLE | {Role.DIRECTOR}: """
        POST /api/matches/<match_id>/actions
    """,
    _AT_THE_TABLE: """
        GET /camera
        GET /api/cameras
        POST /api/camera
        POST /api/corners
        POST /api/frames
        GET /api/picture

        GET /clock
        GET /api/clock
        GET /api/clock/now

        GET /setup
        POST /api/matches
        GET /
        GET /api/table
        POST /api/caller
        GET /api/tables
        POST /api/matches/<match_id>/put-back
        POST /api/matches/<match_id>/put-back/play-on
        POST /api/put-back/turn
        DELETE /api/put-back

        GET /matches/<match_id>
        GET /api/matches/<match_id>
        GET /api/matches/<match_id>/entries/<key>
        GET /api/matches/<match_id>/entries/<key>/pictures
        GET /api/matches/<match_id>/entries/<key>/film
        GET /matches/<match_id>/check
        GET /api/matches/<match_id>/check
        GET /api/matches/<match_id>/check/<key>
        POST /api/matches/<match_id>/score-comparison
        GET /api/matches/<match_id>/call/pictures
        GET /api/matches/<match_id>/pictures
        GET /api/matches/<match_id>/footage
        GET /matches/<match_id>/entries/<key>/ruling.html
        GET /matches/<match_id>/photos/<event_id>.jpg
        GET /matches/<match_id>/export.<kind>
        GET /matches/<match_id>/report.zip
        GET /api/matches/<match_id>/analysis
        POST /api/matches/<match_id>/analysis
        DELETE /api/matches/<match_id>/analysis

        GET /ruling
        POST /api/position
        POST /api/ruling
        POST /api/photo

        GET /videos
        GET /videos/sample.mp4
        GET /videos/<video>
        GET /videos/<video>/first.jpg
        GET /api/videos
        GET /api/videos/<video>
        POST /api/videos
        PUT /api/videos/<video>/files/<index>/<at>
        POST /api/videos/<video>/start
        POST /api/videos/<video>/change
        GET /api/videos/<video>/matches
        POST /api/videos/<video>/cancel
        POST /api/videos/<video>/make-do
    """,
    _PLAYERS: """
        GET /matches
        GET /dice
        POST /api/imports
        POST /api/matches/<match_id>/resume
        GET /matches/<match_id>/footage/<index>
        GET /matches/<match_id>/footage/<index>/<ms>.jpg
    """,
    # Who gets in, and all that cannot be undone: a player must not be able to destroy the proof.
    _COMPUTER: """
        POST /api/phones
        POST /api/unpair
        GET /clock/code.svg
        POST /api/scoreboard/readers
        POST /api/quit
        POST /api/tables
        POST /api/tables/<table_id>
        DELETE /api/tables/<table_id>

        DELETE /api/matches/<match_id>
        DELETE /api/matches/<match_id>/pictures
        DELETE /api/pictures
        DELETE /api/videos/<video>
    """,
}

ROLES_BY_ROUTE = {
    line.strip(): roles for roles, lines in _ROUTES.items() for line in lines.splitlines() if line.strip()
}


def route_name(method: str, rule: str) -> str:
    """A route as the table writes it, without Flask's converters."""
    return f"{'GET' if method == 'HEAD' else method} {re.sub(r'<[^<>]*:', '<', rule)}"


def roles_for(route: str) -> frozenset[Role]:
    return ROLES_BY_ROUTE.get(route, _COMPUTER)


def is_first_tables(route: str) -> bool:
    """Whether the route brings in matches that are at no table, which count as the first table's."""
    return route.partition(" ")[2].startswith(("/videos", "/api/videos", "/api/imports"))
