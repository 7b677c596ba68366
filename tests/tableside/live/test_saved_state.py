import shutil
from pathlib import Path

import pytest

from referee.store.store import StoreError
from tableside.live.saved_state import SavedState, TableFile
from tests.scripted import CORNERS

WRITTEN_BY_0_1 = Path(__file__).parents[1] / "written_by_0_1"


def test_damaged_saved_state_names_its_file(tmp_path):
    (tmp_path / "table.json").write_text("{")

    with pytest.raises(StoreError, match=r"table\.json: delete it"):
        SavedState(tmp_path)


def test_a_file_from_release_0_1_opens_whole_and_survives_a_change(tmp_path):
    shutil.copy(WRITTEN_BY_0_1 / "table.json", tmp_path)

    SavedState(tmp_path).update(match=2)

    assert SavedState(tmp_path).now == TableFile(
        match=2,
        source="0",
        camera_name="Desk camera",
        corners=CORNERS,
        corners_for=(160, 90),
        video="caf\udce9.mp4, 12 bytes",
        watched={"1": 7.5},
        phones=True,
    )
