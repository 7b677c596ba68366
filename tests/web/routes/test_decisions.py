import pytest

from tests.web.test_roles import Phone

ACTIONS = "POST /api/matches/<match_id>/actions"
PENALTY = {"action": "penalty", "player": 0, "points": 2, "note": "Late"}
DECISIONS = [
    PENALTY,
    {"action": "forfeit", "player": 0, "note": "Left"},
    {"action": "warn", "player": 0},
    {"action": "break"},
    {"action": "note", "note": "Noisy"},
    {"action": "attend"},
    {"action": "overrule_call"},
    {"action": "take_back", "decision": 0},
]


def decide(site, action, **details):
    body = {"revision": site.match["revision"], "action": action, **details}
    return Phone(site, "director").ask(ACTIONS, site.match["id"], json=body)


def standing(site):
    match = site.get("/api/scoreboard").json["match"]
    return match["score"], match["winner"]


@pytest.fixture
def two_nil(site):
    site.start()
    site.play("31 8/5 6/5")
    site.act("resign", player=1, win=2)
    return site


def test_a_penalty_and_a_forfeit_reach_the_scoreboard(two_nil):
    assert decide(two_nil, **PENALTY).status_code == 200
    assert standing(two_nil) == ([2, 2], None)
    assert decide(two_nil, "forfeit", player=0, note="Left").status_code == 200
    assert standing(two_nil) == ([2, 5], 1)


def test_no_other_key_decides_and_nor_does_the_computer(two_nil):
    revision = two_nil.match["revision"]
    phones = [Phone(two_nil, link) for link in ("table", "camera", "scoreboard")]

    for body in DECISIONS:
        answers = [phone.ask(ACTIONS, json=body | {"revision": revision}) for phone in phones]
        assert [each.status_code for each in (*answers, two_nil.attempt(**body))] == [403, 403, 401, 403]
    assert two_nil.match["revision"] == revision


@pytest.mark.parametrize("points", [0, -2, 6])
def test_a_senseless_penalty_is_refused_with_a_sentence(two_nil, points):
    revision = two_nil.match["revision"]

    refusal = decide(two_nil, **PENALTY | {"points": points})

    assert (refusal.status_code, two_nil.match["revision"]) == (422, revision)
    assert refusal.json["error"] == f"A penalty here is at least 1 point and at most 5, not {points}."


def test_play_may_go_on_while_a_penalty_is_typed_but_a_double_tap_gives_it_once(two_nil):
    opened_at = two_nil.match["revision"]
    two_nil.play("31 8/5 6/5")

    taps = [decide(two_nil, **PENALTY, revision=opened_at).status_code for _ in range(2)]

    assert (taps, standing(two_nil)) == ([200, 409], ([2, 2], None))


def test_only_the_directors_undo_takes_a_decision_back(two_nil):
    two_nil.play("31")
    decide(two_nil, **PENALTY)
    (decision,) = two_nil.match["decisions"]

    assert two_nil.attempt("undo", step=decision["id"]).status_code == 422
    two_nil.act("undo")
    assert standing(two_nil) == ([2, 2], None)
    assert decide(two_nil, "undo").status_code == 200
    assert standing(two_nil) == ([2, 0], None)


def test_only_the_director_changes_the_terms_once_a_penalty_stands(two_nil):
    decide(two_nil, **PENALTY)
    terms = {"names": ["", ""], "length": 5, "score": [2, 0], "ask_first": True}

    assert two_nil.attempt("settings", **terms).json["code"] == "decision.would_reverse"
    assert decide(two_nil, "settings", **terms | {"ask_first": False}).status_code == 200


def test_the_players_are_told_of_a_decision_until_both_have_played_on(two_nil):
    decide(two_nil, **PENALTY, by="Zoë")
    (told,) = two_nil.match["decisions"]
    two_nil.play("31 8/5 6/5", "42 8/4 6/4", "21")

    assert (told["text"], told["is_news"]) == ("Penalty against Light: 2 points to Dark. Zoë: “Late”", True)
    assert not two_nil.match["decisions"][0]["is_news"]


@pytest.mark.parametrize("action", ["overrule_call", "stand"])
def test_the_director_overrules_a_call_that_the_silent_players_never_see(site, action):
    site.start(silent=True)
    site.play("31 8/5 6/5", "65 24/18")

    assert decide(site, action).status_code == 200

    assert (site.table.now.match.illegal_play, len(site.table.now.match.decisions)) == (None, 1)
    assert site.match["decisions"] == []
    assert "overrule" not in site.get("/matches/1/export.json").text + site.attempt("undo").json["error"]


def test_a_summons_takes_one_tap_at_any_revision_and_names_the_turn(site):
    site.start()
    site.play("31 8/5 6/5")

    for _ in range(2):
        site.act("summon", revision=0)

    assert (site.match["summons"]["entry"], site.match["revision"]) == (site.entries[0]["key"], 3)
    assert decide(site, "attend").status_code == 200
    assert site.match["summons"] is None
    assert site.attempt("withdraw_summons").status_code == 422
