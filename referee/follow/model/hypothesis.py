"""A hypothesis: one state that the game may be in, its cost, and the paths that lead to it."""

from typing import NamedTuple

from referee.follow.costs import Costs
from referee.follow.model.history import History, HypothesisStep, Steps
from referee.follow.model.points import PointErrors, PointFit
from referee.follow.model.stages import GameStage, Lost, NoGame, Offered, Playing, Setting, Waiting
from referee.follow.observe.moments import Moment
from referee.follow.ways import Way
from referee.rules.cube import Stakes
from referee.rules.house_rules import HouseRules
from referee.sighting import Colours

Taken = tuple[tuple[Way, ...], "Taken"] | None  # The latest first.


class Hypothesis(NamedTuple):
    cost: float = 0.0  # Of all that has been explained.
    look: float = 0.0  # Of what is in view and not yet explained, such as a play that is half made.
    stage: GameStage = NoGame()
    setting: Setting = Setting()
    errors: PointErrors = PointErrors()
    history: History = History()
    taken: Taken = None  # The ways that it went, for fitting.

    @property
    def total(self) -> float:
        return self.cost + self.look

    @property
    def state(self) -> tuple[object, ...]:
        """All that affects the future. Hypotheses in the same state are merged."""
        return type(self.stage), self.stage, self.setting, self.errors

    @property
    def path(self) -> Steps:
        return self.history.steps + self.in_hand

    @property
    def in_hand(self) -> Steps:
        return self.stage.shown if isinstance(self.stage, Playing) else ()

    @property
    def is_under_way(self) -> bool:
        """Whether a game has had a turn, and has not ended."""
        stage = self.stage.was if isinstance(self.stage, Lost) else self.stage
        return isinstance(stage, Waiting | Offered) or (isinstance(stage, Playing) and not stage.is_opening)

    def went(self, costs: Costs, *ways: Way) -> "Hypothesis":
        """The hypothesis, having gone these ways."""
        return Hypothesis(self.cost + sum([costs[way] for way in ways]), *self[1:-1], (ways, self.taken))

    def extend(
        self,
        cost: float = 0.0,
        stage: GameStage | None = None,
        *steps: HypothesisStep,
        setting: Setting | None = None,
        errors: PointErrors | None = None,
        look: float | None = None,
    ) -> "Hypothesis":
        """A copy with `cost` and `steps` added, and whatever else is given changed."""
        look, stage = self.look if look is None else look, self.stage if stage is None else stage
        state = stage, setting or self.setting, errors or self.errors
        return Hypothesis(self.cost + cost, look, *state, self.history.then(steps), self.taken)

    def amended(self, old: HypothesisStep, *new: HypothesisStep) -> "Hypothesis":
        """A copy in which these steps take the place of an earlier one."""
        return self._replace(history=self.history.then(new, old))

    def fit(self, moment: Moment, costs: Costs) -> PointFit:
        return PointFit(self.setting.board, self.errors, moment.view(self.setting.layout), costs)


class Context(NamedTuple):
    """What holds for every hypothesis."""

    costs: Costs
    stakes: Stakes
    rules: HouseRules  # As the players keep them.
    names: tuple[str, str]
    colours: Colours | None
    may_start: bool  # Whether another game may.
