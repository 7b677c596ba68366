"""The one model of how a point is misread.

A reading is paid for once, in two parts: for being wrong at all, and for lasting until it is firm. A point
that was plainly wrong is *bad*, and is expected to be out alike once its checkers have moved.
"""

from enum import IntEnum
from typing import NamedTuple

from referee.board.counts import PLACES, SIGNS, Board, Change, in_play
from referee.follow.costs import PILE, Costs
from referee.follow.observe.points import NEVER_SEEN, PlaceReadings
from referee.follow.ways import BadPoint, Misreading, StuckPoint
from referee.rules.cube import Player
from referee.rules.position import CHECKERS

FLICKER, _PHANTOM = 2.5, 4.5  # The most that a reading costs until it is firm: if short, and if over.
_MOVED_UNSEEN, _MOVED_AGAIN = 1.2, 3.0  # The most once it is hidden: if not yet seen to change, and if so.
_JUST_THEN = 1.4  # A misreading may right itself in any quarter of a turn, while a move has its own time.
_HIT_BACK = 1.5  # A blot is gone from a play that is first seen together with its reply.
PLAINLY = 3.5  # From this cost a misreading is neither a pile nor a doubt that the reader owned to.
_SOUND = None, False


class Firmness(IntEnum):
    HIDDEN, BRIEF, FIRM = range(3)


class Misread(NamedTuple):
    place: int
    read: int
    firmness: Firmness  # How far it has been paid for.
    is_played: bool  # A play or a gap put the count there, and it has never read so.


class PointErrors(NamedTuple):
    misread: tuple[Misread, ...] = ()
    bad: tuple[tuple[int, tuple[int, bool]], ...] = ()  # By place: checkers too many, and if more than once.

    @property
    def plain(self) -> list[Misread]:
        """The misreadings that stand at bad points."""
        bad = dict(self.bad)
        return [each for each in self.misread if each.place in bad]

    def surplus(self, board: Board, player: Player) -> list[int]:
        """How many more of a player's checkers each plain one shows. A wrong colour alone is left out."""
        sign, pairs = SIGNS[player], ((each.read, board[each.place]) for each in self.plain)
        return [max(read * sign, 0) - max(count * sign, 0) for read, count in pairs if read != -count]

    def is_adrift(self, board: Board) -> bool:
        """Whether they look like a checker that is not where `board` has it, or one that it has lost."""
        for player in Player if self.bad else ():
            outs = self.surplus(board, player)
            if max(outs, default=0) > 0 and (min(outs) < 0 or in_play(board, player) < CHECKERS):
                return True
        return False


