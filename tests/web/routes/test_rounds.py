"""Setting a round from pasted pairings."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.messages import Message
from referee.store.store import StoreError
from tableside.live import saved_state
from tests.web.conftest import site_in
from tests.web.test_roles import Phone

THREE = "Ann v Bob\nCem v Dua\nEve v Fay"
EVENT = {"name": "Spring Open", "round": "1"}


def body(text, **more):
    return {"lines": text.split("\n"), "length": 5, "event": EVENT, **more}


def preview(site, text, **more):
    response = site.post("/api/event/preview", json=body(text, **more))
    assert response.status_code == 200, response.json
    return response.json


def set_round(site, text, **more):
    return site.post("/api/event/round", json=body(text, **more))


def seated(site):
    """The first player at each table."""
    matches = ((each.id, each.table.now.match) for each in site.tables.all())
    return {table: match and match.settings.names[0] for table, match in matches}


def state(site):
    return seated(site), [each.id for each in site.matches.listing()], site.get("/api/hall").json["event"]


def test_a_preview_changes_nothing(site):
    before = state(site)

    shown = preview(site, f"Round 2, 7 points\n{THREE}\nGus bye")

    assert [(each["table"], each["is_new_table"]) for each in shown["matches"]] == [
        (1, False),
        (2, True),
        (3, True),
    ]
    assert [each["name"] for each in shown["byes"]] == ["Gus"]
    assert shown["left_out"] == ["Line 1 is left out, as a title or header: Round 2, 7 points"]
    assert [each.partition(".")[0] for each in shown["warnings"]] == [
        "Line 1 says round 2",
        "Line 1 gives a length of 7",
    ]
    assert state(site) == before


def test_every_table_gets_the_rounds_terms_and_tags(site):
    terms = {"rules": {"preset": "wbgf", "baffle_box": "both"}, "clock": {"delay_s": 8}, "silent": True}

    answer = set_round(site, "Ann v Bob\nCem v Dua to 9", **terms).json

    assert [(each["table"], each["match"]) for each in answer["matches"]] == [(1, 1), (2, 2)]
    for each, length in zip(site.tables.all(), (5, 9), strict=True):
        settings = each.table.now.match.settings
        assert (settings.length, settings.rules.book, settings.rules.baffle_box) == (length, "wbgf", "both")
        assert (settings.clock.delay_s, settings.silent) == (8, True)
        assert (settings.tags["Event"], settings.tags["Round"]) == ("Spring Open", "1")


def test_a_line_has_the_table_that_it_names(site):
    site.add_table("Table 7"), site.add_table("Window")

    set_round(site, "7. Ann v Bob\nWindow: Cem v Dua\nEve v Fay\n5. Gus v Hal")

    assert seated(site) == {1: "Eve", 2: "Ann", 3: "Cem", 4: None, 5: "Gus"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{THREE}\nGus Hal", "Line 4, “Gus Hal”: Only one name"),
        (f"{THREE}\nGus v ANN", "Line 4, “Gus v ANN”: ANN is in this round already, on line 1."),
        (f"{THREE}\nAnn bye", "Line 4"),
        ("Ann v Ann", "Line 1"),
        ("2. Ann v Bob\n2. Cem v Dua", "An earlier line has Table 2 too."),
        ("13. Ann v Bob", "There is no table 13"),
        (
            "\n".join(f"A{n} v B{n}" for n in range(13)),
            "Line 13, “A12 v B12”: There can be at most 12 tables.",
        ),
        ("Round 1", "No pairing was found."),
        ("Ann v B\ud800b", "cannot be shown"),
    ],
)
def test_a_round_with_any_problem_is_refused_whole(site, text, said):
    before = state(site)

    response = set_round(site, text)

    assert (response.status_code, state(site)) == (422, before)
    assert said in response.json["error"]


def test_a_double_tap_sets_one_round(site):
    request = body(f"{THREE}\nGus bye", plan=preview(site, f"{THREE}\nGus bye")["plan"])

    with ThreadPoolExecutor(2) as taps:
        answers = list(
            taps.map(lambda _: site.app.test_client().post("/api/event/round", json=request), "12")
        )

    assert [[each["match"] for each in answer.json["matches"]] for answer in answers] == [[1, 2, 3]] * 2
    assert site.get("/event/results.csv").text.count("Spring Open") == 4


def test_pasting_again_with_a_late_pair_leaves_the_others_playing(site):
    set_round(site, THREE)
    site.play("31 8/5 6/5")

    assert set_round(site, f"Gus v Hal\n{THREE}").status_code == 200

    assert (seated(site), site.match["id"]) == ({1: "Ann", 2: "Cem", 3: "Eve", 4: "Gus"}, 1)


def test_an_unfinished_match_leaves_its_table_only_when_asked_and_is_kept(site):
    old = site.start(names=["Old", "Timer"])
    site.play("31 8/5 6/5")
    before = state(site)

    assert preview(site, THREE)["matches"][0]["replaces"] == old
    assert (set_round(site, THREE).status_code, state(site)) == (409, before)

    assert set_round(site, THREE, replace=[old]).status_code == 200
    assert (seated(site)[1], len(site.matches.match(old).games[0].turns)) == ("Ann", 1)


def test_a_free_table_is_taken_before_a_busy_one(site):
    site.start(names=["Old", "Timer"]), site.add_table()

    set_round(site, "Ann v Bob")

    assert seated(site) == {1: "Old", 2: "Ann"}


def test_a_round_is_set_only_as_it_was_shown(site):
    site.add_table()
    plan = preview(site, "Ann v Bob")["plan"]
    site.start(names=["Old", "Timer"])

    assert set_round(site, "Ann v Bob", plan=plan).status_code == 409
    assert seated(site) == {1: "Old", 2: None}


def test_a_player_who_is_still_playing_is_refused_in_that_round_and_noted_in_the_next(site):
    set_round(site, THREE)

    assert "Ann has a match of this round already (Table 1)." in set_round(site, "4. Ann v Gus").json["error"]
    (shown,) = preview(site, "4. Ann v Gus", event=EVENT | {"round": "2"})["matches"]
    assert shown["notes"] == ["Ann is still playing (Table 1)."]


@pytest.mark.parametrize("failing", ["write_whole", "create"])
@pytest.mark.parametrize("after", [0, 1, 2])
def test_a_disk_that_fails_halfway_leaves_everything_as_it_was(site, monkeypatch, failing, after):
    old = site.start(names=["Old", "Timer"])
    site.add_table()
    before, calls = state(site), iter(range(99))
    owner = site.matches.store if failing == "create" else saved_state
    real = getattr(owner, failing)

    def fail_once(*arguments, **options):
        if next(calls) == after:
            raise StoreError(Message.verbatim("the disk is full"))
        return real(*arguments, **options)

    monkeypatch.setattr(owner, failing, fail_once)

    assert (set_round(site, THREE, replace=[old]).status_code, state(site)) == (503, before)


def test_a_near_miss_is_offered_and_never_taken_unasked(site):
    site.start(names=["John Smith", "Bob"]), site.act("end")

    (shown,) = preview(site, "Jon Smith v bob")["matches"]
    assert [(each["name"], each["is_known"], each["near"]) for each in shown["players"]] == [
        ("Jon Smith", False, ["John Smith"]),
        ("bob", True, []),
    ]

    set_round(site, "Jon Smith v bob", spellings=[{"spelling": "Jon Smith", "name": "John Smith"}])
    assert seated(site) == {1: "John Smith"}


def test_a_round_is_there_after_a_restart(tmp_path):
    with site_in(tmp_path) as site:
        set_round(site, THREE)
        before = state(site)
    with site_in(tmp_path) as site:
        assert (state(site), before[2]["title"]) == (before, "Spring Open · Round 1")


@pytest.mark.parametrize(
    ("link", "status"), [("director", 200), ("table", 403), ("camera", 403), ("scoreboard", 401)]
)
def test_only_the_computer_and_the_director_set_a_round(site, link, status):
    assert Phone(site, link).ask("POST /api/event/round", json=body(THREE)).status_code == status
