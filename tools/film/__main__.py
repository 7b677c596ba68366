"""The command that films a simulated match."""

from pathlib import Path

import click

from tools.film import club_game, scripts

_SCRIPTS = {script.__name__: script for script in (scripts.demo, scripts.match_to_five, club_game.whole_game)}


@click.command()
@click.argument("script", type=click.Choice(list(_SCRIPTS)))
@click.argument("video", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seed", default=0, help="Picks the board, the dice and the seats.")
@click.option("--height", default=720, help="In pixels; the picture is 16:9.")
@click.option("--fps", default=10.0)
def main(script: str, video: Path, seed: int, height: int, fps: float) -> None:
    """Film SCRIPT on a random board, into an .mp4 file."""
    take = scripts.film(_SCRIPTS[script], video, seed, (height * 16 // 9, height), fps, 1.5)
    click.echo("The true score is Light {}, Dark {}.".format(*take.match.score))


main()
