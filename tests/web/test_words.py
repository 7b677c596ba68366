import json
import re
from datetime import date

import pytest
from flask import render_template_string

from referee import Roll
from referee.messages import Message
from referee.record.event_json import message_from_json, to_json
from referee.rules.roll_names import roll_name
from tests.translated import add_language
from tests.web.conftest import site_in
from web import languages
from web.words import LANGUAGE_COOKIE

IN_TURKISH = {"Accept-Language": "tr-TR,tr;q=0.9,en;q=0.8"}
TURKISH = languages.languages_in(languages.FOLDER)["tr"]


def language_of(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1]


def shape(value):
    if isinstance(value, dict):
        return {
            key: each if key in ("code", "stage", "action") else shape(each) for key, each in value.items()
        }
    return [*map(shape, value)] if isinstance(value, list) else str if isinstance(value, str) else value


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("", "en"),
        ("*", "en"),
        ("TR", "tr"),
        ("tr-CY, en;q=0.5", "tr"),
        ("en-GB, tr;q=0.5", "en"),
        ("xx, tr;q=0.5, en;q=0.4", "tr"),
        ("tr;q=0", "en"),
        ("../tr;;q=,", "en"),
    ],
)
def test_a_page_is_in_the_first_language_of_the_browser_that_there_is(site, accepted, tag):
    response = site.get("/setup", headers={"Accept-Language": accepted})

    assert language_of(response) == response.headers["Content-Language"] == tag
    assert "Accept-Language" in response.vary


def test_the_switch_overrules_the_browser_and_the_address_overrules_the_switch(site):
    site.client.set_cookie(LANGUAGE_COOKIE, "en")
    assert language_of(site.get("/setup", headers=IN_TURKISH)) == "en"
    assert language_of(site.get("/scoreboard?overlay&language=tr")) == "tr"
    assert site.client.get_cookie(LANGUAGE_COOKIE).value == "en"
    assert site.client.get_cookie(LANGUAGE_COOKIE).max_age == 365 * 24 * 3600


def test_a_chosen_language_that_is_gone_is_passed_over(site):
    site.client.set_cookie(LANGUAGE_COOKIE, "xx")
    assert language_of(site.get("/setup", headers=IN_TURKISH)) == "tr"


def test_the_switch_says_that_the_turkish_is_a_models(site):
    assert "Türkçe is model-translated, and has not been read by a native speaker." in site.get("/setup").text


def test_only_words_change_with_the_language(site):
    match_id = site.start(names=["Ayşe", "İlker"])
    site.play("31 8/5 6/5", "65 13/8")

    english, turkish = (site.get("/api/table", headers=each).json["match"] for each in ({}, IN_TURKISH))

    assert english["call"]["title"] == "Illegal play by İlker"
    assert turkish["call"]["title"] == "İlker kural dışı oynadı"
    assert shape(english) == shape(turkish)
    for kind in ("mat", "csv", "json"):
        path = f"/matches/{match_id}/export.{kind}"
        assert site.get(path, headers=IN_TURKISH).data == site.get(path).data


def test_a_saved_ruling_is_in_the_language_of_who_saves_it(site):
    match_id = site.start(names=["Ayşe", "İlker"])
    site.play("31 8/5 6/5", "65 13/8")

    page = site.get(f"/matches/{match_id}/entries/{site.entries[-1]['key']}/ruling.html", headers=IN_TURKISH)

    assert language_of(page) == "tr"
    assert "Ayşe ve İlker" in page.text
    assert "iki zar da oynanmalı" in page.text


def test_an_error_keeps_its_code_and_gets_a_dotted_capital_i(site):
    refused = site.post("/api/position", json={"text": "?"}, headers=IN_TURKISH).json
    assert refused["code"] == site.post("/api/position", json={"text": "?"}).json["code"]
    assert "pozisyon olarak okunamıyor" in refused["error"]
    assert TURKISH.format_field("iki zar", "cap") == "İki zar"


def test_what_was_entered_in_turkish_is_stored_for_every_language(tmp_path):
    with site_in(tmp_path) as site:
        site.client.set_cookie(LANGUAGE_COOKIE, "tr")
        match_id = site.start(names=["Ayşe", "İlker"])
        site.play("31 8/5 6/5", "65 24/13")
        site.act("strike", entry=site.entries[-1]["key"])

    with site_in(tmp_path) as site:
        steps = [
            site.get(f"/api/matches/{match_id}", headers=each).json["last_edit"] for each in ({}, IN_TURKISH)
        ]

    assert [step["what"] for step in steps] == [
        "striking İlker's 6-5 from game 1",
        "1. oyunda 6-5 hamlesi (İlker) için silme işlemi",
    ]


def test_a_stored_message_whose_values_no_longer_fit_keeps_its_words():
    stored = to_json(Message("headline.to_roll", "{name} to roll", name="Ann"))
    assert TURKISH.words(message_from_json(stored)) == "Ann to roll"


def test_numbers_lists_and_dates_follow_the_language():
    template = Message("test.figures", "{a:,} {b:.1f} {c:.0%} {d:or}", a=1200, b=2.5, c=0.25, d=(1, 2, 3))

    assert str(template) == "1,200 2.5 25% 1, 2 or 3"
    assert TURKISH.words(template) == "1.200 2,5 %25 1, 2 veya 3"
    assert TURKISH.day(date(2026, 2, 3)) == "3 Şub 2026"


def test_each_of_the_21_rolls_has_its_own_name_whichever_die_comes_first():
    names = {(a, b): TURKISH.words(roll_name(Roll(a, b))) for a in range(1, 7) for b in range(1, 7)}

    assert len(set(names.values())) == 21
    assert [names[die, die] for die in range(1, 7)] == [
        "hep yek",
        "dubara",
        "düse",
        "dört cihar",
        "dübeş",
        "düşeş",
    ]
    assert names[5, 6] == names[6, 5] == "şeş beş"
    assert str(roll_name(Roll(5, 6))) == "six five"


def test_one_file_adds_a_language_with_its_own_plural_rule(site, tmp_path, monkeypatch):
    add_language(tmp_path, monkeypatch, "pl", lambda english, form: f"{form}:{english}")
    polish = languages.languages_in(tmp_path)["pl"]
    points = [Message.counted("play.checkers", "", "", count=count) for count in (1, 22, 112)]

    page = site.get("/setup", headers={"Accept-Language": "pl"}).text

    assert ">Polski<" in page
    assert ">0:Menu<" in page
    assert [polish.words(each) for each in points] == ["0:1 checker", "1:22 checkers", "2:112 checkers"]
    for_scripts = json.loads(re.search(r'id="words".*?>(.*?)</script>', page)[1])
    assert for_scripts["words"]["{count} pip"][for_scripts["forms"][122]] == "1:{count} pips"


def test_neither_a_value_nor_a_translation_can_write_markup(site, tmp_path, monkeypatch):
    add_language(tmp_path, monkeypatch, "el", lambda english, form: f'</script><img src="x">{english}')
    site.start(names=["<b>{names}", "<videos>"])

    page = site.get("/setup", headers={"Accept-Language": "el"}).text

    assert '<img src="x"' not in page
    assert "<b>&lt;b&gt;{names} και &lt;videos&gt;</b>" in page


def test_a_link_in_a_sentence_gets_its_address_from_the_template(site):
    template = '{{ _("Open <page>{name}</page>", page=link("/a?b&c"), name="<page>") }}'
    with site.app.test_request_context():
        assert render_template_string(template) == 'Open <a href="/a?b&amp;c">&lt;page&gt;</a>'
