"""Brings the stored matches of dropped footage into line with what has been read and asked for."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from msgspec import structs

from referee import events as ev
from referee.follow import has_moved_on
from referee.record.match import Match
from referee.store.store import (
    PICTURES,
    ChangedMeanwhileError,
    DamagedMatchError,
    Rewritten,
    Store,
    UnknownMatchError,
)
from tableside.pictures.archive import SIGHTINGS
from tableside.videos.folder import MatchesMade, Probe, VideoFolder, VideoOrder
from tableside.videos.read.notes import encode_note
from tableside.videos.read.timeline import Timeline
from tableside.videos.record.carrying import PortableEdit, carry, edits_of, outline_of
from tableside.videos.record.filing import file_pictures
from tableside.videos.record.following import why_no_game, with_warnings
from tableside.videos.record.making import MAKING, JoinedMatch, Making, making_of
from tableside.videos.record.splitting import (
    SAME_GAME_S,
    FollowedMatch,
    Splitter,
    next_settings,
    times_of,
    users_word,
)

_SAME_TURN_S = 2.0


@dataclass(frozen=True, slots=True)
class _StoredEarlier:
    """A match as it was last made, with its times on today's timeline."""

    id: int
    match: Match
    making: Making
    first_t: float
    last_t: float
    edits: list[PortableEdit]


def keep_matches(
    folder: VideoFolder, order: VideoOrder, store: Store, at_table: Collection[int] = ()
) -> None:
    """It may be stopped at any moment, and done again. Raises StoreError and OSError."""
    while True:
        with suppress(ChangedMeanwhileError, UnknownMatchError):  # Then it starts again from the store.
            return _Keeper(folder, order, store, at_table).keep()


def find_made(folder: VideoFolder, store: Store) -> MatchesMade:
    """The folder's note of its matches, put right by the store: some may be deleted, or not yet noted."""
    made, name = folder.made(), folder.path.name
    unnoted = range(made.unnoted_after + 1, store.last_id() + 1) if made.unnoted_after is not None else ()
    found = {each: making_of(store, each) for each in (*made.ids, *unnoted)}
    ours = {str(each): making.spans for each, making in found.items() if making and making.video == name}
    # Matches that were joined are gone too, but their footage is then another's.
    taken = [span for spans in ours.values() for span in spans]
    for span in (span for key, spans in made.spans.items() if key not in ours for span in spans):
        if not any(s.file == span.file and s.first < span.end and span.first < s.end for s in taken):
            made.deleted.append(span)
    made.spans = ours
    return made


def erase_deleted(folder: VideoFolder, made: MatchesMade) -> None:
    """Remove all that the folder has seen of deleted matches."""
    file, t = (folder.read(Probe) or Probe()).pictured
    for span in made.deleted:
        folder.released.discard()
        if span.file == file and span.first <= t < span.end:
            folder.picture.unlink(missing_ok=True)
        folder.reading.erase(span.file, span.first, span.end)


def note_deleted(folder: VideoFolder, order: VideoOrder, made: MatchesMade) -> None:
    """Bring the folder and its order into line with `made`, which lacks a match. The footage stays."""
    erase_deleted(folder, made)
    made.left_alone = [each for each in made.left_alone if each in made.ids]
    folder.write(made)
    order.settings = order.settings and replace(order.settings, names=ev.Settings().names)
    order.state = "ready" if order.state == "done" and not made.ids else order.state


def remove_spent_files(folder: VideoFolder, order: VideoOrder, made: MatchesMade) -> None:
    """Remove the files that hold nothing but deleted matches."""
    timeline = folder.timeline(order)
    left = {span.file for stretch in timeline.without(made.deleted) for span in timeline.spans(*stretch)}
    done = {reel.index for reel in timeline.reels if reel.is_done}
    for file in done.intersection(span.file for span in made.deleted) - left:
        folder.video(order, file).unlink(missing_ok=True)


