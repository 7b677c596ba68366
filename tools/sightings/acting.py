"""Acts out a recorded match at a simulated table, with players' habits and mistakes put in."""

from dataclasses import dataclass, field
from itertools import product

from referee.record.games import Game, Turn, TurnKind
from referee.rules.cube import Player
from referee.rules.judge import judge_result
from referee.rules.plays import Move, legal_plays
from referee.rules.position import BAR, OFF, Position, Roll
from referee.sighting import Lie
from tools.sightings.table import Table

_ILLEGAL = 0.02  # Of turns; half are put right, and half stand.
_TAKEN_BACK = 0.12
_INVALID = 0.04
_TIED = 1 / 6

Played = tuple[Player, Roll, Position]


@dataclass
class Truth:
    """What really happened."""

    turns: list[Played] = field(default_factory=list)
    illegal: list[tuple[Player, float, float]] = field(default_factory=list)  # Who, and between which times.
    invalid: list[float] = field(default_factory=list)


def act_out(table: Table, games: tuple[Game, ...]) -> Truth:
    truth = Truth()
    for game in games:
        table.set_up()
        for index, turn in enumerate(game.turns):
            if turn.kind is TurnKind.PLAY and turn.roll:
                _roll_and_play(table, turn, turn.roll, truth, opening=index == 0)
            elif turn.kind is TurnKind.DOUBLE:
                table.move_cube((0.25, 0.5))
            elif turn.kind in (TurnKind.TAKE, TurnKind.BEAVER):
                table.move_cube(table.beside(turn.player))
            elif turn.kind in (TurnKind.GAP, TurnKind.SET_UP):
                table.rearrange(turn.after, turn.player)
    table.set_up()
    return truth


def _roll_and_play(table: Table, turn: Turn, roll: Roll, truth: Truth, opening: bool) -> None:
    random, player, began = table.random, turn.player, table.t
    slip = random.random() if turn.play and turn.play.moves and not turn.illegal and not opening else 1.0
    if slip < _ILLEGAL / 2:  # The record's play stands, made with dice that do not allow it.
        roll = _roll_that_forbids(table, turn, roll)
    if opening:
        while random.random() < _TIED:
            tie = random.randint(1, 6)
            table.throw_opening(tie, tie)
            table.lift()
        table.throw_opening(*roll.dice[:2][:: -1 if player else 1])
    else:
        if random.random() < _INVALID:
            _throw_badly(table, player)
            truth.invalid.append(table.t)
        table.throw(player, roll.a, roll.b)
    if turn.play_id is None:  # Resigned on seeing the dice.
        return
    legal = legal_plays(turn.before, roll)
    if legal and random.random() < _TAKEN_BACK:
        table.move(player, *random.choice(list(legal.values())).moves, pause_s=random.uniform(0.3, 2))
        table.rearrange(turn.before, player)
    wrong = _miscounted(table, turn, roll) if _ILLEGAL / 2 <= slip < _ILLEGAL else None
    if wrong:
        table.rearrange(wrong, player)
        table.lift(3.0)
    elif turn.after in legal:
        table.move(player, *legal[turn.after].moves, pause_s=random.choice((0, 0, 0.4, 1.5)))
    if table.seen_by(player) != turn.after:
        table.rearrange(turn.after, player)
    table.lift(2.5 if wrong else random.choice((0.0, 0.6, 1.0, 1.5, 3.0)) + turn.after.is_won)
    truth.turns.append((player, roll, turn.after))
    if wrong or not judge_result(turn.before, roll, turn.after).legal:
        truth.illegal.append((player, began, table.t))


def _throw_badly(table: Table, player: Player) -> None:
    random, seat = table.random, table.layout.seat(player)
    faults = ((Lie.COCKED, seat), (Lie.ON_CHECKER, seat), (Lie.OFF_BOARD, seat), (Lie.FLAT, seat.opposite))
    table.throw(player, random.randint(1, 6), random.randint(1, 6), *random.choice(faults))
    table.wait(0.8)
    table.lift()


def _roll_that_forbids(table: Table, turn: Turn, roll: Roll) -> Roll:
    """The roll with one die changed, if that can make the play illegal."""
    rolls = (Roll(kept, face) for kept, face in product((roll.a, roll.b), range(1, 7)))
    wrong = [other for other in rolls if not judge_result(turn.before, other, turn.after).legal]
    return table.random.choice(wrong) if wrong else roll


def _miscounted(table: Table, turn: Turn, roll: Roll) -> Position | None:
    """The play with one checker put a point or two out, or left where it was."""
    assert turn.play
    move: Move = table.random.choice(turn.play.moves)
    end = table.random.choice((move.end - 1, move.end + 1, move.end + 2, move.start))
    if not OFF <= end < BAR or not turn.after.mover[move.end] or (end and turn.after.opponent[BAR - end]):
        return None
    if end == OFF and sum(turn.after.mover[7:]) > 2:  # Nobody bears off with an army still to come.
        return None
    mover = list(turn.after.mover)
    mover[move.end] -= 1
    mover[end] += 1
    wrong = Position(tuple(mover), turn.after.opponent)
    return None if wrong == turn.before or judge_result(turn.before, roll, wrong).legal else wrong
