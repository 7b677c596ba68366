"""Reads backgammon SGF, as GNU Backgammon saves it. White is the first player."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from referee import events as ev
from referee.formats.parsed_file import (
    Claim,
    Entry,
    MatchFileError,
    ParsedGame,
    ParsedMatchFile,
    at_line,
    cube_value,
    line_error,
    over_limit,
    variant_error,
)
from referee.messages import InputError, Message
from referee.rules.cube import Cube, Player
from referee.rules.house_rules import HouseRules
from referee.rules.notation import parse_roll, quoted
from referee.rules.plays import Move, Play
from referee.rules.position import BAR, OFF, Position

MAX_NODES = 50_000
MAX_TOKENS = 1_000_000  # Analysis has about one to every 60 bytes.
_LONGEST_VALUE = 2000  # Of those that we read; comments and analysis may be of any length.

_CHARSET = re.compile(rb"CA(?<![A-Z]CA)\[([\w .:-]{1,40})\]")
_LEGACY = re.compile(r"big5|cp|euc|gb|iso|johab|koi8|mac|shift|tis")
_GAME_START = r"\(\s*+;\s*+[A-Z]{1,2}\s*+\["
_ANOTHER_GAME = re.compile(rf"{_GAME_START}|^\(;?[A-Z]{{0,2}}\s*+\Z", re.MULTILINE)  # Or its stump.
_GAME_AT_ONCE = re.compile(r"\s*+\(\s*+;")
_STRAY_MOVE = re.compile(r";\s*+[WB]\[")
# Windows writes a larger set of characters than the one it names.
_AS_WINDOWS = {
    "shift_jis": "cp932",
    "big5": "cp950",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso8859-1": "cp1252",
}
_SPELLINGS = {"x-sjis": "cp932", "windows-31j": "cp932", "windows-874": "cp874"}
# In a name, the end of a two-byte character was taken for a backslash, which hid the closing bracket.
_RUN_ON = re.compile(r"[^\x00-\x7f]\\\]\s*+[A-Z]{1,2}\[")
_TOKEN = re.compile(
    r"\s*+(?:(?P<mark>[();])|(?P<name>[A-Za-z]++)|\[(?P<value>(?:[^\]\\]++|\\.)*+)\])", re.DOTALL
)
_DEPTH_CHANGES = {"(": 1, ";": 0, ")": -1}
_MOVE = re.compile(r"([1-6]{2})((?:[a-z]{2}){0,15})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,20})R?.*")
_PLAYERS = {"W": Player.LIGHT, "B": Player.DARK}
_CUBE_ACTIONS = {"double": ev.Doubled, "take": ev.Took, "drop": ev.Passed}
_TAGS = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "EventDate", "AN": "Transcriber"}


@dataclass(slots=True)
class _Node:
    line: int
    begins_game: bool
    values: dict[str, list[str]] = field(default_factory=dict)

    def text(self, name: str) -> str:
        value = self.values.get(name, [""])[0][:_LONGEST_VALUE]
        return re.sub(r"\\(.)", r"\1", value, flags=re.DOTALL).strip()


def holds_sgf(text: str) -> bool:
    """Whether the text begins as SGF does, or has a backgammon game in SGF among other text."""
    return bool(_GAME_AT_ONCE.match(text) or ("GM[6]" in text and re.search(_GAME_START, text)))


def named_charset(data: bytes) -> str | None:
    """The codec that an SGF file names in `CA[]`, unless it is UTF-8 or unknown."""
    start = re.search(_GAME_START.encode(), data)
    found = start and _CHARSET.search(data, start.start())
    if not found:
        return None
    name = found[1].decode().strip().lower()
    try:
        codec = codecs.lookup(_SPELLINGS.get(name, name)).name
    except LookupError:
        return None
    return _AS_WINDOWS.get(codec, codec) if _LEGACY.match(codec) else None


def read_sgf(text: str) -> ParsedMatchFile:
    parsed = ParsedMatchFile()
    for count, node in enumerate(_main_line(text)):
        if count >= MAX_NODES:
            raise over_limit(node.line, Message("limit.nodes", "{most:,} nodes", most=MAX_NODES))
        with at_line(node.line):
            if node.begins_game:
                game = _SgfGameReader(parsed, node)
            game.read(node)
    if not parsed.games:
        raise line_error(1, Message("match_file.no_game", "the file holds no game"))
    return parsed


def _main_line(text: str) -> Iterator[_Node]:
    """Each game's nodes, leaving out every variation but the first."""
    at, line, depth, name, count = 0, 1, 0, "", 0
    node: _Node | None = None
    first = in_variation = False
    while token := _TOKEN.match(text, at if depth else _next_game(text, at, line)):
        at, line, count = token.end(), line + text.count("\n", at, token.end()), count + 1
        if count > MAX_TOKENS:
            raise over_limit(
                line, Message("limit.tokens", "{most:,} brackets, names and values", most=MAX_TOKENS)
            )
        if mark := token["mark"]:
            if node:
                yield node
            node = None
            if mark == "(" and not depth:
                first, in_variation = True, False
            elif mark == ";" and depth and not in_variation:
                node, first = _Node(line, first), False
            in_variation |= mark == ")"
            depth = max(0, depth + _DEPTH_CHANGES[mark])
        elif token["name"]:
            name = token["name"]
        elif node:
            node.values.setdefault(name, []).append(token["value"])
    if depth and (rest := text[at:].strip("\x1a \t\r\n")):
        raise _damaged(line + text.count("\n", at, text.index(rest[0], at)), rest)
    if depth:
        raise line_error(
            line, Message("match_file.cut_short", "the file is cut short in the middle of a game")
        )


