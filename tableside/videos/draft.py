"""Moving a match that was read from footage into the user's store."""

from collections.abc import Callable
from contextlib import suppress

from referee.record.match import Match
from referee.store.store import Store, UnknownMatchError

_AT_A_TIME = 40  # Pictures in one transaction, which a live table may have to wait for.


def copy_match(draft: Store, store: Store, begun: int | None, on_begun: Callable[[int], None]) -> int | None:
    """Copies the draft's match, in place of a copy that was `begun`. Returns its id, or None with no game."""
    if not (own := draft.last_id()) or not (match := draft.load(own)).games:
        return None
    if begun is not None:
        with suppress(UnknownMatchError):
            store.delete(begun)
    match_id = store.create(Match(match.initial_settings))
    on_begun(match_id)
    for first in range(0, len(match.events), _AT_A_TIME):
        events = match.events[: first + _AT_A_TIME]
        photos = {at: jpeg for at in range(first, len(events)) if (jpeg := draft.photo(own, at))}
        store.save(match_id, Match(match.initial_settings, events), photos)
    names = list(draft.attachments(own))
    for first in range(0, len(names), _AT_A_TIME):
        some = names[first : first + _AT_A_TIME]
        store.attach_all(match_id, {name: draft.attachment(own, name) or b"" for name in some})
    return match_id
