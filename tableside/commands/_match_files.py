"""Going through the match files named on a command line."""

from collections.abc import Iterator, Sequence

import click

from referee.formats import MAX_FILE_BYTES, MatchFileError, read_match
from referee.formats.decoding import codec_named
from referee.messages import Message
from referee.record.match import Match
from tableside.commands._output import echo_error, in_file


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else codec_named(name)
    except MatchFileError as error:
        raise click.BadParameter(str(error.message)) from None


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The encoding of match files that are not in UTF-8, such as windows-1251 or shift_jis.",
)


def each_match(
    files: Sequence[str], as_json: bool, encoding: str | None = None
) -> Iterator[tuple[str, Match]]:
    """Yields each file's match. One that cannot be read is reported, and makes the exit status 1."""
    failed = False
    for name in files:
        try:
            with click.open_file(name, "rb") as file:
                match = read_match(file.read(MAX_FILE_BYTES + 1), encoding)
        except (OSError, MatchFileError) as error:
            failed = True
            cause = Message.verbatim(str(error.strerror)) if isinstance(error, OSError) else error.message
            echo_error(cause if as_json else in_file(name, cause), as_json, file=name)
        else:
            yield name, match
    if failed:
        raise SystemExit(1)


def headline(title: Message | str, match: Match) -> Message:
    """The match's score and length after `title`, which is a file's name or a stored match's."""
    return Message.counted(
        "summary.headline",
        "{title}: {score} ({stake}, {count} game)",
        "{title}: {score} ({stake}, {count} games)",
        count=len(match.games),
        title=click.format_filename(title) if isinstance(title, str) else title,
        score=score_line(match.settings.names, match.score),
        stake=stake(match.settings.length),
    )


def score_line(names: Sequence[str], score: Sequence[int]) -> Message:
    return Message(
        "summary.score",
        "{light} {light_points}, {dark} {dark_points}",
        light=names[0],
        light_points=score[0],
        dark=names[1],
        dark_points=score[1],
    )


def stake(length: int) -> Message:
    if length:
        return Message("summary.match_to", "match to {length}", length=length)
    return Message("summary.money_session", "money session")


def open_questions(count: int) -> Message:
    return Message.counted(
        "summary.open_questions", "{count} open question", "{count} open questions", count=count
    )
