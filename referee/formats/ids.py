"""Positions as text: the XGID of eXtreme Gammon, and GNU Backgammon's Position ID and Match ID.

Both name the sides 0 and 1. Side 1 is the XGID's upper-case (bottom) side and GNU Backgammon's player 1.
"""

import base64
import re

from referee.messages import InputError, Message
from referee.rules.notation import NotationError, quoted
from referee.rules.position import BAR, Position, Roll
from referee.rules.situation import Situation

LONGEST_PASTE = 100_000  # Characters; a position copied with its analysis has about 3,000.
_POSITION_ID = r"(?P<position>[A-Za-z0-9+/]{14})(?![A-Za-z0-9+/])(?:==)?"
_MATCH_ID = r"(?P<match>[A-Za-z0-9+/]{12})(?![A-Za-z0-9+/])"
_GNUBG_LABEL = r"(?i:gnu ?(?:bg|backgammon) ?id|position ?id)\s*+[:=]?\s*+"
_MATCH_LABEL = r"(?i:match ?id)\s*+[:=]?\s*+"
_GNUBG_ID = re.compile(rf"(?:{_GNUBG_LABEL})?{_POSITION_ID}(?:[:\s]\s*+(?:{_MATCH_LABEL})?{_MATCH_ID})?")
# An ID among other text. It needs its label there, or any word of 14 letters would pass for one.
_LABELLED_ID = re.compile(rf"{_GNUBG_LABEL}{_POSITION_ID}(?:(?::|[^\w]*+{_MATCH_LABEL}){_MATCH_ID})?")
_XGID = re.compile(
    r"(?<![-\w])(?P<board>[-A-Pa-p]{26}):(?P<cube>[0-9]{1,2}):(?P<owner>-1|0|1):(?P<turn>-1|1)"
    r":(?P<dice>00|[1-6]{2}|D|B|R):(?P<score1>[0-9]{1,5}):(?P<score0>[0-9]{1,5}):(?P<rules>[0-3])"
    r":(?P<length>[0-9]{1,5})(?::(?P<limit>[0-9]{1,2}))?(?!:?\w)"
)
_OGID = re.compile(r"(?<![0-9a-p])[0-9a-p]{1,15}:[0-9a-p]{1,15}:[NWBD][0-9][NOTP]\b")
_XGID_SIDES = {"-1": 0, "1": 1, "0": None}

# A Match ID's fields and their widths in bits, least significant first.
_MATCH_FIELDS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "state": 3,
    "to_act": 1,
    "doubled": 1,
    "resigned": 2,
    "die1": 3,
    "die2": 3,
    "length": 15,
    "score0": 15,
    "score1": 15,
    "no_jacoby": 1,
}
_CENTRED, _PLAYING = 3, 1


def parse_situation(text: str) -> Situation:
    """Read an XGID, a GNU Backgammon ID (`position:match`), a Position ID alone, or the word `start`.

    The ID may stand among other text, as when a program copies it with a diagram and the score.
    """
    plain = text.strip()
    if len(plain) > LONGEST_PASTE:
        raise NotationError(
            Message(
                "position_id.too_long",
                "this is over {most:,} characters long: paste one position",
                most=LONGEST_PASTE,
            )
        )
    if plain.lower() == "start":
        return Situation(Position.start())
    alone = _GNUBG_ID.fullmatch(plain)
    ids = [alone] if alone else list(_XGID.finditer(plain)) or list(_LABELLED_ID.finditer(plain))
    if len({found.groups() for found in ids}) > 1:
        raise NotationError(
            Message(
                "position_id.several", "this text holds the IDs of several positions: paste one at a time"
            )
        )
    if not ids:
        raise NotationError(_unreadable(plain))
    found = ids[0]
    try:
        if found.re is _XGID:
            return _from_xgid(found)
        position = _from_position_id(found["position"])
    except InputError as error:
        raise NotationError(
            Message(
                "position_id.impossible",
                "{text} is not a possible position: {why}",
                text=quoted(found[0]),
                why=error.message,
            )
        ) from None
    if found["match"]:
        try:
            return _from_match_id(position, found["match"])
        except InputError as error:
            raise NotationError(
                Message(
                    "position_id.match_id_impossible",
                    "{text} is not a possible Match ID: {why}",
                    text=quoted(found["match"]),
                    why=error.message,
                )
            ) from None
    # Refuse a Match ID that is cut short: without it the ruling would be on another cube, score and dice.
    if not alone and (re.search(_MATCH_LABEL, plain) or plain.startswith(":", found.end())):
        raise NotationError(
            Message(
                "position_id.match_id_unreadable",
                "cannot read the Match ID: it has 12 characters, and follows the Position ID",
            )
        )
    return Situation(position)


def _unreadable(text: str) -> Message:
    advice = Message("position_id.advice", "give an XGID, or a GNU Backgammon ID like 4HPwATDgc/ABMA")
    if _OGID.search(text):
        return Message(
            "position_id.ogid",
            "{text} is an OGID, OpenGammon's ID, which Tableside does not read: {advice}",
            text=quoted(text),
            advice=advice,
        )
    return Message(
        "position_id.unreadable",
        "cannot read {text} as a position: {advice}",
        text=quoted(text),
        advice=advice,
    )


