"""Made-up colour pictures, new at every call: veneer, marquetry, cloth, print and the faces of clocks."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import textures
from tools.scene.chance import sometimes
from tools.scene.finishes import colour, contrasting, spread
from tools.scene.shapes import Array

Shape = tuple[int, int]  # Rows and columns.
VENEERS = "wood wood brown brown black cream cream white red"


def inks(rng: Generator, families: str, count: int) -> Array:
    return np.array([colour(rng, families) for _ in range(count)]).astype(np.uint8)


def noise(rng: Generator, shape: Shape, down_px: float, across_px: float) -> Array:
    """Smooth, with a deviation near 1 and blobs of about this size."""
    cells = int(shape[0] / down_px) + 2, int(shape[1] / across_px) + 2
    return cv2.resize(rng.standard_normal(cells, np.float32), shape[::-1], interpolation=cv2.INTER_CUBIC)


def _tinted(shade: Array, rgb: Array, contrast: float) -> Array:
    ramp = rgb * (1 + np.linspace(-3, 3, 256)[:, None] * contrast * (0.85, 1, 1.15))
    levels = cv2.convertScaleAbs(shade, alpha=42, beta=128)
    return cv2.applyColorMap(levels, ramp.clip(0, 255).astype(np.uint8)[:, None])


def wood(rng: Generator, rgb: Array, shape: Shape) -> Array:
    """With the grain running down the picture: straight, in arches or burled."""
    half = shape[0] // 2, shape[1] // 2
    figure = noise(rng, half, spread(rng, 15, 300), spread(rng, 12, 60)) * rng.uniform(1, 9)
    rings = np.sin(figure + np.arange(half[1], dtype=np.float32) * rng.uniform(0, 0.9))
    shade = rings * rng.random() + noise(rng, half, spread(rng, 8, 150), spread(rng, 1, 5)) * 0.7
    shade += noise(rng, half, 200, spread(rng, 8, 60)) * rng.random()
    return _tinted(cv2.resize(shade, shape[::-1]), rgb, spread(rng, 0.03, 0.2))


def mottled(rng: Generator, rgb: Array, shape: Shape) -> Array:
    """Felt, cork, leather or stone."""
    half, fine, coarse = (shape[0] // 2, shape[1] // 2), spread(rng, 1, 4), spread(rng, 8, 90)
    shade = noise(rng, half, fine, fine) * rng.random() + noise(rng, half, coarse, coarse) * rng.random()
    return _tinted(cv2.resize(shade, shape[::-1]), rgb, spread(rng, 0.008, 0.14))


def _kaleidoscope(rng: Generator, colours: Array, side: int, rays: int) -> tuple[Array, Array, Array]:
    """The picture, and each pixel's place in its wedge: out along the middle, and aside."""
    y, x = (np.mgrid[:side, :side].astype(np.float32) + 0.5) * 2 / side - 1
    angle = np.abs((np.arctan2(y, x) * rays / (2 * np.pi) + 0.5) % 1 - 0.5) * (2 * np.pi / rays)
    radius = np.hypot(x, y)
    out, aside = radius * np.cos(angle), radius * np.sin(angle)
    cells, lean = rng.uniform(2, 9), rng.uniform(0.5, 2.5)
    first, second = (out + lean * aside, out - lean * aside) if rng.random() < 0.7 else (radius, aside)
    table = rng.integers(len(colours), size=(16, 16))
    index = table[np.floor(first * cells).astype(int) % 16, np.floor(second * cells).astype(int) % 16]
    return colours[index], out, aside


