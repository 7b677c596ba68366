"""What the near rim hides from a camera that is not overhead."""

import cv2
import numpy as np

from vision.geometry import HIGHEST_RIM, MARGIN_PX, THICKNESS, BoardView
from vision.nets import FELT_PX, Array

_LEAST_SLOPE = 0.25  # From a steeper view, the rim hides too little to measure it by.
_EDGE_LEVELS, _ALONG = 12, 35  # The rim's edge shows by so many levels along all but this percentage of it.
_BLUR_PX = 3


class Rim:
    """The near rim, with its height as measured from its edge."""

    def __init__(self, view: BoardView, canvas: Array) -> None:
        self._view = view
        slope = abs(view.aside) / view.eye[2]
        edge = self._near_edge(canvas, slope * HIGHEST_RIM) if slope > _LEAST_SLOPE else None
        cut = round(max((edge or 0) - slope * THICKNESS, 0), 1)
        self.cuts = (0.0, cut) if view.aside > 0 else (cut, 0.0)  # Of each row's first checkers, in units.

    def _near_edge(self, canvas: Array, most: float) -> float | None:
        """How far from the points' bases the rim's edge is seen: the innermost line right across them."""
        unit_px = FELT_PX[1] / self._view.depth
        outward = canvas[:: -1 if self._view.aside < 0 else 1, MARGIN_PX[0] : -MARGIN_PX[0] : 2]
        base = MARGIN_PX[1] + FELT_PX[1]
        first = base - round(min(most, 2) * unit_px)
        steps = cv2.absdiff(outward[first : base + _BLUR_PX], outward[first + _BLUR_PX : base + 2 * _BLUR_PX])
        strengths = np.percentile(steps.max(2), _ALONG, axis=1)
        lines = np.flatnonzero(strengths > max(_EDGE_LEVELS, strengths.max() / 2))
        return max(float(base - first - lines[0] - 1), 0) / unit_px if len(lines) else None
