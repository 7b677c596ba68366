import ast
import copy
import pickle
import re
from collections import defaultdict
from string import Formatter

import pytest

from referee.messages import InputError, Message, joined, message_of
from tools.translations.extraction import CHECKOUT, PACKAGES, message_calls

WON = Message("test.won", "{player} wins {points}", player="{Ann}", points=2)


def test_values_stay_text_and_are_never_read_as_a_template():
    assert str(WON) == "{Ann} wins 2"
    assert str(Message.restored(WON.code, WON.values, str(WON))) == "{Ann} wins 2"


def test_messages_are_equal_by_code_and_values_whatever_their_words():
    assert Message.restored(WON.code, WON.values, "Two points to Ann") == WON
    assert Message.restored(WON.code, {**WON.values, "points": 4}, str(WON)) != WON
    assert str(WON) != WON


@pytest.mark.parametrize(
    ("template", "words"),
    [("{x}", "a b c"), ("{x:and}", "a, b and c"), ("{x:or}", "a, b or c"), ("{x:; }", "a; b; c")],
)
def test_a_tuple_is_listed_as_its_format_says(template, words):
    assert str(Message("test.list", template, x=("a", "b", "c"))) == words


def test_a_message_may_hold_others():
    fault = Message("test.fault", "a die is cocked")
    call = Message("test.call", "{fault:cap}.", fault=fault)

    assert str(joined(call, call)) == "A die is cocked. A die is cocked."


@pytest.mark.parametrize(("count", "words"), [(0, "0 points"), (1, "1 point"), (2, "2 points")])
def test_a_count_chooses_the_form(count, words):
    assert str(Message.counted("test.points", "{count} point", "{count} points", count=count)) == words


def test_the_text_of_an_event_is_a_str_that_keeps_its_message_when_copied():
    for text in (WON.text, copy.deepcopy(WON.text), pickle.loads(pickle.dumps(WON.text))):
        assert (text, message_of(text)) == ("{Ann} wins 2", WON)
    assert (message_of("Plain.").code, str(message_of("Plain."))) == ("", "Plain.")


def test_a_refusal_is_a_value_error_whose_text_is_its_words():
    with pytest.raises(ValueError, match="wins 2") as refused:
        raise InputError(WON)

    assert refused.value.message == WON


def written_messages():
    """Where each `Message(...)` stands in the product, with its code, templates and the values given."""
    for package in PACKAGES:
        for path in (CHECKOUT / package).rglob("*.py"):
            for call in message_calls(path.read_text("utf-8")):
                yield f"{path.relative_to(CHECKOUT)}:{call.lineno}", call


def test_every_message_has_literal_words_of_its_own_and_the_values_that_they_name():
    words_by_code, faulty = defaultdict(set), []
    for place, call in written_messages():
        if not all(isinstance(each, ast.Constant) for each in call.args):
            faulty.append(f"{place}: the code or the words are not literal")
            continue
        code, *templates = (each.value for each in call.args)
        words_by_code[code].add(tuple(templates))
        named = {name for words in templates for _, name, _, _ in Formatter().parse(words) if name}
        given = {keyword.arg for keyword in call.keywords}
        if None not in given and not named <= given:
            faulty.append(f"{place}: no value for {named - given}")
        if not re.fullmatch(r"[a-z_]+(\.[a-z0-9_]+)?", code):
            faulty.append(f"{place}: {code} is not subject.name")

    assert words_by_code
    assert faulty == []
    assert {code: words for code, words in words_by_code.items() if len(words) > 1} == {}
