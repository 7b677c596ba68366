"""How much of a record was seen, and checking it, through the routes."""

from dataclasses import replace

import pytest

from referee import Match, Player, Roll, Settings, parse_play
from referee import events as ev

LIGHT, DARK = Player


def seen(t, player, dice, play, **roll):
    rolled = ev.Rolled(player, Roll(*map(int, dice)), t=t, **roll)
    return rolled, ev.Played(player, parse_play(play), t=t + 4)


CLEAN = (*seen(0, LIGHT, "31", "8/5 6/5"), *seen(10, DARK, "42", "8/2"), *seen(20, LIGHT, "65", "24/13"))
CUT_OFF = ev.Warned(ev.WarningCode.CUT_OFF, 30.0, t=8.0)
MENDED = {3: (ev.Played(DARK, parse_play("8/4 6/4"), t=14.0),)}
WHICH_PLAY = ev.Asked("Which play?", (ev.Choice("As read"), ev.Choice("The point", MENDED)), about=3, t=15.0)


class Checker:
    """Match 1, used as Review and the walk use it."""

    def __init__(self, site, events, **settings):
        self.site = site
        site.matches.keep(Match(Settings(names=("Ann", "Bob"), **settings)).add(*events))

    @property
    def walk(self):
        return self.site.get("/api/matches/1/check").json

    @property
    def review(self):
        return self.site.get("/api/matches/1").json

    @property
    def lines(self):
        return self.review["games"][0]["entries"]

    def stop(self, key):
        return self.site.get(f"/api/matches/1/check/{key}").json

    def post(self, body):
        return self.site.post("/api/matches/1/actions", json=body)

    def act(self, action, **details):
        return self.post({"revision": self.review["revision"], "action": action, **details})

    def compare(self, *score):
        return self.site.post("/api/matches/1/score-comparison", json={"score": score}).json


def test_clean_record_has_nothing_to_say_and_nowhere_to_stop(site):
    walk = Checker(site, CLEAN).walk

    assert [walk[key] for key in ("summary", "warnings", "doubts", "stops", "obstacle")] == [
        None,
        [],
        {},
        [],
        None,
    ]


def test_warning_leads_to_its_first_turn_and_no_turn_under_it_is_seen(site):
    checker = Checker(site, (*CLEAN, CUT_OFF))

    cause = "Part of the board was cut off."
    assert checker.review["warnings"] == [
        {"code": "cut_off", "t": 8, "until": 30, "text": cause, "entry": "play-2"}
    ]
    assert [line["origin"] == "seen" for line in checker.lines] == [True, False, False]
    assert checker.lines[1]["doubt"] == {"code": "warned", "text": cause}
    assert checker.review["summary"] == "2 turns of 3 are in doubt."


def test_suspected_play_is_called_illegal_only_once_it_is_confirmed(site):
    checker = Checker(site, (*seen(10, LIGHT, "31", "8/5"), CUT_OFF))
    page = "/matches/1/entries/play-0/ruling.html"
    assert checker.lines[0]["tags"] == ["may be illegal"]
    assert "This turn is in doubt" in site.get(page).text
    assert "Illegal." not in site.get(page).text

    checker.act("confirm", entry="play-0")

    assert checker.lines[0]["tags"] == ["illegal"]
    assert "in doubt" not in site.get(page).text


def test_settled_turn_stays_in_the_walk_as_progress(site):
    checker = Checker(site, (*CLEAN, CUT_OFF))

    checker.post(checker.stop("play-2")["agree"]["action"])

    assert [(stop["key"], stop["is_settled"]) for stop in checker.walk["stops"]] == [
        ("play-2", True),
        ("play-4", False),
    ]


def test_option_drawn_before_another_phones_tap_is_refused(site):
    checker = Checker(site, (*CLEAN, CUT_OFF))
    stop = checker.stop("play-2")

    checker.post(stop["others"][0]["action"])

    assert checker.post(stop["agree"]["action"]).status_code == 409


def test_questions_answers_come_first_without_the_one_that_changes_nothing(site):
    checker = Checker(site, (*CLEAN, WHICH_PLAY))
    stop = checker.stop("play-2")
    assert "As read" not in [option["label"] for option in stop["others"]]

    checker.post(stop["others"][0]["action"])

    assert (checker.lines[1]["text"], checker.walk["obstacle"]) == ("8/4 6/4", None)


