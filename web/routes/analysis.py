"""A finished match's ratings and blunders, in Review."""

from flask import Blueprint

from web.api.analysis import AnalysisStatusJson
from web.context import services
from web.routes.json_route import json_route
from web.views.analysis import analysis_json

blueprint = Blueprint("analysis", __name__)


@blueprint.get("/api/matches/<int:match_id>/analysis")
@json_route
def status(match_id: int) -> AnalysisStatusJson:
    return analysis_json(services().sheet(match_id), services().analyst.status(match_id))


@blueprint.post("/api/matches/<int:match_id>/analysis")
@json_route
def start(match_id: int) -> AnalysisStatusJson:
    return analysis_json(services().sheet(match_id), services().analyst.start(match_id))


@blueprint.delete("/api/matches/<int:match_id>/analysis")
@json_route
def cancel(match_id: int) -> AnalysisStatusJson:
    services().analyst.cancel(match_id)
    return analysis_json(services().sheet(match_id), services().analyst.status(match_id))
