"""Writes Jellyfish .mat text, in the form that GNU Backgammon and eXtreme Gammon write."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from referee.formats.ids import xgid
from referee.formats.mat_decisions import decision_tags, games_to_write, is_decision_tag
from referee.formats.mat_marks import is_forced, is_unsure, read_mark, written_marks
from referee.formats.mat_tags import (
    AUTOMATIC_DOUBLE,
    GAP,
    HOUSE_RULE,
    RULE_TAGS,
    column_name,
    house_rule_tags,
)
from referee.formats.parsed_file import Place
from referee.formats.snowie import write_snowie
from referee.record.games import Ending, Game, Result, Turn, TurnKind
from referee.record.match import Match
from referee.record.trust import Trust, whole_trust
from referee.rules.cube import Cube, Player, Stakes
from referee.rules.house_rules import TRADITIONAL
from referee.rules.notation import one_line
from referee.rules.position import Position
from referee.rules.situation import Situation

_LEFT_WIDTH = 33
_LONGEST_TAG = 200  # Characters; GNU Backgammon reads lines of 1,023 bytes.
_GAP_DICE = "21"  # A gap has no roll, but the format wants one.
_CUBE_OFFER_AND_PASS = (TurnKind.DOUBLE, TurnKind.BEAVER, TurnKind.PASS)
_USUAL_RULE_TAGS = ("Crawford", "Jacoby", "Beaver")


class _WrittenEntry(NamedTuple):
    player: Player | None  # None for a line of its own.
    text: str
    turn: Turn | None = None  # None for what the record leaves unsaid.


def write_mat(match: Match) -> str:
    """The match as far as it counts: other programs would score any turn or game beyond an end."""
    settings, trust = match.settings, whole_trust(match)
    names = (column_name(settings.names[0]), column_name(settings.names[1]))
    tags, body = [_tag(*pair) for pair in _settings_tags(match)], [f" {settings.length} point match"]
    places: dict[str, Place] = {}
    games, stand_in = games_to_write(match)
    # GNU Backgammon takes this one for the Crawford game, whatever the house rules.
    crawford = next((game for game in games if game.stakes.score.count(settings.length - 1) == 1), None)
    for game in [*games, stand_in] if stand_in else games:
        entries = list(_entries(game, names, trust, game is crawford))
        for index, turn in enumerate((entry.turn for entry in entries), 1):
            if turn:
                places[turn.name] = (game.number, index)
            if turn and turn.kind is TurnKind.GAP:
                tags.append(GAP.format(game.number, index))
        if (cube := _automatic_cube(game)) > 1:
            tags.append(AUTOMATIC_DOUBLE.format(game.number, cube))
        left, right = (f"{names[player]} : {game.stakes.score[player]}" for player in Player)
        body += ["", f" Game {game.number}", f" {left:<{_LEFT_WIDTH + 4}}  {right}", *_rows(entries)]
        if result := game.result:
            body.append(_result_line(game.stakes, result))
    tags += [_tag(*pair) for pair in written_marks(match, trust, places)]
    tags += [_tag(*pair) for pair in decision_tags(match, places, stand_in)]
    return "\n".join([*(f"; [{tag}]" for tag in tags), "", *body, ""])


def _result_line(stakes: Stakes, result: Result) -> str:
    wins = "Wins 1 point" if result.points == 1 else f"Wins {result.points} points"
    if 0 < stakes.length <= stakes.score[result.winner] + result.points:
        wins += " and the match"
    indent = 6 if result.winner is Player.LIGHT else 6 + _LEFT_WIDTH + 2
    return " " * indent + wins


def _tag(key: str, value: str) -> str:
    return f'{key} "{one_line(value)[:_LONGEST_TAG]}"'


def _settings_tags(match: Match) -> Iterable[tuple[str, str]]:
    settings, rules = match.settings, match.settings.rules
    # Other programs take a tag that starts with "Game" for one of their own.
    tags = {key: value for key, value in settings.tags.items() if re.fullmatch(r"(?!Game)\w[\w ]{0,40}", key)}
    tags = {key: value for key, value in tags.items() if not read_mark(key.strip(), one_line(value))}
    tags = {key: value for key, value in tags.items() if key.strip() != HOUSE_RULE}
    tags = {key: value for key, value in tags.items() if not is_decision_tag(key.strip(), one_line(value))}
    tags |= {"Player 1": settings.names[0], "Player 2": settings.names[1], "Variation": "Backgammon"}
    for tag, rule in RULE_TAGS.items():
        if tag in _USUAL_RULE_TAGS or getattr(rules, rule) != getattr(TRADITIONAL, rule):
            tags[tag] = "On" if getattr(rules, rule) else "Off"
    if not rules.cube:
        tags["CubeLimit"] = "1"
    if match.is_hushed:
        tags["Silent"] = "On"
    return [*tags.items(), *house_rule_tags(rules)]


def _automatic_cube(game: Game) -> int:
    """The cube's value at the opening roll, if the game begins from the usual position."""
    first = next((turn for turn in game.turns if not _is_usual_start(game, turn)), None)
    return first.stakes.cube.value if first and first.kind is not TurnKind.SET_UP else 1


