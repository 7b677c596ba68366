from itertools import islice

from tableside.app import SAMPLES
from tableside.videos.read import checkpoint
from tableside.videos.read.checkpoint import load_checkpoint, save_checkpoint
from vision.sources import Footage
from vision.watcher import Watcher


def test_the_real_watcher_goes_on_from_a_checkpoint_as_if_it_had_not_stopped(tmp_path):
    frames, watcher = iter(Footage([SAMPLES / "demo.mp4"])), Watcher()
    for t, image in islice(frames, 25):
        watcher.look(image, t)
    save_checkpoint(tmp_path / "state", watcher)
    later = [*islice(frames, 30)]
    unbroken = [watcher.look(image, t) for t, image in later]

    resumed = load_checkpoint(tmp_path / "state", Watcher)

    assert [resumed.look(image, t) for t, image in later] == unbroken
    assert any(sighting.dice for sighting in unbroken)


def test_the_checkpoint_of_another_version_is_not_loaded(tmp_path, monkeypatch):
    save_checkpoint(tmp_path / "state", [1])
    assert load_checkpoint(tmp_path / "state", list) == [1]

    monkeypatch.setattr(checkpoint, "_stamp", lambda: bytes(32))

    assert load_checkpoint(tmp_path / "state", list) is None
