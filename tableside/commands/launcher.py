"""`tableside launcher`: put an icon on the desktop."""

import filecmp
import plistlib
import re
import shlex
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import click
from PIL import Image
from platformdirs import user_data_path

from referee.messages import Message
from tableside.commands import subcommand
from tableside.commands._output import cannot_write

_ICON = Path(__file__).resolve().parents[1] / "icon.png"
_ARGUMENTS = "-P -m tableside"  # -P keeps the user's own files out of our imports.
_GIO_WAIT_S = 5


@subcommand("launcher")
def command() -> None:
    from pyshortcuts import make_shortcut  # Not for `--help`: on Windows it prints as it loads.

    try:
        python, arguments = _command_line()
        made = make_shortcut(
            arguments,
            name="Tableside",
            description=str(Message("launcher.description", "A camera referee for real backgammon boards")),
            icon=str(_icon()),
            executable=python,
            # On a Mac, Terminal may ask for the camera, and a bare script may not.
            terminal=sys.platform == "darwin",
        )
        path = Path(made.desktop_dir, made.target)
        if sys.platform == "darwin":
            _start_natively(path)
        elif sys.platform != "win32":
            _trust(path)
    except OSError as error:
        raise cannot_write(error.filename, error) from None
    click.echo(Message("launcher.made", "The launcher is {path}", path=click.format_filename(path)))


def _command_line() -> tuple[str, str]:
    """Python and its arguments, quoted as the launcher needs: the library quotes it only on Windows."""
    if sys.platform == "win32":
        return _with_no_console()
    if sys.platform == "darwin":
        return shlex.quote(sys.executable), _ARGUMENTS
    return '"{}"'.format(re.sub(r'["`$]', r"\\\\\g<0>", sys.executable).replace("%", "%%")), _ARGUMENTS


def _with_no_console() -> tuple[str, str]:
    """Some releases of uv make pythonw.exe a copy of python.exe. The base Python's is then used instead."""
    own, base = Path(sys.executable).with_name("pythonw.exe"), Path(sys.base_prefix, "pythonw.exe")
    if not own.exists():
        return sys.executable, _ARGUMENTS
    if not (base.exists() and filecmp.cmp(own, own.with_name("python.exe"), shallow=False)):
        return str(own), _ARGUMENTS
    script = _own_folder() / "start.py"
    script.write_text(
        "import site, sys\n"
        f"site.addsitedir({sysconfig.get_path('purelib')!r})\n"
        f"sys.executable = {sys.executable!r}\n"  # For child processes.
        "import tableside.__main__\n",
        "utf-8",
    )
    return str(base), f'-S -P "{script}"'  # -S leaves out the base Python's own packages.


def _start_natively(bundle: Path) -> None:
    """macOS starts a bundle whose program is a script as Intel, and asks for Rosetta, unless told this."""
    path = bundle / "Contents" / "Info.plist"
    settings = plistlib.loads(path.read_bytes()) | {"LSArchitecturePriority": ["arm64", "x86_64"]}
    path.write_bytes(plistlib.dumps(settings))


def _trust(entry: Path) -> None:
    """GNOME's desktop starts only an icon that is marked as trusted. Other desktops may lack `gio`."""
    with suppress(OSError, subprocess.TimeoutExpired):
        marking = ["gio", "set", str(entry), "metadata::trusted", "true"]
        subprocess.run(marking, capture_output=True, timeout=_GIO_WAIT_S, check=False)
        entry.touch()  # The desktop looks again only when the file changes.


def _own_folder() -> Path:
    return user_data_path("tableside", appauthor=False, ensure_exists=True)


def _icon() -> Path:
    """In the format that this system wants."""
    suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform, ".png")
    path = _own_folder() / f"icon{suffix}"
    with Image.open(_ICON) as picture:
        picture.save(path)
    return path
