from pathlib import Path

from referee.events import Settings
from referee.formats.sightings import read_sightings
from referee.record.match import Match
from referee.store.store import Store
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.scripted import eventually
from tests.served import Served
from vision.sources import Footage
from vision.watcher import Watcher

SAMPLE = Path(__file__).parents[3] / "samples" / "demo.mp4"


def test_demo_referees_the_sample_and_keeps_nothing(tmp_path):
    with Served("demo") as demo:
        eventually(lambda: demo.api("table")["match"]["games"])
        demo.process.terminate()
        demo.process.wait(120)

    assert not (tmp_path / "data").exists()


def test_serve_keeps_the_sightings_that_it_is_asked_to(tmp_path):
    path = tmp_path / "evening.sightings"
    with Served("serve", "--port", 0, "--source", SAMPLE, "--sightings", path) as served:
        served.api("matches", {"names": ["", ""], "length": 5})
        eventually(lambda: served.api("table")["match"]["games"])
        served.process.terminate()
        served.process.wait(120)

    with path.open("rb") as file:
        assert [1, 3] in [sorted(die.value for die in each.dice) for each in read_sightings(file)]


def test_samples_cocked_die_and_illegal_play_are_called_as_they_happen(tmp_path):
    calls = {}
    with Store(tmp_path) as store:
        table = LiveTable(StoredMatches(store), Watcher())
        table.seat(table.matches.keep(Match(Settings(length=5))))

        for frame in Footage([SAMPLE]):
            table.see(frame)
            if call := table.now.match.call:
                calls[call.id] = call.sentence

    cocked, illegal = calls.values()
    assert "cocked" in cocked
    assert "6/3" in illegal
    assert (table.now.match.score, table.now.match.questions) == ((1, 0), ())
