"""Our analysis beside GNU Backgammon's, decision by decision: `python -m tools.bench.analysis FOLDER`."""

import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import correlation, fmean
from tempfile import TemporaryDirectory

import click

from referee import Match, export_match, position_id, read_match
from referee.record.trust import trust_of
from tableside.analysis import engine
from tableside.analysis.decisions import BLUNDER, decisions
from tableside.analysis.questions import asked

# Real records with no illegal play, where the two programs part. The search was tuned on ten others.
MATCHES = [
    "galaxy-07.txt",
    "gammonview-sample-02.mat",
    "gnubg-sgf-02.sgf",
    "jellyfish-live-05.txt",
    "studio-02.txt",
    "studio-05.txt",
    "xg-02.mat",
    "xg-03.txt",
    "xg-04.txt",
    "xg-09.txt",
]

# docs/reference/accuracy.md gives the reasons for these.
DECISION_TOLERANCE = 0.01
PR_TOLERANCE = 2.5
BIG_BLUNDER = 0.12
BLUNDERS_SHARED = 0.9
SECONDS_ON_TWO_CORES = 60

Place = tuple[int, int, str]  # Game, turn, and "checkers" or "cube".


@dataclass(frozen=True)
class Comparison:
    """Each loss is ours and then GNU Backgammon's."""

    losses: dict[Place, tuple[float, float]]  # Where either counts a decision or finds an error.
    prs: list[tuple[float, float]]  # Each player's, both over the number of decisions that we count.
    luck: list[tuple[float, float]]  # Each roll's.
    cpu_s: float


def compare(match: Match, gnubg: str) -> Comparison:
    questions = {(game.number, number): question for game, number, question in asked(match)}
    began = _cpu_s()
    answers = {question.key: answer for question, answer in engine.answers(questions.values())}
    ours = {
        (d.game.number, d.number, "cube" if d.action else "checkers"): d.loss
        for d in decisions(match, answers, trust_of(match))
    }
    cpu_s = _cpu_s() - began
    theirs, their_luck = gnu_analysis(match, gnubg)
    places = {*ours, *(place for place, loss in theirs.items() if loss)}
    losses = {place: (ours.get(place, 0), theirs.get(place, 0)) for place in sorted(places)}
    prs = []
    for player in (0, 1):
        own = [place for place in places if match.games[place[0] - 1].turns[place[1] - 1].player == player]
        count = sum(place in ours for place in own)
        our_pr, their_pr = (500 * sum(losses[place][side] for place in own) / count for side in (0, 1))
        prs.append((our_pr, their_pr))
    luck = [(answers[questions[at].key].luck, value) for at, value in their_luck.items()]
    return Comparison(losses, prs, luck, cpu_s)


def gnu_analysis(
    match: Match, gnubg: str, plies: int = 2
) -> tuple[dict[Place, float], dict[tuple[int, int], float]]:
    """Each decision's loss and each roll's luck, from its text export: a file for each game."""
    with TemporaryDirectory() as folder:
        # A long name crashes its text export.
        Path(folder, "match.mat").write_bytes(export_match(match.correct_settings(names=("X", "O"))))
        script = [
            "import mat match.mat",
            *(f"set analysis {kind} evaluation plies {plies}" for kind in ("chequerplay", "cubedecision")),
            "analyse match",
            "export match text game.txt\n",
        ]
        subprocess.run(
            [gnubg, "-t", "-q", "-r"],
            input="\n".join(script).encode(),
            cwd=folder,
            env={**os.environ, "LANG": "C", "LC_ALL": "C", "HOME": folder},
            capture_output=True,
            check=True,
        )
        texts = [path.read_text("utf-8") for path in sorted(Path(folder).glob("game*.txt"))]
    losses, luck = {}, {}
    for game, text in zip(match.games, texts, strict=True):
        blocks = text.split("\nMove number ")[1:]
        for number, (turn, block) in enumerate(zip(game.turns, blocks, strict=False), 1):
            if not any(position_id(seen) in block for seen in (turn.before, turn.before.swapped())):
                raise ValueError(f"the two records part at game {game.number}, turn {number}")
            if played := re.search(r"^\* +\d+\. .*Eq\.: +\S+(?: \( *(\S+)\))?", block, re.MULTILINE):
                losses[game.number, number, "checkers"] = abs(float(played[1] or 0))
            if rolled := re.search(r"^Rolled \d\d \( *(\S+)\)", block, re.MULTILINE):
                luck[game.number, number] = float(rolled[1])
            if cube := dict(re.findall(r"^\d\. (No \w+|\w+, \w+) +(\S+)", block, re.MULTILINE)):
                losses[game.number, number, "cube"] = _cube_loss(turn.kind, cube)
    return losses, luck


