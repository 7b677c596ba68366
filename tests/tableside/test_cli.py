import subprocess
import sys

import pytest
from click.testing import CliRunner

from tableside.cli import main
from tableside.commands import SUMMARIES

_LIST_IMPORTS = """
import sys
from tableside.cli import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


def imported_by(*arguments):
    done = subprocess.run(
        [sys.executable, "-c", _LIST_IMPORTS, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_help_imports_no_command_and_no_large_library():
    modules = imported_by("--help")

    assert {name for name in modules if name.startswith("tableside.")} == {
        "tableside.cli",
        "tableside.commands",
    }
    assert modules & {"cv2", "flask", "numpy", "referee"} == set()


@pytest.mark.parametrize("arguments", [("rule", "start", "31", "8/5 6/5"), ("plays", "start", "31")])
def test_a_ruling_imports_no_large_library(arguments):
    assert imported_by(*arguments) & {"cv2", "flask", "numpy", "msgspec", "sqlite3"} == set()


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_command_is_listed_with_the_first_sentence_of_its_own_help(name):
    listing, own = (CliRunner().invoke(main, [*words, "--help"]).stdout for words in ([], [name]))

    [summary] = [line.split(maxsplit=1)[1] for line in listing.splitlines() if line.startswith(f"  {name} ")]

    assert own.split("\n\n")[1].strip().startswith(summary)
