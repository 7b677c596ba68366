"""Sets the chances that the follower gives beside how often it is right."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from referee.board.counts import position_of
from referee.events import Played
from referee.follow import Follower
from referee.follow.costs import Costs
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Sighting
from tools.bench.following.watching import watch
from tools.sightings.runs import LabelledRun

EDGES = (0.0, 0.003, 0.03, 0.2, 0.5, 0.8, 0.98, 0.999)
_LATEST_S = 4.0  # After a turn's end, for a play that is only shown to be over by the next throw.
POSITION, ILLEGAL = "The position after a play is right", "A play is illegal"

Bins = Counter[tuple[str, int, str]]  # By claim and bin: "cases", "said" in millionths, and "true".


class _NotingFollower(Follower):
    """Notes what it says of each play as the next one goes on record, which is when players act on it."""

    def __init__(self, costs: Costs) -> None:
        super().__init__(costs=costs)
        self.said: dict[int, tuple[float, object, object, float, float]] = {}  # By the play's time.

    def see(self, sighting: Sighting, match: Match) -> Match:
        followed = super().see(sighting, match)
        plan = self.plan if followed is not match else None
        if plan and len(plays := [step for step in plan.steps if step.kind is Played]) > 1:
            play = plays[-2]
            chances, after = plan.posterior.of_play(play), position_of(play.after, Player(play.player or 0))
            self.said.setdefault(round(play.t), (play.t, play.player, after, chances.position, chances.fault))
        return followed


def calibrate(run: LabelledRun, costs: Costs) -> Bins:
    follower, bins, acted = _NotingFollower(costs), Bins(), run.truth.acted
    watch(run.settings, run.sightings, follower, run.truth.clock)
    for t, player, after, right, illegal in follower.said.values():
        index = bisect_right(acted, t, key=lambda turn: turn.thrown_t)
        own = [turn for turn in acted[max(index - 2, 0) : index] if turn.player is player]
        turn = own[-1] if own and t <= own[-1].ended_t + _LATEST_S else None
        is_right = turn is not None and after in (turn.after, turn.illegal)
        is_illegal = turn is not None and turn.illegal is not None
        if is_illegal and turn and turn.put_right_t is not None and t > turn.put_right_t:
            continue  # The second try.
        for claim, chance, is_true in ((POSITION, right, is_right), (ILLEGAL, illegal, is_illegal)):
            at = max(bisect_right(EDGES, chance) - 1, 0)
            bins.update({(claim, at, "cases"): 1, (claim, at, "said"): round(1e6 * min(chance, 1.0))})
            bins[claim, at, "true"] += is_true
    return bins


def table(bins: Bins) -> Iterator[str]:
    """As Markdown."""
    yield "| Claim | Chance given | Cases | Mean chance | True |"
    yield "| --- | --- | --- | --- | --- |"
    for claim in (POSITION, ILLEGAL):
        for at, (low, high) in enumerate(zip(EDGES, (*EDGES[1:], 1.0), strict=True)):
            if cases := bins[claim, at, "cases"]:
                said, true = bins[claim, at, "said"] / 1e6 / cases, bins[claim, at, "true"] / cases
                yield f"| {claim} | {100 * low:g} to {100 * high:g}% | {cases:,} | {said:.2%} | {true:.2%} |"
