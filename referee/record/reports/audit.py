"""Everything in a match record that the rules do not allow, each with its game and turn."""

from bisect import bisect_right
from dataclasses import dataclass

from referee.events import Noted
from referee.messages import Message
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.record.trust import whole_trust
from referee.rules.cube import Player
from referee.rules.notation import format_play

SUSPECTED = Message("problem.suspected_play", "This play was not seen clearly, and may have been misread.")


@dataclass(frozen=True, slots=True)
class Problem:
    """`kind` is `illegal_play`, `suspected_play`, `cube`, `score`, `order`, `misfit`, `gap` or `note`."""

    game: int
    turn: int  # Counts both players' turns and cube actions, from 1.
    kind: str
    message: Message
    player: Player | None = None
    play: str | None = None  # With its roll, as in "31: 8/5 6/4"; illegal plays only, as is `rule`.
    rule: str | None = None

    @property
    def sentence(self) -> str:
        return str(self.message)


def check_match(match: Match) -> list[Problem]:
    """The record's problems, in the order they happened."""
    problems = [Problem(flag.game, flag.turn, flag.kind, flag.message) for flag in match.flags]
    trust = whole_trust(match) if any(turn.illegal for game in match.games for turn in game.turns) else None
    places = [(-1, 1, 1)]  # Each turn's event id, game and number.
    for game in match.games:
        in_gap = False
        for number, turn in enumerate(game.turns, 1):
            places.append((turn.id, game.number, number))
            if trust and trust.is_suspected(turn):
                problems.append(Problem(game.number, number, "suspected_play", SUSPECTED, turn.player))
            elif turn.illegal and turn.roll and (ruling := turn.ruling):
                play = f"{turn.roll.a}{turn.roll.b}: {format_play(turn.play or ruling.play)}".strip()
                details = (ruling.message, turn.player, play, ruling.fault)
                problems.append(Problem(game.number, number, "illegal_play", *details))
            if turn.kind is TurnKind.GAP and not in_gap:
                gap = Message("problem.gap", "The record has a gap here.")
                problems.append(Problem(game.number, number, "gap", gap, turn.player))
            in_gap = turn.kind is TurnKind.GAP or (in_gap and turn.play_id is None)
    for event_id in range(len(match.events)):
        for event in match.standing(event_id):
            if isinstance(event, Noted):
                _, game_number, number = places[bisect_right(places, event_id, key=lambda at: at[0]) - 1]
                problems.append(Problem(game_number, number, "note", event.message))
    return sorted(problems, key=lambda problem: (problem.game, problem.turn))
