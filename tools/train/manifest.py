"""Writes manifest.json, which records how each net was trained."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

NAME = "manifest.json"
_TOOLS = Path(__file__).parents[1]
_MAKERS = ("boards", "crops", "cubes", "decoys", "ends", "photos", "real", "thumbnails", "tiles")


def digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()[:12]


def simulator() -> str:
    """Changes with any code that decides what an example looks like."""
    return digest([*_TOOLS.glob("scene/*.py"), *(_TOOLS / f"train/{name}.py" for name in _MAKERS)])


def read(folder: Path) -> dict[str, Any]:
    path = folder / NAME
    manifest: dict[str, Any] = json.loads(path.read_text("utf-8")) if path.exists() else {"nets": {}}
    return manifest


def write(folder: Path, start: Path | None, runs: dict[str, list[Any]]) -> None:
    """`runs` describes the training of each net that was trained. What made the start is kept before it."""
    before = read(start)["nets"] if start else {}
    nets = {}
    for path in sorted(folder.glob("*.onnx")):
        history = before.get(path.stem, {}).get("runs", []) + runs.get(path.stem, [])
        nets[path.stem] = {"digest": digest([path]), "runs": history}
    (folder / NAME).write_text(json.dumps({"nets": nets}, indent=1) + "\n", "utf-8")
