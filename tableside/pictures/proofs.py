"""The pictures of a turn, a throw or a call, found by their time and marked as the record now stands."""

import json
from collections.abc import Iterable
from importlib.metadata import version
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.board.of_match import layout_of
from referee.board.put_back import nearest_layout
from referee.board.slots import slot_counts
from referee.formats import export_match
from referee.messages import Message
from referee.record.event_json import to_json
from referee.record.games import Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Call, Match
from referee.record.trust import trust_of
from referee.rules.position import Position
from referee.rules.throws import Verdict
from referee.store.store import Store
from tableside.pictures.archive import PictureArchive
from tableside.pictures.marking import Marking
from tableside.pictures.still import Still
from web.ports.matches import Shot

_LEAD_S, _TAIL_S = 1.5, 1.5  # The film starts as the dice leave the cup, and ends once the hand has gone.
_THROW_S = 4.0  # For what has no end on record.
_LONGEST_S = 900.0
_MOST_FRAMES = 30
_NEAR_IDS, _NEAR_S = 4, 8.0
_SMALL = 1.0  # What a picture of the film is worse by, in places that show the wrong count.
_MISLEADING = 4.0

_END = Message("caption.end", "The end")
_THROW = Message("caption.throw", "The throw")
_BOARD = Message("caption.board", "The board")
_ROLL = Message("caption.roll", "The roll")
_BEFORE = Message("caption.before", "Before")
_AFTER = Message("caption.after", "After")
_AFTER_ILLEGAL = Message("caption.after_illegal", "After the illegal play")


