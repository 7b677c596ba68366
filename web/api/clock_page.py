"""What the clock's page is given."""

from msgspec import Struct

from referee.messages import Message
from web.api.board import ColoursJson
from web.api.clock import ClockJson
from web.api.match import StepJson


class ClockStepJson(Struct):
    """What `undo_clock` would take back, and the clock once it has."""

    id: int
    key: str
    clock_without: ClockJson


class ClockedMatchJson(Struct):
    """`clock` is as of its last event. `keys` are those of its latest, and `ending` is a result to undo."""

    id: int
    revision: int
    names: tuple[str, str]
    colours: ColoursJson | None
    score: tuple[int, int]
    length: int
    terms: tuple[Message, Message]
    headline: Message
    call: Message | None
    may_let_stand: bool
    lacks_result: bool
    worths: list[int]
    ending: StepJson | None
    clock: ClockJson
    keys: list[str]
    last_step: ClockStepJson | None
    delay_restarts: bool
    lifting_costs_delay: bool
    has_director: bool
    is_summoned: bool
    decision: Message | None  # The latest, while it is news.


class ClockPageJson(Struct):
    version: str
    match: ClockedMatchJson | None


class ServerTimeJson(Struct):
    """Milliseconds since 1970."""

    now_ms: int
