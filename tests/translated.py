"""Languages made up for tests."""

import re
from copy import deepcopy
from functools import cache

from babel.messages import Catalog

from tools.translations import catalogue
from tools.translations.extraction import extracted
from web import languages

# The pseudo-language is English with a mark after each word. Playwright's locators ignore a zero-width
# space, so a test finds controls by their English. Its dates and lists are German.
PSEUDO = "de"
MARK = "\u200b"
# Names, notation, makes, and the words of German lists.
_SAME_EVERYWHERE = "Ann Bob Light Dark Tableside bar off bgsage gbk und oder"
_CODE = re.compile(r"\d|\w[./]\w|[A-Z]{2}")  # In an address, an ID, a time zone or the name of an encoding.

_TEXTS = """() => {
  const texts = [];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if ((node.parentElement ?? node).closest("script, style, code, [translate=no]")) continue;
    if (node instanceof Text) texts.push(node.data);
    else for (const name of ["alt", "title", "placeholder", "aria-label", "aria-valuetext"])
      texts.push(node.getAttribute(name) ?? "");
  }
  return texts;
}"""

source_catalogue = cache(extracted)


def add_language(folder, monkeypatch, name, translate):
    """Make `name`.po in a folder the only catalogue. `translate` is given the English and a form's number."""
    made = Catalog(name, fuzzy=False)
    for entry in deepcopy([entry for entry in source_catalogue() if entry.id]):
        if entry.pluralizable:
            entry.string = [translate(entry.id[min(form, 1)], form) for form in range(made.num_plurals)]
        else:
            entry.string = translate(entry.id, 0)
        made[entry.id] = entry
    catalogue.write(folder / f"{name}.po", made)
    monkeypatch.setattr(languages, "FOLDER", folder)


def speak_pseudo(folder, monkeypatch):
    def marked(english, form):
        return re.sub(r"(\{.*?\}|</?\w+>)|[A-Za-z]+", lambda found: found[1] or found[0] + MARK, english)

    add_language(folder, monkeypatch, PSEUDO, marked)


def is_marked(text):
    """Whether every word of a text in the pseudo-language came from the catalogue."""
    plain = " ".join(part for part in text.split() if MARK in part or not _CODE.search(part))
    words = re.findall(rf"(?<![A-Za-z])[A-Za-z]{{2,}}(?![A-Za-z{MARK}])", plain)
    return set(words) <= set(_SAME_EVERYWHERE.split())


def unmarked_words(page, typed=()):
    """The texts of a page in the pseudo-language, hidden or shown, that bypassed the catalogue.

    `typed` are the texts that the test itself has put in.
    """
    own = re.compile("|".join(rf"{re.escape(text)}(?![A-Za-z{MARK}])" for text in typed))
    texts = (own.sub("", text) for text in page.evaluate(_TEXTS))
    return [text.replace(MARK, "·").strip() for text in texts if not is_marked(text)]
