import gzip
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest

from referee.formats.sightings import SightingsError, SightingsWriter, read_sightings
from referee.sighting import Advice, Checkers, Colours, DieSighting, Lie, Seat, Sighting

CORNERS = ((0.0, 0.0), (800.0, 0.0), (800.0, 600.0), (0.0, 600.0))
DIE = DieSighting((0, 0, 0.75, 0.25, 0, 0), {Lie.FLAT: 1.0}, (500.5, 300.0), 20.0, 0.9, (0.6, 0.5), Seat.NEAR)
CHECKERS = Checkers(({-2: 0.9, -3: 0.1}, None, *[{0: 1.0}] * 22), {1: 1.0}, None)
COLOURS = Colours((0, 90, 0), ((200, 0, 0), (250, 250, 250)), (240, 240, 240), (10, 10, 10))
SEEN = [
    Sighting(0.0, advice=(Advice.TOO_DARK,), size_px=(800, 600)),
    Sighting(0.1, (DIE,), CORNERS, CHECKERS, (0.5, 0.5), colours=COLOURS, speed=15.0, cube_number=64),
    Sighting(0.2, (), CORNERS, CHECKERS, None, True, True, ((1, 2, 3, 4),), 0.25, cut=True),
    Sighting(0.25, cube=(0.5, 0.5), cube_number=4, cube_confidence=0.875),
    Sighting(0.3),
]


def written(sightings):
    writer = SightingsWriter(file := BytesIO())
    for sighting in sightings:
        writer.write(sighting)
    writer.close()
    return file.getvalue()


def test_everything_that_was_seen_comes_back():
    assert list(read_sightings(BytesIO(written(SEEN)))) == SEEN


def test_borne_off_checkers_come_back_and_go_out_of_view_again():
    seen = [
        Sighting(0.0, checkers=CHECKERS),
        Sighting(0.1, checkers=replace(CHECKERS, off_dark={3: 0.75, 4: 0.25})),
        Sighting(0.2, checkers=CHECKERS),
    ]

    assert list(read_sightings(BytesIO(written(seen)))) == seen


def test_a_number_of_numpys_is_written_as_any_other():
    content = written([Sighting(1.0, doubt=np.float32(0.25))])
    assert list(read_sightings(BytesIO(content))) == [Sighting(1.0, doubt=0.25)]


def test_files_can_be_joined():
    assert list(read_sightings(BytesIO(written(SEEN[:2]) + written(SEEN[2:])))) == SEEN


def test_a_file_that_is_cut_short_gives_what_it_has_and_says_where():
    read = []

    with pytest.raises(SightingsError, match=r"cut short or damaged at 0\.1 s"):
        read.extend(read_sightings(BytesIO(written(SEEN[:2]) + written(SEEN[2:])[:20])))

    assert read == SEEN[:2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a file of sightings"),
        (b"plain text", "not a file of sightings"),
        (gzip.compress(b'{"t": 1}\n'), "not a file of sightings"),
        (gzip.compress(b'{"tableside_sightings": 2}\n'), "newer Tableside"),
        (gzip.compress(b'{"tableside_sightings": 1}\n{"t": 1, "checkers": {"3": {"900": 1}}}\n'), "damaged"),
        (gzip.compress(b'{"tableside_sightings": 1}\n{"t": NaN}\n'), "damaged"),
    ],
    # Names made from the bytes would hold the time, and two workers would collect different tests.
    ids=["empty", "text", "no header", "newer", "too many checkers", "not a number"],
)
def test_other_files_are_refused_with_the_cause(content, message):
    with pytest.raises(SightingsError, match=message):
        list(read_sightings(BytesIO(content)))


@pytest.mark.parametrize(
    "line",
    [
        b'{"hand": true}',
        b'{"t": 2, "hand": "yes"}',
        b'{"t": 2, "corners": [[0, 0]]}',
        b'{"t": 2, "checkers": {"28": {"1": 1}}}',
        b'{"t": 2, "checkers": {"3": {}}}',
        b'{"t": 2, "dice": [[[0, 0, 0, 0, 0, 0], {"flat": 1}, [5, 5], 20, 1, null, null]]}',
        b'{"t": 2, "dice": [[[1, 0, 0, 0, 0, 0], {}, [5, 5], 20, 1, null, null]]}',
        b'{"t": 2, "advice": ["too_dark"]}',
        b'{"t": 2, "advice": ["\xff"]}',
        b'{"t": 2, "speed": 0}',
        b"[2]",
    ],
)
def test_a_line_that_is_no_frame_is_refused_with_the_time_of_the_last_one(line):
    content = gzip.compress(b'{"tableside_sightings": 1}\n{"t": 1.5}\n' + line + b"\n")

    with pytest.raises(SightingsError) as refused:
        list(read_sightings(BytesIO(content)))

    assert (refused.value.message.code, refused.value.message.values) == ("sightings.damaged", {"t": 1.5})


def test_every_kind_of_advice_comes_back():
    seen = [Sighting(0.0, advice=tuple(Advice))]

    assert list(read_sightings(BytesIO(written(seen)))) == seen
