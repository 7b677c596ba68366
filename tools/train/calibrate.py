"""Fits the odds by which the nets' answers about dice are weighed: python -m tools.train.calibrate PHOTOS

Scenes are read once. Then each number is moved for as long as that makes the truth likelier and
the verdicts better.
"""

import json
import math
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import cv2
import numpy as np

from referee.rules.throws import Reason, Verdict, judge_throw
from referee.sighting import DieSighting, Lie, Xy
from tools.bench.staging import StagedDie, staged_dice, still
from tools.scene.camera import aim
from tools.scene.finishes import spread
from tools.scene.sets import table_scene
from tools.scene.shapes import Array
from tools.scene.shots import photograph
from tools.train import photos
from vision import nets
from vision.board.occlusion import UnseenFelt
from vision.crop_reader import Candidate, examine
from vision.dice.detect import loose_candidates, split_likely, weighed_loose
from vision.dice.odds import FILE, Odds, fitted_odds
from vision.dice.on_board import BoardDice
from vision.geometry import as_corners
from vision.photo import photo_reader

# The first step by which each is moved, and its bounds.
_SEARCH = {
    "on_board": (0.8, -6, 4),
    "reader": (0.12, 0.4, 1.5),
    "clear_face": (0.8, 0, 4),
    "heat": (0.6, 0, 7),
    "misfit": (4, 0, 40),
    "mirrored": (1, 0, 7),
    "seldom": (0.8, -6, 0),
    "beside": (1, -1.5, 0),  # No scene has a die there, but throws do end there.
    "lone": (0.8, -5, 0),
    "cocked": (0.5, -1, 2),  # With less, cocked dice go unnamed in another renderer's pictures.
    "on_checker": (0.5, -4, 2),
    "on_rim": (0.5, -3, 2),
    "no_room": (1, -5, 0),
    "no_prop": (1, -6, 0),
    "no_checker": (1, -6, 0),
    "same_lean": (0.8, -4, 0),
    "faces": (0.2, 0.6, 1.4),
    "lens_shown": (0.4, 0, 1.5),
    "both_cocked": (0.2, 0, 1),
    "zoomed": (0.15, 0.05, 0.6),
    "hides_a_die": (2, 0, 12),
    "behind_a_thing": (1, 0, 12),
    "hard_to_see": (0.1, 0.5, 0.9),  # Real dice are fainter to the spotter than rendered ones.
    "refused": (0.08, 0.4, 0.95),
    "loose_even": (0.5, -3, 4),
    "loose_steeper": (0.25, 0.5, 2),
}
_FAULTY = 0.4  # The weight of an invalid throw: they are far commoner among the scenes than in play.
_BARE = 0.5  # The weight of each board with its dice picked up.
_QUESTION, _MISSED_CALL, _FALSE_CALL = 1.0, 1.5, 8.0  # What each adds to the surprise.
_LEAST_CHANCE = 0.002  # One wild miss must not outweigh all the rest.
_WORTH_A_STEP = 0.7  # In the logarithm of the likelihood.


def _surprise(chance: float) -> float:
    return -math.log(chance + _LEAST_CHANCE)


def _die_at(truth: Sequence[StagedDie], pixel: Array | Xy) -> StagedDie | None:
    return next((true for true in truth if math.dist(true.centre_px, pixel) < 0.6 * true.edge_px), None)


def _chance_of_lie(die: DieSighting, lie: Lie) -> float:
    """A die on the rim and one beyond it are the same fault."""
    return die.lies.get(lie, 0) + (die.lies.get(Lie.OFF_BOARD, 0) if lie is Lie.ON_RIM else 0)


def _dice_surprise(maybe: Sequence[DieSighting], truth: Sequence[StagedDie]) -> float:
    """How unlikely the readings make the truth: whether each is a die, its lie and its face."""
    total = 0.0
    for die in maybe:
        if true := _die_at(truth, die.centre_px):
            total += _surprise(die.presence) + _surprise(_chance_of_lie(die, true.lie))
            total += _surprise(die.faces[true.value - 1]) if true.value and true.lie is Lie.FLAT else 0
        else:
            total += _surprise(1 - die.presence)
    return total


@dataclass(frozen=True)
class BoardCase:
    dice: BoardDice
    unseen: UnseenFelt
    truth: tuple[StagedDie, ...]
    is_valid: bool  # For a roller who may throw into either half.

    def surprise(self) -> float:
        self.dice.judge()
        total = _dice_surprise(self.dice.maybe, self.truth)
        seen, doubt = split_likely(self.dice.maybe)
        overlooked = self.dice.overlooked(seen, self.unseen)
        if self.dice.lacks_one:
            chance = min(max(overlooked, 0.02), 0.98)
            is_pair = sum(die.lie is not Lie.ON_RIM for die in self.truth) == 2
            total += _surprise(chance if is_pair else 1 - chance)
        # Every scene has dice, but a board in play often has none.
        bare = self.dice.look_alikes(lambda pixel: _die_at(self.truth, pixel) is not None)
        cost = self._cost(judge_throw(seen, doubt=max(doubt, overlooked)).verdict)
        return total * (1 if self.is_valid else _FAULTY) + _BARE * _dice_surprise(bare, ()) + cost

    def _cost(self, verdict: Verdict | None) -> float:
        if self.is_valid:
            return {
                Verdict.VALID: 0,
                Verdict.INVALID: _FALSE_CALL,
                Verdict.UNSURE: _QUESTION,
                None: _QUESTION,
            }[verdict]
        return 0 if verdict is Verdict.INVALID else _MISSED_CALL


