"""Whether to call, ask, mark or keep quiet."""

import pytest

from referee.follow.model.history import Weakness
from referee.follow.report.policy import VETOES, Evidence, Response, decide

SURE_FOUL = Evidence(is_play=True, is_fault=True, fault=0.999)
LEGAL = Evidence(is_play=True, is_fault=False, fault=0.0)


@pytest.mark.parametrize(("chance", "response"), [(0.99, Response.CALL), (0.95, Response.ASK)])
def test_an_illegal_play_is_called_only_if_it_is_all_but_certain(chance, response):
    assert decide(SURE_FOUL._replace(fault=chance)) is response


@pytest.mark.parametrize("veto", sorted(VETOES, key=lambda veto: veto.name))
def test_a_veto_turns_the_surest_call_into_a_question(veto):
    assert decide(SURE_FOUL._replace(weaknesses=frozenset({veto}))) is Response.ASK


def test_a_play_is_not_called_while_it_is_unclear_which_illegal_play_it_was():
    assert decide(SURE_FOUL._replace(moves=0.6)) is Response.ASK


def test_a_doubtful_throw_is_let_pass_and_nobody_is_asked():
    assert decide(Evidence(is_play=False, is_fault=True, fault=0.9)) is Response.QUIET


@pytest.mark.parametrize(("chance", "response"), [(0.9, Response.CALL), (0.5, Response.ASK)])
def test_a_call_is_taken_back_only_for_a_real_doubt(chance, response):
    assert decide(SURE_FOUL._replace(fault=chance, was_called=True)) is response


@pytest.mark.parametrize(("chance", "response"), [(0.01, Response.ASK), (0.001, Response.QUIET)])
def test_a_question_is_withdrawn_only_once_the_play_is_cleared(chance, response):
    assert decide(LEGAL._replace(fault=chance, was_asked=True)) is response


@pytest.mark.parametrize(
    ("doubt", "response"),
    [
        ({}, Response.QUIET),
        ({"fault": 0.01}, Response.QUIET),
        ({"fault": 0.05}, Response.ASK),
        ({"moves": 0.6, "position": 0.6}, Response.ASK),
        ({"position": 0.6}, Response.MARK),
        ({"weaknesses": frozenset({Weakness.UNPROVEN})}, Response.MARK),
        ({"fault": 0.1, "position": 0.9, "weaknesses": frozenset({Weakness.AFTER_GAP})}, Response.MARK),
    ],
)
def test_a_legal_play_is_asked_about_for_a_doubt_of_its_own_and_marked_for_any_other(doubt, response):
    assert decide(LEGAL._replace(**doubt)) is response
