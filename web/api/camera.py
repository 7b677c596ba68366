"""The cameras, and what is seen in a frame."""

from msgspec import Struct

from referee.messages import Message
from referee.sighting import Lie


class FoundCameraJson(Struct):
    index: int
    name: str


class CamerasJson(Struct):
    cameras: list[FoundCameraJson]


class AdviceJson(Struct):
    """What a phone's owner should know about the view."""

    advice: tuple[Message, ...]


class SeenDieJson(Struct):
    x: int
    y: int
    edge: int
    value: int
    sure: bool
    lie: Lie


class SeenJson(Struct):
    """The header Tableside-Seen, in the frame's pixels."""

    size: tuple[int, int]
    corners: list[tuple[int, int]] | None
    dice: list[SeenDieJson]