class _Keeper:
    def __init__(
        self, folder: VideoFolder, order: VideoOrder, store: Store, at_table: Collection[int]
    ) -> None:
        self._folder, self._order, self._store = folder, order, store
        self._made = find_made(folder, store)
        erase_deleted(folder, self._made)
        self._released = folder.released_timeline(order)
        self._timeline: Timeline = self._released or folder.timeline(order)
        stored = (self._stored(each) for each in self._made.ids if each not in at_table)
        self._earlier = sorted(filter(None, stored), key=lambda each: each.first_t)
        self._edits = [edit for each in self._earlier for edit in each.edits]
        self._joined = [
            structs.replace(joined, t=self._timeline.moved(joined.t, each.making.spans))
            for each in self._earlier
            for joined in each.making.joined
        ]
        self._made.left_alone = sorted(set(self._made.ids) - {each.id for each in self._earlier})

    def keep(self) -> None:
        folder, made, timeline = self._folder, self._made, self._timeline
        is_behind = bool(made.ids) and not timeline.is_read and timeline.read_s < made.read_s
        records = [] if is_behind else self._from_draft() if self._released else self._from_sightings()
        if not records:  # Stored matches are never given up for nothing.
            made.read_s = made.read_s if made.ids else timeline.read_s
            return folder.write(made)
        if made.unnoted_after is None:
            made.unnoted_after = self._store.last_id()
        folder.write(made)
        makings = self._write(records)
        spans = {key: made.spans[key] for key in map(str, made.left_alone)}
        spans |= {str(match_id): making.spans for match_id, making in makings.items()}
        made.spans = dict(sorted(spans.items(), key=lambda pair: timeline.at(*pair[1][0][:2])))
        made.read_s, made.unnoted_after = timeline.read_s, None
        folder.write(made)
        for (followed, _), (match_id, making) in zip(records, makings.items(), strict=True):
            if making.has_pictures:
                continue
            if self._released:
                folder.released.copy_pictures(self._store, match_id)
            else:
                file_pictures(self._store, match_id, followed, folder.reading, timeline)
            self._store.attach(match_id, MAKING, encode_note(structs.replace(making, has_pictures=True)))
        if not self._released:
            folder.released.discard()
        return None

    def _stored(self, match_id: int) -> _StoredEarlier | None:
        """None for a match that must be left as it is."""
        try:
            match, making = self._store.load(match_id), making_of(self._store, match_id)
        except DamagedMatchError:
            return None
        if making is None or making.is_played_on(match):
            return None
        move = partial(self._timeline.moved, spans=making.spans)
        own = edits_of(match, making.followed, f"{match_id}:{len(match.events)}")
        unplaced = [e for e in making.unplaced if match.log.check_id is None or e.event["type"] != "Checked"]
        times = [move(t) for game in match.games for t in times_of(game)] or [
            self._timeline.at(*making.spans[0][:2])
        ]
        edits = [edit.moved(move) for edit in (*unplaced, *own)]
        return _StoredEarlier(match_id, match, making, min(times), max(times), edits)

    def _from_draft(self) -> list[tuple[FollowedMatch, _StoredEarlier | None]]:
        draft, earlier = self._folder.released.draft(), next(iter(self._earlier), None)
        if not draft or not draft.games or self._made.left_alone:
            return []
        settings = earlier.match.settings if earlier else self._order.settings or draft.settings
        match = with_warnings(Match(settings, draft.events), self._timeline.warnings())
        return [(FollowedMatch(match, 0.0, inf), earlier)]

    def _from_sightings(self) -> list[tuple[FollowedMatch, _StoredEarlier | None]]:
        """Each match that the footage holds, with the stored one whose id and settings it takes over."""
        timeline, made, records = self._timeline, self._made, []
        starts = users_word([(timeline.at(file, t), word) for file, t, word in self._order.starts])
        splitter = Splitter(
            self._folder.reading, timeline, starts, lambda match: carry(self._edits, match)[0]
        )
        unclaimed, usual = list(self._earlier), self._order.settings or ev.Settings()
        others = [span for each in made.left_alone for span in made.spans[str(each)]]
        for begin, end in timeline.without([*made.deleted, *others]):
            claimed: list[_StoredEarlier | None] = []

            def settings_at(t: float | None) -> ev.Settings:
                nonlocal usual
                first, last = (begin, end) if t is None else (t, t + _SAME_TURN_S)  # noqa: B023
                earlier = next((e for e in unclaimed if e.first_t <= last and first <= e.last_t), None)
                claimed.append(earlier)  # noqa: B023
                if earlier:
                    unclaimed.remove(earlier)
                usual = earlier.match.settings if earlier else next_settings(usual) if first else usual
                joined = next(
                    (e for e in self._joined if t is not None and abs(e.t - t) <= SAME_GAME_S), None
                )
                if joined and not earlier:
                    self._joined.remove(joined)
                    usual = joined.restored(usual)
                return usual

            found = [*zip(splitter.split(begin, end, settings_at), claimed, strict=True)]
            made.why_none = why_no_game(found[0][0].match)
            records += [(followed, earlier) for followed, earlier in found if followed.match.games]
        return records

    def _write(self, records: list[tuple[FollowedMatch, _StoredEarlier | None]]) -> dict[int, Making]:
        """Store the records with their corrections, all or none, and give each one's id and making."""
        begins = [-inf, *(followed.begin for followed, _ in records[1:]), inf]
        kept = {earlier.id for _, earlier in records if earlier}
        gone = [each for each in self._earlier if each.id not in kept]
        changed, makings = {}, []
        for number, (followed, earlier) in enumerate(records):
            edits = [edit for edit in self._edits if begins[number] <= edit.t < begins[number + 1]]
            match, unplaced = carry(edits, followed.match)
            spans = self._timeline.spans(followed.begin, followed.end)
            making = Making(self._folder.path.name, len(followed.match.events), spans, unplaced)
            usual = next_settings(match.settings)
            joined = [*self._joined, *(JoinedMatch(e.first_t, e.match.settings, usual) for e in gone)]
            making.joined = [each for each in joined if begins[number] <= each.t < begins[number + 1]]
            if earlier and _is_unchanged(earlier, followed.match, making, edits):
                making = earlier.making
            else:
                changed[number] = _rewritten(earlier, match, making)
            makings.append(making)
        revisions = {each.id: len(each.match.events) for each in self._earlier}
        ids = {number: earlier.id for number, (_, earlier) in enumerate(records) if earlier}
        written = self._store.rewrite([*changed.values()], [each.id for each in gone], revisions)
        ids |= zip(changed, written, strict=True)
        return {ids[number]: making for number, making in enumerate(makings)}


def _is_unchanged(
    earlier: _StoredEarlier, followed: Match, making: Making, edits: list[PortableEdit]
) -> bool:
    old, before = earlier.match, earlier.making
    return (
        (old.events[: before.followed], old.settings, before.spans, before.joined)
        == (followed.events, followed.settings, making.spans, making.joined)
        and replace(old.initial_settings, tags={}) == replace(followed.settings, tags={})
        and [edit.key for edit in edits] == [edit.key for edit in earlier.edits]
    )


def _rewritten(earlier: _StoredEarlier | None, match: Match, making: Making) -> Rewritten:
    attachments = {MAKING: encode_note(making)}
    if earlier is None:
        return Rewritten(None, match, attachments)
    old = earlier.match
    if not has_moved_on(match, len(old.events)):  # A page that shows the old record must find it changed.
        match = match.add(ev.Adjusted())
    is_renamed = outline_of(match) == outline_of(old) and old.settings == replace(
        match.settings, names=old.settings.names
    )
    return Rewritten(earlier.id, match, attachments, (PICTURES, SIGHTINGS) if is_renamed else ("",))
