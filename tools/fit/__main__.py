"""Fit the follower's costs on simulated runs of these matches, and check them on other seeds.

It writes referee/follow/costs.json, and prints how often each way was taken and a calibration table.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

import referee.follow
from referee.follow.costs import FITTED, Costs, every_way
from referee.formats import read_match
from referee.whole_file import write_whole
from tools.fit.aligning import Counted, count
from tools.fit.calibration import Bins, calibrate, table
from tools.fit.estimating import estimate
from tools.sightings.runs import LabelledRun, seeded_files, simulate

_FILE = Path(referee.follow.__file__).with_name("costs.json")


def _run(seeded: tuple[Path, int]) -> LabelledRun:
    return simulate(read_match(seeded[0].read_bytes()), seeded[1])


def _counted(seeded: tuple[Path, int]) -> Counted:
    return count(_run(seeded), Costs())


def _calibrated(seeded: tuple[Path, int], costs: Costs) -> Bins:
    return calibrate(_run(seeded), costs)


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", "seeds", multiple=True, default=[2], help="To fit on. May be given several times.")
@click.option("--check", "checks", multiple=True, default=[50], help="A seed for the table. Likewise.")
@click.option("--only", type=click.Choice(["fit", "check"]), help="With check, the costs stay as they are.")
@click.option("--every", default=1, type=click.IntRange(1), help="Use only one file in so many.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How many cores to use.")
def main(
    files: tuple[Path, ...], seeds: tuple[int, ...], checks: tuple[int, ...], only: str | None, every: int,
    jobs: int,
) -> None:  # fmt: skip
    if set(seeds) & set(checks):
        raise click.UsageError("A seed that is fitted on cannot check the fit.")
    fitted, checked = (
        [run for seed in each for run in seeded_files(files, seed)[::every]] for each in (seeds, checks)
    )
    if not fitted:
        raise click.UsageError("None of these is a match file.")
    costs, counted = FITTED, Counted()
    with ProcessPoolExecutor(jobs) as pool:
        each_of = pool.map if jobs > 1 else map
        if only != "check":
            for each in each_of(_counted, fitted):
                counted.add(each)
            costs = estimate(counted)
            write_whole(_FILE, (json.dumps(costs.to_json(), indent=1) + "\n").encode())
            click.echo(f"Fitted on {counted.turns:,} turns: {costs.dice}, {costs.points}")
            for way in every_way():
                click.echo(
                    f"{way!s:32}{counted.ways[way]:8,}  prior {way.prior:<8g}fitted {costs.chances[way]:g}"
                )
        if only != "fit":
            click.echo("\n".join(table(sum(each_of(partial(_calibrated, costs=costs), checked), Bins()))))


if __name__ == "__main__":
    main()
