"""The work on a folder of footage, as a program of its own.

`probe FOLDER`, `read FOLDER`, or `keep FOLDER STORE [MATCH...]`, which leaves those matches alone.
"""

import os
import sys
import threading
from contextlib import suppress
from itertools import islice
from pathlib import Path

from referee.messages import Message
from referee.store.store import Store, StoreError
from referee.whole_file import write_whole
from tableside.videos.folder import Probe, VideoFolder, VideoOrder
from tableside.videos.keeping import keep_matches
from tableside.videos.read.ordering import filmed_order
from tableside.videos.read.recordings import Recording, as_named, open_recording
from vision.geometry import check_corners
from vision.photo import read_photo
from vision.sources import Footage, SourceError, encode_jpeg
from vision.watcher import Watcher

_LOOKS, _LOOK_EVERY_S = 8, 3  # A recording often begins with a hand on the phone.
_PICTURE_PX = 1280
_NO_BOARD = Message("video.no_board", "No board was found. If it is in view, mark its corners.")
_REMOVED = Message("video.order_removed", "it was removed")


def probe(folder: VideoFolder, order: VideoOrder) -> None:
    """Check every file, and keep the first frame that shows a board."""
    found, recordings = Probe(), []
    for index, name in enumerate(order.names):
        try:
            recordings.append(open_recording(name, folder.video(order, index)))
        except SourceError as error:
            recordings.append(Recording(name, folder.video(order, index), None))
            found.problems.append(
                Message("video.problem", "{problem}.", problem=as_named(error.message, name))
            )
    found.seconds = [each.seconds for each in recordings]
    found.recorded_at = [each.recorded_at for each in recordings]
    for index in filmed_order(recordings) if order.goes_on else order.playing_order:
        if not found.corners and recordings[index].seconds is not None:
            _look(folder, found, index, recordings[index].path)
    folder.write(found)


def _look(folder: VideoFolder, found: Probe, index: int, path: Path) -> None:
    # The reading will say where the file breaks off.
    with suppress(SourceError), Footage([path], most_fps=1 / _LOOK_EVERY_S, is_time_lapse=False) as footage:
        for t, image in islice(footage, _LOOKS):
            seen = read_photo(image)
            if seen.corners or not any(found.size_px):
                write_whole(folder.picture, encode_jpeg(image, _PICTURE_PX), private=True)
                found.size_px, found.corners, found.pictured = seen.size_px, seen.corners, (index, t)
                advice = tuple(each.message for each in seen.advice)
                found.advice = advice if seen.corners else (_NO_BOARD, *advice)
            if seen.corners:
                return


def read(folder: VideoFolder, order: VideoOrder) -> None:
    watcher = Watcher(order.corners and check_corners(order.corners))
    folder.reading.read(folder.recordings(order), order.playing_order, watcher, order.is_time_lapse)


def keep(folder: VideoFolder, order: VideoOrder) -> None:
    with Store(Path(sys.argv[3])) as store:
        keep_matches(folder, order, store, [*map(int, sys.argv[4:])])


def _end_with_parent() -> None:
    """Exits when standard input closes.

    The pipe is moved first: on Windows a library can hang as it loads while standard input is read.
    """
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    _end_with_parent()
    _folder = VideoFolder(Path(sys.argv[2]))
    try:
        {"probe": probe, "read": read, "keep": keep}[sys.argv[1]](
            _folder, _folder.read(VideoOrder) or sys.exit(str(_REMOVED))
        )
    except (StoreError, OSError) as failure:
        sys.exit(getattr(failure, "strerror", None) or str(failure))
