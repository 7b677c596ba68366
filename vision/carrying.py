"""Carries what was read in a straightened or steadied picture back to the frame that people see."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from referee.sighting import DieSighting, Sighting
from vision.checkers.places import Places
from vision.geometry import as_corners
from vision.nets import Array

Mapping2d = Callable[[Array], Array]  # Of pixels, shaped (..., 2).


def _die(die: DieSighting, to_frame: Mapping2d) -> DieSighting:
    centre, *ends = to_frame(die.centre_px + die.edge_px * np.array([(0, 0), (1, 0), (0, 1)]))
    x, y = centre.tolist()
    return replace(die, centre_px=(x, y), edge_px=float(np.linalg.norm(ends - centre, axis=1).mean()))


def carried(sighting: Sighting, to_frame: Mapping2d) -> Sighting:
    """Returns the sighting with all its pixels mapped. Places on the board stay as they are."""
    outlines = to_frame(np.reshape(sighting.blind_px, (-1, 4))[:, [(0, 1), (2, 1), (2, 3), (0, 3)]])
    boxes = np.hstack([outlines.min(1), outlines.max(1)]).tolist()
    return replace(
        sighting,
        dice=tuple(_die(die, to_frame) for die in sighting.dice),
        corners=sighting.corners and as_corners(to_frame(np.array(sighting.corners))),
        blind_px=tuple((left, top, right, bottom) for left, top, right, bottom in boxes),
    )


def carried_places(places: Places, to_frame: Mapping2d) -> Places:
    seen = (to_frame(np.reshape(place, (-1, 2))).round(1).tolist() for place in places.checkers_px)
    view = places.view.moved_to(to_frame(places.view.corners))
    return Places(view, [[(x, y) for x, y in place] for place in seen])
