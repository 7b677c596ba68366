"""The modes in which the camera reads only the dice."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from referee import events as ev
from referee.board.counts import START, board_of
from referee.follow.costs import Costs
from referee.follow.observe.dice import DiceReading
from referee.follow.observe.moments import Moment, Observer
from referee.follow.observe.throws import Throw
from referee.follow.report.set_up_check import layout_in
from referee.follow.report.writer import MatchWriter
from referee.follow.steps.gaps import NEAR_START
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Roll
from referee.rules.throws import ThrowRuling, Verdict, plain_throw
from referee.sighting import Sighting

_CREDIBLE = 5.0  # The cost up to which another roll is offered as an answer.
_MOST_HIDDEN_TO_LEARN_LAYOUT = 6
_KNOWN_POSITION = 3  # Places that may differ from a position that is to teach the layout.
_BETWEEN_GAMES_S = 20.0  # With no checkers to go by, a game may be starting after this long with no throw.
_NO_ROLL = Message("choice.no_roll", "No roll")


class DiceOnly:
    """Records the throws. The checkers only say who sits where, and whether a game may be starting."""

    def __init__(self, writer: MatchWriter, costs: Costs) -> None:
        self._writer, self._costs = writer, costs
        self._observer, self._tapped = Observer(costs), _TappedPlays(writer)
        self._set_up: bool | None = None  # Whether the checkers were last seen in the starting position.
        self._last_roll_t: float | None = None

    @property
    def may_be_opening(self) -> bool:
        match = self._writer.match
        if match.settings.mode is not ev.Mode.ROLLS_ONLY:
            return match.game is None or all(t.roll and t.play_id is None for t in match.game.turns[:1])
        if self._last_roll_t is None:
            return True
        return self._writer.t - self._last_roll_t > _BETWEEN_GAMES_S if self._set_up is None else self._set_up

    def see(self, sighting: Sighting, throw: Throw | None) -> None:
        opening = self.may_be_opening
        for moment in self._observer.see(sighting, throw):
            if (moment.rest or throw) and len(moment.slots.hidden) <= _MOST_HIDDEN_TO_LEARN_LAYOUT:
                self._learn_layout(moment, sighting)
        self.take(throw, opening)

    def take(self, throw: Throw | None, opening: bool) -> None:
        if self._writer.match.settings.mode is not ev.Mode.ROLLS_ONLY:
            self._tapped.step(DiceReading(throw, self._costs.dice) if throw else None)
        elif throw:
            _log(self._writer, DiceReading(throw, self._costs.dice), opening)
            values = {die.value for die in throw.dice}
            if not opening or (len(values) > 1 and not self._writer.match.throws[-1].is_invalid):
                self._last_roll_t = throw.t

    def _learn_layout(self, moment: Moment, sighting: Sighting) -> None:
        writer = self._writer
        if writer.match.on_turn is None:
            layout, differing = layout_in(moment, START)
            self._set_up = differing <= 1
            if differing <= NEAR_START:
                writer.seat(layout, sighting.colours)
        elif writer.match.seated is None:
            layout, differing = layout_in(moment, board_of(writer.match.seen_by(Player.LIGHT)))
            if differing <= _KNOWN_POSITION:
                writer.seat(layout, sighting.colours)


def _judged(
    writer: MatchWriter, dice: DiceReading, roller: Player | None = None, opening: bool = False
) -> ThrowRuling:
    """The ruling on a throw. Until the checkers have shown who sits where, either half will do."""
    return dice.ruling(writer.rules, writer.layout if writer.match.seated else None, roller, opening)


def _by_half(writer: MatchWriter, dice: DiceReading) -> Player | None:
    seat = _judged(writer, dice).roller
    return writer.layout.player(seat) if seat else None


def _likely_rolls(dice: DiceReading, event_id: int, meant: Callable[[Roll], ev.Event]) -> list[ev.Choice]:
    rolls = [roll for roll, cost in dice.rolls.items() if cost < _CREDIBLE][:3]
    labels = {roll: Message("choice.roll", "{roll}", roll=str(roll)) for roll in rolls}
    return [ev.Choice(label.text, {event_id: (meant(roll),)}) for roll, label in labels.items()]


def _log(writer: MatchWriter, dice: DiceReading, opening: bool) -> None:
    """Rolls only: judge the throw and log it under the player whose half it is in."""
    ruling = _judged(writer, dice, opening=opening)
    event = dice.thrown(ruling, None if ruling.opening else _by_half(writer, dice))
    event_id = writer.add(event)
    if ruling.verdict is Verdict.UNSURE:

        def valid(roll: Roll) -> ev.Thrown:
            values = roll.a, roll.b
            return replace(event, values=values, verdict=Verdict.VALID, sentence=plain_throw(values).text)

        choices = _likely_rolls(dice, event_id, valid)
        not_valid = Message("throw.not_valid", "Not a valid roll.")
        invalid = replace(event, verdict=Verdict.INVALID, reason=ruling.suspicion, sentence=not_valid.text)
        question = Message("question.what_thrown", "{reading} What was thrown?", reading=ruling.message)
        writer.ask(event_id, question, *choices, ev.Choice(_NO_ROLL.text, {event_id: (invalid,)}))


class _TappedPlays:
    """Gives each turn its roll. Play at the board may run ahead of the tapping, so throws wait their turn."""

    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer
        self._waiting: deque[DiceReading] = deque(maxlen=20)
        self._last: tuple[int, DiceReading] | None = None  # The latest roll given, by its id.

    def step(self, dice: DiceReading | None) -> None:
        writer = self._writer
        if dice and not self._repeats(dice):
            self._waiting.append(dice)
        elif writer.match.illegal_play:
            return  # Hold waiting throws: one made before the call must not be what makes it too late.
        while self._waiting and not (writer.match.roll or writer.match.offer or self._is_over):
            self._roll(self._waiting.popleft())

    @property
    def _is_over(self) -> bool:
        return self._writer.match.on_turn is None and self._writer.match.winner is not None

    def _repeats(self, dice: DiceReading) -> bool:
        """Deal with a throw by the player whose roll is still unplayed: the same dice, or a fresh throw."""
        writer, match = self._writer, self._writer.match
        if self._waiting or match.roll is None or match.game is None:
            return False
        turn, seen_thrown = match.game.turns[-1], self._last and self._last[0] == match.game.turns[-1].id
        thrower = _by_half(writer, dice) if match.seated else None
        if thrower is turn.player.other:
            return False
        if (not seen_thrown or thrower is not None) and next(iter(dice.rolls)) == match.roll:
            return True
        rolled = match.standing(turn.id)[-1]
        if self._last and seen_thrown and thrower is not None and isinstance(rolled, ev.Rolled):
            writer.add(ev.Corrected({turn.id: (self._void(self._last[1], rolled),)}))
        return False

    def _void(self, dice: DiceReading, rolled: ev.Rolled) -> ev.Thrown:
        return dice.void(rolled.player, _judged(self._writer, dice, rolled.player, rolled.opening).suspicion)

    def _roller(self, dice: DiceReading) -> Player | None:
        writer, match, player = self._writer, self._writer.match, self._writer.match.on_turn
        if player is None:
            if (named := dice.thrower(writer.rules, writer.layout)) is not None:
                return named
            # The winner of an opening roll that is to be thrown again.
            last_end = max((game.end_id or 0 for game in match.games), default=-1)
            since = (throw.event for throw in reversed(match.throws) if throw.id > last_end)
            return next((event.player for event in since if event.verdict is Verdict.VALID), None)
        is_passed_over = match.game and match.game.turns[-1].player is player
        if is_passed_over and match.seated and match.seen_by(player.other).is_closed_out:
            return player.other if _by_half(writer, dice) is player.other else player
        return player

    def _not_a_roll(self, dice: DiceReading, ruling: ThrowRuling, player: Player | None) -> ev.Event | None:
        """What to record for a throw that is no turn's roll: a call, a tie, or who is to start."""
        match = self._writer.match
        if ruling.verdict is Verdict.INVALID:
            return dice.thrown(ruling, player)
        rethrow = match.settings.rules.opening_rethrow
        if match.on_turn is None and dice.roll and dice.roll.is_double and (ruling.opening or not rethrow):
            return ev.OpeningTied(dice.roll.a, t=dice.t)
        if ruling.opening and rethrow and player is not None:
            return dice.starts(player, self._writer.name(player))
        return None

    def _roll(self, dice: DiceReading) -> None:
        writer, match = self._writer, self._writer.match
        dice.reread()
        opening, player = match.on_turn is None, self._roller(dice)
        ruling = _judged(writer, dice, None if opening else player, opening)
        if ruling.verdict is None and len(dice.throw.dice) != 2:
            return
        if event := self._not_a_roll(dice, ruling, player):
            writer.add(event)
            return
        rolled = ev.Rolled(player or Player.LIGHT, next(iter(dice.rolls)), opening=opening, t=dice.t)
        event_id = writer.add(rolled)
        self._last = (event_id, dice)
        if not ruling.sure:
            choices = _likely_rolls(dice, event_id, lambda roll: replace(rolled, roll=roll))
            no_roll = ev.Choice(_NO_ROLL.text, {event_id: (self._void(dice, rolled),)})
            question = Message("question.what_rolled", "{reading} What was rolled?", reading=ruling.message)
            writer.ask(event_id, question, *choices, no_roll)
        elif opening and (player is None or not match.seated):
            labels = {p: Message("choice.player", "{player}", player=writer.name(p)) for p in Player}
            starters = (ev.Choice(labels[p].text, {event_id: (replace(rolled, player=p),)}) for p in Player)
            writer.ask(event_id, Message("question.who_opened", "Who won the opening roll?"), *starters)
        elif not legal_plays(writer.match.position, rolled.roll):
            writer.add(ev.Played(rolled.player, Play()))
