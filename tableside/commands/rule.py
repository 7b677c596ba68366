"""`tableside rule`: settle a dispute about a play, the cube or the score."""

import re
import textwrap
from typing import Any

import click

from referee.formats.ids import gnubg_id, parse_situation, position_id, xgid
from referee.formats.typed_turn import parse_turn
from referee.messages import InputError, Message, joined
from referee.rules.books import rule_behind_double, rules_behind_play
from referee.rules.disputes import game_worth, may_double
from referee.rules.house_rules import HouseRules
from referee.rules.judge import judge
from referee.rules.notation import NotationError, format_play, parse_roll
from referee.rules.plays import legal_plays
from referee.rules.situation import Situation
from tableside.commands import subcommand
from tableside.commands._output import echo_json, failure
from tableside.commands._rules import rules_option

_LEGAL = Message("rule.legal", "Legal.")
_ILLEGAL = Message("rule.illegal", "Illegal.")
_MAY_DOUBLE = Message("rule.may_double", "The player on roll may double.")
_MAY_NOT_DOUBLE = Message("rule.may_not_double", "The player on roll may not double.")


@subcommand("rule", context_settings={"ignore_unknown_options": True})  # An XGID may start with "-".
@click.argument("position")
@click.argument("words", metavar="[DICE] [PLAY]", nargs=-1)
@click.option("--double", is_flag=True, help="Ask: may the player on roll double now?")
@click.option("--worth", is_flag=True, help="Ask: what is this game worth?")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print the answers as one JSON object.")
def command(
    position: str, words: tuple[str, ...], double: bool, worth: bool, rules: HouseRules, as_json: bool
) -> None:
    """POSITION is an XGID, a GNU Backgammon ID or `start`, or a position copied whole with its ID. Points are
    numbered for the player on roll. DICE may be left out where the ID holds them. With no play, both
    questions are answered.

    \b
        tableside rule start 65 "24/18"
        tableside rule XGID=-b----E-C---eE---c-e----B-:0:0:1:00:6:3:1:7:10 --double
    """
    # Options are let through only so that an ID or a play may begin with a dash.
    for word in (position, *words):
        if re.fullmatch(r"--?[A-Za-z][A-Za-z_-]*(=.*)?", word):
            raise click.NoSuchOption(word.partition("=")[0])
    try:
        situation = parse_situation(position)
        answers: dict[str, Any] = _rule_on_play(situation, words, rules) if words else {}
        ruling, value = may_double(situation, rules), game_worth(situation, rules)
    except InputError as error:
        raise failure(error.message) from None
    lines = _play_lines(answers) if words else []
    both = not (words or double or worth)
    if double or both:
        rests_on = rule_behind_double(ruling.message, rules)
        answers["double"] = {"allowed": ruling.allowed, "sentence": ruling.message, "rests_on": rests_on}
        lines.append(joined(_MAY_DOUBLE if ruling.allowed else _MAY_NOT_DOUBLE, ruling.message))
        lines += [] if ruling.allowed else [rests_on]
    if worth or both:
        points = dict(zip(("single", "gammon", "backgammon"), value.points, strict=True))
        answers["worth"] = points | {"sentence": value.message}
        lines.append(value.message)
    if both:
        lines += [
            xgid(situation),
            Message("rule.gnubg_id", "GNU Backgammon ID: {id}", id=gnubg_id(situation)),
        ]
    ids = {"xgid": xgid(situation), "gnubg_id": gnubg_id(situation)}
    if as_json:
        echo_json(answers | ids)
    else:
        click.echo("\n".join(map(str, lines)))


def _rule_on_play(situation: Situation, words: tuple[str, ...], rules: HouseRules) -> dict[str, Any]:
    # "6-5" is a roll if a play follows it, and otherwise may as well be a play.
    given = None
    if _is_roll(words[0]) and (situation.roll is None or (len(words) > 1 and "/" not in words[0])):
        given, words = parse_roll(words[0]), words[1:]
    elif situation.roll is None and len(words) > 1 and words[0].isdecimal():
        parse_roll(words[0])  # Which says what is wrong with these dice.
    if not words:
        raise NotationError(
            Message(
                "rule.no_play", "give the play after the dice, like '8/5 6/5', or 'none' if nothing was moved"
            )
        )
    given, play = parse_turn(" ".join(words), given)
    if not (roll := given or situation.roll):
        raise NotationError(
            Message(
                "rule.no_dice", "the position holds no dice: give them before the play, like '31: 8/5 6/5'"
            )
        )
    ruling = judge(situation.position, roll, play, rules)
    return {
        "legal": ruling.legal,
        "rule": ruling.fault,
        "sentence": ruling.message,
        "rests_on": rules_behind_play(ruling.fault, rules) if ruling.fault else None,
        "play": format_play(ruling.play),
        "position_id": ruling.position and position_id(ruling.position),
        "legal_plays": [format_play(play) for play in legal_plays(situation.position, roll, rules).values()],
    }


def _is_roll(word: str) -> bool:
    try:
        parse_roll(word)
    except NotationError:
        return False
    return True


def _play_lines(answers: dict[str, Any]) -> list[Message | str]:
    lines: list[Message | str] = [joined(_LEGAL if answers["legal"] else _ILLEGAL, answers["sentence"])]
    plays = answers["legal_plays"]
    if plays:
        unbroken = tuple(play.replace(" ", "_") for play in plays)
        listed = Message(
            "rule.legal_plays", "Legal plays ({count}): {plays:, }", count=len(plays), plays=unbroken
        )
        wrapped = textwrap.fill(str(listed), 100, subsequent_indent="  ")
        lines.append(wrapped.replace("_", " "))
    elif not answers["legal"]:
        lines.append(Message("rule.no_legal_play", "There is no legal play, so nothing moves."))
    if answers["rests_on"]:
        lines.append(answers["rests_on"])
    return lines
