"""Runs long work in a process of its own, at low priority, so that a crash in it costs no match."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Self

_NICENESS = 15


class ChildProcess:
    """A Python program, which must end when its input does. Leaving the block kills it. Raises OSError."""

    def __init__(self, *arguments: str, gently: bool = True, environment: Mapping[str, str] = {}) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | (subprocess.BELOW_NORMAL_PRIORITY_CLASS if gently else 0)
        self._stderr = TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-P", *arguments],  # -P keeps the user's own files out of its imports.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env={**os.environ, **_own_imports(), **environment},
            creationflags=flags,
            process_group=None if sys.platform == "win32" else 0,  # Ctrl-C is for the parent.
        )
        if gently and sys.platform != "win32":
            with suppress(OSError):  # It has already ended, or is lower still.
                os.setpriority(os.PRIO_PROCESS, self.process.pid, _NICENESS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()
        self._stderr.close()

    def last_error_line(self) -> str | None:
        """The last line that it wrote as an error, once it has ended."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self._stderr.seek(0)
        lines = self._stderr.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else None


def _own_imports() -> dict[str, str]:
    """The environment in which the child imports this Tableside, even from a checkout not installed."""
    root = Path(__file__).resolve().parents[1]
    return {"PYTHONPATH": str(root)} if (root / "pyproject.toml").exists() else {}
