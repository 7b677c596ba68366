"""The commands' JSON and errors, where messages become words."""

import json
from collections.abc import Mapping

import click

from referee.messages import Message


def echo_json(fields: Mapping[str, object]) -> None:
    click.echo(json.dumps(fields, default=in_words))


def in_words(value: object) -> str:
    """A JSON encoder's hook for messages."""
    if not isinstance(value, Message):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return str(value)


def failure(message: Message) -> click.ClickException:
    """The exception that ends a command with one line, and exit status 1."""
    return click.ClickException(str(message))


def misuse(message: Message) -> click.UsageError:
    """The exception that ends a command with its usage, and exit status 2."""
    return click.UsageError(str(message))


def echo_error(message: Message, as_json: bool, **about: object) -> None:
    """Report an error that the command goes on past. `about` has the JSON's keys besides "error"."""
    if as_json:
        echo_json({**about, "error": message})
    else:
        failure(message).show()


def in_file(name: str, reason: Message) -> Message:
    return Message("command.in_file", "{path}: {reason}", path=click.format_filename(name), reason=reason)


def cannot_write(path: object, reason: Message | OSError) -> click.ClickException:
    cause = str(reason.strerror) if isinstance(reason, OSError) else reason
    return failure(
        Message("command.cannot_write", "cannot write {path}: {cause}", path=str(path), cause=cause)
    )
