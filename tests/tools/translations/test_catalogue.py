import pytest
from babel.messages import Catalog

from tests.translated import source_catalogue
from tools.translations import catalogue
from web.languages import FOLDER

WINS = "<b>{player}</b> wins {share:.0%}"


def source(english=WINS, file="web/page.html", context=None):
    made = Catalog()
    made.add(english, context=context, locations=[(file, 0)])
    return made


def translated(words, **entry):
    made = source(**entry)
    for each in made:
        each.string = words
    return made


def faults(made, wanted):
    return [fault.partition(":")[0] for fault in catalogue.faults(made, wanted)]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_every_sentence_is_translated(path):
    found = list(catalogue.faults(catalogue.read(path), source_catalogue()))
    assert not found, "\n".join([*found, "Run `python -m tools.translations`, and translate these."])


def test_sentences_are_found_in_python_templates_and_scripts():
    for english, context in (("{player} to roll", "headline.to_roll"), ("Menu", None), ("Go ahead", None)):
        assert source_catalogue().get(english, context)


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("", "not translated"),
        ("<b>{oyuncu}</b> {share:.0%}", "the placeholders differ"),
        ("<b>{player}</b>", "the placeholders differ"),
        ("<b>{player}</b> {share:d}", "the placeholders differ"),
        ("<b>{player.__class__}</b> {share:.0%}", "the placeholders differ"),
        ("<b>{player</b> {share:.0%}", "a brace is unmatched"),
        ("<b>{player} {share:.0%}", "the tags differ"),
    ],
)
def test_a_faulty_translation_is_named(words, fault):
    assert faults(translated(words), source()) == [fault]


def test_a_translation_may_reorder_and_capitalise():
    assert faults(translated("{share:.0%} <b>{player:cap}</b>"), source()) == []


def test_a_sentence_that_the_catalogue_lacks_is_named():
    assert faults(Catalog(), source()) == ["not translated"]


def test_a_sentence_that_scripts_begin_to_use_needs_an_update():
    made = translated("Kapat", english="Close")
    assert faults(made, source("Close", "web/page.js")) == ["used in a new kind of file"]


def test_a_reworded_message_keeps_its_translation_until_that_is_looked_at(tmp_path):
    path, message = tmp_path / "tr.po", {"file": "web/views/calls.py", "context": "call.title"}
    catalogue.write(path, translated("Yeniden atın", english="Throw again", **message))
    reworded = source("Roll again", **message)

    catalogue.update(path, reworded)

    assert catalogue.read(path).get("Roll again", "call.title").string == "Yeniden atın"
    assert faults(catalogue.read(path), reworded) == ["the English has changed"]
