"""What a photo shows, as `tableside read --json` prints it and the dashboard answers it."""

from referee.board.layout import Layout
from referee.board.placement import Placement, likeliest
from referee.formats.ids import xgid
from referee.messages import InputError, Message
from referee.rules.cube import Player
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.position import Roll
from referee.rules.situation import Situation
from referee.rules.throws import Verdict, judge_throw
from referee.sighting import Checkers, DieSighting, Seat, Sighting
from web.ports.photo import BarCounts, PhotoDie, PhotoReport

# The slot of Light's ace point for each quarter of the picture in which Light's home board may be.
HOMES = {"near-right": 12, "near-left": 23, "far-left": 0, "far-right": 11}
_BAR = 24  # It follows the slots.
_UNREADABLE = 0.4  # A die whose likeliest face has a smaller chance than this gets no value.
_SURE_COUNT = 0.85  # Of 52 real photos of boards, this marks three points in all.


def report_on(sighting: Sighting, roller: Seat | None = None, rules: HouseRules = TRADITIONAL) -> PhotoReport:
    placement = likeliest(sighting.checkers) if sighting.checkers else None
    opening = placement is not None and placement.may_be_the_start
    ruling = judge_throw(sighting.dice, rules, roller=roller, opening=opening, doubt=sighting.doubt)
    values = [value for die in ruling.dice if (value := _value(die))]
    is_roll = len(values) == len(ruling.dice) == 2 and ruling.verdict is not Verdict.INVALID
    return PhotoReport(
        sure=bool(ruling.sure),
        dice=[_die(die) for die in sighting.dice],
        roll=values if is_roll else None,
        verdict=ruling.verdict,
        reason=ruling.reason,
        sentence=ruling.message,
        corners=sighting.corners,
        light=placement.light[:_BAR] if placement else None,
        dark=placement.dark[:_BAR] if placement else None,
        bar=BarCounts(placement.light[_BAR], placement.dark[_BAR]) if placement else None,
        hidden=placement.hidden if placement else None,
        doubtful=_doubtful(sighting.checkers, placement) if placement and sighting.checkers else None,
        advice=[each.message for each in sighting.advice],
    )


def xgid_of(sighting: Sighting, layout: Layout, mover: Player, roller: Seat) -> str:
    """Raises InputError if the photo shows no whole position."""
    placement = likeliest(sighting.checkers) if sighting.checkers else None
    if placement is None:
        raise InputError(Message("photo.no_board_for_xgid", "no board is in view"))
    position = placement.position(layout, mover)
    ruling = judge_throw(
        sighting.dice, TRADITIONAL, roller=roller, opening=placement.may_be_the_start, doubt=sighting.doubt
    )
    return xgid(Situation(position, roll=Roll(*ruling.values) if ruling.verdict is Verdict.VALID else None))


def _value(die: DieSighting) -> int | None:
    return die.value if max(die.faces) >= _UNREADABLE else None


def _die(die: DieSighting) -> PhotoDie:
    x, y = (round(float(at), 1) for at in die.centre_px)
    return PhotoDie(_value(die), x, y, round(float(die.confidence), 3), die.lie)


def _doubtful(seen: Checkers, placement: Placement) -> list[int]:
    """The places, hidden ones among them, whose counts a player should check."""
    light, dark = placement.light, placement.dark
    readings = [(slot, counts, light[slot] - dark[slot]) for slot, counts in enumerate(seen.slots)]
    readings += [(_BAR, seen.bar_light, light[_BAR]), (_BAR, seen.bar_dark, dark[_BAR])]
    return sorted({place for place, counts, count in readings if (counts or {}).get(count, 0) < _SURE_COUNT})
