"""Are these dice fair? The finding, with a chart for each player."""

import math

from flask import Blueprint, render_template, request

from referee.record.fairness import DiceSample, dice_fairness, pooled_fairness
from web.context import services
from web.views.board import Json

blueprint = Blueprint("dice", __name__)

_MOST_CHARTS = 24  # Imported matches may bring hundreds of names. All of them are tested.


@blueprint.get("/dice")
def page() -> str:
    stored, chosen = services().matches, request.args.get("match", type=int)
    listing = stored.listing()
    matches = [listed for listed in listing if not listed.damaged]
    # A second record of the same rolls would make chance look like a pattern.
    distinct = {listed.dice_key or listed.id: listed for listed in matches}.values()
    if chosen is None:
        fairness = pooled_fairness(tally for listed in distinct for tally in listed.dice)
    else:
        fairness = dice_fairness(stored.match(chosen))
    samples = [sample for sample in fairness.samples if sample.rolls]
    charts = [
        (sample, _chart(sample.faces, 2 * sample.rolls), _chart((sample.doubles,), sample.rolls))
        for sample in _most_telling(samples)
    ]
    return render_template(
        "dice.html",
        matches=matches,
        chosen=chosen,
        fairness=fairness,
        charts=charts,
        players=len(samples),
        damaged=len(listing) - len(matches),
        repeated=len(matches) - len(distinct),
    )


def _most_telling(samples: list[DiceSample]) -> list[DiceSample]:
    """Those with the most rolls, and the one with the oddest, whom a finding would name."""
    if len(samples) <= _MOST_CHARTS:
        return samples
    oddest = min(samples, key=lambda s: min(p for p in (s.faces_p, s.doubles_p, 1) if p is not None))
    return sorted(samples, key=lambda sample: (sample is not oddest, -sample.rolls))[:_MOST_CHARTS]


def _chart(counts: tuple[int, ...], tries: int) -> Json:
    """Heights from 0 to 1. The band is two standard deviations either side of one in six."""
    expected, spread = tries / 6, 2 * math.sqrt(tries * 5 / 36)
    top = max(*counts, expected + spread)
    return {
        "bars": [(count, count / top) for count in counts],
        "expected": expected / top,
        "band": (max(0, expected - spread) / top, (expected + spread) / top),
    }
