"""Augments stored examples, so that each differs every time that it is drawn."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import patterns
from tools.scene.chance import sometimes
from tools.scene.finishes import spread
from tools.scene.shapes import Array, spin
from tools.train import crops
from vision.nets import CROP_EDGES, CROP_PX, STRIDE

_LEVELS = np.arange(256) / 255


def recolour(rng: Generator, picture: Array, hue_chance: float) -> Array:
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < hue_chance else np.eye(3)
    colourful = rng.uniform(0.6, 1.3) if rng.random() < 0.94 else 0.1
    mixing = (colourful * mixing + (1 - colourful) / 3) * np.exp(rng.normal(0, 0.05, (3, 1)))
    curve = (_LEVELS * np.exp(rng.normal(0.08, 0.2))).clip(0, 1) ** np.exp(rng.normal(0, 0.2))
    curve -= rng.uniform(-0.04, 0.12) * np.sin(2 * np.pi * curve)  # Phones add contrast.
    curve += (1 - curve) * sometimes(rng, 0.3, rng.uniform(0, 0.15))
    picture = cv2.LUT(cv2.transform(picture, mixing), (curve * 255).clip(0, 255).astype(np.uint8))
    if rng.random() < 0.25:  # A shadow or a patch of glare, soft or sharp.
        field = patterns.noise(rng, picture.shape[:2], 0.4 * len(picture), 0.4 * len(picture))
        patch = ((field - 0.3) * spread(rng, 0.7, 8)).clip(0, 1) * rng.uniform(0.1, 0.6)
        picture = cv2.blendLinear(
            np.full_like(picture, 255 if rng.random() < 0.35 else 0), picture, patch, 1 - patch
        )
    if rng.random() < 0.12:  # A dim room: the grain of a sensor at full gain.
        noise = cv2.GaussianBlur(
            rng.standard_normal(picture.shape, np.float32), (0, 0), rng.uniform(0.3, 0.9)
        )
        noise = noise + noise[..., :1] * rng.random()
        picture = (picture * rng.uniform(0.6, 1) + noise * rng.uniform(3, 10) / noise.std()).clip(0, 255)
    return picture.astype(np.uint8)


def die_crop(rng: Generator, picture: Array, label: Array) -> tuple[Array, Array]:
    """A reader's crop, and its targets: view (2), shift (2), growth, lean (2)."""
    tilt, told = label[crops.TILT], 0.9 if label[crops.ON_BOARD] else 0.1
    if not label[crops.VALUE]:  # Any view will do, or the view alone would give the answer away.
        tilt, told = rng.uniform(0, 0.8), 0.6
    known = tilt >= 0 and rng.random() < told
    if known:  # The camera's place is only estimated, so its direction is off by a few degrees.
        error = 0.035 if rng.random() < 0.7 else 0.11  # A cropped or stretched photo misleads it more.
        ahead, aside = tilt + rng.normal(0, error), rng.normal(0, 0.7 * error)
        angle, view = np.arctan2(aside, ahead), (1, np.sin(np.hypot(ahead, aside)))
        stretch = np.exp(rng.normal(0, 0.4 * error))
    else:  # From a steep angle only "up is up" tells the top from a side.
        angle = (
            rng.normal(0, 0.25)
            if tilt < 0
            else rng.normal(0, np.interp(tilt, (0.4, 0.6, 0.8), (3, 0.8, 0.25)))
        )
        view, stretch = (0, 0), np.exp(sometimes(rng, 0.5, rng.normal(0, 0.19)))
    slop = 1 if rng.random() < 0.3 else 0.4
    growth, shift = rng.uniform(-0.4, 0.4) * slop, rng.uniform(-0.27, 0.27, 2) * slop * 2 / CROP_EDGES
    if not label[crops.VALUE]:
        growth, shift = growth / 2, shift / 3
    turn = np.diag([rng.choice([-1, 1]), 1]) @ spin(angle)[:2, :2]
    linear = np.diag([stretch, 1 / stretch]) @ turn * np.exp(growth)
    offset = (CROP_PX - 1) / 2 + shift * CROP_PX / 2 - linear @ np.full(2, (crops.STORED_PX - 1) / 2)
    matrix = np.column_stack([linear, offset])
    crop = cv2.warpAffine(
        picture, matrix, (CROP_PX, CROP_PX), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return recolour(rng, crop, 0.5), np.array(
        [*view, *shift, growth, *(turn @ label[crops.LEAN])], np.float32
    )


def tile(
    rng: Generator, picture: Array, maps: Array, side: int, hue_chance: float
) -> tuple[Array, Array, int]:
    """A random part, flipped at random, with its maps; and -1 if it ended up mirrored."""
    x, y = rng.integers((len(picture) - side) // STRIDE + 1, size=2)
    across, down = rng.choice([-1, 1], 2)
    picture = picture[y * STRIDE : y * STRIDE + side, x * STRIDE : x * STRIDE + side][::down, ::across]
    maps = maps[:, y : y + side // STRIDE, x : x + side // STRIDE][:, ::down, ::across]
    return recolour(rng, np.ascontiguousarray(picture), hue_chance), maps, across * down
