"""The costs that the search adds up. A *cost* is minus the logarithm of a chance: 2.3 is one in ten."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from math import log
from typing import Any, NamedTuple

from referee.follow.ways import Way

PILE = 5  # From so many on a point, the next may go on top.
_NEVER_LIKELIER = 0.95  # What is read stays the likeliest.


class DieReliability(NamedTuple):
    """How far the dice reader's chances can be trusted."""

    knee: float = 0.0004  # Odds whose product with the doubt is under this are too high, in that proportion.
    leak: float = 0.4  # Times the die's doubt and the whole doubt, for a face that it did not think of.
    floor: float = 0.000002

    def odds(self, said: float, best: float, usual_doubt: float) -> float:
        """How likely a face is against the one that was read, given the chances that the reader gave them.

        It errs on boards where it often doubts, so its `usual_doubt` counts beside that of this die.
        """
        said, doubt = said / best, 1 - best + usual_doubt
        odds = said * min(said * doubt / self.knee, 1.0) + self.leak * (1 - best) * doubt + self.floor
        return min(odds, _NEVER_LIKELIER)


class PointReliability(NamedTuple):
    """How far a count can be trusted. All but `knee` are odds of an error that the reader does not see."""

    knee: float = 0.02  # Odds under this are too high, in that proportion.
    one_out: float = 0.0014  # Of 725 points of real boards, one is miscounted with no doubt.
    further_out: float = 0.2  # Multiplies `one_out` for each further checker.
    other_colour: float = 0.002
    buried: float = 0.15  # A pile has one more than can be seen.
    deeper: float = 0.4  # Multiplies `buried` for each further checker.
    half_covered: float = 0.03  # The bar, or a point beside a hidden one, is read short by any number.

    def odds(self, count: int, read: int, said: float, is_half_covered: bool) -> float:
        """How likely a count is against the one that was read. `said` is the reader's own odds for it."""
        out = abs(count - read)
        odds = said * min(said / self.knee, 1.0) + self.one_out * self.further_out ** (out - 1)
        if count == -read:
            odds += said + self.other_colour
        if abs(count) > abs(read) and count * read >= 0:
            odds += self.buried * self.deeper ** (out - 1) if abs(count) > PILE <= abs(read) + 1 else 0.0
            odds += self.half_covered if is_half_covered else 0.0
        return min(odds, _NEVER_LIKELIER)


def every_way() -> list[Way]:
    return [way for group in Way.__subclasses__() for way in group]


@dataclass(frozen=True)
class Costs:
    """The chance of each way, and the camera's reliability. `costs[way]` is that way's cost.

    A way that is left out of `chances` has its prior, and the chances of each class are scaled to sum to one.
    """

    chances: Mapping[Way, float] = field(default_factory=dict)
    dice: DieReliability = field(default_factory=DieReliability)
    points: PointReliability = field(default_factory=PointReliability)
    _costs: dict[Way, float] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        given = {way: self.chances.get(way, way.prior) for way in every_way()}
        for way, chance in given.items():
            self._costs[way] = log(sum(given[other] for other in type(way)) / chance)

    def __getitem__(self, way: Way) -> float:
        return self._costs[way]

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Costs":
        chances = {way: data["ways"][str(way)] for way in every_way() if str(way) in data["ways"]}
        return cls(chances, DieReliability(**data["dice"]), PointReliability(**data["points"]))

    def to_json(self) -> dict[str, Any]:
        ways = {str(way): chance for way, chance in self.chances.items()}
        return {"dice": self.dice._asdict(), "points": self.points._asdict(), "ways": ways}


FITTED = Costs.from_json(json.loads(files("referee.follow").joinpath("costs.json").read_text("utf-8")))
