"""A whole game with any dice, by players with habits of their own."""

from random import Random

from referee import events as ev
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.house_rules import RollHalf
from referee.rules.judge import judge_result
from referee.rules.plays import Move, Play, legal_plays
from referee.rules.position import BAR, OFF, Position, Roll
from referee.sighting import Lie
from tools.film.scripts import FilmTake, safety
from tools.sightings.habits import Habits, any_habits

_INVALID, _TAKEN_BACK = 0.07, 0.12  # Of turns.
_SLIP_FROM, _DOUBLE_AT, _BOX_AT, _KNOCK_AT = 8, 12, 16, 20  # Turns.


def whole_game(take: FilmTake) -> None:
    """To the last checker: with hits, invalid throws, an illegal play, the cube and a knock to the camera."""
    random = Random(int(take.rng.integers(2**32)))
    game = _ClubGame(take, habits := any_habits(random), random)
    take.players.take_up(habits)
    take.match = Match(ev.Settings(rules=habits.rules))
    game.open(Player(random.randrange(2)))
    turns = 1
    while (player := take.match.on_turn) is not None:
        if turns == _DOUBLE_AT and habits.rules.cube:
            game.double(player)
        game.turn(player, slips=turns >= _SLIP_FROM and not take.illegal_t)
        turns += 1
        if turns == _BOX_AT:
            take.players.put_down_a_box()
        if turns == _KNOCK_AT:
            take.players.bump()
    take.players.lift(Player.LIGHT, 3)


class _ClubGame:
    def __init__(self, take: FilmTake, habits: Habits, random: Random) -> None:
        self._take, self._players, self._habits, self._random = take, take.players, habits, random

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _half(self, player: Player) -> Player:
        if self._habits.tavla:
            return Player(self._random.randrange(2))
        return Player.LIGHT if self._habits.baffle_box else player

    def open(self, player: Player) -> None:
        high, low = sorted(self._random.sample(range(1, 7), 2), reverse=True)
        self._players.throw((player, high, Lie.FLAT), (player.other, low, Lie.FLAT))
        self._players.wait(0.5)
        if self._habits.tavla:
            self._players.lift(player)
            self.turn(player, slips=False)
        else:
            self._play(player, Roll(high, low), slips=False, ever_seen=True)

    def double(self, player: Player) -> None:
        if self._players.have_dice_down:
            self._players.lift(player)
        self._players.double(player)
        answers: list[ev.Event] = [ev.Took(player.other)]
        if self._habits.beavers:
            self._players.double(player.other)
            answers = [ev.Beavered(player.other), ev.Took(player)]
        self._players.take(player.other)
        for event in (ev.Doubled(player), *answers):
            self._take.match = self._take.match.enter(event)

    def turn(self, player: Player, slips: bool) -> None:
        players, habits, random = self._players, self._habits, self._random
        if players.have_dice_down and not habits.two_pairs:
            players.lift(player, random.choice((0.0, 0.5)))
        if (
            self._take.match.on_turn is not None
            and self._take.match.position.has_contact
            and self._happens(_INVALID)
        ):
            faults = [(self._half(player), Lie.COCKED), (self._half(player), Lie.ON_CHECKER)]
            if habits.rules.roll_half is RollHalf.RIGHT:
                faults.append((player.other, Lie.FLAT))
            half, lie = random.choice(faults)
            players.throw(
                (half, random.randint(1, 6), Lie.FLAT), (half, random.randint(1, 6), lie), by=player
            )
            self._take.invalid_t.append(players.t)
            players.wait(0.8)
            players.lift(player)
        roll, half, unseen = (
            Roll(random.randint(1, 6), random.randint(1, 6)),
            self._half(player),
            random.random(),
        )
        covered = unseen < habits.never_seen + habits.seen_late
        players.throw((half, roll.a, Lie.FLAT), (half, roll.b, Lie.FLAT), by=player, covered=covered)
        self._play(player, roll, slips, ever_seen=unseen >= habits.never_seen)

    def _play(self, player: Player, roll: Roll, slips: bool, ever_seen: bool) -> None:
        take, players, habits, random = self._take, self._players, self._habits, self._random
        take.match = take.match.enter(ev.Rolled(player, roll))
        before = take.match.position
        plays = legal_plays(before, roll) or {before: Play()}
        after = max(plays, key=lambda after: safety(after) + 11 * after.opponent[BAR] + random.gauss())
        play, quiet = plays[after], [play for each, play in plays.items() if each.opponent == before.opponent]
        slides = ever_seen and self._happens(habits.slides)
        if self._happens(habits.fidgets):
            random.choice((players.tidy, players.hover, players.lean))(player)
        if slides and self._happens(0.7):
            slides = False
            players.uncover()
            players.slide(player, self._half(player))
        if quiet and self._happens(_TAKEN_BACK):
            tried = random.choice(quiet).moves[:1]
            players.move(player, *tried, *(Move(move.end, move.start) for move in tried))
        short = _one_short(before, roll, after, play) if slips and ever_seen else None
        players.move(
            player, *play.moves[:-1], *([short] if short else play.moves[-1:]), linger=self._happens(0.3)
        )
        if ever_seen:
            players.uncover()
        if slides:
            players.slide(player, player.other)
            players.wait(1.0)
        pause_s = random.choice((0.0, 0.6) if habits.quick else (0.2, 0.6, 1.0, 2.0))
        if short:
            players.lift(player, 0)
            take.illegal_t.append(players.t)
            players.wait(3)
            players.move(player, Move(short.end, short.end - 1))
            players.wait(1.5)
        elif ever_seen and (habits.clock or (habits.two_pairs and self._happens(0.1))):
            players.move(player)
            players.wait(0.3 + pause_s)
        else:
            players.lift(player, pause_s)
        take.match = take.match.enter(ev.Played(player, play))


def _one_short(before: Position, roll: Roll, after: Position, play: Play) -> Move | None:
    """The play's last move, stopped a point early, if that is a plain mistake."""
    if not play.moves or after.opponent != before.opponent:
        return None
    start, end = play.moves[-1].start, play.moves[-1].end
    if end == OFF or end + 1 == start or before.opponent[BAR - end - 1]:
        return None
    mover = list(after.mover)
    mover[end] -= 1
    mover[end + 1] += 1
    legal = judge_result(before, roll, Position(tuple(mover), after.opponent)).legal
    return None if legal else Move(start, end + 1)
