import pytest

from tableside.app import running
from tests.scripted import ScriptedWatcher
from web.serving.limits import MOST_CONNECTIONS

resource = pytest.importorskip("resource", reason="Windows has no limit on open files")


def test_serving_raises_a_macs_limit_on_open_files(tmp_path):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        with running(tmp_path, ScriptedWatcher(), 0):
            assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 2 * MOST_CONNECTIONS
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
