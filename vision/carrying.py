"""Carries what was read in a straightened or steadied picture back to the frame that people see."""

from dataclasses import dataclass, replace

import numpy as np

from referee.sighting import Advice, DieSighting, Sighting
from vision.board.lens import Lens
from vision.board.tracking import BoardTracker
from vision.checkers.places import Places
from vision.geometry import as_corners
from vision.nets import Array


@dataclass(frozen=True)
class Carrier:
    """Undoes the tracker's warp of the last frame, and then the lens's."""

    lens: Lens | None
    tracker: BoardTracker | None
    enlarged: float = 1.0  # If the picture was shrunk before the lens was taken out.

    @property
    def _is_needed(self) -> bool:
        return bool(self.lens or (self.tracker and self.tracker.to_frame is not None))

    def _pixels(self, spots: Array) -> Array:
        spots = self.tracker.in_frame(spots) if self.tracker else spots
        return self.lens.bent(spots) * self.enlarged if self.lens else spots

    def _die(self, die: DieSighting) -> DieSighting:
        centre, *ends = self._pixels(die.centre_px + die.edge_px * np.array([(0, 0), (1, 0), (0, 1)]))
        x, y = centre.tolist()
        return replace(die, centre_px=(x, y), edge_px=float(np.linalg.norm(ends - centre, axis=1).mean()))

    def sighting(self, seen: Sighting) -> Sighting:
        if not self._is_needed:
            return seen
        outlines = self._pixels(np.reshape(seen.blind_px, (-1, 4))[:, [(0, 1), (2, 1), (2, 3), (0, 3)]])
        boxes = np.hstack([outlines.min(1), outlines.max(1)]).tolist()
        has_left = self.tracker and self.tracker.view.is_cut_off and Advice.CUT_OFF not in seen.advice
        return replace(
            seen,
            dice=tuple(map(self._die, seen.dice)),
            corners=seen.corners and as_corners(self._pixels(np.array(seen.corners))),
            blind_px=tuple((left, top, right, bottom) for left, top, right, bottom in boxes),
            advice=(Advice.CUT_OFF, *seen.advice) if has_left else seen.advice,
        )

    def places(self, places: Places) -> Places:
        if not self._is_needed:
            return places
        seen = (self._pixels(np.reshape(place, (-1, 2))).round(1).tolist() for place in places.checkers_px)
        view = places.view.moved_to(self._pixels(places.view.corners))
        return Places(view, [[(x, y) for x, y in place] for place in seen])
