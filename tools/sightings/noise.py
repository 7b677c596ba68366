"""How the simulated camera goes wrong."""

from dataclasses import dataclass, replace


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