def position_id(position: Position) -> str:
    """GNU Backgammon's 14-character Position ID, with the mover on roll."""
    bits = "".join("1" * count + "0" for count in position.opponent[1:] + position.mover[1:])
    return _encode(int(bits[::-1], 2), 10)


def gnubg_id(situation: Situation) -> str:
    """`Position ID:Match ID`. It cannot hold a limit for the cube, or whether beavers are allowed."""
    dice = situation.roll.dice if situation.roll else (0, 0)
    values = {
        "cube": situation.cube.bit_length() - 1,
        "owner": _CENTRED if situation.cube_owner is None else situation.cube_owner,
        "turn": situation.turn,
        "crawford": situation.crawford,
        "state": _PLAYING,
        "to_act": situation.turn ^ situation.doubled,
        "doubled": situation.doubled,
        "resigned": 0,
        "die1": dice[0],
        "die2": dice[1],
        "length": situation.match_length,
        "score0": situation.score[0],
        "score1": situation.score[1],
        "no_jacoby": not situation.jacoby,
    }
    packed = 0
    for name, width in reversed(_MATCH_FIELDS.items()):
        packed = packed << width | min(values[name], (1 << width) - 1)
    return f"{position_id(situation.position)}:{_encode(packed, 9)}"


def xgid(situation: Situation) -> str:
    """eXtreme Gammon's ID, with its `XGID=` prefix."""
    board = situation.position if situation.turn == 1 else situation.position.swapped()
    letters = ["-"] * (BAR + 1)
    for point in range(1, BAR + 1):
        if board.mover[point]:
            letters[point] = chr(ord("A") - 1 + board.mover[point])
        if board.opponent[point]:
            letters[BAR - point] = chr(ord("a") - 1 + board.opponent[point])
    signs = {side: sign for sign, side in _XGID_SIDES.items()}
    roll = situation.roll
    money_rules = (1 if situation.jacoby else 0) | (2 if situation.beavers else 0)
    fields = (
        "".join(letters),
        situation.cube.bit_length() - 1,
        signs[situation.cube_owner],
        signs[situation.turn],
        "D" if situation.doubled else f"{roll.a}{roll.b}" if roll else "00",
        situation.score[1],
        situation.score[0],
        int(situation.crawford) if situation.match_length else money_rules,
        situation.match_length,
        (situation.cube_limit or _no_limit(situation.cube)).bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def _no_limit(cube: int) -> int:
    """The cube limit that stands for none in an XGID, which must give one: eXtreme Gammon's usual limit."""
    return max(1024, 2 * cube)


def _from_xgid(found: re.Match[str]) -> Situation:
    board, dice, rules, length = found["board"], found["dice"], int(found["rules"]), int(found["length"])
    if board[0].isupper() or board[BAR].islower():
        raise InputError(Message("position_id.wrong_bar", "a checker is on the other side's bar"))
    if dice in ("B", "R"):
        raise InputError(
            Message(
                "cube.beaver_in_id", "a beaver or raccoon is on offer; give the position before or after it"
            )
        )
    upper = {index: ord(letter) - ord("A") + 1 for index, letter in enumerate(board) if letter.isupper()}
    lower = {
        BAR - index: ord(letter) - ord("a") + 1 for index, letter in enumerate(board) if letter.islower()
    }
    turn, cube = int(found["turn"] == "1"), 1 << int(found["cube"])
    limit = 1 << int(found["limit"]) if found["limit"] else _no_limit(cube)
    return Situation(
        Position.of(upper, lower) if turn else Position.of(lower, upper),
        turn,
        roll=None if dice in ("00", "D") else Roll(int(dice[0]), int(dice[1])),
        cube=cube,
        cube_owner=_XGID_SIDES[found["owner"]],
        doubled=dice == "D",
        score=(int(found["score0"]), int(found["score1"])),
        match_length=length,
        crawford=bool(length and rules & 1),
        jacoby=bool(not length and rules & 1),
        beavers=bool(not length and rules & 2),
        cube_limit=None if limit == _no_limit(cube) else limit,
    )


def _from_position_id(text: str) -> Position:
    counts = [len(run) for run in f"{_decode(text):080b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise InputError(Message("position_id.too_many_checkers", "it holds more checkers than a board does"))
    return Position.of(dict(enumerate(counts[BAR : 2 * BAR], 1)), dict(enumerate(counts[:BAR], 1)))


def _from_match_id(position: Position, text: str) -> Situation:
    packed, values = _decode(text), {}
    for name, width in _MATCH_FIELDS.items():
        packed, values[name] = divmod(packed, 1 << width)
    return Situation(
        position,
        values["turn"],
        roll=Roll(values["die1"], values["die2"]) if values["die1"] or values["die2"] else None,
        cube=1 << values["cube"],
        cube_owner=values["owner"] if values["owner"] < 2 else None,
        doubled=bool(values["doubled"]),
        score=(values["score0"], values["score1"]),
        match_length=values["length"],
        crawford=bool(values["crawford"]),
        jacoby=not values["no_jacoby"] and not values["length"],
    )


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")
