"""Edits name turns. Each case here once lost or damaged something."""

import pytest

from referee import (
    PRESETS,
    Match,
    Origin,
    Player,
    Position,
    RefusedError,
    Roll,
    Settings,
    Stage,
    TurnKind,
    Win,
    check_match,
    edit_reach,
    export_match,
    format_play,
    gap_fillings,
    parse_play,
    read_match,
)
from referee import events as ev
from referee.rules.notation import parse_roll

LIGHT, DARK = Player


def played(*steps, rules="traditional", match=None, length=5):
    """A step is an event, or a turn like "L 31 8/5 6/5"; "D 64" is a roll not yet played."""
    match = match or Match(Settings(length=length, rules=PRESETS[rules]))
    for step in steps:
        for event in events_of(step) if isinstance(step, str) else [step]:
            match = match.enter(event)
    return match


def events_of(turn):
    side, dice, *moves = turn.split()
    player = LIGHT if side == "L" else DARK
    return [
        ev.Rolled(player, parse_roll(dice)),
        *[ev.Played(player, parse_play(" ".join(moves)))] * bool(moves),
    ]


def sheet(match):
    return [
        [f"{t.roll or t.kind} {format_play(t.play) if t.play else ''}".strip() for t in game.turns]
        for game in match.games
    ]


def exports(match):
    """All three, but for their saying which turns were edited."""
    return [export_match(match, kind).replace(b"edited", b"entered") for kind in ("mat", "csv", "json")]


THREE = ("L 31 8/5 6/5", "D 64 24/18 13/9", "L 52 13/8 13/11")


def test_striking_an_unplayed_roll_takes_only_that_roll():
    match = played("L 31 8/5 6/5", "D 64", ev.Resigned(DARK), "D 42 8/4 6/4", "L 65 24/13")

    struck = match.strike(match.games[0].turns[1])

    assert sheet(struck) == [["3-1 8/5 6/5"], ["4-2 8/4 6/4", "6-5 24/13"]]
    assert (struck.flags, edit_reach(match, struck)) == ((), [])


def test_striking_an_unplayed_roll_of_a_real_match_keeps_every_play(shared_data):
    match = read_match(next(shared_data.rglob("xg-02.mat")).read_bytes())

    struck = match.strike(next(turn for turn in match.games[1].turns if turn.roll and turn.play_id is None))

    assert sum(turn.play_id is not None for game in struck.games for turn in game.turns) == 331
    assert (struck.score, struck.flags) == (match.score, ())


def test_striking_an_opening_turn_keeps_its_game():
    match = played(
        "L 31 8/5 6/5", ev.Resigned(DARK), "D 42 8/4 6/4", "L 65 24/13", ev.Resigned(LIGHT, Win.GAMMON)
    )

    struck = match.strike(match.games[1].turns[0])

    assert (sheet(struck), struck.score, struck.flags) == ([["3-1 8/5 6/5"], ["6-5 24/13"]], (1, 2), ())


def test_striking_the_only_turn_leaves_no_game():
    match = played("L 31 8/5 6/5")

    assert match.strike(match.game.turns[0]).games == ()


def test_a_correction_does_not_bring_back_a_retracted_play():
    match = played("L 31 8/5 6/4", ev.Replayed(), ev.Played(LIGHT, parse_play("8/5 6/5")), "D 64 24/18 13/9")

    match = match.correct(match.game.turns[0], roll=Roll(3, 2))
    assert sheet(match)[0][0] == "3-2 8/5 6/5"
    match = match.correct(match.game.turns[0], play=parse_play("13/10 13/11"))

    assert (check_match(match), match.game.turns[0].retracted) == ([], ())
    assert exports(match) == exports(played("L 32 13/10 13/11", "D 64 24/18 13/9"))


def test_correcting_a_play_that_was_let_stand_leaves_no_notice():
    match = played("L 31 8/5 6/4", ev.LetStand(), "D 64 24/18 13/9")

    assert check_match(match.correct(match.game.turns[0], play=parse_play("8/5 6/5"))) == []


def test_a_double_is_struck_with_its_take_and_says_so():
    match = played("L 31 8/5 6/5", ev.Doubled(DARK), ev.Took(LIGHT), "D 64 24/18 13/9")

    struck = match.strike(match.game.turns[1])

    assert exports(struck) == exports(played(*THREE[:2]))
    assert edit_reach(match, struck) == ["This also removes Light's take."]


