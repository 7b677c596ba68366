"""Are these dice fair? The finding, with a chart for each player."""

from flask import Blueprint, render_template, request

from referee.record.reports.fairness import Fairness, dice_fairness, pooled_fairness
from referee.store.listing import tallies_of, without_repeats
from web import silence
from web.context import services
from web.views.fairness import dice_charts
from web.views.players import page_of, search_players

blueprint = Blueprint("dice", __name__)


@blueprint.get("/dice")
def page() -> str:
    stored, chosen = services().matches, request.args.get("match", type=int)
    search = search_players(stored.listing(), request.args.get("player", ""), services().merges.name_of)
    sound = [listed for listed in search.matches if not listed.damaged]
    counted = [listed for listed in sound if not (listed.hushed or listed.is_outdated)]
    distinct = without_repeats(counted)  # A second record of the same rolls would look like a pattern.
    fairness: Fairness | None
    if chosen is None:
        fairness = pooled_fairness(tallies_of(distinct))
    else:
        match = stored.match(chosen)
        fairness = dice_fairness(match) if silence.gives_rulings(match) else None
    samples = [sample for sample in fairness.samples if sample.rolls] if fairness else []
    silent = sum(listed.hushed for listed in sound)
    return render_template(
        "dice.html",
        search=search,
        matches=len(sound),
        page=page_of(sound, request.args.get("page", 1, type=int), chosen),
        chosen=chosen,
        fairness=fairness,
        charts=dice_charts(samples),
        players=len(samples),
        damaged=len(search.matches) - len(sound),
        silent=silent,
        outdated=len(sound) - len(counted) - silent,
        repeated=len(counted) - len(distinct),
    )
