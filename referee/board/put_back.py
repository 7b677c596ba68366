"""Putting the board back: which checkers to move, given those that are seen and a position to reach.

Counts and places here are in the camera's order.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from referee.board.counts import BARS, SIGNS, board_of
from referee.board.layout import LAYOUTS, Layout
from referee.board.orientation import best_layout
from referee.board.slots import (
    SlotCounts,
    SlotReading,
    likeliest_count,
    likeliest_counts,
    slot_chances,
    slot_counts,
)
from referee.rules.cube import Player
from referee.rules.position import BAR, CHECKERS, OFF, Position
from referee.sighting import SURE, Checkers, Counts, Sighting

TRAY = 26  # The place of every checker that is not on the board.

_LIKELY, _POSSIBLE = 0.3, 0.04  # Chances of the count that is wanted, where another was read.
_MOST_HIDDEN_WHEN_RIGHT = 4  # A cup may stand on the board all evening.
_RIGHT_S, _RIGHT_UNDER_HAND_S = 0.6, 2.5  # How long the board must fit before it counts as right.


@dataclass(frozen=True, slots=True)
class CheckerMove:
    """One checker to carry from one place to another."""

    player: Player
    start: int
    end: int
    is_done: bool = False


def place_of(layout: Layout, player: Player, point: int) -> int:
    return TRAY if point == OFF else BARS[player] if point == BAR else layout.slot(player, point)


def point_of(layout: Layout, player: Player, place: int) -> int:
    return next(point for point in range(BAR + 1) if place_of(layout, player, point) == place)


def misplaced(seen: SlotReading, goal: SlotCounts) -> int:
    """How many checkers must be moved, by the places in view."""
    return sum(max(each.total() for each in _surplus_and_lack(seen, goal, player)) for player in Player)


def checker_moves(seen: SlotReading, goal: SlotCounts) -> list[CheckerMove]:
    return [each for player in Player for each in _paired(player, *_surplus_and_lack(seen, goal, player))]


def nearest_layout(seen: SlotReading, position: Position, known: Layout | None = None) -> Layout:
    """The layout that needs the fewest checkers moved, for a position seen from Light."""
    return best_layout(board_of(position), partial(misplaced, seen), known).layout


def _is_tinted(new: Counts, old: Counts | None) -> bool:
    """Whether the same checkers now seem, unsurely, the other colour, as they do between fingers."""
    count = likeliest_count(new)
    return old is not None and count != 0 and new[count] < SURE and -count == likeliest_count(old)


class PutBackPlanner:
    """Plans the checker moves that restore a position. Give it every sighting.

    The moves keep their order and their ends while the players work.
    """

    def __init__(self, position: Position, layout: Layout | None, others: Iterable[Position] = ()) -> None:
        """Positions are seen from Light. Any of the `others` will do as well, but is not led to."""
        self._position, self._others = position, tuple(others)
        self._known = layout
        self._is_layout_chosen = False
        self.layout = layout or LAYOUTS[0]
        self.checker_moves: list[CheckerMove] = []
        self.seen: SlotReading = (None,) * 26  # Each place as it was last seen.
        self.is_right = False
        self.changed_t = 0.0  # When a checker was last seen to move.
        self._chances: list[Counts | None] = [None] * 26
        self._last: tuple[Checkers | None, bool] | None = None
        self._due = Counter[tuple[Player, int]]()  # The most checkers that each place has plainly lacked.
        self._fits = False
        self._fits_since = self._calm_since = float("inf")

    def turn_round(self) -> None:
        """Switch to the next layout, because the players have asked for it."""
        self.layout = LAYOUTS[(LAYOUTS.index(self.layout) + 1) % len(LAYOUTS)]
        self._is_layout_chosen, self.checker_moves, self.is_right = True, [], False
        self._plan(in_hand=False)

    def see(self, sighting: Sighting) -> None:
        t, in_view = sighting.t * sighting.speed, slot_chances(sighting.checkers)
        is_busy = sighting.hand or sighting.moving
        if self._last is None or self._last[0] is not sighting.checkers or self._last[1] != is_busy:
            self._last, before = (sighting.checkers, is_busy), self.seen
            self._chances = [
                old if not new or (is_busy and _is_tinted(new, old)) else new
                for new, old in zip(in_view, self._chances, strict=True)
            ]
            self._plan(sighting.hand)
            if self.seen != before:
                self.changed_t = sighting.t
        fits = self._fits and sum(not chances for chances in in_view) <= _MOST_HIDDEN_WHEN_RIGHT
        self._fits_since = min(self._fits_since, t) if fits else float("inf")
        self._calm_since = min(self._calm_since, t) if fits and not sighting.hand else float("inf")
        self.is_right = (
            t - self._calm_since >= _RIGHT_S
            or t - self._fits_since >= _RIGHT_UNDER_HAND_S
            or (self.is_right and self._fits)
        )

    @property
    def unseen(self) -> list[int]:
        """The places that should hold checkers, and have not been in view."""
        goal = slot_counts(self._position, self.layout)
        return [place for place, count in enumerate(self.seen) if count is None and goal[place]]

    def _plan(self, in_hand: bool) -> None:
        self.seen = likeliest_counts(self._chances)
        if not self._is_layout_chosen:
            layout = nearest_layout(self.seen, self._position, self._known)
            if layout != self.layout:
                self.layout, self.checker_moves = layout, []
            if misplaced(self.seen, slot_counts(self._position, layout)) < 15:  # Half the board agrees.
                self._known = layout
        goal = slot_counts(self._position, self.layout)
        hope = [(chances or {}).get(count, 0.0) for chances, count in zip(self._chances, goal, strict=True)]
        seen = tuple(goal[place] if hope[place] >= _LIKELY else n for place, n in enumerate(self.seen))
        planned: dict[int, CheckerMove] = {}
        for player in Player:
            planned |= self._replanned(player, *_surplus_and_lack(seen, goal, player), in_hand)
        # Drop moves to or from the tray that rest on a doubtful count: they are likelier misreadings.
        self.checker_moves = [
            each
            for _, each in sorted(planned.items())
            if each.is_done
            or TRAY not in (each.start, each.end)
            or hope[min(each.start, each.end)] < _POSSIBLE
        ]
        self._limit_ticks(in_hand)
        # Put last the moves onto a point that the other colour has yet to leave.
        self.checker_moves.sort(
            key=lambda e: not e.is_done and e.end != TRAY and _held(seen[e.end], e.player.other) > 0
        )
        self._fits = (all(each.is_done for each in self.checker_moves) and not self.unseen) or any(
            self.seen == slot_counts(other, self.layout) for other in self._others
        )

    def _limit_ticks(self, in_hand: bool) -> None:
        """Drop the done moves that only undid a slip, or a count that was wrong under a hand."""
        waiting = Counter((each.player, each.end) for each in self.checker_moves if not each.is_done)
        if not in_hand or not self._due:
            self._due |= waiting
        room, kept = self._due - waiting, []
        for each in self.checker_moves:
            if each.is_done:
                room[each.player, each.end] -= 1
            if not each.is_done or room[each.player, each.end] >= 0:
                kept.append(each)
        self.checker_moves = kept

    def _replanned(
        self, player: Player, surplus: Counter[int], lack: Counter[int], in_hand: bool
    ) -> dict[int, CheckerMove]:
        """One player's moves, by their order: those done, those that still hold, and any new ones."""
        own = {order: each for order, each in enumerate(self.checker_moves) if each.player is player}
        planned = {order: each for order, each in own.items() if each.is_done}
        waiting = {order: each for order, each in own.items() if not each.is_done}
        # The tray balances the totals. With a checker in somebody's hand, it may give or take any number.
        spare = surplus.total() - lack.total()
        surplus[TRAY], lack[TRAY] = (CHECKERS, CHECKERS) if in_hand else (max(-spare, 0), max(spare, 0))
        for order, each in waiting.items():
            if surplus[each.start] and lack[each.end]:
                planned[order] = each
                surplus[each.start] -= 1
                lack[each.end] -= 1
        broken = {order: each for order, each in waiting.items() if order not in planned}
        emptied = [each.start for each in broken.values() if each.start != TRAY and not surplus[each.start]]
        for order, each in broken.items():
            if each.end == TRAY:
                if not surplus[each.start]:
                    planned[order] = replace(each, is_done=True)
            elif not lack[each.end]:  # Any checker of the colour will do.
                start = each.start if each.start in emptied or not emptied else emptied[0]
                planned[order] = replace(each, start=start, is_done=True)
            elif in_hand and not surplus[each.start]:
                planned[order] = each
                lack[each.end] -= 1
        del surplus[TRAY], lack[TRAY]
        first = len(self.checker_moves) + 100 * player
        return planned | dict(enumerate(_paired(player, +surplus, +lack), first))


