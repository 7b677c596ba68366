"""Tells a phone's time-lapse, whose file says nothing of its speed, from ordinary video."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.flow import Features
from vision.light import without_bands
from vision.nets import Array

# What phones use for the first ten minutes. One that is faster still is followed as a series of jumps.
SPEED = 15.0
LEAST_FPS = 23  # Every phone plays its time-lapses at the rate of its video.

_RUNS, _RUN_FRAMES, _APART = 6, 16, 4
_THUMB, _CHANGE = (96, 54), 30  # Pixels, and levels.
_LEAST_STIR, _MOST_STIR = 0.002, 0.4  # Of the picture. More is the camera moving, or the light.
# A hand moves on smoothly in video, so one frame changes about a quarter as much as four do (at most 0.36
# as measured). In a time-lapse it is somewhere else each time (0.6 or more).
_JUMPY = 0.48
_SMOOTH, _ENOUGH_STIR = 0.33, 0.55  # Movement as smooth as this settles it, once it adds up to this much.
_SEEK_BACK = 16  # OpenCV decodes its way to a frame from the last key frame that is so many before it.


def is_time_lapse(
    capture: cv2.VideoCapture, frame_count: int, key_frame_in: Callable[[range], int | None]
) -> bool:
    """Whether the video is a time-lapse. It samples the whole file, and leaves the capture anywhere.

    A run begins just after a key frame, or else where the last ended: any other may take seconds to reach.
    Smooth movement is followed on, since more of it is the quickest proof of ordinary video.
    """
    changes: list[tuple[float, float]] = []
    runs, near, far = min(_RUNS, frame_count // _RUN_FRAMES), 0.0, 0.0
    is_smooth = False
    for run in range(runs):
        first, end = frame_count * run // runs, frame_count * (run + 1) // runs
        numbers = range(max(first, 1), end - _SEEK_BACK - _RUN_FRAMES)
        if numbers and not is_smooth and (key := key_frame_in(numbers)) is not None:
            capture.set(cv2.CAP_PROP_POS_FRAMES, key + _SEEK_BACK)
        changes += (latest := _changes(capture))
        near, far = np.reshape(latest, (-1, 2)).sum(0)
        is_smooth = far > _LEAST_STIR * len(latest) and near < _SMOOTH * far
        near, far = np.reshape(changes, (-1, 2)).sum(0)
        if far > _ENOUGH_STIR and near < _SMOOTH * far:
            break
    return bool(far > _LEAST_STIR * len(changes) and near > _JUMPY * far)


def _changes(capture: cv2.VideoCapture) -> list[tuple[float, float]]:
    """Returns the share of the picture that one frame changes, and that several do, through the next run."""
    images = (capture.read()[1] for _ in range(_RUN_FRAMES))
    thumbs = _steady_thumbs([_small(image) for image in images if image is not None])
    return [
        (_changed(thumb, following), far)
        for thumb, following, later in zip(thumbs, thumbs[1:], thumbs[_APART:], strict=False)
        if (far := _changed(thumb, later)) < _MOST_STIR
    ]


def _small(image: Array) -> Array:
    sampled = cv2.resize(image, (8 * _THUMB[0], 8 * _THUMB[1]))
    return cv2.resize(sampled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _steady_thumbs(pictures: list[Array]) -> list[Array]:
    """Returns thumbnails without the camera's own movement, which in the hand is as jumpy as a time-lapse."""
    if not pictures:
        return []
    features, matrix, thumbs = Features(pictures[0]), np.eye(3), []
    for picture in pictures:
        if shift := features.shift_to(_moved_back(picture, matrix)):
            matrix = matrix @ shift.matrix
        thumbs.append(cv2.resize(_moved_back(picture, matrix), _THUMB, interpolation=cv2.INTER_AREA))
    return thumbs


def _moved_back(picture: Array, matrix: Array) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, matrix, picture.shape[1::-1], None, flags, cv2.BORDER_REPLICATE)


def _changed(one: Array, other: Array) -> float:
    return float(np.mean(cv2.absdiff(without_bands(one, other), other).max(axis=2) > _CHANGE))
