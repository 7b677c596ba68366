import time
from collections import Counter

import click

from tools.laws.trials import trial


@click.command()
@click.option("--edits", default=10_000, help="How many random edits to make.")
@click.option("--seed", default=0, help="That of the first match.")
def main(edits: int, seed: int) -> None:
    """Make random edits to random matches. Stops at the first that breaks a law, and names its seed."""
    made, first = Counter[str](), seed
    while made.total() < edits:
        made.update(trial(seed))
        seed += 1
    for kind, count in sorted(made.items()):
        click.echo(f"{count:6} {kind}")
    click.echo(
        f"The laws held over {made.total()} edits of {seed - first} matches, in {time.process_time():.0f} s."
    )


main()
