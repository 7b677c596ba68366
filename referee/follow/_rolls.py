"""The modes in which the camera reads only the dice."""

from collections import deque
from dataclasses import replace

from referee.follow import _dice
from referee.follow._sheet import Sheet
from referee.follow.throw_finder import Throw
from referee.record import events as ev
from referee.record.games import Phase
from referee.rules.cube import Player
from referee.rules.plays import Play, legal_plays
from referee.rules.throws import Verdict

_CREDIBLE = 3.5  # The cost up to which another roll is offered as an answer.


def log_throw(sheet: Sheet, throw: Throw, opening: bool) -> None:
    """Rolls only: judge the throw and log it under the player whose half it is in."""
    ruling = _dice.judged(sheet, throw, opening=opening)
    player = None if ruling.opening else _dice.named_by_half(sheet, throw)
    event = _dice.thrown(throw, ruling, player)
    event_id = sheet.add(event)
    if ruling.verdict is Verdict.UNSURE:
        rolls = [roll for roll, cost in _dice.roll_costs(throw).items() if cost < _CREDIBLE][:3]
        valid = [replace(event, values=(r.a, r.b), verdict=Verdict.VALID, sentence=f"{r}.") for r in rolls]
        choices = [
            ev.Choice(str(roll), {event_id: (meant,)}) for roll, meant in zip(rolls, valid, strict=True)
        ]
        invalid = replace(
            event, verdict=Verdict.INVALID, reason=ruling.suspicion, sentence="Not a valid roll."
        )
        sheet.ask(
            event_id,
            f"{ruling.sentence} What was thrown?",
            *choices,
            ev.Choice("No roll", {event_id: (invalid,)}),
        )


class TappedPlays:
    """Gives each turn its roll. Play at the board may run ahead of the tapping, so throws wait their turn."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._waiting: deque[Throw] = deque(maxlen=20)
        self._last: tuple[int, Throw] | None = None  # The latest roll given, by its id.

    def step(self, throw: Throw | None) -> None:
        sheet = self._sheet
        if throw and not self._repeats(throw):
            self._waiting.append(throw)
        elif sheet.match.illegal_play:
            return  # A throw made before the call must not be what makes it too late.
        while self._waiting and sheet.match.phase in (Phase.OPENING, Phase.TO_ROLL):
            self._roll(self._waiting.popleft())

    def _repeats(self, throw: Throw) -> bool:
        """Deal with a throw by the player whose roll is still unplayed: the same dice, or a fresh throw."""
        sheet, match = self._sheet, self._sheet.match
        if self._waiting or match.roll is None or match.game is None:
            return False
        turn, seen_thrown = match.game.turns[-1], self._last and self._last[0] == match.game.turns[-1].id
        thrower = _dice.named_by_half(sheet, throw) if match.seated else None
        if thrower is turn.player.other:
            return False
        if (not seen_thrown or thrower is not None) and next(iter(_dice.roll_costs(throw))) == match.roll:
            return True
        rolled = match.standing(turn.id)[-1]
        if self._last and seen_thrown and thrower is not None and isinstance(rolled, ev.Rolled):
            sheet.replace(turn.id, _dice.void(self._last[1], rolled, sheet))
        return False

    def _roll(self, throw: Throw) -> None:
        sheet, match = self._sheet, self._sheet.match
        opening = match.phase is Phase.OPENING
        player = _dice.opener(sheet, throw) if opening else match.on_turn
        if player is not None and not opening and match.seen_by(player.other).is_closed_out:
            rolls_anyway = match.seated and _dice.named_by_half(sheet, throw) is player.other
            if rolls_anyway and match.game and match.game.turns[-1].player is player:
                player = player.other
        ruling = _dice.judged(sheet, throw, None if opening else player, opening)
        if ruling.verdict is None and len(throw.dice) != 2:
            return
        costs = _dice.roll_costs(throw)
        rolled = ev.Rolled(player or Player.LIGHT, next(iter(costs)), opening=opening, t=throw.t)
        if event := _dice.not_a_roll(sheet, throw, ruling, player):
            sheet.add(event)
            return
        event_id = sheet.add(rolled)
        self._last = (event_id, throw)
        if not ruling.sure:
            rolls = [roll for roll, cost in costs.items() if cost < _CREDIBLE][:3]
            choices = [ev.Choice(str(roll), {event_id: (replace(rolled, roll=roll),)}) for roll in rolls]
            no_roll = ev.Choice("No roll", {event_id: (_dice.void(throw, rolled, sheet),)})
            sheet.ask(event_id, f"{ruling.sentence} What was rolled?", *choices, no_roll)
        elif opening and (player is None or not match.seated):
            starters = (ev.Choice(sheet.name(p), {event_id: (replace(rolled, player=p),)}) for p in Player)
            sheet.ask(event_id, "Who won the opening roll?", *starters)
        elif not legal_plays(sheet.match.position, rolled.roll):
            sheet.add(ev.Played(rolled.player, Play()))
