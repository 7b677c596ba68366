"""What the follower says is made of messages, and does not depend on their words."""

from referee import events as ev
from referee.follow import FOOTAGE_ENDED
from referee.record.match import Match
from referee.rules.position import Position
from tests.following import DARK, LIGHT, move, opened, seated, turn
from tools.sightings.table import SimulatedTable


def test_the_end_of_the_footage_is_asked_about_once_under_its_code():
    table = opened()
    table.finish()

    (question,) = table.finish().questions

    assert question.event.message.code == FOOTAGE_ENDED
    assert {choice.message.code for choice in question.event.choices} == {
        "choice.unfinished",
        "choice.won",
    }


def test_notes_about_the_set_up_have_that_subject():
    table = seated()
    table.rearrange(Position.of({24: 2, 13: 5, 8: 3, 6: 4, 5: 1}, {24: 2, 13: 5, 8: 3, 6: 5}))
    table.wait()
    table.rearrange(Position.start())
    table.wait()

    notes = [event.message for event in table.match.events if isinstance(event, ev.Noted)]

    assert [note.code for note in notes] == ["set_up.wrong", "set_up.right"]
    assert str(notes[0]) == (
        "Check the set-up: Light's 5 point has 1 and should have none; "
        "Light's 6 point has 4 and should have 5."
    )


def test_a_players_name_does_not_make_a_question_one_about_the_cube():
    def choices(name):
        table = SimulatedTable(Match(ev.Settings(names=("Light", name))))
        table.wait()
        table.throw_opening(3, 1)
        move(table, LIGHT, "8/5 6/5")
        table.lift()
        table.throw(DARK, 6, 5)
        table.blackout = True
        move(table, DARK, "24/18 13/9")
        table.wait(3)
        table.blackout = False
        table.wait()
        table.lift(3)
        turn(table, LIGHT, "42", "8/4 6/4")
        (question,) = table.match.questions
        return [choice.label for choice in question.event.choices]

    assert choices("Ice cube") == choices("Dark")
