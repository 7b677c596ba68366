"""Matches acted out as sightings, each with its truth, for measuring the follower and fitting its costs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from referee.board.layout import LAYOUTS, Layout
from referee.events import Settings
from referee.follow import Follower
from referee.formats import read_match
from referee.record.match import Match
from referee.rules.time_control import TimeControl
from referee.sighting import Sighting
from tools.sightings.acting import act_out
from tools.sightings.habits import Habits, any_habits
from tools.sightings.noise import USUAL, Noise
from tools.sightings.table import SimulatedTable
from tools.sightings.truth import Tableau, Truth

SEEDS_APART = 1000  # More than there are files, so that no two runs share their chances.
_RESERVE_S = 3600


@dataclass(frozen=True, slots=True)
class LabelledRun:
    settings: Settings
    layout: Layout
    habits: Habits
    sightings: list[Sighting]
    tableaux: list[Tableau]
    truth: Truth


def simulate(played: Match, seed: int, fps: float = 5.0, noise: Noise = USUAL) -> LabelledRun:
    """The match as players with random habits would play it. No follower has any part in this."""
    random = Random(seed)
    habits = any_habits(random)
    habits = replace(habits, presses=habits.clock and seed % 2 == 1)
    # With no length, a result that the camera cannot see does not end the match early.
    settings = Settings(
        rules=habits.rules, clock=TimeControl(reserve_s=_RESERVE_S) if habits.presses else None
    )
    recorder = _SightingsRecorder()
    table = SimulatedTable(Match(settings), random.choice(LAYOUTS), fps, noise, random, recorder)
    truth = act_out(table, played.games, habits)
    return LabelledRun(settings, table.layout, habits, recorder.sightings, table.tableaux, truth)


def seeded_files(files: Iterable[Path], seed: int) -> list[tuple[Path, int]]:
    """The match files among these, each with the seed of its run."""
    matches = (file for file in files if file.suffix in (".mat", ".txt", ".sgf"))
    return [(path, seed * SEEDS_APART + index) for index, path in enumerate(matches)]


def labelled_runs(files: Iterable[Path], seed: int, noise: Noise = USUAL) -> Iterator[LabelledRun]:
    """The runs that `tools.bench.follower` follows for this seed."""
    for path, own_seed in seeded_files(files, seed):
        yield simulate(read_match(path.read_bytes()), own_seed, noise=noise)


class _SightingsRecorder(Follower):
    def __init__(self) -> None:
        super().__init__()
        self.sightings: list[Sighting] = []

    def see(self, sighting: Sighting, match: Match) -> Match:
        self.sightings.append(sighting)
        return match
