"""Putting the board back: which checkers to move, given those that are seen and a position to reach.

*Counts* here are 26 numbers: the slots, then the light and the dark bar. Dark checkers count negative.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from referee.board.layout import LAYOUTS, Layout
from referee.rules.cube import Player
from referee.rules.position import BAR, CHECKERS, OFF, Position
from referee.sighting import SURE, Checkers, Counts, Sighting

TRAY = 26  # The place of every checker that is not on the board.
Read = tuple[int | None, ...]  # None for a place that is hidden.

_LIKELY, _POSSIBLE = 0.3, 0.04  # Chances of the count that is wanted, where another was read.
_MOST_HIDDEN = 4  # A cup may stand on the board all evening.
_RIGHT_S, _RIGHT_UNDER_HAND_S = 0.6, 2.5
_TURNED = 4  # By how many checkers another way round must fit better than the one on record.


@dataclass(frozen=True, slots=True)
class CheckerMove:
    """One checker to carry from one place to another."""

    player: Player
    start: int
    end: int
    is_done: bool = False


def place_of(layout: Layout, player: Player, point: int) -> int:
    return TRAY if point == OFF else 24 + player if point == BAR else layout.slot(player, point)


def point_of(layout: Layout, player: Player, place: int) -> int:
    return next(point for point in range(BAR + 1) if place_of(layout, player, point) == place)


def counts_of(position: Position, layout: Layout, player: Player = Player.LIGHT) -> tuple[int, ...]:
    """`position` is seen from `player`."""
    counts = [0] * 26
    for owner, side in ((player, position.mover), (player.other, position.opponent)):
        for point in range(1, BAR + 1):
            counts[place_of(layout, owner, point)] += side[point] * _sign(owner)
    return tuple(counts)


def read(checkers: Checkers | None) -> Read:
    return _likeliest(_chances(checkers))


def ruled_out(checkers: Checkers, goal: Sequence[int]) -> list[int]:
    """The places that plainly do not hold what is wanted."""
    pairs = enumerate(zip(_chances(checkers), goal, strict=True))
    return [place for place, (chances, count) in pairs if chances and chances.get(count, 0) < _POSSIBLE]


def misplaced(seen: Read, goal: Sequence[int]) -> int:
    """How many checkers must be moved, by the places in view."""
    return sum(max(each.total() for each in _surplus_and_lack(seen, goal, player)) for player in Player)


def checker_moves(seen: Read, goal: Sequence[int]) -> list[CheckerMove]:
    return [each for player in Player for each in _paired(player, *_surplus_and_lack(seen, goal, player))]


def best_layout(seen: Read, position: Position, known: Layout | None = None) -> Layout:
    """The way round that needs the least moving, for a position seen from Light."""
    return min(
        LAYOUTS,
        key=lambda each: misplaced(seen, counts_of(position, each)) - (_TURNED - 0.5) * (each == known),
    )


def _is_tinted(new: Counts, old: Counts | None) -> bool:
    """Whether the same checkers now seem, unsurely, the other colour, as they do between fingers."""
    count = max(new, key=new.__getitem__)
    return old is not None and count != 0 and new[count] < SURE and -count == max(old, key=old.__getitem__)


class Guide:
    """Give it every sighting. Its errands keep their order and their ends while the players work."""

    def __init__(self, position: Position, layout: Layout | None, others: Iterable[Position] = ()) -> None:
        """Positions are seen from Light. Any of the `others` will do as well, but is not led to."""
        self._position, self._others = position, tuple(others)
        self._known = layout
        self._is_layout_chosen = False
        self.layout = layout or LAYOUTS[0]
        self.checker_moves: list[CheckerMove] = []
        self.seen: Read = (None,) * 26  # Each place as it was last seen.
        self.is_right = False
        self.changed_t = 0.0  # When a checker was last seen to move.
        self._chances: list[Counts | None] = [None] * 26
        self._last: tuple[Checkers | None, bool] | None = None
        self._fits = False
        self._fits_since = self._calm_since = float("inf")

    def turn_round(self) -> None:
        """Take the next way round, on the players' word."""
        self.layout = LAYOUTS[(LAYOUTS.index(self.layout) + 1) % len(LAYOUTS)]
        self._is_layout_chosen, self.checker_moves, self.is_right = True, [], False
        self._plan(in_hand=False)

    def see(self, sighting: Sighting) -> None:
        t, in_view = sighting.t * sighting.speed, _chances(sighting.checkers)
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
        fits = self._fits and in_view.count(None) <= _MOST_HIDDEN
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
        goal = counts_of(self._position, self.layout)
        return [place for place, count in enumerate(self.seen) if count is None and goal[place]]

    def _plan(self, in_hand: bool) -> None:
        self.seen = _likeliest(self._chances)
        if not self._is_layout_chosen:
            layout = best_layout(self.seen, self._position, self._known)
            if layout != self.layout:
                self.layout, self.checker_moves = layout, []
            if misplaced(self.seen, counts_of(self._position, layout)) < 15:  # Half the board agrees.
                self._known = layout
        goal = counts_of(self._position, self.layout)
        hope = [(chances or {}).get(count, 0.0) for chances, count in zip(self._chances, goal, strict=True)]
        seen = tuple(goal[place] if hope[place] >= _LIKELY else n for place, n in enumerate(self.seen))
        planned: dict[int, CheckerMove] = {}
        for player in Player:
            planned |= self._replanned(player, *_surplus_and_lack(seen, goal, player), in_hand)
        # A doubtful count is a misreading, unless the checker shows up somewhere else.
        self.checker_moves = [
            each
            for _, each in sorted(planned.items())
            if each.is_done
            or TRAY not in (each.start, each.end)
            or hope[min(each.start, each.end)] < _POSSIBLE
        ]
        # A point has to be cleared of one colour before the other can go there.
        self.checker_moves.sort(
            key=lambda e: not e.is_done and e.end != TRAY and _held(seen[e.end], e.player.other) > 0
        )
        self._fits = (all(each.is_done for each in self.checker_moves) and not self.unseen) or any(
            self.seen == counts_of(other, self.layout) for other in self._others
        )

    def _replanned(
        self, player: Player, surplus: Counter[int], lack: Counter[int], in_hand: bool
    ) -> dict[int, CheckerMove]:
        """One player's errands, by their order: those done, those that still hold, and any new ones."""
        own = {order: each for order, each in enumerate(self.checker_moves) if each.player is player}
        planned = {order: each for order, each in own.items() if each.is_done}
        waiting = {order: each for order, each in own.items() if not each.is_done}
        # With a checker in somebody's hand the totals say nothing about the tray.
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


def _sign(player: Player) -> int:
    return 1 if player is Player.LIGHT else -1


def _held(count: int | None, player: Player) -> int:
    return max((count or 0) * _sign(player), 0)


def _chances(checkers: Checkers | None) -> list[Counts | None]:
    if checkers is None:
        return [None] * 26
    dark = checkers.bar_dark and {-count: chance for count, chance in checkers.bar_dark.items()}
    return [chances or None for chances in (*checkers.slots, checkers.bar_light, dark)]


def _likeliest(places: Iterable[Counts | None]) -> Read:
    return tuple(max(chances, key=chances.__getitem__) if chances else None for chances in places)


def _surplus_and_lack(seen: Read, goal: Sequence[int], player: Player) -> tuple[Counter[int], Counter[int]]:
    over = Counter(
        {
            place: _held(count, player) - _held(goal[place], player)
            for place, count in enumerate(seen)
            if count is not None and count != goal[place]
        }
    )
    return +over, -over


def _paired(player: Player, surplus: Counter[int], lack: Counter[int]) -> list[CheckerMove]:
    """By short ways, which keeps arrows from crossing. What is left over goes by the tray."""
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
