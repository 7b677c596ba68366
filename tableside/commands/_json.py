"""The commands' `--json` output, in which every message becomes words."""

import json
from collections.abc import Mapping

import click
from msgspec import Struct, to_builtins

from referee.messages import Message


def echo_json(*parts: Struct | Mapping[str, object]) -> None:
    """Print one object with the keys of all the parts."""
    plain = [to_builtins(part, enc_hook=_in_words) for part in parts]
    click.echo(json.dumps({key: value for part in plain for key, value in part.items()}))


def _in_words(value: object) -> str:
    if not isinstance(value, Message):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return str(value)
