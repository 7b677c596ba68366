"""The checkers as last seen, and how well a position fits them.

A *cost* is a negative log chance: 0 is what was read, 2.3 a tenth as likely, 4.6 a hundredth.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from math import log
from operator import getitem, sub

from referee.follow.layout import LAYOUTS, Layout
from referee.rules.cube import Player
from referee.rules.position import BAR, CHECKERS, OFF, Position, rearmost
from referee.sighting import Checkers, Counts, Sighting

# However sure a reading is, it may be a checker out, or less often more. This caps what one point proves.
_ONE_OUT = 0.005
# A misreading lasts until the checkers move, so one already paid for says little more the next turn.
# In six turns it adds up to enough to change the record, but not to close the question.
_REPEATED = 0.08
_CARRIED_OVER = 0.6  # Its cause, such as glare or an ornament, may outlast a move as well.
PILE = 6  # From so many on a point, the cause is usually the pile, which outlasts any move.
_IN_A_PILE = 0.02
_BURIED = 0.05  # The least chance that a pile holds one more than can be seen.
_RULED_OUT = 0.02
_PLAIN = -log(_RULED_OUT)
_CHANGED = 2.3  # The cost of supposing that a given point changed in turns that were not seen.
_NEW_DOUBT = 0.7  # Another count has become twice as likely as it was.
_QUICK_HAND_S = 0.4  # In time-lapse, a checker can be moved between two frames.

Reading = tuple[Counts | None, ...]  # The 24 slots, then the light and the dark bar.
UNSEEN: Reading = (None,) * 26


def likeliest(counts: Counts) -> int:
    return max(counts, key=counts.__getitem__)


class BoardView:
    """Remembers each point while a hand passes over it, and how long the picture has been steady."""

    def __init__(self) -> None:
        self.changes = 0  # Goes up whenever a point reads as another count, or comes back into view.
        self.hand_t = float("-inf")  # When a hand was last over the board.
        self.touched_t = float("-inf")  # When one may have been: a hand, a point covered, or a jump.
        self._t = self._changed_t = 0.0
        self._checkers: Checkers | None = None
        self._now = UNSEEN
        self._last: list[Counts | None] = list(UNSEEN)
        self._counts: list[int | None] = [None] * 26
        self._hidden_t = [0.0] * 26

    def see(self, sighting: Sighting) -> None:
        if sighting.moving and sighting.t - self._t > _QUICK_HAND_S:
            self.touched_t = sighting.t
        self._t, checkers = sighting.t, sighting.checkers
        if sighting.hand:
            self.hand_t = self.touched_t = sighting.t
        if checkers is self._checkers:
            return
        now = (*checkers.slots, checkers.bar_light, checkers.bar_dark) if checkers else UNSEEN
        for index, (old, new) in enumerate(zip(self._now, now, strict=True)):
            if new is old:
                continue
            if new is None:
                self._hidden_t[index] = self.touched_t = self._changed_t = sighting.t
                continue
            count = likeliest(new)
            if old is None or count != self._counts[index]:
                self.changes += 1
                self._changed_t = sighting.t
            self._last[index], self._counts[index] = new, count
        self._checkers, self._now = checkers, now

    @property
    def steady_s(self) -> float:
        return self._t - self._changed_t

    @property
    def hidden(self) -> int:
        return self._now.count(None)

    def reading(self, since: float | None = None) -> Reading:
        """What is in view, with any point now covered that was still in view after `since`."""
        if since is None:
            return self._now
        return tuple(
            last if now is not None or hidden_t > since else None
            for now, last, hidden_t in zip(self._now, self._last, self._hidden_t, strict=True)
        )


def _signed(position: Position) -> tuple[int, ...]:
    """The mover's points 1-24, where the opponent's checkers count negative, then each side's bar."""
    points = map(sub, position.mover[1:BAR], position.opponent[24:OFF:-1])
    return (*points, position.mover[BAR], position.opponent[BAR])


