"""The chance of what a step says, summed over every history in the beam."""

from collections import defaultdict
from math import exp
from operator import sub
from typing import NamedTuple

from referee import events as ev
from referee.follow.model.history import HypothesisStep, Steps, step_chances
from referee.follow.model.hypothesis import Hypothesis
from referee.follow.model.stages import Playing

_CERTAIN, _NEGLIGIBLE = 0.999, 0.0001


class PlayChances(NamedTuple):
    """All but `fault` and `is_over` suppose that the turn is over."""

    fault: float = 0.0
    moves: float = 1.0
    position: float = 1.0
    roll: float = 1.0  # Given the moves.
    is_over: float = 1.0


def _throw(play: HypothesisStep) -> object:
    return play.dice or (play.before, play.player)


def _facts(step: HypothesisStep) -> tuple[object, ...]:
    """What the step says, in forms that the steps of other histories may say too."""
    if step.kind is ev.Played:
        throw, moves = _throw(step), (step.player, *map(sub, step.after, step.before))
        position = step.player, step.before, step.after
        moves = moves if step.after != step.before else (position,)  # Else all dances would be one.
        return (throw, step.is_fault), moves, position, (throw, moves, step.roll), (position, step.roll)
    return (step.dice,) if step.is_fault else (step,)


class Posterior:
    def __init__(self, hypotheses: list[Hypothesis]) -> None:
        self._weighted, self._playing = [], defaultdict[object, float](float)
        total = sum([exp(-each.total) for each in hypotheses])
        for each in hypotheses:
            if (chance := exp(-each.total) / total) < _NEGLIGIBLE:
                break
            self._weighted.append((chance, each.history.then(each.in_hand)))
            if isinstance(each.stage, Playing):
                self._playing[each.setting.board, each.stage.player] += chance
        found, totals = step_chances(self._weighted), defaultdict[int, float](float)
        for step, chance in found:
            totals[id(step)] += chance
        # Most steps are shared by every history, and need not be compared with any other.
        self._certain = {key for key, chance in totals.items() if chance > _CERTAIN}
        self._facts = defaultdict[object, float](float)
        self.doubles: dict[HypothesisStep, None] = {}  # Those that only some histories have.
        for step, chance in found:
            if id(step) not in self._certain and step.kind is not ev.Rolled:
                for fact in _facts(step):
                    self._facts[fact] += chance
                if step.kind is ev.Doubled:
                    self.doubles[step] = None

    def is_certain(self, step: HypothesisStep) -> bool:
        return id(step) in self._certain

    def of(self, step: HypothesisStep) -> float:
        """Of a step that is neither a roll nor a play. Any call on the same dice bears out a call."""
        return 1.0 if self.is_certain(step) else self._facts[_facts(step)[0]]

    def of_play(self, step: HypothesisStep) -> PlayChances:
        if self.is_certain(step):
            return PlayChances(float(step.is_fault))
        _, moves, position, thrown, rolled = (self._facts[fact] for fact in _facts(step))
        fault = self._facts[_throw(step), True]
        over = max(1 - self._playing[step.before, step.player], moves, 1e-9)
        # Each misses some histories that agree: those with other dice, and those from another position.
        roll = max(thrown / max(min(moves, 1.0), 1e-9), rolled / max(position, 1e-9))
        return PlayChances(fault, moves / over, position / over, roll, over)

    def paths(self, least: float) -> list[Steps]:
        """The histories with about this chance or more, the likeliest first."""
        found = [(chance, history.steps) for chance, history in self._weighted if chance >= least]
        for chance, history in self._weighted:
            found += [(chance * share, path) for share, path in history.variants(least / chance)]
        return [path for _, path in sorted(found, key=lambda pair: -pair[0])]
