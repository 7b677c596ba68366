from referee import Roll
from referee import events as ev
from tableside.analysis.questions import asked
from tableside.analysis.resignations import resignations
from tests.referee.record.test_decisions import DARK, LIGHT, OPENING, decide, two_nil


def test_the_analysis_rates_each_turn_at_its_own_score_and_no_forfeit():
    played = two_nil().add(*OPENING)
    match = decide(played, ev.Penalised(LIGHT, 2)).add(ev.Rolled(DARK, Roll(2, 1)), ev.Forfeited(DARK))

    assert [question.away for *_, question in asked(match)] == [(5, 5), (3, 5), (3, 3)]
    assert [each.game.number for each in resignations(match)] == [1]
