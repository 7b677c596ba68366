"""A camera on a stand over a scene that changes. Only the parts that changed are drawn again."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from tools.scene import shapes as s
from tools.scene.camera import PinholeCamera
from tools.scene.raycast import LAMP, Backdrop
from tools.scene.shapes import Array, spin

_SHADE_PX = 30  # Soft shadows reach this far past hard ones.
_SMEAR_PX = 3


class Studio:
    def __init__(
        self,
        backdrop: Backdrop,
        camera: PinholeCamera,
        fps: float,
        record: Callable[[Array], object],
        samples: float = 1,
    ) -> None:
        self.fps, self.t = fps, 0.0
        self.smears = False  # What is in motion is blurred, which also makes it much quicker to draw.
        self._backdrop, self._camera, self._record, self._samples = backdrop, camera, record, samples
        self._drawn: dict[bytes, Array] = {}
        self._picture = self._draw([], (0, 0, *camera.size))

    def bump(self, shift: Array, turn: float) -> None:
        """Knock the camera sideways, and round by `turn` about the vertical."""
        camera = self._camera
        self._camera = replace(camera, eye=camera.eye + shift, lens=camera.lens @ spin(turn))
        self._picture = self._draw(list(self._drawn.values()), (0, 0, *camera.size))

    def _box(self, solid: Array) -> tuple[int, int, int, int]:
        """Round a solid and its shadow, on a grid that keeps the shadows' dither in step."""
        signs = np.array(list(np.ndindex(2, 2, 2))) * 2 - 1
        corners = solid[1:4] + (signs * solid[s.HALF : s.HALF + 3]) @ solid[s.AXES : s.AXES + 9].reshape(3, 3)
        away = corners - self._backdrop.room[LAMP : LAMP + 3]
        seen = self._camera.project(np.vstack([corners, corners - away * corners[:, 2:] / away[:, 2:]]))
        left, top = np.clip((seen.min(0) - _SHADE_PX) // 6 * 6, 0, self._camera.size).astype(int).tolist()
        right, bottom = (
            np.clip(-((seen.max(0) + _SHADE_PX) // -6) * 6, 0, self._camera.size).astype(int).tolist()
        )
        return left, top, right, bottom

    def _draw(self, solids: list[Array], box: tuple[int, int, int, int]) -> Array:
        left, top, right, bottom = box
        lens = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ self._camera.lens
        part = PinholeCamera(self._camera.eye, lens, (right - left, bottom - top))
        linear = part.shoot(self._backdrop, solids, self._samples)[0]
        return np.asarray(np.sqrt(linear[..., ::-1].clip(0, 1)) * 255, np.uint8)

    def _smear(self, picture: Array, solids: list[Array], passing: list[Array]) -> None:
        """Draw the passing solids and their shadows coarsely, over the sharp picture."""
        boxes = np.array([*map(self._box, passing)])
        (left, top), (right, bottom) = boxes[:, :2].min(0), boxes[:, 2:].max(0)
        size = (int(right - left) // _SMEAR_PX, int(bottom - top) // _SMEAR_PX)
        if min(size) < 1:
            return
        lens = np.array([[1, 0, -left - 1], [0, 1, -top - 1], [0, 0, _SMEAR_PX]]) @ self._camera.lens
        camera = PinholeCamera(self._camera.eye, lens, size)
        (bare, _), (full, owners) = (
            camera.shoot(self._backdrop, each, 1) for each in (solids, solids + passing)
        )
        bare, full = (np.sqrt(linear[..., ::-1].clip(1e-3, 1)) for linear in (bare, full))
        is_passing, part = (owners >= len(solids))[..., None], picture[top:bottom, left:right]
        shade, paint = (
            cv2.resize(cv2.blur(layer, (2, 2)), part.shape[1::-1])
            for layer in (full / bare * ~is_passing, full * 255 * is_passing)
        )
        part[:] = cv2.convertScaleAbs(part * shade + paint)

    def _redraw(self, picture: Array, solids: list[Array], changed: list[Array]) -> None:
        if not changed:
            return
        mask = np.zeros(picture.shape[:2], np.uint8)
        for left, top, right, bottom in map(self._box, changed):
            mask[top:bottom, left:right] = 1
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(mask)[2][1:].tolist():
            picture[y : y + height, x : x + width] = self._draw(solids, (x, y, x + width, y + height))

    def shoot(self, solids: list[Array], passing: list[Array], seconds: float) -> None:
        """Record at least one frame. `passing` solids, such as an arm, are in this shot only."""
        now = {solid.tobytes(): solid for solid in solids}
        either = now | self._drawn
        self._redraw(self._picture, solids, [either[key] for key in now.keys() ^ self._drawn.keys()])
        self._drawn, picture = now, self._picture.copy()
        if passing and self.smears:
            self._smear(picture, solids, passing)
        else:
            self._redraw(picture, solids + passing, passing)
        picture = cv2.GaussianBlur(picture, (0, 0), 0.6)
        for _ in range(max(1, round(seconds * self.fps))):
            self._record(picture)
            self.t += 1 / self.fps