def mosaic(rng: Generator, colours: Array, cell_px: int, shape: Shape) -> Array:
    tile = _kaleidoscope(rng, colours, 48, int(rng.choice([2, 4, 4, 6, 8])))[0]
    tile = cv2.resize(tile, (cell_px, cell_px), interpolation=cv2.INTER_AREA)
    tiled = np.tile(tile, (shape[0] // cell_px + 1, shape[1] // cell_px + 1, 1))
    return np.ascontiguousarray(tiled[: shape[0], : shape[1]])


def medallion(rng: Generator, colours: Array) -> tuple[Array, Array]:
    """A round, many-sided or starry inlay, and its cover."""
    picture, out, aside = _kaleidoscope(rng, colours, 112, int(rng.choice([2, 4, 4, 4, 6, 8, 8, 12, 16])))
    reach = np.hypot(out, aside) if rng.random() < 0.4 else out + aside * rng.uniform(0.3, 2)
    if rng.random() < 0.6:
        picture[reach > rng.uniform(0.8, 0.94)] = colours[0]
    cover = reach < 0.98
    if rng.random() < 0.4:  # The ground shows through.
        cover &= (picture != colours[-1]).any(2)
    return picture, cover.astype(np.uint8) * 255


def scrollwork(rng: Generator) -> Array:
    """The cover of a carved or painted flourish."""
    size = spread(rng, 6, 22)
    field = noise(rng, (64, 64), size, size)
    lines = np.abs(field) < rng.uniform(0.1, 0.4) if rng.random() < 0.6 else field > rng.uniform(0, 0.8)
    y, x = np.ogrid[1:0:64j, 1:0:64j]
    power = rng.uniform(1, 3)
    quarter = (lines & (x**power + y**power < 1)).astype(np.uint8) * 255
    half = np.hstack([quarter, quarter[:, ::-1]])
    return np.vstack([half, half[::-1]])


def lettering(rng: Generator, text: str = "") -> Array:
    """The cover of a word, upright or slanted, cropped to its ink."""
    letters = list(rng.choice([string.ascii_uppercase + "OOBG", string.ascii_lowercase + "oog"]))
    text = text or "".join(rng.choice(letters, rng.integers(1, 11)))
    page: Array = np.zeros((96, 64 + 56 * len(text)), np.uint8)
    cv2.putText(page, text, (24, 66), int(rng.choice([0, 2, 3, 4, 6, 7])), 1.8, 255, int(rng.integers(2, 7)))
    slant = sometimes(rng, 0.35, rng.uniform(0, 0.35))
    page = cv2.warpAffine(page, np.array([[1, -slant, 48 * slant], [0, 1, 0]]), page.shape[::-1])
    x, y, width, height = cv2.boundingRect(page)
    return page[y : y + height + 1, x : x + width + 1]


def collage(rng: Generator, shape: Shape, families: str = "any any white black grey wood brown") -> Array:
    """Overlapping shapes of all sizes, for a painting or a cluttered desk."""
    picture = mottled(rng, colour(rng, families), shape)
    colours, largest = inks(rng, families, int(rng.integers(2, 12))), spread(rng, 15, 110)
    for _ in range(int(spread(rng, 12, 130))):
        centre, size = rng.uniform(0, shape[::-1]), spread(rng, 3, largest)
        ink, kind = (colours[rng.integers(len(colours))] * rng.uniform(0.7, 1)).tolist(), rng.integers(4)
        box = (centre.tolist(), (size, size * spread(rng, 0.3, 5)), rng.uniform(0, 180))
        spots = (centre + rng.normal(0, size, (4, 2))).astype(np.int32)
        if kind == 0:
            cv2.ellipse(picture, box, ink, -1, cv2.LINE_AA)
        elif kind == 1:
            cv2.fillPoly(picture, [cv2.boxPoints(box).astype(np.int32)], ink, cv2.LINE_AA)
        elif kind == 2:
            cv2.fillPoly(picture, [spots[:3]], ink, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [spots], False, ink, int(rng.integers(1, 4)), cv2.LINE_AA)
    return picture


def figure(rng: Generator) -> tuple[Array, Array]:
    """A painted animal or flower, in effect: rounded, shaded and outlined lumps. And its cover."""
    shape, size = (128, 128), spread(rng, 9, 40)
    y, x = np.ogrid[-1:1:128j, -1:1:128j]
    lumps = noise(rng, shape, size, size) + 1.8 - 4 * (x * x + y * y).astype(np.float32)
    relief = np.sqrt(np.abs(lumps)) + noise(rng, shape, 4, 4) * rng.uniform(0, 0.2)
    lit = (relief - np.roll(relief, rng.integers(-4, 5, 2), (0, 1))) * 4 + relief - 1
    picture = _tinted(lit, colour(rng, "grey white cream brown any any"), rng.uniform(0.1, 0.35))
    return picture, (lumps > 0).astype(np.uint8) * 255


def lace(rng: Generator, ground: Array, ink: Array) -> Array:
    """Curls and dabs of paint all over a picture."""
    size = spread(rng, 5, 16)
    field = noise(rng, ground.shape[:2], size, size)
    drawn = np.abs(field) < rng.uniform(0.12, 0.4) if rng.random() < 0.6 else field > rng.uniform(0.3, 1.1)
    laced: Array = np.where(drawn[..., None], ink, ground)
    return laced


def _bands(rng: Generator, colours: Array, side: int) -> Array:
    count = int(rng.choice([2, 2, 3, 4, 6]))
    widths = (rng.uniform(0.3, 1.7, count) * spread(rng, 2, 20)).astype(int) + 1
    return np.resize(np.repeat(colours[np.arange(count) % len(colours)], widths, 0), (side, 3))


def cloth(rng: Generator, side: int) -> Array:
    """Plain, striped, checked, dotted, knitted, camouflaged or printed."""
    families, shape = "black black white grey grey blue blue red green cream any any", (side, side)
    colours, kind = inks(rng, families, int(rng.integers(2, 5))), rng.integers(-3, 10)
    if kind < 2:
        return mottled(rng, colours[0], shape)
    if kind < 5:
        bands = _bands(rng, colours, side)
        down = np.repeat(bands[:, None], side, 1)
        across = np.ascontiguousarray(down.transpose(1, 0, 2))
        share = int(rng.integers(2)) if kind == 2 else 0.5
        return cv2.addWeighted(down, share, across, 1 - share, 0)
    if kind == 5:
        step = int(rng.integers(7, 34))
        tile = np.full((step, step, 3), colours[0])
        radius = max(1, int(step * rng.uniform(0.08, 0.3)))
        for centre in [(step // 2,) * 2, *(np.array(list(np.ndindex(2, 2))) * step)[: 4 * rng.integers(2)]]:
            cv2.circle(tile, np.array(centre).tolist(), radius, colours[1].tolist(), -1, cv2.LINE_AA)
        return np.ascontiguousarray(np.tile(tile, (side // step + 1, side // step + 1, 1))[:side, :side])
    if kind == 6:
        return mosaic(rng, colours, int(rng.integers(8, 70)), shape)
    if kind == 7:
        size = spread(rng, 3, 30)
        blots: Array = colours[(noise(rng, shape, size, size) * 1.2 + 8).astype(int) % len(colours)]
        return blots
    return textures.rough_picture(rng, colours[0] * 1.0, side) if kind == 8 else collage(rng, shape)


def panel(rng: Generator, side: int) -> Array:
    """The top of a clock, a scoreboard or a phone: windows with digits, and buttons."""
    picture = mottled(rng, colour(rng, "black black grey white brown red blue any"), (side, side))
    ground = colour(rng, "white white grey cream black green")
    ink, windows = contrasting(rng, ground, "black black red white", 70), int(rng.integers(1, 4))
    width, height, digits = side / windows, side * rng.uniform(0.3, 0.85), rng.choice([1, 1, 2, 4])
    for x in (np.arange(windows) + 0.5) * width:
        textures.stamp(picture, np.full((2, 2), 255, np.uint8), (x, side / 2), (width * 0.9, height), ground)
        number = lettering(rng, "".join(rng.choice(list("000123456789:"), digits)))
        textures.stamp(picture, number, (x, side / 2), (width * rng.uniform(0.4, 0.8), height * 0.7), ink)
    radius, button = int(rng.integers(2, side // 20)), colour(rng, "white grey black red").tolist()
    for x in np.linspace(0.2, 0.8, rng.integers(0, 7)) * side:
        cv2.circle(picture, (int(x), int(side * 0.9)), radius, button, -1, cv2.LINE_AA)
    return picture


def table_top(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.35:
        return wood(rng, colour(rng, "wood wood wood brown cream grey"), (384, 384))
    if kind < 0.55:
        return mottled(rng, colour(rng, "white white grey black cream green blue any"), (256, 256))
    return collage(rng, (384, 384)) if kind < 0.8 else cloth(rng, 256)
