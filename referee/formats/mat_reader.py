"""Reads Jellyfish .mat text, in the dialects of the programs and sites that write it.

Every pattern here takes time in proportion to its line, since a running regex stalls all other threads.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from referee import events as ev
from referee.formats.ids import parse_situation
from referee.formats.mat_decisions import DecisionReader
from referee.formats.mat_layout import GIVING_UP, ROW_NUMBER, Columns, Row, RowCell, is_row, row_of, split_row
from referee.formats.mat_marks import UNPLAYED, read_mark
from referee.formats.mat_tags import HOUSE_RULE, RULE_TAGS, column_name
from referee.formats.parsed_file import (
    MAX_GAMES,
    MAX_TURNS,
    Claim,
    Entry,
    MatchFileError,
    ParsedGame,
    ParsedMatchFile,
    Place,
    UnknownTurn,
    at_line,
    cube_value,
    line_error,
    over_limit,
    too_many_games,
    too_many_turns,
    variant_error,
)
from referee.formats.snowie import read_snowie
from referee.messages import InputError, Message
from referee.rules.cube import Cube, Player
from referee.rules.house_rules import with_rule
from referee.rules.notation import parse_play, parse_roll, quoted
from referee.rules.position import OFF, Position

MAX_LINES = 100_000  # Not counting blank ones.
MAX_ROW_BYTES = 4_000_000  # Enough for every turn to be an illegal play with its position.
MAX_MARKS = 10_000  # A turn has at most three, and a long match a thousand turns.
_LONGEST_LINE = 2000

_TEXT = re.compile(r"[^\s\x1a\0].*")
_TAG = re.compile(r'[;#]?\s*+\[([^"\u201c\]]++)["\u201c](.*)["\u201d]\s*+\]')
_LENGTH = re.compile(r"(?i)([0-9]{1,9})[\s-]*+points?\s++match|(?:unlimited|money)\s++(?:match|game|session)")
_GAME = re.compile(r"(?i)game\s++([0-9]{1,9})")
_FIRST_SCORE = re.compile(r":\s*+([0-9]{1,9})\s++")
_SET_POSITION = re.compile(r"(?i);\s*+set pos=(\S{26})/(-?)([0-9]{1,9})")
# The rest are for a cell, which has single spaces.
_UNKNOWN_DICE = re.compile(r"[0?]-?[0-6?]|[1-6]-?[0?]")
_ILLEGAL = re.compile(r"(?i)illegal (?:play|move)(?: ?\((.*)\))?[ .?]*")
_ARROW = r"[=-]++ ?(?:>|&gt;)*+|[\u2192\u21d2]|to"
_DOUBLE = re.compile(rf"(?i)(?:(?:re)?doubles?|(beavers?|raccoons?)) ?(?:(?:{_ARROW})? ?([0-9]{{1,9}}))?")
_TAKE = re.compile(r"(?i)takes?|accepts?")
_PASS = re.compile(r"(?i)drops?|pass(es)?|rejects?")
_WIN = re.compile(
    r"(?i)wins ([0-9]{1,20})(?: (?:point|pt)(?:s|\(s\))?)?( and (?:the )?match)?[^\w ]*+(?: .*)?"
)
_GIVING_UP = re.compile(rf"(?i){GIVING_UP}\b.*")  # The Wins entry that comes with it says it all.
_ANSWER = re.compile(r"(?i)(?:accept|reject)(?:s|ed)?\b.*")
_OWN_TAGS = {"player 1", "player 2", "cubelimit", "variation", "silent", *map(str.lower, RULE_TAGS)}


def read_mat(text: str) -> ParsedMatchFile:
    outline = _Outline()
    for count, (number, line) in enumerate(_lines(text)):
        if count >= MAX_LINES:
            raise over_limit(number, Message("limit.lines", "{most:,} lines", most=MAX_LINES))
        with at_line(number):
            outline.read(number, line)
    parsed = outline.finish()
    columns = Columns.of_file([row for game in outline.games for row in game.rows], outline.games[0].scores)
    for game in outline.games:
        parsed.begin_game(game.game)
        reader = _GameReader(parsed, game, columns.refined(game.rows), outline)
        for row in game.rows:
            with at_line(row.line):
                reader.read(row)
    outline.decisions.finish()
    return parsed


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    number, at = 1, 0
    for found in _TEXT.finditer(text):
        number, start = number + text.count("\n", at, found.start()), text.rfind("\n", at, found.start()) + 1
        at = found.end()
        line = text[start:at].rstrip("\x1a\0").rstrip().replace("\xa0", " ")
        if len(line) > _LONGEST_LINE or len(line.expandtabs()) > _LONGEST_LINE:
            raise line_error(
                number, Message("match_file.long_line", "this is too long for a line of a match file")
            )
        yield number, line


@dataclass(slots=True)
class _GameText:
    game: ParsedGame
    scores: Row  # Its cells are the names.
    players: tuple[Player, Player]  # By column; a few writers change sides between games.
    rows: list[Row] = field(default_factory=list)
    set_ups: dict[int, tuple[str, bool, int]] = field(default_factory=dict)  # By the row that follows.


class _Outline:
    """The first pass: the header, and each game's rows. Their columns are known only once all are read."""

    def __init__(self) -> None:
        self.games: list[_GameText] = []
        self.gaps: set[Place] = set()  # From the Gap tags.
        self.left: dict[Place, Position] = {}  # The boards that unwritten plays left, from the Left tags.
        self.unplayed: set[Place] = set()  # Of those, the rolls that have no play on record.
        self._parsed = ParsedMatchFile()
        self.decisions = DecisionReader(self._parsed)
        self._line = 0
        self._cells = self._row_bytes = 0
        self._has_length = False
        self._next_number: int | None = None  # Of a game whose score line is still to come.
        self._automatic: dict[int, int] = {}  # The cube's first value, by game.

    def read(self, number: int, line: str) -> None:
        self._line, plain = number, line.strip()
        if tag := _TAG.fullmatch(plain):
            self._tag(tag[1].strip(), tag[2])
        elif self.games and (found := _SET_POSITION.fullmatch(plain)):
            cube = cube_value(2 ** min(int(found[3]), 99))
            self.games[-1].set_ups[len(self.games[-1].rows)] = (found[1], bool(found[2]), cube)
        elif not plain or plain[0] in ";#":
            pass
        elif length := _LENGTH.fullmatch(plain):
            if self.games:
                raise InputError(
                    Message(
                        "match_file.second_match",
                        "a second match begins here; save each match in a file of its own",
                    )
                )
            self._parsed.length, self._has_length = int(length[1] or 0), True
        elif self._next_number is not None:
            self._scores(self._next_number, line.expandtabs())
        elif game := _GAME.fullmatch(plain):
            if not self._has_length:
                raise InputError(
                    Message(
                        "match_file.no_length",
                        "a line such as '7 point match' must come before the first game",
                    )
                )
            self._next_number = int(game[1])
        elif self.games:
            if is_row(line) or not self._is_between_games():  # Else a rule, or a mail's signature.
                self._row(line)
        elif self._has_length and ROW_NUMBER.match(plain):
            raise InputError(
                Message("match_file.no_game_line", "a line such as 'Game 1' must come before the first row")
            )

    def finish(self) -> ParsedMatchFile:
        parsed = self._parsed
        if not self._has_length:
            raise MatchFileError(
                Message(
                    "match_file.not_a_match",
                    "not a match file: no line such as '7 point match', and no SGF game",
                )
            )
        if self._next_number is not None or not self.games:
            raise line_error(
                self._line + 1, Message("match_file.ends_early", "the file ends where a game should begin")
            )
        tags = {key.lower(): value for key, value in parsed.tags.items()}
        stated = {
            rule: tags[tag.lower()].lower() == "on" for tag, rule in RULE_TAGS.items() if tag.lower() in tags
        }
        rules = replace(parsed.rules, cube=tags.get("cubelimit") != "1", beavers=not parsed.length)
        parsed.rules, parsed.jacoby_stated = replace(rules, **stated), "jacoby" in stated  # type: ignore[arg-type]
        parsed.silent = tags.get("silent", "").lower() == "on"
        parsed.tags = {key: value for key, value in parsed.tags.items() if key.lower() not in _OWN_TAGS}
        self._use_full_names(tags.get("player 1", ""), tags.get("player 2", ""))
        return parsed

    def _use_full_names(self, first: str, second: str) -> None:
        parsed = self._parsed
        columns, tagged = list(map(column_name, parsed.names)), [column_name(first), column_name(second)]
        if columns == tagged:
            parsed.names = (first, second)
        elif columns == tagged[::-1]:  # Player 1 is not always the left column, but is in our export.
            other = {"Player 1": "Player 2", "Player 2": "Player 1"}
            parsed.names = (second, first)
            parsed.tags = {other.get(key[:8], key[:8]) + key[8:]: value for key, value in parsed.tags.items()}

    def _tag(self, key: str, value: str) -> None:
        if key in ("Gap", "AutomaticDouble") and len(numbers := re.findall("[0-9]{1,9}", value)) == 2:
            game, detail = map(int, numbers)
            if key == "Gap":
                self.gaps.add((game, detail))
            else:
                self._automatic[game] = cube_value(detail)
        elif key == HOUSE_RULE:
            self._parsed.rules = with_rule(self._parsed.rules, *value.partition(" ")[::2])
        elif mark := read_mark(key, value):
            if len(self._parsed.marks) >= MAX_MARKS:
                raise over_limit(
                    self._line, Message("limit.marks", "{most:,} marks of doubt", most=MAX_MARKS)
                )
            self._parsed.marks.append(mark)
            if mark.tag == "Left" and mark.place:
                why, board = mark.text.split()
                self.left[mark.place] = parse_situation(board).position
                if why == UNPLAYED:
                    self.unplayed.add(mark.place)
        elif key.lower() == "variation" and value.lower() not in ("backgammon", "standard", ""):
            raise variant_error(value)
        elif not self.decisions.read(key, value):
            self._parsed.tags[key] = value

    def _scores(self, number: int, line: str) -> None:
        start, _, last = line.rpartition(":")
        first = _FIRST_SCORE.search(start)
        if not first or not re.fullmatch("[0-9]{1,9}", last.strip()):
            raise InputError(
                Message(
                    "match_file.not_a_score_line",
                    "expected names and scores like 'Light : 0   Dark : 0', not {text}",
                    text=quoted(line),
                )
            )
        if len(self.games) >= MAX_GAMES:
            raise too_many_games(self._line)
        parsed, names = self._parsed, (start[: first.start()].strip(), start[first.end() :].strip())
        if not self.games:
            parsed.names = names
        swapped = names == parsed.names[::-1] != parsed.names
        left, right = int(first[1]), int(last)
        cube = self._automatic.get(len(self.games) + 1, 1)
        game = ParsedGame(self._line, number, (right, left) if swapped else (left, right), cube=cube)
        indent = len(line) - len(line.lstrip())
        scores = row_of(self._line, line, [RowCell(indent, names[0]), RowCell(first.end(), names[1])])
        self.games.append(_GameText(game, scores, (Player(swapped), Player(not swapped))))
        self._next_number = None

    def _is_between_games(self) -> bool:
        return any(_WIN.fullmatch(cell.text) for row in self.games[-1].rows[-1:] for cell in row.cells)

    def _row(self, line: str) -> None:
        row = split_row(self._line, line)
        self._cells, self._row_bytes = self._cells + len(row.cells), self._row_bytes + len(line)
        if self._row_bytes > MAX_ROW_BYTES:
            raise over_limit(
                row.line, Message("limit.rows", "{most} MB of rows", most=MAX_ROW_BYTES // 10**6)
            )
        if self._cells > MAX_TURNS + 3 * MAX_GAMES:  # With a resignation and a result in each.
            raise too_many_turns(row.line)
        if row.cells:
            self.games[-1].rows.append(row)


class _GameReader:
    """The second pass: one game's rows become its entries."""

    def __init__(self, parsed: ParsedMatchFile, text: _GameText, columns: Columns, outline: _Outline) -> None:
        self._parsed, self._game, self._text = parsed, text.game, text
        self._columns, self._outline = columns, outline
        self._rows_read = 0
        self._set_up: tuple[str, bool, int] | None = None
        self._is_giving_up = False

    def read(self, row: Row) -> None:
        self._set_up = self._text.set_ups.get(self._rows_read, self._set_up)
        self._rows_read += 1
        # The result goes last, as it may be written to the left of the play that won.
        placed = sorted(self._placed(row.cells), key=lambda pair: bool(_WIN.fullmatch(pair[0])))
        for text, column in placed:
            if win := _WIN.fullmatch(text):
                winner = None if column is None else self._text.players[column]
                if self._set_up and (self._set_up[2] > 1 or self._game.entries):  # The cube for the result.
                    self._enter_set_up(row.line, winner or Player.LIGHT, is_last=True)
                self._game.claim = Claim(
                    row.line, winner, int(win[1]), bool(win[2]), self._bears_off(row.line)
                )
            elif _GIVING_UP.fullmatch(text):
                self._is_giving_up = True
            elif not (self._is_giving_up and _ANSWER.fullmatch(text) and not self._is_doubled()):
                self._is_giving_up = False
                self._entry(row.line, text, column)

    def _placed(self, cells: list[RowCell]) -> list[tuple[str, int | None]]:
        texts = [cell.text for cell in cells]
        if len(cells) == 1:
            return [(texts[0], self._columns.of_lone(cells[0]))]
        if len(cells) == 2:
            return [(texts[0], 0), (texts[1], 1)]
        if len(cells) == 3 and _GIVING_UP.fullmatch(texts[1]):
            return [(texts[0], 0), (texts[1], None), (texts[2], 1)]
        if len(cells) == 3 and _WIN.fullmatch(texts[2]):
            return [(texts[0], 0), (texts[1], 1), (texts[2], None)]
        raise InputError(
            Message("match_file.crowded_row", "a row holds one entry for each player, but this one has more")
        )

    def _is_doubled(self) -> bool:
        return any(isinstance(last.event, ev.Doubled | ev.Beavered) for last in self._game.entries[-1:])

    def _bears_off(self, line: int) -> bool:
        plays = (last.outcome.play for last in self._game.entries[-1:] if last.line == line and last.outcome)
        return any(move.end == OFF for play in plays if play for move in play.moves)

    def _entry(self, line: int, text: str, column: int | None) -> None:
        if column is None:  # Only a game's first row leaves its left column empty.
            column = int(not self._game.entries)
        player = self._text.players[column]
        if text[0].isdigit() or text[0] == "?":
            entry = self._turn(line, text, player, Player(column))
        elif double := _DOUBLE.fullmatch(text):
            event = ev.Beavered(player) if double[1] else ev.Doubled(player)
            entry = Entry(line, event, cube_value=int(double[2]) if double[2] else None)
        elif _TAKE.fullmatch(text):
            entry = Entry(line, ev.Took(player))
        elif _PASS.fullmatch(text):
            entry = Entry(line, ev.Passed(player))
        else:
            raise InputError(Message("match_file.unreadable_entry", "cannot read {text}", text=quoted(text)))
        if self._game.claim:
            if isinstance(entry.event, UnknownTurn) and entry.event.is_blank:
                return
            raise InputError(
                Message(
                    "match_file.after_result",
                    "this comes after the game's result; a line such as 'Game 2' may be missing",
                )
            )
        self._enter_set_up(line, player)
        self._parsed.enter(entry)

    def _enter_set_up(self, line: int, player: Player, is_last: bool = False) -> None:
        if not self._set_up:
            return
        event, self._set_up = self._position_set(*self._set_up, player), None
        left = self._outline.left.get((len(self._parsed.games), len(self._game.entries)))
        is_restated = not is_last and left in (event.position, event.position.swapped())
        self._parsed.enter(Entry(line, event, is_restated=is_restated))

    def _turn(self, line: int, text: str, player: Player, column: Player) -> Entry:
        dice, _, moves = (part.strip() for part in text.partition(":"))
        illegal, is_unknown = _ILLEGAL.fullmatch(moves), bool(moves) and not moves.strip("? ")
        after = read_snowie(illegal[1], column) if illegal and (illegal[1] or "").strip() else None
        place = (len(self._parsed.games), len(self._game.entries) + (2 if self._set_up else 1))
        if after and (place in self._outline.gaps or _UNKNOWN_DICE.fullmatch(dice)):
            return Entry(line, ev.Gap(player, after))
        if _UNKNOWN_DICE.fullmatch(dice):
            has_moved = bool(illegal or (not is_unknown and parse_play(moves).moves))
            return Entry(line, UnknownTurn(player, is_blank=dice in ("00", "0-0") and not has_moved))
        rolled = ev.Rolled(player, parse_roll(dice))
        if is_unknown and place in self._outline.unplayed:
            return Entry(line, rolled, is_unplayed=True)
        if after := after or (self._outline.left.get(place) if is_unknown else None):
            return Entry(line, rolled, ev.Played(player, after=after))
        if illegal or is_unknown:
            return Entry(line, rolled, called_illegal=bool(illegal))
        return Entry(line, rolled, ev.Played(player, parse_play(moves)))

    def _position_set(self, board: str, left_owns: bool, value: int, player: Player) -> ev.PositionSet:
        """eXtreme Gammon's `; Set Pos=BOARD/CUBE`, whose upper-case side is the left column."""
        position = parse_situation(f"{board}:0:0:1:00:0:0:0:0").position
        left, right = self._text.players
        cube = Cube(value, None if value == 1 else left if left_owns else right)
        return ev.PositionSet(player, position if player is left else position.swapped(), cube)
