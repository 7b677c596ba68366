"""The dashboard's languages: English, and one for each gettext catalogue in web/translations."""

import gettext
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.pofile import read_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from referee.messages import Message, Wording

FOLDER = Path(__file__).with_name("translations")
BY_A_MODEL = "model"  # As a catalogue's Last-Translator.

_DOTTED_CAPITAL_I = ("az", "tr")  # The languages for which Unicode has that casing rule.
_COUNTS_IN_A_CYCLE = 200  # From 100 on, a plural rule looks at the last two digits.


class Language(Wording):
    """English, in which everything is written."""

    tag = "en"
    is_by_a_model = False

    @property
    def name(self) -> str:
        return "English"

    @property
    def direction(self) -> str:
        return "ltr"

    @property
    def for_scripts(self) -> Mapping[str, object]:
        """What lib/words.js needs."""
        return {}

    def template(self, english: str, context: str | None = None, count: int | None = None) -> str | None:
        """The translation of a template's fixed words, if there is one."""
        return None

    def day(self, day: date) -> str:
        return f"{day:%d %b %Y}"

    def moment(self, moment: datetime) -> str:
        return f"{self.day(moment)}, {moment:%H:%M}"


class Translation(Language):
    """A language with a catalogue, which is read when first needed. What that lacks stays English."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._locale = Locale.parse(path.stem)
        self.tag = path.stem.replace("_", "-")
        header = path.read_bytes().replace(b"\r\n", b"\n").partition(b"\n\n")[0]
        self.is_by_a_model = read_po(BytesIO(header)).last_translator == BY_A_MODEL

    @property
    def name(self) -> str:
        return self.capitalised(self._locale.display_name or self.tag)

    @property
    def direction(self) -> str:
        return self._locale.text_direction

    @cached_property
    def for_scripts(self) -> Mapping[str, object]:
        return {
            "forms": [self._form_for(count) for count in range(_COUNTS_IN_A_CYCLE)],
            "words": {
                f"{context}|{english}" if context else english: forms
                for (context, english), forms in self._entries(".js").items()
            },
        }

    def template(self, english: str, context: str | None = None, count: int | None = None) -> str | None:
        return self._chosen(self._in_templates.get((context, english)), count)

    def words(self, message: Message) -> str:
        """A message is found by its code, since a stored one has lost its template."""
        template = self._chosen(self._by_code.get(message.code), message.values.get("count"))
        if template is not None:
            try:
                return self.vformat(template, (), message.values)
            except (KeyError, TypeError, ValueError):  # Stored with other values than it has today.
                pass
        return super().words(message)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == ".0%":  # Some languages put the sign first.
            return format_percent(value, locale=self._locale)
        text = super().format_field(value, format_spec)
        return text.translate(self._number_signs) if type(value) in (int, float) else text

    def capitalised(self, words: str) -> str:
        if words.startswith("i") and self._locale.language in _DOTTED_CAPITAL_I:
            return f"İ{words[1:]}"
        return super().capitalised(words)

    def listed(self, items: list[str], how: str) -> str:
        if how not in ("and", "or"):
            return super().listed(items, how)
        return format_list(items, "standard" if how == "and" else "or", self._locale)

    def day(self, day: date) -> str:
        return format_date(day, "medium", self._locale)

    def _chosen(self, forms: tuple[str, ...] | None, count: object) -> str | None:
        if forms is None:
            return None
        return forms[self._form_for(count) if len(forms) > 1 and isinstance(count, int) else 0]

    def _form_for(self, count: int) -> int:
        return int(self._plural_rule(abs(count)))

    def _entries(self, ending: str) -> dict[tuple[str | None, str], tuple[str, ...]]:
        """The finished translations that files of one kind use, by context and singular English."""
        found = {}
        for entry in self._catalogue:
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
            if all(forms) and not entry.fuzzy and any(file.endswith(ending) for file, _ in entry.locations):
                found[entry.context, english] = forms
        return found

    @cached_property
    def _catalogue(self) -> Catalog:
        with self._path.open("rb") as file:
            return read_po(file, ignore_obsolete=True, abort_invalid=True)

    @cached_property
    def _by_code(self) -> dict[str | None, tuple[str, ...]]:
        return {code: forms for (code, _), forms in self._entries(".py").items()}

    @cached_property
    def _in_templates(self) -> dict[tuple[str | None, str], tuple[str, ...]]:
        return self._entries(".html")

    @cached_property
    def _plural_rule(self) -> Any:
        return gettext.c2py(self._catalogue.plural_expr)

    @cached_property
    def _number_signs(self) -> dict[int, str]:
        return {ord("."): get_decimal_symbol(self._locale), ord(","): get_group_symbol(self._locale)}


ENGLISH = Language()


@cache
def languages_in(folder: Path) -> dict[str, Language]:
    """By their tags in lower case, with English first."""
    found = [ENGLISH, *map(Translation, sorted(folder.glob("*.po")))]
    return {language.tag.lower(): language for language in found}


def first_known(wanted: Iterable[str], known: Mapping[str, Language]) -> Language | None:
    """The first of some tags that names a known language, or else names one for another region."""
    for tag in wanted:
        exact = tag.lower().replace("_", "-")
        base = exact.partition("-")[0]
        for candidate in (exact, base, *(each for each in known if each.startswith(f"{base}-"))):
            if candidate in known:
                return known[candidate]
    return None
