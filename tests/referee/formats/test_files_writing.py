import csv
import io
import json
import random
import re
import subprocess
from pathlib import Path

import pytest

from referee import (
    PRESETS,
    HouseRules,
    Match,
    Play,
    Player,
    Position,
    Roll,
    Settings,
    Win,
    export_match,
    legal_plays,
    parse_play,
    read_match,
)
from referee import events as ev
from referee.record.games import Phase, TurnKind
from referee.rules.cube import Cube

LIGHT, DARK = Player
AWKWARD_NAMES = ('=1+1 "Game 2": (x); 3', "Ünïcödé " * 10 + "end")


def random_match(seed, settings):
    """Random play, with doubles, resignations, illegal plays, gaps and positions set by hand."""
    rng, match = random.Random(seed), Match(settings)
    while match.phase is not Phase.OVER and (match.game or len(match.games) < 4):
        match = match.add(*random_events(rng, match))
    return match


def random_events(rng, match):
    player, chance, dice = match.on_turn, rng.random(), (rng.randint(1, 6), rng.randint(1, 6))
    if match.phase is Phase.OPENING:
        return [
            ev.OpeningTied(dice[0]) if dice[0] == dice[1] else ev.Rolled(Player(chance < 0.5), Roll(*dice))
        ]
    if match.offer:
        answers = [ev.Took] * 3 + [ev.Passed]
        if match.settings.rules.beavers and match.offer.kind is TurnKind.DOUBLE:
            answers += [ev.Beavered] * 4
        return [rng.choice(answers)(match.offer.player.other)]
    if chance < 0.005:
        return [ev.Resigned(player, rng.choice(list(Win)))]
    if match.roll:
        roll = Roll(*dice) if chance < 0.04 else match.roll
        after = rng.choice(list(legal_plays(match.position, roll)) or [match.position])
        return [ev.Played(player, after=after)]
    if chance < 0.02:
        return [
            ev.Gap(player, rng.choice(list(legal_plays(match.position, Roll(*dice))) or [match.position]))
        ]
    if chance < 0.025:
        cube = Cube(4, rng.choice(list(Player))) if match.stakes.has_cube else Cube()
        return [ev.PositionSet(player, match.position.swapped(), cube), ev.Rolled(player, Roll(*dice))]
    if chance < 0.06 and match.may_double(player).allowed:
        return [ev.Doubled(player)]
    return [ev.Rolled(player, Roll(*dice))]


def story(match):
    # A take goes unwritten after a beaver, and an automatic double comes back as a set-up.
    unwritten = (TurnKind.TAKE, TurnKind.SET_UP)
    turns = [
        (turn.kind, turn.player, turn.roll, turn.after, turn.illegal, turn.stakes.cube)
        for game in match.games
        for turn in game.turns
        if turn.kind not in unwritten
    ]
    results = [(game.result.winner, game.result.points, game.result.ending) for game in match.games]
    return match.settings.names, match.score, results, turns, match.flags


def boards(match):
    """The board before each roll that was played, and each game's result."""
    played = (turn for game in match.games for turn in game.turns if turn.play_id and not turn.illegal)
    results = [game.result and (game.result.winner, game.result.points) for game in match.games]
    return [(turn.player, turn.before, turn.after) for turn in played], [r for r in results if r]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "settings",
    [
        Settings(length=7, names=AWKWARD_NAMES),
        Settings(length=5, score=(4, 1)),
        Settings(length=5, score=(2, 4), rules=HouseRules(crawford=False)),
        Settings(rules=PRESETS["money"]),
        Settings(length=5, rules=PRESETS["tavla"]),
    ],
)
def test_a_random_match_survives_export_and_import(settings, seed):
    match = random_match(seed, settings)

    assert match.flags == ()
    assert story(read_match(export_match(match))) == story(match)


