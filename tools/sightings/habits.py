"""How a pair of players behave at the board. The simulated table and the films both act these out."""

from dataclasses import dataclass, replace
from random import Random

from referee.rules.house_rules import PRESETS, HouseRules, RollHalf


@dataclass(frozen=True, slots=True)
class Habits:
    quick: bool = False  # The hand sets out before the dice stop, and never leaves the board.
    seen_late: float = 0.0  # Of throws, hidden by the hand until the play has been made.
    never_seen: float = 0.0  # Of throws, hidden by the hand for good.
    clock: bool = False  # A turn ends with the dice down; the opponent takes them up to throw.
    presses: bool = False  # That clock is Tableside's, so it is told of each press.
    two_pairs: bool = False  # The last player's dice may still lie there at the next throw.
    slides: float = 0.0  # Of throws, pushed aside in mid-turn, or put down in the other half after it.
    fidgets: float = 0.0  # Of turns, with hovering, leaning or tidying.
    tavla: bool = False  # The opening throw only says who starts, there is no cube, and any half will do.
    baffle_box: bool = False  # Every throw lands in one half.
    beavers: bool = False  # Half of the takes are beavers.

    @property
    def rules(self) -> HouseRules:
        """What these players would choose when they set up a match."""
        rules = PRESETS["tavla" if self.tavla else "traditional"]
        half = RollHalf.EITHER if self.baffle_box else rules.roll_half
        return replace(rules, roll_half=half, beavers=self.beavers, shared_dice=not self.two_pairs)


def any_habits(random: Random) -> Habits:
    quick, pairs, game = random.random() < 0.4, random.randrange(3), random.random()
    return Habits(
        quick=quick,
        seen_late=random.uniform(0.05, 0.3) if quick else 0.02,
        never_seen=random.uniform(0.01, 0.04) if quick else 0.003,
        clock=pairs == 0,
        two_pairs=pairs == 1,
        slides=random.choice((0.02, 0.1, 0.3)),
        fidgets=random.choice((0.1, 0.4, 0.8)),
        tavla=game < 0.15,
        baffle_box=0.15 <= game < 0.3,
        beavers=game > 0.85,
    )
