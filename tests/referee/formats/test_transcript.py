from referee import Match
from referee import events as ev
from referee.formats.transcript import transcript
from referee.messages import Message, message_of


def test_a_question_keeps_its_code():
    asked = Message("question.footage_ended", "Who won?")
    match = Match().add(ev.Noted("It ends."))
    match = match.add(ev.Asked(asked.text, (ev.Choice("Nobody"),), about=0))

    [question] = transcript(match)["questions"]

    assert (question["text"], message_of(question["text"]).code) == ("Who won?", "question.footage_ended")
