"""The matches that get filmed."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.record.games import Phase
from referee.record.match import Match
from referee.rules.cube import Player, Win
from referee.rules.notation import parse_play
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.sighting import Lie
from tools.film.players import FilmedPlayers
from tools.film.rooms import seat_players

LIGHT, DARK = Player.LIGHT, Player.DARK


def safety(after: Position) -> int:
    """Enough sense to finish a game quickly: leave no blot, hit nothing, and run."""
    return 4 * after.mover[0] - 2 * after.mover[1:].count(1) - 9 * after.opponent[25] - sum(after.mover[7:])


class FilmTake:
    """Players acting at the board, and the true record of what they do."""

    def __init__(self, players: FilmedPlayers, rng: np.random.Generator, length: int) -> None:
        self.players, self.match, self.rng = players, Match(ev.Settings(length=length)), rng
        self.invalid_t: list[float] = []  # When each invalid throw was lifted,
        self.illegal_t: list[float] = []  # and the dice of each illegal play.

    def roll(self, player: Player, a: int, b: int) -> None:
        second = player.other if self.match.on_turn is None else player
        self.players.throw((player, a, Lie.FLAT), (second, b, Lie.FLAT))
        self.match = self.match.enter(ev.Rolled(player, Roll(a, b)))

    def play(self, player: Player, play: Play) -> None:
        self.players.move(player, *play.moves)
        self.players.lift(player)
        self.match = self.match.enter(ev.Played(player, play))

    def turn(self, player: Player, a: int, b: int, play: str) -> None:
        self.roll(player, a, b)
        self.play(player, parse_play(play))

    def race(self, turns: int) -> None:
        """Play on with high dice for so many turns, or to the game's end."""
        while turns and (player := self.match.on_turn) is not None and self.match.phase is not Phase.OVER:
            a, b = self.rng.integers(3, 7, 2).tolist()
            b = a if self.rng.random() < 0.5 else b
            plays = legal_plays(self.match.position, Roll(a, b))
            self.roll(player, a, b)
            self.play(player, plays[max(plays, key=safety)] if plays else Play())
            turns -= 1

    def double(self, player: Player, taken: bool) -> None:
        self.players.double(player)
        self.match = self.match.enter(ev.Doubled(player))
        self.match = self.match.enter((ev.Took if taken else ev.Passed)(player.other))
        (self.players.take if taken else self.players.set_up)(player.other)

    def resign(self, player: Player) -> None:
        self.match = self.match.enter(ev.Resigned(player, Win.SINGLE))
        self.players.set_up(player)


def demo(take: FilmTake) -> None:
    """A cocked die, an illegal play that is put right, a hit, and a double that is passed."""
    take.turn(LIGHT, 3, 1, "8/5 6/5")
    take.players.throw((DARK, 5, Lie.FLAT), (DARK, 2, Lie.COCKED))
    take.players.wait(3)
    take.players.lift(DARK)
    take.turn(DARK, 6, 2, "24/18 13/11")
    take.roll(LIGHT, 4, 2)
    take.players.move(LIGHT, *parse_play("8/4 6/3").moves)
    take.players.lift(LIGHT, 6)
    take.players.move(LIGHT, *parse_play("3/4").moves)
    take.players.wait(2)
    take.match = take.match.enter(ev.Played(LIGHT, parse_play("8/4 6/4")))
    take.turn(DARK, 5, 4, "13/9 13/8")
    take.turn(LIGHT, 6, 1, "13/7 8/7")
    take.turn(DARK, 2, 1, "bar/23 24/23")
    take.double(LIGHT, taken=False)


def match_to_five(take: FilmTake) -> None:
    """A pass, a take in a game played out, a resignation and the Crawford game."""
    take.turn(LIGHT, 3, 1, "8/5 6/5")
    take.race(3)
    take.double(LIGHT, taken=False)
    take.turn(DARK, 6, 5, "24/18 18/13")
    take.race(1)
    take.double(DARK, taken=True)
    take.race(200)
    take.players.set_up(DARK)
    while take.match.phase is not Phase.OVER:
        leader = LIGHT if take.match.score[0] > take.match.score[1] else DARK
        take.turn(leader, 6, 5, "24/18 18/13")
        take.turn(leader.other, 2, 1, "13/11 6/5")
        take.turn(leader, 6, 5, "24/18 18/13")
        take.resign(leader.other)


def film(
    script: Callable[[FilmTake], None],
    path: Path,
    seed: int,
    size: tuple[int, int],
    fps: float,
    samples: float = 1,
    anywhere: bool = False,
    any_make: bool = False,
) -> FilmTake:
    """Write the video, and give what truly happened."""
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, size)
    rng = np.random.default_rng(seed)
    players = seat_players(rng, LAYOUTS[seed % 4], size, fps, video.write, samples, anywhere, any_make)
    take = FilmTake(players, rng, 5)
    take.players.wait(2.5)
    script(take)
    video.release()
    return take
