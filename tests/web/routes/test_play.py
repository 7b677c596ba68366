import threading

import pytest

from referee.events import Asked
from referee.sighting import Lie, Seat
from tests.scripted import board, die, throw

LIGHT, DARK = 0, 1


def labels(buttons):
    return [button["label"] for button in buttons]


def test_with_no_match_the_first_page_is_the_set_up(site):
    assert site.get("/").location == "/setup"


def test_higher_opening_die_starts_and_a_tie_is_thrown_again(site):
    site.start()

    site.play("44")
    assert site.match["call"]["sentence"] == "Both threw 4."
    site.play("25")

    assert (site.match["headline"], site.match["call"]) == ("Dark to play 5-2", None)


def test_legal_play_is_confirmed_and_counted(site):
    site.start()

    site.play("31 8/5 6/5")

    assert site.match["remark"] == "Light: 8/5 6/5 is a legal play of 3-1."
    assert (site.match["headline"], site.match["pips"]) == ("Dark to roll", [163, 167])


def test_illegal_play_can_be_replayed(site):
    site.start()
    site.play("31 8/5")
    assert site.match["call"]["title"] == "Illegal play by Light"
    assert labels(site.match["call"]["actions"]) == ["Take it back", "It stands"]

    site.act("replay")

    assert (site.match["headline"], site.match["pips"]) == ("Light to play 3-1", [167, 167])


def test_illegal_play_that_stands_is_recorded_as_it_happened(site):
    site.start()
    site.play("31 8/5")

    site.act("stand")

    assert (site.match["call"], site.match["pips"]) == (None, [164, 167])
    assert [(entry["text"], entry["tags"]) for entry in site.entries] == [("8/5", ["illegal"])]


def test_house_rules_can_forbid_letting_it_stand(site):
    site.start(rules={"illegal_plays": "replay"})

    site.play("31 8/5")

    assert labels(site.match["call"]["actions"]) == ["Take it back"]
    assert site.attempt("stand").status_code == 422


def test_taken_double_and_resigned_gammon_score_four(site):
    site.start()
    site.play("31 8/5 6/5")

    site.act(**site.match["cube_actions"][0]["action"])
    assert labels(site.match["cube_actions"]) == ["Take", "Pass"]
    site.act("take", player=LIGHT)
    assert site.match["cube_actions"] == []
    site.act("resign", player=DARK, win=2)

    assert (site.match["score"], site.match["terms"]) == ([4, 0], ["Match to 5", "Game 2 · Crawford"])


def test_beaver_is_offered_only_for_money(site):
    site.start(length=0, rules={"beavers": True})
    site.play("31 8/5 6/5")

    site.act("double", player=DARK)

    assert labels(site.match["cube_actions"]) == ["Take", "Pass", "Beaver"]


def test_match_ends_from_the_score_it_started_at(site):
    site.start(score=[4, 2], post_crawford=True)
    site.play("31 8/5 6/5")

    site.act("resign", player=DARK, win=1)

    assert (site.match["phase"], site.match["headline"]) == ("over", "Light wins the match")


def test_undo_takes_back_the_last_entry(site):
    site.start()
    site.play("31 8/5 6/5")

    site.act("undo")

    assert site.match["headline"] == "Light to play 3-1"


def test_two_phones_tapping_at_once_make_one_event(site):
    site.start(mode="rolls_only")
    tap = {"revision": 0, "action": "roll", "player": LIGHT, "dice": [6, 5]}
    together, answers = threading.Barrier(2), []

    def phone():
        together.wait()
        answers.append(site.app.test_client().post("/api/matches/1/actions", json=tap).status_code)

    phones = [threading.Thread(target=phone) for _ in range(2)]
    for thread in phones:
        thread.start()
    for thread in phones:
        thread.join()

    assert (sorted(answers), len(site.entries)) == ([200, 409], 1)


def test_cocked_die_is_called_with_its_photo_and_can_be_overruled(site):
    site.start(mode="tapped_plays")
    site.see(board())
    site.play("13 8/5 6/5")

    site.see(throw(6, 5, lie=Lie.COCKED))

    call = site.match["call"]
    assert (call["title"], call["sentence"]) == ("Throw again", "A die is cocked.")
    assert site.get(call["photo"]).data.startswith(b"\xff\xd8")
    site.act(**call["actions"][0]["action"])
    assert site.match["headline"] == "Light to play 6-5"


def test_valid_roll_goes_to_the_referee_unaided(site):
    site.start(mode="tapped_plays")

    site.see(board(), board(die(2, Seat.NEAR, 0.5), die(6, Seat.FAR, 0.5)))

    assert site.match["headline"] == "Dark to play 6-2"