def _cube_loss(action: str, equities: dict[str, str]) -> float:
    """The equities are those of the player who decides."""
    worth = {name.split()[-1].removeprefix("re"): float(equity) for name, equity in equities.items()}
    if action in ("take", "pass"):
        return max(worth["take"], worth["pass"]) - worth[action]
    held, doubled = worth["double"], min(worth["take"], worth["pass"])  # The first is "No double".
    return max(held, doubled) - (doubled if action == "double" else held)


def _cpu_s() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
def main(folder: Path, names: tuple[str, ...]) -> None:
    """FOLDER holds the reference matches. NAMES are files there to take in place of the usual ten."""
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if not gnubg:
        raise click.ClickException("needs gnubg")
    found, slowest_s, own_gaps = [], 0.0, list[float]()
    for name in names or MATCHES:
        match = read_match((folder / name).read_bytes())
        found.append(each := compare(match, gnubg))
        shallow, _ = gnu_analysis(match, gnubg, plies=1)
        own_gaps += [abs(theirs - shallow.get(place, 0)) for place, (_, theirs) in each.losses.items()]
        slowest_s = max(slowest_s, each.cpu_s)
        prs = ", ".join("{:.1f} (GNU {:.1f})".format(*pair) for pair in each.prs)
        turns = sum(len(game.turns) for game in match.games)
        click.echo(f"{name}: to {match.settings.length}, {turns} turns, {each.cpu_s:.0f} s of CPU, PR {prs}")
    losses = [pair for each in found for pair in each.losses.values()]
    pr_gaps = [ours - theirs for each in found for ours, theirs in each.prs]
    luck = [pair for each in found for pair in each.luck]
    big = [ours for ours, theirs in losses if theirs >= BIG_BLUNDER]
    our_big = [theirs for ours, theirs in losses if ours >= BIG_BLUNDER]
    shared = sum(ours >= BLUNDER for ours in big)
    apart, pr_apart = fmean(abs(ours - theirs) for ours, theirs in losses), max(map(abs, pr_gaps))
    checks = {
        f"{len(losses)} decisions: losses differ by {apart:.4f} on average (limit {DECISION_TOLERANCE})": (
            apart <= DECISION_TOLERANCE
        ),
        f"a player's PR differs by at most {pr_apart:.2f} (limit {PR_TOLERANCE})": pr_apart <= PR_TOLERANCE,
        f"{shared} of its {len(big)} big blunders are ours too (limit {BLUNDERS_SHARED:.0%})": (
            shared >= BLUNDERS_SHARED * len(big)
        ),
        f"the slowest match takes {slowest_s:.0f} s of CPU (limit {2 * SECONDS_ON_TWO_CORES})": (
            slowest_s <= 2 * SECONDS_ON_TWO_CORES
        ),
    }
    for line, holds in checks.items():
        click.echo(line if holds else f"MISSED: {line}")
    click.echo(
        f"PR differs by {fmean(map(abs, pr_gaps)):.2f} on average, and ours is {fmean(pr_gaps):+.2f} to its"
    )
    click.echo(
        f"{sum(theirs >= BLUNDER for theirs in our_big)} of our {len(our_big)} big blunders are its too"
    )
    click.echo(f"for scale, its own losses at 1-ply and 2-ply differ by {fmean(own_gaps):.4f} on average")
    click.echo(f"{len(luck)} rolls' luck correlates at {correlation(*zip(*luck, strict=True)):.3f}")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
