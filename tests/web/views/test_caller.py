"""What a table's caller says, and through which page."""

import pytest

from referee import PRESETS, Match, Mode, Player, Roll
from referee import events as ev
from referee.rules.notation import parse_play
from referee.rules.position import Position
from referee.rules.throws import Reason, Verdict
from web.views.caller.speakers import GONE_AFTER_S, Caller

LIGHT, DARK = Player
OPENING = ev.Rolled(LIGHT, Roll(3, 1), t=1.0), ev.Played(LIGHT, parse_play("8/5 6/5"), t=2.0)
ROLL = ev.Rolled(DARK, Roll(6, 5), t=3.0)
PLAY, ILLEGAL = (ev.Played(DARK, parse_play(play), t=4.0) for play in ("24/13", "13/8"))
COCKED = ev.Thrown(DARK, (6, 5), Verdict.INVALID, Reason.COCKED, Reason.COCKED.message.text, t=3.0)
QUESTION = ev.Asked("Was it a six?", (ev.Choice("Yes"),), about=2, t=3.0)


class Page:
    """A page that has offered to speak."""

    def __init__(self, site, name="laptop", says="everything", language="en", **state):
        self.site, self.language, self.keys = site, language, set()
        self.body = {"page": name, "says": says, **state}
        self.at_first = self.says()

    def says(self, **changes):
        """What it is given that it had not been."""
        self.body |= changes
        answer = self.site.post("/api/caller", json=self.body, headers={"Accept-Language": self.language})
        self.is_speaker = answer.json["is_speaker"]
        new = [each for each in answer.json["say"] if each["key"] not in self.keys]
        self.keys.update(each["key"] for each in new)
        return [each["text"] for each in new]


def seat(site, *events, **settings):
    settings = ev.Settings(**{"names": ("Ann", "Bob"), "length": 5, **settings})
    site.table.seat(site.matches.keep(Match(settings).add(*events)))


def add(site, *events):
    site.matches.change(site.table.now.match_id, None, lambda match: match.add(*events))


@pytest.fixture
def page(site):
    seat(site, *OPENING)
    return Page(site)


@pytest.fixture
def time_s(site):
    now = [0.0]
    site.app.extensions["tableside"].callers[1] = Caller(lambda: now[0])
    return now


def test_it_calls_rolls_the_cube_results_and_the_score(site):
    seat(site, length=3)
    page, said = Page(site), []

    for event in (*OPENING, ROLL, PLAY, ev.Doubled(LIGHT), ev.Took(DARK), ev.Resigned(DARK), OPENING[0]):
        add(site, event)
        said += page.says()
    site.act("resign", player=1, win=1)

    assert said + page.says() == [
        "Ann starts: three one",
        "six five",
        "Ann doubles to 2",
        "Bob takes",
        "Ann wins 2 points (resigned)",
        "Ann 2, Bob 0. Crawford game.",
        "Ann starts: three one",
        "Ann wins 1 point (resigned)",
        "Ann wins the match. Ann 3, Bob 0.",
    ]


def test_a_roll_has_its_name_in_the_speakers_language(site):
    seat(site, *OPENING)
    page = Page(site, language="tr")
    add(site, ROLL)
    assert page.says() == ["şeş beş"]


def test_a_roll_that_has_been_played_is_not_said(site, page):
    add(site, ROLL, PLAY, ev.Rolled(LIGHT, Roll(2, 2), t=5.0))
    assert page.says() == ["double two"]


def test_a_call_comes_before_the_roll_that_came_with_it(site, page):
    late = ev.Played(DARK, ILLEGAL.play, late=True, t=4.0)
    add(site, ROLL, late, ev.Rolled(LIGHT, Roll(2, 2), t=5.0))

    call, roll = page.says()

    assert call.startswith("Illegal play by Bob. ") and roll == "double two"


def test_a_roll_that_cannot_be_played_is_said_with_no_hint_of_that(site):
    shut_out = ev.PositionSet(DARK, Position.of({25: 1, 6: 14}, {6: 2, 5: 2, 13: 11}))
    seat(site, shut_out, rules=PRESETS["wbgf"])
    page = Page(site)
    add(site, ROLL, ev.Played(DARK, parse_play(""), t=4.0))
    assert page.says() == ["six five"]


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ([ev.Rolled(DARK, Roll(6, 5), unknown=True, t=3.0)], []),
        ([ev.Rolled(DARK, Roll(6, 5), inferred=True, t=3.0)], ["Not certain: six five"]),
        ([ROLL, QUESTION], ["Was it a six?"]),
        (
            [ev.Resigned(DARK, t=3.0)],
            ["Not certain: Ann wins 1 point (resigned)", "Not certain: Ann 1, Bob 0."],
        ),
    ],
)
def test_a_guess_is_not_said_as_a_fact(site, page, events, said):
    add(site, *events)
    assert page.says() == said


def test_with_rolls_only_each_valid_throw_is_said(site):
    seat(site, mode=Mode.ROLLS_ONLY)
    page, said = Page(site), []

    for event in (ev.Thrown(DARK, (5, 6), Verdict.VALID), ev.Thrown(LIGHT, (6, 5), Verdict.VALID), COCKED):
        add(site, event)
        said += [text.partition(".")[0] for text in page.says()]

    assert said == ["six five", "six five", "Throw again"]


