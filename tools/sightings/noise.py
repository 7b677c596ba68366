"""How the simulated camera goes wrong."""

from dataclasses import dataclass, replace
from random import Random

from referee.sighting import Counts


def happens(chance: float, random: Random) -> bool:
    return chance > 0 and random.random() < chance


@dataclass(frozen=True, slots=True)
class Noise:
    """The rate of each fault that is put in by chance.

    A misreading lasts until the piece moves, and leaves the truth as second choice at 0.1 or more.
    """

    measured: bool = False  # Vision's own errors in films are played back, from `sensor/`.
    dice: float = 0.0  # Of dice, misread.
    points: float = 0.0  # Of points, misread.
    dropped_views: float = 0.0  # A view is a throw, a reach or a pause; it is lost whole.
    hesitant: float = 0.0  # Of the right readings, those that are right by a narrow margin only.
    piles: float = 0.0  # Of six or more, read one short.
    flickers: float = 0.0  # Of moves, after which a point beside the hand is wrong for a moment.
    # Worse faults, which leave no second choice:
    sure_dice: float = 0.0  # Misread at a confidence of 0.9 to 0.995.
    stuck: float = 0.0  # Of games, in which one point reads a checker out throughout.
    false_cubes: float = 0.0  # Of turns, before which something else is taken for the cube.
    unread_numbers: float = 0.0  # Of the places that the cube is put in, those where its number is not read.
    wrong_numbers: float = 0.0  # Of the places that the cube is put in, those where it shows a random number.
    blunders: float = 0.0  # Of points and dice, read wrongly and with any confidence.
    missed_dice: float = 0.0
    wrong_lies: float = 0.0  # Of flat dice, read as cocked.
    phantoms: float = 0.0  # Of moves, after which something is read as a die until the next move.

    def read_die(self, value: int, random: Random) -> tuple[float, ...]:
        """The chance of each face."""
        others = [face for face in range(1, 7) if face != value]
        faces = self._chances(value, others, self.dice, random)
        if happens(self.sure_dice, random):
            doubt, wrong = 10 ** random.uniform(-2.3, -1), random.choice(others)
            faces = {
                random.randint(1, 6): doubt * 0.2,
                value: doubt * 0.8 if happens(0.8, random) else 0.0,
                wrong: 1 - doubt,
            }
        return tuple(faces.get(face, 0.0) for face in range(1, 7))

    def read_point(self, count: int, is_bar: bool, random: Random) -> Counts:
        if abs(count) > 5 and happens(self.piles, random):
            return {count + 1 if count < 0 else count - 1: 0.95, count: 0.05}
        others = [other for other in (count - 1, count + 1) if other >= 0 or not is_bar]
        return self._chances(count, others, self.points, random)

    def _chances(self, truth: int, others: list[int], misread: float, random: Random) -> dict[int, float]:
        other = random.choice(others)
        if happens(self.blunders, random):
            chance = random.uniform(0, 0.02)
        elif random.random() < misread:
            chance = random.uniform(0.1, 0.45)
        elif random.random() < self.hesitant:
            chance = random.uniform(0.55, 0.97)
        else:
            chance = random.uniform(0.985, 1.0)
        return {truth: chance, other: 1 - chance}


USUAL = Noise(measured=True, dropped_views=0.05)
# These rates were chosen, not measured. They have faults that a few films are too short to show.
STRESS = Noise(
    dice=0.03,
    points=0.01,
    dropped_views=0.05,
    hesitant=0.03,
    piles=0.3,
    flickers=0.1,
    sure_dice=0.002,
    stuck=0.2,
    false_cubes=0.01,
    unread_numbers=0.25,
    wrong_numbers=0.02,
)
HARSH = replace(STRESS, blunders=0.01, missed_dice=0.02, wrong_lies=0.02, phantoms=0.03)
SENSORS = {"measured": USUAL, "stress": STRESS, "harsh": HARSH}
