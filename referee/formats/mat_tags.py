"""What the .mat reader and writer agree on: the header's tags, and names fit for the columns."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import fields

from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.notation import one_line

# House rules with a tag of their own, by their `; [Tag "On"]` lines.
RULE_TAGS = {
    "Crawford": "crawford",
    "Jacoby": "jacoby",
    "Beaver": "beavers",
    "TripleWin": "triple_win",
    "OpeningRethrow": "opening_rethrow",
}
HOUSE_RULE = "HouseRule"  # One for each other rule that is not traditional, as in "baffle_box light".
_OTHER_RULES = [rule.name for rule in fields(HouseRules) if rule.name not in ("cube", *RULE_TAGS.values())]
# The format has no words for these two, and other programs accept comments only in the header.
GAP = 'Gap "game {}, entry {}"'
AUTOMATIC_DOUBLE = 'AutomaticDouble "game {}, cube {}"'


def house_rule_tags(rules: HouseRules) -> Iterator[tuple[str, str]]:
    for name in _OTHER_RULES:
        if (value := getattr(rules, name)) != getattr(TRADITIONAL, name):
            yield HOUSE_RULE, f"{name} {('On' if value else 'Off') if isinstance(value, bool) else value}"


def column_name(name: str) -> str:
    """A name without what other programs would take for the file's own syntax."""
    plain = one_line(re.sub(r'[:;()#"]|,(?=\s*[0-9])', " ", unicodedata.normalize("NFC", name))).replace(
        "Game ", "Game_"
    )
    return plain.encode()[:30].decode(errors="ignore").strip() or "Player"  # GNU Backgammon keeps 31 bytes.