class ArchivedProofs:
    """web.ports.matches.Proofs says what each of these promises."""

    def __init__(self, store: Store, archive: PictureArchive) -> None:
        self._store, self._archive = store, archive

    def pictures(self, match_id: int, match: Match, of: Turn | LoggedThrow | Game | Call) -> list[Shot]:
        if isinstance(of, Game):
            return self._plain(match_id, _END, of.end_id)
        if isinstance(of, Call) and isinstance(of.event, ev.Played):
            return self._play(match_id, match, match.called_play) if match.called_play else []
        if isinstance(of, Turn):
            return self._turn(match_id, match, of)
        event, still = of.event, self._at(match_id, of.id, of.event.t)
        if still is None:
            return self._plain(match_id, _THROW if isinstance(event, ev.Thrown) else _BOARD, of.id)
        if isinstance(event, ev.Thrown):
            reason = event.reason if event.verdict is Verdict.INVALID else None
            return [_shot(_THROW, still, Marking(still).dice(reason))]
        marking = Marking(still).without_close_ups()
        subject = event.message.subject if isinstance(event, ev.Noted) else None
        if subject == "cube":
            marking.cube()
        elif subject == "set_up":
            marking.set_up()
        else:
            marking.dice(None)
        return [_shot(_BOARD, still, marking)]

    def film(self, match_id: int, of: Turn | LoggedThrow | Game) -> list[Shot]:
        if isinstance(of, Game):
            return []
        first, last = (of.t, of.play_t) if isinstance(of, Turn) else (of.event.t, None)
        if first is None:
            return []
        if isinstance(of, Turn) and of.kind is TurnKind.GAP:  # It is written when it is over.
            first, last = first - 5 * _THROW_S, first
        elif isinstance(of, Turn) and of.roll is None:
            first, last = first - _THROW_S, first
        elif last is None:
            tried = [each.play_t or first for each in of.retracted] if isinstance(of, Turn) else []
            last = max([first + _THROW_S, *tried])
        stills = self._archive.film(match_id, first - _LEAD_S, min(last, first + _LONGEST_S) + _TAIL_S)
        count = min(len(stills), _MOST_FRAMES)
        picked = (stills[round(n * (len(stills) - 1) / max(count - 1, 1))] for n in range(count))
        return [Shot(None, still.jpeg, still.notes.t, still.notes.at) for still in picked]

    def size(self, match_id: int) -> int:
        self._archive.flush(match_id)
        return self._store.picture_bytes(match_id)

    def clear(self, match_id: int) -> None:
        self._archive.flush(match_id)
        self._store.clear_pictures(match_id)

    def report(self, match_id: int, match: Match, note: str, with_photos: bool) -> bytes:
        file = BytesIO()
        log = {"settings": to_json(match.initial_settings), "events": [*map(to_json, match.events)]}
        with ZipFile(file, "w", ZIP_DEFLATED) as report:
            report.writestr("note.txt", f"Tableside {version('tableside')}\n\n{note}\n")
            report.writestr("match.json", export_match(match, "json"))
            report.writestr("events.json", json.dumps(log))
            if sightings := self._archive.sightings(match_id):
                report.writestr("match.sightings", sightings)
            for event_id in sorted(self._store.photographed(match_id)) if with_photos else ():
                report.writestr(f"photos/{event_id}.jpg", self._store.photo(match_id, event_id) or b"")
        return file.getvalue()

    def _turn(self, match_id: int, match: Match, turn: Turn) -> list[Shot]:
        if turn.t is None and turn.play_t is None:  # It may stand under the id of a turn that has photos.
            return []
        if turn.roll is None:
            return self._plain(match_id, _BOARD, turn.id)
        shots = self._play(match_id, match, turn.retracted[0] if turn.retracted else turn)
        for later in (*turn.retracted, turn)[1:]:
            shots += self._play(match_id, match, later)[1:]
        return shots

    def _play(self, match_id: int, match: Match, turn: Turn) -> list[Shot]:
        """The pictures before and after a play, found by time: an amended turn's id can mislead."""
        caption = _AFTER_ILLEGAL if turn.illegal and not trust_of(match).is_suspected(turn) else _AFTER
        if turn.play_id is None:
            still = self._at(match_id, turn.id, turn.t)
            return [_shot(_ROLL, still, Marking(still))] if still else self._plain(match_id, _ROLL, turn.id)
        layout, shots = layout_of(match) or LAYOUTS[0], list[Shot]()
        began = turn.t if turn.t is not None else turn.play_t
        for is_after, event_id, t in ((False, turn.id, began), (True, turn.play_id, turn.play_t)):
            position: Position = turn.after if is_after else turn.before
            from_light = position.swapped() if turn.player else position

            def badness(still: Still, t: float = t or 0.0, position: Position = from_light) -> float:
                counts = slot_counts(position, nearest_layout(still.notes.counts, position, layout))
                return still.unlike(counts) + 0.1 * abs(still.notes.t - t)

            near = self._near(match_id, event_id, t)
            if is_after:  # Where the record is wrong, an earlier picture may fit it better.
                first_t = max([began or 0.0, *(shot.t or 0.0 for shot in shots)])
                near = [(worse, still) for worse, still in near if still.notes.t > first_t]
            else:
                near = [(worse + _lack_of_dice(still, t or 0.0), still) for worse, still in near]
            if still := _least((worse + badness(still), still) for worse, still in near):
                has_dice = not is_after and not _is_before(still, t or 0.0)
                marking = Marking(still) if has_dice else Marking(still).without_close_ups()
                shots.append(
                    _shot(caption if is_after else _BEFORE, still, marking.play(turn, layout, is_after))
                )
            else:
                shots += self._plain(match_id, caption if is_after else _BEFORE, event_id)
        return shots

    def _at(self, match_id: int, event_id: int, t: float | None) -> Still | None:
        """The event's own photo, unless it was taken for whatever stood under that id before."""
        own = Still.of(self._store.photo(match_id, event_id))
        if t is None or (own and abs(own.notes.t - t) < _LEAD_S):
            return own
        near = self._near(match_id, event_id, t)
        close = ((abs(still.notes.t - t) + worse / 2, still) for worse, still in near)
        return _least(pair for pair in close if pair[0] < _LEAD_S) or own

    def _near(self, match_id: int, event_id: int, t: float | None) -> list[tuple[float, Still]]:
        if t is None:
            return []
        ids = range(max(event_id - _NEAR_IDS, 0), event_id + _NEAR_IDS + 1)
        photos = filter(None, map(Still.of, dict.fromkeys(self._store.photo(match_id, i) for i in ids)))
        film = self._archive.film(match_id, t - _NEAR_S, t + _NEAR_S)
        return [(0.0, still) for still in photos] + [(_SMALL, still) for still in film]

    def _plain(self, match_id: int, caption: Message, event_id: int | None) -> list[Shot]:
        """The event's photo with no marks, if it has one."""
        if event_id is None or not (jpeg := self._store.photo(match_id, event_id)):
            return []
        still = Still.of(jpeg)
        return [
            Shot(caption, jpeg, still.notes.t, still.notes.at) if still else Shot(caption, jpeg, None, None)
        ]


def _is_before(still: Still, thrown_t: float) -> bool:
    return still.notes.t < thrown_t - _LEAD_S


def _lack_of_dice(still: Still, thrown_t: float) -> float:
    """A picture's penalty for lacking the roll, or the larger one for showing an earlier throw."""
    return _MISLEADING if still.dice and _is_before(still, thrown_t) else 0.5 if len(still.dice) < 2 else 0.0


def _least(stills: Iterable[tuple[float, Still]]) -> Still | None:
    return min(stills, key=lambda pair: pair[0], default=(0.0, None))[1]


def _shot(caption: Message, still: Still, marking: Marking) -> Shot:
    return Shot(caption, marking.jpeg, still.notes.t, still.notes.at)
