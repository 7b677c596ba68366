import pytest

from referee import events as ev
from referee.formats import read_match
from tests.referee.formats.test_files_writing import through_gnubg
from tests.web.conftest import site_in
from tests.web.routes.test_decisions import decide
from web.routes.setup import form_after


def play_to_two_nil(site):
    """With an early roll, which two pairs of dice allow for and one pair does not."""
    site.start(length=7, rules={"premature_rolls": "stand"})
    site.play("31")
    site.act("roll", player=1, dice=[6, 5])
    site.act("play", player=0, play="8/5 6/5")
    site.act("resign", player=1, win=2)
    return site


@pytest.fixture
def two_nil(site):
    return play_to_two_nil(site)


def test_it_has_the_usual_time_for_the_present_score_also_after_a_restart(tmp_path):
    with site_in(tmp_path) as site:
        decide(play_to_two_nil(site), "impose_clock", note="Slow play")
    with site_in(tmp_path) as site:
        site.act("press", player=0)
        assert (site.match["clock"]["left_s"], site.match["clock"]["running"]) == ([720, 720], 1)
        assert "12:00 each" in site.match["decisions"][0]["text"]


def test_it_leaves_earlier_games_as_they_were(two_nil):
    before = two_nil.table.now.match
    decide(two_nil, "impose_clock", clock={"delay_s": 5, "reserve_s": 60})
    after = two_nil.table.now.match
    assert after.clock.left_ms == (60_000, 60_000)
    assert ([turn.outline for turn in after.games[0].turns], after.flags) == (
        [turn.outline for turn in before.games[0].turns],
        (),
    )


def test_the_players_can_neither_bring_it_in_nor_undo_it(two_nil):
    assert two_nil.attempt("impose_clock").status_code == 403
    two_nil.act("settings", names=["Ann", "Bob"])
    decide(two_nil, "impose_clock")
    two_nil.act("undo")
    assert two_nil.match["clock"]["left_s"] == [720, 720]


def test_it_is_refused_in_mid_game_and_where_there_is_one(two_nil):
    two_nil.play("31")
    assert decide(two_nil, "impose_clock").json["code"] == "decision.clock_mid_game"
    two_nil.start(clock=True)
    assert decide(two_nil, "impose_clock").json["code"] == "decision.has_clock"


def test_taking_it_back_leaves_nothing_of_it(two_nil):
    before = two_nil.table.now.match
    decide(two_nil, "impose_clock")
    decide(two_nil, "add_time", player=0, seconds=30)
    decide(two_nil, "take_back", decision=len(before.events))
    after = two_nil.table.now.match
    assert (after.settings, after.clock, after.decisions) == (before.settings, None, ())


@pytest.mark.parametrize("since", [{"action": "press", "player": 0}, {"action": "settings", "length": 9}])
def test_it_is_not_taken_back_once_something_rests_on_it(two_nil, since):
    decide(two_nil, "impose_clock")
    two_nil.act(**since)
    refusal = decide(two_nil, "take_back", decision=two_nil.match["decisions"][0]["id"])
    assert refusal.json["code"] == "decision.clock_used"


def test_its_match_is_exported_with_our_score(two_nil, gnubg, tmp_path):
    decide(two_nil, "impose_clock")
    two_nil.act("press", player=0)
    two_nil.act("game_won", player=1, points=1)
    read = read_match(two_nil.get("/matches/1/export.mat").data)
    assert (read.score, [each for each in read.events if isinstance(each, ev.Decision)]) == ((2, 1), [])
    assert through_gnubg(gnubg, tmp_path, two_nil.table.now.match)[:2] == ([], (2, 1))
    record = two_nil.get("/matches/1/export.json").json
    assert (record["decisions"][0]["action"], record["clock"]["times"][0]["game"]) == ("impose_clock", 2)


def test_the_form_for_the_next_match_does_not_have_it(two_nil):
    before = form_after(two_nil.table.now.match)
    decide(two_nil, "impose_clock")
    assert form_after(two_nil.table.now.match) == before
