"""A match's analysis, made from the engine's answers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from referee import Match, Play, Player, check_match, format_play, legal_plays, xgid
from referee.messages import Message
from referee.record.games import Game, TurnKind
from referee.rules.disputes import situation_of
from tableside.analysis.decisions import RatedDecision, decisions
from tableside.analysis.questions import MOST_AWAY, EngineAnswer, asked, engine_board
from web.ports.analyst import Analysis, Blunder, Chance, Rating

BLUNDER = 0.08  # The customary loss.


def report(match: Match, answers: Mapping[str, EngineAnswer], engine: str) -> Analysis:
    """`answers` holds one for each question that is `asked` of the match."""
    made = list(decisions(match, answers))
    luck = [0.0, 0.0]
    chances: dict[int, list[Chance]] = {game.number: [] for game in match.games}
    for game, number, question in asked(match):
        answer, turn = answers[question.key], game.turns[number - 1]
        luck[turn.player] += answer.luck
        in_match = None if answer.match is None else _for_light(answer.match, turn.player)
        in_game = _for_light(answer.game, turn.player)
        chances[game.number].append(
            Chance(game=game.number, turn=number, event=turn.id, win_game=in_game, win_match=in_match)
        )
    overall = _ratings(made)
    return Analysis(
        names=list(match.settings.names),
        engine=engine,
        pr=[rating.pr for rating in overall],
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


def _ratings(made: Iterable[RatedDecision]) -> list[Rating]:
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


def _notes(match: Match) -> Iterator[Message]:
    yield from _not_rated(match)
    settings, rules = match.settings, match.settings.rules
    if match.questions:
        yield Message.counted(
            "analysis.open_questions",
            "The figures may change with the answer to {count} open question.",
            "The figures may change with the answer to {count} open questions.",
            count=len(match.questions),
        )
    if match.game or (settings.length and match.winner is None):
        yield Message(
            "analysis.unfinished", "The record stops before the end, and is rated as far as it goes."
        )
    if not rules.cube:
        yield Message(
            "analysis.no_cube",
            "With no cube there is no cube rating, and plays are rated for a game played to its end.",
        )
    if rules.cube and not rules.triple_win:
        yield Message(
            "analysis.backgammons",
            "The engine counts a backgammon as three, though these house rules do not.",
        )
    if rules.cube and settings.length > 1 and not rules.crawford:
        yield Message(
            "analysis.no_crawford",
            "The engine's match table assumes the Crawford rule, which these house rules leave out.",
        )
    if settings.length - min(settings.score) > MOST_AWAY:
        yield Message(
            "analysis.as_for_money",
            "Games are rated as for money while a player needs more than {points} points.",
            points=MOST_AWAY,
        )


def _not_rated(match: Match) -> Iterator[Message]:
    turns = [turn for game in match.games for turn in game.turns]
    if count := sum(problem.kind == "gap" for problem in check_match(match)):
        yield Message.counted(
            "analysis.gaps",
            "Not rated: the turns in {count} gap in the record.",
            "Not rated: the turns in {count} gaps in the record.",
            count=count,
        )
    if count := sum(turn.illegal for turn in turns):
        yield Message.counted(
            "analysis.illegal_plays",
            "Not rated: {count} illegal play.",
            "Not rated: {count} illegal plays.",
            count=count,
        )
    if count := sum(turn.misfit for turn in turns):
        yield Message.counted(
            "analysis.misfits",
            "Not rated: {count} play that a correction has left not fitting.",
            "Not rated: {count} plays that a correction has left not fitting.",
            count=count,
        )
    doubles = (turn for turn in turns if turn.kind is TurnKind.DOUBLE)
    if count := sum(not turn.stakes.may_double(turn.player).allowed for turn in doubles):
        yield Message.counted(
            "analysis.illegal_doubles",
            "Not rated: {count} double that the rules do not allow.",
            "Not rated: {count} doubles that the rules do not allow.",
            count=count,
        )