def test_an_earlier_correction_marks_a_corrected_turn_as_it_would_any_other():
    match = played(*THREE)
    match = match.correct(match.game.turns[2], play=parse_play("13/8 5/3"))
    direct = played(*THREE[:2], "L 52 13/8 5/3")

    twice, once = (m.correct(m.game.turns[0], play=parse_play("24/21 24/23")) for m in (match, direct))

    assert (twice.game.turns[2].misfit, twice.game.turns[2].illegal) == (True, False)
    assert exports(twice) == exports(once)
    assert edit_reach(match, twice) == ["Light's 5-2 will no longer fit. It stays on record, marked."]


def test_an_unplayed_roll_is_given_its_play_and_a_struck_turn_is_put_back():
    match = played(*THREE, "D 21", ev.Resigned(DARK))

    match = match.correct(match.games[0].turns[3], play=parse_play("13/10"))
    match = match.strike(match.games[0].turns[1])
    match = match.insert(match.games[0].turns[1], *events_of(THREE[1]))

    assert exports(match) == exports(played(*THREE, "D 21 13/10", ev.Resigned(DARK)))


def test_turns_keep_their_names_when_one_is_put_in_before_them():
    match = played(THREE[0]).add(*events_of(THREE[2]))
    names = [turn.name for turn in match.game.turns]

    match = match.insert(match.game.turns[1], *events_of(THREE[1]))

    assert [turn.name for turn in match.game.turns[::2]] == names
    assert [turn.origin for turn in match.game.turns] == [Origin.ENTERED, Origin.EDITED, Origin.ENTERED]


@pytest.mark.parametrize(
    "events",
    [[], events_of("D 64"), events_of("D 64 7/1 7/3"), [ev.Resigned(DARK)], events_of(THREE[1])[::-1]],
)
def test_only_whole_and_possible_turns_can_be_put_in(events):
    match = played(THREE[0])

    with pytest.raises(RefusedError):
        match.insert(match.game, *events)


def test_a_turn_is_given_to_the_other_player():
    match = played("D 31 8/5 6/5")

    assert exports(match.correct(match.game.turns[0], player=LIGHT)) == exports(played(THREE[0]))


def test_a_take_made_a_pass_keeps_the_later_turns_and_says_so():
    match = played(THREE[0], ev.Doubled(DARK), ev.Took(LIGHT), *THREE[1:])

    passed = match.correct(match.game.turns[2], action=TurnKind.PASS)

    assert sheet(passed)[0][3:] == sheet(match)[0][3:]
    assert edit_reach(match, passed) == [
        "Dark's 6-4 and Light's 5-2 will no longer fit. They stay on record, marked.",
        "Game 1 becomes: Dark wins 1 point (double passed).",
        "The score becomes 0-1, and was 0-0.",
    ]
    assert exports(passed.correct(passed.games[0].turns[2], action=TurnKind.TAKE)) == exports(match)


def blind(*turns, seen=1):
    """The first turns are seen, and the rest are one gap."""
    last = played(*turns).game.turns[-1]
    return played(*turns[:seen]).add(ev.Gap(last.player, last.after, t=9.0))


@pytest.mark.parametrize(
    "turns",
    [
        THREE[:2],
        THREE,
        ("L 62 24/18 13/11", "D 61 13/7* 8/7", "L 43 bar/21 24/21"),
        (*THREE, "D 53 8/3 6/3"),
    ],
)
def test_a_gap_is_filled_turn_by_turn_from_what_is_offered(turns):
    match = blind(*turns)

    for text in turns[1:]:
        rolled, play = events_of(text)
        gap = match.game.turns[-1]
        due = played(*turns[: turns.index(text) + 1]).game.turns[-1]
        (way,) = (
            w
            for w in gap_fillings(match, gap)
            if (w.roll, format_play(w.play)) == (due.roll, format_play(due.play))
        )
        assert (way.player, way.turns_left) == (rolled.player, len(turns) - 1 - turns.index(text))
        match = match.correct(gap, roll=way.roll, play=play.play)

    assert export_match(match) == export_match(played(*turns))


def test_a_gap_that_no_legal_turns_explain_offers_none():
    match = played(THREE[0]).add(ev.Gap(DARK, Position.of({6: 15}, {6: 15})))

    assert gap_fillings(match, match.game.turns[1]) == []


@pytest.mark.parametrize("rest", [[], [ev.Rolled(DARK, Roll(4, 2), opening=True)], [ev.Ended(None)]])
def test_a_game_that_was_cut_short_is_given_its_result(rest):
    match = played(*THREE).add(*rest)

    scored = match.correct_result(match.games[0], DARK, 2)

    assert (scored.score, scored.games[0].result.win, scored.flags) == ((0, 2), Win.GAMMON, ())
    assert (sheet(scored), scored.undo().score) == (sheet(match), (0, 0))


