import cv2
import numpy as np
import pytest

from vision.sources.time_lapse import is_time_lapse

SCENE = np.random.default_rng(0).integers(40, 200, (18, 32, 3), np.uint8).repeat(12, 0).repeat(12, 1)


class Film:
    """A capture of a hand that goes to and fro."""

    def __init__(self, speed, spoil):
        self._speed, self._spoil, self._index = speed, spoil, 0

    def set(self, _, index):
        self._index = index

    def read(self):
        self._index += 1
        x = int(190 + 150 * np.sin(self._index * self._speed / 30))
        return True, self._spoil(cv2.circle(SCENE.copy(), (x, 110), 30, (255, 255, 255), -1), self._index)


def flickering(image, index):
    return (image * (0.8 - 0.2 * np.sin(np.arange(216) / 9 + 2.3 * index))[:, None, None]).astype(np.uint8)


def trembling(image, index):
    return np.roll(image, np.random.default_rng(index).integers(-2, 3, 2), (0, 1))


@pytest.mark.parametrize("spoil", [flickering, trembling])
def test_neither_light_nor_a_hand_held_camera_makes_or_hides_a_time_lapse(spoil):
    assert [is_time_lapse(Film(speed, spoil), 32, min) for speed in (1, 15)] == [False, True]


def test_smooth_movement_is_followed_on_without_seeking():
    def key_frame_in(numbers):
        assert numbers.start == 1, "a later run was sought"

    assert not is_time_lapse(Film(0.15, lambda image, _: image), 600, key_frame_in)
