"""The `tableside` command."""

import io
import os
import sys
from importlib import import_module

import click

# Our matrices are tiny, so more threads would only spin. NumPy reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# FFmpeg's messages can hold a stream's password. On Windows this is sure to hold only before OpenCV loads.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"

# Loaded on demand, so that a ruling does not wait for OpenCV or Flask to import.
_COMMANDS = {
    "demo": "demo",
    "serve": "serve",
    "read": "read",
    "rolls": "rolls",
    "transcribe": "transcribe",
    "plays": "plays",
    "rule": "rule",
    "check": "check",
    "analyse": "analyse",
    "matches": "matches",
    "import": "import_",
    "export": "export",
    "launcher": "launcher",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"tableside.commands.{_COMMANDS[cmd_name]}").command
        return command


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
