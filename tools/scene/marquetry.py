"""Paints the playing surfaces that `felt` does not: veneered, inlaid, printed, lettered and worn."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import felt, patterns, textures
from tools.scene.chance import sometimes
from tools.scene.felt import PX, fixed
from tools.scene.finishes import colour, contrasting, spread
from tools.scene.shapes import Array


def _outline(rng: Generator, length: float) -> Array:
    """One point, as offsets from the middle of its base."""
    kind, width = rng.random(), 0.5 * (1 if rng.random() < 0.5 else rng.uniform(0.55, 1))
    if kind < 0.6:
        return felt.outline(rng, length)
    t = np.linspace(0, 1, 24)
    if kind < 0.7:  # Blunt and rounded.
        tip = rng.uniform(0.05, 0.2)
        side = [(width, 0), *((tip * np.cos(a), length - tip + tip * np.sin(a)) for a in t[::4] * 1.5)]
    elif kind < 0.82:  # Hollowed at the base, to take a checker.
        rise = rng.uniform(0.3, 1)
        side = [*((width * np.sin(a), rise * np.cos(a)) for a in t[::3] * 1.6), (0, length)]
    elif kind < 0.9:  # Ending in a diamond.
        head, wide = rng.uniform(0.25, 0.7), rng.uniform(0.08, 0.24)
        side = [(width, 0), (0.03, length - head), (wide, length - head * rng.uniform(0.4, 0.9)), (0, length)]
    elif kind < 0.95:  # A leaf or a long diamond.
        waist = rng.uniform(0.08, 0.4)
        side = [(width * rng.uniform(0, 0.5), 0), (width, waist * length), (0, length)]
    else:  # A flame or a minaret.
        ripple = 1 + rng.uniform(0.1, 0.3) * np.sin(t * rng.uniform(10, 30))
        side = list(zip(np.minimum(width * (1 - t) * ripple, 0.5), t * length, strict=True))
    right = np.array(side)
    return np.vstack([right, right[::-1] * (-1, 1)])


def _paste(picture: Array, motif: Array, cover: Array, centre: Array, size: Array) -> None:
    """`centre` and `size` are in units; `motif` is a picture or one colour."""
    if motif.ndim == 1:
        textures.stamp(picture, cover, (centre[0] * PX, centre[1] * PX), (size[0] * PX, size[1] * PX), motif)
    else:
        width, height = np.maximum(2, size * PX).astype(int).tolist()
        ink = cv2.resize(motif, (width, height), interpolation=cv2.INTER_AREA)
        textures.stamp(picture, cover, (centre[0] * PX, centre[1] * PX), (width, height), ink)


def _ornaments(rng: Generator, picture: Array, columns: Array, free: float, inks: Array) -> None:
    """Between the rows, where `free` units of depth are clear of the points."""
    depth, kind = len(picture) / PX, rng.random()
    span = spread(rng, 0.6, max(1.4, min(free + 0.8, 4.8)))
    size, motif = np.array([span * (1 if rng.random() < 0.6 else rng.uniform(1, 2.2)), span]), inks[0]
    if kind < 0.18:
        motif, cover = patterns.figure(rng)
        size = size * rng.uniform(1, 2)
    elif kind < 0.45:
        motif, cover = patterns.medallion(rng, inks)
    elif kind < 0.6:
        cover = patterns.scrollwork(rng)
    elif kind < 0.8:
        cover = patterns.lettering(rng)
        size = np.array(cover.shape[::-1]) * min(span / 2 / len(cover), 5 / cover.shape[1])
    elif kind < 0.92:
        cover = textures.logo(rng)
    else:
        motif, cover = patterns.collage(rng, (96, 128)), np.full((2, 2), 255, np.uint8)
    if rng.random() < 0.2:
        cover, size = np.ascontiguousarray(cover.T), size[::-1]
    count = int(rng.integers(2, 6)) if size[0] < 1.6 and rng.random() < 0.4 else 1
    aside = sometimes(rng, 0.3, rng.normal(0, free / 4))
    for middle in (columns[:6].mean(), columns[6:].mean()):
        for x in middle + (np.arange(count) - (count - 1) / 2) * 5.5 / count:
            _paste(picture, motif, cover, np.array([x, depth / 2 + aside]), np.minimum(size, 5.6))


def _borders(rng: Generator, picture: Array, columns: Array, inset: float, inks: Array) -> None:
    """A band or a line round each half, and sometimes across the middle."""
    depth, band = len(picture) / PX, int(max(inset, rng.uniform(0.04, 0.2)) * PX)
    cover = np.zeros(picture.shape[:2], np.uint8)
    for left, right in ((0, columns[5] + columns[0]), (columns[6] - columns[0], columns[11] + columns[0])):
        cv2.rectangle(cover, (int(left * PX), 0), (int(right * PX), len(picture)), 255, 2 * band)
    for y in depth / 2 + np.array([-1, 1]) * rng.uniform(0, 1) if rng.random() < 0.3 else ():
        cv2.line(cover, (0, int(y * PX)), (picture.shape[1], int(y * PX)), 255, band)
    cv2.copyTo(patterns.mosaic(rng, inks, int(rng.integers(8, 30)), picture.shape[:2]), cover, picture)


def _points(
    rng: Generator, picture: Array, shapes: list[list[Array]], fills: list[Array], inks: Array
) -> None:
    """`shapes` holds the outlines of each colour's points, each with the middle of its base last."""
    size, trim = picture.shape[:2], inks[0].tolist()
    edged, nested, tiled, dashed, split, hollow = rng.random(6) < (0.35, 0.2, 0.14, 0.14, 0.1, 0.07)
    line, shrink, both = int(rng.integers(1, 5)), rng.uniform(0.35, 0.8), rng.random() < 0.5
    inlay = patterns.mosaic(rng, inks, int(rng.integers(8, 36)), size) if tiled or dashed else picture

    def fill(source: Array, outlines: list[Array], band: int = 0) -> None:
        cover, spots = np.zeros(size, np.uint8), [fixed(outline)[0] for outline in outlines]
        if band:
            cv2.polylines(cover, spots, True, 255, band, cv2.LINE_8, 4)
        else:
            cv2.fillPoly(cover, spots, 255, cv2.LINE_8, 4)
        cv2.copyTo(source, cover, picture)

    for index, group in enumerate(shapes):
        outlines = [shape[:-1] for shape in group]
        bare = hollow and (index or both)
        if not bare:
            fill(inlay if tiled and not nested and (index or both) else fills[index], outlines)
        if split:
            fill(fills[1 - index], [np.maximum(shape[:-1], (shape[-1, 0], -9)) for shape in group])
        if nested:
            inner = [shape[-1] + (shape[:-1] - shape[-1]) * shrink for shape in group]
            fill(inlay if tiled else fills[1 - index], inner)
        if dashed:
            fill(inlay, outlines, 3 + 2 * line)
        elif edged or bare:
            cv2.polylines(picture, [fixed(outline)[0] for outline in outlines], True, trim, line, 16, 4)


