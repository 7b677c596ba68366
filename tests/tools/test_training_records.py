"""The parts of training that need no PyTorch."""

from tools.train import manifest


def folder_of(path, **nets):
    path.mkdir()
    for name, content in nets.items():
        (path / f"{name}.onnx").write_bytes(content)
    return path


def test_a_run_that_goes_on_from_other_nets_keeps_their_history(tmp_path):
    first = folder_of(tmp_path / "first", reader=b"r", spotter=b"s")
    manifest.write(first, None, {"reader": [{"seed": 1}], "spotter": [{"seed": 1}]})
    second = folder_of(tmp_path / "second", reader=b"better", spotter=b"s")

    manifest.write(second, first, {"reader": [{"seed": 2}]})

    nets = manifest.read(second)["nets"]
    assert (nets["reader"]["runs"], nets["spotter"]["runs"]) == ([{"seed": 1}, {"seed": 2}], [{"seed": 1}])


def test_the_simulator_is_recorded_by_a_digest_that_changes_with_its_code(tmp_path, monkeypatch):
    for name in ("scene/board", *(f"train/{maker}" for maker in manifest._MAKERS)):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.py").write_text("")
    monkeypatch.setattr(manifest, "_TOOLS", tmp_path)
    before = manifest.simulator()

    (tmp_path / "scene/board.py").write_text("BASE = 0.3")

    assert manifest.simulator() != before
