"""Installed outside the checkout, bare `tableside` takes a video to a rated match. It needs the network."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.test_dropped_video import drop_and_rate

pytestmark = pytest.mark.skipif(
    not os.environ.get("TABLESIDE_TEST_INSTALLS"), reason="takes minutes: set TABLESIDE_TEST_INSTALLS=1"
)

CHECKOUT = Path(__file__).resolve().parents[2]
AS_ON_MACS = ["onnxruntime<1.24", "opencv-python-headless<5.1"]


def from_a_wheel(uv, folder):
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", folder, CHECKOUT], check=True)
    return [f"{next(folder.glob('*.whl'))}[analysis]"]


def from_git_with_the_older_libraries(uv, folder):
    """From a repository of its own, since the checkout may be shallow or hold uncommitted work."""
    repository = folder / "tableside.git"
    git = ["git", f"--git-dir={repository}", f"--work-tree={CHECKOUT}", "-c", "commit.gpgsign=false"]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", "init", "--quiet", "--bare", repository], check=True)
    subprocess.run([*git, "add", "--all"], check=True)
    subprocess.run([*git, *author, "commit", "--quiet", "--no-verify", "-m", "As it stands"], check=True)
    overrides = folder / "overrides.txt"  # Only a Mac may have the older OpenCV.
    overrides.write_text("\n".join(AS_ON_MACS))
    return [f"tableside[analysis] @ git+{repository.as_uri()}", "--overrides", overrides]


@pytest.mark.parametrize("source", [from_a_wheel, from_git_with_the_older_libraries])
def test_an_installed_tableside_rates_a_video(launch, tmp_path, source):
    uv = os.environ.get("UV") or shutil.which("uv") or pytest.skip("needs uv")  # `uv run` sets the first.
    venv = tmp_path / "venv"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", venv, *source(uv, tmp_path)], check=True)
    command = next(venv.glob("*/tableside*"))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    with subprocess.Popen(
        [command], cwd=tmp_path, env=environment | {"BROWSER": "true"}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            drop_and_rate(launch()(re.search(r"http\S+", process.stdout.readline())[0]))
        finally:
            process.kill()
