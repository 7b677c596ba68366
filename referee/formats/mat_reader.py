"""Reads Jellyfish .mat text, in the dialects of the programs and sites that write it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.formats.ids import parse_situation
from referee.formats.mat_tags import RULE_TAGS, column_name
from referee.formats.sheet import Claim, Entry, MatchFileError, Sheet, SheetGame
from referee.formats.snowie import read_snowie
from referee.record import events as ev
from referee.rules.cube import Cube, Player
from referee.rules.house_rules import HouseRules
from referee.rules.notation import parse_play, parse_roll, quoted

_LONGEST_LINE = 2000
_TAG = re.compile(r'[;#]?\s*\[([^"\]]+)["\u201c](.*)["\u201d]\s*\]')
_LENGTH = re.compile(r"(?i)([0-9]{1,9})[\s-]*points?\s+match|(?:unlimited|money)\s+(?:match|game|session)")
_GAME = re.compile(r"(?i)game\s+[0-9]+")
_SCORES = re.compile(r"\s*(.*?):\s*([0-9]{1,9})\s+(.*):\s*([0-9]{1,9})")
_SET_POSITION = re.compile(r"(?i);\s*set pos=(\S{26})/(-?)([0-9]{1,2})")
_ROW_NUMBER = re.compile(r"(?<!\S)[0-9]+\)")
_ENTRY_START = re.compile(
    r"(?i)illegal play\s*\(.*?;\s*\)|(?P<start>(?<![\w/])[0-9]{2}\s?:"
    r"|\b(?:(?:re)?doubles?|beavers?|raccoons?|takes?|accepts?|drops?|pass|rejects?|wins|loss?es|resigns?))"
)
_ILLEGAL = re.compile(r"(?i)illegal play\s*\((.*)\)")
_DOUBLE = re.compile(r"(?i)(?:(?:re)?doubles?|(beavers?|raccoons?))\s*(?:(?:=>|to)?\s*([0-9]{1,9}))?")
_TAKE = re.compile(r"(?i)takes?|accepts?")
_PASS = re.compile(r"(?i)drops?|pass(es)?|rejects?")
_WIN = re.compile(r"(?i)wins\s+([0-9]{1,9})(\s+points?)?(\s+and\s+the\s+match)?\W*")
_GIVING_UP = re.compile(r"(?i)(loss?es|resigns?)\b.*")  # The Wins entry that comes with it says it all.
_OWN_TAGS = {"player 1", "player 2", "cubelimit", "variation", *map(str.lower, RULE_TAGS)}


def read_mat(text: str) -> Sheet:
    reader = _Reader()
    for reader.line, line in enumerate(re.split(r"\r*\n|\r", text), 1):
        try:
            if len(line) > _LONGEST_LINE:
                raise ValueError("this is too long for a line of a match file")
            reader.read(line.replace("\xa0", " ").expandtabs().rstrip())
        except MatchFileError:
            raise
        except ValueError as error:
            raise MatchFileError(f"line {reader.line}: {error}") from None
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self.line = 0
        self._sheet = Sheet()
        self._has_length = False
        self._wants_scores = False
        self._places: set[tuple[str, int, int]] = set()  # From the Gap and AutomaticDouble tags.
        self._players = tuple(Player)  # By column; a few writers change sides between games.
        self._middle: int | None = None  # Between the columns; None if the spacing is gone.
        self._set_up: re.Match[str] | None = None

    def read(self, line: str) -> None:
        plain = line.strip()
        if tag := _TAG.fullmatch(plain):
            self._tag(tag[1].strip(), tag[2])
        elif self._sheet.games and (set_up := _SET_POSITION.fullmatch(plain)):
            self._set_up = set_up
        elif not plain.strip("\x1a") or plain[0] in ";#":
            pass
        elif length := _LENGTH.fullmatch(plain):
            if self._sheet.games:
                raise ValueError("a second match begins here; save each match in a file of its own")
            self._sheet.length, self._has_length = int(length[1] or 0), True
        elif _GAME.fullmatch(plain) and not self._wants_scores:
            if not self._has_length:
                raise ValueError("a line such as '7 point match' must come before the first game")
            self._wants_scores = True
        elif self._wants_scores:
            self._scores(line)
        elif self._sheet.games:
            self._row(line)
        elif self._has_length and _ROW_NUMBER.match(plain):
            raise ValueError("a line such as 'Game 1' must come before the first row")

    def finish(self) -> Sheet:
        sheet = self._sheet
        if not self._has_length:
            raise MatchFileError("not a match file: no line such as '7 point match', and no SGF game")
        if self._wants_scores or not sheet.games:
            raise MatchFileError(f"line {self.line}: the file ends where a game should begin")
        tags = {key.lower(): value for key, value in sheet.tags.items()}
        stated = {
            rule: tags[tag.lower()].lower() == "on" for tag, rule in RULE_TAGS.items() if tag.lower() in tags
        }
        rules = HouseRules(cube=tags.get("cubelimit") != "1", beavers=not sheet.length)
        sheet.rules, sheet.jacoby_stated = replace(rules, **stated), "jacoby" in stated  # type: ignore[arg-type]
        sheet.tags = {key: value for key, value in sheet.tags.items() if key.lower() not in _OWN_TAGS}
        self._use_full_names(tags.get("player 1", ""), tags.get("player 2", ""))
        return sheet

    def _use_full_names(self, first: str, second: str) -> None:
        sheet = self._sheet
        columns, tagged = list(map(column_name, sheet.names)), [column_name(first), column_name(second)]
        if columns == tagged:
            sheet.names = (first, second)
        elif columns == tagged[::-1]:  # Player 1 is not always the left column, but is in our export.
            other = {"Player 1": "Player 2", "Player 2": "Player 1"}
            sheet.names = (second, first)
            sheet.tags = {other.get(key[:8], key[:8]) + key[8:]: value for key, value in sheet.tags.items()}

    def _tag(self, key: str, value: str) -> None:
        if key in ("Gap", "AutomaticDouble") and len(numbers := re.findall("[0-9]{1,9}", value)) == 2:
            self._places.add((key, int(numbers[0]), int(numbers[1])))
        elif key.lower() == "variation" and value.lower() not in ("backgammon", "standard", ""):
            raise ValueError(f"this is {quoted(value)}; only standard backgammon can be refereed")
        else:
            self._sheet.tags[key] = value

    def _scores(self, line: str) -> None:
        found = _SCORES.fullmatch(line)
        if not found:
            raise ValueError(f"expected names and scores like 'Light : 0   Dark : 0', not {quoted(line)}")
        sheet, names = self._sheet, (found[1].strip(), found[3].strip())
        if not sheet.games:
            sheet.names = names
        swapped = names == sheet.names[::-1] != sheet.names
        self._players = (Player.DARK, Player.LIGHT) if swapped else (Player.LIGHT, Player.DARK)
        spaced = "  " in line.strip() or found.start(3) - found.start(1) >= 30
        self._middle = (found.start(1) + found.start(3)) // 2 if spaced else None
        self._wants_scores, self._set_up = False, None
        left, right = int(found[2]), int(found[4])
        number = len(sheet.games) + 1
        cubes = (cube for kind, game, cube in self._places if (kind, game) == ("AutomaticDouble", number))
        sheet.begin_game(
            self.line, SheetGame((right, left) if swapped else (left, right), max(cubes, default=1))
        )

    def _row(self, line: str) -> None:
        cells = list(_cells(line))
        if len(cells) == 3 and _GIVING_UP.fullmatch(cells[1][1]):
            del cells[1]
        if len(cells) > 2:
            raise ValueError("a row holds one entry for each player, but this one has more")
        for index, (offset, text) in enumerate(cells):
            if len(cells) == 2:
                column: int | None = index
            elif self._middle is not None:
                column = int(offset > self._middle)
            else:
                column = None
            self._entry(text, column)

    def _entry(self, text: str, column: int | None) -> None:
        game = self._sheet.games[-1]
        if win := _WIN.fullmatch(text):
            game.claim = Claim(self.line, None if column is None else self._players[column], int(win[1]))
            return
        if _GIVING_UP.fullmatch(text):
            return
        if game.claim:
            raise ValueError("this comes after the game's result; a line such as 'Game 2' may be missing")
        if column is None:  # Only a game's first row leaves its left column empty.
            column = int(not game.entries)
        player = self._players[column]
        if self._set_up:
            self._sheet.enter(Entry(self.line, self._position_set(self._set_up, player)))
            self._set_up = None
        if text[0].isdigit():
            entry = self._turn(text, player, Player(column))
        elif double := _DOUBLE.fullmatch(text):
            event = ev.Beavered(player) if double[1] else ev.Doubled(player)
            entry = Entry(self.line, event, cube_value=int(double[2]) if double[2] else None)
        elif _TAKE.fullmatch(text):
            entry = Entry(self.line, ev.Took(player))
        elif _PASS.fullmatch(text):
            entry = Entry(self.line, ev.Passed(player))
        else:
            raise ValueError(f"cannot read {quoted(text)}")
        self._sheet.enter(entry)

    def _turn(self, text: str, player: Player, column: Player) -> Entry:
        dice, _, moves = (part.strip() for part in text.partition(":"))
        rolled = ev.Rolled(player, parse_roll(dice))
        if illegal := _ILLEGAL.fullmatch(moves):
            after = read_snowie(illegal[1], column)
            games = self._sheet.games
            if ("Gap", len(games), len(games[-1].entries) + 1) in self._places:
                return Entry(self.line, ev.Gap(player, after))
            return Entry(self.line, rolled, ev.Played(player, after=after))
        if moves and not moves.strip("?"):
            return Entry(self.line, rolled)
        return Entry(self.line, rolled, ev.Played(player, parse_play(moves)))

    def _position_set(self, found: re.Match[str], player: Player) -> ev.PositionSet:
        """eXtreme Gammon's `; Set Pos=BOARD/CUBE`, whose upper-case side is the left column."""
        position = parse_situation(f"{found[1]}:0:0:1:00:0:0:0:0").position
        left, right = self._players
        power = int(found[3])
        cube = Cube(2**power, None if not power else left if found[2] else right)
        return ev.PositionSet(player, position if player is left else position.swapped(), cube)


def _cells(line: str) -> Iterator[tuple[int, str]]:
    """A row's entries, each with its offset."""
    line = _ROW_NUMBER.sub(lambda number: " " * len(number[0]), line)
    starts = [found.start() for found in _ENTRY_START.finditer(line) if found["start"]]
    if before := line[: min(starts, default=len(line))].strip():
        raise ValueError(f"cannot read {quoted(before)}: expected a turn like '31: 8/5 6/5'")
    for start, end in zip(starts, [*starts[1:], len(line)], strict=False):
        yield start, line[start:end].strip()