def all_through_gnubg(gnubg, folder, matches):
    """What GNU Backgammon says on importing our exports, their scores, and the last as it saves it again."""
    commands = ["set confirm save off", "set confirm new off"]
    for number, match in enumerate(matches):
        (folder / f"{number}.mat").write_bytes(export_match(match))
        jacoby = "on" if match.settings.rules.jacoby else "off"  # It ignores a file's Jacoby tag.
        commands += [f"set jacoby {jacoby}", f"import mat {number}.mat", "show score", "save match m.sgf"]
    (folder / "commands").write_text("\n".join(commands) + "\n")
    done = subprocess.run(
        [gnubg, "-t", "-q", "-r", "-c", "commands"],
        cwd=folder,
        env={"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=120,
        check=True,
    )
    warnings = re.findall(r"(?im)^.*(?:warning|unrecogni|illegal|invalid|record found|errors).*", done.stdout)
    scores = re.findall(r"(?m)The score .* is: .* (\d+), .* (\d+) \(", done.stdout)
    return (
        warnings + done.stderr.splitlines(),
        [(int(first), int(second)) for first, second in scores],
        (folder / "m.sgf").read_bytes(),
    )


def through_gnubg(gnubg, folder, match):
    warnings, scores, saved = all_through_gnubg(gnubg, folder, [match])
    return warnings, scores[0], saved


def test_gnubg_imports_every_reference_match_with_no_warning_and_the_same_score(shared_data, gnubg, tmp_path):
    known = list(map(json.loads, (shared_data / "matches/expected.jsonl").read_text().splitlines()))
    matches = (read_match((shared_data / "matches" / each["file"]).read_bytes()) for each in known)

    warnings, scores, _ = all_through_gnubg(gnubg, tmp_path, matches)

    assert warnings == []
    assert {each["file"]: list(score) for each, score in zip(known, scores, strict=True)} == {
        each["file"]: each["final_score"] for each in known
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "settings", [Settings(length=7, names=AWKWARD_NAMES), Settings(rules=HouseRules(beavers=True))]
)
def test_gnubg_follows_every_board_of_a_random_match(gnubg, tmp_path, settings, seed):
    match = random_match(seed, settings)

    warnings, score, saved = through_gnubg(gnubg, tmp_path, match)

    assert (warnings, score) == ([], match.score)
    (ours, our_results), (theirs, their_results) = boards(match), boards(read_match(saved))
    assert set(ours) <= set(theirs)
    assert our_results == their_results


def short_match(names=("Light", "Dark")):
    return Match(Settings(length=3, names=names)).add(
        ev.Rolled(DARK, Roll(3, 1), t=1.5),
        ev.Played(DARK, parse_play("8/4")),
        ev.Thrown(LIGHT, (2, 2), None),
        ev.Rolled(LIGHT, Roll(6, 5)),
        ev.Played(LIGHT, parse_play("24/18")),
        ev.Doubled(DARK),
        ev.Passed(LIGHT),
    )


def test_the_mat_layout_is_jellyfishs():
    board = "0;-1;0;0;1;0;5;-1;2;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0"
    text = export_match(short_match()).decode()

    assert [" ".join(line.split()) for line in text[text.index(" 3 point") :].splitlines()] == [
        "3 point match",
        "",
        "Game 1",
        "Light : 0 Dark : 0",
        "1) 31: 8/5 5/4",
        f"2) 65: Illegal play (3;0;1;0;0;Dark;Light;0;0;0;1;0;{board};0;0;) Doubles => 2",
        "3) Drops",
        "Wins 1 point",
    ]


def test_a_closed_out_turn_leaves_its_column_empty():
    closed = Position.of({**dict.fromkeys(range(1, 7), 2), 13: 3}, {25: 1, 6: 14})
    match = Match().add(ev.PositionSet(DARK, closed))
    for _ in range(2):
        match = match.add(ev.Rolled(DARK, Roll(2, 1)), ev.Played(DARK, parse_play("13/10")))

    assert [turn.kind for turn in read_match(export_match(match)).games[0].turns] == [
        TurnKind.SET_UP,
        TurnKind.PLAY,
        TurnKind.CLOSED_OUT,
        TurnKind.PLAY,
    ]


def test_a_void_double_is_left_out_so_that_no_program_turns_the_cube():
    match = Match(Settings(length=3, score=(2, 0))).add(
        ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, Play()), ev.Doubled(DARK), ev.Took(LIGHT)
    )

    assert b"Doubles" not in export_match(match)


