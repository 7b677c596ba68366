"""What pasted pairings would do to the tables. Working it out changes nothing."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from referee.club.event import ClubEvent, event_of
from referee.club.names import KnownNames
from referee.club.pairings import PastedLine, read_pairings
from referee.club.results import matches_of
from referee.events import Settings
from referee.messages import InputError, Message
from referee.record.reports.identity import player_key
from referee.store.listing import Listing
from web.api.event import LineProblemJson, PairedMatchJson, PairedNameJson, RoundJson
from web.views.event.seating import TableNow, seat_all
from web.views.event.words import event_json


@dataclass(frozen=True, slots=True)
class PlannedMatch:
    line: PastedLine
    players: list[PairedNameJson]
    settings: Settings
    table: TableNow

    @property
    def is_set(self) -> bool:
        return self.table.has(self.settings)

    @property
    def replaces(self) -> int | None:
        """The id of the unfinished match that would leave the table."""
        return self.table.match_id if self.table.unfinished and not self.is_set else None


class RoundPlan:
    def __init__(
        self,
        text: str,
        terms: Settings,
        event: ClubEvent,
        tables: Sequence[TableNow],
        listing: list[Listing],
        name_of: Callable[[str], str],
    ) -> None:
        """`terms` are every match's, but for the names. `name_of` gives whom a pasted name stands for."""
        self.event, self._terms, self._tables, self._name_of = event, terms, tables, name_of
        self._known = KnownNames(listing)
        self._of_round = [
            listed
            for listed in matches_of(event.name, listing, datetime.now(UTC))
            if event.round and listed.round == event.round and listed.date == date.today()
        ]
        numbers = {player_key(str(table.name)): table.number for table in tables}
        self._lines = read_pairings(text, self._known, numbers)
        self.problems = [_problem(line, line.problem) for line in self._lines if line.problem]
        self.matches: list[PlannedMatch] = []
        self.byes: list[PairedNameJson] = []
        self._pair()
        self._refuse_those_at_other_tables()
        if not (self.matches or self.byes or self.problems):
            none = Message("round.no_pairings", "No pairing was found. Write one a line, as in “Ann v Bob”.")
            self.problems.append(LineProblemJson(None, "", none))
        self.problems.sort(key=lambda each: each.line or 0)

    @property
    def digest(self) -> str:
        """Differs if any match, its table or what it replaces does."""
        facts = [(each.table.id, each.settings, each.replaces, each.is_set) for each in self.matches]
        return hashlib.sha256(ascii((facts, [each.name for each in self.byes])).encode()).hexdigest()[:16]

    def find_near_misses(self) -> None:
        """Give each new name the known players whom it may be meant for, but for those who are paired."""
        everybody = [*self.byes, *(player for each in self.matches for player in each.players)]
        paired = {player_key(player.name) for player in everybody}
        for player in (each for each in everybody if not each.is_known):
            player.near = [name for name in self._known.near(player.name) if player_key(name) not in paired]

    def json(self) -> RoundJson:
        matches = [self._match_json(each) for each in sorted(self.matches, key=lambda each: each.table.id)]
        return RoundJson(
            plan=self.digest,
            event=event_json(self.event),
            matches=matches,
            byes=self.byes,
            left_out=[_left_out(line) for line in self._lines if not (line.pairing or line.problem)],
            warnings=list(self._warnings()),
            problems=self.problems,
        )

    def _pair(self) -> None:
        first_lines: dict[str, int] = {}
        paired: list[tuple[PastedLine, list[PairedNameJson], int | None, Settings]] = []
        for line in self._lines:
            if (pairing := line.pairing) is None:
                continue
            players = list(map(self._player, pairing.names))
            try:
                for player in players:
                    _note_once(player.name, line.number, first_lines)
                if pairing.is_bye:
                    self.byes += players
                    continue
                length = self._terms.length if pairing.length is None else pairing.length
                settings = replace(self._terms, names=(players[0].name, players[1].name), length=length)
                paired.append((line, players, pairing.table, settings))
            except InputError as error:
                self.problems.append(_problem(line, error.message))
        seats = seat_all([(table, settings) for *_, table, settings in paired], self._tables)
        for (line, players, _, settings), seat in zip(paired, seats, strict=True):
            if isinstance(seat, Message):
                self.problems.append(_problem(line, seat))
            else:
                self.matches.append(PlannedMatch(line, players, settings, seat))

    def _player(self, pasted: str) -> PairedNameJson:
        name = self._name_of(pasted)
        return PairedNameJson(pasted, name, name in self._known, [])

    def _refuse_those_at_other_tables(self) -> None:
        for each in self.matches:
            for name, table, settings in self._still_playing(each):
                if self.event.round and event_of(settings) == event_of(each.settings):
                    problem = Message(
                        "round.at_another_table",
                        "{name} has a match of this round already ({table}).",
                        name=name,
                        table=table.name,
                    )
                    self.problems.append(_problem(each.line, problem))

    def _still_playing(self, planned: PlannedMatch) -> Iterator[tuple[str, TableNow, Settings]]:
        """Its players who have an unfinished match at a table that the round leaves alone."""
        used = {each.table.id for each in self.matches}
        for table in self._tables:
            if (match := table.unfinished) and table.id not in used:
                there = {player_key(self._name_of(name)) for name in match.settings.names}
                names = (name for name in planned.settings.names if player_key(name) in there)
                yield from ((name, table, match.settings) for name in names)

    def _match_json(self, planned: PlannedMatch) -> PairedMatchJson:
        table = planned.table
        return PairedMatchJson(
            line=planned.line.number,
            table=table.id,
            table_name=table.name,
            is_new_table=table.is_new,
            players=planned.players,
            length=planned.settings.length,
            match=table.match_id if planned.is_set else None,
            replaces=planned.replaces,
            notes=[] if planned.is_set else list(self._match_notes(planned)),
        )

    def _match_notes(self, planned: PlannedMatch) -> Iterator[Message]:
        if match := planned.table.unfinished:
            yield Message(
                "round.replaces",
                "{names:and} have not finished here. Their match would stay under Matches.",
                names=match.settings.names,
            )
        for name, table, _ in self._still_playing(planned):
            yield Message(
                "round.still_playing", "{name} is still playing ({table}).", name=name, table=table.name
            )
        played = {player_key(name) for listed in self._of_round if listed.finished for name in listed.names}
        for name in planned.settings.names:
            if player_key(name) in played:
                yield Message(
                    "round.has_played",
                    "{name} has played in this round already. Is it the next round?",
                    name=name,
                )

    def _warnings(self) -> Iterator[Message]:
        """Where a title says otherwise than the form."""
        for line in self._lines:
            if line.round is not None and str(line.round) != self.event.round:
                yield Message(
                    "round.other_round",
                    "Line {number} says round {round}. If that is right, enter it as the round above.",
                    number=line.number,
                    round=line.round,
                )
            if line.length is not None and line.length != self._terms.length:
                yield Message(
                    "round.other_length",
                    "Line {number} gives a length of {length}. If that is right, enter the points above.",
                    number=line.number,
                    length=line.length,
                )


def _left_out(line: PastedLine) -> Message:
    return Message(
        "round.left_out",
        "Line {number} is left out, as a title or header: {text}",
        number=line.number,
        text=_shown(line),
    )


def _note_once(name: str, line: int, first_lines: dict[str, int]) -> None:
    if (earlier := first_lines.get(player_key(name))) is not None:
        raise InputError(
            Message(
                "round.player_twice",
                "{name} is in this round already, on line {line}.",
                name=name,
                line=earlier,
            )
        )
    first_lines[player_key(name)] = line


def _problem(line: PastedLine, problem: Message) -> LineProblemJson:
    return LineProblemJson(line.number, _shown(line), problem)


def _shown(line: PastedLine) -> str:
    return " ".join(line.text.strip().replace("\t", " | ").split())
