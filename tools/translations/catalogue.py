"""Updating one language's catalogue, and finding what is wrong with it."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import read_po, write_po

_TAG = re.compile(r"</?[a-z_]+>")


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes a per cent sign for a placeholder.
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(path: Path, source: Catalog) -> None:
    """Give a catalogue the source's sentences. One whose English has changed is kept, and marked fuzzy."""
    if path.exists():
        catalogue = read(path)
    else:
        catalogue = Catalog(path.stem, header_comment="", project="Tableside", version="", fuzzy=False)
    old = {_key(entry): entry for entry in catalogue if entry.id}
    for entry in old.values():
        catalogue.delete(entry.id, entry.context)
    for entry in deepcopy([entry for entry in source if entry.id]):
        entry.string = ("",) * catalogue.num_plurals if entry.pluralizable else ""
        if (before := old.get(_key(entry))) and before.pluralizable == entry.pluralizable:
            entry.string, entry.user_comments = before.string, before.user_comments
            if before.fuzzy or _forms(before.id) != _forms(entry.id):
                entry.flags.add("fuzzy")
        catalogue[entry.id] = entry
    write(path, catalogue)


def faults(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    """A line for each sentence that is not translated, or not with its placeholders and tags."""
    entries = {_key(entry): entry for entry in catalogue if entry.id}
    for wanted in source:
        if wanted.id and (fault := _fault(wanted, entries.pop(_key(wanted), None), catalogue.num_plurals)):
            yield f"{fault}: {_name(wanted)}"
    for entry in entries.values():
        yield f"no longer used: {_name(entry)}"


def _fault(wanted: Entry, entry: Entry | None, plurals: int) -> str | None:
    if entry is None or not all(_forms(entry.string)):
        return "not translated"
    if entry.fuzzy or _forms(entry.id) != _forms(wanted.id):
        return "the English has changed"
    if not _kinds(wanted) <= _kinds(entry):
        return "used in a new kind of file"
    if len(_forms(entry.string)) != (plurals if wanted.pluralizable else 1):
        return "wrong number of plural forms"
    english = _forms(wanted.id)
    # Any form may give the count or leave it out. Only Python and the templates have formats.
    optional = {("count", "")} if wanted.pluralizable else set()
    has_formats = ".js" not in _kinds(wanted)
    needed = [_placeholders(form, has_formats) - optional for form in english]
    for form in _forms(entry.string):
        try:
            if _placeholders(form, has_formats) - optional not in needed:
                return "the placeholders differ"
        except ValueError:
            return "a brace is unmatched"
        if Counter(_TAG.findall(form)) != Counter(_TAG.findall(english[-1])):
            return "the tags differ"
    return None


def _placeholders(template: str, has_formats: bool) -> set[tuple[str, str]]:
    """Each name with its format. A capital, and the way of listing, are the translator's choice."""
    return {
        (name, _kind_of_format(spec or "") if has_formats else spec or "")
        for _, name, spec, _ in Formatter().parse(template)
        if name is not None
    }


def _kind_of_format(spec: str) -> str:
    if spec in ("and", "or") or " " in spec:
        return "list"
    return "" if spec == "cap" else spec


def _forms(words: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, list | tuple) else (words or "",)


def _kinds(entry: Entry) -> set[str]:
    return {Path(file).suffix for file, _ in entry.locations}


def _key(entry: Entry) -> tuple[str | None, str]:
    """A message is known by its code, and any other sentence by its context and its English."""
    return entry.context, "" if ".py" in _kinds(entry) else _forms(entry.id)[0]


def _name(entry: Entry) -> str:
    return f"[{entry.context}] {_forms(entry.id)[0]}" if entry.context else _forms(entry.id)[0]
