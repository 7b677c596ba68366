"""The README and the docs keep up with the command."""

import re
from pathlib import Path

import click
import pytest

from tableside.cli import main

CHECKOUT = Path(__file__).resolve().parents[2]
README = (CHECKOUT / "README.md").read_text("utf-8")
COMMANDS = [line.strip() for line in README.splitlines() if line.startswith("    ")]


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_every_command_and_flag_is_described(name):
    sections = (CHECKOUT / "docs" / "commands.md").read_text("utf-8").split("\n## ")
    [section] = [text for text in sections if name in text.splitlines()[0].split(", ")]
    flags = {flag for option in main.get_command(None, name).params for flag in option.opts if flag[0] == "-"}

    assert flags - set(re.findall(r"-[\w-]+", section)) == set()


def test_each_uv_command_has_a_twin_for_windows_powershell_which_lacks_and_and():
    unix = [line for line in COMMANDS if line.startswith("python3 ")]

    twins = [line.replace("python3", "py").replace(" &&", ";") for line in unix]

    assert len(unix) >= 2
    assert [line for line in COMMANDS if line.startswith("py ")] == twins


def test_ci_runs_the_readmes_test_command():
    command = next(line for line in COMMANDS if "pytest" in line)

    assert command in (CHECKOUT / ".ci" / "run").read_text("utf-8").splitlines()