@dataclass(frozen=True)
class TableCase:
    dice: list[Candidate]
    truth: tuple[StagedDie, ...]

    def surprise(self) -> float:
        return _dice_surprise(weighed_loose(self.dice), self.truth)


_cases: list[BoardCase | TableCase] = []


def _begin(models: Path, cases: list[BoardCase | TableCase]) -> None:
    cv2.setNumThreads(1)
    nets.use(models)
    _cases[:] = cases


def _board_case(seed: int, index: int) -> BoardCase:
    rng = np.random.default_rng([seed, index])
    throw = still(rng, mixed=index % 3 == 0)
    # A border on two sides misleads about the lens, as cropping and zooming do.
    below, right = rng.integers(400, size=2).tolist() if rng.random() < 0.3 else (0, 0)
    picture = cv2.copyMakeBorder(throw.picture, 0, below, 0, right, cv2.BORDER_CONSTANT)
    read = photo_reader(picture, as_corners(throw.corners))
    assert read
    reader, _ = read
    return BoardCase(reader.dice, reader.unseen, throw.dice, throw.fault in (None, Reason.WRONG_SIDE))


def _table_pictures(seed: int, folder: Path, count: int) -> Iterator[tuple[Array, tuple[StagedDie, ...]]]:
    """Dice with no board: so many rendered pictures, and at most as many real ones."""
    rng, table_tops = np.random.default_rng(seed), photos.backgrounds(folder)
    for _, (picture, boxes) in zip(range(count), photos.labelled(folder, 3), strict=False):
        sides = (boxes[:, 2:4] - boxes[:, :2]).max(1) * 1.5  # Some boxes hold only the pips.
        yield picture, tuple(map(StagedDie, (boxes[:, :2] + boxes[:, 2:4]) / 2, sides))
    for _ in range(count):
        zoom = spread(rng, 35, 130)
        scene = table_scene(rng, 2, 130 / zoom, table_tops)
        camera = aim(np.zeros(3), spread(rng, 8, 40), rng.uniform(0, 0.9), 0, 0, zoom, (400, 400))
        yield photograph(rng, scene, camera, 1, zoom, 0)[0], staged_dice(scene, camera)


def _table_case(shown: tuple[Array, tuple[StagedDie, ...]]) -> TableCase:
    return TableCase(examine(shown[0], loose_candidates(shown[0])), shown[1])


def _surprise_of_part(tried: Odds, parts: int, part: int) -> float:
    vars(fitted_odds()).update(asdict(tried))
    return sum(case.surprise() for case in _cases[part::parts])


def fitted(start: Odds, surprise: Callable[[Odds], float]) -> Odds:
    """Returns the odds of least surprise, by moving one at a time in ever smaller steps."""
    best, least = start, surprise(start)
    for scale in (1, 0.5):
        for name, (step, low, high) in _SEARCH.items():
            before = best
            for way in (1, -1):
                while True:
                    value = round(min(max(getattr(best, name) + way * step * scale, low), high), 2)
                    tried = replace(best, **{name: value})
                    if tried == best or (found := surprise(tried)) > least - _WORTH_A_STEP:
                        break
                    best, least = tried, found
                if best != before:
                    click.echo(f"{name} {getattr(best, name)}: surprise {least:.1f}")
                    break
    return best


def worths(best: Odds, surprise: Callable[[Odds], float]) -> dict[str, float]:
    """Returns how much the surprise grows without each rule. One that is worth nothing can be deleted."""
    least = surprise(best)
    names = (name for name, (_, low, high) in _SEARCH.items() if 0 in (low, high))
    return {name: surprise(replace(best, **{name: 0})) - least for name in names}


def _read_cases(folder: Path, models: Path, seed: int, count: int, cores: int) -> list[BoardCase | TableCase]:
    with get_context("spawn").Pool(cores, _begin, (models, [])) as pool:
        on_boards = pool.map_async(partial(_board_case, seed), range(count), 1)
        on_tables = pool.map(_table_case, _table_pictures(seed, folder, count // 8), 1)
        return [*on_boards.get(), *on_tables]


@click.command(help=__doc__)
@click.argument("folder", metavar="PHOTOS", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--models", default=nets.MODELS, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=900, type=click.IntRange(0))
@click.option("--count", default=1200, type=click.IntRange(1), help="Scenes with a board.")
@click.option("--cores", default=os.cpu_count(), type=click.IntRange(1), help="Default: all.")
@click.option(
    "--cache", type=click.Path(dir_okay=False, path_type=Path), help="Keeps the readings for the next run."
)
def main(folder: Path, models: Path, seed: int, count: int, cores: int, cache: Path | None) -> None:
    _begin(models, [])
    if cache and cache.exists():
        cases = pickle.loads(cache.read_bytes())
    else:
        cases = _read_cases(folder, models, seed, count, cores)
        if cache:
            cache.write_bytes(pickle.dumps(cases))
    with get_context("spawn").Pool(cores, _begin, (models, cases)) as pool:

        def surprise(tried: Odds) -> float:
            return sum(pool.map(partial(_surprise_of_part, tried, cores), range(cores)))

        best = fitted(fitted_odds(), surprise)
        for name, worth in worths(best, surprise).items():
            click.echo(f"Without {name}: surprise {worth:+.1f}")
    (models / FILE).write_text(json.dumps(asdict(best), indent=1) + "\n", "utf-8")
    click.echo(f"The odds are in {models / FILE}.")


if __name__ == "__main__":
    main()
