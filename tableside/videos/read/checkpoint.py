"""A reading's whole state at one moment, so that it goes on exactly as if it had not stopped.

Vision remembers earlier frames in ways that are its own, so the state is pickled. Only Tableside writes the
file, in a folder that is private to its owner, and only the very code and nets that wrote it load it.
"""

import pickle
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

import referee
import vision
from referee.whole_file import write_whole

_State = TypeVar("_State")


def save_checkpoint(path: Path, state: object) -> None:
    write_whole(path, _stamp() + pickle.dumps(state), private=True)


def load_checkpoint(path: Path, kind: type[_State]) -> _State | None:
    """None if there is none, or another version wrote it."""
    try:
        with path.open("rb") as file:
            state = pickle.load(file) if file.read(len(_stamp())) == _stamp() else None
    except (OSError, EOFError, pickle.UnpicklingError):
        return None
    return state if isinstance(state, kind) else None


@cache
def _stamp() -> bytes:
    packages = (Path(vision.__file__).parent, Path(referee.__file__).parent, Path(__file__).parents[2])
    files = sorted(
        path for package in packages for end in ("py", "onnx") for path in package.rglob(f"*.{end}")
    )
    facts = [(path.name, (stat := path.stat()).st_size, stat.st_mtime_ns) for path in files]
    return sha256(repr((version("tableside"), cv2.__version__, np.__version__, facts)).encode()).digest()
