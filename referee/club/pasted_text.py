"""The pieces of a pasted line: its cells, its quotes, and the words that mark a table, a length or a bye."""

import re
import unicodedata

from referee.record.reports.identity import player_key

# What people write, in English and Turkish. The patterns ignore case.
TABLE = (
    r"(?:(?:table|tbl|board|masa|match|maç|t|m)\.? *(?:no\.?)? *#? *|#|no\.? *)(\d{1,3})|(\d{1,3})\.? *masa"
)
LENGTH = (
    r"(?:(?:match|first|race|playing) +)?(?:to|length:?) *(\d{1,3})(?: *(?:points?|pts?)\.?)?"
    r"|(\d{1,3})[ -]*(?:points?|pointer|pts?|p|puan(?:l[ıi]k)?|sayı(?:lık)?)\.?(?: +(?:match|maç))?"
)
BYE = r"byes?|bay(?: geç\w+)?"
VERSUS = r"v\.?|(?i:vs\.?|v/s|versus|against)"
HYPHENS = "\u2010\u2011-"  # The plain one is last, so these go last in a class of characters.
LONG_DASHES = "\u2012\u2013\u2014\u2015\u2212"
DASHES = LONG_DASHES + HYPHENS

_QUOTED = re.compile(r'"(?:[^"]|"")*"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»')
_JOINERS = "\u200c\u200d"  # They are part of Persian and Indic names.
# By a header's cell, less its case, accents, and any number or letter that tells the two players apart.
_COLUMNS = {
    "player": "player players name p opponent white black light dark home away oyuncu oyuncular rakip "
    "isim ad beyaz siyah",
    "table": "table tbl board masa no nr # match mac",
    "length": "length points pts to puan sayi uzunluk",
    "versus": "v vs versus",
}
_COLUMN_OF = {word: column for column, words in _COLUMNS.items() for word in words.split()}


def cleaned(line: str) -> str:
    """The line with plain spaces and no invisible marks. What cannot be shown becomes U+FFFD."""

    def plain(character: str) -> str:
        kind = unicodedata.category(character)
        if character == "\t" or character in _JOINERS:
            return character
        return {"Zs": " ", "Cf": "", "Cc": "\ufffd", "Cs": "\ufffd"}.get(kind, character)

    keycaps = re.sub("\ufe0f?\u20e3", ". ", line)
    whole = unicodedata.normalize("NFC", "".join(map(plain, keycaps))).replace("\ufe0f", "")
    return re.sub(
        rf"([ .{DASHES}])\1{{3,}}", r"\1\1\1", whole
    )  # A longer run says no more, and is slow to read.


def split(text: str, separator: str) -> list[str]:
    """The stripped parts between the matches of a pattern that are outside quotes."""
    parts, start = [], 0
    for found in re.finditer(separator, outside_quotes(text)):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]


def outside_quotes(text: str) -> str:
    """The text, with each quoted stretch replaced by as many letters."""
    return _QUOTED.sub(lambda found: "q" * len(found[0]), text)


def is_quoted(text: str) -> bool:
    return bool(_QUOTED.fullmatch(text) or re.fullmatch("'.+'|\u2018.+\u2019", text))


def unquoted(text: str) -> str:
    """On one line, without the quotes or a message's marks for bold and italics round it."""
    inner = text[1:-1].replace('""', '"') if is_quoted(text) else text
    return " ".join(inner.strip("*_ ").split())


def number_in(pattern: str, text: str) -> int | None:
    """The number in a text that is wholly of the form TABLE or LENGTH."""
    found = re.fullmatch(pattern, text, re.IGNORECASE)
    return int(found[found.lastindex or 0]) if found else None


def bare_number(text: str) -> int | None:
    """As in "3", "3." or a spreadsheet's "3.0"."""
    return number_in(r"[(\[]?(\d{1,6})(?:[.,]0+)?[.):\]]?", text)


def column_of(cell: str) -> str | None:
    """What a header's cell calls its column: "player", "table", "length", "versus", or None."""
    key = player_key(unquoted(cell)).replace("_", " ").strip(":. ")
    key = re.sub(r"^(?:[12]\.?|first|second|match(?= [lpt])) *", "", key)
    key = re.sub(r"(?: *[12]| (?:a|b|one|two|no|number|#|name|adi|soyad))+$", "", key)
    return _COLUMN_OF.get(key)
