import pytest

from tests.translated import MARK, is_marked
from tools.translations.bypasses import bypasses, in_python, in_style_sheet, in_template
from tools.translations.script_words import in_script

CLASSES = {"notice", "bad"}


def test_no_words_bypass_the_catalogue():
    assert list(bypasses()) == []


@pytest.mark.parametrize(
    "template",
    [
        "<p>Play on</p>",
        "<p>{{ count }} pips</p>",
        '<button aria-label="close"></button>',
        '<input placeholder="{{ "name" }}">',
        '<p>{{ "legal" if is_legal else _("illegal") }}</p>',
        '<p>{{ names | join(" and ") }}</p>',
        '<p>{{ name ~ " wins" }}</p>',
        '{{ tick("cube", "Doubling cube") }}',
        '{{ _("{name} wins {what}", name=name, what="gammon") }}',
        '{{ _("{name} wins") }}',
        "{{ _(label) }}",
        "{% trans %}Play on{% endtrans %}",
    ],
)
def test_a_template_may_not_write(template):
    assert list(in_template(template))


@pytest.mark.parametrize(
    "script",
    [
        'const label = "Close";',
        'const label = isOver ? "game over" : _("Play on");',
        'el("p", { class: "notice" }, "seen");',
        'button("undo", undo);',
        'el("img", { alt: "board" });',
        'node.textContent = "saved";',
        "const text = `${count} pips`;",
        'const text = `${_("Game")} ${isOver ? "Over" : ""}`;',
        '_("{name} wins {what}", { name, what: "gammon" });',
        "_(`Game ${number}`);",
        "_(label);",
        '_("Game " + number);',
    ],
)
def test_a_script_may_not_write(script):
    assert list(in_script(script, CLASSES))


def test_a_scripts_classes_selectors_keys_and_codes_are_not_words():
    script = """
        say(_("Saved."), "notice bad");
        el("p", { class: "soft small" }, state === "done" && ngettext("{count} pip", "{count} pips", pips));
        if (event.key === "Enter" && !isWithin(event, "button, a")) $("#entry input").focus();
    """
    assert list(in_script(script, CLASSES)) == []


def test_a_style_sheet_may_write_signs_but_no_words():
    sheet = 'a::after { content: "✕"; } b::after { justify-content: end; content: "Waiting"; }'
    assert list(in_style_sheet(sheet)) == ["Waiting"]


@pytest.mark.parametrize(
    "value",
    ['"gammon"', '"won" if has_won else name', 'f"game {number}"', '" and ".join(names)', "str(Message())"],
)
def test_english_may_not_be_a_messages_value(value):
    assert list(in_python(f'Message("a.b", "{{x}}", x={value})', makes_pages=False))


@pytest.mark.parametrize("source", ['CallJson(title="Illegal play")', 'Message.verbatim("no move")'])
def test_a_page_may_not_be_given_plain_english(source):
    assert list(in_python(source, makes_pages=True))


def test_a_word_with_no_mark_is_found_on_a_page_in_the_pseudo_language():
    assert is_marked(f"Ann wins{MARK} 2 with{MARK} bar/20 13/8*")
    assert not is_marked(f"Ann wins{MARK} 2 (gammon)")
