"""Mangled input for every parser of ours, under caps on time and memory: `python -m tools.bench.fuzz`.

Each input must be read, or refused in one line. A match that is read must export, and read back.
"""

import re
import resource
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

import click

from referee import (
    MatchFileError,
    NotationError,
    check_match,
    export_match,
    parse_play,
    parse_situation,
    read_match,
)
from referee.formats import EXPORT_FORMATS
from referee.formats.typed_turn import parse_turn
from referee.rules.notation import parse_roll

MEMORY_CAP_BYTES = 500 * 2**20
_SAMPLES = Path(__file__).resolve().parents[2] / "tests" / "referee" / "formats" / "reports"
_BOARD = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-4;-1;-1;0;0;2;0"
_MORE_FILES = (
    '; [Player 1 "A"]\n; [Gap "game 1, entry 2"]\n; [AutomaticDouble "game 1, cube 2"]\n'
    "0 point match\nGame 1\n"
    f"A : 0       B : 0\n1) 31: 8/5 6/5   21: Illegal play (3;0;1;0;1;A;B;0;0;0;1;0;{_BOARD};6;5;)\n"
    "2) Doubles => 4    Beavers => 8\n3) 65: 24/13    Resigns\n   Wins 8 points\n",
    "(;GM[6]CA[UTF-8]MI[length:3][game:0][ws:0][bs:0]PW[A]PB[B]RU[Crawford]RE[W+2R]\n"
    ";B[31qtst]C[a \\] b];W[65xrrm];B[double];W[take](;PL[B]DI[21])(;B[64aggk]))\n"
    "(;GM[6]MI[game:2][ws:2][bs:1]RE[B+2];PL[B]AE[a:y]AW[f][y]AB[x];CV[2];CP[w];B[21xz])",
)
_TYPED: dict[Callable[[str], object], tuple[str, ...]] = {
    parse_play: ("bar/22* 13/7(2)", "24-18, 13 to 11", "24/18*/13 6/off x2", "Cannot move."),
    parse_turn: ("12) 31: 8/5 6/5", "6-5: 24 to 13"),
    parse_roll: ("31", "6 - 5:"),
    parse_situation: (
        "XGID=-a--aBD-B-A-dD---c-db---B-:1:1:1:43:2:5:0:9:10",
        "Position ID: 4HPwATDgc/ABMA\nMatch ID: cAkAAAAAAAAA",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : cInlAAAAAAAE\n +13-14-15-+  O: Ann",
        "11ccccchhhjjjjj:66666888dddddoo:N0N::W:IW:0:0:1:0",
    ),
}
_ODD = (b"", b"0", b"00", b"25", b"99", b"9" * 9, b"9" * 5000, b"\r", b"\t", b"\0", b"\xff", b"\\", b"?")
_ODD_LETTERS = "\x1a\u201c\u00b2\u0663\u0130"  # With digits and a capital that only Unicode knows.


def mangled(sample: bytes, random: Random) -> bytes:
    """The sample with pieces swapped, lost or repeated. Long repeats make a pattern backtrack."""
    pieces = re.split(rb"(\W)" if random.random() < 0.8 else rb"(\n)", sample)
    pool = [*pieces, *_ODD, *map(str.encode, _ODD_LETTERS)]
    for _ in range(random.randint(1, 3)):
        at, chance = random.randrange(len(pieces)), random.random()
        if chance < 0.6:
            pieces[at] = random.choice(pool)
        elif chance < 0.7:
            del pieces[at + 1 : at + random.randint(2, 20)]
        else:
            run = b"".join(pieces[at : at + random.randint(1, 4)]) or random.choice(pool) or b" "
            pieces[at] += run * (random.choice((20, 900, 1900, 30_000)) // len(run))
    return b"".join(pieces)


def try_file(data: bytes) -> bool:
    """Read, check and export a match file. Returns whether it was read, and not refused."""
    try:
        match = read_match(data)
    except MatchFileError as error:
        assert "\n" not in str(error), error
        return False
    check_match(match)
    exports = {kind: export_match(match, kind) for kind in EXPORT_FORMATS}
    read_match(exports["mat"])
    return True


def try_typed(parse: Callable[[str], object], data: bytes) -> bool:
    try:
        parse(data.decode(errors="replace"))
    except NotationError as error:
        assert "\n" not in str(error), error
        return False
    return True


@contextmanager
def _capped(cpu_s: float, data: bytes) -> Iterator[None]:
    """Raises TimeoutError after `cpu_s` of CPU, by a signal, which stops a backtracking pattern too."""

    def stop(*_: object) -> None:
        raise TimeoutError(f"over {cpu_s} s of CPU")

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, cpu_s)
    try:
        yield
    except Exception as error:
        error.add_note(f"The input, of {len(data):,} bytes: {data[:3000]!r}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--rounds", default=5000, show_default=True, help="Each tries a file and a typed text.")
@click.option("--seed", default=1, show_default=True)
@click.option("--cap", default=2.0, show_default=True, help="Seconds of CPU for any one input.")
def main(files: Sequence[Path], rounds: int, seed: int, cap: float) -> None:
    """FILES are mangled, or else the tests' samples."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
    samples = [path.read_bytes() for path in files or sorted(_SAMPLES.glob("[a-z]*"))]
    if not files:
        samples += [text.encode() for text in _MORE_FILES] * 3
    random, files_read, texts_read, slowest = Random(seed), 0, 0, 0.0
    for _ in range(rounds):
        parse, examples = random.choice(list(_TYPED.items()))
        file, typed = (
            mangled(random.choice(samples), random),
            mangled(random.choice(examples).encode(), random),
        )
        began = time.process_time()
        with _capped(cap, file):
            files_read += try_file(file)
        with _capped(cap, typed):
            texts_read += try_typed(parse, typed)
        slowest = max(slowest, time.process_time() - began)
    click.echo(f"{rounds} rounds: read {files_read} files and {texts_read} texts; slowest {slowest:.2f} s")


if __name__ == "__main__":
    main()
