"""Tells the set-ups of long nardi, fevga and plakoto, in which each side starts from one corner point.

A late bear-off, or a set-up that is half made, can look the same. So the game is named only once both sides
have played out of their corners, unless two great piles stand where no game of backgammon puts them.
"""

from typing import NamedTuple

from referee.board.counts import SIGNS
from referee.board.slots import SlotReading

NARDI, PLAKOTO = "nardi", "plakoto"  # Fevga is set up as long nardi is.

_CORNERS = {0: 1, 11: -1, 12: 1, 23: -1}  # Each corner slot, and the way along its row.
_A_PILE, _A_GREAT_PILE = 4, 10  # As read: most of a pile of 15 may be hidden.
_SPREAD = 2  # Points along the row.
_MOST_PLAYED = 12  # Checkers of one side, in three turns.


class Heads(NamedTuple):
    """Where each side's checkers start, by player."""

    corners: tuple[int, ...]
    slots: tuple[frozenset[int], ...]  # All that they stand on.
    counts: tuple[int, ...]
    is_plain: bool  # No position of backgammon looks so.

    @property
    def game(self) -> str:
        return NARDI if abs(self.corners[0] - self.corners[1]) == 12 else PLAKOTO

    def are_borne_off(self, seen: SlotReading) -> bool:
        """Whether both sides have lost a turn's checkers from the board, with all of it in view."""
        left = (sum(_held(seen, sign).values()) for sign in SIGNS)
        return None not in seen and all(was - now >= 2 for was, now in zip(self.counts, left, strict=True))

    def played_out(self, seen: SlotReading) -> tuple[int, ...] | None:
        """How many checkers each side has moved out. None if the board is no early position of this game."""
        held = [_held(seen, sign) for sign in SIGNS]
        out = tuple(
            sum(count for slot, count in own.items() if slot not in slots)
            for own, slots in zip(held, self.slots, strict=True)
        )
        stand = (
            seen[corner] is None or own.get(corner, 0) >= _A_PILE
            for own, corner in zip(held, self.corners, strict=True)
        )
        return out if all(stand) and max(out) <= _MOST_PLAYED else None


def heads_of(seen: SlotReading) -> Heads | None:
    """The two piles, if they are all that is on the board."""
    held = [_held(seen, sign) for sign in SIGNS]
    corners = tuple(max(_CORNERS, key=lambda corner: own.get(corner, 0)) for own in held)
    for own, corner in zip(held, corners, strict=True):
        # A long column runs over into the point that faces it.
        near = {corner + _CORNERS[corner] * step for step in range(_SPREAD + 1)} | {23 - corner}
        if own.get(corner, 0) < _A_PILE or not own.keys() <= near:
            return None
    is_diagonal = abs(corners[0] - corners[1]) == 12
    if not is_diagonal and sum(corners) != 23:
        return None
    counts = tuple(sum(own.values()) for own in held)
    return Heads(corners, tuple(map(frozenset, held)), counts, is_diagonal and min(counts) >= _A_GREAT_PILE)


def _held(seen: SlotReading, sign: int) -> dict[int, int]:
    return {slot: count * sign for slot, count in enumerate(seen) if count and count * sign > 0}
