"""Seeded renders that no net was trained on."""

import cv2
import numpy as np

from referee.board.layout import LAYOUTS
from tools.film.rooms import seat_players

SIZE = (1024, 576)
START = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5]


def table(fps=10, seed=3):
    """Players at a set-up board, and the list that their frames go into."""
    frames = []
    return seat_players(np.random.default_rng(seed), LAYOUTS[0], SIZE, fps, frames.append), frames


def counts(sighting):
    return [slot and max(slot, key=slot.get) for slot in sighting.checkers.slots]


def bumped(frame, degrees=2, shift=(22, -9)):
    matrix = cv2.getRotationMatrix2D((512, 288), degrees, 1)
    matrix[:, 2] += shift
    return cv2.warpAffine(frame, matrix, SIZE, borderMode=cv2.BORDER_REFLECT), matrix
