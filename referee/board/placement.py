"""The likeliest checkers in one picture, for when no game is being followed."""

import math
from dataclasses import dataclass

from referee.board.layout import Layout
from referee.board.orientation import is_the_start
from referee.board.slots import SlotCounts, likeliest_count, slot_chances
from referee.messages import InputError, Message
from referee.rules.cube import Player
from referee.rules.position import BAR, CHECKERS, Position
from referee.sighting import Checkers, Counts

# Log odds against a side that shows too few checkers to be bearing off, or more than a set.
_NOT_A_SET = 4.5
# How likely another count must be, against the one that was read, for a full set to choose it. A shadow
# often adds a checker; but one that was not seen is never supplied, so a wrong set-up shows as it is.
_FEWER, _MORE = 0.05, 0.2


@dataclass(frozen=True, slots=True)
class Placement:
    """Checkers on the 24 slots and then the bar. Hidden places hold none."""

    light: tuple[int, ...]
    dark: tuple[int, ...]
    hidden: tuple[int, ...]

    def position(self, layout: Layout, mover: Player) -> Position:
        """The position, seen from `mover`. Refused if part is hidden or no game could hold the checkers."""
        if self.hidden:
            raise InputError(Message("board.hidden", "part of the board is hidden"))
        light, dark = (
            {BAR: counts[24]} | {point: counts[layout.slot(player, point)] for point in range(1, BAR)}
            for player, counts in ((Player.LIGHT, self.light), (Player.DARK, self.dark))
        )
        return Position.of(light, dark) if mover is Player.LIGHT else Position.of(dark, light)

    @property
    def may_be_the_start(self) -> bool:
        """Whether the points in view show the starting position, give or take one checker's place."""
        in_view = [slot for slot in range(24) if slot not in self.hidden]

        def miscounted(start: SlotCounts) -> int:
            return sum(
                abs(self.light[slot] - max(start[slot], 0)) + abs(self.dark[slot] - max(-start[slot], 0))
                for slot in in_view
            )

        return len(in_view) > 12 and is_the_start(miscounted, within=2)


def _set_cost(counts: list[int]) -> float:
    total = sum(counts)
    quarters = sum(any(counts[start : start + 6]) for start in range(0, 24, 6))
    return _NOT_A_SET if total > CHECKERS or (total < CHECKERS and quarters > 1) else 0.0


def _close_readings(counts: Counts) -> Counts:
    read = likeliest_count(counts)
    return {
        count: chance
        for count, chance in counts.items()
        if count * read >= 0 and chance >= counts[read] * (_MORE if abs(count) > abs(read) else _FEWER)
    }


def likeliest(checkers: Checkers) -> Placement:
    """The likeliest placement. Close readings are settled towards 15 a side, but never change colour."""
    places = slot_chances(checkers)
    best: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {(0, 0): (0.0, ())}  # By the two totals.
    for counts in places:
        options = sorted(
            (cost - math.log(chance), (light + max(count, 0), dark + max(-count, 0)), (*chosen, count))
            for (light, dark), (cost, chosen) in best.items()
            for count, chance in _close_readings(counts or {0: 1.0}).items()
        )
        best = {totals: (cost, chosen) for cost, totals, chosen in reversed(options[:400])}
    hidden = tuple(index for index, counts in enumerate(places[:25]) if counts is None)

    def sides(chosen: tuple[int, ...]) -> tuple[list[int], list[int]]:
        return [max(n, 0) for n in chosen[:25]], [max(-n, 0) for n in (*chosen[:24], chosen[25])]

    _, chosen = min(
        best.values(), key=lambda way: way[0] + (0 if hidden else sum(map(_set_cost, sides(way[1]))))
    )
    light_counts, dark_counts = sides(chosen)
    return Placement(tuple(light_counts), tuple(dark_counts), hidden)