def _is_usual_start(game: Game, turn: Turn) -> bool:
    at_start = turn is game.turns[0] and turn.after == Position.start() and turn.stakes.cube.owner is None
    return turn.kind is TurnKind.SET_UP and at_start


def _entries(game: Game, names: tuple[str, str], trust: Trust, is_crawford: bool) -> Iterator[_WrittenEntry]:
    counted = [turn for turn in game.counted_turns if turn.kind is not TurnKind.CLOSED_OUT]
    result = game.result
    is_above_pass = _is_above_pass(game)
    while is_above_pass and counted and counted[-1].kind in _CUBE_OFFER_AND_PASS:
        counted.pop()
    turns = [
        (turn, after) for turn, after in zip_longest(counted, counted[1:]) if turn.kind is not TurnKind.TAKE
    ]
    for index, (turn, next_turn) in enumerate(turns):
        player, following = turn.player, turns[index + 1][0] if index + 1 < len(turns) else None
        match turn.kind:
            case TurnKind.PLAY if turn.play_id is None or is_unsure(turn, trust):
                yield _WrittenEntry(player, f"{_dice(turn)}: ????", turn)
                if following and following.kind not in (TurnKind.SET_UP, TurnKind.GAP):
                    yield _restated(turn, is_crawford)
            case TurnKind.PLAY | TurnKind.GAP:
                yield _WrittenEntry(player, _checker_play(turn, names), turn)
            case TurnKind.DOUBLE | TurnKind.BEAVER:
                take = next_turn if next_turn and next_turn.kind is TurnKind.TAKE else None
                yield from _cube_action(game, turn, take, following)
            case TurnKind.PASS:
                yield _WrittenEntry(player, " Drops", turn)
            case TurnKind.SET_UP if not _is_usual_start(game, turn):
                yield _set_position(turn.after, player, turn.stakes.cube)._replace(turn=turn)
    if result and (result.ending is Ending.RESIGNED or is_above_pass):
        # GNU Backgammon would skip the result of a game that never began, and cap one above the cube's worth.
        cube = game.stakes.cube_for(result.points, result.winner.other)
        if not counted:
            yield _set_position(Position.start(), Player.LIGHT, Cube() if cube.owner is None else cube)
        elif cube != game.stakes.cube:
            yield _set_position(counted[-1].after, counted[-1].player, cube)


def _is_above_pass(game: Game) -> bool:
    """Whether a pass was given more points than the recorded cube allows, as when a double was missed.

    No program scores that after an offer, so the game is written as resigned before it.
    """
    result = game.result
    if not result or result.ending is not Ending.PASSED:
        return False
    return game.stakes.cube_for(result.points, result.winner.other) != game.stakes.cube


def _restated(turn: Turn, is_crawford: bool) -> _WrittenEntry:
    """The board after a play that is not written out.

    In the Crawford game GNU Backgammon reads the line from the side that it has on turn: the roller's, unless
    the play was forced and it has made it. Tableside takes the board from the play's own tag.
    """
    is_turned = is_crawford and (turn.player.other if is_forced(turn) else turn.player) is Player.DARK
    return _set_position(turn.after, turn.player.other if is_turned else turn.player, turn.stakes.cube)


def _dice(turn: Turn) -> str:
    return f"{turn.roll.a}{turn.roll.b}" if turn.roll else _GAP_DICE


def _checker_play(turn: Turn, names: tuple[str, str]) -> str:
    dice = _dice(turn)
    ruling = turn.ruling
    if not ruling or not ruling.legal:
        position = write_snowie(turn.after.swapped(), turn.player.other, turn.stakes, names)
        return f"{dice}: Illegal play ({position})"
    return " ".join([f"{dice}:", *(f"{m.start}/{m.end}{'*' if m.hit else ''}" for m in ruling.play.moves)])


def _cube_action(
    game: Game, offer: Turn, take: Turn | None, following: Turn | None
) -> Iterator[_WrittenEntry]:
    """An offer, with its take: the record may leave that unsaid where play simply went on."""
    answered = following is not None and following.kind in (TurnKind.PASS, TurnKind.BEAVER)
    taken = not answered and (following is not None or take is not None)
    if taken and not offer.stakes.has_cube:
        return  # Void. Other programs would turn the cube all the same.
    # GNU Backgammon reads a beaver rightly only if a roll comes next; otherwise it is a second double.
    if offer.kind is TurnKind.BEAVER and following and following.kind in (TurnKind.PLAY, TurnKind.GAP):
        yield _WrittenEntry(offer.player, f" Beavers => {offer.cube_value}", offer)
        return
    yield _WrittenEntry(offer.player, f" Doubles => {offer.cube_value}", offer)
    if taken:
        yield _WrittenEntry(offer.player.other, " Takes", take)
    elif not answered and (result := game.result) and result.ending is Ending.PASSED:
        if result.points != game.stakes.cube.value:
            return  # More than a pass gives, which other programs must take for a resignation.
        yield _WrittenEntry(offer.player.other, " Drops")


def _set_position(position: Position, player: Player, cube: Cube) -> _WrittenEntry:
    """The line that sets up `position`, which is seen from `player`."""
    from_the_left = position if player is Player.LIGHT else position.swapped()
    board = xgid(Situation(from_the_left)).removeprefix("XGID=").partition(":")[0]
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
