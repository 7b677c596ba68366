"""Whole games with mixed habits, filmed on random boards from any side under any lamp, and transcribed.

docs/reference/accuracy.md defines each row. Exits with 1 if a bar is missed.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.events import Answered
from referee.record.match import Match
from referee.rules.cube import Player
from tools.bench.following.tally import ScoreTally, print_rows, share
from tools.bench.following.turns import recorded_turns, score_turns
from tools.bench.following.watching import Watched, watch
from tools.film.shelf import ShelvedFilm
from tools.film.truth import FilmTruth

_WITHIN_S = 5.0  # A call counts if it is timed this near its fault.
_MOST_LOST = 0.05  # Of a film's turns, with no warning.


def score_film(truth: FilmTruth, watched: Watched) -> ScoreTally:
    """With printed or metal checkers, which set is lighter is moot, so the sides may be either way round."""
    played, match = truth.match, watched.match
    true = [(turn.player, turn.roll, turn.after) for turn in recorded_turns(played) if turn.roll]
    tallies = ScoreTally(), ScoreTally()
    for swap, each in enumerate(tallies):
        score_turns(each, match, [(Player(player ^ swap), roll, after) for player, roll, after in true])
    swap = int(tallies[1].counts["right"] > tallies[0].counts["right"])
    tally, counts, results = tallies[swap], tallies[swap].counts, _results(played, swap)
    counts.update(films=1, questions=len(match.questions), warned=int(bool(match.warnings)))
    if _results(match) != results:
        tally.miss("wrong results", None, f"{results} is on record as {_results(match)}")
        counts["right after one answer"] += any(
            _results(match.enter(Answered(question.id, index))) == results
            for question in match.questions
            for index in range(len(question.event.choices))
        )
    if counts["right"] + counts["unknown"] < (1 - _MOST_LOST) * counts["turns"]:
        kind = "lost with a warning" if counts["lost under a warning"] else "lost with no warning"
        tally.miss(kind, None, " ".join(f"{each.code} at {each.t:.0f} s" for each in match.warnings))
    _score_calls(tally, truth, watched)
    return tally


def _results(match: Match, swap: int = 0) -> list[tuple[int, int] | None]:
    results = (game.result for game in match.games)
    return [(result.winner ^ swap, result.points) if result else None for result in results]


def _score_calls(tally: ScoreTally, truth: FilmTruth, watched: Watched) -> None:
    recorded = watched.recorded
    for is_play, name, faults_t in ((False, "invalid", truth.invalid_t), (True, "illegal", truth.illegal_t)):
        left = [call for call in recorded if call.is_play is is_play]
        for t in faults_t:
            tally.counts[name] += 1
            if near := [call for call in left if abs(call.t - t) < _WITHIN_S]:
                left.remove(min(near, key=lambda call: abs(call.t - t)))
            else:
                tally.miss(f"{name} not called", t)
        for call in left:
            tally.miss("false calls", call.t, f"{name}, on record")
        for call in (call for call in watched.shown if call.is_play is is_play and call not in recorded):
            if not any(abs(call.t - t) < _WITHIN_S for t in faults_t):
                tally.miss("false calls", call.t, f"{name}, withdrawn")


def rows(counts: Counter[str]) -> Iterator[tuple[str, str, bool]]:
    """Each figure, its bar if it has one, and whether that holds."""
    turns, films, good = counts["turns"], counts["films"], counts["right"] + counts["unknown"]
    yield f"turns right, or right but for an unknown roll: {share(good, turns)}", "99%", good >= 0.99 * turns
    for name, faults in (("invalid", "invalid throws"), ("illegal", "illegal plays")):
        called = counts[name] - counts[f"{name} not called"]
        yield f"{faults} called: {share(called, counts[name])}", "90%", called >= 0.9 * counts[name]
    silent, warned = counts["lost with no warning"], counts["lost with a warning"]
    yield f"boards that lose over 5% of their turns with no warning: {silent} of {films}", "0", not silent
    yield f"false calls at any time: {counts['false calls']}", "0", not counts["false calls"]
    wrong, answered = counts["wrong results"], counts["right after one answer"]
    yield f"results wrong: {wrong} of {films}, of which one answer puts {answered} right", "0", not wrong
    yield f"turns wholly right: {share(counts['right'], turns)}", "", True
    yield (
        f"boards with a warning: {counts['warned']}, of which {warned} lose over 5% of their turns",
        "",
        True,
    )
    yield f"turns on record that never happened: {counts['invented']}", "", True
    yield f"questions, to turns: {share(counts['questions'], turns)}", "", True


def _scored(seed: int, folder: Path, any_make: bool, any_version: bool) -> ScoreTally:
    film = ShelvedFilm(folder, seed, any_make)
    truth = film.truth()
    return score_film(truth, watch(truth.match.settings, film.sightings(any_version)))


@click.command(help=__doc__)
@click.argument("seeds", nargs=-1, required=True, type=int)
@click.option("--any-make", is_flag=True, help="Boards and dice of every kind, and not only club ones.")
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder that keeps each film, and what each version of vision saw in it.",
)
@click.option("--any-version", is_flag=True, help="Read no film again that some version of vision has read.")
@click.option("--misses", is_flag=True, help="List each miss, with its time.")
@click.option("--jobs", default=1, type=click.IntRange(1), help="How many cores to use.")
def main(
    seeds: tuple[int, ...], any_make: bool, cache: Path | None, any_version: bool, misses: bool, jobs: int
) -> None:
    total = Counter[str]()
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(jobs) as pool:
        score = partial(_scored, folder=cache or Path(scratch), any_make=any_make, any_version=any_version)
        for seed, tally in zip(seeds, (pool.map if jobs > 1 else map)(score, seeds), strict=True):
            counts = tally.counts
            total.update(counts)
            click.echo(f"{seed}: turns {share(counts['right'] + counts['unknown'], counts['turns'])}")
            for miss in sorted(tally.misses, key=lambda miss: miss.t) if misses else ():
                click.echo(f"  at {miss.t:.1f} s, {miss.kind}: {miss.detail}")
    sys.exit(not print_rows(rows(total)))


if __name__ == "__main__":
    main()
