"""A match's score sheet: every turn, throw and result as an entry that can be opened and corrected."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from msgspec.structs import asdict

from referee.events import Mode
from referee.messages import Message
from referee.record.clock.decision_times import DecisionTimes, decision_times
from referee.record.games import Flag, Game, LoggedThrow, Turn
from referee.record.match import Match, Step
from referee.record.reach import flagged_turns
from referee.record.trust import Trust, trust_of
from referee.rules.cube import Stakes
from web.api.decisions import DecisionJson
from web.api.match import DecisionTimeJson, FlagJson, GameJson, LineJson, MatchJson, QuestionJson, StepJson
from web.errors import NotFoundError
from web.ports.matches import Matches
from web.views.decisions import decision_json, summons_json
from web.views.lines import Entry, line_json
from web.views.score import score_json


@dataclass(frozen=True)
class ScoreSheetView:
    matches: Matches
    id: int
    match: Match

    @cached_property
    def trust(self) -> Trust:
        return trust_of(self.match)

    @cached_property
    def entries(self) -> list[Entry]:
        """In the order of the sheet."""
        return [entry for _, entries in self._groups for entry in entries]

    def find(self, key: str) -> Entry:
        """The entry of that key. A game in progress has no line for its result, but can be given one."""
        for entry in (*self.entries, *self.match.games):
            if entry.name == key:
                return entry
        raise NotFoundError(Message("sheet.no_such_entry", "That turn is no longer in the record."))

    def title_over(self, entry: Entry) -> Message:
        """The title of the game in which one of `entries` stands."""
        titles = (title for title, entries in self._groups if any(each is entry for each in entries))
        return next(titles, self._groups[-1][0])

    def flags_on(self, turn: Turn) -> list[Flag]:
        return self._flagged.get(turn.name, [])

    def photo(self, event_id: int | None) -> str | None:
        return f"/matches/{self.id}/photos/{event_id}.jpg" if event_id in self._photographed else None

    def line(self, entry: Entry) -> LineJson:
        is_flagged, counts = entry.name in self._flagged, entry.name not in self._uncounted
        span = self._times.by_entry.get(entry.name)
        clock_s = span.used_ms / 1000 if span else None
        return line_json(self.match, self.trust, entry, is_flagged, counts, clock_s)

    def json(self) -> MatchJson:
        match = self.match
        return MatchJson(
            **asdict(score_json(match)),
            id=self.id,
            revision=len(match.events),
            games=self._games_json(),
            questions=self._questions_json(),
            flags=self._flags_json(),
            unfinished=match.game.name if match.game else None,
            last_step=_step_json(match.last_step),
            last_edit=_step_json(match.last_edit),
            decisions=self.decisions_json(),
            summons=summons_json(match),
        )

    def _games_json(self) -> list[GameJson]:
        games = [GameJson(title, list(map(self.line, entries))) for title, entries in self._groups]
        if len(games) + 1 in self._times.by_game:  # Only the clock knows of the game in progress.
            games.append(GameJson(_game_title(len(games) + 1, self.match.stakes), []))
        for number in self._times.by_game:
            spans = self._times.unplaced(number)
            games[number - 1].times = [DecisionTimeJson(span.player, span.used_ms / 1000) for span in spans]
        return games

    @cached_property
    def _times(self) -> DecisionTimes:
        return decision_times(self.match)

    def decisions_json(self) -> list[DecisionJson]:
        places = ((each, bisect_right(self._began, each.id)) for each in self.match.decisions)
        return [
            decision_json(self.match, each, self.entries[at - 1].name if at else None) for each, at in places
        ]

    def _questions_json(self) -> list[QuestionJson]:
        return [
            QuestionJson(
                id=question.id,
                text=question.event.message,
                choices=[choice.message for choice in question.event.choices],
                photo=self.photo(question.event.about) or self.photo(question.id),
                entry=self.key_at(question.event.about),
            )
            for question in self.match.questions
        ]

    def _flags_json(self) -> list[FlagJson]:
        keys = {flag: key for key, flags in self._flagged.items() for flag in flags}
        return [
            FlagJson(
                text=Message("sheet.flag", "Game {game}: {flag}", game=flag.game, flag=flag.message),
                entry=keys.get(flag) or self.key_at(flag.id),
                is_stray=flag.is_stray,
            )
            for flag in self.match.flags
        ]

    @cached_property
    def _photographed(self) -> frozenset[int]:
        return self.matches.photographed(self.id)

    @cached_property
    def _flagged(self) -> dict[str, list[Flag]]:
        return flagged_turns(self.match)

    @cached_property
    def _uncounted(self) -> set[str]:
        """The keys of what comes after the end of its game, or of the match."""
        keys: set[str] = set()
        for game in self.match.games:
            keys.update(turn.name for turn in game.turns[len(game.counted_turns) if game.counts else 0 :])
            if not game.counts:
                keys.add(game.name)
        return keys

    @cached_property
    def _began(self) -> list[int]:
        """The id of the event that began each entry, made never to fall so that it can be searched."""
        ids = ((entry.end_id or 0) if isinstance(entry, Game) else entry.id for entry in self.entries)
        return list(accumulate(ids, max))

    @cached_property
    def _groups(self) -> list[tuple[Message, list[Entry]]]:
        """Each game's title and entries. Throws made after the last game ended come under a title too."""
        games = self.match.games
        ends = [game.end_id for game in games if game.end_id is not None]
        throws: list[list[LoggedThrow]] = [[] for _ in range(len(games) + 1)]
        for throw in self.match.throws:
            throws[bisect_left(ends, throw.id)].append(throw)
        groups: list[tuple[Message, list[Entry]]] = []
        for game, thrown in zip(games, throws, strict=False):
            made: list[Turn | LoggedThrow] = [*thrown, *game.turns]
            made.sort(key=lambda entry: entry.id)
            groups.append(
                (_game_title(game.number, game.stakes), [*made] if game.end_id is None else [*made, game])
            )
        if throws[-1]:
            groups.append((_title_after_the_games(self.match), [*throws[-1]]))
        return groups

    def key_at(self, event_id: int) -> str | None:
        """The entry that an event belongs to, or else the last before it."""
        at = max(bisect_right(self._began, event_id), 1)
        near = self.entries[max(at - 3, 0) : at]
        played = (entry for entry in near if isinstance(entry, Turn) and entry.play_id == event_id)
        return next(played, near[-1]).name if near else None


def _game_title(number: int, stakes: Stakes) -> Message:
    light, dark = stakes.score
    return Message(
        "sheet.game", "Game {game} · {light}\N{EN DASH}{dark}", game=number, light=light, dark=dark
    )


def _title_after_the_games(match: Match) -> Message:
    """Throws that follow the last game's end open the next game, where there is to be one."""
    if match.settings.mode is Mode.ROLLS_ONLY or match.is_over:
        return Message("sheet.throws", "Throws")
    return _game_title(len(match.games) + 1, match.stakes)


def _step_json(step: Step | None) -> StepJson | None:
    return StepJson(step.id, step.message) if step else None
