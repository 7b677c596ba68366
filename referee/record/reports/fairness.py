"""Tests each player's faces and doubles for fairness, and gives the finding in plain words.

Faces get a chi-squared test and doubles an exact binomial one. As up to four tests are read together, the
smallest chance is multiplied by their number (Bonferroni) before it is judged.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from referee.messages import Message, joined
from referee.record.games import Turn
from referee.record.match import Match
from referee.record.reports.identity import player_key
from referee.record.trust import trust_of
from referee.rules.position import Position
from referee.rules.throws import Verdict

_LEAST_ROLLS = 30  # Ten of each face are then expected, and the chi-squared curve fits well.
_ALARM = 0.01  # Stricter than the usual 5%, because players look again after every bad match.
# A face that is this many standard errors too frequent is caught about four times in five.
_DETECTABLE = 4.7
# Stands for the roller's name when no board is in view to tell it. Summaries store it as a name.
_NOBODY = str(Message("fairness.nobody", "The dice"))


class Finding(StrEnum):
    TOO_FEW = "too_few"
    NO_SIGN = "no_sign"
    SUSPECT = "suspect"


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's rolls in one match."""

    name: str
    rolls: int
    faces: tuple[int, ...]
    doubles: int
    guessed: int = 0  # Rolls that are left out, as they were not seen.


@dataclass(frozen=True, slots=True)
class DiceSample:
    """One player's rolls. Fair dice make each face a sixth of the dice, and doubles a sixth of the rolls."""

    name: str
    rolls: int
    faces: tuple[int, ...]  # How often 1, 2, ... 6 came up.
    doubles: int
    faces_p: float | None  # The chance that fair dice are at least this uneven; None with too few rolls.
    doubles_p: float | None


@dataclass(frozen=True, slots=True)
class Fairness:
    samples: tuple[DiceSample, ...]
    finding: Finding
    message: Message
    guessed: int = 0  # Rolls that are left out, as they were not seen.

    @property
    def sentence(self) -> str:
        return str(self.message)


def dice_fairness(*matches: Match) -> Fairness:
    """Test the rolls of one match, or of several pooled by player.

    Invalid throws and guessed rolls are left out, and so are opening rolls, which cannot be doubles.
    """
    return pooled_fairness(tally for match in matches for tally in tallies(match))


def tallies(match: Match) -> tuple[Tally, ...]:
    """Each player's counts in a match, which are all that the test needs."""
    rolls: dict[str, list[tuple[int, ...]]] = {name: [] for name in match.settings.names}
    guessed, trust = Counter[str](), trust_of(match)
    for name, dice, turn in _rolls(match):
        if turn and trust.is_guess(turn):
            guessed[name] += 1
        else:
            rolls.setdefault(name, []).append(dice)
    return tuple(_tally(name, dice, guessed[name]) for name, dice in rolls.items())


def pooled_fairness(counts: Iterable[Tally]) -> Fairness:
    """The test over these tallies. A player is named as in the first of theirs."""
    by_name: dict[str, list[Tally]] = defaultdict(list)
    for tally in counts:
        by_name[tally.name].append(tally)
    by_player: dict[str, list[Tally]] = defaultdict(list)
    for name, own in by_name.items():
        by_player[player_key(name)] += own
    samples = tuple(_sample(own[0].name, own) for own in by_player.values())
    finding, message = _conclusion(samples)
    if guessed := sum(tally.guessed for own in by_player.values() for tally in own):
        left_out = Message.counted(
            "fairness.guessed",
            "{count} roll was not seen for certain, and is left out.",
            "{count} rolls were not seen for certain, and are left out.",
            count=guessed,
        )
        message = joined(message, left_out)
    return Fairness(samples, finding, message, guessed)


def counted_rolls(match: Match) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each roll that the test counts unless it is a guess, with its roller's name."""
    return ((name, dice) for name, dice, _ in _rolls(match))


def _rolls(match: Match) -> Iterator[tuple[str, tuple[int, ...], Turn | None]]:
    names, start = match.settings.names, Position.start()
    for game in match.games:
        turns = [turn for turn in game.turns if turn.roll]
        opened = turns and turns[0].before == start and not match.settings.rules.opening_rethrow
        for turn in turns[1:] if opened else turns:
            if turn.roll:
                yield names[turn.player], (turn.roll.a, turn.roll.b), turn
    for event in (throw.event for throw in match.throws if not throw.is_opening):
        if len(event.values) != 2:
            continue
        if event.verdict is None:
            yield _NOBODY, event.values, None
        elif event.verdict is Verdict.VALID and event.player is not None:  # An opening roll is nobody's.
            yield names[event.player], event.values, None


