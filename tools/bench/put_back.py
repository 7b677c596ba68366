"""Knocks in the middle of real games, acted out with every habit before a camera that misreads.

python -m tools.bench.put_back [--seed N] MATCH_FILE...
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import cast

import click

from referee.board.layout import LAYOUTS
from referee.board.of_match import position_now
from referee.events import Settings
from referee.follow import Follower
from referee.formats import read_match
from referee.record.games import Game, Turn, TurnKind
from referee.record.match import Match
from referee.rules.position import BAR, OFF, Position
from referee.sighting import Sighting
from referee.store.store import Store
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tools.sightings.acting import act_out
from tools.sightings.habits import any_habits
from tools.sightings.noise import USUAL
from tools.sightings.table import SimulatedTable
from vision.watcher import Watcher
from web.ports.camera import CameraState

_FPS = 4
_TURNS_AFTER = 4


class _LiveTableFollower(Follower):
    """Stands in for the players' follower, and hands what they do to a live table."""

    def __init__(self, table: LiveTable) -> None:
        self._table, self.was_offered = table, False

    def see(self, sighting: Sighting, match: Match) -> Match:
        self._table.follow(sighting)
        self.was_offered |= bool(self._table.now.offer)
        return match


def _scattered(position: Position, count: int, random: Random) -> Position:
    """So many checkers land on other points, on the bar or on the floor."""
    sides = [list(position.mover), list(position.opponent)]
    for _ in range(count):
        own, other = random.sample(sides, 2)
        start = random.choices(range(1, BAR + 1), own[1:])[0]
        free = [end for end in range(BAR + 1) if end != start and (end in (OFF, BAR) or not other[BAR - end])]
        own[start] -= 1
        own[random.choice(free)] += 1
    return Position(tuple(sides[0]), tuple(sides[1]))


def knocked(store: Store, game: Game, random: Random) -> Counter[str]:
    habits, table, counts = any_habits(random), LiveTable(StoredMatches(store), Watcher()), Counter[str]()
    table.seat(match_id := table.matches.keep(Match(Settings(rules=habits.rules))))
    table.show_camera(CameraState("phone", board_found=True))
    players = SimulatedTable(
        Match(), random.choice(LAYOUTS), _FPS, USUAL, random, feed := _LiveTableFollower(table)
    )
    plays = [turn for turn in game.turns if turn.kind is TurnKind.PLAY]
    at, moved = random.randrange(2, len(plays) - 2 * _TURNS_AFTER), random.choice((1, 2, 4, 8))

    def knock() -> None:
        right, was_restless, players.restless = players.board, players.restless, False
        players.reach(0.5, range(26))
        players.put(_scattered(right, moved, random))
        players.wait(6)
        counts.update({f"knocks of {moved}": 1, f"knocks of {moved} offered": bool(table.now.offer)})
        table.put_back(match_id, None)
        assert table.now.guidance
        players.rearrange(position_now(table.now.guidance.goal))
        players.wait(3)
        if (guidance := table.now.guidance) and not guidance.is_over:
            counts["ended by a tap"] += 1
            table.play_on(match_id, len(table.matches.match(match_id).events), guidance.key, True)
        if players.board != right:  # The knock came before the turn was over, so its play is made again.
            players.rearrange(right)
            players.wait(1)
        players.restless = was_restless

    def turns() -> Iterator[Turn]:
        for turn in plays[:at]:
            feed.was_offered = False
            yield turn
            counts.update({"ordinary turns": 1, "ordinary turns with an offer": feed.was_offered})
        knock()
        yield from plays[at : at + _TURNS_AFTER]

    truth = act_out(players, (replace(game, turns=cast(tuple[Turn, ...], turns())),), habits)
    seen = [(t.player, t.roll, t.after) for each in table.matches.match(match_id).games for t in each.turns]
    about = truth.turns[at - 1 : at + 2]
    is_whole = any(seen[first : first + len(about)] == about for first in range(len(seen)))
    counts.update({"knocks": 1, "knocks with the turn before and the two after right": is_whole})
    return counts


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(seed: int, files: tuple[Path, ...]) -> None:
    total = Counter[str]()
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        for path in files:
            for game in read_match(path.read_bytes()).games[:2]:
                if sum(turn.kind is TurnKind.PLAY for turn in game.turns) > 3 * _TURNS_AFTER:
                    total.update(knocked(store, game, Random(f"{seed} {path.name} {game.number}")))
    for name, count in sorted(total.items()):
        click.echo(f"{name}: {count}")


if __name__ == "__main__":
    main()
