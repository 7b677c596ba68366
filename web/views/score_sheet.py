"""A match's score sheet: every turn, throw and result as an entry that can be opened and corrected."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from flask import abort

from referee.record.games import Flag, Game, LoggedThrow, Origin, Turn, TurnKind
from referee.record.match import Match
from referee.record.reach import flagged_turns
from referee.record.words import result_in_words
from referee.rules.cube import Player
from referee.rules.notation import format_play
from referee.rules.throws import Verdict
from web.ports.matches import Matches
from web.views.board import Json

Entry = Turn | LoggedThrow | Game  # A game stands for its result.

_TURN_WORDS = {
    TurnKind.CLOSED_OUT: "closed out",
    TurnKind.GAP: "not seen",
    TurnKind.SET_UP: "to roll in a position set up by hand",
    TurnKind.DOUBLE: "doubles to {}",
    TurnKind.TAKE: "takes",
    TurnKind.PASS: "passes",
    TurnKind.BEAVER: "beavers to {}",
}


@dataclass(frozen=True)
class ScoreSheetView:
    matches: Matches
    id: int
    match: Match

    def find(self, key: str) -> Entry:
        """A game that is still in progress has no line for its result, but can be given one."""
        for entry in (*self._entries, *self.match.games):
            if entry.name == key:
                return entry
        abort(404, "That turn is no longer in the record.")

    def flags_on(self, turn: Turn) -> list[Flag]:
        return self._flagged.get(turn.name, [])

    def photo(self, event_id: int | None) -> str | None:
        return f"/matches/{self.id}/photos/{event_id}.jpg" if event_id in self._photographed else None

    def json(self) -> Json:
        match = self.match
        flagged = {flag: name for name, flags in self._flagged.items() for flag in flags}
        return {
            "id": self.id,
            "revision": len(match.events),
            "games": [
                {"title": title, "entries": list(map(self.line, entries))} for title, entries in self._groups
            ],
            "questions": [
                {
                    "id": question.id,
                    "text": question.event.text,
                    "choices": [choice.label for choice in question.event.choices],
                    "photo": self.photo(question.event.about) or self.photo(question.id),
                    "entry": self._key_at(question.event.about),
                }
                for question in match.questions
            ],
            "flags": [
                {
                    "text": f"Game {flag.game}: {flag.sentence}",
                    "entry": flagged.get(flag) or self._key_at(flag.id),
                    "is_stray": flag.is_stray,
                }
                for flag in match.flags
            ],
            "unfinished": match.game and match.game.name,
            "last_step": (step := match.last_step) and {"id": step.id, "what": step.what},
            "last_edit": (edit := match.last_edit) and {"id": edit.id, "what": edit.what},
        }

    def line(self, entry: Entry) -> Json:
        """An entry as one line of the sheet."""
        player: Player | None
        dice, tags = "", []
        if isinstance(entry, Game):
            player = None
            text = (
                "not finished"
                if entry.end_id is None
                else str(result_in_words(entry, self.match.settings.names))
            )
        elif isinstance(entry, LoggedThrow):
            thrown = entry.event
            player, dice = thrown.player, "-".join(map(str, sorted(thrown.values, reverse=True)))
            is_plain = thrown.verdict in (None, Verdict.VALID) and thrown.sentence == f"{dice}."
            text = "" if is_plain else briefly(thrown.sentence)
            tags = ["overruled"] * entry.overruled + ["invalid"] * entry.is_invalid
        else:
            player, dice, text = entry.player, str(entry.roll or ""), turn_text(entry)
            marks = {
                "illegal": entry.illegal,
                "does not fit": entry.misfit or self.flags_on(entry),
                "replayed": entry.retracted,
                "inferred": entry.inferred,
                "gap": entry.kind is TurnKind.GAP,
            }
            tags = [tag for tag, applies in marks.items() if applies]
        line = {"key": entry.name, "player": player, "dice": dice, "text": text, "tags": tags}
        return line | self._origin(entry)

    def _origin(self, entry: Entry) -> Json:
        """How it came to be on record, and when: by the camera's clock, and by the time of day."""
        if isinstance(entry, Turn):
            origin, t, last = entry.origin, entry.t, entry.id if entry.play_id is None else entry.play_id
            event_id = last if entry.edit is None else entry.edit
        elif isinstance(entry, LoggedThrow):
            t, edit = entry.event.t, entry.event.edit
            origin = Origin.EDITED if edit is not None else Origin.ENTERED if t is None else Origin.SEEN
            event_id = entry.id if edit is None else edit
        elif entry.edit is not None:
            origin, t, event_id = Origin.EDITED, None, entry.edit
        else:
            return {"origin": None, "t": None, "at": None}
        return {"origin": origin, "t": t and round(t, 1), "at": self.match.events[event_id].at}

    @cached_property
    def _photographed(self) -> frozenset[int]:
        return self.matches.photographed(self.id)

    @cached_property
    def _flagged(self) -> dict[str, list[Flag]]:
        return flagged_turns(self.match)

    @cached_property
    def _entries(self) -> list[Entry]:
        return [entry for _, entries in self._groups for entry in entries]

    @cached_property
    def _began(self) -> list[int]:
        ids = ((entry.end_id or 0) if isinstance(entry, Game) else entry.id for entry in self._entries)
        return list(accumulate(ids, max))

    @cached_property
    def _groups(self) -> list[tuple[str, list[Entry]]]:
        """Each game's title and entries. Throws made after the last game ended come under a title too."""
        games = self.match.games
        ends = [game.end_id for game in games if game.end_id is not None]
        throws: list[list[LoggedThrow]] = [[] for _ in range(len(games) + 1)]
        for throw in self.match.throws:
            throws[bisect_left(ends, throw.id)].append(throw)
        groups: list[tuple[str, list[Entry]]] = []
        for game, thrown in zip(games, throws, strict=False):
            made: list[Turn | LoggedThrow] = [*thrown, *game.turns]
            made.sort(key=lambda entry: entry.id)
            title = "Game {} · {}\N{EN DASH}{}".format(game.number, *game.stakes.score)
            groups.append((title, [*made] if game.end_id is None else [*made, game]))
        return [*groups, ("Throws", [*throws[-1]])] if throws[-1] else groups

    def _key_at(self, event_id: int) -> str | None:
        """The entry that an event belongs to, or else the last before it."""
        at = max(bisect_right(self._began, event_id), 1)
        near = self._entries[max(at - 3, 0) : at]
        played = (entry for entry in near if isinstance(entry, Turn) and entry.play_id == event_id)
        return next(played, near[-1]).name if near else None


def briefly(sentence: str) -> str:
    """A call without its instruction, where a title or a tag already gives that."""
    return sentence.replace(": throw again.", ".")


def turn_text(turn: Turn) -> str:
    if turn.kind is not TurnKind.PLAY:
        return _TURN_WORDS[turn.kind].format(turn.cube_value)
    if turn.play_id is None:
        return "to play"
    return (turn.play and format_play(turn.play)) or ("no move" if turn.after == turn.before else "moved")
