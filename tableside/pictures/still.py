"""The pictures that are kept: the board, cut out of a frame, with notes of what was seen in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

import cv2
import msgspec
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from referee.board.slots import SlotReading, read
from referee.sighting import DieSighting, Lie, Sighting, Xy
from vision.checkers.places import Places
from vision.geometry import WIDTH, BoardView
from vision.sources.photos import shrunk

_MARGIN = 0.14  # Of the playing surface's size, on each side: room for the rim, the trays and the cube.
_CLOSE_UP_EDGES = 3.5  # A close-up's width in dice: enough to see what a die leans on.
_MOST_CLOSE_UPS = 4
_PHOTO = (860, 72)  # The board's longest side in pixels, and the JPEG's quality.
_THUMBNAIL = (520, 55)


class PicturedDie(NamedTuple):
    x: float
    y: float
    edge: float
    flat: float  # The chance that it lies flat on the felt.
    on_felt: bool


class PictureNotes(msgspec.Struct, frozen=True):
    """What was seen in a picture, in the camera's pixels. It is kept in the JPEG's comment.

    Marks are drawn only when a picture is shown, so that they follow the record through its corrections,
    and a silent match has none.
    """

    t: float
    at: float | None  # In seconds since 1970; None for recorded footage.
    box: tuple[int, int, int, int]  # What was cut out: left, top, right, bottom.
    scale: float
    size_px: tuple[int, int]
    board: Sequence[float] | None  # The corners, then the bar's width and the margin as shares.
    counts: SlotReading
    checkers_px: Sequence[Sequence[Xy]]
    dice: Sequence[PicturedDie]  # In the order of their close-ups.
    cube: Xy | None


@dataclass(frozen=True, slots=True)
class Still:
    jpeg: bytes
    notes: PictureNotes

    @classmethod
    def of(cls, jpeg: bytes | None) -> "Still | None":
        """None for a picture with no notes, such as the first release kept."""
        try:
            with Image.open(BytesIO(jpeg or b""), formats=["JPEG"]) as picture:
                # Not strict: a whole number may have been written as 3.0.
                notes = msgspec.json.decode(picture.info["comment"], type=PictureNotes, strict=False)
                return cls(jpeg or b"", notes)
        except (OSError, KeyError, UnicodeError, msgspec.DecodeError):
            return None

    @property
    def dice(self) -> Sequence[PicturedDie]:
        return self.notes.dice

    @property
    def board_width(self) -> int:
        """In its own pixels. Any close-ups lie to the right of that."""
        return max(1, round((self.notes.box[2] - self.notes.box[0]) * self.notes.scale))

    @property
    def places(self) -> Places | None:
        if (board := self.notes.board) is None:
            return None
        width, height = self.notes.size_px
        view = BoardView(np.reshape(board[:8], (4, 2)), (width, height), board[8], board[9])
        return Places(view, self.notes.checkers_px)

    def later(self, by_s: float) -> "Still":
        """The same picture at another time. Only its comment is written anew."""
        notes = msgspec.structs.replace(self.notes, t=round(self.notes.t + by_s, 3))
        with Image.open(BytesIO(self.jpeg), formats=["JPEG"]) as picture:
            comments = (picture.info["comment"], msgspec.json.encode(notes))
        old, new = (
            (len(each) + 2).to_bytes(2) + each for each in comments
        )  # A segment starts with its size.
        return Still(self.jpeg.replace(old, new, 1), notes)

    def unlike(self, counts: Sequence[int]) -> float:
        """How badly it shows a position. A hidden place is less wrong than one that shows something else."""
        pairs = zip(self.notes.counts, counts, strict=True)
        return sum(0.3 if seen is None else float(seen != count) for seen, count in pairs)


def photograph(image: MatLike, sighting: Sighting, places: Places | None, at: float | None = None) -> Still:
    """The board with a close-up of each die beside it, since a die is a few pixels on a phone's screen."""
    dice = _dice(sighting)
    board, notes = _cut_out(image, sighting, places, at, _PHOTO[0])
    if dice and notes.board:
        side = len(board) // max(2, len(dice))
        column = np.zeros((len(board), side, 3), np.uint8)
        for row, die in enumerate(dice):
            column[row * side : (row + 1) * side] = _close_up(image, die, side)
        board = cv2.hconcat([board, column])
    return _packed(board, notes, _PHOTO[1])


