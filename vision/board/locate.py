"""Finds the board: a rough outline from the locator, made exact by the pattern of the points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.messages import InputError
from vision.board import lattice
from vision.geometry import CANVAS_CORNERS, WIDTH, BoardView, check_corners, mapped
from vision.nets import STRIDE, Array, Region, run_maps
from vision.spotter import board_maps, gain_for

# The locator knows boards 60 to 180 pixels wide; these sizes cover one that fills 12% to all of the picture.
# With each, how sure it must be, as a share of its surest: a board beside another shows only in the core.
_SCALES = ((176, 0), (272, 0.1), (176, 0.45), (136, 0), (480, 0.1))
# Lattice support. Pictures with no board stay near 0, and real boards reach 0.5 to 0.9.
IS_A_BOARD, _PLAINLY_A_BOARD = 0.25, 0.6
_CLEAR_LEAD, _PLAIN_LEAD = 0.02, 0.07  # Short of the second, as one board in fifty is, the search goes on.
_MUCH_BETTER = 1.25  # In support, than corners given by hand.
_SETTLED_PX = 3.0  # On the canvas.


@dataclass(frozen=True)
class BoardFit:
    """Where a board is, and how well the pattern of points fits there."""

    view: BoardView
    maps: Array  # The spotter's, for this view.
    support: float
    merit: float = 0.0  # The lattice's.
    lead: float = 1.0  # The lattice's.

    @property
    def is_sure(self) -> bool:
        """False if the pattern of points fits nearly as well one point out."""
        return self.lead > _CLEAR_LEAD


def _in_order(corners: Array) -> Array:
    """Turns the corners so that 0 and 1 are the upper row, or the right-hand one if the rows run up."""
    rows = corners[1] - corners[0] + corners[2] - corners[3]
    return corners if rows[int(abs(rows[1]) > abs(rows[0]))] > 0 else np.roll(corners, 2, 0)


def _outlines(image: Array, gain: float) -> Iterator[Array]:
    """Yields the locator's rough corners of the playing surface, for one scale after another."""
    for longest, surety in _SCALES:
        scale = longest / max(image.shape)
        if min(image.shape[:2]) * scale < 32:
            continue
        small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        maps = run_maps("locator", cv2.convertScaleAbs(small, alpha=gain))
        logits = cv2.resize(maps[Region.FELT], None, fx=STRIDE, fy=STRIDE)
        felt = logits > surety * logits.max() if logits.max() > 0 else logits > 0
        contours = cv2.findContours(felt.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        hull = (
            cv2.convexHull(max(contours, key=cv2.contourArea)) if contours else np.zeros((1, 1, 2), np.int32)
        )
        if len(hull) < 4 or cv2.contourArea(hull) < 40**2:
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(4, 2)
        if cv2.contourArea(quad, oriented=True) < 0:
            quad = quad[::-1]
        inside = maps[Region.FELT] > 0
        twice = np.arctan2(maps[Region.SIN][inside].sum(), maps[Region.COS][inside].sum())
        rows = quad[1] - quad[0] + quad[2] - quad[3]
        if np.cos(2 * np.arctan2(rows[1], rows[0]) - twice) < 0:
            quad = np.roll(quad, 1, 0)
        yield (quad + 0.5) / scale - 0.5


def _possible(corners: Array) -> bool:
    try:
        check_corners(corners.tolist())
    except InputError:
        return False
    return True


def align(image: Array, view: BoardView, gain: float, thorough: bool = False) -> BoardFit:
    """Moves the view onto the board's points. If they cannot be made out, it stays, with low support."""
    best = BoardFit(view, board_maps(image, view, gain, thorough), 0)
    maps = best.maps
    for _ in range(4):
        fitted = lattice.fit(maps, view)
        if fitted is None or fitted.support < IS_A_BOARD / 3:
            break
        corners = mapped(view.canvas_to_px, fitted.corners)
        if not _possible(corners):
            break
        view = BoardView(corners, view.size_px, fitted.bar, fitted.margin)
        maps = board_maps(image, view, gain, thorough)
        if fitted.support > IS_A_BOARD:
            best = BoardFit(view, maps, fitted.support, fitted.merit, fitted.lead)
        if np.abs(fitted.corners - CANVAS_CORNERS).max() < _SETTLED_PX:
            break
    return best


def _oriented_like(corners: Array, before: BoardView | None) -> Array:
    """Turns the corners to match the earlier view, if there is one.

    Players keep their seats when a board is moved, whichever row is then the upper one.
    """
    if before is None:
        return _in_order(corners)
    return min(
        corners, np.roll(corners, 2, 0), key=lambda turned: float(np.abs(turned - before.corners).sum())
    )


def _best(fits: list[BoardFit]) -> BoardFit:
    """Returns the best fit, with the median lead of all the fits at its place.

    The best of several is also the luckiest, so its own lead is too high.
    """
    best = max(fits, key=lambda fit: fit.merit)
    leads = [fit.lead for fit in fits if best.view.apart(fit.view) < 0.5]
    return replace(best, lead=float(np.median(leads)))


def find_board(image: Array, before: BoardView | None = None) -> BoardFit | None:
    """Searches the whole picture for a board. `before` is where the same board was last seen."""
    gain, size, fits = gain_for(image), (image.shape[1], image.shape[0]), []
    for outline in filter(_possible, _outlines(image, gain)):
        fit = align(image, BoardView(_oriented_like(outline, before), size), gain)
        if fit.merit > 0:
            fits.append(fit)
        if fit.support > _PLAINLY_A_BOARD and fit.lead > _PLAIN_LEAD:
            break
    best = _best(fits) if fits else None
    if best and not np.array_equal(corners := _oriented_like(best.view.corners, before), best.view.corners):
        view = BoardView(corners, size, best.view.bar / WIDTH, best.view.margin / WIDTH)
        return replace(best, view=view, maps=np.ascontiguousarray(best.maps[:, ::-1, ::-1]))
    return best


def near_corners(image: Array, given: BoardView) -> tuple[BoardFit, bool]:
    """Returns the board at corners given by hand, and whether it is where they say.

    The given corners are kept unless a board in the same part of the picture fits much better.
    """
    fit = align(image, given, gain_for(image))
    if fit.support > _PLAINLY_A_BOARD and fit.is_sure:
        return fit, True
    other = find_board(image, given)
    if other and other.support > max(fit.support * _MUCH_BETTER, IS_A_BOARD):
        middle = tuple(given.corners.mean(0).tolist())
        if cv2.pointPolygonTest(other.view.corners.astype(np.float32), middle, False) > 0:
            return other, False
    return fit, True
