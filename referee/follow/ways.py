"""Each way that things can go at the table. The members of one class are alternatives.

A member's number is its chance before fitting. `python -m tools.fit` counts how often each is taken, and
writes costs.json. docs/dev/follower.md says how to add one.
"""

from enum import Enum


class Way(Enum):
    prior: float

    def __new__(cls, prior: float) -> "Way":
        way = object.__new__(cls)
        way._value_, way.prior = len(cls.__members__), prior
        return way

    __hash__ = object.__hash__  # Several times as fast as an Enum's own.


class Track(Way):  # What a change of the checkers is part of. The stage `Lost` says what upset is.
    KEPT, LOST, UPSET, TURNED = 0.9968, 0.0002, 0.002, 0.001


class TrackOutOfSight(Way):  # The same, when the view comes back.
    KEPT, LOST, UPSET, TURNED = 0.65, 0.3, 0.04, 0.01


class TrackWhenDecided(Way):  # The same, with a double on offer or a race as good as lost.
    KEPT, LOST, UPSET, TURNED = 0.7988, 0.0002, 0.2, 0.001


class FirstSeen(Way):  # Of a turn. A dance may be missed altogether.
    DICE, MOVES, NOTHING = 0.89, 0.1, 0.01


class OpeningHalves(Way):  # Where the opening dice land.
    OWN, CROSSED = 0.95, 0.05


class BetweenTurns(Way):  # What dice are that appear then. The last may be moved, or lifted and put back.
    THROWN, MOVED, PUT_BACK, LEFT_LYING, NO_DIE = 0.915, 0.05, 0.001, 0.03, 0.004


class InMidTurn(Way):  # What dice are that appear then: the turn's own, or the opponent's.
    MOVED, PUT_BACK, EARLY, NO_DIE = 0.845, 0.001, 0.15, 0.004


class Landing(Way):  # Badly is cocked, on a checker, off the felt or in two halves.
    WELL, BADLY = 0.97, 0.03


class Half(Way):  # Where a throw lands, if the house rules name a half.
    ALLOWED, WRONG = 0.99, 0.01


class LookIfValid(Way):  # How the camera sees dice that lie well.
    FLAT, DOUBTFUL, BAD, PLAINLY_BAD, NOT_TWO = 0.9539, 0.03, 0.001, 0.0001, 0.015


class LookIfInvalid(Way):  # How it sees dice that lie badly.
    FLAT, DOUBTFUL, BAD, PLAINLY_BAD, NOT_TWO = 0.03, 0.1, 0.22, 0.5, 0.15


class ValidThrow(Way):
    PLAYED, THROWN_AGAIN = 0.99, 0.01


class InvalidThrow(Way):
    PLAYED, THROWN_AGAIN = 0.3, 0.7


class AtRest(Way):  # A turn, with its dice down, at a rest or as the checkers, the view or the cube change.
    OVER, GOES_ON = 0.15, 0.85


class AtLift(Way):  # A turn, as its dice go or others come, or at a later rest without them.
    OVER, GOES_ON = 0.85, 0.15


class AtFirstDice(Way):  # A turn that has had no dice, as some appear.
    OVER, GOES_ON = 0.15, 0.85


class AtEnd(Way):  # A turn, played and at rest with its dice gone, or at a press or the footage's end.
    OVER, GOES_ON = 0.999, 0.001


class AtHiddenEnd(Way):  # At a press, while a hand hides part of the play, which may yet prove to be another.
    OVER, GOES_ON = 0.99, 0.01


class Legality(Way):  # A play may fit a roll with one die mistaken, or have one checker misplaced.
    LEGAL, OTHER_ROLL, MISPLACED, ANYHOW = 0.985, 0.006, 0.008, 0.001


class AfterIllegal(Way):
    STANDS, PUT_RIGHT = 0.5, 0.5


class Tray(Way):  # Whether more checkers come to show beside the board than a play bore off.
    AGREES, SHOWS_MORE = 0.98, 0.02


class Misreading(Way):  # What becomes of one in a turn, while its checkers stay.
    LASTS, RIGHTS_ITSELF = 0.8, 0.2


class BadPoint(Way):  # How a point that was plainly misread reads once its checkers have moved.
    OUT_ALIKE, RIGHT = 0.5, 0.5


class StuckPoint(Way):  # The same, once it has been out alike.
    OUT_ALIKE, RIGHT = 0.9, 0.1


class CubeUse(Way):  # In a turn. A double may first show at the taker's side, or only as the cube being gone.
    NONE, OFFERED, HANDED_OVER, TURNED_UNSEEN, COVERED, MISTAKEN = 0.9695, 0.02, 0.003, 0.0015, 0.004, 0.002


class AfterOffer(Way):  # Where the cube goes: to the taker, there or home again after a pass, or elsewhere.
    TAKEN, PUT_AWAY, PUT_BACK, ELSEWHERE = 0.5, 0.03, 0.37, 0.1


class CubePlace(Way):  # Whether the cube is seen where it belongs at the end of a turn.
    AT_HOME, ASTRAY = 0.98, 0.02