def test_settings_are_changed_as_from_the_start():
    steps = (THREE[0], ev.Resigned(DARK, Win.BACKGAMMON), THREE[0])
    facts = {"names": ("A", "B"), "length": 7, "score": (1, 2), "rules": PRESETS["tavla"]}

    match = played(*steps).correct_settings(**facts)

    assert exports(match) == exports(played(*steps, match=Match(Settings(**facts))))
    assert (match.score, match.undo().score, match.undo().settings.length) == ((3, 2), (3, 0), 5)


def test_a_change_of_rules_does_not_bring_back_a_void_roll():
    match = played(THREE[0], "D 64", "L 11", ev.Played(DARK, parse_play("24/18 13/9")), THREE[2])

    assert sheet(match.correct_settings(rules=PRESETS["casual"])) == sheet(played(*THREE))


def test_an_edit_is_undone_without_the_turns_played_since():
    match = played(THREE[0], "D 64")
    edited = match.correct(match.game.turns[0], play=parse_play("24/20"))
    edited = played(ev.Played(DARK, parse_play("24/18 13/9")), match=edited)
    assert edited.last_step.what == "Dark's play 24/18 13/9"
    assert edited.last_edit.what == "the change to Light's 3-1 in game 1"

    undone = edited.undo(edited.last_edit)

    assert (exports(undone), undone.last_edit) == (exports(played(*THREE[:2])), None)
    with pytest.raises(RefusedError, match="no longer"):
        undone.undo(edited.last_edit)


def amended():
    """The camera has put three turns in the place of one event, with plays as bare positions."""
    events = [
        event
        for turn in played(*THREE).game.turns
        for event in (
            ev.Rolled(turn.player, turn.roll, t=1.0),
            ev.Played(turn.player, after=turn.after, t=2.0),
        )
    ]
    match = Match().add(*events[:2], ev.Gap(DARK, Position.start(), t=1.0), events[4], events[5])
    return match.add(ev.Corrected({2: tuple(events[2:]), 3: (), 4: ()}, t=3.0))


def test_turns_under_one_id_are_edited_one_at_a_time():
    match = amended()
    assert [turn.name for turn in match.game.turns] == ["play-0", "play-2", "play-2.1"]

    struck = match.strike(match.game.turns[1])

    assert (sheet(struck), struck.game.turns[1].name) == ([["3-1 8/5 6/5", "5-2 13/11 13/8"]], "play-2.1")


def test_an_edit_changes_what_stands_for_its_own_ids_only():
    match = amended()

    edited = match.correct(match.game.turns[0], play=parse_play("24/20"))

    assert [i for i in range(len(edited.events)) if edited.standing(i) != match.standing(i)] == [1]
    assert sheet(edited)[0][1:] == sheet(match)[0][1:]


def test_the_cameras_amendment_is_no_edit_and_is_not_what_undo_takes():
    match = amended()

    assert ({turn.origin for turn in match.game.turns}, match.last_edit) == ({Origin.SEEN}, None)
    assert match.last_step.what.startswith("Dark's roll of 6-4, ")
    assert edit_reach(match, match.undo()) == ["This removes Dark's 6-4 and Light's 5-2."]


def test_an_edit_closes_a_question_whose_answer_would_write_over_it():
    match = played(*THREE[:2])
    other = ev.Choice("6-5", {2: (ev.Rolled(DARK, Roll(6, 5)),)})
    match = match.add(ev.Asked("What was played?", (other,), about=3, t=1.0))

    assert match.correct(match.game.turns[1], roll=Roll(4, 6)).questions == ()


def test_a_call_is_a_stage_and_leaves_the_phase_as_it_was():
    match = played("L 31 8/5 6/4")

    assert (match.stage, match.phase, match.called_play.player) == (Stage.CALLED, "to_roll", LIGHT)
    assert match.enter(ev.LetStand()).stage is Stage.TO_ROLL


def test_a_session_ended_by_agreement_takes_no_more_until_that_is_undone():
    match = played(THREE[0], ev.Resigned(DARK), ev.SessionEnded(), length=0)

    assert (match.stage, match.phase, match.is_over, match.winner) == (Stage.ENDED, "over", True, None)
    with pytest.raises(RefusedError, match="has been ended"):
        played(THREE[0], match=match)
    assert match.undo().stage is Stage.OPENING


def test_with_one_pair_of_dice_no_roll_is_void_as_early():
    match = played(THREE[0], "D 64", rules="tournament").add(*events_of(THREE[2]))

    assert (sheet(match), match.throws) == ([["3-1 8/5 6/5", "6-4", "5-2 13/11 13/8"]], ())
    assert [flag.sentence for flag in match.flags] == ["Dark has still to play 6-4."]
