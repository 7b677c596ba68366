from dataclasses import replace

import pytest

from referee import Match, Origin, Player, Position, RefusedError, Roll, Settings, Win, parse_play
from referee import events as ev
from referee.formats.transcript import transcript
from referee.record.event_json import event_from_json, to_json
from referee.record.rewind import take_back
from referee.record.trust import Doubt, trust_of

GLARE = ev.WarningCode.GLARE
TURNS = (
    ev.Rolled(Player.LIGHT, Roll(3, 1), t=1.0),
    ev.Played(Player.LIGHT, parse_play("8/5 6/5"), t=4.0),
    ev.Rolled(Player.DARK, Roll(6, 5), t=6.0),
    ev.Played(Player.DARK, parse_play("24/13"), t=9.0),
)


def test_a_turn_under_a_warning_is_in_doubt():
    match = Match().add(*TURNS, ev.Warned(GLARE, t=8.0))

    assert trust_of(match).doubts == {"play-2": Doubt.WARNED}


def test_a_later_event_changes_a_warnings_span_or_withdraws_it():
    match = Match().add(ev.Warned(GLARE, t=0.0), *TURNS, ev.Warned(GLARE, 5.0, replaces=0, t=0.0))

    assert [(each.id, each.t, each.until) for each in match.warnings] == [(0, 0.0, 5.0)]
    assert match.add(ev.Warned(GLARE, 5.0, replaces=0, t=5.0)).warnings == ()


def test_a_warning_is_stored_whole_and_undo_passes_over_it():
    warned = ev.Warned(ev.WarningCode.DAMAGED, 20.0, "final.mp4", t=10.0)

    assert event_from_json(to_json(warned)) == warned
    assert len(Match().add(*TURNS, warned).undo().warnings) == 1


def guessed(**settings):
    """A match whose second turn was worked out, and is asked about."""
    other = ev.Choice("24/18 13/8", {3: (ev.Played(Player.DARK, parse_play("24/18 13/8"), t=9.0),)})
    asked = ev.Asked("What was played?", (ev.Choice("24/13"), other), 3, t=9.0)
    return Match(Settings(**settings)).add(*TURNS[:2], replace(TURNS[2], inferred=True), TURNS[3], asked)


def last_turn(match):
    return match.games[-1].turns[-1]


def test_a_clean_record_has_no_summary():
    trust = trust_of(Match().add(*TURNS))

    assert (trust.summary, trust.seen, trust.turns, trust.checked) == (None, 2, 2, False)


def test_the_summary_names_every_kind_of_doubt():
    match = guessed().add(ev.Resigned(Player.LIGHT, t=12.0), ev.Warned(GLARE, 22.0, t=20.0))

    assert str(trust_of(match).summary) == (
        "1 turn of 2 is in doubt. 1 question is open. The result of game 1 is only presumed."
        " Glare hid part of the board."
    )


def test_confirming_a_turn_closes_its_question_until_it_is_undone():
    match = guessed()
    confirmed = match.confirm(last_turn(match))

    assert trust_of(match).is_guess(last_turn(match))
    assert (trust_of(confirmed).doubts, confirmed.questions) == ({}, ())
    assert trust_of(confirmed).origin(last_turn(match)) is Origin.CONFIRMED
    assert confirmed.confirm(last_turn(match)).events == confirmed.events
    assert trust_of(confirmed.undo()) == trust_of(match)


def test_an_answer_vouches_for_its_turn_and_a_skipped_question_does_not():
    assert trust_of(guessed().enter(ev.Answered(4, 0))).doubts == {}
    assert trust_of(guessed().enter(ev.Answered(4, None))).doubts == {"play-2": Doubt.UNANSWERED}


def test_a_gap_may_be_confirmed_as_a_gap_and_is_still_not_seen():
    match = Match().add(*TURNS, ev.Gap(Player.DARK, Position.start(), t=30.0))
    trust = trust_of(match.confirm(last_turn(match)))

    assert (trust.doubts, trust.seen, trust.turns) == ({}, 2, 3)


def test_the_camera_never_overwrites_a_confirmed_turn():
    match = guessed().confirm(last_turn(guessed()))
    other = ev.Corrected({3: (ev.Played(Player.DARK, parse_play("24/18 13/8"), t=9.0),)}, t=11.0)

    assert match.add(other, ev.Undone((2, 3), t=12.0)).games == match.games


