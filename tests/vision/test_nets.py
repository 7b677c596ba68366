import json
import os
import subprocess
import sys

from tools.train import manifest
from vision.nets import MODELS

# Stands in for ONNX Runtime, and tells what it was told before its first session.
STUB = """
import os
print("at import:", os.environ.get("ORT_DISABLE_TELEMETRY"))
class SessionOptions: ...
def disable_telemetry_events(): print("events off")
def InferenceSession(*args, **kwargs): print("session")
"""


def test_telemetry_is_off_before_the_runtime_loads(tmp_path):
    (tmp_path / "onnxruntime.py").write_text(STUB)
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    program = "import tableside.commands.serve, vision.nets; vision.nets.session('reader')"

    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )

    assert done.stdout.splitlines() == ["at import: 1", "events off", "session"], done.stderr


def test_the_manifest_describes_the_very_nets_that_are_shipped():
    described = json.loads((MODELS / manifest.NAME).read_bytes())["nets"]

    assert {name: net["digest"] for name, net in described.items()} == {
        path.stem: manifest.digest([path]) for path in MODELS.glob("*.onnx")
    }


def test_the_models_fit_in_forty_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) <= 40_000_000
