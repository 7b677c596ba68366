"""The disk that an hour's play takes, with its photos, its film and its sightings.

python -m tools.bench.disk VIDEO...
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from referee.record.match import Match
from referee.store.store import Store
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from vision.sources import Footage, Frame
from vision.watcher import Watcher

LIMIT_MB = 150
_LEAST_S = 600.0  # A shorter video is played over again, since a busy minute may run ahead of the allowance.


def megabytes_an_hour(video: Path) -> float:
    with TemporaryDirectory() as name:
        folder, seconds = Path(name), 0.0
        with Store(folder) as store:
            table = LiveTable(StoredMatches(store), Watcher())
            table.seat(table.matches.keep(Match()))
            while seconds < _LEAST_S:
                for frame in Footage([video]):
                    table.see(Frame(seconds + frame.t, frame.image))
                seconds += frame.t
            table.finish()
        return sum(path.stat().st_size for path in folder.iterdir()) / 1e6 * 3600 / seconds


@click.command(help=__doc__)
@click.argument("videos", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(videos: tuple[Path, ...]) -> None:
    most = 0.0
    for video in videos:
        most = max(most, size := megabytes_an_hour(video))
        click.echo(f"{video.name}: {size:.0f} MB an hour (limit {LIMIT_MB})")
    sys.exit(most > LIMIT_MB)


if __name__ == "__main__":
    main()
