"""Writes Jellyfish .mat text, in the form that GNU Backgammon and eXtreme Gammon write."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from referee.formats.ids import xgid
from referee.formats.mat_tags import AUTOMATIC_DOUBLE, GAP, RULE_TAGS, column_name
from referee.formats.snowie import write_snowie
from referee.record.games import Ending, Game, Result, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Cube, Player, Stakes
from referee.rules.house_rules import TRADITIONAL
from referee.rules.notation import one_line
from referee.rules.position import Position
from referee.rules.situation import Situation

_LEFT_WIDTH = 33
_LONGEST_TAG = 200  # Characters; GNU Backgammon reads lines of 1,023 bytes.
_GAP_DICE = "21"  # A gap has no roll, but the format wants one.
_USUAL_RULE_TAGS = ("Crawford", "Jacoby", "Beaver")


class _WrittenEntry(NamedTuple):
    player: Player | None  # None for a line of its own.
    text: str
    is_gap: bool = False


def write_mat(match: Match) -> str:
    settings = match.settings
    names = (column_name(settings.names[0]), column_name(settings.names[1]))
    tags, body = list(_tags(match)), [f" {settings.length} point match"]
    for game in match.games or (Game(1, match.stakes),):
        entries = list(_entries(game, names))
        tags += [GAP.format(game.number, index) for index, entry in enumerate(entries, 1) if entry.is_gap]
        if (cube := _automatic_cube(game)) > 1:
            tags.append(AUTOMATIC_DOUBLE.format(game.number, cube))
        left, right = (f"{names[player]} : {game.stakes.score[player]}" for player in Player)
        body += ["", f" Game {game.number}", f" {left:<{_LEFT_WIDTH + 4}}  {right}", *_rows(entries)]
        if result := game.result:
            body.append(_result_line(game.stakes, result))
    return "\n".join([*(f"; [{tag}]" for tag in tags), "", *body, ""])


def _result_line(stakes: Stakes, result: Result) -> str:
    wins = "Wins 1 point" if result.points == 1 else f"Wins {result.points} points"
    if 0 < stakes.length <= stakes.score[result.winner] + result.points:
        wins += " and the match"
    indent = 6 if result.winner is Player.LIGHT else 6 + _LEFT_WIDTH + 2
    return " " * indent + wins


def _tags(match: Match) -> Iterator[str]:
    settings, rules = match.settings, match.settings.rules
    # Other programs take a tag that starts with "Game" for one of their own.
    tags = {key: value for key, value in settings.tags.items() if re.fullmatch(r"(?!Game)\w[\w ]{0,40}", key)}
    tags |= {"Player 1": settings.names[0], "Player 2": settings.names[1], "Variation": "Backgammon"}
    for tag, rule in RULE_TAGS.items():
        if tag in _USUAL_RULE_TAGS or getattr(rules, rule) != getattr(TRADITIONAL, rule):
            tags[tag] = "On" if getattr(rules, rule) else "Off"
    if not rules.cube:
        tags["CubeLimit"] = "1"
    return (f'{key} "{one_line(value)[:_LONGEST_TAG]}"' for key, value in tags.items())


def _automatic_cube(game: Game) -> int:
    """The cube's value at the opening roll, if the game begins from the usual position."""
    first = next((turn for turn in game.turns if not _is_usual_start(game, turn)), None)
    return first.stakes.cube.value if first and first.kind is not TurnKind.SET_UP else 1


def _is_usual_start(game: Game, turn: Turn) -> bool:
    at_start = turn is game.turns[0] and turn.after == Position.start() and turn.stakes.cube.owner is None
    return turn.kind is TurnKind.SET_UP and at_start


def _entries(game: Game, names: tuple[str, str]) -> Iterator[_WrittenEntry]:
    turns = [
        turn for turn in game.turns if turn.kind is not TurnKind.CLOSED_OUT and turn.kind is not TurnKind.TAKE
    ]
    for turn, following in zip_longest(turns, turns[1:]):
        player = turn.player
        match turn.kind:
            case TurnKind.PLAY | TurnKind.GAP:
                yield _WrittenEntry(player, _checker_play(turn, names), turn.kind is TurnKind.GAP)
            case TurnKind.DOUBLE | TurnKind.BEAVER:
                yield from _cube_action(game, turn, following)
            case TurnKind.PASS:
                yield _WrittenEntry(player, " Drops")
            case TurnKind.SET_UP if not _is_usual_start(game, turn):
                board = turn.after if player is Player.LIGHT else turn.after.swapped()
                yield _set_position(board, turn.stakes.cube)
    if game.result and not turns:  # GNU Backgammon would skip the result of a game that never began.
        yield _set_position(Position.start(), Cube())


def _checker_play(turn: Turn, names: tuple[str, str]) -> str:
    dice = f"{turn.roll.a}{turn.roll.b}" if turn.roll else _GAP_DICE
    if turn.roll and turn.play_id is None:
        return f"{dice}: ????"
    ruling = turn.ruling
    if not ruling or not ruling.legal:
        position = write_snowie(turn.after.swapped(), turn.player.other, turn.stakes, names)
        return f"{dice}: Illegal play ({position})"
    return " ".join([f"{dice}:", *(f"{m.start}/{m.end}{'*' if m.hit else ''}" for m in ruling.play.moves)])


def _cube_action(game: Game, offer: Turn, following: Turn | None) -> Iterator[_WrittenEntry]:
    """An offer, with its take: the record may leave that unsaid where play simply went on."""
    answered = following is not None and following.kind in (TurnKind.PASS, TurnKind.BEAVER)
    taken = not answered and (following is not None or game.turns[-1] is not offer)
    if taken and not offer.stakes.has_cube:
        return  # Void. Other programs would turn the cube all the same.
    # GNU Backgammon reads a beaver rightly only if a roll comes next; otherwise it is a second double.
    if offer.kind is TurnKind.BEAVER and following and following.kind in (TurnKind.PLAY, TurnKind.GAP):
        yield _WrittenEntry(offer.player, f" Beavers => {offer.cube_value}")
        return
    yield _WrittenEntry(offer.player, f" Doubles => {offer.cube_value}")
    if taken:
        yield _WrittenEntry(offer.player.other, " Takes")
    elif not answered and game.result and game.result.ending is Ending.PASSED:
        yield _WrittenEntry(offer.player.other, " Drops")


def _set_position(position: Position, cube: Cube) -> _WrittenEntry:
    """The line that sets up `position`, which is seen from the left column."""
    board = xgid(Situation(position)).removeprefix("XGID=").partition(":")[0]
    sign = "-" if cube.owner is Player.LIGHT else ""
    return _WrittenEntry(None, f"; Set Pos={board}/{sign}{cube.value.bit_length() - 1}")


def _rows(entries: list[_WrittenEntry]) -> Iterator[str]:
    number, at = 0, 0
    while at < len(entries):
        if entries[at].player is None:
            yield entries[at].text
            at += 1
            continue
        texts = ["", ""]
        for player in Player:
            if at < len(entries) and entries[at].player is player:
                texts[player], at = entries[at].text, at + 1
        number += 1
        # The padding stays: on a short row, GNU Backgammon reads what is left of the row before.
        yield f"{number:3}) {texts[0]:<{_LEFT_WIDTH}}  {texts[1]}"
