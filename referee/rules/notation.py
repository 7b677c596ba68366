"""Plays and rolls as people write them."""

import re
from collections import Counter
from itertools import pairwise

from referee.messages import InputError, Message
from referee.rules.plays import Move, Play
from referee.rules.position import BAR, OFF, Roll


class NotationError(InputError):
    """Text that is not a play, a roll or a position, or that could mean two of them."""


_LONGEST_PLAY = 200  # Characters; moving all 15 checkers takes about 100.
_NAMES = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_NO_MOVE = re.compile(r"(can(no|['\u2019])t move|no (legal )?(move|play)s?|none|dances?|fans?|-+)?\.?")
_STOP = r"(bar|off|b|o|[0-9]{1,2}(?![0-9]))(\s*\*)?"
_MARK = r"(?:[/\u2010-\u2014\u2212\u2192>]|->?|to)"
_LINK = rf"(?:{_MARK}|\s+{_MARK}\s+)"  # Spaces on one side only, as in "8/ 6/4", mean a number is missing.
_CHECKER = re.compile(
    rf"(?P<path>{_STOP}(?:{_LINK}{_STOP})+)"
    r"(?:\s*(?:\(\s*x?(?P<times>1[0-5]|[1-9])\s*\)|[x\u00d7](?P<x>[1-4])(?![0-9]))(?P<hit>\*?))?[\s,;.]*"
)
_ROLL = re.compile(r"([1-6])\s*+[-\u2013,/:x]?\s*+([1-6]):?")


def parse_roll(text: str) -> Roll:
    """Read `31`, `3-1`, `3,1` or `3 1`."""
    found = _ROLL.fullmatch(text.strip().lower())
    if not found:
        raise NotationError(
            Message(
                "notation.not_dice",
                "cannot read {text} as dice: write two numbers from 1 to 6, like '31'",
                text=quoted(text),
            )
        )
    return Roll(int(found[1]), int(found[2]))


def parse_play(text: str) -> Play:
    """Read `8/5* 6/5`, `bar/22`, `25/22`, `6/off`, `6/0`, `13/7(2)`, `24/18/13` or `24-18, 13-11`.

    Empty text and `cannot move` are a play with no moves. Whether the play is legal goes unchecked.
    """
    plain = text.strip().lower()
    if _NO_MOVE.fullmatch(plain):
        return Play()
    moves: list[Move] = []
    at = 0
    while at < len(plain):
        checker = _CHECKER.match(plain, at) if len(plain) <= _LONGEST_PLAY else None
        if not checker:
            raise NotationError(
                Message(
                    "notation.not_a_play",
                    "cannot read {text}: write a play like '13/8 6/5'",
                    text=quoted(text),
                )
            )
        stops = [(_point(name, text), bool(star)) for name, star in re.findall(_STOP, _bare(checker["path"]))]
        if checker["hit"]:
            stops[-1] = (stops[-1][0], True)
        for copy in range(int(checker["times"] or checker["x"] or 1)):
            moves += [Move(start, end, hit and not copy) for (start, _), (end, hit) in pairwise(stops)]
        at = checker.end()
    return Play(tuple(moves))


def format_play(play: Play) -> str:
    """Write a play the short way, as in `bar/22* 13/7(2)` or `24/18*/13`; empty for no move."""
    paths: list[list[Move]] = []
    for move in sorted(play.moves, key=lambda move: (-move.start, -move.end)):
        earlier = next((path for path in paths if _continues(path[-1], move)), None)
        if earlier:
            earlier.append(move)
        else:
            paths.append([move])
    # Checkers that go the same way are written once, with the hit of whichever came first.
    ways = Counter(_way(path) for path in paths)
    hits = {_way(path) for path in paths if path[-1].hit}
    return " ".join(
        way + ("*" if way in hits else "") + (f"({count})" if count > 1 else "")
        for way, count in ways.items()
    )


def point_name(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


def quoted(text: str) -> str:
    """Somebody's text, made fit for a one-line message."""
    text = text.strip()
    return repr(text if len(text) <= 60 else text[:57] + "...")


def one_line(text: str) -> str:
    """Somebody's text without line breaks or a terminal's control codes."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _bare(path: str) -> str:
    return path.replace("to", "/")  # Or its "o" would be read as "off".


def _point(name: str, text: str) -> int:
    point = _NAMES[name] if name in _NAMES else int(name)
    if point > BAR:
        raise NotationError(
            Message(
                "notation.no_such_point",
                "cannot read {text}: there is no {point} point; they run from 1 to 24",
                text=quoted(text),
                point=point,
            )
        )
    return point


def _continues(first: Move, second: Move) -> bool:
    return first.start > first.end == second.start > second.end


def _way(path: list[Move]) -> str:
    hits_on_the_way = [f"{move.end}*" for move in path[:-1] if move.hit]
    return "/".join([point_name(path[0].start), *hits_on_the_way, point_name(path[-1].end)])