def _held(count: int | None, player: Player) -> int:
    return max((count or 0) * SIGNS[player], 0)


def _surplus_and_lack(
    seen: SlotReading, goal: SlotCounts, player: Player
) -> tuple[Counter[int], Counter[int]]:
    over = Counter(
        {
            place: _held(count, player) - _held(goal[place], player)
            for place, count in enumerate(seen)
            if count is not None and count != goal[place]
        }
    )
    return +over, -over


def _paired(player: Player, surplus: Counter[int], lack: Counter[int]) -> list[CheckerMove]:
    """Pairs surplus checkers with the places that lack one. What is left over goes by the tray.

    Short moves are preferred, which keeps arrows from crossing.
    """
    starts, ends = sorted(surplus.elements()), sorted(lack.elements())
    starts, ends = starts + [TRAY] * (len(ends) - len(starts)), ends + [TRAY] * (len(starts) - len(ends))
    is_shorter = True
    while is_shorter:
        is_shorter = False
        for a, b in combinations(range(len(starts)), 2):
            swapped = _effort(starts[a], ends[b]) + _effort(starts[b], ends[a])
            if swapped < _effort(starts[a], ends[a]) + _effort(starts[b], ends[b]):
                ends[a], ends[b], is_shorter = ends[b], ends[a], True
    return [CheckerMove(player, start, end) for start, end in zip(starts, ends, strict=True)]


def _effort(start: int, end: int) -> int:
    """The square of the distance, in half points."""
    (x0, y0), (x1, y1) = (
        (11, 6) if place >= 24 else (2 * place, 0) if place < 12 else (46 - 2 * place, 12)
        for place in (start, end)
    )
    return 0 if TRAY in (start, end) else (x1 - x0) ** 2 + (y1 - y0) ** 2
