"""What the .mat reader and writer agree on: the header's tags, and names fit for the columns."""

import re
import unicodedata

from referee.rules.notation import one_line

# House rules that a ruling on the record depends on, by their `; [Tag "On"]` lines.
RULE_TAGS = {
    "Crawford": "crawford",
    "Jacoby": "jacoby",
    "Beaver": "beavers",
    "TripleWin": "triple_win",
    "OpeningRethrow": "opening_rethrow",
}
# The format has no words for these two, and other programs accept comments only in the header.
GAP = 'Gap "game {}, entry {}"'
AUTOMATIC_DOUBLE = 'AutomaticDouble "game {}, cube {}"'


def column_name(name: str) -> str:
    """A name without what other programs would take for the file's own syntax."""
    plain = one_line(re.sub(r'[:;()#"]|,(?=\s*[0-9])', " ", unicodedata.normalize("NFC", name))).replace(
        "Game ", "Game_"
    )
    return plain.encode()[:30].decode(errors="ignore").strip() or "Player"  # GNU Backgammon keeps 31 bytes.
