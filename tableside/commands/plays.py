"""`tableside plays`: the legal plays of a roll."""

import click

from referee.formats.ids import parse_situation, position_id
from referee.messages import Message
from referee.rules.house_rules import HouseRules
from referee.rules.notation import NotationError, format_play, parse_roll, quoted
from referee.rules.plays import legal_plays
from tableside.commands import subcommand
from tableside.commands._output import echo_error, echo_json, failure
from tableside.commands._rules import rules_option


@subcommand("plays", context_settings={"ignore_unknown_options": True})  # An XGID may start with "-".
@click.argument("position")
@click.argument("dice", required=False)
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each position.")
def command(position: str, dice: str | None, rules: HouseRules, as_json: bool) -> None:
    """POSITION is an XGID, a GNU Backgammon ID or `start`. DICE, such as 31, may be left out where the ID
    holds them. With `-`, each line of standard input is a POSITION and its DICE.
    """
    if position != "-":
        try:
            _show(position, dice, rules, as_json)
        except NotationError as error:
            raise failure(error.message) from None
        return
    failed = False
    for number, line in enumerate(click.open_file("-", encoding="utf-8-sig", errors="replace"), 1):
        if words := line.split():
            try:
                _show(words[0], " ".join(words[1:]) or dice, rules, as_json)
            except NotationError as error:
                failed = True
                message = Message(
                    "plays.in_line", "line {number}: {reason}", number=number, reason=error.message
                )
                echo_error(message, as_json)
    if failed:
        raise SystemExit(1)


def _show(position: str, dice: str | None, rules: HouseRules, as_json: bool) -> None:
    situation = parse_situation(position)
    roll = parse_roll(dice) if dice else situation.roll
    if roll is None:
        raise NotationError(
            Message(
                "plays.no_dice", "{position} holds no dice: add them, like '31'", position=quoted(position)
            )
        )
    plays = [
        {"play": format_play(play), "position_id": position_id(after)}
        for after, play in legal_plays(situation.position, roll, rules).items()
    ]
    if as_json:
        echo_json({"plays": plays})
        return
    if not plays:
        click.echo(Message("plays.none", "{roll}: no legal play", roll=str(roll)))
        return
    click.echo(
        Message.counted(
            "plays.count",
            "{roll}: {count} legal play",
            "{roll}: {count} legal plays",
            count=len(plays),
            roll=str(roll),
        )
    )
    for play in plays:
        click.echo(f"  {play['play']:<28} {play['position_id']}")
