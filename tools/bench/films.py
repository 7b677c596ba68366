"""Whole games with mixed habits, filmed on random boards from any side under any lamp, and transcribed.

python -m tools.bench.films [--any-make] SEED...
"""

import sys
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from referee.events import Answered, Settings
from referee.follow import Follower
from referee.formats.transcript import transcript
from referee.record.match import Match
from tools.film import club_game, scripts
from vision.sources import Footage
from vision.watcher import Watcher

_FPS = 5
_WITHIN_S = 5.0  # A call counts if it is timed this near its fault.


def followed(video: Path, settings: Settings) -> Match:
    watcher, follower, match = Watcher(), Follower(), Match(settings)
    for t, image in Footage([video]):
        match = follower.see(watcher.look(image, t), match)
    if last := watcher.last_look(image):
        match = follower.see(last, match)
    return follower.finish(match)


def tally(match: Match, truth: Match, invalid_t: Sequence[float], illegal_t: Sequence[float]) -> Counter[str]:
    record, true = transcript(match), transcript(truth)
    true_turns, turns = _turns(true), _turns(record)
    counts: Counter[str] = Counter(questions=len(record["questions"]))
    for kind, a0, a1, b0, b1 in SequenceMatcher(None, true_turns, turns, autojunk=False).get_opcodes():
        counts["turns"] += max(a1 - a0, b1 - b0)
        counts["turns right"] += a1 - a0 if kind == "equal" else 0
    counts["results right"] = _results(record) == _results(true)
    counts["results right after one answer"] = not counts["results right"] and any(
        _results(transcript(match.enter(Answered(question.id, index)))) == _results(true)
        for question in match.questions
        for index in range(len(question.event.choices))
    )
    for name, faults in (("invalid rolls", invalid_t), ("illegal plays", illegal_t)):
        calls = record[name.replace(" ", "_")]
        called = sum(any(abs(call["t"] - t) < _WITHIN_S for call in calls) for t in faults)
        counts.update({name: len(faults), f"{name} called": called, "false calls": len(calls) - called})
    return counts


def _opener(record: dict[str, Any]) -> str | None:
    """Sides are told apart by who began: with printed or metal checkers, which set is lighter is moot."""
    return next((turn["player"] for game in record["games"] for turn in game["turns"]), None)


def _turns(record: dict[str, Any]) -> list[tuple[object, ...]]:
    turns = (turn for game in record["games"] for turn in game["turns"])
    return [(turn["player"] == _opener(record), *(turn["dice"] or ()), turn["position_id"]) for turn in turns]


def _results(record: dict[str, Any]) -> list[tuple[bool, int] | None]:
    results = (game["result"] for game in record["games"])
    return [result and (result["winner"] == _opener(record), result["points"]) for result in results]


@click.command(help=__doc__)
@click.argument("seeds", nargs=-1, required=True, type=int)
@click.option("--any-make", is_flag=True, help="Boards and dice of every kind, and not only club ones.")
def main(seeds: tuple[int, ...], any_make: bool) -> None:
    total = Counter[str]()
    with TemporaryDirectory() as folder:
        video = Path(folder) / "game.mp4"
        for seed in seeds:
            size = (720, 1280) if seed % 4 == 3 else (1280, 720)
            take = scripts.film(
                club_game.whole_game, video, seed, size, _FPS, anywhere=True, any_make=any_make
            )
            counts = tally(followed(video, take.match.settings), take.match, take.invalid_t, take.illegal_t)
            click.echo(f"{seed}: {_listed(counts)}")
            total.update(counts)
    click.echo(f"{len(seeds)} games: {_listed(total)}")
    is_right = total["turns right"] >= 0.97 * total["turns"] and total["results right"] == len(seeds)
    sys.exit(not is_right or total["false calls"] > 0)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
