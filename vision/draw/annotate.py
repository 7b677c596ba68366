"""Draws what was seen over the picture."""

import cv2
import numpy as np

from referee.messages import Message
from referee.sighting import SURE, Counts, Lie, Sighting
from vision.geometry import UNIT_SQUARE, homography, mapped
from vision.nets import Array

_GREEN, _AMBER, _RED, _CYAN, _WHITE = (
    (90, 220, 60),
    (0, 190, 255),
    (70, 70, 255),
    (255, 220, 0),
    (255, 255, 255),
)
_CUBE = Message("label.cube", "cube")
_LIES = {
    Lie.COCKED: Message("label.cocked", "cocked"),
    Lie.ON_CHECKER: Message("label.on_checker", "on checker"),
    Lie.ON_RIM: Message("label.on_rim", "on rim"),
    Lie.OFF_BOARD: Message("label.off_board", "off board"),
}


def _label(picture: Array, text: str, centre: Array, colour: tuple[int, int, int], scale: float) -> None:
    thickness = max(1, round(scale * 1.6))
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, thickness)
    x, y = int(centre[0] - width / 2), int(centre[1] + height / 2)
    cv2.rectangle(picture, (x - 2, y - height - 2), (x + width + 2, y + 4), (20, 20, 20), -1)
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, thickness, cv2.LINE_AA)


def _count_text(counts: Counts | None, sign: int = 1) -> str:
    """Returns a count's label, such as 3L or 2D for light and dark checkers; a question mark for doubt."""
    if counts is None:
        return "?"
    count = max(counts, key=counts.__getitem__)
    doubt = "?" if counts[count] < 0.8 else ""
    if not count:
        return doubt
    if count * sign > 0:
        label = Message("label.light_checkers", "{count}L", count=abs(count))
    else:
        label = Message("label.dark_checkers", "{count}D", count=abs(count))
    return f"{label}{doubt}"


def annotate(image: Array, sighting: Sighting) -> Array:
    """Returns a copy with the board outlined, each point's count, the cube, and each die's value and lie."""
    picture, scale = image.copy(), max(0.4, max(image.shape) / 2000)
    line = max(1, round(scale * 2.5))
    if sighting.corners:
        corners = np.array(sighting.corners)
        cv2.polylines(picture, [corners.astype(np.int32)], True, _CYAN, line, cv2.LINE_AA)
        labels = [(str(_CUBE), sighting.cube)] if sighting.cube else []
        if seen := sighting.checkers:
            for slot, counts in enumerate(seen.slots):
                column = slot if slot < 12 else 23 - slot
                labels.append(
                    (_count_text(counts), ((column + 0.5 + (column > 5)) / 13, -0.03 if slot < 12 else 1.03))
                )
            labels += [
                (_count_text(seen.bar_light), (0.5, 1.03)),
                (_count_text(seen.bar_dark, -1), (0.5, -0.03)),
            ]
        for text, place in labels:
            if text:
                _label(
                    picture, text, mapped(homography(UNIT_SQUARE, corners), np.array(place)), _WHITE, scale
                )
    for die in sighting.dice:
        sure, flat = die.confidence >= SURE, die.lie is Lie.FLAT
        colour = _RED if not flat else _GREEN if sure else _AMBER
        centre, radius = np.array(die.centre_px), 0.95 * die.edge_px
        cv2.circle(picture, centre.astype(int).tolist(), int(radius), colour, line, cv2.LINE_AA)
        text = f"{die.value}{'' if sure else '?'}{'' if flat else ' ' + str(_LIES[die.lie])}"
        _label(picture, text, centre - (0, radius + 18 * scale), colour, scale * 1.2)
    return picture
