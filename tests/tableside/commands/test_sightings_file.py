from dataclasses import replace

from referee.formats.sightings import read_sightings
from tableside.commands._sightings_file import keeping
from tests.scripted import board, throw


def test_sightings_file_is_added_to_and_can_be_read_after_a_crash(tmp_path):
    path = tmp_path / "evening.sightings"
    with keeping(path) as keep:
        for t in range(15):
            keep(replace(board(), t=t))
        crashed = path.read_bytes()
    path.write_bytes(crashed)

    with keeping(path) as keep:
        keep(replace(throw(6, 5), t=20))

    with path.open("rb") as file:
        assert [(each.t, len(each.dice)) for each in read_sightings(file)] == [
            *((t, 0) for t in range(10)),
            (20, 2),
        ]
