"""The follower alone, on noisy simulated sightings of real matches.

python -m tools.bench.follower [--seed N] [--fps N] [--harsh] MATCH_FILE...
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

import click

from referee.follow.layout import LAYOUTS
from referee.formats import read_match
from referee.formats.transcript import transcript
from referee.record.events import Settings
from referee.record.games import TurnKind
from referee.record.match import Match
from tools.sightings.acting import act_out
from tools.sightings.table import Noise, Table

NOISE = Noise(dice=0.03, points=0.01, dropped_views=0.05, hesitant=0.03)
HARSH = replace(NOISE, blunders=0.01, missed_dice=0.02, wrong_lies=0.02, phantoms=0.03)


def follow(played: Match, seed: int, fps: float, noise: Noise = NOISE) -> Counter[str]:
    """Act a match out before a follower, which nobody helps or answers, and count what it got."""
    random = Random(seed)
    # With no length, a result that the camera cannot see does not end the match early.
    table = Table(Match(Settings()), random.choice(LAYOUTS), fps, noise, random)
    truth = act_out(table, played.games)
    match = table.finish()
    record = transcript(match)
    seen = [
        (turn.player, turn.roll, turn.after)
        for game in match.games
        for turn in game.turns
        if turn.kind is TurnKind.GAP or turn.play_id is not None
    ]
    counts: Counter[str] = Counter(games=len(played.games), illegal=len(truth.illegal))
    longest_wrong = 0
    for kind, a0, a1, b0, b1 in SequenceMatcher(None, truth.turns, seen, autojunk=False).get_opcodes():
        counts["turns"] += max(a1 - a0, b1 - b0)
        counts["right"] += (a1 - a0) * (kind == "equal")
        longest_wrong = max(longest_wrong, (a1 - a0) * (kind != "equal"))
    counts["stuck"] += longest_wrong > 10
    calls, doubted = record["illegal_plays"], {question.event.about for question in match.questions}
    asked_t = [turn.t or 0 for game in match.games for turn in game.turns if turn.play_id in doubted]
    for player, began, ended in truth.illegal:
        mine = [c for c in calls if began <= c["t"] <= ended + 2 and c["player"] == player.name.lower()]
        counts["called"] += bool(mine)
        counts["caught"] += bool(mine) or any(began <= t < ended for t in asked_t)
        calls = [call for call in calls if call not in mine[:1]]
    false_throws = [c for c in record["invalid_rolls"] if not any(0 <= t - c["t"] < 6 for t in truth.invalid)]
    counts["false calls"] = len(calls) + len(false_throws)
    counts["questions"] = len(record["questions"])
    counts["gaps"] = sum(roll is None for _, roll, _ in seen)
    return counts


def bars(counts: Counter[str]) -> dict[str, bool]:
    """Each figure, and whether it holds."""
    turns, right, illegal, caught = (counts[key] for key in ("turns", "right", "illegal", "caught"))
    false, questions = counts["false calls"], counts["questions"]
    return {
        f"turns right {right}/{turns} (min 99%), with {counts['gaps']} gaps": right >= 0.99 * turns,
        f"illegal plays called or asked about {caught}/{illegal} (min 95%), {counts['called']} called": (
            caught >= 0.95 * illegal
        ),
        f"false calls {false} (under 1 in 1,000 turns)": false * 1000 < turns,
        f"questions {questions} (max 5% of turns)": questions <= 0.05 * turns,
        f"matches with over ten turns in a row lost {counts['stuck']} (max 0)": not counts["stuck"],
    }


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1)
@click.option("--fps", default=5.0)
@click.option("--harsh", is_flag=True, help="Add confident misreadings, and missed and phantom dice.")
def main(files: tuple[Path, ...], seed: int, fps: float, harsh: bool) -> None:
    began, total = time.process_time(), Counter[str]()
    for index, path in enumerate(file for file in files if file.suffix in (".mat", ".txt", ".sgf")):
        total.update(
            follow(read_match(path.read_bytes()), seed * 1000 + index, fps, HARSH if harsh else NOISE)
        )
    held = bars(total)
    for figure, holds in held.items():
        click.echo(figure if holds else f"SHORT {figure}")
    click.echo(
        f"{(time.process_time() - began) / total['turns'] * 1000:.1f} ms of CPU a turn, simulation included"
    )
    sys.exit(not all(held.values()))


if __name__ == "__main__":
    main()
