import gc
import os
import shutil
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does. Its threads would only spin.


def pytest_collection_finish():
    """Spares the tests a walk through all that was imported at each full collection of garbage."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def gnubg():
    return shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games") or pytest.skip("needs gnubg")


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs Chromium")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test may touch the user's real matches."""
    monkeypatch.setenv("TABLESIDE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # Nor ask their desktop to stay awake.
