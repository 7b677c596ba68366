"""What all requests' bodies have in common, and the types of their fields."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from referee.messages import Message
from web.errors import MalformedRequestError

Whole = Annotated[int, Meta(ge=0, lt=10**9)]
Signed = Annotated[int, Meta(gt=-(10**9), lt=10**9)]  # For a number whose range the referee checks.
WholePair = tuple[Whole, Whole]
ShortText = Annotated[str, Meta(max_length=2000)]
_Pixels = Annotated[float, Meta(gt=-1e6, lt=1e6)]
CornersPx = Annotated[list[tuple[_Pixels, _Pixels]], Meta(min_length=4, max_length=4)]


@dataclass(frozen=True, slots=True)
class SizeLimit:
    """The limit on a body that is not JSON, as in `Annotated[bytes, SizeLimit(1000)]`."""

    most_bytes: int


class RequestBody(Struct, kw_only=True):
    """Unknown keys are ignored, and each text is made one line with single spaces."""

    most_bytes: ClassVar[int] = 16_000

    def __post_init__(self) -> None:
        for name, value in structs.asdict(self).items():
            if type(value) is str:
                setattr(self, name, _one_line(name, value))
            elif type(value) is tuple and all(type(each) is str for each in value):
                setattr(self, name, tuple(_one_line(name, each) for each in value))


def _one_line(name: str, text: str) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        raise MalformedRequestError(
            Message("request.unprintable", "{field} holds a character that cannot be shown.", field=name)
        )
    return line
