"""A pinhole camera, and what a cheap sensor and encoder do to its picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene.finishes import spread
from tools.scene.raycast import Backdrop, draw
from tools.scene.shapes import Array, spin


@dataclass(frozen=True)
class PinholeCamera:
    eye: Array
    lens: Array  # From an offset from the eye to homogeneous pixels.
    size: tuple[int, int]

    def project(self, spots: Array) -> Array:
        seen = (np.asarray(spots) - self.eye) @ self.lens.T
        flat: Array = seen[..., :2] / seen[..., 2:]
        return flat

    def shoot(self, backdrop: Backdrop, solids: list[Array], samples: float = 1.5) -> tuple[Array, Array]:
        """Linear RGB, and the index of the solid at each pixel."""
        fine = (round(self.size[0] * samples), round(self.size[1] * samples))
        x, y = fine[0] / self.size[0], fine[1] / self.size[1]
        enlarge = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
        image, owners = draw(backdrop, solids, self.eye, enlarge @ self.lens, fine)
        owners = cv2.resize(owners, self.size, interpolation=cv2.INTER_NEAREST_EXACT)
        return cv2.resize(image, self.size, interpolation=cv2.INTER_AREA), owners


def aim(
    target: Array,
    distance: float,
    tilt: float,
    bearing: float,
    roll: float,
    zoom: float,
    size: tuple[int, int],
) -> PinholeCamera:
    """Looks at the target from `tilt` off the vertical, at `zoom` pixels a unit. With no roll, up is up."""
    axes = spin(roll) @ spin(-tilt, 0) @ spin(bearing)
    focal = zoom * distance
    pixels = np.array([[focal, 0, (size[0] - 1) / 2], [0, focal, (size[1] - 1) / 2], [0, 0, 1]])
    return PinholeCamera(target + distance * axes[2], pixels @ (axes * [[1], [1], [-1]]), size)


def expose(rng: Generator, image: Array, careful: bool = False, elsewhere: float = 0) -> Array:
    """Linear RGB to BGR levels, with the exposure and white balance a little off."""
    bright = max(elsewhere, float(np.percentile(image[::3, ::3].max(2), 97)))
    gain = (0.75 / max(bright, 0.02)) ** rng.uniform(0.1, 0.8) * np.exp(rng.normal(-0.1, 0.42))
    if careful:
        gain = rng.uniform(0.6, 1.1) / max(bright, 0.1)
    elif rng.random() < 0.1:
        gain *= rng.uniform(0.15, 0.5)
    warmth = rng.normal(0.04, 0.07 if careful else 0.16)
    balance = np.exp([warmth, rng.normal(0, 0.05), -warmth]) * gain
    levels = cv2.transform(image, np.diag(balance)[::-1].copy())
    return cv2.pow(cv2.max(levels, np.full_like(levels, 1e-5)), rng.uniform(0.42, 0.62)) * 255


def stream(rng: Generator, picture: Array, coarsest: float = 1) -> Array:
    """What video does to a developed picture: up to `coarsest` times fewer pixels, smears and blocks."""
    size, shrink = picture.shape[1::-1], spread(rng, 1, coarsest)
    picture = cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.25:
        shake = cv2.warpAffine(
            np.outer((0, 1, 0), (1, 1, 1)).astype(np.float32),
            cv2.getRotationMatrix2D((1, 1), rng.uniform(0, 180), 1),
            (3, 3),
        )
        picture = cv2.filter2D(picture, -1, shake / shake.sum())
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(22, 80))]
    x, y = rng.integers(8, size=2).tolist()  # The blocks fall anywhere.
    coded = cv2.imencode(".jpg", cv2.copyMakeBorder(picture, y, 0, x, 0, cv2.BORDER_REFLECT), quality)[1]
    picture = np.ascontiguousarray(np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))[y:, x:])
    if rng.random() < 0.6:
        picture = cv2.bilateralFilter(picture, 5, rng.uniform(8, 40), 2)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def develop(
    rng: Generator, image: Array, softest: float = 1.1, care: float = 0, elsewhere: float = 0
) -> Array:
    """An 8-bit BGR picture with blur (up to `softest` pixels), noise, sharpening and JPEG marks.

    `care` is the chance of a crisp, well-exposed one. Where this is a part of a picture, `elsewhere` is the
    brightest light in the rest, for which the camera also exposes.
    """
    careful = care > 0 and rng.random() < care
    blur = spread(rng, 0.35, max(0.4, softest * (0.6 if careful else 1)))
    image = cv2.GaussianBlur(image, (0, 0), blur, sigmaY=blur * rng.uniform(0.75, 1.25))
    levels = expose(rng, image, careful, elsewhere)
    noise = rng.standard_normal(levels.shape, np.float32)
    if rng.random() < 0.6:
        noise = cv2.GaussianBlur(noise + noise[..., :1], (0, 0), 0.7) * 1.4
    levels += noise * (spread(rng, 0.2, 2) if careful else spread(rng, 0.6, 7))
    if rng.random() < 0.4:
        levels = levels.clip(0, 255)
        levels += (levels - cv2.GaussianBlur(levels, (0, 0), rng.uniform(0.8, 1.8))) * rng.uniform(0.3, 1.3)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(80 if careful else 45, 98))]
    coded = cv2.imencode(".jpg", levels.clip(0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))
