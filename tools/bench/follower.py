"""The follower alone, on noisy simulated sightings of real matches, acted out with every habit.

docs/reference/accuracy.md defines each row. Exits with 1 if a bar is missed.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from referee.formats import read_match
from referee.record.match import Match
from tools.bench.following.simulated import score_run
from tools.bench.following.tally import ScoreTally, print_rows, share
from tools.bench.following.watching import watch
from tools.sightings.noise import SENSORS, USUAL, Noise
from tools.sightings.runs import SEEDS_APART, seeded_files, simulate


def scored(played: Match, seed: int, fps: float, noise: Noise = USUAL) -> ScoreTally:
    run = simulate(played, seed, fps, noise)
    return score_run(run, watch(run.settings, run.sightings, clock=run.truth.clock))


def follow(played: Match, seed: int, fps: float, noise: Noise = USUAL) -> Counter[str]:
    return scored(played, seed, fps, noise).counts


def bars(counts: Counter[str]) -> Iterator[tuple[str, str, bool]]:
    """Each figure that has a bar, the bar, and whether it holds."""
    turns, traced, caught, called = (counts[key] for key in ("turns", "traced", "caught", "called"))
    good, false, questions = counts["right"] + counts["unknown"], counts["false calls"], counts["questions"]
    ms = counts["microseconds"] / 1000 / turns
    yield (
        f"turns right, or right but for an unknown roll: {share(good, turns)}",
        "99.5%",
        good >= 0.995 * turns,
    )
    of_traces = "illegal plays that leave a trace"
    yield f"{of_traces}, called or asked about: {share(caught, traced)}", "97%", caught >= 0.97 * traced
    yield f"{of_traces}, called outright: {share(called, traced)}", "70%", called >= 0.7 * traced
    false_calls = f"false calls at any time: {false}, of which {counts['false withdrawn']} withdrawn"
    yield false_calls, "under 1 in 10,000 turns", false * 10_000 < turns
    yield f"runs of over five wrong turns with no mark: {counts['runs']}", "0", not counts["runs"]
    yield f"questions, to turns: {share(questions, turns)}", "2%", questions <= 0.02 * turns
    wrong_stakes = f"games with the cube wrong and no question: {counts['stakes wrong']} of {counts['games']}"
    yield wrong_stakes, "0", not counts["stakes wrong"]
    yield f"CPU time a turn: {ms:.1f} ms", "15 ms", ms <= 15


def other_figures(counts: Counter[str]) -> Iterator[str]:
    turns, illegal, in_view, invalid = (
        counts[key] for key in ("turns", "illegal", "called in view", "invalid")
    )
    yield f"turns wholly right: {share(counts['right'], turns)}"
    yield f"turns right with the roll unknown: {share(counts['unknown'], turns)}"
    yield f"turns with any mark: {share(counts['marked'], turns)}, of which {counts['gaps']} gaps"
    yield f"turns on record that never happened: {counts['invented']}"
    yield f"all illegal plays, called or asked about: {share(counts['caught of all'], illegal)}"
    yield f"all illegal plays, called outright: {share(counts['called of all'], illegal)}"
    in_time = share(in_view - counts["called late"], in_view)
    yield f"calls before the next throw, of plays in view for a second: {in_time}"
    yield f"invalid throws called: {share(invalid - counts['invalid not called'], invalid)}"
    early = share(counts["answered early"], counts["doubles"])
    yield f"doubles shown with an answer that was not given, or not yet: {early}"
    yield f"questions at any time, withdrawn ones too: {share(counts['ever asked'], turns)}"


def _scored_file(seeded: tuple[Path, int], fps: float, noise: Noise) -> ScoreTally:
    return scored(read_match(seeded[0].read_bytes()), seeded[1], fps, noise)


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", "seeds", multiple=True, default=[1], help="May be given several times.")
@click.option("--fps", default=5.0)
@click.option(
    "--sensor",
    type=click.Choice(list(SENSORS)),
    default="measured",
    help="Vision's errors in films; errors at chosen rates; or those and worse ones.",
)
@click.option("--every", default=1, type=click.IntRange(1), help="Follow only one file in so many.")
@click.option("--run", "only", type=int, help="Follow only the run with this number, as --misses gives it.")
@click.option("--misses", is_flag=True, help="List each miss, with its run and its time.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How many cores to use.")
def main(
    files: tuple[Path, ...], seeds: tuple[int, ...], fps: float, sensor: str, every: int, only: int | None,
    misses: bool, jobs: int,
) -> None:  # fmt: skip
    runs = [run for seed in seeds for run in seeded_files(files, seed)[::every]]
    if only is not None:
        runs = [run for run in seeded_files(files, only // SEEDS_APART) if run[1] == only]
    if not runs:
        raise click.UsageError("No match file is left to follow.")
    total, score = Counter[str](), partial(_scored_file, fps=fps, noise=SENSORS[sensor])
    with ProcessPoolExecutor(jobs) as pool:
        for (path, seed), tally in zip(runs, (pool.map if jobs > 1 else map)(score, runs), strict=True):
            total.update(tally.counts)
            for miss in sorted(tally.misses, key=lambda miss: miss.t) if misses else ():
                click.echo(f"run {seed} ({path.name}) at {miss.t:.1f} s, {miss.kind}: {miss.detail}")
    sys.exit(not print_rows([*bars(total), *((figure, "", True) for figure in other_figures(total))]))


if __name__ == "__main__":
    main()
