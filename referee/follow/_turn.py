"""The turn in hand, and what its dice and a reading of the board say that it was."""

from dataclasses import dataclass, replace

from referee.follow import _dice
from referee.follow._board import Fit, Reading
from referee.follow._ledger import Entry
from referee.follow._search import CLEAN, DOUBT, EXPLAINED, Outlook, Past, nudges, weigh
from referee.follow._sheet import Sheet
from referee.follow.throw_finder import Throw
from referee.record import events as ev
from referee.rules.cube import Player
from referee.rules.plays import on_the_way
from referee.rules.position import OFF, Position, Roll
from referee.sighting import Lie

_OVERRULED = 2.0  # The cost of supposing that a throw we called was played all the same,
_MISREAD = 4.0  # and then that its dice, which may be cocked, show anything else.
BEYOND_REPAIR = 16.0  # A misfit of three points or more: the play is not to be found.


@dataclass(slots=True)
class Turn:
    sheet: Sheet
    players: dict[Player, float]  # Who may have thrown, the likeliest first.
    due: Player | None  # None for an opening roll.
    past: Past
    throw: Throw | None  # None if the roll was entered by hand, or before a restart.
    rolled_id: int | None = None  # None for a throw that was called, or only half seen.
    call_id: int | None = None
    withheld: ev.Event | None = None  # A call that is made only if the throw goes unplayed.
    given: Roll | None = None  # A roll that a person entered is not second-guessed.
    entry: Entry | None = None  # Once the play is recorded.
    written_t: float = 0.0
    looked: tuple[int, int] | None = None  # The state of the view at the last look,
    quiet_changes: int | None = None  # and when it was last quiet, with the dice lifted.
    held: int | None = None  # After an undo, the state of the view that must change first.
    last_legal: Outlook | None = None
    with_dice: Reading | None = None  # The whole board, when it and the dice were last seen together.

    @property
    def player(self) -> Player:
        return next(iter(self.players))

    def rolls(self) -> _dice.RollCosts:
        if self.given:
            return {self.given: 0.0}
        assert self.throw
        rolls = _dice.roll_costs(self.throw)
        if self.call_id is not None and any(die.lie is not Lie.FLAT for die in self.throw.dice):
            rolls |= {roll: min(rolls.get(roll, _MISREAD), _MISREAD) for roll in _dice.ANY_ROLL}
        if self.due is None and not self.sheet.match.settings.rules.opening_rethrow:
            return {roll: cost for roll, cost in rolls.items() if not roll.is_double} or rolls
        return rolls

    def weigh(self, reading: Reading, may_be_illegal: bool) -> Outlook:
        called = self.rolled_id is None
        both_seen = self.due is not None and self.throw is not None and len(self.throw.dice) > 1
        players = {player: cost + _OVERRULED * called for player, cost in self.players.items()}
        return weigh(
            self.past,
            reading,
            self.sheet.layout,
            players,
            self.rolls(),
            due=self.due,
            may_be_illegal=may_be_illegal and (both_seen or not called),
        )

    def danced(self, outlook: Outlook) -> bool:
        """Whether a roll beyond doubt had no move. One in doubt may yet be thrown again."""
        step = outlook.step
        if self.rolled_id is None or self.throw is None or step.moved or step.play is None:
            return False
        ruling = _dice.judged(self.sheet, self.throw, step.player)
        return ruling.sure and ruling.suspicion is None and step.roll == next(iter(self.rolls()))

    def passed_unplayed(self, outlook: Outlook, throw: Throw | None, thrower: Player | None) -> bool:
        """Whether the turn passed, although no checker is seen to have moved."""
        step = outlook.step
        if thrower is step.player:
            return False
        if self.rolled_id is None:
            return thrower not in (None, self.due) and step.play is not None and not step.moved
        if thrower is not None and self.due is not None:
            return True
        return (
            step.play is not None
            and outlook.best.cost < outlook.unplayed + DOUBT
            and bool(throw or not step.moved)
        )

    def with_strays_left_open(self, outlook: Outlook) -> Outlook | None:
        """The outlook, less the points of checkers that it does not place; None if it is past saving.

        They may be the opponent's reply, begun before the dice were seen. If not, they will make a gap.
        """
        if outlook.explains(EXPLAINED):
            return outlook
        best, reading, misfit = outlook.best, outlook.past.reading, outlook.best.misfit
        for player in (outlook.step.player.other, outlook.step.player):
            fit, position = Fit(reading, self.sheet.layout, player), best.seen_by(player)
            *_, moved = position, *nudges(fit, position, position.mover[OFF])
            reading = fit.masked(position, moved)
            if player is not outlook.step.player:
                misfit -= fit.cost(position) - fit.cost(moved)
        if best.disputed or misfit >= BEYOND_REPAIR:
            return None
        return replace(outlook, past=Past(outlook.past.lines, reading))

    def misplayed_with_dice(self, outlook: Outlook) -> Position | None:
        """An illegal play that was the last thing seen with the dice down. Was it put right in time?"""
        if self.with_dice is None or self.with_dice == outlook.past.reading:
            return None
        then = self.weigh(self.with_dice, may_be_illegal=True)
        step = then.step
        plain = step.play is None and step.after not in (step.before, outlook.step.after)
        plain = plain and then.explains(CLEAN)
        return step.after if plain and step.after not in on_the_way(step.before, step.roll) else None
