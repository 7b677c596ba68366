"""Edits that name no turn: to a logged throw, a stray event or the settings. Each gives one event."""

from collections.abc import Iterator
from dataclasses import replace

from referee import events as ev
from referee.messages import Message
from referee.record.fold.folded_log import FoldedLog
from referee.record.games import Flag, LoggedThrow
from referee.record.refusals import NothingToChangeError
from referee.record.words import events_in_words
from referee.rules.cube import Player
from referee.rules.position import Roll
from referee.rules.throws import Verdict, plain_throw


def correct_throw(log: FoldedLog, throw: LoggedThrow, roll: Roll | None) -> ev.Corrected:
    """Say what a logged throw showed, and that it was valid; or with no roll, that it never happened."""
    script = log.script(log.games_at(throw.id))
    index = next((i for i, each in enumerate(log.fold.throws) if each.name == throw.name), None)
    line = next((line for line in script.lines if line.throw == index is not None), None)
    if line is None:
        raise NothingToChangeError(Message("edit.throw_gone", "That throw is no longer in the record."))
    words = events_in_words([throw.event], log.settings.names)
    if roll is None:
        script.remove(line)
        what = _striking(words)
    else:
        corrected = valid_throw(throw.event.player, roll, line.event.t)
        if throw.is_opening and throw.event.player is not None:
            corrected = replace(corrected, sentence=throw.event.sentence)
        script.change(line, corrected)
        what = Message("step.changed_throw", "the change to {throw}", throw=words)
    if isinstance(line.as_given[0] if line.as_given else None, ev.OpeningTied):
        script.mend_start(line.game, line.id)
    return script.correction(what, throw.name)


def strike_stray(log: FoldedLog, flag: Flag) -> ev.Corrected:
    """Take out an event that belongs to no turn, and its flag with it."""
    script = log.script(log.games_at(flag.id))
    line = next((line for line in script.lines if flag in line.flags), None)
    if line is None or not flag.is_stray:
        raise NothingToChangeError(
            Message("edit.flag_has_turn", "That notice goes when its turn is corrected.")
        )
    what = _striking(events_in_words([line.event], log.settings.names))
    if isinstance(line.event, ev.GameStarted):
        script.change(line, ev.GameStarted())
        what = Message("step.dismissed_score", "dismissing the score given for game {game}", game=flag.game)
    else:
        script.remove(line)
    return script.correction(what, "")


def change_settings(log: FoldedLog, settings: ev.Settings) -> ev.Corrected:
    """Change the settings as from the start.

    House rules decide what becomes of an early roll and of a replay, so games with either are settled first.
    """
    settled: dict[int, tuple[ev.Event, ...]] = {}
    if settings.rules != log.settings.rules:
        for games in _runs_of_games(log, _ruled_on(log)):
            settled |= log.script(games).written()[1]
    what = Message("step.changed_settings", "the change of settings")
    return ev.Corrected({}, what.text, settings=settings, settled=settled or None)


def _ruled_on(log: FoldedLog) -> Iterator[int]:
    """The ids of replays, and of rolls and doubles made with a roll still to play."""
    is_rolled = False
    for event_id, events in enumerate(log.settled):
        for event in events:
            if isinstance(event, ev.Replayed) or (is_rolled and isinstance(event, ev.Rolled | ev.Doubled)):
                yield event_id
            if isinstance(event, ev.Rolled | ev.Replayed | ev.Played):
                is_rolled = not isinstance(event, ev.Played) or bool(event.stray)


def _runs_of_games(log: FoldedLog, ids: Iterator[int]) -> list[range]:
    """The games of these ids. One id can hold events of several games, so no two runs may meet in one."""
    runs: list[range] = []
    for games in map(log.games_at, ids):
        between = log.fold.games[runs[-1].stop : games.start + 1] if runs else ()
        if runs and len({game.start_id for game in between}) <= 1:
            games = range(runs.pop().start, games.stop)
        runs.append(games)
    return runs


def valid_throw(player: Player | None, roll: Roll, t: float | None = None) -> ev.Thrown:
    """A throw that a person says was valid, and that is no turn's roll."""
    values = (roll.a, roll.b)
    return ev.Thrown(player, values, Verdict.VALID, None, plain_throw(values).text, t=t)


def _striking(events: Message) -> Message:
    return Message("step.struck", "striking {events}", events=events)
