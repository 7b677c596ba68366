"""The director's decisions in a .mat file, written and read back.

The format has no words for them. Other programs take each game's score from its heading, so the headings
hold the penalty points, and a last game that was never played holds what comes after the real ones. Tags in
the header tell Tableside what was decided.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee import events as ev
from referee.formats.parsed_file import ParsedMatchFile, Place, PlacedDecision
from referee.messages import InputError, Message
from referee.record.decision_words import KINDS
from referee.record.games import Ending, Game, LoggedDecision, Result
from referee.record.match import Match
from referee.rules.cube import Player, Stakes, Win

_STAND_IN = "NotPlayed"
_TEXT_TAGS = {"DecidedBy": "by", "DecidedOn": "about", "DecidedWhy": "note"}
_TEXT_WIDTH = 200  # A longer note takes several tags.
_DECISION = re.compile(
    r"game (?P<game>[0-9]{1,9}), after entry (?P<entry>[0-9]{1,9}): (?P<kind>[a-z_]{1,20})"
    r"(?:, player (?P<player>[12]))?(?:, (?P<number>[1-9][0-9]{0,2}) (?:points?|minutes?))?"
    r"(?P<mid_game>, in mid-game)?(?P<on_time>, on time)?(?P<wins>, decides the match)?"
)


def games_to_write(match: Match) -> tuple[list[Game], Game | None]:
    """The games that count, and any stand-in that must follow them for a reader to reach our score."""
    games = [game for game in match.games if game.counts]
    scored = [each for each in match.decisions if each.is_scored and each.counts]
    if not games:
        score = next((each.score for each in reversed(scored) if not each.wins), match.settings.score)
        games = [Game(1, _stakes(match, score) if match.winner is not None else match.stakes)]
    winner, number = match.winner, games[-1].number + 1
    if winner is not None and any(each.wins for each in scored):
        light, dark = (
            points - 1 if each is winner else points for each, points in zip(Player, match.score, strict=True)
        )
        result = Result(winner, 1, Win.SINGLE, Ending.RESIGNED)
        return games, Game(number, _stakes(match, (light, dark)), result=result)
    return games, Game(number, match.stakes) if any(each.game >= number for each in scored) else None


def _stakes(match: Match, score: tuple[int, int]) -> Stakes:
    return Stakes(length=match.settings.length, score=score, rules=match.settings.rules)


def decision_tags(
    match: Match, places: Mapping[str, Place], stand_in: Game | None
) -> Iterator[tuple[str, str]]:
    """Each tag with its value. `places` has the turns that the file holds, by name."""
    for decision in match.decisions:
        event = decision.event
        if not decision.counts or type(event) not in _READERS:
            continue
        begun = match.games[decision.game - 1].turns[: decision.turns] if decision.turns else ()
        entry = max((places[turn.name][1] for turn in begun if turn.name in places), default=0)
        yield "Decision", f"game {decision.game}, after entry {entry}: {', '.join(_facts(decision))}"
        for tag, name in _TEXT_TAGS.items():
            for line in textwrap.wrap(getattr(event, name, ""), _TEXT_WIDTH, break_on_hyphens=False):
                yield tag, line
    if stand_in:
        yield _STAND_IN, f"game {stand_in.number}"


def is_decision_tag(key: str, value: str) -> bool:
    return DecisionReader(ParsedMatchFile()).read(key, value)


def _facts(decision: LoggedDecision) -> Iterator[str]:
    event = decision.event
    yield KINDS[type(event)]
    if (player := getattr(event, "player", None)) is not None:
        yield f"player {player + 1}"
    if isinstance(event, ev.Penalised):
        yield "1 point" if event.points == 1 else f"{event.points} points"
        if event.mid_game:
            yield "in mid-game"
    elif isinstance(event, ev.BreakGiven):
        yield "1 minute" if event.minutes == 1 else f"{event.minutes} minutes"
    elif decision.is_claim:
        yield "on time"
    if decision.wins:
        yield "decides the match"


# The fields that each kind of decision takes from its tag, in order.
_READERS: dict[type[ev.Decision], tuple[str, ...]] = {
    ev.Penalised: ("player", "number", "mid_game"),
    ev.Forfeited: ("player", "on_time"),
    ev.Cautioned: ("player",),
    ev.BreakGiven: ("anyone", "number"),
    ev.Remarked: (),
    ev.Overruled: ("blank", "blank"),
    ev.Attended: (),
}
_BY_KIND = {KINDS[kind]: kind for kind in _READERS}


@dataclass(slots=True)
class DecisionReader:
    """Reads a file's decision tags into `parsed`."""

    parsed: ParsedMatchFile
    stand_in: int | None = None

    def read(self, key: str, value: str) -> bool:
        """Whether the tag was one of ours. One of the same name in another form is an ordinary tag."""
        decisions = self.parsed.decisions
        if key == _STAND_IN and (found := re.fullmatch("game ([0-9]{1,9})", value)):
            self.stand_in = int(found[1])
        elif key == "Decision" and (placed := _placed(value)):
            if len(decisions) >= ev.MAX_DECISIONS:
                raise InputError(
                    Message(
                        "limit.decisions", "a match holds at most {most} decisions", most=ev.MAX_DECISIONS
                    )
                )
            decisions.append(placed)
        elif key in _TEXT_TAGS and decisions and hasattr(event := decisions[-1].event, _TEXT_TAGS[key]):
            text: dict[str, Any] = {
                _TEXT_TAGS[key]: f"{getattr(event, _TEXT_TAGS[key])} {value}".strip()[: ev.MAX_NOTE]
            }
            decisions[-1] = replace(decisions[-1], event=replace(event, **text))
        else:
            return False
        return True

    def finish(self) -> None:
        """Drop the stand-in game, and take each game's own penalty points out of its heading."""
        games, decisions = self.parsed.games, self.parsed.decisions
        if decisions and 1 < len(games) == self.stand_in and not games[-1].entries:
            games.pop()
        for placed in decisions:
            if isinstance(event := placed.event, ev.Penalised) and not placed.wins:
                for game in games[placed.game - 1 : placed.game]:
                    light, dark = game.penalties
                    game.penalties = (
                        (light + event.points, dark) if event.player else (light, dark + event.points)
                    )
        for game in games:
            game.score = (game.score[0] - game.penalties[0], game.score[1] - game.penalties[1])


