"""Brings the record up to the board, where the two have parted by the time of a throw."""

from referee.follow import _dice
from referee.follow._board import PILE, Fit, Reading, best_layout, on_board
from referee.follow._ledger import Entry, Ledger
from referee.follow._search import CLEAN, DOUBT, EXPLAINED, from_light, nudges, play_has_begun, weigh
from referee.follow._sheet import Sheet
from referee.follow.layout import LAYOUTS
from referee.follow.throw_finder import Throw
from referee.record import events as ev
from referee.record.games import TurnKind
from referee.rules.cube import Player
from referee.rules.position import BAR, OFF, Position

_MISSED_TURN = 3.0  # The cost of supposing a turn whose dice were never seen.
_PARTED = 10.0  # The misfit of one checker plainly out of place.
_PATIENCE = 7  # Throws and signs, together. Two misreadings seldom both last for five throws.
_AT_ALL = 1e-9  # The misfit of any point that reads as another count.
_MOST_HIDDEN = 6  # With more points covered than this, the board is not taken as it stands.


def catch_up(
    sheet: Sheet, ledger: Ledger, reading: Reading, in_view: Reading, throw: Throw, thrower: Player | None
) -> bool:
    """Find the turn that was missed, or else mark a gap. Says whether the ledger has to start afresh.

    `reading` is `in_view` with the points that have only just been covered, which may since have changed.
    """
    match = sheet.match
    due = match.on_turn
    if due is None:
        if thrower is None:
            return False
        due = thrower.other  # An opening roll that was not seen.
    if match.roll is None:
        fit = ledger.past.fit(reading, sheet.layout, due)
        position = ledger.past.lines[0].seen_by(due)
        plain = in_view if thrower is due else reading
        if ledger.past.fit(plain, sheet.layout, due).cost(position) < CLEAN:
            return False
        # The reply may show that a close rival was the true account, as when it hits a blot of that one.
        close = (line for line in ledger.past.lines if line.cost < ledger.past.lines[0].cost + DOUBT)
        rolls = _dice.roll_costs(throw)
        if thrower is not due.other and any(
            play_has_begun(ledger.past.fit(view, sheet.layout, due, line), line.seen_by(due), rolls)
            for line in close
            for view in (reading, in_view)
        ):
            return False
        if thrower is due and _only_mover_moved(ledger.past.fit(in_view, sheet.layout, due), position):
            return False
        if thrower is not due and _find_missed_turn(sheet, ledger, reading, due):
            return False
        if fit.cost(position) < _PARTED:
            return False
    cost, layout = best_layout(reading, ledger.past.lines[0].board)
    if layout != sheet.layout and cost < EXPLAINED:  # The camera, or the board, has been turned round.
        sheet.seat(layout, None)
        return True
    if reading.count(None) > _MOST_HIDDEN:
        return False
    last = thrower.other if thrower is not None else due if match.roll else due.other
    known = ledger.past.lines[0].seen_by(last)
    _mark_gap(sheet, last, ledger.past.fit(reading, sheet.layout, last).leaning_to(known).as_seen(known))
    return True


class Disagreement:
    """Notices a board that goes on differing from the record, in a way that a position could."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._throws = 0
        self._points: set[tuple[int, int]] = set()  # That have differed during those throws, and how.
        self._illegal: set[int] = set()  # The turns among them that made no sense on the record's position.

    def settle(self, sheet: Sheet, reading: Reading) -> bool:
        """Call before each roll. Says whether it gave in to the board, and marked a gap."""
        match, due = sheet.match, sheet.match.on_turn
        if due is None or match.roll or reading.count(None) > _MOST_HIDDEN:
            return False
        fit, recorded = Fit(reading, sheet.layout, Player.LIGHT), match.seen_by(Player.LIGHT)
        seen = fit.leaning_to(recorded).as_seen(recorded)
        if fit.cost(seen) > fit.cost(recorded) - CLEAN:
            if None not in reading:
                self._forget()
            return False
        # One point may be misread for a whole game. A stray checker shows on two, at once or as it moves on.
        self._throws += 1
        # After a gap the record is no better than a reading, and each new count on one point is a sign too.
        guessed = any(turn.kind is TurnKind.GAP for turn in match.games[-1].turns)
        still = {point for point, _, _ in fit.misfits(seen, _AT_ALL)}
        self._points |= {
            (point, read if guessed and abs(count) < PILE else 0)
            for point, count, read in fit.misfits(recorded, _AT_ALL)
            if point not in still
        }
        if (last := match.games[-1].turns[-1]).illegal:
            self._illegal.add(last.id)
        signs = len(self._points) + len(self._illegal)
        if signs < 2 or self._throws + signs < _PATIENCE:
            return False
        self._forget()
        _mark_gap(sheet, due.other, from_light(seen, due.other))
        return True


def join_game(sheet: Sheet, reading: Reading, throw: Throw) -> bool:
    """Begin from the middle of a game. Says whether there was one to join."""
    match = sheet.match
    if reading.count(None) > _MOST_HIDDEN or not all(on_board(reading)):
        return False
    start = Position.start()
    if match.games and Fit(reading, sheet.layout, Player.LIGHT).cost(match.seen_by(Player.LIGHT)) < _PARTED:
        return False  # The last game's checkers, not yet cleared away.
    if not match.seated:
        # Checkers move towards home, so home is where it leaves them the least far to go.
        sheet.seat(
            min(LAYOUTS, key=lambda way: sum(Fit(reading, way, Player.LIGHT).as_seen(start).pips)), None
        )
    last = (_dice.named_by_half(sheet, throw) or Player.LIGHT).other
    _mark_gap(sheet, last, Fit(reading, sheet.layout, last).as_seen(start))
    return True


def _mark_gap(sheet: Sheet, last: Player, seen: Position) -> None:
    if seen.swapped().is_won and not seen.is_won:
        last, seen = last.other, seen.swapped()
    sheet.add(ev.Gap(last, seen))


def _only_mover_moved(fit: Fit, position: Position) -> bool:
    """Then these dice were played, legally or not: in two missed turns the opponent would have moved too."""
    *_, moved = position, *nudges(fit, position, position.mover[OFF])
    return not position.opponent[BAR] and fit.cost(moved) < CLEAN


def _find_missed_turn(sheet: Sheet, ledger: Ledger, reading: Reading, player: Player) -> bool:
    opening = sheet.match.on_turn is None and not sheet.match.settings.rules.opening_rethrow
    rolls = {roll: cost for roll, cost in _dice.ANY_ROLL.items() if not (opening and roll.is_double)}
    past = ledger.begin_turn()
    outlook = weigh(
        past, reading, sheet.layout, {player: _MISSED_TURN}, rolls, due=player, may_be_illegal=False
    )
    if not (outlook.played and outlook.explains(EXPLAINED)):
        return False
    if sheet.match.offer:
        sheet.add(ev.Took(sheet.match.offer.player.other))
    rolled_id = sheet.add(ev.Rolled(player, outlook.step.roll, inferred=True))
    ledger.write(outlook.past, Entry(rolled_id, None, sheet.t), late=True, by_hand=False)
    return True
