"""The numbers on a doubling cube, in made-up typefaces."""

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from tools.scene.shapes import Array

_PAGE = (130, 220)


def _typed(text: str, family: int, weight: int) -> Array:
    """In the fonts that come with the libraries, so that every machine renders alike."""
    if family:
        page, font = np.zeros(_PAGE, np.uint8), cv2.FontFace(("sans", "italic")[family - 1])
        cv2.putText(page, text, (30, 100), (255,), font, 90, 300 + 130 * weight)
        return page
    picture = Image.new("L", _PAGE[::-1])
    ImageDraw.Draw(picture).text((30, 10), text, 255, ImageFont.load_default(90), stroke_width=weight)
    return np.array(picture)


def _bent(rng: Generator, page: Array, slant: float) -> Array:
    y, x = np.mgrid[: _PAGE[0], : _PAGE[1]].astype(np.float32)
    bends = cv2.resize(rng.normal(0, 2.2, (5, 8, 2)), _PAGE[::-1], interpolation=cv2.INTER_CUBIC)
    across, down = x + bends[..., 0] + slant * (y - _PAGE[0] / 2), y + bends[..., 1]
    return cv2.remap(page, across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)


def one_cube(rng: Generator, side: int) -> list[Array]:
    """Decals of 2, 4, 8, 16, 32 and 64."""
    family, weight = int(rng.choice([0, 0, 0, 1, 1, 2])), int(rng.integers(5))
    stem = np.ones((1, int(rng.choice([1, 1, 4, 8]))), np.uint8)  # Thick and thin strokes.
    slant, height = rng.normal(0, 0.06), rng.uniform(0.4, 0.75)
    style = rng.choice(["plain", "framed", "inlaid"], p=(0.65, 0.1, 0.25))
    disc = rng.uniform(0.3, 0.48) * side
    height = height * 1.6 * disc / side if style == "inlaid" else height
    digit = height * rng.uniform(0.5, 0.85)
    decals = []
    for text in (str(2 << power) for power in range(6)):
        page = _bent(rng, cv2.dilate(_typed(text, family, weight), stem), slant)
        x, y, across, down = cv2.boundingRect(page)
        size = round(side * min(digit * len(text), 0.8)), round(side * height)
        left, top = ((side - length) // 2 + int(rng.integers(-3, 4)) for length in size)
        decal: Array = np.zeros((side, side), np.uint8)
        decal[top : top + size[1], left : left + size[0]] = cv2.resize(
            page[y : y + down, x : x + across], size, interpolation=cv2.INTER_AREA
        )
        if style == "framed":
            cv2.circle(decal, (side // 2,) * 2, side // 2 - 2, (160,), 2, cv2.LINE_AA)
        elif style == "inlaid":  # Cut out of a disc of the other colour.
            inlay = cv2.circle(np.zeros_like(decal), (side // 2,) * 2, round(disc), (255,), -1, cv2.LINE_AA)
            decal = cv2.subtract(inlay, decal)
        decals.append(decal)
    return decals
