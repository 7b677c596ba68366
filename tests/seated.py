"""Scripted players at the real table, so that a test can tap and be guided while they play."""

from dataclasses import replace

import numpy as np

from tools.sightings.table import SimulatedTable
from vision.sources import Frame
from web.ports.camera import CameraState

SIZE_PX = (800, 600)
_IMAGE = np.full((*SIZE_PX[::-1], 3), 90, np.uint8)


class _FrameFeeder:
    def __init__(self, table):
        self._table = table

    def see(self, sighting, _):
        self._table.watcher.sighting = replace(sighting, size_px=SIZE_PX)
        self._table.see(Frame(sighting.t, _IMAGE))
        return self._table.now.match


def seat_players(table, **how):
    """Before a live camera, at a table with a ScriptedWatcher."""
    table.show_camera(CameraState("phone", "Phone", board_found=True))
    return SimulatedTable(table.now.match, follower=_FrameFeeder(table), **{"fps": 5} | how)
