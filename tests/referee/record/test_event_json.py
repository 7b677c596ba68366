import json

import pytest

from referee import Player, Reason, Roll, Verdict
from referee import events as ev
from referee.messages import Message, message_of
from referee.record.event_json import event_from_json, settings_from_json, to_json

DAMAGE = (ValueError, LookupError, TypeError)
NESTED = Message(
    "test.nested",
    "{player} has {count} of {share:.0%}: {faults:and}",
    player="{Zoë}",
    count=2,
    share=0.5,
    faults=(Reason.COCKED.message, Message.verbatim("the lamp")),
)


def stored(value):
    return json.loads(json.dumps(to_json(value)))


def test_words_stay_a_plain_string_with_their_code_and_values_beside_them():
    note = ev.Noted(Message("test.note", "{player} left", player="Zoë").text)

    assert stored(note) == {
        "type": "Noted",
        "sentence": "Zoë left",
        "messages": {"sentence": {"code": "test.note", "values": {"player": "Zoë"}}},
    }


def test_a_message_comes_back_with_the_messages_inside_it():
    message = event_from_json(stored(ev.Noted(NESTED.text))).message

    assert (message, str(message)) == (NESTED, str(NESTED))
    assert str(message.values["faults"][0]) == "A die is cocked: throw again."


def test_every_field_of_words_keeps_its_message_however_deep_it_lies():
    thrown = ev.Thrown(None, (3, 1), Verdict.INVALID, None, NESTED.text, stray=NESTED.text)
    asked = ev.Asked(NESTED.text, (ev.Choice(NESTED.text, {0: (thrown,)}),), 0)

    corrected = event_from_json(stored(ev.Corrected({1: (asked,)}, NESTED.text)))

    (asked,) = corrected.replacements[1]
    (thrown,) = asked.choices[0].replacements[0]
    holders = (corrected, asked, asked.choices[0], thrown)
    assert [*(each.message for each in holders), message_of(thrown.stray)] == [NESTED] * 5


def test_an_event_keeps_the_words_that_it_was_stored_with():
    body = stored(ev.Noted(NESTED.text)) | {"sentence": "Worded {otherwise}."}

    assert (event_from_json(body).sentence, event_from_json(body).message) == ("Worded {otherwise}.", NESTED)


@pytest.mark.parametrize("reason", Reason)
def test_a_call_stored_with_no_code_gets_that_of_its_reason(reason):
    body = {"type": "Thrown", "player": 0, "values": [3, 1], "verdict": "invalid"}

    assert event_from_json(body | {"sentence": str(reason.message)}).message == reason.message


@pytest.mark.parametrize(
    ("words", "subject"),
    [
        ("Zoë may not double. This is the Crawford game, which is played without the cube.", "cube"),
        ("Check the set-up: cubist's 7 point has 1 and should have none.", "set_up"),
        ("Line 3 comes after the end of the game.", ""),
    ],
)
def test_a_note_stored_with_no_code_gets_its_subject(words, subject):
    note = event_from_json({"type": "Noted", "sentence": words})

    assert (note.sentence, note.message.subject) == (words, subject)


@pytest.mark.parametrize(
    "change",
    [
        {"player": 2},
        {"player": None},
        {"roll": 31},
        {"roll": "71"},
        {"t": "noon"},
        {"new": 1},
        {"type": "New"},
    ],
)
def test_a_wrong_or_unknown_field_is_refused(change):
    with pytest.raises(DAMAGE):
        event_from_json(stored(ev.Rolled(Player.DARK, Roll(3, 1))) | change)


def test_a_name_that_is_not_valid_unicode_comes_back():
    settings = ev.Settings(names=("Zo\udceb", "Dark"), tags={"\udceb": "\udceb"})

    assert settings_from_json(stored(settings)) == settings
