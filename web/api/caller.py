"""A page that offers to speak for its table, and what it is given to say."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from referee.messages import Message
from web.api.body import RequestBody

# "play" is all that is no call or question: rolls, the cube, results, the score and decisions.
AnnouncementKind = Literal["call", "play", "question"]


class VoiceRequest(RequestBody, kw_only=True):
    """`page` is a name that the page made up. With `says` at "nothing", it takes its leave."""

    page: Annotated[str, Meta(min_length=1, max_length=64)]
    says: Literal["nothing", "calls", "everything"]
    is_filming: bool = False
    is_hidden: bool = False


class AnnouncementJson(Struct):
    key: str
    kind: AnnouncementKind
    text: Message


class CallerJson(Struct):
    """`say` is all that was given to this page and still holds, the most urgent first. Each is said once."""

    is_speaker: bool
    say: list[AnnouncementJson]
