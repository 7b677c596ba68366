"""A match's score sheet: every turn, throw and result as an entry that can be opened and corrected."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from flask import abort

from referee.record.games import Ending, Game, LoggedThrow, Phase, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Player, Win
from referee.rules.notation import format_play
from referee.rules.throws import Verdict
from web.boards import Json
from web.table import Table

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


def is_hushed(match: Match) -> bool:
    """A silent match shows no calls, counts or hints until it is over, or its silence is lifted."""
    return match.settings.silent and match.phase is not Phase.OVER


@dataclass(frozen=True)
class Sheet:
    table: Table
    id: int
    match: Match

    @property
    def is_hushed(self) -> bool:
        return is_hushed(self.match)

    @staticmethod
    def key(entry: Entry) -> str:
        """Names an entry, and goes on naming it when others are corrected."""
        if isinstance(entry, Turn):
            return f"{entry.kind}-{entry.id}"
        return f"throw-{entry.id}" if isinstance(entry, LoggedThrow) else f"result-{entry.number}"

    def find(self, key: str) -> Entry:
        for _, entries in self._groups:
            for entry in entries:
                if self.key(entry) == key:
                    return entry
        abort(404, "That turn is no longer in the record.")

    def photo(self, event_id: int | None) -> str | None:
        return f"/matches/{self.id}/photos/{event_id}.jpg" if event_id in self._photographed else None

    def json(self) -> Json:
        match = self.match
        flags = [] if self.is_hushed else match.flags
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
                for question in ([] if self.is_hushed else match.questions)
            ],
            "flags": [
                {"text": f"Game {flag.game}: {flag.sentence}", "entry": self._key_at(flag.id)}
                for flag in flags
            ],
        }

    def line(self, entry: Entry) -> Json:
        """An entry as one line of the sheet."""
        player: Player | None
        dice, tags = "", []
        if isinstance(entry, Game):
            player, text = None, result_in_words(entry, self.match.settings.names)
        elif isinstance(entry, LoggedThrow):
            thrown = entry.event
            player, dice = thrown.player, "-".join(map(str, sorted(thrown.values, reverse=True)))
            is_plain = thrown.verdict in (None, Verdict.VALID) and thrown.sentence == f"{dice}."
            text = "" if is_plain or self.is_hushed else briefly(thrown.sentence)
            tags = ["overruled"] * entry.overruled + ["invalid"] * entry.is_invalid
        else:
            player, dice, text = entry.player, str(entry.roll or ""), _turn_in_words(entry)
            marks = {
                "illegal": entry.illegal,
                "does not fit": entry.misfit or entry.id in self._flagged,
                "replayed": entry.retracted,
                "inferred": entry.inferred,
                "gap": entry.kind is TurnKind.GAP,
            }
            tags = [tag for tag, applies in marks.items() if applies]
        tags = [] if self.is_hushed else tags
        return {"key": self.key(entry), "player": player, "dice": dice, "text": text, "tags": tags}

    @cached_property
    def _photographed(self) -> frozenset[int]:
        return self.table.photographed(self.id)

    @cached_property
    def _flagged(self) -> set[int]:
        return {flag.id for flag in self.match.flags}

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
        key = None
        for _, entries in self._groups:
            for entry in entries:
                began = entry.end_id if isinstance(entry, Game) else entry.id
                if began is not None and began > event_id:
                    return key or self.key(entry)
                key = self.key(entry)
                if isinstance(entry, Turn) and entry.play_id == event_id:
                    return key
        return key


def briefly(sentence: str) -> str:
    """A call without its instruction, where a title or a tag already gives that."""
    return sentence.replace(": throw again.", ".")


def result_in_words(game: Game, names: tuple[str, str]) -> str:
    if (result := game.result) is None:
        return "result unknown"
    how = [result.win.name.lower()] if result.win is not Win.SINGLE else []
    how += {Ending.PASSED: ["double passed"], Ending.RESIGNED: ["resigned"]}.get(result.ending, [])
    points = f"{result.points} point{'s' * (result.points != 1)}"
    return f"{names[result.winner]} wins {points}" + (f" ({', '.join(how)})" if how else "")


def _turn_in_words(turn: Turn) -> str:
    if turn.kind is not TurnKind.PLAY:
        return _TURN_WORDS[turn.kind].format(turn.cube_value)
    if turn.play_id is None:
        return "to play"
    return (turn.play and format_play(turn.play)) or ("no move" if turn.after == turn.before else "moved")
