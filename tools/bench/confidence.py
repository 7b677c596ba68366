"""Whether confidence means what it says, on labelled photos: `python -m tools.bench.confidence FOLDER`."""

import json
import math
import sys
from itertools import pairwise
from pathlib import Path
from statistics import mean

from vision.dice.detect import loose_dice, split_likely
from vision.sources import load_photo


def main(folder: Path) -> None:
    """A photo's claim is the chance that every die in it is found and read right."""
    claims = []
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        seen, doubt = split_likely(loose_dice(load_photo(folder / label["file"])))
        claim = (1 - doubt) * math.prod(die.confidence for die in seen)
        claims.append((claim, sorted(die.value for die in seen) == label["values"]))
    for low, high in pairwise((0, 0.5, 0.8, 0.95, 1)):
        if band := [(claim, right) for claim, right in claims if low < claim <= high]:
            claimed, right = (mean(column) for column in zip(*band, strict=True))
            print(f"{low:.0%} to {high:.0%}: {len(band)} photos, claimed {claimed:.1%}, right {right:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
