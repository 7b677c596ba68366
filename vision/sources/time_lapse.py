"""Tells a phone's time-lapse, whose file says nothing of its speed, from ordinary video."""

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


def is_time_lapse(capture: cv2.VideoCapture, frame_count: int) -> bool:
    """Whether the video is a time-lapse. It samples the whole file, and leaves the capture anywhere."""
    near, far = [], []
    for run in range(min(_RUNS, frame_count // _RUN_FRAMES)):
        capture.set(cv2.CAP_PROP_POS_FRAMES, (frame_count - _RUN_FRAMES) * (2 * run + 1) // (2 * _RUNS))
        images = (capture.read()[1] for _ in range(_RUN_FRAMES))
        thumbs = _steady_thumbs([_small(image) for image in images if image is not None])
        for first in range(len(thumbs) - _APART):
            if (later := _changed(thumbs[first], thumbs[first + _APART])) < _MOST_STIR:
                near.append(_changed(thumbs[first], thumbs[first + 1]))
                far.append(later)
    return sum(far) > _LEAST_STIR * len(far) and sum(near) > _JUMPY * sum(far)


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
