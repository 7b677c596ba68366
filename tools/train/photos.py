"""The real training photos: a folder with labels.jsonl, each line a `file` and its `boxes`."""

import json
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from tools.scene.shapes import Array


def labelled(folder: Path, step: int = 1) -> Iterator[tuple[Array, Array]]:
    """Each BGR picture with its boxes: left, top, right, bottom, value."""
    for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()[::step]:
        label = json.loads(line)
        yield (
            np.asarray(cv2.imread(str(folder / label["file"]))),
            np.array(label["boxes"], float).reshape(-1, 5),
        )


def backgrounds(folder: Path) -> list[Array]:
    """RGB table tops with the dice painted out."""
    pictures = []
    for picture, boxes in labelled(folder, 2):
        for left, top, right, bottom, _ in boxes:
            # Some boxes hold only the pips, so the die reaches well past them.
            reach = int(max(right - left, bottom - top, 40) * 1.4)
            centre = (int((left + right) / 2), int((top + bottom) / 2))
            cv2.circle(picture, centre, reach, np.median(picture[::16, ::16], (0, 1)).tolist(), -1)
        pictures.append(np.ascontiguousarray(picture[..., ::-1]))
    return pictures
