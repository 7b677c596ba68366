"""`tableside check`: referee match files."""

from typing import Any

import click

from referee.formats.doubts import record_doubts
from referee.messages import Message
from referee.record.match import Match
from referee.record.reports.audit import Problem, check_match
from referee.record.silence import as_shown
from referee.record.trust import trust_of
from tableside.commands import subcommand
from tableside.commands._match_files import each_match, encoding_option, headline
from tableside.commands._output import echo_json

_NO_FAULTS = Message("check.no_faults", "No faults found.")
_SILENT = Message("check.silent_match", "This silent match is not over, so no fault is shown.")
_CHECKED = Message("check.checked", "The record is marked as checked.")


@subcommand("check")
@click.argument("files", nargs=-1, required=True)
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def command(files: tuple[str, ...], encoding: str | None, as_json: bool) -> None:
    """Lists illegal plays, cube errors and wrong scores, each with its game and turn. Nothing is stored."""
    for name, read in each_match(files, as_json, encoding):
        match = as_shown(read)
        problems, trust = check_match(match), trust_of(match)
        if as_json:
            echo_json(
                {"file": name, **_report(match, problems), **record_doubts(trust), "silent": match.is_hushed}
            )
            continue
        click.echo(headline(name, match))
        for problem in problems:
            click.echo(f"  {_line(problem, match.settings.names)}")
        if match.is_hushed or not problems:
            click.echo(f"  {_SILENT if match.is_hushed else _NO_FAULTS}")
        if trust.summary or trust.checked:
            click.echo(f"  {trust.summary or _CHECKED}")


def _line(problem: Problem, names: tuple[str, str]) -> Message:
    what = problem.message
    if problem.play:
        what = Message("check.illegal_play", "illegal play {play}. {ruling}", play=problem.play, ruling=what)
    game, turn = problem.game, problem.turn
    if problem.player is None:
        return Message("check.problem", "Game {game}, turn {turn}: {what}", game=game, turn=turn, what=what)
    return Message(
        "check.players_problem",
        "Game {game}, turn {turn}, {player}: {what}",
        game=game,
        turn=turn,
        player=names[problem.player],
        what=what,
    )


def _report(match: Match, problems: list[Problem]) -> dict[str, Any]:
    results = (game.result for game in match.games if game.counts)
    return {
        "names": match.settings.names,
        "match_length": match.settings.length,
        "games": [{"winner": r.winner if r else None, "points": r.points if r else 0} for r in results],
        "final_score": match.score,
        "illegal_plays": [
            {key: getattr(problem, key) for key in ("game", "turn", "player", "play", "rule")}
            | {"sentence": problem.message}
            for problem in problems
            if problem.play
        ],
        "problems": [
            {key: getattr(problem, key) for key in ("game", "turn", "kind")} | {"sentence": problem.message}
            for problem in problems
            if not problem.play
        ],
    }
