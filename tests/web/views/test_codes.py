"""The keys that let scripts decide without reading a sentence."""

import json
import re


def test_the_ruling_page_is_given_each_layout_with_the_slots_of_lights_points(site):
    case = json.loads(re.search(r"data-case='([^']*)'", site.get("/ruling").text)[1])

    assert [(each["near"], each["home_right"], each["slots"][::23]) for each in case["layouts"]] == [
        (0, True, [12, 11]),
        (0, False, [23, 0]),
        (1, False, [0, 23]),
        (1, True, [11, 12]),
    ]


def test_each_tag_has_a_code(site):
    site.start()
    site.play("31 8/5 6/4")

    line = site.entries[0]
    assert (line["tags"], line["marks"]) == (["illegal"], [{"code": "illegal", "text": "illegal"}])


def test_only_a_roll_that_awaits_its_play_is_not_played(site):
    site.start()
    site.play("31 8/5 6/5", "64")

    assert [site.open(entry)["is_played"] for entry in site.entries] == [True, False]


def test_the_confirmation_of_a_legal_play_is_a_note_but_no_warning(site):
    site.start()
    site.play("31 8/5 6/5", "64 24/18")

    legal, illegal = map(site.open, site.entries)

    assert (legal["notes"], legal["warnings"]) == ([legal["confirmation"]], [])
    assert illegal["warnings"] == illegal["notes"] != []


def test_a_default_name_is_not_a_given_one(site):
    match_id = site.start(names=["", "Bob"])

    assert site.get(f"/api/matches/{match_id}").json["settings"]["given_names"] == ["", "Bob"]


def test_review_is_given_the_line_of_a_game_in_progress(site):
    match_id = site.start()
    site.play("31")

    line = site.get(f"/api/matches/{match_id}").json["unfinished_line"]
    assert (line["key"], line["text"]) == ("result-1", "not finished")
