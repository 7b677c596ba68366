"""Measures the counts of borne-off checkers, on fresh renders or in filmed games."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from referee.board.slots import likeliest_count, read
from referee.sighting import SURE, Checkers, Counts
from tools.film.shelf import ShelvedFilm
from tools.scene import checkers, games, makes, props, trays
from tools.scene.board import BASE
from tools.scene.finishes import spread
from tools.scene.sets import RandomScene, backdrop_for
from tools.scene.shapes import Array
from tools.scene.shots import on_a_stand, photograph
from vision.photo import read_photo

_SIZE = (1280, 720)


@dataclass(frozen=True)
class BearOff:
    picture: Array
    counts: Array  # Of the slots, with dark checkers negative.
    off: tuple[int, int]  # Light, then dark, whether they show or not.
    has_tray: bool


def bear_off(rng: Generator) -> BearOff:
    """A board of any make, seen from overhead to 45 degrees, with every flaw of light and camera."""
    board, frame = makes.any_board(rng)
    room, piles = props.room(rng, -BASE, spread(rng, 10, 70)), trays.both_sets(rng, board)
    scene = RandomScene(backdrop_for(rng, room, [], board.picture, frame), board, 0.4)
    light, dark = (sum(len(pile) for pile, each in piles if each == dark) for dark in (False, True))
    in_a_row = min(5, int(board.depth / board.checker / 2.1))
    for is_dark, home, left in ((False, 0, 15 - light), (True, 18, 15 - dark)):
        for slot, count in enumerate(games.shared_out(rng, left, 6), home):
            scene.checkers += checkers.column(rng, board, slot, count, is_dark, in_a_row, 0.03)
    solids = [checker for pile, _ in piles for checker in pile]
    scene.clutter = solids + trays.odds_and_ends(rng, board, solids)
    picture, _ = photograph(rng, scene, on_a_stand(rng, board, _SIZE), 1, 40, 0)
    return BearOff(picture, scene.counts(), (light, dark), bool(board.tray))


def _likeness(seen: Checkers, counts: Sequence[int]) -> int:
    """Returns how many more slots agree than would with the sets' names swapped, either way round."""
    slots = np.array([count or 0 for count in read(seen)[:24]])
    light, dark = (
        max(
            np.count_nonzero((np.roll(slots, turn) == way * np.array(counts)) & np.array(counts, bool))
            for turn in (0, 12)
        )
        for way in (1, -1)
    )
    return int(light - dark)


def outcome(chances: Counts | None, off: int) -> str:
    if not chances:
        return "no count"
    count = likeliest_count(chances)
    how = "right" if count == off else "too high" if count > off else "too low"
    return f"{'sure' if chances[count] >= SURE else 'unsure'}, {how}"


def _show(tallies: dict[str, Counter[str]]) -> None:
    for name, tally in sorted(tallies.items()):
        click.echo(f"{name}: {tally.total()}; " + "; ".join(f"{key} {n}" for key, n in sorted(tally.items())))


@click.group(help=__doc__)
def main() -> None:
    cv2.setNumThreads(1)


@main.command()
@click.option("--seed", default=1)
@click.option("--count", default=200, type=click.IntRange(1))
def scenes(seed: int, count: int) -> None:
    """Gives the outcome for each set in each scene in which the board is found."""
    tallies: dict[str, Counter[str]] = {name: Counter() for name in ("trays", "no trays", "none off")}
    for index in range(count):
        truth = bear_off(np.random.default_rng([seed, index]))
        if seen := read_photo(truth.picture).checkers:
            # With printed or metal checkers, which set is the lighter is moot.
            offs = truth.off[:: -1 if _likeness(seen, truth.counts.tolist()) < 0 else 1]
            for chances, off in zip((seen.off_light, seen.off_dark), offs, strict=True):
                kind = "none off" if not off else "trays" if truth.has_tray else "no trays"
                tallies[kind][outcome(chances, off)] += 1
    _show(tallies)


@main.command()
@click.argument("seeds", nargs=-1, required=True, type=int)
@click.option("--cache", required=True, type=click.Path(file_okay=False, path_type=Path))
def films(seeds: tuple[int, ...], cache: Path) -> None:
    """For each number that a set has off in a game: was it ever read surely, and ever surely too high?"""
    tallies: dict[str, Counter[str]] = {}
    for seed in seeds:
        film = ShelvedFilm(cache, seed, any_make=True)
        tableaux, sightings = film.truth().tableaux, film.sightings()
        times = [tableau.t for tableau in tableaux]
        seen = [
            (each.checkers, tableaux[max(0, bisect(times, each.t) - 1)])
            for each in sightings
            if each.checkers
        ]
        way = -1 if sum(_likeness(each, true.counts[:24]) for each, true in seen[::20]) < 0 else 1
        outcomes = {
            (player, off, outcome(chances, off))
            for each, true in seen
            for player, (chances, off) in enumerate(
                zip((each.off_light, each.off_dark), true.off[::way], strict=True)
            )
        }
        tallies[str(seed)] = tally = Counter[str]()
        for stay in {(player, off) for player, off, _ in outcomes}:
            worst = (key for key in ("sure, too high", "sure, right") if (*stay, key) in outcomes)
            tally[next(worst, "never surely right" if stay[1] else "none off")] += 1
    _show(tallies | {"all": sum(tallies.values(), Counter())})


if __name__ == "__main__":
    main()
