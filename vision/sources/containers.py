"""What a video file says of itself and OpenCV does not pass on: whether it is whole, and when it was made."""

import struct
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import IO

_MATROSKA = bytes.fromhex("1a45dfa3")
_PACKETS = (
    (188, 0),
    (192, 4),
)  # Of an MPEG transport stream and of an MTS: the size, and the sync byte's place.
_SYNC = b"GGG"  # Of three packets.
_MP4_EPOCH_S = -2_082_844_800  # 1904.


class Container(Enum):
    WHOLE_MP4 = auto()
    WHOLE_STREAM = auto()  # Matroska or a transport stream. It has one length for picture and sound.
    CUT_STREAM = auto()  # A transport stream that ends within a packet.
    OTHER = auto()


def container_of(path: Path) -> Container:
    end = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(1024)
        if head.startswith(_MATROSKA):
            segment_end = _element_end(head, _element_end(head, 0))
            return Container.WHOLE_STREAM if segment_end <= end else Container.OTHER
        for size, sync in _PACKETS:
            if head[sync::size].startswith(_SYNC):
                return Container.CUT_STREAM if end % size else Container.WHOLE_STREAM
        is_whole = any(box_end == end for _, _, box_end in _boxes(file, 0, end))
    return Container.WHOLE_MP4 if is_whole else Container.OTHER


def recorded_at(path: Path) -> float | None:
    """When an MP4 or MOV was made, in seconds since 1970. Some cameras give its start, and some its end."""
    with path.open("rb") as file:
        first, end = 0, path.stat().st_size
        for wanted in (b"moov", b"mvhd"):
            if (box := next((box for box in _boxes(file, first, end) if box[0] == wanted), None)) is None:
                return None
            _, first, end = box
        file.seek(first)
        head = file.read(12).ljust(12, b"\0")
    made = int.from_bytes(head[4:12] if head[0] else head[4:8]) + _MP4_EPOCH_S
    return float(made) if made > 0 else None


def _boxes(file: IO[bytes], at: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """Each MP4 box's type, and where its content begins and ends."""
    while at < end:
        file.seek(at)
        size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        first, size = (at + 16, long_size) if size == 1 else (at + 8, size)
        if not size:
            return
        at += size
        yield kind, first, at


def _element_end(head: bytes, at: int) -> int:
    """Where a top-level Matroska element ends. One of unknown size ends beyond any file."""
    size_at = at + len(_MATROSKA)
    width = 9 - int.from_bytes(head[size_at : size_at + 1]).bit_length()
    return size_at + width + int.from_bytes(head[size_at : size_at + width]) % (1 << 7 * width)
