"""A match's analysis, made from the engine's answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from referee import Match, Play, Player, format_play, legal_plays, xgid
from referee.formats.doubts import seconds
from referee.record.games import Game, Turn, TurnKind
from referee.record.trust import Trust, trust_of
from referee.rules.disputes import situation_of
from tableside.analysis.decisions import BLUNDER, RatedDecision, decisions
from tableside.analysis.notes import notes
from tableside.analysis.questions import EngineAnswer, asked, counted_games, counted_turns, engine_board
from web.ports.analyst import PARTIAL_PR, Analysis, AnalysisWarning, Blunder, Chance, Rating

_ONE_POINT_WEIGHT = 1.5  # Of an error in a 1-point match, as eXtreme Gammon is reported to have it.


def report(match: Match, answers: Mapping[str, EngineAnswer], engine: str) -> Analysis:
    """`answers` holds one for each question that is `asked` of the match."""
    trust = trust_of(match)
    made = list(decisions(match, answers, trust))
    turns = counted_turns(match)
    partial = [_is_partial(player, turns, trust) for player in Player]
    weight = _ONE_POINT_WEIGHT if match.settings.length == 1 else 1
    luck = [0.0, 0.0]
    chances: dict[int, list[Chance]] = {game.number: [] for game in match.games}
    for game, number, question in asked(match):
        answer, turn = answers[question.key], game.turns[number - 1]
        if trust.is_guess(turn):
            continue
        luck[turn.player] += answer.luck
        in_match = None if answer.match is None else _for_light(answer.match, turn.player)
        in_game = _for_light(answer.game, turn.player)
        chances[game.number].append(
            Chance(game=game.number, turn=number, event=turn.id, win_game=in_game, win_match=in_match)
        )
    overall = _ratings(made, weight, partial)
    return Analysis(
        names=list(match.settings.names),
        engine=engine,
        pr=[rating.pr for rating in overall],
        overall=overall,
        checkers=_ratings((d for d in made if not d.action), weight, partial),
        cube=_ratings((d for d in made if d.action), weight, partial),
        luck=[round(total, 3) for total in luck],
        blunders=[_blunder(d) for d in sorted(made, key=lambda d: -d.loss) if d.loss >= BLUNDER],
        chances=[
            chance for game in counted_games(match) for chance in (*chances[game.number], *_ending(game))
        ],
        notes=[
            *([PARTIAL_PR] if any(each.partial for each in overall) else []),
            *notes(match, answers, trust),
        ],
        not_rated=sum(not _is_rated(turn, trust) for turn in turns),
        warnings=[
            AnalysisWarning(each.code, round(each.t, 2), seconds(each.until), each.message)
            for each in trust.warnings
        ],
        checked=trust.checked,
    )


def _is_rated(turn: Turn, trust: Trust) -> bool:
    return not (trust.is_guess(turn) or turn.kind is TurnKind.GAP or turn.illegal or turn.misfit)


def _is_partial(player: Player, turns: list[Turn], trust: Trust) -> bool:
    """A gap counts as a turn of each player."""
    own = [turn for turn in turns if turn.kind is TurnKind.GAP or (turn.player is player and turn.roll)]
    return trust.is_unread or 2 * sum(_is_rated(turn, trust) for turn in own) < len(own)


def _for_light(chance: float, player: Player) -> float:
    return round(chance if player is Player.LIGHT else 1 - chance, 4)


def _ending(game: Game) -> Iterator[Chance]:
    if result := game.result:
        won, stakes = float(result.winner is Player.LIGHT), game.stakes
        is_last = 0 < stakes.length <= stakes.score[result.winner] + result.points
        yield Chance(
            game=game.number, turn=None, event=None, win_game=won, win_match=won if is_last else None
        )


def _ratings(made: Iterable[RatedDecision], weight: float, partial: list[bool]) -> list[Rating]:
    losses: tuple[list[float], list[float]] = ([], [])
    for decision in made:
        losses[decision.turn.player].append(decision.loss)
    return [
        Rating.of(weight * sum(own), len(own), bool(own) and is_partial)
        for own, is_partial in zip(losses, partial, strict=True)
    ]


def _blunder(decision: RatedDecision) -> Blunder:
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
        played_moves=[(move.start, move.end) for move in played.moves],
        best_moves=[(move.start, move.end) for move in best.moves],
        event=turn.id,
        play_event=turn.play_id if roll else None,
        inferred=turn.inferred and bool(roll),
    )
