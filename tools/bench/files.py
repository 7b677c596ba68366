"""The costliest match files that we know of, read or refused: `python -m tools.bench.files`."""

import sys
import time
from collections.abc import Callable

from referee import MatchFileError, check_match, read_match
from referee.formats import MAX_FILE_BYTES

SMALL_LIMIT_S = 1  # For a file of up to a megabyte that holds no match.
LARGE_LIMIT_S = 10  # For a file at the limits, which takes time in proportion to its turns.

_HEAD = " 0 point match\n Game 1\n A : 0        B : 0\n"


def _games(count: int, rows: str) -> str:
    return " 0 point match\n" + "".join(f"Game {n}\nA : 0        B : 0\n{rows}" for n in range(1, count + 1))


def _filled(start: str, piece: str, end: str = "") -> str:
    return start + piece * ((MAX_FILE_BYTES - 100) // len(piece.encode())) + end


_SMALL: dict[str, Callable[[], str]] = {
    "a score line of spaces and colons": lambda: " 0 point match\n Game 1\n" + " " * 1000 + ":1 " * 330 + "x",
    "tags of opening quotes": lambda: ("[" + "\u201c" * 1990 + "x\n") * 100,
    "unclosed illegal plays": lambda: _HEAD + ("Resigns " + "illegal play (" * 140 + "\n") * 400,
    "carriage returns": lambda: _HEAD + "\r" * 900_000 + "x",
    "one game of 9,999 rows": lambda: _HEAD + "1) 21: ????      21: ????\n" * 9999,
}
_LARGE: dict[str, Callable[[], str]] = {
    "20 MB of blank lines": lambda: _filled(_HEAD, "\n"),
    "20 MB of comments": lambda: _filled(_HEAD, ";\n"),
    "20 MB of long rows": lambda: _filled(_HEAD, "Resigns " + "x " * 990 + "\n"),
    "20 MB of row numbers": lambda: _filled(_HEAD, "1) " * 660 + "\n"),
    "20 MB of SGF nodes": lambda: _filled("(;GM[6]", ";", ")"),
    "20 MB of SGF values": lambda: _filled("(;GM[6]C", "[]", ")"),
    "20 MB of SGF escapes": lambda: _filled("(;GM[6]PW[", "\\]", "])"),
    "20,000 unknown plays": lambda: _games(20, "1) 21: ????      21: ????\n" * 500),
    "20,000 rolls out of turn": lambda: _games(20, "1) 21: 13/10\n" * 1000),
    "20,000 illegal doubles": lambda: _games(
        20, "1) 11: 6/5       11: 6/5\n2) 11: 5/6       11: 5/6\n" * 250
    ),
    "2,000 games": lambda: _games(2000, "1) 31: 8/5 6/5      42: 8/4 6/4\n   Wins 1 point\n"),
}


def _cpu_s(data: bytes) -> tuple[float, str]:
    began = time.process_time()
    try:
        outcome = f"read, {len(check_match(read_match(data)))} faults"
    except MatchFileError as error:
        outcome = str(error)[:70]
    return time.process_time() - began, outcome


def main() -> bool:
    holds = True
    for files, limit in ((_SMALL, SMALL_LIMIT_S), (_LARGE, LARGE_LIMIT_S)):
        for name, make in files.items():
            seconds, outcome = _cpu_s(make().encode())
            holds &= seconds <= limit
            print(f"{name}: {seconds:.2f} s ({'OVER' if seconds > limit else 'limit'} {limit}): {outcome}")
    return holds


if __name__ == "__main__":
    sys.exit(not main())
