"""Are these dice fair? The finding, with a chart for each player."""

from flask import Blueprint, render_template, request

from referee.record.fairness import dice_fairness, pooled_fairness
from web.context import services
from web.views.fairness import dice_charts

blueprint = Blueprint("dice", __name__)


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
    return render_template(
        "dice.html",
        matches=matches,
        chosen=chosen,
        fairness=fairness,
        charts=dice_charts(samples),
        players=len(samples),
        damaged=len(listing) - len(matches),
        repeated=len(matches) - len(distinct),
    )