def test_a_tag_cannot_break_out_of_its_line():
    match = Match(Settings(length=3, tags={"Event": 'One\n 5 point match\n"]', "Bad\nkey": "x"}))

    again = read_match(export_match(match))

    assert (again.settings.length, again.settings.tags) == (3, {"Event": 'One 5 point match "]'})


def test_json_holds_every_turn_with_its_ruling():
    record = json.loads(export_match(short_match(), "json"))
    (game,) = record["games"]

    assert (record["format"], record["final_score"], record["throws"][0]["dice"]) == (1, [0, 1], [2, 2])
    assert [(turn["action"], turn["play"], turn["illegal"]) for turn in game["turns"]] == [
        ("play", "8/4", False),
        ("play", "24/18", True),
        ("double", None, False),
        ("pass", None, False),
    ]
    assert game["result"] == {"winner": 1, "points": 1, "win": 1, "ending": "passed", "presumed": False}


def test_csv_is_in_order_and_gives_a_spreadsheet_no_formula_or_date():
    text = export_match(short_match(("=1+1", 'A, "B"')), "csv").decode("utf-8-sig")

    assert [(row["player"], row["action"], row["play"]) for row in csv.DictReader(io.StringIO(text))] == [
        ('A, "B"', "play", "31: 8/4"),
        ("'=1+1", "throw", ""),
        ("'=1+1", "play", "65: 24/18"),
        ('A, "B"', "double", ""),
        ("'=1+1", "pass", ""),
        ('A, "B"', "win", ""),
    ]


@pytest.mark.parametrize("name", ["a;=1+1;", "a\t@SUM(1)", 'a; "+1', "a\n-1", " =1"])
def test_csv_gives_no_formula_to_a_spreadsheet_that_splits_at_other_marks(name):
    text = export_match(short_match((name, "Anne-Marie; Jo")), "csv").decode("utf-8-sig")

    assert not [cell for cell in re.split("[,;\t\n]", text) if cell.lstrip(' "')[:1] in set("=+-@")]
    assert {row["player"].replace("'", "") for row in csv.DictReader(io.StringIO(text))} == {
        name,
        "Anne-Marie; Jo",
    }


def test_a_mat_file_has_a_byte_order_mark_only_if_it_needs_one():
    assert export_match(short_match(("Søren", "Zoë"))).startswith(b"\xef\xbb\xbf; [")
    assert export_match(short_match()).startswith(b"; [")


def test_gnubg_keeps_the_names_of_a_marked_file(gnubg, tmp_path):
    warnings, score, saved = through_gnubg(gnubg, tmp_path, short_match(("Søren", "Zoë")))

    assert (warnings, score, read_match(saved).settings.names) == ([], (0, 1), ("Søren", "Zoë"))


def test_gnubg_reaches_the_score_of_a_file_that_left_games_out(gnubg, tmp_path):
    match = read_match((Path(__file__).with_name("reports") / "excerpt.mat").read_bytes())

    assert through_gnubg(gnubg, tmp_path, match)[:2] == ([], (3, 9))


def pass_worth(points):
    match = short_match().correct_settings(length=7)
    return match.correct_result(match.games[0], DARK, points)


@pytest.mark.parametrize("points", [2, 4, 6])
def test_a_pass_that_was_given_more_than_the_recorded_cube_keeps_its_points(points):
    assert read_match(export_match(pass_worth(points))).score == (0, points)


def test_gnubg_scores_a_pass_that_was_given_more_than_the_recorded_cube(gnubg, tmp_path):
    assert through_gnubg(gnubg, tmp_path, pass_worth(4))[:2] == ([], (0, 4))
