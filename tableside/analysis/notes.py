"""What an analysis says that it left out or assumed, and what it says of resignations."""

from collections import Counter
from collections.abc import Iterator, Mapping

from referee import Match, check_match
from referee.messages import Message
from referee.record.games import TurnKind
from referee.record.trust import Doubt, Trust
from tableside.analysis.decisions import BLUNDER
from tableside.analysis.questions import MOST_AWAY, EngineAnswer, counted_turns
from tableside.analysis.resignations import resignations


def notes(match: Match, answers: Mapping[str, EngineAnswer], trust: Trust) -> Iterator[Message]:
    if trust.checked:
        yield Message("analysis.checked", "The record has been checked.")
    elif trust.summary:
        yield trust.summary
    yield from _guesses(match, trust)
    yield from _not_rated(match, trust)
    yield from _resignations(match, answers, trust)
    settings, rules = match.settings, match.settings.rules
    if match.game or (settings.length and match.winner is None) or any(each.wins for each in match.decisions):
        yield Message(
            "analysis.unfinished", "The record stops before the end, and is rated as far as it goes."
        )
    if settings.length == 1:
        yield Message("analysis.one_point", "In a 1-point match each error counts 1.5 times toward PR.")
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


def _guesses(match: Match, trust: Trust) -> Iterator[Message]:
    turns = (turn for turn in counted_turns(match) if turn.kind is not TurnKind.GAP)
    guesses = [turn for turn in turns if trust.is_guess(turn)]
    if count := sum(turn.unknown_roll for turn in guesses):
        yield Message.counted(
            "analysis.unknown_rolls",
            "Not rated, nor counted in luck: {count} turn whose roll is unknown. "
            "Give the roll in Review, and it is rated.",
            "Not rated, nor counted in luck: {count} turns whose rolls are unknown. "
            "Each is rated once its roll is given in Review.",
            count=count,
        )
    counts = Counter(trust.doubts[turn.name] for turn in guesses if not turn.unknown_roll)
    if counts:
        yield Message.counted(
            "analysis.guesses",
            "Not rated, nor counted in luck: {count} turn that is a guess ({causes:, }). "
            "Confirm or correct it in Review, and it is rated.",
            "Not rated, nor counted in luck: {count} turns that are guesses ({causes:, }). "
            "Each is rated once it is confirmed or corrected in Review.",
            count=counts.total(),
            causes=tuple(_cause(doubt, count) for doubt, count in counts.most_common()),
        )


def _cause(doubt: Doubt, count: int) -> Message:
    match doubt:
        case Doubt.WORKED_OUT:
            return Message("analysis.worked_out", "{count} worked out and not seen", count=count)
        case Doubt.WARNED:
            return Message("analysis.warned", "{count} under a warning", count=count)
        case Doubt.PLACED:
            return Message.counted(
                "analysis.placed",
                "{count} double whose place is not known",
                "{count} doubles whose places are not known",
                count=count,
            )
        case Doubt.ASKED | Doubt.UNANSWERED:
            return Message("analysis.asked", "{count} with a question not answered", count=count)
    return Message("analysis.unseen", "{count} not seen", count=count)


def _not_rated(match: Match, trust: Trust) -> Iterator[Message]:
    if count := trust.turns - len(counted_turns(match)):
        yield Message.counted(
            "analysis.beyond_the_end",
            "Not rated: {count} turn after the end of its game or of the match.",
            "Not rated: {count} turns after the end of their game or of the match.",
            count=count,
        )
    turns = [turn for turn in counted_turns(match) if not trust.is_guess(turn)]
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


def _resignations(match: Match, answers: Mapping[str, EngineAnswer], trust: Trust) -> Iterator[Message]:
    names, unrated = match.settings.names, 0
    for resignation in resignations(match):
        loss, winner, game = resignation.loss(answers), resignation.result.winner, resignation.game.number
        if game in trust.presumed or trust.is_guess(resignation.game.counted_turns[-1]):
            continue
        if loss is None:
            unrated += 1
        elif loss >= BLUNDER:
            yield Message(
                "analysis.resigned_too_much",
                "{player} lost {loss:.3f} by resigning game {game}. That is not counted in PR.",
                player=names[winner.other],
                loss=loss,
                game=game,
            )
        elif loss <= -BLUNDER:
            yield Message(
                "analysis.accepted_too_little",
                "{player} lost {loss:.3f} by accepting the resignation of game {game}. "
                "That is not counted in PR.",
                player=names[winner],
                loss=-loss,
                game=game,
            )
    if unrated:
        yield Message.counted(
            "analysis.resignations",
            "Not rated: {count} resignation.",
            "Not rated: {count} resignations.",
            count=unrated,
        )
