import pytest

from tableside.app import running
from tests.scripted import ScriptedWatcher


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        yield dashboard