def _placed(value: str) -> PlacedDecision | None:
    found = _DECISION.fullmatch(value)
    if not found or (kind := _BY_KIND.get(found["kind"])) is None:
        return None
    player = Player(int(found["player"]) - 1) if found["player"] else None
    given: dict[str, Any] = {"anyone": player, "on_time": bool(found["on_time"]), "blank": ""}
    given["mid_game"] = bool(found["mid_game"])
    given |= {} if player is None else {"player": player}
    given |= {"number": int(found["number"])} if found["number"] else {}
    if not given.keys() >= set(_READERS[kind]):
        return None
    event = kind(*(given[name] for name in _READERS[kind]))
    return PlacedDecision(max(int(found["game"]), 1), int(found["entry"]), event, bool(found["wins"]))


def with_decisions(
    match: Match, ids: list[int], decisions: Sequence[PlacedDecision]
) -> tuple[Match, list[int]]:
    """A match of one game, with the decisions that were made during it. `ids` are where its entries begin."""
    if not decisions:
        return match, ids
    events, end_id = list(match.events), match.games[0].end_id
    last = len(events) if end_id is None else end_id
    places = [min(ids[each.entry], last) if each.entry < len(ids) else last for each in decisions]
    places = [at if each.entry else 1 for at, each in zip(places, decisions, strict=True)]
    for earlier, index in enumerate(sorted(range(len(places)), key=places.__getitem__)):
        events.insert(places[index] + earlier, decisions[index].event)
    return Match(match.settings, events), [each + sum(at <= each for at in places) for each in ids]
