"""Tiny videos of scripted play, in which each frame's grey level names its scene."""

from dataclasses import replace

import cv2
import numpy as np

from referee.rules.position import Position
from referee.sighting import Seat
from tableside.videos.folder import Probe, VideoFolder, VideoOrder
from tableside.videos.keeping import keep_matches
from tableside.videos.read.recordings import open_recording
from tests.scripted import ScriptedWatcher, board, die

FPS, SCENE_S, _LEVELS = 5, 3, 16
_START = {24: 2, 13: 5, 8: 3, 6: 5}
_AFTER_31 = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, _START)
_AFTER_65 = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 1, 13: 6, 8: 3, 6: 5})
_AFTER_42 = Position.of({24: 2, 13: 5, 8: 1, 6: 3, 5: 2, 4: 2}, {24: 1, 13: 6, 8: 3, 6: 5})
_TURNS = [
    ((die(3, Seat.NEAR, 0.5), die(1, Seat.FAR, 0.5)), None, _AFTER_31),
    ((die(6, Seat.FAR, 0.4), die(5, Seat.FAR, 0.6)), _AFTER_31, _AFTER_65),
    ((die(4, Seat.NEAR, 0.3), die(2, Seat.NEAR, 0.7)), _AFTER_65, _AFTER_42),
]
SCENES = [board()]
for _dice, _before, _after in _TURNS:
    SCENES += [board(*_dice, position=_before), board(*_dice, position=_after), board(position=_after)]
GAME = [0, 0, *range(1, len(SCENES))]  # Three turns in 33 s. Nobody is seen to win.
PLAYS = ["8/5 6/5", "24/13", "8/4 6/4"]


class GreyWatcher(ScriptedWatcher):
    """Like the real one, it reports something that depends on every frame before."""

    def __init__(self, corners=None):
        super().__init__()
        self.frames = 0

    def look(self, image, t):
        self.frames += 1
        scene = SCENES[round(image.mean() / _LEVELS)]
        return replace(scene, t=t, speed=self.speed, cube_confidence=self.frames % 1000 / 1000)


def film(path, scenes):
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"MJPG"), FPS, (160, 90))
    for scene in scenes:
        for _ in range(SCENE_S * FPS):
            writer.write(np.full((90, 160, 3), scene * _LEVELS, np.uint8))
    writer.release()
    return path


class Dropped:
    """A folder of footage, worked on in this process."""

    def __init__(self, data, store, *parts, **order):
        self.store, self.folder = store, VideoFolder(data / "videos" / "dropped")
        self.folder.path.mkdir(parents=True)
        self.order = VideoOrder(
            [f"{n}.avi" for n in range(len(parts))], [1] * len(parts), state="ready", **order
        )
        paths = [
            film(data / "part.avi", scenes).rename(self.folder.video(self.order, n))
            for n, scenes in enumerate(parts)
        ]
        self.folder.write(Probe([open_recording("", path).seconds for path in paths]))

    def read(self, until_s=None):
        def stop(read_s):
            if until_s is not None and read_s >= until_s:
                raise KeyboardInterrupt

        recordings = self.folder.recordings(self.order)
        try:
            self.folder.reading.read(recordings, self.order.playing_order, GreyWatcher(), None, stop)
        except KeyboardInterrupt:
            assert until_s is not None
        return self

    def keep(self):
        """The matches, by id."""
        keep_matches(self.folder, self.order, self.store)
        return {each: self.store.load(each) for each in self.folder.made().ids}

    def edit(self, match_id, change):
        self.store.save(match_id, change(self.store.load(match_id)))
