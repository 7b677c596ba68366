"""Random choices that scenes and training examples share."""

from typing import TypeVar

from numpy.random import Generator

_Amount = TypeVar("_Amount", int, float)


def sometimes(rng: Generator, chance: float, amount: _Amount) -> _Amount:
    """Returns the amount with this chance, and otherwise a zero of its type."""
    return amount if rng.random() < chance else type(amount)(0)