class PointFit(dict[Change, float]):
    """The cost of a view, given a board and its errors so far. `fit[place, count]` is what a change adds."""

    def __init__(self, board: Board, errors: PointErrors, view: PlaceReadings, costs: Costs) -> None:
        self.board, self.view, self._errors, self._costs = board, view, errors, costs
        self._old, self._bad = {each.place: each for each in errors.misread}, dict(errors.bad)
        read = view.read
        self.differing = [p for p in PLACES if read[p] != board[p] or p in self._old]
        self._unchanged = {place: self._cost(place, board[place]) for place in self.differing}
        self.unchanged = sum(self._unchanged.values())

    def __missing__(self, change: Change) -> float:
        gain = self[change] = self._cost(*change) - self._unchanged.get(change[0], 0.0)
        return gain

    def of(self, after: Board) -> float:
        """The cost of the view if the checkers now stand so."""
        return self.unchanged + sum([self[p, after[p]] for p in PLACES if after[p] != self.board[p]])

    def misfit(self, place: int) -> float:
        """The cost of one place's reading if its checkers have not moved."""
        return self._unchanged[place]

    def is_known(self, place: int) -> bool:
        """Whether the place reads as it did when the board was last as it is."""
        old = self._old.get(place)
        return self.view.read[place] == (old.read if old else self.board[place])

    def stay(self, moving: list[int]) -> tuple[float, PointErrors]:
        """The cost and the errors if no checker has moved, leaving the places in `moving` out of account."""
        if not self.differing:
            return 0.0, self._errors
        cost, misread = 0.0, []
        for place in self.differing:
            is_left_out = place in moving or place in self.view.hidden
            cost += 0.0 if is_left_out else self._unchanged[place]
            misread.append(self._old.get(place) if is_left_out else self._misread(place, self.board[place]))
        return cost, PointErrors(tuple(filter(None, misread)), self._errors.bad)

    def errors(self, after: Board) -> tuple[float, PointErrors]:
        """The cost of the misreadings that outlast a turn which leaves this board, and the errors then."""
        view, bad, cost = self.view, dict(self._bad), 0.0
        if view.read == after and not bad:
            return cost, PointErrors()
        found = [self._misread(p, after[p]) for p in PLACES if view.read[p] != after[p]]
        misread = tuple(filter(None, found))
        for place in self._bad:
            if 0 != after[place] == view.read[place] and place not in view.hidden:
                del bad[place]
        for place, read, firmness, _ in misread:
            if firmness is Firmness.FIRM:
                cost += self._costs[Misreading.LASTS] if self._same(place, after[place]) else 0.0
                if view.readings[place].costs[after[place]] >= PLAINLY:
                    out, (was_out, is_stuck) = abs(read) - abs(after[place]), self._bad.get(place, _SOUND)
                    bad[place] = out, out == was_out and (is_stuck or after[place] != self.board[place])
        return cost, PointErrors(misread, tuple(sorted(bad.items())))

    def _same(self, place: int, count: int) -> Misread | None:
        """The misreading at this place, if it and the count are as they were."""
        old = self._old.get(place)
        return old if old and old.read == self.view.read[place] and count == self.board[place] else None

    def _firmness(self, place: int) -> Firmness:
        if place in self.view.hidden:
            return Firmness.HIDDEN
        return Firmness.BRIEF if place in self.view.brief else Firmness.FIRM

    def _misread(self, place: int, count: int) -> Misread | None:
        if (read := self.view.read[place]) == count:
            return None
        old = self._old.get(place)
        is_played = count != self.board[place] or bool(old and old.is_played)
        same, firmness = self._same(place, count), self._firmness(place)
        return Misread(place, read, max(firmness, same.firmness) if same else firmness, is_played)

    def _cost(self, place: int, count: int) -> float:
        reading, was, old = self.view.readings[place], self.board[place], self._old.get(place)
        read, firmness, (out, is_stuck) = reading.read, self._firmness(place), self._bad.get(place, _SOUND)
        ways = StuckPoint if is_stuck else BadPoint
        if reading is NEVER_SEEN:
            return _MOVED_UNSEEN if count != was else 0.0
        if read == count:
            if count == was:
                is_righted = old and old.firmness is Firmness.FIRM
                return self._costs[Misreading.RIGHTS_ITSELF] + _JUST_THEN if is_righted else 0.0
            return self._costs[ways.RIGHT] if out is not None and (count or out > 0) else 0.0
        cost = reading.costs[count]
        is_pile_as_short = old and old.read == read and abs(was) > PILE and count * read > read * read
        if out == abs(read) - abs(count) or is_pile_as_short:
            cost = min(cost, self._costs[ways.OUT_ALIKE])
        brief = _PHANTOM if abs(read) > abs(count) else FLICKER
        due = min(cost, _MOVED_UNSEEN if read == was else _MOVED_AGAIN), min(cost, brief), cost
        same = self._same(place, count)
        paid = (due[same.firmness] if same.firmness else _MOVED_UNSEEN) if same else 0.0
        return max(due[firmness] - paid, 0.0) if not same or firmness > same.firmness else 0.0


class OneSideFit(PointFit):
    """The fit of one player's checkers alone, for a play that is first seen together with its reply."""

    def __init__(self, fit: PointFit, player: Player) -> None:
        self._sign = SIGNS[player]
        super().__init__(fit.board, fit._errors, fit.view, fit._costs)

    def _cost(self, place: int, count: int) -> float:
        own, read = max(count * self._sign, 0), max(self.view.read[place] * self._sign, 0)
        if own == read or (place >= 24 and own < read):
            return 0.0
        cost = super()._cost(place, own * self._sign)
        return min(cost, _HIT_BACK) if (own, read) == (1, 0) else cost

    def errors(self, after: Board) -> tuple[float, PointErrors]:
        """The reply is yet to be weighed, so nothing is learnt of the points."""
        kept = (each for each in self._errors.misread if after[each.place] == self.board[each.place])
        return 0.0, PointErrors(tuple(kept), self._errors.bad)