def test_doubt_is_answered_in_one_tap(site):
    site.start(mode="rolls_only")
    site.see(board(), throw(4, 1, chance=0.6))
    (question,) = site.match["questions"]

    site.act("answer", question=question["id"], choice=question["choices"].index("5-1"))

    assert question["photo"]
    assert (site.match["headline"], site.match["questions"]) == ("Light threw 5-1", [])


def test_rolls_only_names_the_roller_by_the_half(site):
    site.start(mode="rolls_only")

    site.see(board(), throw(6, 5, Seat.NEAR), board(), throw(2, 2, Seat.FAR))

    assert [(entry["player"], entry["dice"]) for entry in site.entries] == [(LIGHT, "6-5"), (DARK, "2-2")]
    assert site.match["board"] is None


def test_silent_match_gives_no_calls_counts_or_hints(site):
    site.start(silent=True)

    site.play("31 8/5")

    match, (entry,) = site.match, site.entries
    assert (match["call"], match["pips"], match["remark"], entry["tags"]) == (None, None, "", [])
    assert (site.open(entry)["notes"], site.open(entry).get("plays")) == ([], None)
    assert site.get("/api/scoreboard").json["match"]["pips"] is None


def test_silent_match_shows_what_it_recorded_once_it_is_over(site):
    site.start(silent=True, length=1)
    site.play("31 8/5")

    site.act("resign", player=DARK, win=1)

    assert site.entries[0]["tags"] == ["illegal"]


def test_names_and_mode_can_change_in_mid_match(site):
    site.start()

    site.act("adjust", names=["Player 1", "Player 2"], mode="tapped_plays", silent=False)

    assert (site.match["names"], site.match["mode"]) == (["Player 1", "Player 2"], "tapped_plays")


def test_scoreboard_carries_no_photos_or_questions(site):
    site.start(mode="rolls_only")
    site.see(board(), throw(4, 1, chance=0.6))

    shown = site.get("/api/scoreboard").text

    assert "Light threw 4-1" in shown
    assert "photo" not in shown
    assert "question" not in shown


@pytest.mark.parametrize(
    ("action", "details", "status", "words"),
    [
        ("play", {"player": LIGHT, "play": "eight to five"}, 422, "write a play like"),
        ("play", {"player": LIGHT, "play": "7/4 7/6"}, 422, "checker"),
        ("play", {"player": DARK, "play": "8/5 6/5"}, 422, "no roll to play"),
        ("play", {"player": 2, "play": "8/5"}, 400, "value 2 - at `$.player`"),
        ("roll", {"player": DARK, "dice": [7, 1]}, 422, "1 to 6"),
        ("roll", {"player": DARK, "dice": "31"}, 400, "Expected `array`, got `str` - at `$.dice`"),
        ("opening", {"dice": [3, 1]}, 422, "opening roll"),
        ("double", {"player": LIGHT}, 422, "before the roll"),
        ("overrule", {}, 422, "no throw"),
        ("answer", {"question": 0, "choice": 0}, 422, "no longer open"),
        ("correct", {"entry": "play-99", "play": "8/4"}, 404, "no longer in the record"),
        ("correct", {"entry": "play-0"}, 400, "cannot be changed"),
        ("shout", {}, 400, "'shout' - at `$.action`"),
    ],
)
def test_bad_entry_is_refused_in_a_sentence_and_changes_nothing(site, action, details, status, words):
    site.start()
    site.play("31")

    response = site.attempt(action, **details)

    assert (response.status_code, site.match["revision"]) == (status, 1)
    assert words in response.json["error"]


@pytest.mark.parametrize(
    "settings",
    [
        {"length": -1},
        {"length": 1000},
        {"length": "5"},
        {"score": [5, 0]},
        {"names": ["Same", "same"]},
        {"names": ["x" * 101, ""]},
        {"names": ["\ud800", ""]},
        {"mode": "psychic"},
        {"rules": {"cube": "yes"}},
        {"rules": {"automatic_doubles": 99}},
        {"rules": []},
    ],
)
def test_impossible_settings_start_no_match(site, settings):
    response = site.post("/api/matches", json={"names": ["", ""], "length": 5, **settings})

    assert response.status_code in (400, 422)
    assert (site.match, site.matches.listing()) == (None, [])


@pytest.mark.parametrize("body", ["", "{", "[]", "[" * 15_000])
def test_body_that_is_no_json_object_is_refused(site, body):
    assert site.post("/api/matches", data=body, content_type="application/json").status_code == 400


def test_play_that_only_looks_illegal_is_asked_about_and_not_called(site):
    site.start()
    site.play("31 8/5")

    site.matches.change(1, 2, lambda match: match.add(Asked("Was it 8/5?", (), about=1)))

    assert (site.match["call"], site.match["remark"]) == (None, "There is a question about Light's turn.")
