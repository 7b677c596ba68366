"""Going back to an earlier moment of a match, to play on from there."""

from referee import events as ev
from referee.messages import Message
from referee.record.fold.script import ScriptLine
from referee.record.games import Ending, Game, Turn, TurnKind, place_of
from referee.record.match import Match
from referee.record.words import turn_in_words

Stop = Turn | Game  # The moment before a turn, or before a game was given up.

_NO_PART_OF_PLAY = (ev.Seated, ev.Adjusted, ev.Asked, ev.Warned, ev.Doubted, ev.ClockEvent)


def stops(match: Match) -> list[Stop]:
    """Every moment to which the match can go back, the earliest first. None lies behind a decision."""
    if any(each.wins for each in match.log.fold.decisions):
        return []
    found: list[Stop] = []
    for game in match.games:
        found += [turn for turn in game.turns if turn.kind is not TurnKind.CLOSED_OUT]
        if (
            game.turns
            and game.end_id is not None
            and (not game.result or game.result.ending is Ending.RESIGNED)
        ):
            found.append(game)
    rulings = [each for each in match.log.decided.values() if isinstance(each, ev.Overruled)]
    for at in reversed(range(len(found) if rulings else 0)):
        if isinstance(stop := found[at], Turn) and any(stop.name == each.subject for each in rulings):
            return found[at + 1 :]
        if isinstance(stop, Turn) and _is_ruled_roll(match, stop.id):
            return found[at:]
    return found


def _is_ruled_roll(match: Match, event_id: int) -> bool:
    """Whether the event is a roll that the director has let count."""
    return any(
        isinstance(each, ev.Overruled) and event_id in each.made for each in match.log.decided.values()
    )


def last_trusted(match: Match) -> Stop | None:
    """The first of the guesses with which the record ends, if any. A scattered board leaves such guesses."""
    asked, first = {question.event.about for question in match.questions}, None
    for stop in reversed(stops(match)):
        if isinstance(stop, Game):
            is_guess = stop.end_id in asked
        else:
            is_guess = stop.kind is TurnKind.GAP and stop.t is not None and stop.edit is None
        if not is_guess:
            break
        first = stop
    return first


def take_back(match: Match, stop: Stop, keep_roll: bool = True) -> Match:
    """Take out all that happened from that moment on, as one edit that Undo restores."""
    number, index = place_of(match.games, stop)
    script = match.log.script(range(number, len(match.games)))

    def is_later(line: ScriptLine) -> bool:
        if line.turn is None:
            return line.game > number or (
                line.game == number and isinstance(line.event, ev.Resigned | ev.Ended)
            )
        return (line.game, line.turn) >= (number, index)

    first = next(at for at, line in enumerate(script.lines) if is_later(line))
    # A roll made early comes before the play of the turn before it.
    gone = [line for line in script.lines[first:] if line.turn is None or is_later(line)]
    is_known = isinstance(rolled := gone[0].event, ev.Rolled) and not rolled.unknown
    if is_known and (keep_roll or _is_ruled_roll(match, gone[0].id)):
        del gone[0]
    script.remove(*(line for line in gone if not isinstance(line.event, _NO_PART_OF_PLAY)))
    script.mend_start(number, match.games[number].start_id)
    if isinstance(stop, Game):
        what = Message("step.back_to_end", "going back to the end in game {game}", game=number + 1)
    else:
        turn = turn_in_words(stop, match.settings.names)
        what = Message("step.back_to_turn", "going back to {turn} in game {game}", turn=turn, game=number + 1)
    return match.add(script.correction(what, stop.name))
