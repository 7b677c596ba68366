"""Are these dice fair? The finding, with a chart for each player."""

import math

from flask import Blueprint, render_template, request

from referee.record.fairness import dice_fairness
from web.boards import Json
from web.context import dashboard

blueprint = Blueprint("dice", __name__)

_MOST_MATCHES = 100  # Pooled at once, so that the page stays quick after years of play.


@blueprint.get("/dice")
def page() -> str:
    table, chosen = dashboard().table, request.args.get("match", type=int)
    matches = table.matches()[:_MOST_MATCHES]
    ids = [listed.id for listed in matches] if chosen is None else [chosen]
    fairness = dice_fairness(*map(table.match, ids))
    charts = [
        (sample, _chart(sample.faces, 2 * sample.rolls), _chart((sample.doubles,), sample.rolls))
        for sample in fairness.samples
        if sample.rolls
    ]
    return render_template("dice.html", matches=matches, chosen=chosen, fairness=fairness, charts=charts)


def _chart(counts: tuple[int, ...], tries: int) -> Json:
    """Heights from 0 to 1. The band is two standard deviations either side of one in six."""
    expected, spread = tries / 6, 2 * math.sqrt(tries * 5 / 36)
    top = max(*counts, expected + spread)
    return {
        "bars": [(count, count / top) for count in counts],
        "expected": expected / top,
        "band": (max(0, expected - spread) / top, (expected + spread) / top),
    }
