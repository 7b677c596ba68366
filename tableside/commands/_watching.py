"""What the commands that watch a board have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from referee.messages import InputError, MessageError
from referee.sighting import Corners
from tableside.commands._output import failure
from vision.geometry import parse_corners


def _corners(ctx: click.Context, param: click.Parameter, text: str | None) -> Corners | None:
    try:
        return None if text is None else parse_corners(text)
    except InputError as error:
        raise failure(error.message) from None


corners_option = click.option(
    "--corners",
    metavar="X0,Y0,...,Y3",
    callback=_corners,
    help="The playing surface's corners in pixels, clockwise from the start of the far row.",
)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # Click ends quietly when the output's reader has gone.
        raise
    except (MessageError, OSError) as error:
        raise click.ClickException(str(error)) from None
