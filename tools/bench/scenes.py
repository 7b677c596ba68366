"""Reads fresh renders of games in play on boards of every make: python -m tools.bench.scenes"""

import sys
from collections import Counter
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import click
import cv2
import numpy as np

from referee.board.placement import likeliest
from referee.rules.throws import Verdict, judge_throw
from referee.sighting import Sighting
from tools.bench.staging import StagedThrow, still
from vision import nets
from vision.photo import read_photo

_CORNER_TOLERANCE = 0.03  # Of the board's width.
_MIXED_EVERY = 3  # In the real photos, about one pair of dice in four is of two colours.


@dataclass(frozen=True)
class Figure:
    name: str
    count: int
    total: int
    least: float = 0.0
    under: float = float("inf")

    @property
    def holds(self) -> bool:
        return self.least <= self.count / max(self.total, 1) < self.under

    def __str__(self) -> str:
        share = self.count / max(self.total, 1)
        return f"{self.name}: {self.count} of {self.total}, {share:.1%}" + ("" if self.holds else " (SHORT)")


def _half_turns(truth: StagedThrow, seen: Sighting) -> tuple[int, bool]:
    """Which way round the board was seen, and whether its corners are right."""
    if not seen.corners:
        return 0, False
    ways = [np.roll(np.array(seen.corners), 2 * turns, 0) for turns in (0, 1)]
    misses = np.linalg.norm(ways - truth.corners, axis=2).mean(1)
    width = np.linalg.norm(truth.corners[1] - truth.corners[0])
    return int(misses.argmin()), bool(misses.min() <= _CORNER_TOLERANCE * width)


def tally(truth: StagedThrow, seen: Sighting) -> Counter[str]:
    """A point in plain view counts as wrong if it is called hidden, or if the board is not found."""
    (turns, found), visible = _half_turns(truth, seen), np.flatnonzero(truth.covered == 0)
    covered = np.flatnonzero(truth.covered > 0.5)
    counts = Counter(boards=1, found=int(found), visible=len(visible), covered=len(covered))
    if found and seen.checkers:
        placed = likeliest(seen.checkers)
        read = np.roll(np.subtract(placed.light[:24], placed.dark[:24]), 12 * turns)
        hidden = np.roll(np.isin(range(24), placed.hidden), 12 * turns)
        # With printed or metal checkers, which set is the lighter is moot.
        counts["points"] = max(
            int(((read * sign == truth.counts) & ~hidden)[visible].sum()) for sign in (1, -1)
        )
        counts["hidden"] = int(hidden[covered].sum())
    if truth.dice_in_view:
        ruling = judge_throw(
            seen.dice, roller=truth.roller.opposite if turns else truth.roller, doubt=seen.doubt
        )
        if truth.fault:
            counts.update(invalid=1, named=int(ruling.reason is truth.fault))
        else:
            accepted, right = ruling.verdict is Verdict.VALID, sorted(ruling.values) == sorted(truth.values)
            counts.update(valid=1, accused=int(ruling.verdict is Verdict.INVALID))
            counts.update(read=int(accepted and right), misread=int(accepted and not right))
    return counts


def figures(total: Counter[str]) -> list[Figure]:
    return [
        Figure("boards found", total["found"], total["boards"]),
        Figure("visible points right", total["points"], total["visible"], least=0.995),
        Figure("covered points called hidden", total["hidden"], total["covered"]),
        Figure("invalid throws named", total["named"], total["invalid"], least=0.9),
        Figure("valid throws called invalid", total["accused"], total["valid"], under=0.003),
        Figure("valid throws read, sure and right", total["read"], total["valid"], least=0.92),
        Figure("valid throws read, sure but wrong", total["misread"], total["valid"]),
    ]


def _one(models: Path, seed: int, index: int) -> Counter[str]:
    cv2.setNumThreads(1)
    if models != nets.MODELS:
        nets.use(models)
    truth = still(np.random.default_rng([seed, index]), mixed=index % _MIXED_EVERY == 0)
    return tally(truth, read_photo(truth.picture))


def measure(models: Path, seed: int, count: int, cores: int | None = None) -> list[Figure]:
    with get_context("spawn").Pool(cores) as pool:
        tallies = pool.starmap(_one, [(models, seed, index) for index in range(count)], 1)
    return figures(sum(tallies, Counter()))


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--count", default=500, type=click.IntRange(1))
@click.option("--models", default=nets.MODELS, type=click.Path(exists=True, path_type=Path))
def main(seed: int, count: int, models: Path) -> None:
    found = measure(models, seed, count)
    click.echo("\n".join(map(str, found)))
    sys.exit(not all(figure.holds for figure in found))


if __name__ == "__main__":
    main()
