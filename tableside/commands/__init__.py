"""The subcommands of `tableside`, each in a module that is imported only when it is run."""

import inspect
from collections.abc import Callable
from typing import Any

import click

# In the order of `tableside --help`, which lists them from here.
SUMMARIES = {
    "demo": "Watch a sample video being refereed. No camera is needed, and nothing is kept.",
    "serve": "Run the dashboard, resuming the match that was at the table.",
    "read": "Read the dice and the checkers in photos, and judge the roll.",
    "rolls": "Print each throw once, with its verdict, as it comes to rest.",
    "transcribe": "Follow one match through VIDEOS, in the order given.",
    "plays": "List the legal plays of a roll.",
    "rule": "Rule on a play, a double or a game's worth.",
    "check": "Referee .mat, .txt and .sgf match files.",
    "analyse": "Rate a match: each player's PR, luck and blunders.",
    "matches": "List the stored matches, the newest first.",
    "import": "Add .mat, .txt and .sgf files to the stored matches.",
    "export": "Write a stored match as .mat, JSON or CSV.",
    "launcher": "Put an icon on the desktop that opens the dashboard.",
}


def subcommand(name: str, **options: Any) -> Callable[[Callable[..., None]], click.Command]:
    """As `click.command`. The help is the command's summary, and then the function's docstring."""

    def decorate(function: Callable[..., None]) -> click.Command:
        text = f"{SUMMARIES[name]}\n\n{inspect.getdoc(function) or ''}".strip()
        command: click.Command = click.command(name, help=text, **options)(function)
        return command

    return decorate
