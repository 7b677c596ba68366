"""What lies beside one end of a board: checkers that are borne off, and things that might pass for them."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.scene import dice, makes, props
from tools.scene import shapes as s
from tools.scene.board import BASE, SceneBoard, cube_finish
from tools.scene.chance import sometimes
from tools.scene.finishes import colour, finish, spread
from tools.scene.shapes import Array, limb, solid, spin

Pile = list[Array]  # From the bottom up. A checker on edge is a pile of one.


def _on_edge(rng: Generator, board: SceneBoard, count: int, dark: bool, start: float, way: int) -> list[Pile]:
    """In the tray: packed, or in groups that lean, where the last may have fallen flat."""
    x, along, slack = -board.rim - board.tray / 2, 0.0, sometimes(rng, 0.6, spread(rng, 0.004, 0.06))
    lean, parting = sometimes(rng, 0.35, rng.uniform(-0.9, 0.9)), sometimes(rng, 0.4, 0.2)
    sunk, piles = sometimes(rng, 0.4, rng.uniform(0, 0.4)), []
    for index in range(count):
        step = board.thickness / np.cos(lean) * 1.02 + abs(rng.normal(0, slack))
        height = (board.checker * np.cos(lean) + board.thickness * abs(np.sin(lean))) / 2 - sunk
        y = start + way * (along + step / 2 + abs(np.sin(lean)) / 2)
        checker = board.checker_at(x + rng.normal(0, slack), y, height - board.thickness / 2, dark)
        axes = spin(rng.uniform(0, 7)) @ spin(np.pi / 2 + lean, 0) @ spin(rng.normal(0, slack))
        checker[s.AXES : s.AXES + 9] = axes.ravel()
        if index == count - 1 and rng.random() < 0.15:
            checker = board.checker_at(x, y + way * board.checker * 0.7, 0, dark, y)
        piles.append([checker])
        along += step + sometimes(rng, parting, rng.uniform(0.1, 0.9))
    return piles


def _laid_flat(
    rng: Generator, board: SceneBoard, count: int, dark: bool, start: float, way: int
) -> list[Pile]:
    """Singly or in piles: in the tray, on a wide rim or on the table."""
    out, floor = (
        (board.rim + board.tray / 2, 0.0) if board.tray else (board.rim + rng.uniform(0.5, 1.3), -BASE)
    )
    if board.rim > 0.6 and rng.random() < 0.2:
        out, floor = board.rim * 0.6, board.wall
    highest, is_even, slack = (
        int(rng.choice([1, 1, 2, 2, 3, 4, 5])),
        rng.random() < 0.5,
        spread(rng, 0.01, 0.1),
    )
    y, piles = start + way * board.checker * 0.55, []
    while count:
        high = min(count, highest if is_even else int(rng.integers(1, highest + 1)))
        x = -out - abs(rng.normal(0, slack * (4 if floor < 0 else 0.5)))
        spots = rng.normal((x, y), slack * 0.7, (high, 2))
        piles.append(
            [
                board.checker_at(a, b, floor + n * board.thickness, dark, a * 99)
                for n, (a, b) in enumerate(spots)
            ]
        )
        count, y = count - high, y + way * (board.checker * 1.03 + abs(rng.normal(0, slack * 4)))
    return piles


def _one_set(rng: Generator, board: SceneBoard, dark: bool, near: bool) -> list[Pile]:
    """Some of one set at the left end, from the near corner or the far one towards the middle."""
    count, kind = int(rng.integers(1, rng.choice([6, 16, 16]))), rng.random()
    if kind < 0.25:
        tidy, high = board.borne_off(count, dark, False, near), 1 if board.tray else 3
        return [tidy[first : first + high] for first in range(0, count, high)]
    inset = sometimes(rng, 0.5, rng.uniform(0, 2.5))
    start, way = (board.depth - inset, -1) if near else (inset, 1)
    return (_on_edge if board.tray and kind < 0.85 else _laid_flat)(rng, board, count, dark, start, way)


def both_sets(rng: Generator, board: SceneBoard) -> list[tuple[Pile, bool]]:
    """What is borne off at the left end, if anything, and whether each pile is dark."""
    dark = bool(rng.integers(2))
    far = _one_set(rng, board, dark, False) if rng.random() < 0.88 else []
    near = _one_set(rng, board, not dark, True) if rng.random() < 0.7 else []
    free_from = max((pile[0][s.CENTRE + 1] + 0.9 for pile in far), default=0)
    clear = [pile for pile in near if pile[0][s.CENTRE + 1] > free_from]
    return [(pile, dark) for pile in far] + [(pile, not dark) for pile in clear]


def _tray_fittings(rng: Generator, board: SceneBoard) -> list[Array]:
    """More dividers, rails for checkers to stand on, or a ribbed floor."""
    x, half, kind = -board.rim - board.tray / 2, board.tray / 2, rng.random()
    surface = board.case[1] if rng.random() < 0.6 else finish(rng, colour(rng, "black white wood grey any"))
    if kind < 0.6:
        ys, size = (
            rng.uniform(0, board.depth, rng.integers(2, 7)),
            (half, spread(rng, 0.04, 0.2), board.wall / 2),
        )
        return [solid(s.BOX, (x, y, size[2]), size, surface) for y in ys]
    if kind < 0.85:
        rails = (x + side * half * 0.6 for side in (-1, 1))
        return [limb(np.array([at, 0, 0]), np.array([at, board.depth, 0]), 0.08, surface) for at in rails]
    pitch, first = rng.uniform(0.2, 0.5), rng.uniform(0, board.depth - 5)
    return [solid(s.BOX, (x, first + n * pitch, 0), (half, pitch / 4, 0.03), surface) for n in range(10)]


def _thing(rng: Generator, board: SceneBoard) -> list[Array]:
    side = board.rim + (board.tray + board.rim if board.tray else 0)
    y, kind = rng.uniform(0, board.depth), rng.integers(6)
    x, floor = -side - rng.uniform(0.3, 1.6), -BASE
    if rng.random() < 0.6:
        x, floor = (-board.rim - board.tray / 2, 0) if board.tray else (-board.rim / 2, board.wall)
    if kind == 0:
        cubed = replace(board, cube_finish=cube_finish(rng))
        return [cubed.cube_at(x, y, floor, rng.normal(0, 0.2), rng.uniform(0.6, 1.1))]
    if kind == 1:
        die = dice.any_die(rng, edge := spread(rng, 0.35, 0.9))
        spots = (np.array([x, y + 1.3 * edge * n, floor]) for n in range(rng.integers(1, 4)))
        return [dice.lay(rng, die, spot) for spot in spots]
    if kind == 2:
        return [props.open_cup(rng, x - 0.4, y, floor)]
    if kind == 3:
        return [props.clock(rng, x - 0.8, y, board.wall if floor >= 0 else floor, makes.PANEL)]
    return props.trinket(rng, x, y, floor, spread(rng, 0.4, 1.3))


def odds_and_ends(rng: Generator, board: SceneBoard, checkers: list[Array]) -> list[Array]:
    """Things at the left end, clear of these checkers."""
    things = [_thing(rng, board) for _ in range(rng.choice([0, 1, 2, 3, 5]))]
    if board.tray and rng.random() < 0.5:
        things += [[part] for part in _tray_fittings(rng, board)]
    ys = np.array([checker[s.CENTRE + 1] for checker in checkers])

    def is_clear(part: Array) -> bool:
        is_rail = part[s.KIND] == s.LIMB and part[s.CENTRE + 2] == 0
        reach = np.abs(part[s.AXES + 1 : s.AXES + 9 : 3]) @ part[s.HALF : s.HALF + 3]
        return bool(is_rail or (np.abs(ys - part[s.CENTRE + 1]) > reach + 0.3).all())

    return [part for thing in things if all(map(is_clear, thing)) for part in thing]
