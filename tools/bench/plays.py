"""How long the legal plays of a position take: `python -m tools.bench.plays LEGAL_PLAYS.jsonl`."""

import json
import sys
import time
from pathlib import Path

from referee.formats.ids import parse_situation
from referee.rules.plays import legal_plays
from referee.rules.position import Roll

LIMIT_US = 100


def microseconds_per_position(cases_file: Path, passes: int = 5) -> float:
    """CPU time, as the mean over the file's positions in the fastest of several passes."""
    rows = map(json.loads, cases_file.read_text("utf-8").splitlines())
    cases = [(parse_situation(row["position_id"]).position, Roll(*row["dice"])) for row in rows]
    times = []
    for _ in range(passes):
        began = time.process_time()
        for position, roll in cases:
            legal_plays(position, roll)
        times.append(time.process_time() - began)
    return min(times) / len(cases) * 1e6


if __name__ == "__main__":
    figure = microseconds_per_position(Path(sys.argv[1]))
    print(f"legal plays: {figure:.0f} microseconds a position (limit {LIMIT_US})")
    sys.exit(figure > LIMIT_US)
