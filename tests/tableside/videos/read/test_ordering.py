from pathlib import Path

import pytest

from tableside.videos.read.ordering import filmed_order
from tableside.videos.read.recordings import Recording


def ordered(names, times=None):
    recordings = [Recording(name, Path(), 1.0, times and times[n]) for n, name in enumerate(names)]
    return [names[index] for index in filmed_order(recordings)]


@pytest.mark.parametrize(
    "names",
    [
        ["final.mp4", "final (2).mp4", "final (10).mp4"],
        ["final.mkv", "final_2.mkv", "Final_3.mkv"],
        ["GX010155.MP4", "GX020155.MP4", "GX010156.MP4"],
        ["GOPR0155.MP4", "GP010155.MP4", "GOPR0156.MP4"],
        ["2 b.mov", "10 a.mov", "a.mov"],
    ],
)
def test_names_are_ordered_as_recorders_give_them(names):
    assert ordered(names[::-1]) == ordered(sorted(names)) == names


def test_recorded_times_come_before_names_if_every_file_has_one():
    assert ordered(["a", "c", "b"], [9.0, 1.0, 1.0]) == ["b", "c", "a"]
    assert ordered(["a", "c", "b"], [9.0, 1.0, None]) == ["a", "b", "c"]
