import pytest

from vision.checkers.count import CheckerReading, two_points


@pytest.mark.parametrize(
    ("cut", "downs", "count"), [(0.5, (10.5, 9.5), 3), (0, (10.5, 9.5), 2), (0.5, (11.5, 10.5), 2)]
)
def test_a_column_goes_on_behind_the_rim_but_not_across_a_gap_in_plain_view(cut, downs, count):
    file = tuple(CheckerReading(down, 0.99, 5, (0, 0), 0) for down in downs)

    _, (chances, _) = two_points(file, 12.0, 1.0, (0, cut))

    assert max(chances, key=chances.get) == count
