"""The source stays easy to search."""

import re
from collections import Counter
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def test_no_two_classes_share_a_name():
    packages = ("referee", "vision", "web", "tableside", "tools")
    sources = [
        p for name in packages for p in (CHECKOUT / name).rglob("*.py") if "node_modules" not in p.parts
    ]
    names = Counter(
        name
        for path in sources
        for name in re.findall(r"^class _?(\w+)", path.read_text("utf-8"), re.MULTILINE)
    )

    assert names["Match"] == 1
    assert [name for name, count in names.items() if count > 1] == []