@lru_cache(maxsize=4096)
def _costs(chances: tuple[tuple[int, float], ...], sign: int) -> tuple[float, ...]:
    """The cost of each count from -15 to 15, laid out so that a negative count indexes from the end."""
    read = {count * sign: chance for count, chance in chances}
    best = max(read, key=read.__getitem__)

    def chance(count: int) -> float:
        if abs(best) >= PILE and count / best > 1:
            return max(read.get(count, 0), read[best] * _BURIED / abs(count - best))
        return max(read.get(count, 0), _ONE_OUT / (abs(count - best) or 1) ** 3)

    return tuple(log(read[best] / chance(count)) for count in (*range(CHECKERS + 1), *range(-CHECKERS, 0)))


@lru_cache(maxsize=4096)
def _unchanged(now: tuple[float, ...], then: tuple[float, ...], count: int) -> tuple[float, ...]:
    """A doubt that was there before, and was unfounded then, is no sign that a checker has come or gone."""
    costs = list(now)
    for other in (count - 1, count + 1):
        if abs(other) <= CHECKERS and now[other] > then[other] - _NEW_DOUBT:
            costs[other] = -log(_ONE_OUT)
    return tuple(costs)


_FREE = (0.0,) * (2 * CHECKERS + 1)


class Fit:
    """Costs positions, seen from `player`, against a reading.

    Given the position that was accepted for an `earlier` reading, old disagreements are discounted.
    """

    def __init__(
        self,
        reading: Reading,
        layout: Layout,
        player: Player,
        accepted: Position | None = None,
        earlier: Reading = UNSEEN,
    ) -> None:
        self._reading = reading
        self._slots = slots = [
            *(layout.slot(player, point) for point in range(1, BAR)),
            24 + player,
            25 - player,
        ]
        signs = [-1 if player is Player.DARK else 1] * 24 + [1, 1]
        self._rows = [
            _FREE if (counts := reading[slot]) is None else _costs(tuple(counts.items()), sign)
            for slot, sign in zip(slots, signs, strict=True)
        ]
        self._disputed: set[int] = set()
        for index, count in enumerate(_signed(accepted) if accepted else ()):
            then, now, sign = earlier[slots[index]], reading[slots[index]], signs[index]
            if then is None or now is None:
                continue
            was, row = likeliest(then) * sign, self._rows[index]
            change = likeliest(now) * sign - was
            if was == count and not change and abs(count) < PILE:
                self._rows[index] = _unchanged(row, _costs(tuple(then.items()), sign), count)
            elif was != count and abs(count + change) <= CHECKERS:
                discounted = list(row)
                piled = min(abs(count), abs(count + change)) >= PILE
                discounted[count + change] *= _IN_A_PILE if piled else _CARRIED_OVER if change else _REPEATED
                self._rows[index] = tuple(discounted)
                if then.get(count * sign, 0) < _RULED_OUT:
                    self._disputed.add(index)

    def cost(self, position: Position) -> float:
        total: float = sum(map(getitem, self._rows, _signed(position)))
        return total

    def misfits(self, position: Position, least: float) -> list[tuple[int, int, int]]:
        """The points (25 and 26 are the bars) that cost `least` or more: point, count due, count read."""
        return [
            (index + 1, count, (row.index(0.0) + CHECKERS) % len(row) - CHECKERS)
            for index, (row, count) in enumerate(zip(self._rows, _signed(position), strict=True))
            if row[count] >= least
        ]

    def was_disputed(self, one: Position, other: Position) -> bool:
        """Whether the two differ on a point that already plainly disagreed with the record."""
        a, b = _signed(one), _signed(other)
        return any(a[index] != b[index] for index in self._disputed)

    def masked(self, one: Position, other: Position) -> Reading:
        """The reading, less the points on which the two positions differ."""
        differ = {
            slot for slot, a, b in zip(self._slots, _signed(one), _signed(other), strict=True) if a != b
        }
        return tuple(None if slot in differ else counts for slot, counts in enumerate(self._reading))

    def nudged(self, position: Position, least_off: int, may_bear_off: bool) -> Iterator[Position]:
        """The best few positions, best first, with one of the mover's checkers put elsewhere by no rule."""
        rows, counts = self._rows, _signed(position)
        lift = {p + 1: rows[p][counts[p] - 1] - rows[p][counts[p]] for p in range(BAR) if counts[p] > 0}
        drop = {
            p + 1: rows[p][counts[p] + 1] - rows[p][counts[p]] for p in range(24) if 0 <= counts[p] < CHECKERS
        }
        for p in range(24):
            if counts[p] == -1:
                drop[p + 1] = rows[p][1] - rows[p][-1] + rows[BAR][counts[BAR] + 1] - rows[BAR][counts[BAR]]
        if position.mover[OFF] > least_off:
            lift[OFF] = 0.0
        if may_bear_off:
            drop[OFF] = 0.0
        ways = [(lift[a] + drop[b], a, b) for a in _cheapest(lift) for b in _cheapest(drop) if a != b]
        for _, start, end in sorted(ways):
            mover, opponent = list(position.mover), list(position.opponent)
            mover[start] -= 1
            mover[end] += 1
            if OFF < end < BAR and opponent[BAR - end]:
                opponent[BAR - end] = 0
                opponent[BAR] += 1
            yield Position(tuple(mover), tuple(opponent))

    def leaning_to(self, known: Position) -> "Fit":
        """Most points are as they were, so a doubtful reading alone does not show that one has changed."""
        leaning = copy(self)
        leaning._rows = []
        for row, count in zip(self._rows, _signed(known), strict=True):
            costs = list(row)
            costs[count] -= _CHANGED
            least = min(costs)
            leaning._rows.append(tuple(cost - least for cost in costs))
        return leaning

    def as_seen(self, last_known: Position) -> Position:
        """The board as it stands, with hidden points and doubtful counts settled by what is known."""
        counts = list(_signed(last_known))
        for point, _, read in self.misfits(last_known, 1e-9):
            counts[point - 1] = read
        for side, sign, bar in ((last_known.mover, 1, 24), (last_known.opponent, -1, 25)):
            steps = dict.fromkeys(range(24), sign) | {bar: 1}
            while surplus := sum(max(counts[i] * step, 0) for i, step in steps.items()) - sum(side[1:]):
                way = -1 if surplus > 0 else 1
                cost, index = min(
                    (self._rows[i][counts[i] + way * step] - self._rows[i][counts[i]], i)
                    for i, step in steps.items()
                    if counts[i] * step + min(way, 0) >= 0
                )
                now = _sides(counts)[sign < 0]
                bearing_off = rearmost(now) <= 6
                # Too few is no fault in a side that is bearing off, nor if none can be found. Too many in a
                # side that is not, and it was the record that had lost some.
                if way > 0 and (bearing_off or cost > _PLAIN):
                    break
                if way < 0 and not bearing_off and (now[OFF] == 0 or (now[OFF] > 0 and cost > _PLAIN)):
                    break
                counts[index] += way * steps[index]
        return Position(*_sides(counts))


def _cheapest(costs: dict[int, float]) -> list[int]:
    return sorted(costs, key=costs.__getitem__)[:3]


def _sides(counts: list[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    def side(points: Iterable[int], bar: int) -> tuple[int, ...]:
        in_play = (*(max(count, 0) for count in points), bar)
        return (CHECKERS - sum(in_play), *in_play)

    return side(counts[:24], counts[24]), side((-count for count in counts[23::-1]), counts[25])


def best_layout(reading: Reading, position: Position) -> tuple[float, Layout]:
    """The layout in which a position, seen from Light, fits the reading best, after its cost."""
    fits = ((Fit(reading, layout, Player.LIGHT).cost(position), layout) for layout in LAYOUTS)
    return min(fits, key=lambda fit: fit[0])


def on_board(reading: Reading) -> tuple[int, int]:
    """How many light and how many dark checkers are in view."""
    *points, light_bar, dark_bar = (likeliest(counts) if counts else 0 for counts in reading)
    return light_bar + sum(c for c in points if c > 0), dark_bar - sum(c for c in points if c < 0)
