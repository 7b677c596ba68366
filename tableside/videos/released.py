"""What release 0.1.0 left of a reading: its progress, and a draft match in a store of its own.

It kept too little to go on exactly, so the footage is read again. Until that catches up, the draft stands.
"""

import shutil
from pathlib import Path

import msgspec

from referee.messages import Message
from referee.record.match import Match
from referee.store.store import Store
from tableside.videos.read.notes import read_note
from tableside.videos.read.reading import PartRead


class _ReleasedProgress(msgspec.Struct):
    starts: list[float]  # Of each file that has been begun, and then the end.
    reached: float
    problems: list[Message]


class ReleasedReading:
    def __init__(self, folder: Path) -> None:
        self._progress, self._draft = folder / "progress.json", folder / "draft"

    def parts(self, names: list[str]) -> list[PartRead]:
        if not (progress := read_note(self._progress, _ReleasedProgress)):
            return []
        parts, starts, problems = [], progress.starts, list(progress.problems)
        for index, (name, start) in enumerate(zip(names, starts, strict=False)):
            end = starts[index + 1] if index + 1 < len(starts) else None
            part = PartRead(index, start, (progress.reached if end is None else end) - start)
            part.seconds = None if end is None else round(part.reached, 3)
            part.problem = next((each for each in problems if str(each).startswith(f"{name}: ")), None)
            problems = [each for each in problems if each is not part.problem]
            parts.append(part)
        return parts

    def draft(self) -> Match | None:
        if not self._draft.exists():
            return None
        with Store(self._draft) as draft:
            return draft.load(own) if (own := draft.last_id()) else None

    def copy_pictures(self, store: Store, match_id: int) -> None:
        with Store(self._draft) as draft:
            own = draft.last_id()
            for event_id in sorted(draft.photographed(own) - store.photographed(match_id)):
                store.add_photos(match_id, {event_id: draft.photo(own, event_id) or b""})
            for name in draft.attachments(own):
                store.attach(match_id, name, draft.attachment(own, name) or b"")

    def discard(self) -> None:
        self._progress.unlink(missing_ok=True)
        shutil.rmtree(self._draft, ignore_errors=True)
