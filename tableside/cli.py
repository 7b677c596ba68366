"""The `tableside` command."""

import gc
import io
import os
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from tableside.commands import SUMMARIES

# Our matrices are tiny, so more threads would only spin. NumPy reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# FFmpeg's messages can hold a stream's password. On Windows this is sure to hold only before OpenCV loads.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"


class _Commands(click.Group):
    """Imports a command only to run it, so that a ruling or the help does not wait for OpenCV or Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        module = f"tableside.commands.{cmd_name}{'_' if iskeyword(cmd_name) else ''}"
        if module not in sys.modules:
            import_module(module)
            gc.freeze()  # Or every full collection, and the exit, would walk all that was imported.
        command: click.Command = sys.modules[module].command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """An error that users are told of, or a library that lacks its runtime, ends in one line."""
        try:
            return super().invoke(ctx)
        except Exception as error:
            from referee.messages import MessageError
            from vision.native import missing_runtime

            remedy = missing_runtime(str(error)) if isinstance(error, ImportError) else None
            if not (message := error.message if isinstance(error, MessageError) else remedy):
                raise
            raise click.ClickException(str(message)) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = formatter.width - 6 - max(map(len, SUMMARIES))  # As Click lays out its own list.
        listed = {name: click.Command(name, help=summary) for name, summary in SUMMARIES.items()}
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(width)) for name, each in listed.items()])


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="tableside")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A camera referee for real backgammon boards.

    With no command, it opens the dashboard.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):  # Piped on Windows, it has no letters for many names.
        sys.stdout.reconfigure(errors="replace")
    if ctx.invoked_subcommand is None:
        import_module("tableside.commands._alone").open_dashboard(ctx)
