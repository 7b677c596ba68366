"""The director's decisions, and the players' call for the director."""

from msgspec import Struct

from referee.messages import Message
from referee.rules.cube import Player


class DecisionJson(Struct):
    """`text` says who decided what, and why. On the score sheet it comes `after` that entry, or first."""

    id: int
    action: str
    text: Message
    after: str | None
    at: int | None
    is_news: bool  # The table still shows it.


class SummonsJson(Struct):
    """`entry` is the key of the turn or throw in dispute."""

    id: int
    player: Player | None
    entry: str | None
    at: int | None