def paint(
    rng: Generator,
    size: tuple[float, float],
    columns: Array,
    length: float,
    colours: tuple[Array, Array, Array],
    wooden: bool,
) -> Array:
    """As `felt.paint`."""
    depth, shape = size[1], (round(size[1] * PX), round(size[0] * PX))
    picture, *fills = ((patterns.wood if wooden else patterns.mottled)(rng, rgb, shape) for rgb in colours)
    families = patterns.VENEERS if wooden else "black white cream yellow any any"
    trim = contrasting(rng, colours[0], families, rng.uniform(15, 70))
    inks = np.array([trim, *patterns.inks(rng, families, 2), *colours[::-1]]).astype(np.uint8)
    backdrop = rng.random()
    if backdrop < 0.16:  # A painting, a map or a mosaic under the points.
        under = (
            cv2.resize(patterns.collage(rng, (shape[0] // 2, shape[1] // 2)), shape[::-1])
            if backdrop < 0.08
            else patterns.mosaic(rng, inks, int(spread(rng, 14, 120)), shape)
        )
        share = rng.uniform(0.1, 0.6)
        picture = cv2.addWeighted(under, share, picture, 1 - share, 0)
    inset = 0 if rng.random() < 0.65 else rng.uniform(0.03, 0.4)
    if rng.random() < (0.4 if wooden else 0.12):
        _borders(rng, picture, columns, inset, inks)
    outline, flip = np.vstack([_outline(rng, length - inset), (0, 0)]), int(rng.random() < 0.85)
    shapes: list[list[Array]] = [[], []]
    for row, (base, way) in enumerate(((inset, 1), (depth - inset, -1))):
        for index, x in enumerate(columns):
            shapes[(index + row * flip) % 2].append(outline * (1, way) + (x, base))
    for index in (0, 1):
        if rng.random() < 0.08:
            fills[index] = patterns.lace(rng, fills[index], inks[0])
    _points(rng, picture, shapes, fills, inks)
    if rng.random() < 0.22:  # A stud, a flower or a number at each tip or base.
        motif, cover = patterns.medallion(rng, inks)
        at_base, numbered = rng.random(2) < (0.35, 0.2)
        span = rng.uniform(0.3, 0.85) if at_base else rng.uniform(0.12, 0.5)
        reach = inset + 0.5 if at_base else length + span * rng.uniform(0.3, 1)
        for index, (x, y) in enumerate((x, y) for x in columns for y in (reach, depth - reach)):
            if numbered:
                motif, cover = inks[0], patterns.lettering(rng, str(index + 1))
            _paste(picture, motif, cover, np.array([x, y]), np.full(2, span))
    for _ in range(rng.choice([0, 0, 1, 1, 1, 2, 3])):
        _ornaments(rng, picture, columns, depth - 2 * length, np.roll(inks, -rng.integers(2), 0))
    for _ in range(sometimes(rng, 0.25, int(rng.integers(3, 40)))):  # Scratches, crumbs and knots.
        start = rng.uniform(0, shape[::-1])
        ends = [end.astype(int).tolist() for end in (start, start + rng.normal(0, rng.choice([1, 25]), 2))]
        ink = (colours[0] + colour(rng, "white black brown")) / 2
        cv2.line(picture, ends[0], ends[1], ink.tolist(), int(rng.integers(1, 4)), cv2.LINE_AA)
    return cv2.GaussianBlur(picture, (3, 3), 0.65)
