"""What is said of a hypothesis that has no rival left."""

from types import SimpleNamespace

import pytest

from referee import events as ev
from referee.follow.model.hypothesis import Hypothesis, HypothesisStep, step
from referee.follow.report.policy import decide
from referee.rules.plays import Play
from referee.rules.position import Position
from referee.rules.throws import Reason, Verdict
from tests.following import DARK, LIGHT

AT_REST = SimpleNamespace(rest=True, last=False)


@pytest.mark.parametrize(
    ("before", "reason", "is_called"),
    [
        (ev.Played(DARK, Play()), Reason.WRONG_SIDE, True),
        (ev.Gap(DARK, Position.start()), Reason.WRONG_SIDE, False),
        (ev.Gap(DARK, Position.start()), Reason.COCKED, True),
    ],
)
def test_the_wrong_half_is_not_called_while_a_gap_leaves_it_open_whose_turn_it_is(before, reason, is_called):
    thrown = ev.Thrown(LIGHT, (6, 5), Verdict.INVALID, reason, reason.sentence)
    call = HypothesisStep((ev.Thrown,), thrown, fault=reason)

    said = decide([Hypothesis(steps=(step(before), call))], (), AT_REST)

    assert (call in said.steps) is is_called


@pytest.mark.parametrize(("turns_since", "is_called"), [(2, True), (20, False)])
def test_a_throw_that_was_let_pass_is_not_called_long_after(turns_since, is_called):
    thrown = ev.Thrown(LIGHT, (6, 5), Verdict.INVALID, Reason.COCKED, Reason.COCKED.sentence)
    call = HypothesisStep((ev.Thrown,), thrown, fault=Reason.COCKED)
    later = tuple(step(ev.Played(DARK, Play()), turn) for turn in range(turns_since))

    assert (call in decide([Hypothesis(steps=(call, *later))], later, AT_REST).steps) is is_called
    assert call in decide([Hypothesis(steps=(call, *later))], (call, *later), AT_REST).steps
