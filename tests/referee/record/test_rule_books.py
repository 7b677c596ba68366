"""What the rule books add to a match: early rolls and doubles, doubling after a throw, and conceding."""

from dataclasses import fields, replace

import pytest

from referee import (
    PRESETS,
    HouseRules,
    Match,
    MatchFileError,
    Player,
    Position,
    Reason,
    RefusedError,
    Roll,
    Settings,
    Verdict,
    export_match,
    parse_play,
    read_match,
)
from referee import events as ev
from referee.record import by_hand
from referee.record.event_json import settings_from_json, to_json

LIGHT, DARK = Player
COCKED = ev.Thrown(DARK, (2, 2), Verdict.INVALID, Reason.COCKED, Reason.COCKED.sentence)
PLAY = ev.Played(LIGHT, parse_play("8/5 6/5"))


def rolled(preset="wbgf", **choices):
    rules = replace(PRESETS[preset], **choices)
    return Match(Settings(length=7, rules=rules)).enter(ev.Rolled(LIGHT, Roll(3, 1)))


def test_the_opponent_is_asked_about_an_early_roll_of_the_one_pair():
    match = rolled().enter(ev.Rolled(DARK, Roll(6, 5)))
    (question,) = match.questions

    assert "the organiser's choice" in question.event.text
    assert match.enter(ev.Answered(question.id, 0)).enter(PLAY).roll == Roll(6, 5)
    assert match.enter(ev.Answered(question.id, 1)).enter(PLAY).roll is None


def test_under_the_older_presets_a_throw_of_the_one_pair_is_not_early():
    with pytest.raises(RefusedError, match="still to play"):
        rolled("tournament").enter(ev.Rolled(DARK, Roll(6, 5)))


def test_an_early_double_stands_and_is_answered_after_the_play():
    match = rolled().enter(ev.Doubled(DARK))

    with pytest.raises(RefusedError, match="plays first"):
        match.enter(ev.Took(LIGHT))
    assert match.enter(PLAY).enter(ev.Took(LIGHT)).stakes.cube.value == 2


@pytest.mark.parametrize("second", [ev.Doubled(DARK), ev.Rolled(DARK, Roll(6, 5))])
def test_nothing_follows_an_early_double_until_it_is_answered(second):
    with pytest.raises(RefusedError, match="take or pass"):
        rolled().enter(ev.Doubled(DARK)).enter(second)


def test_an_early_double_is_refused_where_it_does_not_stand_or_the_cube_is_not_open():
    for match in (rolled(early_doubles_stand=False), rolled("tournament"), rolled(cube=False)):
        with pytest.raises(RefusedError):
            match.enter(ev.Doubled(DARK))


@pytest.mark.parametrize("early", [ev.Doubled(DARK), ev.Rolled(DARK, Roll(6, 5))])
def test_an_illegal_play_is_still_called_after_an_early_roll_or_double(early):
    match = rolled("ukbgf").enter(early).enter(ev.Played(LIGHT, parse_play("8/5")))

    assert match.illegal_play
    assert match.enter(PLAY).position == rolled().enter(PLAY).position


def test_a_double_after_a_cocked_throw_is_refused_when_tapped_and_flagged_when_seen():
    match = rolled().add(PLAY, COCKED)

    with pytest.raises(RefusedError, match="no double after a throw"):
        match.enter(ev.Doubled(DARK))
    seen = match.add(ev.Doubled(DARK, t=1.0), ev.Took(LIGHT, t=2.0))
    assert (len(seen.flags), seen.stakes.cube.value) == (1, 2)


def test_that_bar_ends_with_the_turn_or_when_the_throw_is_struck():
    match = rolled().add(PLAY, COCKED)
    played = match.add(ev.Rolled(DARK, Roll(6, 5)), ev.Played(DARK, parse_play("24/13")))

    assert match.strike(match.throws[0]).may_double(DARK).allowed
    assert played.may_double(LIGHT).allowed


def test_a_missed_double_is_put_in_before_the_cocked_throw():
    match = rolled().add(PLAY, COCKED, ev.Rolled(DARK, Roll(6, 5)))

    assert by_hand.insert_double(match, match.game.turns[-1], DARK, "take").flags == ()


def test_conceding_in_contact_is_refused_when_tapped_and_flagged_when_seen_or_imported():
    match = rolled().add(PLAY)

    with pytest.raises(RefusedError, match="still contact"):
        match.enter(ev.Resigned(DARK))
    seen = match.add(ev.Resigned(DARK, t=1.0))
    for each in (seen, read_match(export_match(seen))):
        assert (each.score, len(each.flags), "still contact" in each.flags[0].sentence) == ((1, 0), 1, True)


def test_a_result_is_taken_and_flagged_though_the_record_stopped_in_contact():
    match = rolled().add(PLAY).enter(ev.Ended(LIGHT, 2))

    assert (match.score, ["still contact" in flag.sentence for flag in match.flags]) == ((2, 0), [True])


def test_a_race_may_be_conceded_and_a_double_passed():
    race = rolled().add(ev.PositionSet(DARK, Position.of({6: 3}, {5: 3})))

    assert race.enter(ev.Resigned(DARK)).score == (1, 0)
    passed = rolled().add(PLAY).enter(ev.Doubled(DARK)).enter(ev.Passed(LIGHT))
    assert read_match(export_match(passed)).flags == ()


def test_settings_stored_before_these_rules_get_the_old_behaviour():
    stored = to_json(Settings(length=7, rules=PRESETS["tournament"]))
    old = [rule.name for rule in fields(HouseRules)][:14]
    stored["rules"] = {name: stored["rules"][name] for name in old}

    match = Match(settings_from_json(stored)).add(ev.Rolled(LIGHT, Roll(3, 1)), PLAY, COCKED)

    assert match.settings.rules == PRESETS["tournament"]
    assert match.may_double(DARK).allowed and not match.bars_aids
    assert match.enter(ev.Resigned(DARK)).score == (1, 0)


def test_a_change_of_the_bans_judges_earlier_plays_again():
    position = Position.of({6: 1, 5: 1}, {1: 2, 2: 3})
    taps = (
        ev.PositionSet(LIGHT, position),
        ev.Rolled(LIGHT, Roll(6, 2)),
        ev.Played(LIGHT, parse_play("6/4 5/off")),
    )
    banned = replace(PRESETS["tavla"], no_wasted_pips=True)

    match = Match(Settings(rules=PRESETS["tavla"])).add(*taps).correct_settings(rules=banned)

    assert (match.game.turns[-1].illegal, match.flags) == (True, ())
    assert read_match(export_match(match)).games[0].turns[-1].ruling.fault == "wasted_pips"


ODD = replace(PRESETS["tavla"], baffle_box="dark", no_hit_and_run=True, split_dice=True, automatic_doubles=2)


@pytest.mark.parametrize("rules", [*PRESETS.values(), ODD], ids=[*PRESETS, "odd"])
def test_every_rule_survives_export_and_import(rules):
    match = Match(Settings(length=7, rules=rules)).add(ev.Rolled(LIGHT, Roll(3, 1)), PLAY)

    assert read_match(export_match(match)).settings.rules == rules


def test_a_file_with_an_unknown_rule_is_refused_by_its_line():
    with pytest.raises(MatchFileError, match=r"line 1.*no house rule 'raccoons'"):
        read_match(b'; [HouseRule "raccoons On"]\n' + export_match(rolled().add(PLAY)))
