"""What the table page shows of putting the board back."""

from referee.messages import Message
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.position import Position
from web.api.table import GuidanceJson, PutBackJson
from web.ports.table import Guidance, Snapshot
from web.views.board import board_json
from web.views.score import score_json


def put_back_json(now: Snapshot) -> PutBackJson:
    return PutBackJson(
        offer=now.offer,
        offer_code=now.offer.code if now.offer else None,
        guidance=_guidance_json(now.guidance) if now.guidance else None,
    )


def _guidance_json(guidance: Guidance) -> GuidanceJson:
    goal = guidance.goal
    position = Position.start() if goal.on_turn is None else goal.position
    return GuidanceJson(
        entry=guidance.key,
        title=guidance.title,
        earlier=guidance.earlier,
        later=guidance.later,
        arrows=guidance.arrows,
        unseen_px=guidance.unseen_px,
        box_px=guidance.box_px,
        is_right=guidance.is_right,
        is_over=guidance.is_over,
        turns_lost=guidance.turns_lost,
        score=goal.score,
        board=board_json(goal, position, goal.on_turn or Player.LIGHT, goal.stakes, goal.roll),
        next=score_json(goal).headline,
        roll=str(goal.roll) if goal.roll else None,
        cube=_cube_place(goal) if goal.stakes.has_cube else "",
    )


def _cube_place(goal: Match) -> Message:
    cube = goal.stakes.cube
    if cube.owner is None:
        return Message("put_back.cube_centred", "The cube is in the middle, at {value}.", value=cube.value)
    owner = goal.settings.names[cube.owner]
    return Message(
        "put_back.cube_owned", "The cube is on {owner}'s side, at {value}.", owner=owner, value=cube.value
    )
