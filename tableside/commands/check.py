"""`tableside check`: referee match files."""

import json
from typing import Any

import click

from referee.record.audit import Problem, check_match
from referee.record.match import Match
from tableside.commands._match_files import each_match, headline


@click.command("check")
@click.argument("files", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Referee .mat, .txt and .sgf match files.

    Lists illegal plays, cube errors and wrong scores, each with its game and turn. Nothing is stored.
    """
    for name, match in each_match(files, as_json):
        problems = check_match(match)
        if as_json:
            click.echo(json.dumps({"file": name, **_report(match, problems)}))
            continue
        click.echo(headline(name, match))
        for problem in problems:
            who = "" if problem.player is None else f", {match.settings.names[problem.player]}"
            what = f"illegal play {problem.play}. " if problem.play else ""
            click.echo(f"  Game {problem.game}, turn {problem.turn}{who}: {what}{problem.sentence}")
        if not problems:
            click.echo("  No faults found.")


def _report(match: Match, problems: list[Problem]) -> dict[str, Any]:
    results = (game.result for game in match.games)
    return {
        "names": match.settings.names,
        "match_length": match.settings.length,
        "games": [{"winner": r.winner if r else None, "points": r.points if r else 0} for r in results],
        "final_score": match.score,
        "illegal_plays": [
            {key: getattr(problem, key) for key in ("game", "turn", "player", "play", "rule", "sentence")}
            for problem in problems
            if problem.play
        ],
        "problems": [
            {key: getattr(problem, key) for key in ("game", "turn", "kind", "sentence")}
            for problem in problems
            if not problem.play
        ],
    }