def test_a_confirmed_turn_is_in_doubt_again_once_it_no_longer_fits():
    later = (
        ev.Rolled(Player.LIGHT, Roll(2, 1), True, t=11.0),
        ev.Played(Player.LIGHT, parse_play("5/2"), t=13.0),
    )
    match = Match().add(*TURNS, *later)
    match = match.confirm(last_turn(match)).correct(match.games[0].turns[0], play=parse_play("24/20"))

    assert trust_of(match).doubts == {"play-4": Doubt.MISFIT}
    assert trust_of(match.confirm(last_turn(match))).doubts == {}


def test_a_double_given_in_answer_is_placed_by_guess():
    turned = (ev.Doubled(Player.DARK, t=6.0), ev.Took(Player.LIGHT, t=6.0), TURNS[2])
    asked = ev.Asked("Was the cube turned?", (ev.Choice("No"), ev.Choice("Yes", {2: turned})), 2, t=9.0)

    assert trust_of(Match().add(*TURNS, asked).enter(ev.Answered(4, 1))).doubts == {"double-2": Doubt.PLACED}


@pytest.mark.parametrize(
    ("match", "score", "cause"),
    [
        (guessed(), (0, 0), "1 turn is still in doubt"),
        (guessed(silent=True), (0, 0), "once it is over"),
        (Match().add(*TURNS, ev.Warned(ev.WarningCode.NOT_READ, 60.0, t=20.0)), (0, 0), "not been read"),
        (Match().add(*TURNS, ev.Noted("?"), ev.Asked("What?", (), 4)), (0, 0), "1 question is still open"),
        (Match().add(*TURNS), (1, 0), "The players' score is 1-0, but the record's is 0-0"),
    ],
)
def test_a_check_is_refused_with_its_cause(match, score, cause):
    with pytest.raises(RefusedError, match=cause):
        match.check(score)


def test_an_edit_or_a_play_takes_checked_away_and_undoing_it_gives_it_back():
    match = Match().add(*TURNS, ev.Resigned(Player.DARK, t=12.0))
    checked = match.check((1, 0), {"date": "2026-03-01", "event": "Club night"})
    stored = Match(checked.initial_settings, [event_from_json(to_json(each)) for each in checked.events])

    assert trust_of(stored).checked
    assert trust_of(stored).summary is None
    assert stored.settings.tags == {"EventDate": "2026.03.01", "Event": "Club night"}
    for changed in (checked.add(TURNS[0]), checked.correct(last_turn(match), play=parse_play("24/18 13/8"))):
        assert not trust_of(changed).checked
        assert trust_of(changed.undo()).checked
    assert (trust_of(checked.undo()), checked.undo().settings.tags) == (trust_of(match), {})


def test_a_silent_matchs_trust_is_the_same_whether_or_not_a_play_is_suspected():
    plain = Match(Settings(silent=True)).add(*TURNS)
    suspected = plain.add(ev.Asked("Was it illegal?", (ev.Choice("Yes"),), 3, t=9.0))

    assert trust_of(suspected) == trust_of(suspected.add(ev.Answered(4, None))) == trust_of(plain)


def test_warnings_survive_going_back():
    match = Match().add(*TURNS[:2], ev.Warned(GLARE, 7.0, t=5.0), *TURNS[2:])

    assert take_back(match, match.games[0].turns[0]).warnings == match.warnings


def test_a_later_turn_that_an_answer_rewrites_stays_in_doubt():
    plays = {1: (ev.Played(Player.LIGHT, parse_play("24/20"), t=4.0),)}
    plays[3] = (ev.Played(Player.DARK, parse_play("24/18 13/8"), t=9.0),)
    asked = ev.Asked("What was played?", (ev.Choice("8/5 6/5"), ev.Choice("24/20", plays)), 1, t=9.0)

    assert trust_of(Match().add(*TURNS, asked).enter(ev.Answered(4, 1))).doubts == {
        "play-2": Doubt.WORKED_OUT
    }


def test_points_past_the_length_need_not_be_stated():
    match = Match(Settings(length=1)).add(*TURNS, ev.Resigned(Player.DARK, Win.GAMMON))

    assert trust_of(match.check((1, 0))).checked
    assert trust_of(match.check((2, 0))).checked


def test_a_suspected_play_with_no_question_is_still_named_until_it_is_confirmed():
    illegal = ev.Played(Player.DARK, parse_play("24/20"), t=9.0)
    match = Match().add(*TURNS[:3], illegal, ev.Warned(GLARE, 10.0, t=8.0))

    def listed(match):
        record = transcript(match)
        return [[each["play"] for each in record[key]] for key in ("illegal_plays", "suspected_plays")]

    assert "1 play may be illegal." in str(trust_of(match).summary)
    assert listed(match) == [[], ["24/20"]]
    assert listed(match.confirm(last_turn(match))) == [["24/20"], []]
    assert trust_of(match.correct_settings(silent=True)).suspected == 0
