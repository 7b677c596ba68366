"""Remembers what these players' dice look like, as evidence for a faint die that resembles them."""

from collections import deque
from functools import lru_cache

import numpy as np

from vision.dice.appearance import Appearance
from vision.dice.track import DieTrack

_PLAIN_ODDS, _PLAIN_FACE = 6.0, 0.9
_MOST_APPEARANCES, _SAME_APPEARANCE = 12, 0.6  # Enough for two pairs in light and in shade.
_CONTRAST = (0.4, 0.9)  # From a thing that is lost in its surroundings to one that stands out.
_BY_CHANCE = 0.1  # How much anything resembles the closest of them.


# Cached, because a die is judged again at every change to the board.
_resemblance = lru_cache(maxsize=128)(Appearance.resembles)


class KnownDice:
    def __init__(self) -> None:
        self._appearances: deque[Appearance] = deque(maxlen=_MOST_APPEARANCES)

    def learn(self, tracks: list[DieTrack]) -> None:
        for track in tracks:
            is_plain = track.die.odds + track.odds > _PLAIN_ODDS and track.die.faces.max() > _PLAIN_FACE
            if is_plain and self._familiar(track) < _SAME_APPEARANCE:
                self._appearances.append(track.appearance)

    def vouch(self, track: DieTrack, others: list[DieTrack]) -> float:
        """Returns from 0 to 1 how much it resembles the known dice, or, with none known, one of `others`.

        It is never negative: a pair may be of two colours, and players change their dice.
        """
        # Scale by contrast, because a glint on a black checker has the colours of a black die's ace.
        stands_out = float(np.interp(track.contrast, _CONTRAST, (0, 1)))
        if self._appearances:
            return max(self._familiar(track) - _BY_CHANCE, 0.0) * stands_out
        # Credit one look-alike and subtract the rest: a die has one, and an ornament has many.
        matches = (track.appearance.resembles(other.appearance) * other.presence for other in others)
        *rest, best = sorted([0.0, *matches])
        return max(best - sum(rest), 0.0) * stands_out

    def _familiar(self, track: DieTrack) -> float:
        return max((_resemblance(track.appearance, known) for known in self._appearances), default=0.0)
