"""Games written out for an edit: which events make up each turn, each with its meaning made explicit.

What an event means can depend on those before it. A roll may be premature, or cancelled by a replay; a
play may be given only as the position that it left. An edit would change such meanings, so it first
settles them: every event of a turn is marked `kept`, and then stays that turn's whatever comes before.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee import events as ev
from referee.messages import Message
from referee.record.fold.fold import Fold
from referee.record.fold.log import ASIDES, Events
from referee.record.games import Flag, Turn, TurnKind
from referee.rules.cube import Player

STALE = 0  # A `basis` that has a play judged again, as one that was made in another position.


@dataclass(slots=True, eq=False)
class ScriptLine:
    id: int  # Of the event in whose place it stands.
    event: ev.Event
    game: int = -1  # Indexes, here and below.
    turn: int | None = None
    throw: int | None = None
    flags: tuple[Flag, ...] = ()
    is_void: bool = False  # A roll that came to nothing.
    as_given: Events = ()


class Script:
    def __init__(
        self,
        start: Fold,
        first_id: int,
        settled: Sequence[Events],
        decided: Mapping[int, ev.Decision],
        games: range,
    ) -> None:
        """`start` is the state before `first_id`, at which none of `games` had begun."""
        self._settled, self._changed = settled, set[int]()
        self.new_id = len(settled)  # That of the edit, in whose own place events can follow all others.
        reader = _ScriptingFold(start)
        for event_id in range(first_id, len(settled)):
            if len(reader.games) > games.stop:
                break
            for event in settled[event_id]:
                reader.apply(event_id, event)
            if decision := decided.get(event_id):
                Fold.apply(reader, event_id, decision)  # It gets no line, as no edit may change it.
        reader.finish()
        self._ids = sorted(ids := {line.id for line in reader.lines if line.game in games})
        self.lines: list[ScriptLine] = []
        for line in reader.lines:
            if line.game in games:
                self.lines += [] if line.is_void else [line]
            elif line.id in ids and line.turn is not None and line.as_given:
                # One id can hold the end of a game and the start of the next, whose turns keep their names.
                self.lines.append(ScriptLine(line.id, line.event, line.game))
            else:
                self.lines += [ScriptLine(line.id, event, line.game) for event in line.as_given]
        # An edit may leave a game unfinished, and the next must not then be taken for more of it.
        for game in range(games.start + 1, games.stop + 1):
            first = next(iter(self.of_game(game)), None)
            if game and first and not _starts_a_game(first.event):
                self.lines.insert(self.lines.index(first), ScriptLine(first.id, ev.GameStarted(), game))
                self._ids.append(first.id)

    def of_game(self, game: int) -> list[ScriptLine]:
        return [line for line in self.lines if line.game == game]

    def of_turn(self, game: int, turn: int) -> list[ScriptLine]:
        return [line for line in self.lines if line.game == game and line.turn == turn]

    def change(self, line: ScriptLine, event: ev.Event) -> None:
        """Put what a player says in a line's place."""
        line.event = self._edited(event)
        self._changed.add(line.id)

    def remove(self, *lines: ScriptLine) -> None:
        for line in lines:
            self.lines.remove(line)
            self._changed.add(line.id)

    def add(self, index: int, event_id: int, game: int, *events: ev.Event) -> None:
        self.lines[index:index] = [ScriptLine(event_id, self._edited(event), game) for event in events]
        self._changed.add(event_id)

    def touch(self, event_id: int) -> None:
        self._changed.add(event_id)

    def mend_start(self, game: int, event_id: int) -> None:
        """Keep a game's beginning where it was, at `event_id`, whichever turn now comes first."""
        lines = [
            line
            for line in self.of_game(game)
            if not isinstance(line.event, _ASIDES) and not line.event.stray
        ]
        if all(isinstance(line.event, ev.GameStarted) for line in lines):
            return self.remove(*lines)
        turns = [line for line in lines if not isinstance(line.event, ev.GameStarted | ev.OpeningTied)]
        for line in turns[1:]:
            if isinstance(line.event, ev.Rolled) and line.event.opening:
                line.event = replace(line.event, opening=False)
        if not _starts_a_game(lines[0].event) and not isinstance(lines[0].event, ev.OpeningTied):
            first = self.lines.index(lines[0])
            index = next((i for i, line in enumerate(self.lines[:first]) if line.id > event_id), first)
            self.add(index, min(event_id, lines[0].id), game, ev.GameStarted())
        return None

    def written(self) -> tuple[ev.Replacements, ev.Replacements]:
        """What now stands in place of the events that were changed, and of those that were only settled."""
        by_id: dict[int, Events] = defaultdict(tuple)
        for line in self.lines:
            by_id[line.id] += (line.event,)
        others = (i for i in self._ids if i not in self._changed and by_id[i] != self._settled[i])
        return {i: by_id[i] for i in sorted(self._changed)}, {i: by_id[i] for i in others}

    def correction(self, what: Message, subject: str) -> ev.Corrected:
        """The event that makes the changes. `subject` names the turn, throw or result that it is about."""
        changed, settled = self.written()
        return ev.Corrected(changed, what.text, subject, settled=settled or None)

    def _edited(self, event: ev.Event) -> ev.Event:
        return replace(event, kept=True, edit=self.new_id)


