"""Acts out a recorded match at a simulated table, with players' habits and mistakes put in."""

from dataclasses import replace
from itertools import product

from referee import events as ev
from referee.record.games import Game, Turn, TurnKind
from referee.rules.cube import Player
from referee.rules.house_rules import RollHalf
from referee.rules.judge import judge_result
from referee.rules.plays import Move, legal_plays
from referee.rules.position import BAR, OFF, Position, Roll
from referee.sighting import Lie, Seat
from tools.sightings.habits import Habits
from tools.sightings.table import SimulatedTable
from tools.sightings.truth import Act, ActedDouble, ActedTurn, Truth

_ILLEGAL = 0.02  # Of turns; half are put right, and half stand.
_TAKEN_BACK = 0.12
_INVALID = 0.04
_TIED = 1 / 6
_PRESSED_LATE = 0.05
_SWEPT_IN_VIEW = 0.5  # Of games. After the others, the arms hide the board until it is set up.
_PAUSES_S, _QUICK_PAUSES_S = (0.0, 0.6, 1.0, 1.5, 3.0), (0.0, 0.6)  # Between turns.
_BY_THE_BOOK = Habits()


def act_out(table: SimulatedTable, games: tuple[Game, ...], habits: Habits = _BY_THE_BOOK) -> Truth:
    players = _SimulatedPlayers(table, habits)
    for game in games:
        table.restless = False
        table.set_up()
        table.restless = habits.quick
        players.play_game(game)
    table.restless = False
    table.set_up()
    return players.truth


