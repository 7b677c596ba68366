from pathlib import Path

from referee.record.events import Settings
from referee.record.match import Match
from referee.record.store import Store
from tableside.table import Table
from tests.scripted import eventually
from tests.served import Served
from vision.sources import Footage
from vision.watcher import Watcher

SAMPLE = Path(__file__).parents[2] / "samples" / "demo.mp4"


def test_demo_referees_the_sample_and_keeps_nothing(tmp_path):
    with Served("demo") as demo:
        eventually(lambda: demo.api("table")["match"]["games"])
        demo.process.terminate()
        demo.process.wait(120)

    assert not (tmp_path / "data").exists()


def test_samples_cocked_die_and_illegal_play_are_called_as_they_happen(tmp_path):
    calls = {}
    with Store(tmp_path) as store:
        table = Table(store, Watcher())
        table.seat(table.keep(Match(Settings(length=5))))

        for frame in Footage([SAMPLE]):
            table.see(frame)
            if call := table.now.match.call:
                calls[call.id] = call.sentence

    cocked, illegal = calls.values()
    assert "cocked" in cocked
    assert "6/3" in illegal
    assert (table.now.match.score, table.now.match.questions) == ((1, 0), ())
