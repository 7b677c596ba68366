"""Where the board is in the picture, and where the camera is over the board.

Board spots are (across, down, up) from corner 0, in units that make the playing surface WIDTH wide,
so that one unit is about a point's width or a checker's diameter.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from referee.messages import InputError, Message
from referee.sighting import Corners, Xy
from vision.nets import FELT_PX, STRIDE, Array

WIDTH = 13.0
DIE_EDGE, THICKNESS, RIM_HEIGHT = 0.4, 0.21, 0.45  # Of a usual die, checker, and rim or bar.
HIGHEST_RIM = 1.6  # Of a deep wooden box.
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)

# The straightened picture takes in the rim and the side trays, where the cube and stray dice lie.
MARGIN_PX = (64, 48)
CANVAS_PX = (FELT_PX[0] + 2 * MARGIN_PX[0], FELT_PX[1] + 2 * MARGIN_PX[1])
CANVAS_CORNERS = UNIT_SQUARE * FELT_PX + MARGIN_PX
CELLS = (CANVAS_PX[1] // STRIDE, CANVAS_PX[0] // STRIDE)  # Rows and columns of its maps.
FELT_CELLS = tuple(slice(px // STRIDE, -px // STRIDE) for px in MARGIN_PX[::-1])

_LONG_LENS = 0.8  # A little over twice a phone's usual focal length.
_SMALLEST_SIDE_PX = 20
_FARTHEST_PX = 100_000


def as_corners(spots: Array) -> Corners:
    a, b, c, d = ((round(float(x), 1), round(float(y), 1)) for x, y in spots)
    return a, b, c, d


def check_corners(points: Sequence[Sequence[float]]) -> Corners:
    """Returns the points as corners. Raises InputError unless they go clockwise round a possible board."""
    try:
        spots = np.array(points, float).reshape(4, 2)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            Message("corners.not_eight_numbers", "the corners must be eight numbers: x0,y0,x1,y1,x2,y2,x3,y3")
        ) from None
    if not (np.abs(spots) < _FARTHEST_PX).all():
        raise InputError(
            Message("corners.too_far", "the corners must be pixel positions in or near the picture")
        )
    sides = np.roll(spots, -1, 0) - spots
    following = np.roll(sides, -1, 0)
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    if turns.min() < _SMALLEST_SIDE_PX**2 or np.hypot(*sides.T).min() < _SMALLEST_SIDE_PX:
        raise InputError(
            Message(
                "corners.not_clockwise",
                "the corners must go clockwise round the playing surface, starting along the far row",
            )
        )
    return as_corners(spots)


def parse_corners(text: str) -> Corners:
    """Read `x0,y0,...,y3`; brackets and spaces, as in the JSON of `read`, are let through."""
    words = text.translate(str.maketrans(",;[]()", " " * 6)).split()
    return check_corners([words])  # type: ignore[list-item]


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def mapped(matrix: Array, spots: Array) -> Array:
    seen = np.asarray(spots, float) @ matrix[:, :2].T + matrix[:, 2]
    flat: Array = seen[..., :2] / seen[..., 2:]
    return flat


class BoardView:
    """One board as one camera sees it."""

    def __init__(
        self, corners: Array, size_px: tuple[int, int], bar: float = 0.07, margin: float = 0, zoom: float = 0
    ) -> None:
        """`zoom` is the logarithm of the focal length to expect, over that of a usual phone."""
        self.corners = np.array(corners, float)
        self.size_px = size_px
        self.bar, self.margin = bar * WIDTH, margin * WIDTH  # Given as shares of the width.
        self.canvas_to_px = homography(CANVAS_CORNERS, self.corners)
        self.px_to_canvas = np.linalg.inv(self.canvas_to_px)
        self.eye, self.depth = self._find_camera(zoom)
        self._floor_to_px = homography(UNIT_SQUARE * (WIDTH, self.depth), self.corners)
        self._px_to_floor = np.linalg.inv(self._floor_to_px)

    def _find_camera(self, zoom: float) -> tuple[Array, float]:
        """Returns the camera's position over the board, and the board's depth.

        It takes the focal length that makes the board's sides square, or a usual one where any would.
        """
        width, height = self.size_px
        plane = homography(UNIT_SQUARE, self.corners - (width / 2, height / 2))
        zooms = np.linspace(-1, 1.4, 49)
        focals = 0.9 * max(width, height) * np.exp(zooms)
        poses = plane / np.stack([focals, focals, np.ones_like(focals)], 1)[..., None]
        across, down = np.linalg.norm(poses[..., 0], axis=1), np.linalg.norm(poses[..., 1], axis=1)
        skews = (poses[..., 0] * poses[..., 1]).sum(1) / (across * down)
        best = (
            (skews / 0.01) ** 2 + ((zooms - zoom) / 0.35) ** 2 + (np.log(down / across / 0.9) / 0.13) ** 2
        ).argmin()
        x, y = poses[best, :, 0] / across[best], poses[best, :, 1] / down[best]
        eye = (
            -np.linalg.solve(np.column_stack([x, y, np.cross(y, x)]), poses[best, :, 2])
            * WIDTH
            / across[best]
        )
        eye[2] = max(abs(eye[2]), 3.0)
        return eye, float(WIDTH * down[best] / across[best])

    def moved_to(self, corners: Array) -> "BoardView":
        """Returns the view of the same board at other corners."""
        return BoardView(corners, self.size_px, self.bar / WIDTH, self.margin / WIDTH)

    @cached_property
    def zoomed(self) -> "BoardView":
        """The same corners as seen through a longer lens, from lower down.

        Both views fit a board that is seen squarely.
        """
        return BoardView(self.corners, self.size_px, self.bar / WIDTH, self.margin / WIDTH, _LONG_LENS)

    @cached_property
    def columns(self) -> Array:
        """How far across the middle of each of a row's 12 points is."""
        index = np.arange(12)
        gap = self.bar + 2 * self.margin
        return self.margin + (index + 0.5) * (WIDTH - gap - 2 * self.margin) / 12 + (index > 5) * gap

    @cached_property
    def unit_px(self) -> float:
        """Pixels to a unit, on average."""
        return math.sqrt(cv2.contourArea(self.corners.astype(np.float32)) / (WIDTH * self.depth))

    @cached_property
    def aside(self) -> float:
        """How far the camera is outside the rows: negative past the first, and 0 anywhere between them."""
        return float(self.eye[1] - np.clip(self.eye[1], 0, self.depth))

    @property
    def outline(self) -> Array:
        """The canvas's corners in the picture."""
        return mapped(self.canvas_to_px, UNIT_SQUARE * CANVAS_PX)

    @property
    def is_cut_off(self) -> bool:
        """Whether a corner is outside the picture by more than a sliver."""
        slack = 0.3 * self.unit_px
        return bool((self.corners < -slack).any() or (self.corners > np.array(self.size_px) + slack).any())

    def apart(self, other: "BoardView") -> float:
        """How far any corner is from the other view's, in units."""
        return float(np.abs(self.corners - other.corners).max() / self.unit_px)

    def inside(self, spots: Array) -> Array:
        """How far within a half of the felt each spot is."""
        x, y = np.abs(spots[..., 0] - WIDTH / 2), np.abs(spots[..., 1] - self.depth / 2)
        within: Array = np.minimum(np.minimum(WIDTH / 2 - x, x - self.bar / 2), self.depth / 2 - y)
        return within

    def project(self, spots: Array) -> Array:
        """Returns the picture's pixels for board spots."""
        behind = self.eye + (spots - self.eye) * self.eye[2] / (self.eye[2] - spots[..., 2:])
        return mapped(self._floor_to_px, behind[..., :2])

    def spot_at(self, pixels: Array, height: float | Array) -> Array:
        """The spots at a known height that these pixels show: the correction for parallax."""
        spots = np.zeros((*np.shape(pixels)[:-1], 3))
        spots[..., :2] = mapped(self._px_to_floor, pixels)
        raised: Array = spots + (self.eye - spots) * (np.asarray(height)[..., None] / self.eye[2])
        return raised

    def on_canvas(self, spots: Array) -> Array:
        """The canvas's pixels for spots on the felt."""
        pixels: Array = spots * FELT_PX / (WIDTH, self.depth) + MARGIN_PX
        return pixels

    def cell(self, pixel: Array | Xy) -> tuple[int, int]:
        """The row and column of the maps nearest to a pixel of the picture."""
        x, y, scale = (self.px_to_canvas @ (pixel[0], pixel[1], 1)).tolist()
        row, column = int(y / scale // STRIDE), int(x / scale // STRIDE)
        return min(max(row, 0), CELLS[0] - 1), min(max(column, 0), CELLS[1] - 1)

    def place(self, spot: Array) -> tuple[float, float]:
        """Returns a spot as shares of the board's width and depth."""
        return float(spot[0] / WIDTH), float(spot[1] / self.depth)

    def facing(self, spot: Array) -> tuple[Array, float]:
        """Returns the picture's steps for a unit right and down at a spot, and the sine of the tilt.

        Right and down are those of an upright viewer at the camera.
        """
        sight = (self.eye - spot) / np.linalg.norm(self.eye - spot)
        right = np.array([sight[1] + 1e-6, -sight[0], 0])
        right /= np.linalg.norm(right)
        down = np.array(
            [-sight[2] * right[1], sight[2] * right[0], sight[0] * right[1] - sight[1] * right[0]]
        )
        steps = self.project(spot + 0.1 * np.array([right, down])) - self.project(spot)
        return steps.T * 10, float(np.hypot(*sight[:2]))

    def straighten(
        self, image: Array, box: tuple[int, int, int, int] = (0, 0, *CANVAS_PX), scale: float = 1
    ) -> Array:
        """Warps the picture to the canvas, or to one box of it. This is the spotter's input."""
        left, top, right, bottom = box
        size, step = (round((right - left) * scale), round((bottom - top) * scale)), 1 / scale
        shift = (step - 1) / 2
        matrix = self.canvas_to_px @ np.array([[step, 0, left + shift], [0, step, top + shift], [0, 0, 1]])
        outline = mapped(matrix, UNIT_SQUARE * size)
        x0, y0 = np.clip(outline.min(0) - 4, 0, np.array(self.size_px) - 2).astype(int)
        x1, y1 = np.clip(outline.max(0) + 4, (x0 + 2, y0 + 2), self.size_px).astype(int)
        image, matrix = image[y0:y1, x0:x1], np.array([[1, 0, -x0], [0, 1, -y0], [0, 0, 1]]) @ matrix
        # Sampling a much finer picture directly would turn pips and weave into noise.
        for _ in range(int(math.log2(max(1, self.unit_px * WIDTH / FELT_PX[0] * 1.15 * step)))):
            image = (
                cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
                if min(image.shape[:2]) > 3
                else image
            )
            matrix = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]]) @ matrix
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(image, matrix, size, flags=flags, borderValue=(40, 40, 40))
