"""`tableside launcher`: put an icon on the desktop."""

import re
import shlex
import sys
from pathlib import Path

import click
from PIL import Image
from platformdirs import user_data_path

from referee.messages import Message
from tableside.commands import subcommand
from tableside.commands._output import cannot_write

_ICON = Path(__file__).resolve().parents[1] / "icon.png"


@subcommand("launcher")
def command() -> None:
    from pyshortcuts import make_shortcut  # Not for `--help`: on Windows it prints as it loads.

    try:
        made = make_shortcut(
            "-P -m tableside",  # -P keeps the user's own files out of our imports.
            name="Tableside",
            description=str(Message("launcher.description", "A camera referee for real backgammon boards")),
            icon=str(_icon()),
            executable=_python(),
            # On a Mac, Terminal may ask for the camera, and a bare script may not.
            terminal=sys.platform == "darwin",
        )
    except OSError as error:
        raise cannot_write(error.filename, error) from None
    path = click.format_filename(Path(made.desktop_dir, made.target))
    click.echo(Message("launcher.made", "The launcher is {path}", path=path))


def _python() -> str:
    """This environment's Python, quoted as the launcher needs: the library quotes it only on Windows."""
    if sys.platform == "win32":
        windowless = Path(sys.executable).with_name("pythonw.exe")
        return str(windowless) if windowless.exists() else sys.executable
    if sys.platform == "darwin":
        return shlex.quote(sys.executable)
    return '"{}"'.format(re.sub(r'["`$]', r"\\\\\g<0>", sys.executable).replace("%", "%%"))


def _icon() -> Path:
    """In the format that this system wants."""
    suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform, ".png")
    path = user_data_path("tableside", appauthor=False, ensure_exists=True) / f"icon{suffix}"
    with Image.open(_ICON) as picture:
        picture.save(path)
    return path
