"""Holds the newest examples of each kind where the net is trained, and draws batches from them."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_DRAWS = 20  # A pool gives at most one of every so many of its examples to a batch.


class ExamplePool:
    """Takes the examples of one kind out of a folder as they arrive. When it is full, the oldest go."""

    def __init__(self, folder: Path, kind: str, room_bytes: float) -> None:
        self.kind, self.taken = kind, 0
        self._folder, self._room_bytes = folder, room_bytes
        self._columns: list[Tensor] = []

    def __len__(self) -> int:
        return min(self.taken, len(self._columns[0])) if self._columns else 0

    def fill(self) -> None:
        for path in list(self._folder.glob(f"{self.kind}-*.npz")):
            with np.load(path) as file:
                parts = [torch.from_numpy(part) for part in file.values()]
            path.unlink()
            parts = [(part if part.dtype == torch.uint8 else part.float()).to(DEVICE) for part in parts]
            if not self._columns:
                room = max(len(parts[0]), int(self._room_bytes / sum(part[0].nbytes for part in parts)))
                self._columns = [part.new_empty(room, *part.shape[1:]) for part in parts]
            rows = (self.taken + torch.arange(len(parts[0]), device=DEVICE)) % len(self._columns[0])
            for column, part in zip(self._columns, parts, strict=True):
                column[rows] = part
            self.taken += len(rows)

    def some(self, count: int) -> list[Tensor]:
        rows = torch.randint(len(self), (count,), device=DEVICE)
        return [column[rows] for column in self._columns]

    def emptied(self, batch: int) -> list[list[Tensor]]:
        """Returns all its examples in whole batches, and keeps none."""
        starts = range(0, len(self) - batch + 1, batch)
        batches = [[column[start : start + batch].clone() for column in self._columns] for start in starts]
        self.taken = 0
        return batches


def draw(shares: list[tuple[ExamplePool, int]]) -> list[Tensor]:
    """Returns a batch with so many from each pool. One that is still small leaves its share to the first."""
    counts = [min(count, len(pool) // _DRAWS) for pool, count in shares[1:]]
    counts.insert(0, sum(count for _, count in shares) - sum(counts))
    drawn = [pool.some(count) for (pool, _), count in zip(shares, counts, strict=True) if count]
    return [torch.cat(parts) for parts in zip(*drawn, strict=True)]
