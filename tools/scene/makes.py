"""Boards of every make, for training: tournament cases, deep wooden boxes, travel sets and printed card."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.scene import marquetry, patterns, textures
from tools.scene import shapes as s
from tools.scene.board import BASE, SceneBoard, build_case, checker_finishes, cube_finish, random_board
from tools.scene.finishes import brightness, colour, contrasting, finish, linear, printed, spread, wrapped
from tools.scene.shapes import Array, limb, solid, spin

PRINT_PX = 160
FRAME, SLEEVE, PANEL = 1, 2, 3  # A stage's prints, counted from 1.


def _colours(rng: Generator, wooden: bool) -> tuple[Array, Array, Array]:
    if wooden:
        ground = colour(rng, "wood wood wood brown brown cream cream black")
        first = contrasting(rng, ground, "cream cream white wood wood brown red", rng.uniform(8, 45))
        second = contrasting(rng, ground, "black black brown brown wood red green", rng.uniform(8, 45))
    else:
        ground = colour(rng, "green green cream cream white white wood brown grey grey black blue red any")
        first = contrasting(rng, ground, "white white cream black red brown wood any", rng.uniform(8, 60))
        second = contrasting(rng, ground, "black red red brown wood blue green grey any", rng.uniform(5, 40))
    return ground, first, first if rng.random() < 0.12 else second


def any_checkers(rng: Generator, colours: tuple[Array, ...], wooden: bool) -> tuple[Array, Array]:
    light, dark = checker_finishes(rng, colours)
    if rng.random() < (0.65 if wooden else 0.2):  # Turned wood, or the board's own colours.
        first = colour(rng, "cream cream wood white")
        if rng.random() < 0.4:
            first = (colours[rng.integers(3)] * rng.uniform(0.85, 1.2, 1)).clip(0, 250)
        second = contrasting(rng, first, "brown brown brown wood black red cream", rng.uniform(35, 70))
        for row, rgb in zip((light, dark), sorted((first, second), key=brightness)[::-1], strict=True):
            row[s.COLOUR : s.INK] = finish(rng, rgb, 0.4)[s.COLOUR : s.INK]
            row[s.METAL], row[s.FLECKS], row[s.GRAIN_STRETCH] = 0, 0, spread(rng, 0.05, 0.5)
    band, bevel = rng.random(), spread(rng, 0.015, 0.18)
    middle, wide = (
        (rng.uniform(0.3, 0.85), rng.uniform(0.03, 0.1)) if band < 0.3 else (0, rng.uniform(0.15, 0.8))
    )
    shade, same_ink = rng.choice([rng.uniform(0.3, 0.8), rng.uniform(1.2, 1.8)]), rng.random() < 0.25
    for row in (light, dark):
        row[s.BEVEL] = bevel
        if band < 0.45:  # A groove, or an inset of leather or metal.
            row[s.BAND], row[s.BAND_WIDTH] = middle, wide
            if not (same_ink and wide < 0.45) and not row[s.RIM]:
                row[s.INK : s.INK + 3] = (row[s.SECOND : s.SECOND + 3] * shade + 0.01).clip(0, 1)
            elif wide >= 0.45:
                row[s.BAND_WIDTH] = 0
    return light, dark


def _fittings(rng: Generator, board: SceneBoard) -> list[Array]:
    """Latches, a handle, corner caps, studs and hinges."""
    metal = finish(rng, colour(rng, "yellow yellow grey white white black brown"), 0.4, 1.6, 0.03)
    metal[s.METAL] = rng.random() < 0.5
    plate = printed(rng, metal, textures.HINGES, colour(rng, "black black brown grey white"))
    side = board.rim + (board.tray + board.rim if board.tray else 0)
    width, depth, wall, rim = board.width, board.depth, board.wall, board.rim
    parts = []
    if rng.random() < 0.65:
        half = (rng.uniform(0.12, 0.35), rng.uniform(0.18, 0.55), rng.uniform(0.04, 0.2))
        ys = [depth / 2] if rng.random() < 0.4 else depth * (0.5 + np.array([-1, 1]) * rng.uniform(0.2, 0.38))
        out, z = side + half[0] * rng.uniform(-1, 1), wall * rng.uniform(0.6, 1)
        parts += [solid(s.BOX, (x, y, z), half, plate) for x in (-out, width + out) for y in ys]
    if rng.random() < 0.3:
        x, way = ((-side, -1), (width + side, 1))[rng.integers(2)]
        bends = np.array(
            [(x + way if abs(y) < 1.3 else x, depth / 2 + y, -BASE / 4) for y in (-1.5, -1.2, 1.2, 1.5)]
        )
        grip = finish(rng, colour(rng, "black brown grey"))
        parts += [limb(bends[n], bends[n + 1], 0.2, grip) for n in range(3)]
    if rng.random() < 0.2:
        cap, spots = rim * rng.uniform(0.5, 0.6), (rim / 2 - side, width + side - rim / 2)
        corners = [(x, y, wall) for x in spots for y in (-rim / 2, depth + rim / 2)]
        parts += [solid(s.BOX, corner, (cap, cap, 0.02), plate) for corner in corners]
    if rng.random() < 0.25:
        radius, kind = rng.uniform(0.05, 0.45) * min(1, rim + 0.2), int(rng.choice([s.DISC, s.BOX]))
        stud = printed(rng, metal, textures.LOGOS, colour(rng, "black brown white"))
        for y in depth * np.linspace(0.15, 0.85, rng.integers(2, 5)):
            x = rng.choice([width / 2, -rim / 2, width + rim / 2])
            parts.append(solid(kind, (x, y, wall), (radius, radius, 0.015), stud, spin(0)))
    return parts


def _dress(rng: Generator, case: list[Array], wooden: bool) -> Array:
    """Cover the frame with a print, which is returned."""
    shape, rgb = (PRINT_PX, PRINT_PX), np.sqrt(case[1][s.COLOUR : s.COLOUR + 3]) * 255
    if wooden and rng.random() < 0.3:
        picture = patterns.mosaic(
            rng, patterns.inks(rng, patterns.VENEERS, 4), int(spread(rng, 10, 50)), shape
        )
    elif wooden or rng.random() < 0.3:
        picture = patterns.wood(rng, colour(rng, "wood wood wood brown brown cream"), shape)
    else:
        picture = patterns.mottled(rng, rgb, shape)
    frame = case[1][s.COLOUR : s.BEVEL].copy()
    for part in case[1:]:
        if (part[s.COLOUR : s.BEVEL] == frame).all():
            wrapped(part, FRAME, 56)
    return picture


def any_board(rng: Generator) -> tuple[SceneBoard, Array]:
    """A board, and the print for its frame."""
    if rng.random() < 0.22:
        return random_board(rng), np.zeros((PRINT_PX, PRINT_PX, 3), np.uint8)
    wooden, card = rng.random(2) < (0.5, 0.07)
    bar = rng.uniform(0.5, 1.5) if rng.random() < 0.7 else rng.uniform(0.1, 2.5)
    if card and rng.random() >= 0.6:
        bar = 0.0
    margin = 0 if rng.random() < 0.55 else rng.uniform(0, 0.42)
    width, bar = 12 + bar + 4 * margin, max(bar, 0.06)
    depth = rng.uniform(10.4, 14) if rng.random() < 0.65 else rng.uniform(8.2, 17.5)
    columns = np.arange(12) + 0.5 + margin + (np.arange(12) > 5) * (width - 12 - 2 * margin)
    length = depth * (rng.uniform(0.33, 0.45) if rng.random() < 0.7 else rng.uniform(0.25, 0.49))
    checker = min(rng.uniform(0.86, 1.0) if rng.random() < 0.72 else rng.uniform(0.62, 0.9), depth / 10.1)
    thickness = rng.uniform(0.15, 0.3) if rng.random() < 0.65 else rng.uniform(0.26, 0.44)
    deep = rng.random() < (0.45 if wooden else 0.15)
    colours = _colours(rng, wooden)
    board = SceneBoard(
        width=width,
        depth=depth,
        bar=bar,
        wall=0.02 if card else rng.uniform(0.7, 1.6) if deep else rng.uniform(0.2, 0.8),
        rim=spread(rng, 0.16, 1.2),
        tray=rng.uniform(1.0, 1.8) if rng.random() < (0.3 if wooden else 0.6) and not card else 0,
        columns=columns,
        point_length=length,
        checker=checker,
        thickness=checker * (rng.uniform(0.04, 0.25) if card else thickness),
        checker_finishes=any_checkers(rng, colours, wooden),
        cube_finish=cube_finish(rng),
        colours=colours,
        picture=marquetry.paint(rng, (width, depth), columns, length, colours, wooden),
        case=[],
    )
    case = build_case(rng, board)
    case[0][s.COLOUR : s.INK] = np.repeat(linear(np.array([rng.uniform(225, 250), 252])), 3)
    if wooden and rng.random() < 0.6:  # Varnish.
        case[0][s.GLOSS], case[0][s.SHINE] = spread(rng, 0.02, 0.25), spread(rng, 8, 300)
    frame = _dress(rng, case, wooden)
    return replace(board, case=case + ([] if card else _fittings(rng, board))), frame
