"""Takes over a match that release 0.1.0 stored from footage, whole or in part."""

from contextlib import suppress

from referee import events as ev
from referee.record.match import Match
from referee.store.store import DamagedMatchError
from tableside.matches import StoredMatches
from tableside.videos.folder import MatchesMade, VideoFolder, VideoOrder
from tableside.videos.read.notes import encode_note
from tableside.videos.record.making import MAKING, Making
from web.ports.errors import NoSuchMatchError


def adopt(folder: VideoFolder, order: VideoOrder, matches: StoredMatches) -> None:
    """The reading's problems become the match's warnings. Raises StoreError and OSError."""
    if (match_id := order.match) is None:
        return
    timeline = folder.released_timeline(order) or folder.timeline(order)
    is_whole, warnings, followed = order.state == "done", timeline.warnings(), 0
    with suppress(NoSuchMatchError):
        with suppress(DamagedMatchError):
            match = matches.match(match_id)
            followed = _followed(match)
            if not is_whole:  # Its copying from the draft broke off.
                last_t = max((event.t or 0.0 for event in match.events[:followed]), default=0.0)
                warnings = [*timeline.warnings(0, last_t), ev.Warned(ev.WarningCode.NOT_READ, t=last_t)]
            known = {(warning.code, warning.t) for warning in match.warnings}
            if new := [warning for warning in warnings if (warning.code, warning.t) not in known]:
                matches.change(match_id, len(match.events), lambda match: match.add(*new))
        making = Making(folder.path.name, followed, timeline.spans(), has_pictures=is_whole)
        matches.store.attach(match_id, MAKING, encode_note(making))
        folder.write(MatchesMade({str(match_id): making.spans}, read_s=timeline.read_s if is_whole else 0.0))
    order.match = None


def _followed(match: Match) -> int:
    """How many events came before the first that was tapped, or filmed live."""
    later = (i for i, event in enumerate(match.events) if event.t is None or event.at is not None)
    return next(later, len(match.events))