def _tally(name: str, rolls: list[tuple[int, ...]], guessed: int) -> Tally:
    seen = Counter(die for roll in rolls for die in roll)
    faces = tuple(seen[face] for face in range(1, 7))
    return Tally(name, len(rolls), faces, sum(a == b for a, b in rolls), guessed)


def _sample(name: str, own: list[Tally]) -> DiceSample:
    rolls, doubles = sum(tally.rolls for tally in own), sum(tally.doubles for tally in own)
    faces = tuple(map(sum, zip(*(tally.faces for tally in own), strict=True)))
    if rolls < _LEAST_ROLLS:
        return DiceSample(name, rolls, faces, doubles, None, None)
    return DiceSample(name, rolls, faces, doubles, _faces_p(faces), _doubles_p(doubles, rolls))


def _faces_p(faces: tuple[int, ...]) -> float:
    expected = sum(faces) / 6
    chi2 = sum((count - expected) ** 2 for count in faces) / expected
    # The tail of the chi-squared distribution, which has a closed form for five degrees of freedom.
    return math.erfc(math.sqrt(chi2 / 2)) + math.sqrt(2 * chi2 / math.pi) * math.exp(-chi2 / 2) * (
        1 + chi2 / 3
    )


def _doubles_p(doubles: int, rolls: int) -> float:
    """The two-sided chance of this many doubles: twice the smaller tail."""
    ways = math.lgamma(rolls + 1) - math.lgamma(doubles + 1) - math.lgamma(rolls - doubles + 1)
    chance = math.exp(ways + doubles * math.log(1 / 6) + (rolls - doubles) * math.log(5 / 6))
    # Counting the other rolls turns the lower tail into an upper one.
    count, odds = (doubles, 1 / 5) if doubles > rolls / 6 else (rolls - doubles, 5.0)
    tail, negligible = 0.0, chance * 1e-15  # The chances only fall from here.
    while chance > negligible:
        tail += chance
        chance *= odds * (rolls - count) / (count + 1)
        count += 1
    return min(1.0, 2 * tail)


def _conclusion(samples: tuple[DiceSample, ...]) -> tuple[Finding, Message]:
    tests = [test for sample in samples for test in _tests(sample)]
    if not tests:
        return Finding.TOO_FEW, Message(
            "fairness.too_few",
            "Too few rolls to tell: the test needs {least} from one player.",
            least=_LEAST_ROLLS,
        )
    smallest, _, oddity = min(tests, key=lambda test: test[:2])
    chance = min(1.0, smallest * len(tests))
    if chance < _ALARM:
        return Finding.SUSPECT, Message(
            "fairness.suspect",
            "These rolls are unusual. {oddity} Fair dice give something this odd {odds}. "
            "That is a reason to check the photos and try other dice, not proof of anything.",
            oddity=oddity,
            odds=_odds(chance),
        )
    fewest = min(sample.rolls for sample in samples if sample.faces_p is not None)
    return Finding.NO_SIGN, Message(
        "fairness.no_sign",
        "No sign of unfair dice: the faces and doubles are within what chance gives. "
        "With {rolls} rolls, a face would have to come up about {share:.0%} of the time, "
        "instead of 17%, to be noticed.",
        rolls=fewest,
        share=1 / 6 + _DETECTABLE * math.sqrt(5 / 36 / (2 * fewest)),
    )


def _odds(chance: float) -> Message:
    if chance <= 1e-6:
        return Message("fairness.tiny_odds", "less than once in a million times")
    return Message("fairness.odds", "about once in {times:,.0f} times", times=float(f"{1 / chance:.1g}"))


def _tests(sample: DiceSample) -> Iterator[tuple[float, str, Message]]:
    """Each test's chance, the player's name, and what was counted."""
    if sample.faces_p is None or sample.doubles_p is None:
        return
    name, rolls = sample.name, sample.rolls
    count, face = max(zip(sample.faces, range(1, 7), strict=True), key=lambda pair: abs(pair[0] - rolls / 3))
    faces = Message(
        "fairness.face_count",
        "{player} threw a {face} {count} times, where about {usual:.0f} would be usual.",
        player=name,
        face=face,
        count=count,
        usual=rolls / 3,
    )
    doubles = Message(
        "fairness.doubles_count",
        "{player} threw {count} doubles, where about {usual:.0f} would be usual.",
        player=name,
        count=sample.doubles,
        usual=rolls / 6,
    )
    yield sample.faces_p, name, faces
    yield sample.doubles_p, name, doubles
