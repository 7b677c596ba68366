"""`tableside analyse`: rate a stored match or a match file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec import to_builtins
from rich.console import Console
from rich.progress import Progress as Bar

from referee.messages import Message
from referee.rules.notation import one_line
from referee.store.store import Store, StoreError
from tableside.analysis import AnalysisError, OnProgress, analyse, analyse_stored, require_ended
from tableside.commands import subcommand
from tableside.commands._data import data_option, open_store
from tableside.commands._match_files import each_match, encoding_option, headline
from tableside.commands._output import echo_error, echo_json, failure, in_file, in_words
from tableside.live.saved_state import saved_tables
from web.ports.analyst import Analysis

_CUBE_ACTIONS = {
    "double": Message("analyse.double", "double"),
    "no double": Message("analyse.no_double", "no double"),
    "take": Message("analyse.take", "take"),
    "pass": Message("analyse.pass", "pass"),
    "beaver": Message("analyse.beaver", "beaver"),
}


@subcommand("analyse")
@click.argument("names", metavar="[MATCH | FILE]...", nargs=-1)
@data_option
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each match.")
def command(names: tuple[str, ...], data: Path, encoding: str | None, as_json: bool) -> None:
    """Give numbers from `tableside matches`, or .mat, .txt and .sgf files; by default the newest match."""
    failed = False
    for name in names or (_newest(data),):
        is_stored = name.isdecimal() and len(name) < 19
        which = {"match": int(name)} if is_stored else {"file": name}
        try:
            title, analysis = _stored(data, int(name)) if is_stored else _from_file(name, as_json, encoding)
        except SystemExit:  # The file's fault has been reported.
            failed = True
        except (AnalysisError, StoreError) as error:
            failed = True
            echo_error(
                error.message if as_json or is_stored else in_file(name, error.message), as_json, **which
            )
        else:
            if as_json:
                echo_json(which | to_builtins(analysis, enc_hook=in_words))
            else:
                click.echo("\n".join(map(str, (title, *_lines(analysis)))))
    if failed:
        raise SystemExit(1)


def _newest(data: Path) -> str:
    with open_store(data) as store:
        match_id = store.newest_id()
    if match_id is None:
        raise failure(
            Message("analyse.no_matches", "there are no matches yet: play one, or name a match file")
        )
    return str(match_id)


def _stored(data: Path, match_id: int) -> tuple[Message, Analysis]:
    with Store(data) as store:
        match = store.load(match_id)
        require_ended(match, at_table=any(saved.now.match == match_id for saved in saved_tables(data)))
        title = Message("analyse.stored_match", "Match {id}", id=match_id)
        with _bar() as progress:
            return headline(title, match), analyse_stored(store, match_id, match, progress)


def _from_file(name: str, as_json: bool, encoding: str | None) -> tuple[Message, Analysis]:
    [(_, match)] = each_match([name], as_json, encoding)
    with _bar() as progress:
        return headline(name, match), analyse(match, progress)


@contextmanager
def _bar() -> Iterator[OnProgress]:
    console = Console(stderr=True)
    with Bar(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal) as bar:
        task = bar.add_task(str(Message("analyse.progress", "Analysing")), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _lines(analysis: Analysis) -> Iterator[Message | str]:
    names = [one_line(name) for name in analysis.names]
    yield Message("analyse.columns", "      PR  Checkers    Cube    Luck")
    for player, name in enumerate(names):
        ratings = (analysis.overall[player], analysis.checkers[player], analysis.cube[player])
        overall, checkers, cube = (rating.text for rating in ratings)
        yield f"{overall:>8}{checkers:>10}{cube:>8}{analysis.luck[player]:>+8.2f}  {name}"
    if analysis.blunders:
        yield Message("analyse.blunders", "Blunders, by the equity lost:")
    elif analysis.not_rated:
        yield Message("analyse.no_rated_blunders", "No blunders in the turns that could be rated.")
    else:
        yield Message("analyse.no_blunders", "No blunders.")
    for blunder in analysis.blunders:
        roll = "{}-{} ".format(*blunder.dice) if blunder.dice else ""
        is_cube = blunder.kind == "cube"
        yield Message(
            "analyse.blunder",
            "{loss:8.3f}  Game {game}, turn {turn}, {player}: {played} (best: {best})",
            loss=blunder.loss,
            game=blunder.game,
            turn=blunder.turn,
            player=names[blunder.player],
            played=_CUBE_ACTIONS[blunder.played] if is_cube else roll + blunder.played,
            best=_CUBE_ACTIONS[blunder.best] if is_cube else blunder.best,
        )
    yield from analysis.notes
