import csv
import json
from dataclasses import replace
from random import Random

import pytest

from referee import (
    Match,
    MatchFileError,
    Player,
    Roll,
    Settings,
    Win,
    check_match,
    export_match,
    parse_play,
    read_match,
)
from referee import events as ev
from referee.record.reports.identity import match_key
from referee.rules.house_rules import HouseRules
from referee.store.listing import fingerprint
from tests.referee.formats.test_files_writing import through_gnubg
from tools.laws.matches import decided_match

LIGHT, DARK = Player
OPENING = (ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, parse_play("8/5 6/5")))
TWO_NIL = (*OPENING, ev.Resigned(DARK, Win.GAMMON))
CUBED = (*OPENING, ev.Doubled(DARK), ev.Took(LIGHT))
LATE = ev.Penalised(DARK, 2, by="Zoë", note='Ten minutes "late"; ] Game 3 ' + "again " * 60 + "today")

CASES = {
    "before the first game": (LATE, *TWO_NIL),
    "and nothing else": (LATE,),
    "after the last game": (*TWO_NIL, LATE),
    "between games": (*TWO_NIL, ev.Penalised(LIGHT, 2), *TWO_NIL),
    "to the Crawford game": (*TWO_NIL, LATE, *OPENING, ev.Resigned(LIGHT), *CUBED),
    "in the game in progress": (*TWO_NIL, *CUBED, LATE),
    "to match point in mid-game": (*TWO_NIL, *CUBED, LATE, ev.Resigned(DARK, Win.GAMMON)),
    "in a game that the other wins": (*TWO_NIL, *CUBED, LATE, ev.Resigned(LIGHT), *OPENING),
    "that wins the match": (*TWO_NIL, ev.Penalised(DARK, 4)),
    "that wins in mid-game": (*TWO_NIL, *OPENING, LATE, ev.Penalised(DARK, 1)),
    "a forfeit with no play": (ev.Penalised(DARK, 1), ev.Forfeited(LIGHT)),
    "a loss on time": (*TWO_NIL, *CUBED, ev.Forfeited(LIGHT, on_time=True), ev.Remarked(note="After")),
    "all that scores nothing": (
        *(ev.BreakGiven(None, 5), *OPENING, ev.Cautioned(DARK), ev.BreakGiven(DARK, 1)),
        *(ev.Overruled("", "Light's 3-1"), ev.Attended(by="Zoë")),
    ),
}


def told(match):
    decisions = [(each.event, each.game, each.score, each.wins) for each in match.decisions]
    return match.score, match.winner, match.settings.score, decisions, match_key(match)


def match_of(case):
    return Match(Settings(length=5)).add(*CASES[case])


@pytest.mark.parametrize("case", CASES)
def test_decisions_are_read_back_as_they_were_made(case):
    match = match_of(case)

    read = read_match(export_match(match))

    assert (told(read), check_match(read)) == (told(match), [])
    assert [game.stakes for game in read.games[: len(match.games)]] == [game.stakes for game in match.games]
    assert export_match(read) == export_match(match)


@pytest.mark.parametrize("case", CASES)
def test_gnubg_shows_our_score(gnubg, tmp_path, case):
    match = match_of(case)

    assert through_gnubg(gnubg, tmp_path, match)[:2] == ([], match.score)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_match_with_decisions_is_read_back(seed):
    match = decided_match(Random(seed), 60)

    assert told(read_match(export_match(match))) == told(match)


def test_a_match_that_penalties_decided_by_house_rule_is_read_back():
    rules = HouseRules(penalties_decide=True)
    match = Match(Settings(length=7, rules=rules)).add(LATE, *OPENING, ev.Resigned(LIGHT), *OPENING, LATE)

    assert (match.score, told(read_match(export_match(match)))) == ((7, 1), told(match))


def test_a_forfeit_makes_it_another_record():
    unfinished, forfeited = (
        Match(Settings(length=5)).add(*TWO_NIL, *end) for end in ((), (ev.Forfeited(DARK),))
    )

    assert fingerprint(unfinished) != fingerprint(forfeited)


def test_a_users_tag_cannot_pass_for_a_decision():
    tags = {"Decision": "game 1, after entry 0: forfeit, player 1", "DecidedBy": "The committee"}
    match = Match(Settings(length=5, tags=tags)).add(*TWO_NIL)

    assert read_match(export_match(match)).decisions == ()


def test_a_file_with_too_many_decisions_is_refused():
    text = b'; [Decision "game 1, after entry 0: attend"]\n' * 501 + export_match(match_of("between games"))

    with pytest.raises(MatchFileError, match=r"line 501: .* at most 500 decisions"):
        read_match(text)


def test_json_and_csv_say_who_decided_what_and_why():
    match = Match(Settings(length=5)).add(*TWO_NIL, replace(LATE, note="Late"))

    (listed,) = json.loads(export_match(match, "json"))["decisions"]
    row = list(csv.DictReader(export_match(match, "csv").decode("utf-8-sig").splitlines()))[-1]

    facts = {"action": "penalty", "player": 1, "points": 2, "by": "Zoë", "note": "Late", "score": [4, 0]}
    assert listed.items() >= facts.items()
    assert (row["action"], row["player"], row["points"]) == ("penalty", "Dark", "2")
    assert row["note"] == "Penalty against Dark: 2 points to Light. Zoë: “Late”"
