"""One turn at a time: from the throw, through the lifting of the dice, until the next throw."""

from dataclasses import replace

from referee.follow import _dice
from referee.follow._board import UNSEEN, BoardView, Reading
from referee.follow._ledger import Entry, Ledger
from referee.follow._search import CLEAN, DOUBT, EXPLAINED, Outlook, Past, play_has_begun
from referee.follow._sheet import Sheet
from referee.follow._turn import BEYOND_REPAIR, Turn
from referee.follow.throw_finder import Throw
from referee.record import events as ev
from referee.rules.cube import Player
from referee.rules.position import BAR, Position
from referee.rules.throws import Reason, Verdict
from referee.sighting import SURE

# How long the checkers must have read the same before a play is
_RECORDED_S = 0.3  # recorded, if it is plainly legal;
_CALLED_S = 0.8  # called, or recorded on a poorer view, with no hand over the board;
_UNATTENDED_S = 2.0  # recorded with points hidden, or with the dice of the winning play left lying.

_OTHER_PLAYER = 3.0  # The cost of supposing that the other player threw, where the half leaves that open.
_EITHER_HALF = (
    "Dice in the other half keep being played, or the picture is mirrored: from now on either half will do."
)


class Turns:
    def __init__(self, sheet: Sheet, view: BoardView, ledger: Ledger) -> None:
        self._sheet, self._view, self._ledger = sheet, view, ledger
        self._turn: Turn | None = None
        self._early: tuple[Throw, int] | None = None  # A premature throw, and its event's id.

    def restart(self, reading: Reading) -> None:
        """The record was changed, or a game has ended: go on from the match as it stands."""
        match, old = self._sheet.match, self._turn
        self._ledger.restart(reading)
        self._turn = self._early = None
        past = self._ledger.past
        if match.roll and match.game:
            pending = match.game.turns[-1]
            self._turn = turn = Turn(
                self._sheet, {pending.player: 0.0}, None, past, None, pending.id, given=match.roll
            )
            if old and old.entry:
                turn.held = self._view.changes
            elif old and old.throw and (old.rolled_id == pending.id or old.throw.lifted_t is None):
                turn.throw = old.throw
                if old.rolled_id == pending.id and next(iter(old.rolls())) == match.roll:
                    self._turn = replace(old, past=past, looked=None, last_legal=None)
        elif old and old.call_id is not None and not old.entry and old.due is match.on_turn:
            self._turn = replace(old, past=past, looked=None, last_legal=None)

    @property
    def between_turns(self) -> bool:
        return self._turn is None or self._turn.entry is not None

    def watch(self) -> None:
        """Between throws: record the play once the dice are lifted, and any change made to it after that."""
        turn, view = self._turn, self._view
        if turn and turn.throw and turn.throw.in_view and not view.hidden:
            turn.with_dice = view.reading()
        if turn is None or view.steady_s < _RECORDED_S:
            return
        lying = turn.throw is not None and turn.throw.lifted_t is None
        if lying and turn.entry:
            self._reopen(turn)
        calm_s = min(view.steady_s, self._sheet.t - view.hand_t + _RECORDED_S)
        stage = 2 if view.steady_s >= _UNATTENDED_S else int(calm_s >= _CALLED_S)
        look = (view.changes, -1 if lying and stage < 2 else 2 * stage + (not lying))
        if look == turn.looked or view.changes == turn.held or (view.hidden and stage < 2):
            return
        turn.looked = look
        if stage and not lying:
            turn.quiet_changes = view.changes
        outlook = turn.weigh(view.reading(), may_be_illegal=not lying)
        plain = outlook.step.play is not None and outlook.explains(CLEAN)
        if view.hidden and not _is_settled(outlook):
            return
        if lying or (turn.throw is None and stage < 2):
            if plain and outlook.played:
                turn.last_legal = outlook
                if stage == 2 and outlook.step.after.is_won:
                    self._write(turn, outlook)
        elif turn.entry or turn.throw is None:
            # With no dice to say when a change is finished, only a legal play is taken to be one.
            if plain and stage and (outlook.played or not outlook.step.moved):
                self._write(turn, outlook)
        elif (plain or (stage and outlook.explains(EXPLAINED))) and (outlook.played or turn.danced(outlook)):
            self._write(turn, outlook)

    def absorbs(self, throw: Throw, thrower: Player | None) -> bool:
        """Whether these dice are no new throw, but part of the turn in hand."""
        turn, match = self._turn, self._sheet.match
        if turn is None:
            return False
        if throw.completes and throw.completes is turn.throw and not turn.entry:
            if turn.call_id is not None:
                self._sheet.withdraw(turn.call_id)
            self._turn = None
            return False
        if len(throw.dice) == 1:
            return not turn.entry and turn.throw is not None and turn.throw.lifted_t is None
        if turn.rolled_id is None or thrower is turn.player.other:
            return False
        if _dice.roll_costs(throw).get(next(iter(turn.rolls())), DOUBT) >= DOUBT:
            return False
        # The same numbers again: the dice were slid aside, or put back for an illegal play to be remade.
        if turn.entry:
            return match.illegal_play is not None and thrower is not None
        if thrower is None and turn.throw and turn.throw.lifted_t is not None:
            return False
        turn.throw, turn.held = throw, None
        return True

    def close(self, throw: Throw | None, thrower: Player | None) -> bool:
        """End the turn in hand, at the next throw or the end of the footage. False: the throw is early."""
        turn, sheet = self._turn, self._sheet
        if turn is None:
            return True
        lifted_t = turn.throw.lifted_t if turn.throw else None
        if throw and self._was_answered(turn, throw, thrower):
            return self._closed()
        outlook = turn.weigh(self._view.reading(lifted_t), may_be_illegal=True)
        legal = outlook.step.play is not None
        if turn.entry:
            # What has changed since the last quiet look may be the reply, begun before the dice were seen.
            unchanged = turn.quiet_changes == self._view.changes and thrower is not turn.player
            altered = unchanged and outlook.played and outlook.explains(EXPLAINED)
            if outlook.explains(CLEAN) if legal else altered:
                self._write(turn, outlook, late=True)
            return self._closed()
        passed_on = thrower is turn.player.other
        still_lying = turn.throw is not None and turn.throw.in_view
        second_pair = passed_on and still_lying and not sheet.match.settings.rules.shared_dice
        if throw and second_pair and turn.rolled_id is not None and _is_unfinished(outlook):
            early = ev.Rolled(turn.player.other, next(iter(_dice.roll_costs(throw))), t=throw.t)
            self._early = (throw, sheet.add(early))
            return False
        if throw is None and lifted_t is None and not legal:
            return True
        # A throw that we did not take as a roll was none if it is made again, or does not explain the board.
        again = thrower is outlook.step.player and not (
            outlook.played and legal and throw and not self._has_begun(turn.past, outlook.step.player, throw)
        )
        no_roll = turn.rolled_id is None and (again or not outlook.explains(EXPLAINED))
        if not no_roll and (outlook.played or turn.passed_unplayed(outlook, throw, thrower)):
            if repaired := turn.with_strays_left_open(outlook):
                self._write(turn, repaired, late=True)
        elif no_roll or (throw and outlook.unplayed < BEYOND_REPAIR):
            self._discard(turn)
        return self._closed()

    def _has_begun(self, past: Past, player: Player, throw: Throw) -> bool:
        fit = past.fit(self._view.reading(), self._sheet.layout, player)
        return play_has_begun(fit, past.lines[0].seen_by(player), _dice.roll_costs(throw))

    def _was_answered(self, turn: Turn, throw: Throw, thrower: Player | None) -> bool:
        """End a turn as it was last seen, if what has changed since is the new throw being played."""
        if len(throw.dice) < 2 or thrower is turn.player:
            return False
        if turn.entry and turn.entry.step:
            return self._has_begun(self._ledger.past, turn.entry.step.player.other, throw)
        if (seen := turn.last_legal) and self._has_begun(seen.past, seen.step.player.other, throw):
            self._write(turn, seen, late=True)
            return True
        if turn.due is None and _dice.judged(self._sheet, throw, opening=True).opening:
            opener = _dice.opener(self._sheet, throw)
            if opener is not None and self._has_begun(turn.past, opener, throw):
                self._discard(turn)
                return True
        return False

    def close_before_sweep(self) -> None:
        """The checkers are being put away: keep the last legal play seen, a dance, or a certain win."""
        turn = self._turn
        if turn and not turn.entry:
            last = turn.weigh(turn.with_dice or UNSEEN, may_be_illegal=False)
            seen = last if turn.with_dice and last.played and last.explains(CLEAN) else turn.last_legal
            outlook = seen or turn.weigh(UNSEEN, may_be_illegal=False)
            if seen or (turn.rolled_id is not None and (outlook.step.after.is_won or not outlook.step.moved)):
                self._write(turn, outlook)
        self._turn = None

    def open(self, throw: Throw, thrower: Player | None) -> None:
        """Judge a throw, and begin the turn that it is, or may yet be taken as."""
        sheet, match = self._sheet, self._sheet.match
        due = match.on_turn
        if due is None:
            player = _dice.opener(sheet, throw) or Player.LIGHT
        else:
            last = match.games[-1].turns[-1].player
            rolls_anyway = thrower is due.other and last is due and match.seen_by(due.other).is_closed_out
            player = due = due.other if rolls_anyway else due
        ruling = _dice.judged(sheet, throw, due, opening=due is None)
        players = {player: 0.0}
        if due is None or thrower is not player or match.seen_by(player).is_closed_out:
            players[player.other] = _OTHER_PLAYER
        self._turn = turn = Turn(sheet, players, due, self._ledger.begin_turn(), throw)
        if sum(die.half is not None for die in throw.dice) < 2 and ruling.verdict is not Verdict.INVALID:
            return
        call = _dice.not_a_roll(sheet, throw, ruling, player)
        if call and ruling.reason is Reason.WRONG_SIDE and _may_well_dance(match.seen_by(player)):
            turn.withheld = call
            sheet.add(
                ev.Noted(f"{sheet.name(player)}'s roll was not seen, or these dice are in the wrong half.")
            )
        elif call and ruling.verdict is Verdict.INVALID and all(die.confidence < SURE for die in throw.dice):
            turn.withheld = call  # They may be glints and ornaments, which nobody will lift.
        elif call:
            turn.call_id = sheet.add(call)
        else:
            turn.rolled_id = sheet.add(ev.Rolled(player, next(iter(turn.rolls())), t=throw.t))

    def _closed(self) -> bool:
        self._turn = self._early = None
        return True

    def _discard(self, turn: Turn) -> None:
        """The throw was not played. It is void; or, if its dice still lie there, it was no throw at all."""
        sheet = self._sheet
        if turn.call_id is not None and turn.throw and turn.throw.in_view and turn.due is not None:
            sheet.withdraw(turn.call_id)
        if turn.withheld and not (turn.throw and turn.throw.in_view):
            sheet.add(turn.withheld)
        if turn.rolled_id is None:
            return
        *earlier, rolled = sheet.match.standing(turn.rolled_id)
        assert isinstance(rolled, ev.Rolled)
        costs = _dice.roll_costs(turn.throw) if turn.throw and rolled.opening else {}
        tie = next((roll for roll, cost in costs.items() if roll.is_double and cost < CLEAN), None)
        void = ev.OpeningTied(tie.a, t=rolled.t) if tie else _dice.void(turn.throw, rolled, sheet)
        sheet.replace(turn.rolled_id, *earlier, void)

    def _write(self, turn: Turn, outlook: Outlook, late: bool = False) -> None:
        sheet, throw, step = self._sheet, turn.throw, outlook.step
        if turn.entry is None:
            read = turn.given or (
                next(iter(_dice.roll_costs(throw))) if throw and len(throw.dice) > 1 else None
            )
            if turn.rolled_id is None:
                if turn.call_id is not None and isinstance(sheet.match.events[turn.call_id], ev.OpeningTied):
                    sheet.withdraw(turn.call_id)
                t, rules = throw.t if throw else None, sheet.rules
                turn.rolled_id = sheet.add(ev.Rolled(turn.player, step.roll, overrules=turn.call_id, t=t))
                if sheet.rules != rules:
                    sheet.add(ev.Noted(_EITHER_HALF))
            turn.entry = Entry(turn.rolled_id, read, (throw and throw.lifted_t) or sheet.t)
            turn.entry.suspect = turn.misplayed_with_dice(outlook)
        by_hand = self._view.touched_t > turn.written_t and outlook.past.reading != self._ledger.past.reading
        if turn.entry.step is None or turn.entry.step.after != step.after:
            turn.written_t = sheet.t
        self._ledger.write(outlook.past, turn.entry, late=late, by_hand=by_hand)
        if sheet.match.game is None and sheet.match.illegal_play is None:
            self.restart(UNSEEN)
        elif self._early and not late:
            (throw, event_id), self._early = self._early, None
            player = step.player.other
            self._turn = early = Turn(self._sheet, {player: 0.0}, player, self._ledger.begin_turn(), throw)
            early.rolled_id, early.call_id = (event_id, None) if sheet.match.roll else (None, event_id)

    def _reopen(self, turn: Turn) -> None:
        """Dice that seemed to be lifted were only overlooked. A legal play may stay; a call may not."""
        if turn.entry and turn.entry.step and turn.entry.step.play is None:
            self._ledger.take_back(turn.entry, turn.past)
            turn.entry = None


def _may_well_dance(position: Position) -> bool:
    """Whether a quarter or more of the rolls cannot enter. Such a turn is soon over, and easily missed."""
    return position.mover[BAR] > 0 and sum(count > 1 for count in position.opponent[1:7]) >= 3


def _is_settled(outlook: Outlook) -> bool:
    """Whether the points in view leave one position only."""
    best = outlook.best
    return all(line.board == best.board or line.cost > best.cost + DOUBT for line in outlook.past.lines)


def _is_unfinished(outlook: Outlook) -> bool:
    """Whether some of the dice, but not all that could be, have been played."""
    step = outlook.step
    if step.play is not None:
        return step.moved and not outlook.played
    dice = step.roll.dice
    return step.before.pips[0] - step.after.pips[0] in {*dice, *(sum(dice[:n]) for n in range(len(dice)))}
