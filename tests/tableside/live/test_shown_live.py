"""What the table shows while films and scripted players are before its camera, and not only in the end."""

from dataclasses import dataclass, field

import pytest

from referee import events as ev
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.house_rules import PRESETS
from referee.rules.position import Position
from referee.store.store import Store
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.following import DARK, turn
from tests.referee.follow.test_films import TRUTH, sightings
from tests.scripted import ScriptedWatcher
from tests.seated import seat_players
from tools.bench.following.watching import Watched
from web.ports.camera import CameraState

NEAR_S = 5  # A call is about the fault that is this near it.


@dataclass
class Shown(Watched):
    suspected: set[float] = field(default_factory=set)  # When each play that "may be illegal" ended.


def table_with(store, match):
    table = LiveTable(StoredMatches(store), ScriptedWatcher())
    table.seat(table.matches.keep(match))
    table.show_camera(CameraState("phone", board_found=True))
    return table


def shown_live(film, folder):
    truth = TRUTH.get(film, {"length": 5, "rules": "traditional"})
    shown = Shown(Match(ev.Settings(length=truth["length"], rules=PRESETS[truth["rules"]])))
    with Store(folder) as store:
        table = table_with(store, shown.match)
        for sighting in sightings(film):
            table.follow(sighting)
            if (match := table.now.match) is not shown.match:
                shown.note(match, sighting.t)
                shown.suspected.update(each.play_t for each in [match.illegal_play] if each)
    return shown


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    return {film: shown_live(film, tmp_path_factory.mktemp(film)) for film in ("fidget", "clock")}


def is_near(t, faults_t):
    return any(abs(t - fault_t) < NEAR_S for fault_t in faults_t)


def test_a_game_that_is_given_up_gets_no_last_turn(films):
    match = films["fidget"].match
    plays = [each for each in match.games[0].turns if each.roll]

    assert (len(plays), str(plays[-1].roll)) == (len(TRUTH["fidget"]["turns"]), "5-1")


def test_an_illegal_play_that_lies_in_view_is_called_while_it_lies_there(films):
    (fault_t,) = TRUTH["fidget"]["illegal_plays"]

    assert any(call.is_play and fault_t - 1 < t < fault_t + 3 for call, t in films["fidget"].shown.items())


@pytest.mark.parametrize("film", ["fidget", "clock"])
def test_no_throw_or_play_is_ever_called_that_was_not_faulty(films, film):
    faults_t = {True: TRUTH[film]["illegal_plays"], False: TRUTH[film]["invalid_rolls"]}

    assert [call for call in films[film].shown if not is_near(call.t, faults_t[call.is_play])] == []


@pytest.mark.parametrize("film", ["fidget", "clock"])
def test_no_legal_play_is_ever_shown_as_one_that_may_be_illegal(films, film):
    assert [t for t in films[film].suspected if not is_near(t, TRUTH[film]["illegal_plays"])] == []


def test_the_demos_passed_double_is_never_shown_as_taken(tmp_path):
    shown = shown_live("demo", tmp_path)

    assert {kind for kind, _ in shown.answers} == {TurnKind.PASS}


def test_last_checkers_that_are_swept_up_with_no_throw_are_not_borne_off(tmp_path):
    position = Position.of({1: 2}, {1: 4, 2: 1, 3: 3, 4: 2})
    with Store(tmp_path) as store:
        players = seat_players(
            table_with(store, Match().add(ev.Seated(12), ev.PositionSet(DARK, position.swapped())))
        )
        players.put(position)
        players.wait()
        turn(players, DARK, "21", "2/off 1/off")
        players.rearrange(Position.of({}, {1: 3, 3: 3, 4: 2}))
        players.wait(1.5)
        players.sweep()
        players.set_up()

    assert [each.player for each in players.match.games[0].turns if each.roll] == [DARK]
