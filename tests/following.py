"""Scripted play before the follower, with no noise but what a test puts in."""

from dataclasses import replace

from referee import events as ev
from referee.formats.transcript import transcript
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules
from referee.rules.notation import format_play, parse_play
from referee.rules.position import Position
from tools.sightings.table import SimulatedTable

LIGHT, DARK = Player


def move(table, player, play, **more):
    table.move(player, *parse_play(play).moves, **more)


def turn(table, player, roll, play, **more):
    table.throw(player, *map(int, roll), **more)
    move(table, player, play)
    table.lift()


def seated(rules=None, length=7, **table):
    table = SimulatedTable(Match(ev.Settings(length=length, rules=rules or HouseRules())), **table)
    table.wait()
    return table


def opened(rules=None, **table):
    table = seated(rules, **table)
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()
    return table


def at(mover, opponent, **settings):
    """A table on which Light is to roll in this position."""
    position = Position.of(mover, opponent)
    table = SimulatedTable(Match(ev.Settings(**settings)).add(ev.Seated(12), ev.PositionSet(LIGHT, position)))
    table.put(position)
    table.wait()
    return table


def sheet(table):
    turns = [t for game in table.match.games for t in game.turns if t.kind is not TurnKind.SET_UP]
    return [f"{t.roll} {format_play(t.play)}".strip() if t.play else t.kind.value for t in turns]


def is_quiet(table):
    record = transcript(table.match)
    return not (
        record["invalid_rolls"] or record["illegal_plays"] or record["questions"] or table.match.flags
    )


def asked_and_not_called(table):
    (question,) = table.match.questions
    return (
        question.event.message.code == "question.maybe_illegal"
        and not transcript(table.match)["illegal_plays"]
    )


def misread(table, chances, index=-1):
    table.dice[index] = replace(
        table.dice[index], faces=tuple(chances.get(face, 0.0) for face in range(1, 7))
    )


def land(table, player, *values):
    """Dice that are at rest from the next frame on."""
    for value in values:
        table.dice.append(table.die(value, table.layout.seat(player)))
