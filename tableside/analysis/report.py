"""A match's analysis as plain data. Pairs are Light's and then Dark's. docs/analysis.md has each key."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypedDict

from referee import Match, Play, Player, check_match, format_play, legal_plays, xgid
from referee.record.games import Game, TurnKind
from referee.rules.disputes import situation_of
from tableside.analysis.decisions import Decision, decisions
from tableside.analysis.questions import MOST_AWAY, Answer, asked, engine_board

BLUNDER = 0.08  # The customary loss.


class Rating(TypedDict):
    pr: float | None  # None with no decisions.
    decisions: int
    loss: float  # Over several matches, PR is 500 times all the loss over all the decisions.


class Blunder(TypedDict):
    game: int
    turn: int
    player: int
    loss: float
    kind: str  # "checkers" or "cube".
    dice: list[int] | None
    xgid: str
    played: str
    best: str
    played_moves: list[list[int]]  # From and to, in the player's own numbers.
    best_moves: list[list[int]]
    event: int  # The turn's id, whose photo shows the board as the decision was faced.
    play_event: int | None  # Whose photo shows the play made.
    inferred: bool


class Chance(TypedDict):
    """Light's, before the turn's roll; or at the game's end, where `turn` and `event` are None."""

    game: int
    turn: int | None
    event: int | None
    win_game: float
    win_match: float | None  # None for money, and at the end of a game that the match outlasts.


class Analysis(TypedDict):
    names: list[str]
    engine: str
    pr: list[float | None]
    overall: list[Rating]
    checkers: list[Rating]
    cube: list[Rating]
    luck: list[float]
    blunders: list[Blunder]  # The costliest first.
    chances: list[Chance]
    notes: list[str]  # What was left out or assumed, as sentences to show.


def report(match: Match, answers: Mapping[str, Answer], engine: str) -> Analysis:
    """`answers` holds one for each question that is `asked` of the match."""
    made = list(decisions(match, answers))
    luck = [0.0, 0.0]
    chances: dict[int, list[Chance]] = {game.number: [] for game in match.games}
    for game, number, question in asked(match):
        answer, turn = answers[question.key], game.turns[number - 1]
        luck[turn.player] += answer.get("luck", 0)
        in_match = _for_light(answer["match"], turn.player) if "match" in answer else None
        in_game = _for_light(answer["game"], turn.player)
        chances[game.number].append(
            Chance(game=game.number, turn=number, event=turn.id, win_game=in_game, win_match=in_match)
        )
    overall = _ratings(made)
    return Analysis(
        names=list(match.settings.names),
        engine=engine,
        pr=[rating["pr"] for rating in overall],
        overall=overall,
        checkers=_ratings(d for d in made if not d.action),
        cube=_ratings(d for d in made if d.action),
        luck=[round(total, 3) for total in luck],
        blunders=[_blunder(d) for d in sorted(made, key=lambda d: -d.loss) if d.loss >= BLUNDER],
        chances=[chance for game in match.games for chance in (*chances[game.number], *_ending(game))],
        notes=list(_notes(match)),
    )


def _for_light(chance: float, player: Player) -> float:
    return round(chance if player is Player.LIGHT else 1 - chance, 4)


def _ending(game: Game) -> Iterator[Chance]:
    if result := game.result:
        won, stakes = float(result.winner is Player.LIGHT), game.stakes
        is_last = 0 < stakes.length <= stakes.score[result.winner] + result.points
        yield Chance(
            game=game.number, turn=None, event=None, win_game=won, win_match=won if is_last else None
        )


def _ratings(made: Iterable[Decision]) -> list[Rating]:
    losses: tuple[list[float], list[float]] = ([], [])
    for decision in made:
        losses[decision.turn.player].append(decision.loss)
    return [
        Rating(
            pr=round(500 * sum(own) / len(own), 2) if own else None,
            decisions=len(own),
            loss=round(sum(own), 4),
        )
        for own in losses
    ]


def _blunder(decision: Decision) -> Blunder:
    turn, roll = decision.turn, None if decision.action else decision.turn.roll
    situation = situation_of(turn.before, turn.player, turn.stakes, roll)
    played = best = Play()
    if roll:
        plays = {engine_board(after): play for after, play in legal_plays(turn.before, roll).items()}
        played, best = plays[engine_board(turn.after)], plays[tuple(map(int, decision.best))]
    elif turn.kind not in (TurnKind.PLAY, TurnKind.DOUBLE):  # An ID shows a double from the doubler's side.
        situation = replace(situation_of(turn.before.swapped(), turn.player.other, turn.stakes), doubled=True)
    return Blunder(
        game=decision.game.number,
        turn=decision.number,
        player=int(turn.player),
        loss=round(decision.loss, 4),
        kind="checkers" if roll else "cube",
        dice=list(roll.dice[:2]) if roll else None,
        xgid=xgid(situation),
        played=decision.action or format_play(played),
        best=format_play(best) if roll else str(decision.best),
        played_moves=[[move.start, move.end] for move in played.moves],
        best_moves=[[move.start, move.end] for move in best.moves],
        event=turn.id,
        play_event=turn.play_id if roll else None,
        inferred=turn.inferred and bool(roll),
    )


def _notes(match: Match) -> Iterator[str]:
    settings, rules = match.settings, match.settings.rules
    turns = [turn for game in match.games for turn in game.turns]
    counted = {
        "Not rated: the turns in {} gap{} in the record.": sum(p.kind == "gap" for p in check_match(match)),
        "Not rated: {} illegal play{}.": sum(turn.illegal for turn in turns),
        "Not rated: {} play{} that a correction has left not fitting.": sum(turn.misfit for turn in turns),
        "Not rated: {} double{} that the rules do not allow.": sum(
            turn.kind is TurnKind.DOUBLE and not turn.stakes.may_double(turn.player).allowed for turn in turns
        ),
        "The figures may change with the answer to {} open question{}.": len(match.questions),
    }
    yield from (text.format(count, "s" * (count != 1)) for text, count in counted.items() if count)
    if match.game or (settings.length and match.winner is None):
        yield "The record stops before the end, and is rated as far as it goes."
    if not rules.cube:
        yield "With no cube there is no cube rating, and plays are rated for a game played to its end."
    if rules.cube and not rules.triple_win:
        yield "The engine counts a backgammon as three, though these house rules do not."
    if rules.cube and settings.length > 1 and not rules.crawford:
        yield "The engine's match table assumes the Crawford rule, which these house rules leave out."
    if settings.length - min(settings.score) > MOST_AWAY:
        yield f"Games are rated as for money while a player needs more than {MOST_AWAY} points."
