import sys
from pathlib import Path

import click

from tools.bench import footage, hall, live, plays, record


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Measure speed and memory against their limits. DATA is the folder of reference data."""
    # Footage goes first: a child process starts its memory count from its parent's.
    figures = [
        *footage.figures(data / "games" / "game1.mp4"),
        *live.figures(),
        *hall.figures(),
        (
            "legal plays of a position (µs)",
            plays.microseconds_per_position(data / "plays" / "legal-plays.jsonl"),
            plays.LIMIT_US,
        ),
    ]
    for name, value, limit in figures:
        click.echo(
            f"{name}: {value:.2f}"
            + (f" ({'OVER' if value > limit else 'limit'} {limit:.3g})" if limit else "")
        )
    sys.exit(not record.main() or any(limit and value > limit for _, value, limit in figures))


main()
