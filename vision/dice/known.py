"""What speaks for a faint die: that it looks like the dice which these players throw, or has a twin."""

from collections import deque
from functools import lru_cache

import numpy as np

from vision.dice.appearance import Appearance
from vision.dice.track import DieTrack

_PLAIN_ODDS, _PLAIN_FACE = 6.0, 0.9
_MOST_LOOKS, _SAME_LOOK = 12, 0.6  # Enough for two pairs in light and in shade.
_CONTRAST = (0.4, 0.9)  # From a thing that is lost in its surroundings to one that stands out.
_BY_CHANCE = 0.1  # How much anything resembles the likest of them.


_resemblance = lru_cache(maxsize=128)(
    Appearance.resembles
)  # A die is judged again at every change to the board.


class KnownDice:
    def __init__(self) -> None:
        self._looks: deque[Appearance] = deque(maxlen=_MOST_LOOKS)

    def learn(self, stares: list[DieTrack]) -> None:
        for stare in stares:
            is_plain = stare.die.odds + stare.odds > _PLAIN_ODDS and stare.die.faces.max() > _PLAIN_FACE
            if is_plain and self._familiar(stare) < _SAME_LOOK:
                self._looks.append(stare.look)

    def vouch(self, stare: DieTrack, others: list[DieTrack]) -> float:
        """From 0 to 1, and never against it: a pair may be of two colours, and players change their dice."""
        # A glint on a black checker has the very colours of a black die's ace.
        stands_out = float(np.interp(stare.contrast, _CONTRAST, (0, 1)))
        if self._looks:
            return max(self._familiar(stare) - _BY_CHANCE, 0.0) * stands_out
        # A die has one twin, where an ornament has many.
        *rest, twin = sorted([0.0, *(stare.look.resembles(other.look) * other.presence for other in others)])
        return max(twin - sum(rest), 0.0) * stands_out

    def _familiar(self, stare: DieTrack) -> float:
        return max((_resemblance(stare.look, look) for look in self._looks), default=0.0)
