"""The work on a folder of footage, as a program of its own: `probe FOLDER` or `read FOLDER`."""

import os
import sys
import threading
import time
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from referee.events import Settings
from referee.messages import Message, joined
from referee.record.match import Match
from referee.store.store import Store, StoreError
from referee.whole_file import write_whole
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tableside.pictures.archive import PictureArchive
from tableside.videos.folder import Probe, ReadingProgress, VideoFolder, VideoOrder
from vision.geometry import check_corners
from vision.photo import read_photo
from vision.sources import Footage, Frame, SourceError, encode_jpeg
from vision.sources.base import file_error
from vision.watcher import ENOUGH_FPS, Watcher

_LOOKS, _LOOK_EVERY_S = 8, 3  # A recording often begins with a hand on the phone.
_PICTURE_PX = 1280
_NOTE_EVERY_S = 1.0
_NEXT_FRAME_S = 0.002
_NO_BOARD = Message("video.no_board", "No board was found. If it is in view, mark its corners.")
_PARTLY_KEPT = Message("video.partly_kept", "What came before is kept.")
_REMOVED = Message("video.order_removed", "it was removed")


def probe(folder: VideoFolder, order: VideoOrder) -> None:
    """Check every file, and keep the first frame that shows a board."""
    found = Probe()
    for index in range(len(order.names)):
        try:
            footage = Footage([folder.video(order, index)], most_fps=1 / _LOOK_EVERY_S)
        except SourceError as error:
            found.seconds.append(None)
            found.problems.append(_problem(error, order.names[index]))
            continue
        found.seconds.append(footage.duration_s)
        if found.corners:
            continue
        with footage, suppress(SourceError):  # The reading will say where it breaks off.
            for _, image in islice(footage, _LOOKS):
                seen = read_photo(image)
                if seen.corners or not any(found.size_px):
                    write_whole(folder.picture, encode_jpeg(image, _PICTURE_PX))
                    found.size_px, found.corners = seen.size_px, seen.corners
                    advice = tuple(each.message for each in seen.advice)
                    found.advice = advice if seen.corners else (_NO_BOARD, *advice)
                if seen.corners:
                    break
    folder.write(found)


def read(folder: VideoFolder, order: VideoOrder) -> None:
    """Follow the match into the draft, going on from where an earlier run stopped."""
    progress, noted = folder.read(ReadingProgress) or ReadingProgress(), time.monotonic()
    readable = (folder.read(Probe) or Probe()).seconds
    watcher = Watcher(order.corners and check_corners(order.corners))
    with Store(folder.draft) as store, closing(LiveTable(StoredMatches(store), watcher)) as table:
        match_id = store.last_id() or table.matches.keep(Match(order.settings or Settings()))
        table.seat(match_id)
        # Just after all that is on record, or the table would take the clock to have started again.
        times = [
            PictureArchive(store).last_t(match_id),
            *(event.t or 0 for event in table.matches.match(match_id).events),
        ]
        progress.reached = max(progress.reached, *(t + _NEXT_FRAME_S for t in times if t > 0), 0)
        for index in range(len(progress.starts) - 1, len(order.names)):
            began, interval_s = progress.starts[index], 0.0
            try:
                if readable[index] is not None:
                    path, start_s = folder.video(order, index), progress.reached - began
                    footage = Footage([path], most_fps=ENOUGH_FPS, start_s=start_s)
                    watcher.speed = footage.speed
                    for t, image in footage:
                        table.see(Frame(began + t, image))
                        interval_s, progress.reached = began + t - progress.reached, began + t
                        if time.monotonic() - noted > _NOTE_EVERY_S:
                            folder.write(progress)
                            noted = time.monotonic()
            except SourceError as error:
                progress.problems.append(joined(_problem(error, order.names[index]), _PARTLY_KEPT))
            progress.reached += max(interval_s, 0)
            progress.starts.append(progress.reached)
            folder.write(progress)
        table.finish()


def _problem(error: SourceError, name: str) -> Message:
    """The error as a sentence, with the user's name for the file in place of its path here."""
    if isinstance(reason := error.message.values.get("reason"), Message):
        error = file_error(name, reason)
    return Message("video.problem", "{problem}.", problem=error.message)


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
        {"probe": probe, "read": read}[sys.argv[1]](
            _folder, _folder.read(VideoOrder) or sys.exit(str(_REMOVED))
        )
    except (StoreError, OSError) as failure:
        sys.exit(getattr(failure, "strerror", None) or str(failure))
