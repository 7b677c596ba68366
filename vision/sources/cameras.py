"""Which cameras this computer has."""

import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from referee.messages import Message

_LINUX_CAMERAS = Path("/sys/class/video4linux")
_INDEXES_TO_TRY = 4

_filming: Counter[int] = Counter()
_lock = threading.Lock()


def list_cameras() -> dict[int, str]:
    """The cameras found, as index and name. It never disturbs one that is filming.

    With OpenCV 5.0, except on Linux, it opens the others, which can take seconds. A Mac then lists none
    until its owner has allowed the camera, so ask again while the list is empty.
    """
    if (named := _named_cameras()) is not None:
        return named
    with _lock:
        return {
            index: _unnamed(index) for index in range(_INDEXES_TO_TRY) if _filming[index] or _opens(index)
        }


def find_camera(index: int, name: str) -> int:
    """Where the camera that had this index and name is now: plugging in another can renumber them."""
    cameras = _named_cameras() or {}
    return next((at for at in (index, *cameras) if cameras.get(at) == name), index)


@contextmanager
def filming(index: int) -> Iterator[None]:
    """Keeps `list_cameras` off a camera: DirectShow shuts it for everyone when anyone lets go of it."""
    with _lock:
        _filming[index] += 1
    try:
        yield
    finally:
        with _lock:
            _filming[index] -= 1


def _named_cameras() -> dict[int, str] | None:
    """Returns the cameras' names by index, or None where they cannot be listed without being opened."""
    cameras: dict[int, str] = {}
    if sys.platform == "linux":
        for node in _LINUX_CAMERAS.glob("video*"):
            with suppress(OSError):  # Unplugged meanwhile.
                if (node / "index").read_text().strip() == "0":  # A camera's other nodes carry no picture.
                    cameras[int(node.name.removeprefix("video"))] = (node / "name").read_text().strip()
    elif hasattr(cv2.videoio_registry, "enumerateDevices"):  # From OpenCV 5.1.
        for device in cv2.videoio_registry.enumerateDevices():  # The backend that would open it comes first.
            cameras.setdefault(device.cam_idx, device.cam_name or _unnamed(device.cam_idx))
    else:
        return None
    return dict(sorted(cameras.items()))


def _unnamed(index: int) -> str:
    """Returns a name for a camera that has none. It is text, since it is stored like a maker's name."""
    return str(Message("source.unnamed_camera", "Camera {index}", index=index))


def _opens(index: int) -> bool:
    capture = cv2.VideoCapture(index)
    try:
        return capture.isOpened()
    finally:
        capture.release()
