"""Turns counts into costs."""

from collections import Counter
from collections.abc import Callable
from math import log
from typing import TypeVar

from referee.follow.costs import Costs, DieReliability, PointReliability, every_way
from referee.follow.ways import AtHiddenEnd, AtLift, AtRest, Way
from referee.rules.position import CHECKERS
from tools.fit.aligning import Counted

# Simulated players and cameras do less than real ones, so no chance is left to the counts alone.
_PRIOR_SHARE = 0.2
_PRIOR_CASES = 20  # How many cases the prior is worth besides, for a class that is seldom met.
_FEWEST = 5
_STEPS = (2.0, 2.0, 1.4, 1.4, 1.15, 1.15)
_MOST_TRUST = 2  # Real pictures are harder than renders, so no error is made more times rarer than its prior.

_Reliability = TypeVar("_Reliability", DieReliability, PointReliability)


def estimate(counted: Counted) -> Costs:
    chances = {way: _rounded(_chance(way, counted.ways)) for way in every_way()}
    dice = _likeliest(DieReliability(), lambda trial: _dice_cost(trial, counted))
    return Costs(chances, dice, _likeliest(PointReliability(), lambda trial: _points_cost(trial, counted)))


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")


def _chance(way: Way, counts: Counter[Way]) -> float:
    """A way that the simulation hardly ever takes keeps its prior.

    So do the uncertain signs of an end: a turn that ends there has the same history as one that ends later.
    """
    if counts[way] < _FEWEST or isinstance(way, AtRest | AtLift | AtHiddenEnd):
        return way.prior
    total = sum(counts[other] for other in type(way))
    share = (counts[way] + _PRIOR_CASES * way.prior) / (total + _PRIOR_CASES)
    return (1 - _PRIOR_SHARE) * share + _PRIOR_SHARE * way.prior


def _likeliest(prior: _Reliability, cost: Callable[[_Reliability], float]) -> _Reliability:
    """The numbers under which the cases are likeliest, found one at a time."""
    best, least = prior, cost(prior)
    for factor in _STEPS:
        for name, usual in prior._asdict().items():
            least_value, most = (0.0, usual * _MOST_TRUST) if name == "knee" else (usual / _MOST_TRUST, 2.0)
            for value in (getattr(best, name) * factor, getattr(best, name) / factor):
                trial = best._replace(**{name: _rounded(min(max(value, least_value), most))})
                if (found := cost(trial)) < least:
                    best, least = trial, found
    return best


def _dice_cost(reliability: DieReliability, counted: Counted) -> float:
    total = 0.0
    for (faces, usual_doubt, true), times in counted.dice.items():
        odds = [1.0, *(reliability.odds(said, faces[0], usual_doubt) for said in faces[1:])]
        total += times * log(sum(odds) / odds[true])
    return total


def _points_cost(reliability: PointReliability, counted: Counted) -> float:
    """Each count is weighed by how common it is, so the odds are those of a reading given the count."""
    common = Counter[int](range(CHECKERS + 1))
    for (*_, true), times in counted.points.items():
        common[abs(true)] += times
    total = 0.0
    for (read, said, is_half_covered, true), times in counted.points.items():
        given, counts = dict(said), {true, -read, 0, *range(read - 3, read + 4)} - {read}
        odds = {n: reliability.odds(n, read, given.get(n, 0.0), is_half_covered) for n in counts}
        odds[read] = 1.0
        weighed = {n: each * common[abs(n)] * (0.5 if n else 1.0) for n, each in odds.items()}
        total += times * log(sum(weighed.values()) / weighed[true])
    return total
