"""Measure what vision reports in films, and write it as the simulated camera's errors.

It prints the rates, beside those of the simulated camera playing them back and of the stress setting.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

import click

from referee.board.slots import likeliest_count
from referee.events import Settings
from referee.sighting import SURE, Lie
from tools.film.shelf import ShelvedFilm
from tools.sightings.noise import STRESS, USUAL, Noise
from tools.sightings.random_match import random_match
from tools.sightings.runs import simulate
from tools.sightings.sensor.errors import BoardErrors, measured_boards, save
from tools.sightings.sensor.measuring import die_gist, measure

_PILE = 6  # Checkers.
_RUNS, _EVENTS = 24, 120  # Simulated, for the comparison.
_T = TypeVar("_T")


def rates(boards: Sequence[BoardErrors]) -> dict[str, str]:
    cases, found = Counter[str](), Counter[str]()
    for name, is_so in (pair for board in boards for pair in _findings(board)):
        cases[name] += 1
        found[name] += is_so
    hours = sum(board.seconds for board in boards) / 3600
    shares = {name: f"{found[name] / count:.1%} of {count}" for name, count in sorted(cases.items())}
    return shares | {"things taken for a die": f"{sum(len(b.phantoms) for b in boards) / hours:.0f} an hour"}


def _findings(board: BoardErrors) -> Iterator[tuple[str, bool]]:
    """Each piece is judged by its longest spell."""
    for die in board.dice:
        look = _longest(die.spells)
        yield "dice missed", look is None
        if look and die.lie is Lie.FLAT:
            (value, lie), confidence = die_gist(look), look.presence * max(look.faces)
            yield "flat dice misread", value != die.value
            yield "flat dice misread and sure", value != die.value and confidence >= SURE
            yield "flat dice right and unsure", value == die.value and confidence < SURE
            yield "flat dice taken as not flat", lie != Lie.FLAT
        elif look:
            yield "faulty dice taken as flat", die_gist(look)[1] == Lie.FLAT
    for point in board.points:
        read = _longest(point.spells)
        out = abs(likeliest_count(read) - point.count) if read else 0
        yield "points not reported", read is None
        if point.count >= _PILE:
            yield "piles misread", out > 0
            yield "piles misread by two or more", out > 1
        else:
            yield "points misread", out > 0
            yield "points misread for a while", not out and len(point.spells) > 1
    for cube in board.cubes:
        seen = _longest(cube.spells)
        yield "cubes missed or misplaced", seen is None or seen.elsewhere is not None
        if seen and cube.number > 1:
            yield "cubes' numbers unread or wrong", seen.number != cube.number


def _longest(spells: list[tuple[float, _T]]) -> _T:
    return max(spells, key=lambda spell: spell[0])[1]


def _simulated(noise: Noise) -> list[BoardErrors]:
    boards = []
    for seed in range(_RUNS):
        *_, played = islice(random_match(Settings(), Random(seed)), _EVENTS)
        run = simulate(played, seed, noise=noise)
        boards.append(measure(seed, run.sightings, run.tableaux))
    return boards


@click.command(help=__doc__)
@click.argument("seeds", nargs=-1, required=True, type=int)
@click.option(
    "--cache", required=True, type=click.Path(file_okay=False, path_type=Path), help="As for films."
)
def main(seeds: tuple[int, ...], cache: Path) -> None:
    films = {seed: ShelvedFilm(cache, seed, any_make=True) for seed in seeds}
    save([measure(seed, film.sightings(), film.truth().tableaux) for seed, film in films.items()])
    columns = [rates(measured_boards()), rates(_simulated(USUAL)), rates(_simulated(STRESS))]
    click.echo(f"{'':32}{'films':>18}{'played back':>18}{'stress':>18}")
    for name in columns[0]:
        click.echo(f"{name:32}" + "".join(f"{column.get(name, ''):>18}" for column in columns))


if __name__ == "__main__":
    main()
