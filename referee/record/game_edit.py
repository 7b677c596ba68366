"""Edits to one game's turns or result. Each gives one `Corrected` event, which `Match` adds."""

from dataclasses import replace
from itertools import takewhile

from referee import events as ev
from referee.messages import Message
from referee.record.fold.folded_log import FoldedLog
from referee.record.fold.script import STALE, ScriptLine
from referee.record.games import Ending, Game, Turn, TurnKind, place_of
from referee.record.refusals import NothingToChangeError, require_possible
from referee.record.words import events_in_words, turn_in_words
from referee.rules.cube import Player, Win
from referee.rules.judge import judge
from referee.rules.plays import Play
from referee.rules.position import Position, Roll

ANSWERS = {TurnKind.TAKE: ev.Took, TurnKind.PASS: ev.Passed, TurnKind.BEAVER: ev.Beavered}
_CUBE_EVENTS = (ev.Doubled, ev.Took, ev.Passed, ev.Beavered)


class GameEdit:
    """One game of a match, open for one change."""

    def __init__(self, log: FoldedLog, subject: Turn | Game) -> None:
        self._games, self._names = log.fold.games, log.settings.names
        self._number, self._index = place_of(self._games, subject)
        self._game = self._games[self._number]
        self._turns = self._game.turns
        self._may_lack_turns = log.settings.mode is ev.Mode.ROLLS_ONLY or log.settings.clock is not None
        self._script = log.script(range(self._number, self._number + 1))

    def correct(
        self, roll: Roll | None, play: Play | None, player: Player | None, action: TurnKind | None
    ) -> ev.Corrected:
        turn = self._turn
        if turn.kind is TurnKind.GAP and action is None:
            return self._fill(roll, play, player)
        is_cube = turn.kind is TurnKind.DOUBLE or turn.kind in ANSWERS
        if action is not None and (turn.kind not in ANSWERS or action not in ANSWERS):
            raise NothingToChangeError(
                Message(
                    "edit.not_an_answer",
                    "Only the answer to a double can be made a take, a pass or a beaver.",
                )
            )
        if turn.roll is None and (roll or play or not is_cube):
            raise NothingToChangeError(
                Message("edit.no_roll_or_play", "That entry has no roll or play to correct.")
            )
        if (roll, play, player, action) == (None,) * 4:
            raise NothingToChangeError(
                Message(
                    "edit.no_change", "Say what is to change: the roll, the play, the player or the answer."
                )
            )
        if player is not None and player is not turn.player:
            for index in self._exchange() if is_cube else [self._index]:
                self._change_sides(index)
        first = self._lines()[0]
        if action is not None and action is not turn.kind:
            self._remove(self._exchange()[self._exchange().index(self._index) + 1 :])
            answerer = turn.player if player is None else player
            self._script.change(first, ANSWERS[action](answerer, t=turn.t, part=self._new_part(first.id)))
        if roll and isinstance(first.event, ev.Rolled):
            self._script.change(first, replace(first.event, roll=roll, inferred=False, unknown=False))
        if play and isinstance(first.event, ev.Rolled):
            self._give_play(first.event, play)
        return self._done(
            Message(
                "step.changed_turn",
                "the change to {turn} in game {game}",
                turn=turn_in_words(turn, self._names),
                game=self._game.number,
            )
        )

    def strike(self) -> ev.Corrected:
        turn = self._turn
        if turn.kind is TurnKind.CLOSED_OUT:
            raise NothingToChangeError(
                Message(
                    "edit.closed_out", "A closed-out turn follows from the position, and cannot be removed."
                )
            )
        exchange = self._exchange()
        self._remove(exchange[exchange.index(self._index) :])  # An answer goes with what it answers.
        self._put_in_order(self._index + 1)
        return self._done(
            Message(
                "step.struck_turn",
                "striking {turn} from game {game}",
                turn=turn_in_words(turn, self._names),
                game=self._game.number,
            )
        )

    def insert(self, events: tuple[ev.Event, ...]) -> ev.Corrected:
        _require_whole_turns(events)
        self._insert(events)
        return self._done(
            Message(
                "step.added_turns",
                "adding {turns} to game {game}",
                turns=events_in_words(events, self._names),
                game=self._game.number,
            )
        )

    def set_result(self, winner: Player, points: int) -> ev.Corrected:
        game, script = self._game, self._script
        if game.result and game.result.ending is Ending.BORNE_OFF:
            raise NothingToChangeError(
                Message(
                    "edit.borne_off",
                    "Only a game that ended short of the last checker can have its result set.",
                )
            )
        if points < 1:
            raise NothingToChangeError(Message("edit.no_points", "A game is worth at least 1 point."))
        endings = [
            line
            for line in script.of_game(self._number)
            if isinstance(line.event, ev.Resigned | ev.Ended | ev.Passed)
        ]
        last = self._turns[-1] if self._turns else None
        is_doubled = last is not None and last.kind in (TurnKind.DOUBLE, TurnKind.BEAVER, TurnKind.PASS)
        is_bare = not self._turns and self._may_lack_turns  # Its cube follows from its points.
        win = next((win for win in Win if game.stakes.worth(win).points == points), None)
        t = endings[0].event.t if endings else None
        # A resignation is scored again when the cube is corrected; a number of points is not.
        result: ev.Event = ev.Ended(winner, points, bare=is_bare, t=t)
        if last and last.kind is TurnKind.PASS and last.player is winner.other and win is Win.SINGLE:
            result = ev.Passed(last.player, t=last.t, part=last.part)
        elif win and not is_doubled and not is_bare:
            result = ev.Resigned(winner.other, win, t=t)
        if endings:
            script.change(endings[0], result)
            script.remove(*endings[1:])
        else:
            script.add(*self._end(), self._number, result)
        return self._done(Message("step.set_result", "the result of game {game}", game=game.number))

    @property
    def _turn(self) -> Turn:
        return self._turns[self._index]

    def _lines(self, index: int | None = None) -> list[ScriptLine]:
        return self._script.of_turn(self._number, self._index if index is None else index)

    def _exchange(self) -> list[int]:
        """The turn, or for a cube action the double with all its answers."""
        first = self._index
        while first and self._turns[first].kind in ANSWERS and self._turns[first - 1].cube_value:
            first -= 1
        if not self._turns[first].cube_value:
            return [first]
        later = range(first + 1, len(self._turns))
        return [first, *takewhile(lambda index: self._turns[index].kind in ANSWERS, later)]

    def _remove(self, indexes: list[int]) -> None:
        for index in indexes:
            self._script.remove(*self._lines(index))

    def _change_sides(self, index: int) -> None:
        for line in self._lines(index):
            event = line.event
            if isinstance(event, ev.Played):  # The position that it left was the other player's.
                self._script.change(line, replace(event, player=event.player.other, after=None, basis=STALE))
            elif isinstance(event, (ev.Rolled, *_CUBE_EVENTS)):
                self._script.change(line, replace(event, player=event.player.other))

    def _give_play(self, rolled: ev.Rolled, play: Play) -> None:
        turn, script, lines = self._turn, self._script, self._lines()
        before = turn.before if rolled.player is turn.player else turn.before.swapped()
        require_possible(before, rolled.roll, play)
        played = ev.Played(rolled.player, play, t=turn.play_t)
        if turn.play_id is not None:
            script.change([line for line in lines if isinstance(line.event, ev.Played)][-1], played)
            script.remove(*(line for line in lines if isinstance(line.event, ev.LetStand)))
        elif self._game.end_id is None and turn is self._turns[-1]:
            script.add(*self._end(), self._number, played)
        else:
            # A roll that was made early stands before the play that it waited for.
            last = max([*self._lines(self._index - 1), *lines], key=script.lines.index)
            script.add(script.lines.index(last) + 1, last.id, self._number, played)
        if turn.play_id is None:
            self._close_gap(self._index + 1, rolled.player, judge(before, rolled.roll, play).position)

    def _fill(self, roll: Roll | None, play: Play | None, player: Player | None) -> ev.Corrected:
        """Put in the first of a gap's turns. The rest of the gap stays, until its position is reached."""
        gap = self._turn
        if roll is None or play is None:
            raise NothingToChangeError(
                Message("edit.gap_needs_both", "A gap needs both its roll and its play.")
            )
        if self._index and (last := self._turns[self._index - 1]).roll and last.play_id is None:
            self._index -= 1  # The gap began with that roll's play.
            return self.correct(roll, play, player, None)
        if player is None:
            player = gap.player if gap.due is None else gap.due
        before = gap.before if player is gap.player else gap.before.swapped()
        require_possible(before, roll, play)
        self._insert((ev.Rolled(player, roll, t=gap.t), ev.Played(player, play, t=gap.t)))
        self._close_gap(self._index, player, judge(before, roll, play).position)
        return self._done(
            Message(
                "step.filled_gap",
                "filling in {player}'s {roll} in game {game}",
                player=self._names[player],
                roll=str(roll),
                game=self._game.number,
            )
        )

    def _close_gap(self, index: int, mover: Player, after: Position | None) -> None:
        gap = self._turns[index] if index < len(self._turns) else None
        # A file that leaves out a play has a gap in which nothing moves, since nothing is known.
        if gap and gap.kind is TurnKind.GAP and gap.player is mover and gap.after in (after, gap.before):
            self._remove([index])

    def _insert(self, events: tuple[ev.Event, ...]) -> None:
        script = self._script
        self._put_in_order(self._index)
        later = (line for line in script.of_game(self._number) if line.turn is not None)
        following = next((line for line in later if (line.turn or 0) >= self._index), None)
        index, event_id = (script.lines.index(following), following.id) if following else self._end()
        # A double that was missed is taken to have come in time, before any throw that did not count.
        precedes_throws = isinstance(events[0], ev.Doubled) and not self._game.stakes.rules.double_after_throw
        while index and (line := script.lines[index - 1]).game == self._number:
            if not (_lacks_a_turn(line) or (precedes_throws and isinstance(line.event, ev.Thrown))):
                break
            index, event_id = index - 1, line.id
        part = self._new_part(event_id)
        named = (replace(event, part=part + number) for number, event in enumerate(events))
        script.add(index, event_id, self._number, *named)

    def _put_in_order(self, index: int) -> None:
        """Move an early roll or double to after the turn before it, whose play it no longer waits for."""
        line = next(iter(self._lines(index)), None)
        if line is None or not isinstance(line.event, ev.Rolled | ev.Doubled) or not line.event.early:
            return
        script, line.event = self._script, replace(line.event, early=False)
        if earlier := self._lines(index - 1):
            last = [each for each in earlier if isinstance(each.event, ev.Played)][-1]
            if isinstance(
                line.event, ev.Doubled
            ):  # The play moves instead, so that the double keeps its name.
                script.remove(last)
                last.id = line.id
                script.lines.insert(script.lines.index(line), last)
                script.touch(line.id)
                return
            script.remove(line)
            line.id, line.event = last.id, replace(line.event, part=self._new_part(last.id))
            script.lines.insert(script.lines.index(last) + 1, line)
            script.touch(last.id)

    def _end(self) -> tuple[int, int]:
        """The index of the line after the game's last turn, and the id to put new events under."""
        script = self._script
        lines = script.of_game(self._number)
        for line in lines:
            if isinstance(line.event, ev.Resigned | ev.Ended | ev.SessionEnded):
                return script.lines.index(line), line.id
        if self._game is self._games[-1] and not self._game.is_stopped:
            return len(script.lines), script.new_id
        last = next((line for line in reversed(lines) if line.turn is not None), lines[-1])
        return script.lines.index(last) + 1, last.id

    def _new_part(self, event_id: int) -> int:
        turns = (turn for game in self._games for turn in game.turns)
        parts = [turn.part for turn in turns if turn.id == event_id]
        parts += [line.event.part for line in self._script.lines if line.id == event_id]
        return max(parts, default=0) + 1

    def _done(self, what: Message) -> ev.Corrected:
        self._script.mend_start(self._number, self._game.start_id)
        subject = self._turn.name if self._index < len(self._turns) else self._game.name
        return self._script.correction(what, subject)


def _lacks_a_turn(line: ScriptLine) -> bool:
    """Whether it is a cube action that came too soon to count. A turn that is put in goes before it."""
    return isinstance(line.event, _CUBE_EVENTS) and line.turn is None


def _require_whole_turns(events: tuple[ev.Event, ...]) -> None:
    rolls = [(i, event.player) for i, event in enumerate(events) if isinstance(event, ev.Rolled)]
    plays = [(i - 1, event.player) for i, event in enumerate(events) if isinstance(event, ev.Played)]
    known = all(isinstance(event, (ev.Rolled, ev.Played, *_CUBE_EVENTS)) for event in events)
    if not events or not known or rolls != plays:
        raise NothingToChangeError(
            Message(
                "edit.not_whole_turns", "Insert whole turns: a roll followed by its play, or a cube action."
            )
        )
