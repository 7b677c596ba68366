"""Writes manifest.json, which records how each net was trained."""

import json
from pathlib import Path
from typing import Any

from tools.train import shards

NAME = "manifest.json"


def read(folder: Path) -> dict[str, Any]:
    path = folder / NAME
    manifest: dict[str, Any] = json.loads(path.read_text("utf-8")) if path.exists() else {"nets": {}}
    return manifest


def write(
    folder: Path, start: Path | None, runs: dict[str, dict[str, Any]], validation: dict[str, Any]
) -> None:
    """`runs` describes this run for each net that it trained. What made the start is kept before it."""
    before = read(start)["nets"] if start else {}
    nets = {}
    for path in sorted(folder.glob("*.onnx")):
        history = before.get(path.stem, {}).get("runs", []) + ([runs[path.stem]] if path.stem in runs else [])
        nets[path.stem] = {"digest": shards.digest([path]), "runs": history}
    (folder / NAME).write_text(json.dumps({"nets": nets, "validation": validation}, indent=1) + "\n", "utf-8")