_ASIDES = (ev.Thrown, *ASIDES)


def _starts_a_game(event: ev.Event) -> bool:
    return isinstance(event, ev.GameStarted) or (isinstance(event, ev.Rolled) and event.opening)


class _ScriptingFold(Fold):
    """A fold that notes what it makes of each event."""

    def __init__(self, start: Fold) -> None:
        vars(self).update(vars(start.fork()))
        self.lines: list[ScriptLine] = []
        self._line = ScriptLine(-1, ev.Event())
        self._held: ScriptLine | None = None

    def apply(self, event_id: int, event: ev.Event) -> None:
        line = self._line = ScriptLine(event_id, event, as_given=(event,))
        known, flagged, games = len(self.lines), len(self.flags), len(self.games)
        self.lines.append(line)
        super().apply(event_id, event)
        if len(self.games) > games and isinstance(event, ev.Gap | ev.PositionSet | ev.Resigned | ev.Ended):
            self.lines.insert(known, ScriptLine(event_id, ev.GameStarted()))
        line.flags = self.flags[flagged:]
        is_second_early = self.early and isinstance(event, ev.Rolled | ev.Doubled)
        if (
            line.flags
            and line.flags[0].is_stray
            and (is_second_early or isinstance(event, ev.Played | ev.Replayed | ev.OpeningTied))
        ):
            line.event = replace(event, stray=line.flags[0].message.text)
        for each in self.lines[known:]:
            each.game = len(self.games) - 1
        if line.flags and line.flags[0].is_stray and isinstance(event, ev.Resigned | ev.Doubled):
            self._doubt_the_win()

    def _doubt_the_win(self) -> None:
        """Have the winning play judged again: the players went on, so an edit may leave a checker on."""
        for line in self.lines:
            if line.game != len(self.games) - 1 or not isinstance(played := line.event, ev.Played):
                continue
            if played.play and not played.illegal and played.after and played.after.is_won:
                line.event = replace(played, after=None, basis=STALE)

    def finish(self) -> None:
        if self.early and self._held:  # It is still waiting for the play before it.
            self._held.is_void = False

    def _keep(self, turn: int, part: int = 0) -> None:
        line = self._line
        line.turn, line.is_void = turn, False
        if not line.event.kept or line.event.part != part:
            line.event = replace(line.event, kept=True, part=part)

    def _add(self, kind: TurnKind, player: Player, event: ev.Event, **details: Any) -> Turn:
        turn = super()._add(kind, player, event, **details)
        if kind is not TurnKind.CLOSED_OUT:
            self._keep(len(self.games[-1].turns) - 1, part=turn.part)
        return turn

    def _hold(self, event: ev.Rolled | ev.Doubled) -> None:
        super()._hold(event)
        self._held, self._line.is_void = self._line, True

    def _release(self, event_id: int, event: ev.Rolled | ev.Doubled) -> None:
        self._line = self._held or ScriptLine(event_id, event)
        self._line.event = replace(event, early=True)
        super()._release(event_id, event)

    def _thrown(self, event: ev.Thrown) -> None:
        line = self._line
        if isinstance(line.event, ev.Rolled):
            line.event = event
        elif isinstance(line.event, ev.Replayed):
            line = ScriptLine(line.id, event)
            self.lines.insert(-1, line)
        line.throw = len(self.throws)
        super()._thrown(event)

    def _end_turn(self, given: ev.Played, judged: ev.Played) -> None:
        game, turn = len(self.games) - 1, len(self.games[-1].turns) - 1
        if isinstance(self._line.event, ev.Played):
            self._line.turn = turn
            self._line.event = judged if given.basis is None else given
        else:  # A roll with no move, which the opponent's roll or double ended.
            for index in reversed(range(len(self.lines) - 1)):
                # If it was made early, the play before it stands later in the log, and has to come first.
                if self.lines[index].game == game and self.lines[index].turn is not None:
                    self.lines.insert(index + 1, ScriptLine(self.lines[index].id, judged, game, turn))
                    break
        super()._end_turn(given, judged)

    def _take_back(self, index: int) -> None:
        for line in reversed(self.lines):
            if line.turn is not None and line.game != len(self.games) - 1:
                break
            if line.turn is not None and line.turn > index:
                line.turn, line.is_void = None, True
        self._keep(index)
        super()._take_back(index)

    def _let_stand(self, event: ev.LetStand) -> None:
        turns = self.games[-1].turns if self.games else ()
        played = [index for index, turn in enumerate(turns) if turn.play_id is not None]
        if played and (self.call or event.kept):
            self._keep(played[-1])
        super()._let_stand(event)
