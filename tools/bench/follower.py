"""The follower alone, on noisy simulated sightings of real matches, acted out with every habit.

python -m tools.bench.follower [--seed N] [--fps N] [--harsh] MATCH_FILE...
"""

import sys
import time
from collections import Counter
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from random import Random

import click

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.follow import Follower
from referee.formats import read_match
from referee.formats.transcript import transcript
from referee.record.games import Turn, TurnKind
from referee.record.match import Match
from referee.sighting import Sighting
from tools.sightings.acting import Truth, act_out
from tools.sightings.habits import any_habits
from tools.sightings.noise import HARSH, USUAL, Noise
from tools.sightings.table import SimulatedTable

_MOST_UNMARKED = 5  # Wrong turns in a row.


class TimedFollower(Follower):
    """Keeps its own CPU time, and every call that it ever showed."""

    def __init__(self) -> None:
        super().__init__()
        self.seconds = 0.0
        self.shown: dict[int, ev.Event] = {}

    def see(self, sighting: Sighting, match: Match) -> Match:
        began = time.thread_time()
        followed = super().see(sighting, match)
        self.seconds += time.thread_time() - began
        if followed is not match and (call := followed.call):
            self.shown[call.id] = call.event
        return followed


def acted(played: Match, seed: int, fps: float, noise: Noise, follower: Follower) -> tuple[Match, Truth]:
    """Act a match out before a follower, which nobody helps or answers."""
    random = Random(seed)
    habits = any_habits(random)
    # With no length, a result that the camera cannot see does not end the match early.
    table = SimulatedTable(
        Match(ev.Settings(rules=habits.rules)), random.choice(LAYOUTS), fps, noise, random, follower
    )
    truth = act_out(table, played.games, habits)
    return table.finish(), truth


def follow(played: Match, seed: int, fps: float, noise: Noise = USUAL) -> Counter[str]:
    follower = TimedFollower()
    match, truth = acted(played, seed, fps, noise, follower)
    counts = _turns(match, truth) + _calls(match, truth)
    counts["shown wrongly"] = sum(_is_false(event, truth) for event in follower.shown.values())
    counts["microseconds"] = round(follower.seconds * 1e6)
    for game in match.games:
        end_t, stake = next((pair for pair in truth.stakes if pair[0] >= (game.turns[0].t or 0)), (0, 0))
        asked = any((game.turns[0].t or 0) <= (q.event.t or 0) <= end_t + 9 for q in match.questions)
        counts["games"] += 1
        counts["stakes wrong"] += stake != game.stakes.cube.value and not asked
    return counts


def _turns(match: Match, truth: Truth) -> Counter[str]:
    turns = [t for game in match.games for t in game.turns if t.kind is TurnKind.GAP or t.play_id is not None]
    seen, doubted = [(t.player, t.roll, t.after) for t in turns], {q.event.about for q in match.questions}
    counts = Counter(gaps=sum(t.roll is None for t in turns), questions=len(match.questions))
    counts["asked twice"] = len(match.questions) - len(doubted)

    def is_marked(turn: Turn) -> bool:
        return turn.inferred or turn.roll is None or bool({turn.id, turn.play_id} & doubted)

    for kind, a0, a1, b0, b1 in SequenceMatcher(None, truth.turns, seen, autojunk=False).get_opcodes():
        counts["turns"] += max(a1 - a0, b1 - b0)
        if kind == "equal":
            counts["right"] += a1 - a0
        else:
            runs = (len(list(run)) for marked, run in groupby(turns[b0:b1], is_marked) if not marked)
            counts["runs"] += sum(run > _MOST_UNMARKED for run in runs)
    return counts


def _calls(match: Match, truth: Truth) -> Counter[str]:
    record, counts = transcript(match), Counter(illegal=len(truth.illegal), invalid=len(truth.invalid))
    calls, doubted = record["illegal_plays"], {question.event.about for question in match.questions}
    tries = (each for game in match.games for turn in game.turns for each in (*turn.retracted, turn))
    asked_t = [each.t or 0 for each in tries if each.play_id in doubted]
    for player, began, ended in truth.illegal:
        mine = [c for c in calls if began <= c["t"] <= ended + 4 and c["player"] == player.name.lower()]
        counts["called"] += bool(mine)
        counts["caught"] += bool(mine) or any(began <= t < ended for t in asked_t)
        calls = [call for call in calls if call not in mine[:1]]
    false_throws = [c for c in record["invalid_rolls"] if not _was_invalid(c["t"], truth)]
    counts["invalid called"] = len(record["invalid_rolls"]) - len(false_throws)
    counts["false calls"] = len(calls) + len(false_throws)
    return counts


def _was_invalid(t: float, truth: Truth) -> bool:
    return any(0 <= lifted - t < 6 for lifted in truth.invalid)


def _is_false(call: ev.Event, truth: Truth) -> bool:
    if isinstance(call, ev.Played):
        return not any(began <= (call.t or 0) <= ended + 4 for _, began, ended in truth.illegal)
    return isinstance(call, ev.Thrown) and bool(call.reason) and not _was_invalid(call.t or 0, truth)


def targets(counts: Counter[str]) -> dict[str, bool]:
    """Each figure, and whether it holds."""
    turns, right, illegal, caught = (counts[key] for key in ("turns", "right", "illegal", "caught"))
    false, questions = counts["false calls"], counts["questions"]
    return {
        f"turns right {right}/{turns} (min 99%), with {counts['gaps']} gaps": right >= 0.99 * turns,
        f"illegal plays called or asked about {caught}/{illegal} (min 95%), {counts['called']} called": (
            caught >= 0.95 * illegal
        ),
        f"false calls {false} (under 1 in 5,000 turns)": false * 5000 < turns,
        f"questions {questions} (max 3% of turns)": questions <= 0.03 * turns,
        f"runs of over five wrong turns with no mark {counts['runs']} (max 0)": not counts["runs"],
        f"games with the cube wrong and no question {counts['stakes wrong']}/{counts['games']} (max 0)": (
            not counts["stakes wrong"]
        ),
    }


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1)
@click.option("--fps", default=5.0)
@click.option("--harsh", is_flag=True, help="Add blunders, and missed and phantom dice.")
def main(files: tuple[Path, ...], seed: int, fps: float, harsh: bool) -> None:
    total = Counter[str]()
    for index, path in enumerate(file for file in files if file.suffix in (".mat", ".txt", ".sgf")):
        total.update(
            follow(read_match(path.read_bytes()), seed * 1000 + index, fps, HARSH if harsh else USUAL)
        )
    ms = total["microseconds"] / 1000 / total["turns"]
    held = targets(total) | {f"{ms:.1f} ms of CPU a turn (max 20)": ms <= 20}
    for figure, holds in held.items():
        click.echo(figure if holds else f"SHORT {figure}")
    click.echo(f"invalid throws called {total['invalid called']}/{total['invalid']}")
    click.echo(f"false calls shown at some time, the withdrawn ones too: {total['shown wrongly']}")
    sys.exit(not all(held.values()))


if __name__ == "__main__":
    main()
