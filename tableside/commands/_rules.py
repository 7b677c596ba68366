"""The options that choose the house rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import click

from referee.messages import InputError
from referee.rules.house_rules import PRESETS, with_rule
from tableside.commands._output import failure


def rules_option(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--rules` and `--choose`, and passes the command the HouseRules that they give, as `rules`."""

    @click.option(
        "--rules",
        type=click.Choice(list(PRESETS), case_sensitive=False),
        default="traditional",
        show_default=True,
        help="The house rules.",
    )
    @click.option(
        "--choose",
        metavar="RULE=VALUE",
        multiple=True,
        help="Change one of them, as in no_hit_and_run=on or baffle_box=both. May be repeated.",
    )
    @wraps(command)
    def with_rules(rules: str, choose: tuple[str, ...], **others: Any) -> None:
        chosen = replace(PRESETS[rules], aids=True)  # No command serves players during a match.
        try:
            for name, _, text in (choice.partition("=") for choice in choose):
                chosen = with_rule(chosen, name, text)
        except InputError as error:
            raise failure(error.message) from None
        command(rules=chosen, **others)

    return with_rules