def thumbnail(image: MatLike, sighting: Sighting, places: Places | None, at: float | None = None) -> Still:
    return _packed(*_cut_out(image, sighting, places, at, _THUMBNAIL[0]), _THUMBNAIL[1])


def board_box(sighting: Sighting) -> tuple[int, int, int, int] | None:
    """The part of the picture that holds the board, its trays and the dice."""
    if sighting.corners is None:
        return None
    margin = _MARGIN * np.ptp(sighting.corners, axis=0)
    spots = np.array([*(sighting.corners - margin), *(sighting.corners + margin)])
    for die in sighting.dice:
        spots = np.vstack([spots, np.add.outer([-2 * die.edge_px, 2 * die.edge_px], die.centre_px)])
    left, top = np.clip(spots.min(0), 0, sighting.size_px).astype(int).tolist()
    right, bottom = np.clip(spots.max(0), 0, sighting.size_px).astype(int).tolist()
    # Corners may have been given for some other picture.
    return (left, top, right, bottom) if min(right - left, bottom - top) >= 4 * _MOST_CLOSE_UPS else None


def _dice(sighting: Sighting) -> list[DieSighting]:
    return sorted(sighting.dice, key=lambda die: die.half is None)[:_MOST_CLOSE_UPS]


def _cut_out(
    image: MatLike, sighting: Sighting, places: Places | None, at: float | None, longest_px: int
) -> tuple[MatLike, PictureNotes]:
    size = (image.shape[1], image.shape[0])
    box = board_box(sighting) if size == sighting.size_px else None
    left, top, right, bottom = box or (0, 0, *size)
    part, scale = (
        image[top:bottom, left:right],
        min(1.0, round(longest_px / max(right - left, bottom - top), 5)),
    )
    if scale < 1:
        part = shrunk(part, scale)
    board = None
    if box and places:
        view = places.view
        board = [
            *view.corners.ravel().round(1).tolist(),
            round(view.bar / WIDTH, 4),
            round(view.margin / WIDTH, 4),
        ]
    dice = [
        PicturedDie(
            round(die.centre_px[0], 1),
            round(die.centre_px[1], 1),
            round(die.edge_px, 1),
            round(die.lies.get(Lie.FLAT, 0), 2),
            die.half is not None,
        )
        for die in _dice(sighting)
    ]
    notes = PictureNotes(
        round(sighting.t, 3),
        at and round(at, 1),
        (left, top, right, bottom),
        scale,
        size,
        board,
        read(sighting.checkers),
        places.checkers_px if places else (),
        dice,
        sighting.cube,
    )
    return part, notes


def _packed(image: MatLike, notes: PictureNotes, quality: int) -> Still:
    """Encodes the picture with its notes, by Pillow since OpenCV writes no comment."""
    file, comment = BytesIO(), msgspec.json.encode(notes, enc_hook=float)  # The hook is for NumPy's numbers.
    pixels = cv2.cvtColor(image, cv2.COLOR_BGR2RGBA)  # As Pillow lays them out, so that it need not.
    picture = Image.frombuffer("RGBX", image.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
    picture.save(file, "JPEG", quality=quality, comment=comment)
    return Still(file.getvalue(), notes)


def _close_up(image: MatLike, die: DieSighting, side: int) -> MatLike:
    span = max(1, round(_CLOSE_UP_EDGES * die.edge_px))
    patch = cv2.resize(
        cv2.getRectSubPix(image, (span, span), die.centre_px), (side, side), interpolation=cv2.INTER_CUBIC
    )
    return cv2.rectangle(patch, (0, 0), (side - 1, side - 1), (255, 255, 255), 3)
