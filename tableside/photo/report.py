"""What a photo shows, as `tableside read --json` prints it and the dashboard answers it."""

from typing import Any

from referee.board.layout import Layout
from referee.board.placement import Placement, likeliest
from referee.formats.ids import xgid
from referee.rules.cube import Player
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.position import Roll
from referee.rules.situation import Situation
from referee.rules.throws import ThrowRuling, Verdict, judge_throw
from referee.sighting import Checkers, DieSighting, Seat, Sighting

# The slot of Light's ace point for each quarter of the picture in which Light's home board may be.
HOMES = {"near-right": 12, "near-left": 23, "far-left": 0, "far-right": 11}
_BAR = 24  # It follows the slots.
_UNREADABLE = 0.4  # A die whose likeliest face has a smaller chance than this gets no value.
_SURE_COUNT = 0.85  # On real photos this marks one or two points a board, and among them 8 of 9 miscounts.


def report_on(
    sighting: Sighting,
    roller: Seat | None = None,
    home: str | None = None,
    mover: Player | None = None,
    rules: HouseRules = TRADITIONAL,
) -> dict[str, Any]:
    """With Light's `home`, one of HOMES, and the `mover`, it holds the XGID too."""
    if home and mover is not None:
        roller = roller or Layout(HOMES[home]).seat(mover)
    placement = likeliest(sighting.checkers) if sighting.checkers else None
    opening = placement is not None and placement.may_be_the_start
    ruling = judge_throw(sighting.dice, rules, roller=roller, opening=opening, doubt=sighting.doubt)
    values = [_value(die) for die in ruling.dice]
    is_roll = len(values) == 2 and None not in values and ruling.verdict is not Verdict.INVALID
    return {
        "sure": ruling.sure,
        "dice": [_die(die) for die in sighting.dice],
        "roll": values if is_roll else None,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "sentence": ruling.sentence,
        "corners": sighting.corners,
        "light": placement and placement.light[:_BAR],
        "dark": placement and placement.dark[:_BAR],
        "bar": placement and {"light": placement.light[_BAR], "dark": placement.dark[_BAR]},
        "hidden": placement and placement.hidden,
        "doubtful": placement and sighting.checkers and _doubtful(sighting.checkers, placement),
        "advice": [str(each.message) for each in sighting.advice],
        **(_xgid(placement, ruling, home, mover) if home and mover is not None else {}),
    }


def _value(die: DieSighting) -> int | None:
    return die.value if max(die.faces) >= _UNREADABLE else None


def _die(die: DieSighting) -> dict[str, Any]:
    x, y = (round(at, 1) for at in die.centre_px)
    return {"value": _value(die), "x": x, "y": y, "confidence": round(die.confidence, 3), "state": die.lie}


def _doubtful(seen: Checkers, placement: Placement) -> list[int]:
    """The places, hidden ones among them, whose counts a player should check."""
    light, dark = placement.light, placement.dark
    readings = [(slot, counts, light[slot] - dark[slot]) for slot, counts in enumerate(seen.slots)]
    readings += [(_BAR, seen.bar_light, light[_BAR]), (_BAR, seen.bar_dark, dark[_BAR])]
    return sorted({place for place, counts, count in readings if (counts or {}).get(count, 0) < _SURE_COUNT})


def _xgid(
    placement: Placement | None, ruling: ThrowRuling, home: str, mover: Player
) -> dict[str, str | None]:
    try:
        if placement is None:
            raise ValueError("no board is in view")
        position = placement.position(Layout(HOMES[home]), mover)
    except ValueError as error:
        return {"xgid": None, "no_xgid": str(error)}
    roll = Roll(*ruling.values) if ruling.verdict is Verdict.VALID else None
    return {"xgid": xgid(Situation(position, roll=roll))}
