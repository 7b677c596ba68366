"""The players who are known, and those whom a new name may be meant for."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property
from heapq import nlargest
from itertools import pairwise

from referee.events import Settings
from referee.record.reports.identity import player_key
from referee.store.listing import Listing

_MOST_OFFERED = 3
_MOST_COMPARED = 12  # Comparing letter by letter is slow, so only those with most pairs of letters in common.
_ALIKE = 0.75


class KnownNames:
    def __init__(self, listing: Iterable[Listing]) -> None:
        """`listing` has the newest match first. A player is known by their latest spelling."""
        self._by_key: dict[str, str] = {}
        for name in dict.fromkeys(name for listed in listing for name in listed.names):
            if name not in (*Settings().names, "?"):
                self._by_key.setdefault(player_key(name), name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and player_key(name) in self._by_key

    def latest(self, most: int) -> list[str]:
        """Those who played last, in alphabetical order."""
        return [self._by_key[key] for key in sorted(list(self._by_key)[:most])]

    def near(self, name: str) -> list[str]:
        """Known names that differ by a slip, the order of the words, initials or a word left out."""
        words = _words(player_key(name))
        pairs = _letter_pairs(words)
        likely = nlargest(_MOST_COMPARED, self._pairs.items(), lambda each: _overlap(pairs, each[1]))
        scored = [(_likeness(words, _words(key)), key) for key, _ in likely]
        return [self._by_key[key] for score, key in nlargest(_MOST_OFFERED, scored) if score >= _ALIKE]

    @cached_property
    def _pairs(self) -> dict[str, frozenset[str]]:
        return {key: _letter_pairs(_words(key)) for key in self._by_key}


def _words(key: str) -> list[str]:
    return re.findall(r"\w+", key)


def _letter_pairs(words: list[str]) -> frozenset[str]:
    return frozenset(a + b for a, b in pairwise(f" {' '.join(words)} "))


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / (len(first) + len(second))


def _likeness(first: list[str], second: list[str]) -> float:
    """From 0 to 1."""
    in_order = SequenceMatcher(None, " ".join(first), " ".join(second)).ratio()
    in_any_order = SequenceMatcher(None, " ".join(sorted(first)), " ".join(sorted(second))).ratio()
    is_short_form = _is_short_for(first, second) or _is_short_for(second, first)
    return max(in_order, in_any_order, _ALIKE if is_short_form else 0)


def _is_short_for(short: list[str], full: list[str]) -> bool:
    """Whether each word begins one of the full name's, and they are not all initials."""
    return any(len(word) > 2 for word in short) and all(
        any(each.startswith(word) for each in full) for word in short
    )
