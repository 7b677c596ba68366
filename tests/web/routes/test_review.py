import pytest

from referee import events as ev
from referee.rules.cube import Player
from referee.rules.position import Position

LIGHT, DARK = 0, 1


@pytest.fixture
def played(site):
    site.start()
    site.play("31 8/5 6/5", "65 24/13", "21 5/3 5/4")
    return site


def test_opened_turn_offers_its_other_legal_plays(played):
    opened = played.open(played.entries[0])

    assert opened["title"] == "Light · 3-1 · 8/5 6/5"
    assert len(opened["plays"]) == 15
    assert "8/5 6/5" not in opened["plays"]


def test_correction_keeps_later_turns_and_flags_those_that_no_longer_fit(played):
    played.act("correct", entry=played.entries[0]["key"], play="24/20")

    assert [entry["text"] for entry in played.entries] == ["24/20", "24/13", "5/4 5/3"]
    assert played.entries[2]["tags"] == ["does not fit"]
    assert [flag["entry"] for flag in played.match["flags"]] == [played.entries[2]["key"]]


def test_misread_roll_is_corrected_before_it_is_played(played):
    played.play("43")

    played.act("correct", entry=played.entries[-1]["key"], dice=[5, 3])

    assert played.match["headline"] == "Dark to play 5-3"


def test_turn_that_never_happened_is_struck_with_its_replays(played):
    played.play("43 24/20")
    played.act("replay")
    played.act("play", player=DARK, play="24/20 13/10")

    played.act("strike", entry=played.entries[-1]["key"])

    assert (played.match["headline"], len(played.entries), played.match["flags"]) == ("Dark to roll", 3, [])


def test_pass_can_be_corrected_to_a_take(played):
    played.act("double", player=DARK)
    played.act("pass", player=LIGHT)

    played.act("correct", entry=played.entries[-2]["key"], answer="take")

    assert (played.match["score"], played.match["board"]["cube"]["owner"]) == ([0, 0], LIGHT)


def test_result_can_be_corrected(played):
    played.act("resign", player=DARK, win=1)

    played.act("correct", entry="result-1", winner=DARK, points=2)

    assert played.match["score"] == [0, 2]


def test_gap_is_filled_with_a_roll_and_a_play(site):
    site.start()
    site.play("31 8/5 6/5")
    after = Position.of({24: 1, 13: 6, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2})
    site.matches.change(1, 2, lambda match: match.add(ev.Gap(Player.DARK, after)))
    gap = site.entries[-1]

    likeliest = site.open(gap, "?dice=65")["plays"][0]
    site.act("correct", entry=gap["key"], dice=[6, 5], play=likeliest)

    assert [(entry["text"], entry["tags"]) for entry in site.entries[1:]] == [("24/13", [])]


def test_logged_throw_is_corrected_by_hand(site):
    site.start(mode="rolls_only")
    site.act("roll", player=DARK, dice=[1, 2])

    site.act("correct", entry=site.entries[0]["key"], dice=[6, 6])

    assert site.match["headline"] == "Dark threw 6-6"


def test_past_match_is_corrected_without_disturbing_the_table(played):
    played.start()
    correction = {"revision": 6, "action": "correct", "entry": "play-4", "play": "13/10"}

    assert played.post("/api/matches/1/actions", json=correction).status_code == 200

    assert played.get("/api/matches/1").json["games"][0]["entries"][2]["text"] == "13/10"
    assert (played.match["id"], played.match["revision"]) == (2, 0)


def test_past_match_can_be_played_on(played):
    played.start()

    played.post("/api/matches/1/resume")

    assert (played.match["id"], played.match["headline"]) == (1, "Dark to roll")


@pytest.mark.parametrize("kind", ["mat", "csv", "json"])
def test_export_is_a_download_with_the_plays(played, kind):
    response = played.get(f"/matches/1/export.{kind}")

    assert response.headers["Content-Disposition"] == f"attachment; filename=match-1.{kind}"
    assert "8/5 6/5" in response.text


def test_exported_match_imports_again(played):
    played.act("resign", player=DARK, win=2)

    imported = played.post("/api/imports", data=played.get("/matches/1/export.mat").data).json

    assert played.get(f"/api/matches/{imported['id']}").json["score"] == [2, 0]


def test_file_that_is_no_match_is_refused(site):
    response = site.post("/api/imports", data=b"\x00\x01 shopping list")

    assert (response.status_code, site.matches.listing()) == (422, [])


def test_deleted_match_leaves_the_table_and_the_list(played):
    played.client.delete("/api/matches/1")

    assert played.match is None
    assert "No matches yet" in played.get("/matches").text


@pytest.mark.parametrize(
    "path",
    ["/matches/2", f"/matches/{10**30}", "/matches/1/photos/0.jpg", "/dice?match=2", "/ruling?match=2"],
)
def test_what_is_not_there_is_not_found(played, path):
    assert played.get(path).status_code == 404


def test_loaded_dice_are_called_unusual(site):
    site.start(mode="rolls_only")
    assert "Too few rolls" in site.get("/dice").text

    for _ in range(30):
        site.act("roll", player=LIGHT, dice=[6, 6])

    page = site.get("/dice?match=1").text
    assert "These rolls are unusual" in page
    assert "came up 0, 0, 0, 0, 0, 60 times, and doubles 30 times" in page


@pytest.mark.parametrize(("typed", "dice"), [("31: 24/20", "3-1"), ("42: 24/20 24/22", "4-2")])
def test_correction_reads_the_dice_written_before_its_play(played, typed, dice):
    played.act("correct", entry=played.entries[0]["key"], play=typed)

    assert (played.entries[0]["dice"], played.entries[0]["tags"]) == (dice, [])
    assert "24/20" in played.entries[0]["text"]


def test_inserted_turn_is_refused_if_its_written_dice_differ_from_those_given(played):
    turn = {"entry": played.entries[1]["key"], "player": DARK, "play": "42: 8/4 6/4"}

    assert played.attempt("insert", dice=[3, 1], **turn).json["code"] == "notation.other_dice"
    assert played.attempt("insert", dice=[4, 2], **turn).status_code == 200


def test_no_move_is_offered_only_for_a_roll_that_cannot_be_played(site):
    site.start()
    shut_out = Position.of({25: 1, 6: 14}, {6: 2, 5: 2, 1: 11})
    site.matches.change(1, 0, lambda match: match.add(ev.PositionSet(Player.LIGHT, shut_out)))
    site.play("65")
    assert site.open(site.entries[-1])["plays"] == [""]

    site.act("correct", entry=site.entries[-1]["key"], dice=[6, 4])

    assert "" not in site.open(site.entries[-1])["plays"]


def test_tavla_opening_throw_stands_under_the_game_that_it_opens(site):
    site.start(rules={"opening_rethrow": True})

    site.play("61")

    assert [game["title"] for game in site.match["games"]] == ["Game 1 · 0\N{EN DASH}0"]