def _next_game(text: str, at: int, line: int) -> int:
    """Where the next game begins, or else the end. Other text is passed over, unless it holds moves."""
    found = _GAME_AT_ONCE.match(text, at) or _ANOTHER_GAME.search(text, at)
    start = found.start() if found else len(text)
    if stray := _STRAY_MOVE.search(text, at, start):
        raise _damaged(line + text.count("\n", at, stray.start()), text[stray.start() :])
    return start


def _damaged(line: int, rest: str) -> MatchFileError:
    problem = Message(
        "match_file.damaged", "the file is damaged or cut short at {text}", text=quoted(rest[:20])
    )
    return line_error(line, problem)


class _SgfGameReader:
    """Adds one game to the parsed file, and turns its nodes into entries."""

    def __init__(self, parsed: ParsedMatchFile, root: _Node) -> None:
        if root.text("GM") != "6":
            raise InputError(Message("match_file.other_game", "this SGF file is not of backgammon"))
        if any(
            _RUN_ON.search(root.values.get(name, [""])[0][:_LONGEST_VALUE]) for name in ("PW", "PB", *_TAGS)
        ):
            raise InputError(
                Message(
                    "match_file.no_charset",
                    "the text is not in UTF-8: name its encoding, or put it in the file, as CA[Shift_JIS]",
                )
            )
        rules = root.text("RU").split(":")
        if variant := next((rule for rule in rules if "gammon" in rule), None):
            raise variant_error(variant)
        info = dict(value.partition(":")[::2] for value in root.values.get("MI", []))
        length, white, black = (_number(info.get(key, "0")) for key in ("length", "ws", "bs"))
        if not parsed.games:
            parsed.length, parsed.names = length, (root.text("PW"), root.text("PB"))
            parsed.tags = {tag: root.text(name) for name, tag in _TAGS.items() if root.text(name)}
            if "EventDate" in parsed.tags:
                parsed.tags["EventDate"] = parsed.tags["EventDate"].replace("-", ".")
            parsed.rules = HouseRules(
                cube="NoCube" not in rules,
                crawford="Crawford" in rules or not length,
                jacoby="Jacoby" in rules,
                beavers=not length,
            )
            parsed.jacoby_stated = True
        number = _number(info["game"]) + 1 if info.get("game", "").isdecimal() else len(parsed.games) + 1
        is_past = length - 1 in (white, black) and "CrawfordGame" not in rules
        game = ParsedGame(root.line, number, (white, black), is_past)
        if result := _RESULT.fullmatch(root.text("RE")):
            game.claim = Claim(root.line, _PLAYERS[result[1]], int(result[2]))
        parsed.begin_game(game)
        self._parsed, self._game = parsed, game
        self._to_play = Player.LIGHT
        self._board: Position | None = None  # Set up, and waiting to learn whose turn it is. Seen from White.
        self._cube: Cube | None = None

    def read(self, node: _Node) -> None:
        self._to_play = _PLAYERS.get(node.text("PL"), self._to_play)
        if "CV" in node.values or "CP" in node.values:
            self._set_cube(node)
        if "AW" in node.values or "AB" in node.values:
            self._set_board(node)
        for name, player in _PLAYERS.items():
            if node.text(name):  # Some programs write an empty move for the player who gives up.
                self._act(node.line, player, node.text(name))
        if "DI" in node.values:
            self._enter(
                self._to_play, Entry(node.line, ev.Rolled(self._to_play, parse_roll(node.text("DI"))))
            )

    def _act(self, line: int, player: Player, text: str) -> None:
        if text in _CUBE_ACTIONS:
            self._enter(player, Entry(line, _CUBE_ACTIONS[text](player)))
            return
        found = _MOVE.fullmatch(text)
        if not found:
            raise InputError(
                Message("match_file.unreadable_move", "cannot read the move {text}", text=quoted(text))
            )
        points = [_point(letter, player) for letter in found[2]]
        play = Play(tuple(map(Move, points[::2], points[1::2])))
        self._enter(player, Entry(line, ev.Rolled(player, parse_roll(found[1])), ev.Played(player, play)))

    def _enter(self, player: Player, entry: Entry) -> None:
        rolled = self._unplayed()
        if rolled and rolled.player is player:
            self._game.entries.pop()  # Dice that were set, and now are played or set again.
        if self._board:
            position = self._board if player is Player.LIGHT else self._board.swapped()
            self._parsed.enter(Entry(entry.line, ev.PositionSet(player, position, self._cube)))
        elif self._cube and not self._game.entries:
            self._game.cube = self._cube.value
        self._board = self._cube = None
        self._parsed.enter(entry)

    def _set_cube(self, node: _Node) -> None:
        cube = self._cube or Cube()
        value = cube_value(_number(node.text("CV") or str(cube.value)))
        self._cube = Cube(value, _PLAYERS.get(node.text("CP").upper()) if "CP" in node.values else cube.owner)

    def _set_board(self, node: _Node) -> None:
        white, black = (
            Counter(_point(letter, player) for letter in node.values.get(f"A{name}", []))
            for name, player in _PLAYERS.items()
        )
        board = Position.of(white, black)
        if rolled := self._unplayed():  # Dice and then a new board: how an illegal play is saved.
            after = board if rolled.player is Player.LIGHT else board.swapped()
            self._game.entries[-1] = replace(
                self._game.entries[-1], outcome=ev.Played(rolled.player, after=after)
            )
        else:
            self._board = board

    def _unplayed(self) -> ev.Rolled | None:
        last = self._game.entries[-1] if self._game.entries else None
        return last.event if last and isinstance(last.event, ev.Rolled) and not last.outcome else None


def _point(letter: str, player: Player) -> int:
    """The player's number for a point. Letters run from White's 1 to 24; y is the bar and z is off."""
    if not re.fullmatch("[a-z]", letter):
        raise InputError(Message("match_file.no_such_point", "there is no point {text}", text=quoted(letter)))
    if letter in "yz":
        return BAR if letter == "y" else OFF
    point = ord(letter) - ord("a") + 1
    return point if player is Player.LIGHT else BAR - point


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(
            Message("match_file.not_a_number", "expected a number, not {text}", text=quoted(text))
        )
    return int(text)
