"""The charts of the page that says whether the dice are fair."""

import math
from dataclasses import dataclass

from referee.record.reports.fairness import DiceSample

_MOST_CHARTS = 24  # Imported matches may bring hundreds of names. All of them are tested.


@dataclass(frozen=True, slots=True)
class BarChart:
    """Heights run from 0 to 1."""

    bars: list[tuple[int, float]]  # Each count, with its height.
    expected: float
    band: tuple[float, float]  # Two standard deviations either side of one in six.


def dice_charts(samples: list[DiceSample]) -> list[tuple[DiceSample, BarChart, BarChart]]:
    """Each player's chart of faces and chart of doubles."""
    return [
        (sample, _chart(sample.faces, 2 * sample.rolls), _chart((sample.doubles,), sample.rolls))
        for sample in _most_telling(samples)
    ]


def _most_telling(samples: list[DiceSample]) -> list[DiceSample]:
    """Those with the most rolls, and the one with the oddest, whom a finding would name."""
    if len(samples) <= _MOST_CHARTS:
        return samples
    oddest = min(samples, key=lambda s: min(p for p in (s.faces_p, s.doubles_p, 1) if p is not None))
    return sorted(samples, key=lambda sample: (sample is not oddest, -sample.rolls))[:_MOST_CHARTS]


def _chart(counts: tuple[int, ...], tries: int) -> BarChart:
    expected, spread = tries / 6, 2 * math.sqrt(tries * 5 / 36)
    top = max(*counts, expected + spread)
    return BarChart(
        bars=[(count, count / top) for count in counts],
        expected=expected / top,
        band=(max(0, expected - spread) / top, (expected + spread) / top),
    )
