"""Gives a stored match its photos, its film and its sightings, from the reading that it was made from."""

from collections import deque
from itertools import chain, pairwise

from referee.board.layout import LAYOUTS
from referee.board.of_match import layout_of
from referee.store.store import Store
from tableside.pictures.archive import piece_attachments
from tableside.pictures.frame_buffer import best_photo
from tableside.pictures.still import Still
from tableside.videos.read.reading import Reading
from tableside.videos.read.timeline import Timeline
from tableside.videos.record.splitting import FollowedMatch

_EARLIER_PHOTOS = 20  # From before its own piece, among which an event's photo is chosen.
_BYTES_AT_A_TIME = 4_000_000  # In one transaction, which a live table may have to wait for.
_TICK_S = 0.001


def file_pictures(
    store: Store, match_id: int, followed: FollowedMatch, reading: Reading, timeline: Timeline
) -> None:
    """It may be stopped and done again. Raises StoreError."""
    layout, pictured = layout_of(followed.match) or LAYOUTS[0], store.photographed(match_id)
    unpictured = (pair for pair in enumerate(followed.match.events) if pair[0] not in pictured)
    events = deque(sorted(unpictured, key=lambda pair: pair[1].t or 0))
    earlier: list[Still] = []
    photos: dict[int, bytes] = {}
    attachments: dict[str, bytes] = {}
    pieces = timeline.pieces(reading, followed.begin, followed.end)
    for this, following in pairwise(chain(pieces, [None])):
        assert this
        since, until, piece = this
        earlier = earlier[-_EARLIER_PHOTOS:] + piece.photos
        near = earlier + (following[2].photos if following else [])
        while events and (following is None or (events[0][1].t or 0) < until):
            event_id, event = events.popleft()
            if still := best_photo(near, event, layout):
                photos[event_id] = still.jpeg
        attachments |= piece_attachments(since, max(since, until - _TICK_S), piece.sightings, piece.film)
        if following is None or sum(map(len, (*photos.values(), *attachments.values()))) > _BYTES_AT_A_TIME:
            store.add_photos(match_id, photos)
            store.attach_all(match_id, attachments)
            photos, attachments = {}, {}