class _SimulatedPlayers:
    def __init__(self, table: SimulatedTable, habits: Habits) -> None:
        self._table, self._habits, self._random = table, habits, table.random
        self.truth = Truth()
        self._for_good = False  # The dice now hidden will never be seen.

    def play_game(self, game: Game) -> None:
        table, habits, doubles, stake = self._table, self._habits, self.truth.doubles, 1
        for index, turn in enumerate(game.turns):
            if turn.kind is TurnKind.PLAY and turn.roll:
                self._roll_and_play(turn, turn.roll, opening=index == 0)
            elif turn.kind in (TurnKind.GAP, TurnKind.SET_UP):
                table.rearrange(turn.after, turn.player)
            elif turn.kind is TurnKind.DOUBLE and not habits.tavla:
                offered_t = table.t
                table.move_cube((0.25, 0.5), min(2 * stake, 64))
                doubles.append(ActedDouble(offered_t, table.t, is_taken=False))
                self._press(turn.player, table.t)
            elif turn.kind in (TurnKind.TAKE, TurnKind.BEAVER) and not habits.tavla:
                doubles[-1] = replace(doubles[-1], is_taken=True)
                if beavered := habits.beavers and (turn.kind is TurnKind.BEAVER or self._happens(0.5)):
                    table.move_cube((0.75, 0.5), min(4 * stake, 64))
                stake *= 4 if beavered else 2
                table.move_cube(table.beside(turn.player), min(stake, 64))
                self._press(turn.player, table.t)
        if self._happens(_SWEPT_IN_VIEW):
            table.sweep()
        self.truth.stakes.append((table.t, stake))
        if habits.presses:
            self.truth.clock.append(ev.ClockStopped(ev.ClockStop.BETWEEN_GAMES, ms=round(1000 * table.t)))

    def _press(self, player: Player, t: float, opening: bool = False) -> None:
        if self._habits.presses:
            self.truth.clock.append(ev.Pressed(player, opening, t=t, ms=round(1000 * t)))

    def _roll_and_play(self, turn: Turn, roll: Roll, opening: bool) -> None:
        table, random, player = self._table, self._random, turn.player
        slip = random.random() if turn.play and turn.play.moves and not turn.illegal and not opening else 1.0
        if slip < _ILLEGAL / 2:  # The record's play stands, made with dice that do not allow it.
            roll = _roll_that_forbids(table, turn, roll)
        acts = set[Act]()
        if self._happens(table.noise.false_cubes):
            acts.add(Act.FALSE_CUBE)
            table.mistake_for_the_cube(random.uniform(0.5, 6))
        acted = ActedTurn(player, roll, turn.before, turn.after, table.t, acts)
        if opening:
            acts.add(Act.OPENING)
            self._open(player, roll)
            self._press(player.other, table.t, opening=True)
        else:
            if self._happens(_INVALID):
                acts.add(Act.INVALID_THROW)
                self._throw_badly(player)
                acted.invalid_t = table.t
            self._throw(player, roll)
        acted.thrown_t = table.landed_t
        if table.hidden_dice:
            acts.add(Act.NEVER_SEEN if self._for_good else Act.SEEN_LATE)
        if turn.play_id is None:  # Resigned on seeing the dice.
            self.truth.unplayed.append(acted)
        else:
            if _ILLEGAL / 2 <= slip < _ILLEGAL and (wrong := _miscounted(table, turn, roll)):
                acted.illegal = wrong
                acts.add(Act.ILLEGAL_PUT_RIGHT)
            elif not judge_result(turn.before, roll, turn.after).legal:
                acted.illegal = turn.after
                acts.add(Act.ILLEGAL_STANDS)
            self._play(acted)
            self.truth.acted.append(acted)
        acted.ended_t = table.t

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _half(self, player: Player) -> Seat:
        if self._habits.tavla:
            return self._random.choice(list(Seat))
        return Seat.NEAR if self._habits.baffle_box else self._table.layout.seat(player)

    def _open(self, player: Player, roll: Roll) -> None:
        table, random = self._table, self._random
        while self._happens(_TIED):
            tie = random.randint(1, 6)
            table.throw_opening(tie, tie)
            table.lift()
        dice = sorted(random.sample(range(1, 7), 2), reverse=True) if self._habits.tavla else roll.dice[:2]
        table.throw_opening(*dice[:: -1 if player else 1])
        self.truth.throws_t.append(table.landed_t)
        if self._habits.tavla:
            table.lift()
            self._throw(player, roll)

    def _throw(self, player: Player, roll: Roll, lie: Lie = Lie.FLAT, half: Seat | None = None) -> None:
        table, habits = self._table, self._habits
        left = list(table.dice)
        if left and not habits.two_pairs:
            table.lift(self._random.choice((0.0, 0.5)))
        unseen = self._random.random() if lie is Lie.FLAT and half is None else 1.0
        self._for_good = unseen < habits.never_seen
        table.hidden_dice = unseen < habits.never_seen + habits.seen_late
        table.throw(player, roll.a, roll.b, lie, half or self._half(player), 0.3 if habits.quick else 1.2)
        table.dice = [die for die in table.dice if die not in left]
        self.truth.throws_t.append(table.landed_t)

    def _throw_badly(self, player: Player) -> None:
        table, random = self._table, self._random
        faults: list[tuple[Lie, Seat | None]] = [
            (Lie.COCKED, None),
            (Lie.ON_CHECKER, None),
            (Lie.OFF_BOARD, None),
        ]
        if self._habits.rules.roll_half is RollHalf.RIGHT:
            faults.append((Lie.FLAT, table.layout.seat(player).opposite))
        self._throw(player, Roll(random.randint(1, 6), random.randint(1, 6)), *random.choice(faults))
        table.wait(0.8)
        table.lift()

    def _play(self, turn: ActedTurn) -> None:
        table, random, habits, player = self._table, self._random, self._habits, turn.player
        legal, slides = legal_plays(turn.before, turn.roll), self._happens(habits.slides)
        wrong = turn.illegal if Act.ILLEGAL_PUT_RIGHT in turn.acts else None
        if self._happens(habits.fidgets):
            turn.acts.add(Act.FIDGETED)
            random.choice(
                (table.tidy, lambda: table.hover(2), lambda: table.hover(random.uniform(2, 6), 12))
            )()
        if slides and self._happens(0.7):
            slides = False
            turn.acts.add(Act.SLID_ASIDE)
            table.slide()
        if legal and self._happens(_TAKEN_BACK):
            turn.acts.add(Act.TAKEN_BACK)
            table.move(player, *random.choice(list(legal.values())).moves, pause_s=random.uniform(0.3, 2))
            table.rearrange(turn.before, player)
        if wrong:
            table.rearrange(wrong, player)
            turn.made_t = table.t
            self._show_the_dice()
            table.lift(3.0)
            turn.closed_t, turn.put_right_t = table.lifted_t, table.t
            self._press(player, turn.closed_t)
        elif turn.after in legal:
            pause_s = 0 if habits.quick else random.choice((0, 0, 0.4, 1.5))
            table.move(player, *legal[turn.after].moves, pause_s=pause_s)
        if table.seen_by(player) != turn.after:
            table.rearrange(turn.after, player)
        turn.made_t = turn.made_t or table.t
        self._show_the_dice()
        if slides and table.dice and table.dice[0].half:
            turn.acts.add(Act.PUT_ACROSS)
            table.slide(table.dice[0].half.opposite)
            table.wait(1.0)
        self._end(turn, 2.5 if wrong else random.choice(_QUICK_PAUSES_S if habits.quick else _PAUSES_S))

    def _end(self, turn: ActedTurn, pause_s: float) -> None:
        table, habits = self._table, self._habits
        if habits.presses:
            is_late = self._happens(_PRESSED_LATE)
            turn.acts.add(Act.PRESSED_LATE if is_late else Act.PRESSED)
            self._press(turn.player, table.t + (self._random.uniform(1, 3) if is_late else 0.3))
        if not table.hidden_dice and (habits.clock or (habits.two_pairs and self._happens(0.1))):
            if table.dice:
                turn.acts.add(Act.DICE_LEFT_DOWN)
            turn.closed_t = turn.closed_t or table.t
            table.wait(0.3 + pause_s)
        else:
            table.lift(pause_s + 1 if turn.after.is_won else pause_s)
            turn.closed_t = turn.closed_t or table.lifted_t
        if self._happens(habits.fidgets / 4):
            table.tidy()

    def _show_the_dice(self) -> None:
        if self._table.hidden_dice and not self._for_good:
            self._table.hidden_dice = False
            self._table.wait(0.4)


def _roll_that_forbids(table: SimulatedTable, turn: Turn, roll: Roll) -> Roll:
    """The roll with one die changed, if that can make the play illegal."""
    rolls = (Roll(kept, face) for kept, face in product((roll.a, roll.b), range(1, 7)))
    wrong = [other for other in rolls if not judge_result(turn.before, other, turn.after).legal]
    return table.random.choice(wrong) if wrong else roll


def _miscounted(table: SimulatedTable, turn: Turn, roll: Roll) -> Position | None:
    """The play with one checker put a point or two out, or left where it was."""
    assert turn.play
    move: Move = table.random.choice(turn.play.moves)
    end = table.random.choice((move.end - 1, move.end + 1, move.end + 2, move.start))
    if not OFF <= end < BAR or not turn.after.mover[move.end] or (end and turn.after.opponent[BAR - end]):
        return None
    if end == OFF and sum(turn.after.mover[7:]) > 2:  # Nobody bears off with many still to come home.
        return None
    mover = list(turn.after.mover)
    mover[move.end] -= 1
    mover[end] += 1
    wrong = Position(tuple(mover), turn.after.opponent)
    return None if wrong == turn.before or judge_result(turn.before, roll, wrong).legal else wrong
