"""The links and QR codes with which the set-up page lets phones in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from referee.messages import Message
from referee.record.match import Match
from web import silence
from web.ports.tables import ListedTable
from web.serving.pairing import Pairing, own_addresses
from web.words import in_words


@dataclass(frozen=True, slots=True)
class Invitations:
    addresses: list[str]
    address: str  # The one that the links point to.
    links: dict[str, str]  # By role.
    codes: dict[str, Markup]  # Each link's QR code, as SVG.
    fingerprint: str


def invitations(
    pairing: Pairing,
    chosen_address: str | None,
    table_id: int,
    tables: Sequence[ListedTable],
    is_directed: Callable[[Match], bool],
) -> Invitations:
    addresses = own_addresses()
    address = next((own for own in addresses if own == chosen_address), addresses[0])
    links = pairing.links(address, table_id if len(tables) > 1 else None)
    matches = (match for each in tables if (match := each.table.now.match) and not match.is_over)
    if any(
        not silence.gives_rulings(match) or (_has_begun(match) and is_directed(match)) for match in matches
    ):
        del links["director"]  # Or a player could fetch it in mid-match.
    codes = {role: _qr_code(link) for role, link in links.items()}
    return Invitations(addresses, address, links, codes, pairing.fingerprint)


def hall_invitation(pairing: Pairing) -> tuple[str, Markup]:
    """The link to the hall's scoreboard, which has the spectators' key, and its QR code."""
    link = urlsplit(pairing.links(own_addresses()[0])["scoreboard"])._replace(path="/hall").geturl()
    return link, _qr_code(link)


def clock_code(pairing: Pairing, table_id: int) -> bytes:
    """The clock's QR code, as an SVG file."""
    file, link = BytesIO(), pairing.links(own_addresses()[0], table_id)["clock"]
    segno.make(link, error="m").save(file, kind="svg", omitsize=True, light="#fff")
    return file.getvalue()


def _has_begun(match: Match) -> bool:
    """A match that keeps only presses or rolls has no game on record until its first result."""
    return bool(match.games or match.throws or (match.clock and match.clock.began))


def _qr_code(link: str) -> Markup:
    title = in_words(Message("pairing.qr_code", "QR code"))
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title=title))
