"""`tableside rule`: settle a dispute about a play, the cube or the score."""

import json
import re
import textwrap
from typing import Any

import click

from referee.formats.ids import gnubg_id, parse_situation, position_id, xgid
from referee.formats.typed_turn import parse_turn
from referee.rules.disputes import game_worth, may_double
from referee.rules.house_rules import PRESETS
from referee.rules.judge import judge
from referee.rules.notation import NotationError, format_play, parse_roll
from referee.rules.plays import legal_plays
from referee.rules.situation import Situation


@click.command("rule", context_settings={"ignore_unknown_options": True})  # An XGID may start with "-".
@click.argument("position")
@click.argument("words", metavar="[DICE] [PLAY]", nargs=-1)
@click.option("--double", is_flag=True, help="Ask: may the player on roll double now?")
@click.option("--worth", is_flag=True, help="Ask: what is this game worth?")
@click.option("--rules", type=click.Choice(list(PRESETS)), default="traditional", help="The house rules.")
@click.option("--json", "as_json", is_flag=True, help="Print the answers as one JSON object.")
def command(
    position: str, words: tuple[str, ...], double: bool, worth: bool, rules: str, as_json: bool
) -> None:
    """Rule on a play, a double or a game's worth.

    POSITION is an XGID, a GNU Backgammon ID or `start`, or a position copied whole with its ID. Points are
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
        answers: dict[str, Any] = _rule_on_play(situation, words) if words else {}
        ruling, value = may_double(situation, PRESETS[rules]), game_worth(situation, PRESETS[rules])
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    lines = _play_lines(answers) if words else []
    both = not (words or double or worth)
    if double or both:
        answers["double"] = {"allowed": ruling.allowed, "sentence": ruling.sentence}
        lines.append(f"The player on roll may {'' if ruling.allowed else 'not '}double. {ruling.sentence}")
    if worth or both:
        points = dict(zip(("single", "gammon", "backgammon"), value.points, strict=True))
        answers["worth"] = points | {"sentence": value.sentence}
        lines.append(value.sentence)
    if both:
        lines += [xgid(situation), f"GNU Backgammon ID: {gnubg_id(situation)}"]
    ids = {"xgid": xgid(situation), "gnubg_id": gnubg_id(situation)}
    click.echo(json.dumps(answers | ids) if as_json else "\n".join(lines))


def _rule_on_play(situation: Situation, words: tuple[str, ...]) -> dict[str, Any]:
    # "6-5" is a roll if a play follows it, and otherwise may as well be a play.
    given = None
    if _is_roll(words[0]) and (situation.roll is None or (len(words) > 1 and "/" not in words[0])):
        given, words = parse_roll(words[0]), words[1:]
    elif situation.roll is None and len(words) > 1 and words[0].isdecimal():
        parse_roll(words[0])  # Which says what is wrong with these dice.
    if not words:
        raise NotationError("give the play after the dice, like '8/5 6/5', or 'none' if nothing was moved")
    given, play = parse_turn(" ".join(words), given)
    if not (roll := given or situation.roll):
        raise NotationError("the position holds no dice: give them before the play, like '31: 8/5 6/5'")
    ruling = judge(situation.position, roll, play)
    return {
        "legal": ruling.legal,
        "rule": ruling.fault,
        "sentence": ruling.sentence,
        "play": format_play(ruling.play),
        "position_id": ruling.position and position_id(ruling.position),
        "legal_plays": [format_play(play) for play in legal_plays(situation.position, roll).values()],
    }


def _is_roll(word: str) -> bool:
    try:
        parse_roll(word)
    except NotationError:
        return False
    return True


def _play_lines(answers: dict[str, Any]) -> list[str]:
    lines = [f"{'Legal' if answers['legal'] else 'Illegal'}. {answers['sentence']}"]
    plays = answers["legal_plays"]
    if plays:
        unbroken = ", ".join(play.replace(" ", "_") for play in plays)
        wrapped = textwrap.fill(f"Legal plays ({len(plays)}): {unbroken}", 100, subsequent_indent="  ")
        lines.append(wrapped.replace("_", " "))
    elif not answers["legal"]:
        lines.append("There is no legal play, so nothing moves.")
    return lines
