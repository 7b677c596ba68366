"""The edge at which messages, and the fixed words of templates, become words in the request's language."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import msgspec
from flask import Flask, Response, g, has_request_context, request
from flask.json.provider import DefaultJSONProvider
from markupsafe import Markup, escape

from referee.messages import Message, Text
from web import languages
from web.languages import ENGLISH, Language, first_known

LANGUAGE_COOKIE = "tableside-language"  # pages/language.js sets it.

_ESCAPED_TAG = re.compile(r"&lt;(/?)([a-z_]+)&gt;")


def install(app: Flask) -> None:
    app.json = JsonProvider(app)
    app.after_request(_vary_by_language)
    app.after_request(_keep_the_choice)
    templates: Any = app.jinja_env
    templates.add_extension("jinja2.ext.i18n")
    templates.install_gettext_callables(_gettext, _ngettext, pgettext=_pgettext)
    templates.finalize = in_words
    templates.globals.update(
        language=language, known_languages=known_languages, chosen_language=chosen_language, link=_Link
    )
    templates.filters.update(
        words=in_words,
        listed=_listed,
        date=lambda day: language().day(day),
        datetime=lambda moment: language().moment(moment),
    )


def known_languages() -> Mapping[str, Language]:
    return languages.languages_in(languages.FOLDER)


def chosen_language() -> Language | None:
    """The language that the address names, or else the one that was chosen with this device's switch."""
    named = (request.args.get("language", ""), request.cookies.get(LANGUAGE_COOKIE, ""))
    return first_known(named, known_languages())


def language() -> Language:
    """The language of the request that is being answered."""
    if not has_request_context():
        return ENGLISH
    if "language" not in g:
        accepted = (tag for tag, quality in request.accept_languages if quality > 0)
        g.language = chosen_language() or first_known(accepted, known_languages()) or ENGLISH
    found: Language = g.language
    return found


def in_words(value: Any) -> Any:
    """A message, or an event's text, in the request's language. Any other value is returned as it is."""
    return language().format_field(value, "") if isinstance(value, Message | Text) else value


class JsonProvider(DefaultJSONProvider):
    """Writes responses, and what templates pass through `tojson`."""

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        reader = language()

        def plain(value: object) -> str | float:
            """A value that msgspec does not know, such as a subclass of str, as one that it does."""
            if isinstance(value, Message | str):
                return str(reader.format_field(value, ""))
            if isinstance(value, float):
                return float(value)
            raise TypeError(f"{type(value).__name__} has no JSON form")

        return super().dumps(msgspec.to_builtins(obj, str_keys=True, enc_hook=plain), **kwargs)


def _vary_by_language(response: Response) -> Response:
    if "language" in g:
        response.vary.update(("Accept-Language", "Cookie"))
        response.headers["Content-Language"] = language().tag
    return response


def _keep_the_choice(response: Response) -> Response:
    """Renew the switch's cookie with each page. Safari keeps one that a script set for only a week."""
    tag = request.cookies.get(LANGUAGE_COOKIE, "")
    if response.mimetype == "text/html" and tag.lower() in known_languages():
        response.set_cookie(LANGUAGE_COOKIE, tag, timedelta(days=365), samesite="Lax")
    return response


@dataclass(frozen=True, slots=True)
class _Link:
    """As the value `camera`, it makes a link of the words between `<camera>` and `</camera>`."""

    address: str


def _gettext(english: str, /, **values: object) -> Markup:
    return _markup(language().template(english) or english, values)


def _pgettext(context: str, english: str, /, **values: object) -> Markup:
    return _markup(language().template(english, context) or english, values)


def _ngettext(one: str, several: str, count: int, /, **values: object) -> Markup:
    template = language().template(one, count=count) or (one if count == 1 else several)
    return _markup(template, {**values, "count": count})


def _listed(items: Iterable[object]) -> str:
    return language().format_field(tuple(items), "and")


def _markup(template: str, values: Mapping[str, object]) -> Markup:
    """Only `<b>`, `<code>` and the links among the values are markup. All else is text, whoever wrote it."""

    def tag(found: re.Match[str]) -> str:
        slash, name = found.groups()
        if isinstance(link := values.get(name), _Link):
            return "</a>" if slash else f'<a href="{escape(link.address)}">'
        return f"<{slash}{name}>" if name in ("b", "code") else found[0]

    reader, parts = language(), []
    for words, name, spec, _ in reader.parse(template):
        parts.append(_ESCAPED_TAG.sub(tag, escape(words)))
        if name is not None:
            value = values[name]
            parts.append(
                escape(reader.format_field(tuple(value) if isinstance(value, list) else value, spec or ""))
            )
    return Markup("".join(parts))