def test_a_misread_roll_is_mended_by_one_of_the_others_and_said_anew(site, page):
    add(site, ROLL)
    page.says()
    others = site.match["other_rolls"]

    site.act("correct", entry=others["entry"], dice=others["rolls"][0])

    assert page.says() == ["six four"]
    site.act("undo")
    assert page.says() == []


def test_the_cameras_second_reading_is_said_but_not_a_roll_that_it_goes_back_to(site, page):
    said = []
    reread = ev.Corrected({2: (ev.Rolled(DARK, Roll(6, 4), t=3.0),)}, t=3.5)
    played = ev.Played(DARK, parse_play("24/14"), t=4.0)

    for event in (ROLL, reread, played, ev.Corrected({4: ()}, t=4.5)):
        add(site, event)
        said += page.says()

    assert said == ["six five", "six four"]


def test_undo_says_nothing_of_what_it_uncovers(site):
    seat(site, *OPENING, ROLL, ILLEGAL, ev.Replayed(), PLAY, ev.Resigned(DARK), OPENING[0])
    page = Page(site)

    for _ in range(6):
        site.act("undo")
        assert page.says() == []


def test_an_edit_of_an_old_turn_says_nothing(site):
    seat(site, *OPENING, ev.Resigned(DARK))
    page = Page(site)
    site.act("correct", entry="result-1", winner=1, points=2)
    assert (site.match["score"], page.says()) == ([0, 2], [])


def test_a_silent_match_says_nothing_until_its_result(site):
    seat(site, *OPENING, silent=True)
    page = Page(site)

    for event in (COCKED, ROLL, QUESTION, ILLEGAL, ev.Resigned(DARK), *OPENING, ev.Doubled(DARK)):
        add(site, event)
        assert (page.says(), page.is_speaker) == ([], False)
    site.act("end")

    assert page.says()[-1] == "The session is over: Ann is 1 up. Ann 1, Bob 0."
    assert len(page.keys) <= 2


def test_lifting_the_silence_does_not_read_out_what_it_hid(site):
    seat(site, *OPENING, ROLL, QUESTION, ILLEGAL, silent=True)
    page = Page(site)
    add(site, ev.Adjusted(silent=False))
    assert (page.says(), page.is_speaker) == ([], True)


def test_a_penalty_is_said_with_the_score(site, page):
    add(site, ev.Penalised(DARK, 1, by="Cem"))
    decision, score = page.says()
    assert (decision, score) == (site.match["decisions"][0]["text"], "Ann 1, Bob 0.")


def test_a_page_that_says_only_calls_gets_no_roll_then_or_later(site):
    seat(site, *OPENING)
    page = Page(site, says="calls")
    add(site, ROLL)
    assert page.says() + page.says(says="everything") == []


def test_what_stood_before_any_page_listened_is_not_said(site):
    seat(site, *OPENING, ROLL, ILLEGAL)
    assert Page(site).at_first == []


def test_another_match_comes_to_the_table_without_a_word(site, page):
    seat(site, *OPENING, ROLL, ILLEGAL)
    assert page.says() == []


@pytest.mark.parametrize(
    ("first", "second", "speaks"),
    [
        ({}, {}, "first"),
        ({}, {"is_filming": True}, "second"),
        ({"says": "calls"}, {}, "second"),
        ({"is_filming": True, "is_hidden": True}, {}, "second"),
        ({"says": "nothing", "is_filming": True}, {"is_hidden": True}, "second"),
    ],
)
def test_one_page_speaks(site, first, second, speaks):
    seat(site, *OPENING)
    pages = {"first": Page(site, "first", **first), "second": Page(site, "second", **second)}
    add(site, COCKED)
    assert [name for name in ("second", "first", "second") if pages[name].says()] == [speaks]


def test_each_table_has_its_own_speaker(site, page):
    other = site.add_table()
    seat(other, *OPENING)
    phone = Page(other, "phone", is_filming=True)

    add(site, ROLL), add(other, ev.Doubled(DARK))

    assert (page.says(), phone.says()) == (["six five"], ["Bob doubles to 2"])


def test_a_page_that_leaves_hands_over_at_once_and_nothing_is_repeated(site, page):
    phone = Page(site, "phone", is_filming=True)
    add(site, ROLL)
    assert phone.says() + phone.says(says="nothing") + page.says() == ["six five"]

    add(site, PLAY, ev.Doubled(LIGHT))

    assert page.says() == ["Ann doubles to 2"]


def test_a_call_waits_for_the_next_page_when_the_speaker_has_dropped_out(site, time_s, page):
    phone = Page(site, "phone", is_filming=True)
    add(site, COCKED)
    time_s[0] = GONE_AFTER_S - 1
    assert page.says() == []

    time_s[0] = GONE_AFTER_S

    assert len(page.says()) == 1
    assert (phone.says(), phone.is_speaker) == ([], True)


def test_news_from_while_the_only_page_was_away_is_not_said(site, time_s, page):
    add(site, ROLL)
    time_s[0] = GONE_AFTER_S
    assert page.says() == []


def test_an_answer_that_was_lost_is_given_again(site, page):
    add(site, ROLL)
    site.post("/api/caller", json=page.body)
    assert page.says() == ["six five"]


def test_a_call_under_a_rule_book_names_no_legal_play(site):
    said = {}
    for preset in ("traditional", "wbgf"):
        seat(site, *OPENING, rules=PRESETS[preset])
        page = Page(site)
        add(site, ROLL, ILLEGAL)
        [said[preset]] = page.says()

    assert "24/18" in said["traditional"] and "24/18" not in said["wbgf"]
