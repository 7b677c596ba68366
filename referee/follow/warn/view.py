"""What one sighting shows to be wrong with the view."""

from math import dist
from typing import assert_never

from referee.board.slots import read
from referee.events import Mode, WarningCode
from referee.sighting import Advice, Corners, Sighting

_ALL_HIDDEN = 20  # Points.
# The advice to come closer has a margin. Dice are misread only on a board as narrow as this, at 12 pixels.
_NARROW_PX = 400
_A_MOVE = 2  # Places that it changes.
_OF_THE_CHECKERS = (WarningCode.OUT_OF_VIEW, WarningCode.POINTS_UNCLEAR)


def code_of(advice: Advice) -> WarningCode:
    match advice:
        case Advice.CUT_OFF | Advice.RIM_HIDES:
            return WarningCode.CUT_OFF
        case Advice.TOO_DARK:
            return WarningCode.TOO_DARK
        case Advice.GLARE:
            return WarningCode.GLARE
        case Advice.POINTS_UNCLEAR | Advice.NO_POINTS | Advice.TOO_LOW:
            return WarningCode.POINTS_UNCLEAR
        case Advice.TOO_SMALL:
            return WarningCode.TOO_SMALL
        case Advice.SHAKING:
            return WarningCode.CAMERA_MOVED
        case Advice.OUT_OF_VIEW:
            return WarningCode.OUT_OF_VIEW
    assert_never(advice)


def view_faults(sighting: Sighting, mode: Mode) -> set[WarningCode]:
    """The faults that matter to what the camera records in this mode."""
    codes = set(map(code_of, sighting.advice))
    if WarningCode.TOO_SMALL in codes and sighting.corners and _width_px(sighting.corners) >= _NARROW_PX:
        codes.remove(WarningCode.TOO_SMALL)
    if mode is not Mode.HANDS_FREE:
        return codes.difference(_OF_THE_CHECKERS)
    is_hidden = sighting.checkers is None or sighting.checkers.slots.count(None) >= _ALL_HIDDEN
    if is_hidden and WarningCode.POINTS_UNCLEAR not in codes:
        codes.add(WarningCode.OUT_OF_VIEW)
    return codes


def have_checkers_moved(before: Sighting, after: Sighting) -> bool:
    pairs = zip(read(before.checkers), read(after.checkers), strict=True)
    return sum(None not in (old, new) and old != new for old, new in pairs) >= _A_MOVE


def _width_px(corners: Corners) -> float:
    return (dist(*corners[:2]) + dist(*corners[2:])) / 2
