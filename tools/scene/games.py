"""Scenes like games in play, weighted towards what is hard to count.

That is: piles on points and the bar, sets of close colours, and checkers borne off just beside the felt.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.scene import checkers, makes
from tools.scene import shapes as s
from tools.scene.board import BASE, SceneBoard
from tools.scene.chance import sometimes
from tools.scene.finishes import brightness, colour, finish, spread
from tools.scene.sets import RandomScene, board_scene
from tools.scene.shapes import Array


def _close_colours(rng: Generator) -> tuple[Array, Array]:
    """Two that differ in hue alone, or only a little in shade."""
    if rng.random() < 0.45:
        first = colour(rng, "white cream wood wood brown grey")
        return first, first * rng.uniform(0.6, 0.8) * rng.uniform(0.92, 1.08, 3)
    first = second = colour(rng, "red red green blue yellow any")
    while np.abs(first - second).max() < 80:
        second = colour(rng, "red green blue black brown any")
    return first, second


def with_close_sets(rng: Generator, board: SceneBoard) -> SceneBoard:
    light, dark = (row.copy() for row in board.checker_finishes)
    for row, rgb in zip((dark, light), sorted(_close_colours(rng), key=brightness), strict=True):
        row[s.COLOUR : s.INK] = finish(rng, rgb, 0.4)[s.COLOUR : s.INK]
    return replace(board, checker_finishes=(light, dark))


def shared_out(rng: Generator, total: int, points: int) -> list[int]:
    """So many checkers over so many points, by players who like to make points or must pile them on one."""
    counts, crunch = np.zeros(points, int), sometimes(rng, 0.25, rng.uniform(1, 8) * points)
    for _ in range(total):
        pull = np.select([counts < 2, counts < 5], [3, 1], 0.7)
        pull[0] += crunch
        counts[rng.choice(points, p=pull / pull.sum())] += 1
    return list(counts.tolist())


def fifteen_each(rng: Generator, board: SceneBoard) -> list[checkers.SceneChecker]:
    """A position like a game's, from its middle to the bear-off."""
    slack, free = spread(rng, 0.004, 0.16), np.ones(24, bool)
    fits = int(board.depth / board.checker / (2.02 + slack))
    room = max(1, min(int(rng.choice([5, 5, 5, 5, 5, 6, 6, 4, 4, 3])), fits))
    placed: list[checkers.SceneChecker] = []
    divide = board.depth / 2 + rng.uniform(-1, 1)  # Between the sets on the bar, so one may be at its middle.
    for dark, home in zip((False, True), np.roll([0, 18], rng.integers(2)), strict=True):
        weights = np.full(24, rng.choice([0.002, 0.15, 0.4, 1]))
        weights[home : home + 6] = 1
        weights[~free] = 0
        slots = rng.choice(24, rng.integers(2, 9), replace=False, p=weights / weights.sum()).tolist()
        on_bar = int(rng.choice([0, 0, 0, 0, 1, 1, 1, 2, 2, 3]))
        total = 15 if rng.random() < 0.7 else int(rng.integers(on_bar, 15))
        for slot, count in zip(slots, shared_out(rng, total - on_bar, len(slots)), strict=True):
            free[slot] = not count
            placed += checkers.column(rng, board, slot, count, dark, room, slack)
        way = 1 if dark else -1
        start = divide + way * (0.5 if rng.random() < 0.4 else rng.uniform(0.5, 3))
        placed += checkers.on_bar(rng, board, on_bar, dark, start, way)
    return placed


def _laid_aside(rng: Generator, board: SceneBoard) -> list[Array]:
    """Borne-off checkers in a row of piles: on the side rim, flat in the tray, or on the table."""
    out, floor = board.rim * rng.uniform(0.5, 1), board.wall
    if rng.random() < 0.6:
        out, floor = (board.rim + board.tray / 2, 0) if board.tray else (board.rim + 0.55, -BASE)
    x, y = rng.choice([-out, board.width + out]), rng.uniform(0.5, board.depth - 4.5)
    high, dark = int(rng.integers(1, 5)), bool(rng.integers(2))
    spots = (divmod(index, high) for index in range(rng.integers(1, 4 * high + 1)))
    return [
        board.checker_at(x + rng.normal(0, 0.04), y + 1.05 * pile, floor + level * board.thickness, dark, y)
        for pile, level in spots
    ]


def hard_scene(
    rng: Generator, dice_count: int, photos: list[Array], arm_chance: float, cube_count: int = 1
) -> RandomScene:
    board, frame = makes.any_board(rng)
    if rng.random() < 0.3:
        board = with_close_sets(rng, board)
    scene = board_scene(rng, dice_count, photos, arm_chance, cube_count, (board, frame), fifteen_each)
    if rng.random() < 0.4:
        scene.clutter += _laid_aside(rng, board)
    return scene
