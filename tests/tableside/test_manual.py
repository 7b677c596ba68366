"""The README and the docs keep up with the command."""

import re
import tomllib
from pathlib import Path

import click
import pytest

from tableside.cli import main

CHECKOUT = Path(__file__).resolve().parents[2]
README = (CHECKOUT / "README.md").read_text("utf-8")
COMMANDS = [line.strip() for line in README.splitlines() if line.startswith("    ")]


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_every_command_and_flag_is_described(name):
    sections = (CHECKOUT / "docs" / "reference" / "commands.md").read_text("utf-8").split("\n## ")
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


PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")

    assert broken == []


def test_every_source_file_and_page_that_is_named_exists():
    packages = "referee|vision|web|tableside|tools|tests|docs"
    sources = [path for name in packages.split("|") for path in (CHECKOUT / name).rglob("*.py")]
    named = {
        (path.name, name)
        for path in PAGES + sources
        for name in re.findall(rf"(?<![\w/.])(?:{packages})/[\w/-]+\.(?:py|md)\b", path.read_text("utf-8"))
    }

    assert named
    assert sorted(pair for pair in named if not (CHECKOUT / pair[1]).exists()) == []


def test_the_changelog_opens_with_this_version():
    first = re.search(r"^## (\S+)", (CHECKOUT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)

    assert first[1] == tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