def test_question_about_a_result_is_a_stop_that_can_be_left_unanswered(site):
    who_won = ev.Asked("Who won?", (ev.Choice("Nobody knows"),), about=6, t=40.0)
    checker = Checker(site, (*CLEAN, ev.Ended(None, t=40.0), who_won))
    (stop,) = checker.walk["stops"]

    checker.post(checker.stop(stop["key"])["others"][-1]["action"])

    assert (stop["key"], checker.walk["obstacle"]) == ("result-1", None)


def test_match_with_a_doubt_or_another_score_is_not_checked(site):
    checker = Checker(site, (*CLEAN, WHICH_PLAY))
    assert checker.act("check", score=[0, 0]).json["code"] == "check.doubts"

    checker.act("confirm", entry="play-2")

    assert checker.act("check", score=[1, 0]).json["code"] == "check.scores_differ"


def test_edit_warns_that_it_takes_the_check_away_and_review_then_says_so(site):
    checker = Checker(site, CLEAN)
    checker.act("check", score=[0, 0], event="Club night", date="2026-03-01")
    assert checker.review["checked"]
    assert checker.review["details"] == {"date": "2026.03.01", "event": "Club night"}
    edit = {"entry": "play-2", "play": "8/4 6/4"}
    assert "no longer be marked as checked" in checker.act("correct", ask_first=True, **edit).json["reach"][0]

    checker.act("correct", **edit)

    assert not checker.review["checked"]
    assert checker.review["summary"] == "This record is no longer marked as checked."


@pytest.mark.parametrize("action", [{"action": "confirm"}, {"action": "correct", "play": "8/4 6/4"}])
def test_edit_sent_again_is_accepted_and_recorded_once(site, action):
    checker = Checker(site, (*CLEAN, CUT_OFF))

    first, second = (checker.act(entry="play-2", ask_first=True, **action) for _ in range(2))

    assert (second.status_code, second.json) == (200, first.json)


def test_difference_is_traced_to_the_resigned_game_that_explains_it(site):
    again = [replace(event, t=event.t + 100) for event in CLEAN]
    passed = (ev.Doubled(DARK, t=130.0), ev.Passed(LIGHT, t=131.0))
    checker = Checker(site, (*CLEAN, ev.Resigned(DARK, t=40.0), *again, *passed))

    first, second = checker.compare(2, 1)["games"]
    checker.post(first["mend"]["action"])

    assert (second["mend"], second["hint"]) == (None, None)
    assert checker.compare(2, 1)["agrees"]


def test_difference_in_a_game_that_was_played_out_points_to_the_cube(site):
    checker = Checker(site, (*CLEAN, ev.Doubled(DARK), ev.Passed(LIGHT)))

    (game,) = checker.compare(0, 2)["games"]

    assert game["mend"] is None
    assert "if Bob won 2 here" in game["hint"]


def test_silent_match_is_not_walked_through_while_it_lasts(site):
    checker = Checker(site, (*CLEAN, CUT_OFF, WHICH_PLAY), silent=True)

    assert checker.walk["stops"] == []
    assert "once it is over" in checker.walk["obstacle"]
    assert checker.stop("play-2")["code"] == "silence.no_rulings"


def test_game_after_the_match_was_won_is_marked_and_the_length_is_suspected(site):
    game = (*CLEAN, ev.Resigned(DARK))
    checker = Checker(site, (*game, *game), length=1)

    counted, beyond = checker.review["games"]

    assert [{*line["tags"]} for line in counted["entries"]] == [set()] * 4
    assert all("not counted" in line["tags"] for line in beyond["entries"])
    assert "length" in checker.compare(1, 1)["hints"][0]


def test_question_on_the_cube_is_answered_in_its_own_words(site):
    doubled = {4: (ev.Doubled(LIGHT, t=18.0), ev.Took(DARK, t=19.0), CLEAN[4])}
    turned = ev.Asked("Was it turned?", (ev.Choice("No"), ev.Choice("Yes", doubled)), about=4, t=25.0)

    stop = Checker(site, (*CLEAN, turned)).stop("play-4")

    assert (stop["agree"], [option["label"] for option in stop["others"]][:2]) == (None, ["No", "Yes"])


def test_gap_is_offered_the_turn_that_fills_it(site):
    after = Match(Settings()).add(*CLEAN[:4]).seen_by(DARK)
    checker = Checker(site, (*CLEAN[:2], ev.Gap(DARK, after, t=15.0)))
    stop = checker.stop("gap-2")

    checker.post(stop["others"][0]["action"])

    assert stop["agree"]["label"] == "Leave the gap"
    assert (checker.lines[1]["text"], checker.walk["obstacle"]) == ("8/2", None)
