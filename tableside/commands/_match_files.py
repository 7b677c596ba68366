"""Going through the match files named on a command line."""

import json
from collections.abc import Iterator, Sequence

import click

from referee.formats import MAX_FILE_BYTES, MatchFileError, read_match
from referee.record.match import Match


def each_match(files: Sequence[str], as_json: bool) -> Iterator[tuple[str, Match]]:
    """A file that cannot be read is reported and the others still run; the exit status is then 1."""
    failed = False
    for name in files:
        try:
            with click.open_file(name, "rb") as file:
                match = read_match(file.read(MAX_FILE_BYTES + 1))
        except (OSError, MatchFileError) as error:
            failed = True
            cause = error.strerror if isinstance(error, OSError) else str(error)
            if as_json:
                click.echo(json.dumps({"file": name, "error": cause}))
            else:
                click.ClickException(f"{click.format_filename(name)}: {cause}").show()
        else:
            yield name, match
    if failed:
        raise SystemExit(1)


def headline(name: str, match: Match) -> str:
    (left, right), length, games = match.settings.names, match.settings.length, len(match.games)
    stake = f"match to {length}" if length else "money session"
    score = f"{left} {match.score[0]}, {right} {match.score[1]}"
    return f"{click.format_filename(name)}: {score} ({stake}, {games} game{'s' * (games != 1)})"
