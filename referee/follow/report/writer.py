"""The match as the follower writes to it during one frame."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

from referee import events as ev
from referee.board.layout import LAYOUTS, Layout
from referee.messages import Message
from referee.record.match import Match
from referee.record.warnings import RecordWarning
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules, RollHalf
from referee.rules.throws import Reason
from referee.sighting import Colours

OF_A_READING = (ev.WarningCode.NOT_READ, ev.WarningCode.DAMAGED)  # Whoever reads the footage keeps these.
_HABIT = 3  # Calls in a row that were played through.


class MatchWriter:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.t = 0.0
        self._open_in: tuple[Match | None, dict[ev.WarningCode, RecordWarning]] = None, {}

    def add(self, event: ev.Event) -> int:
        """Record an event, timed now unless it says otherwise, and give its id."""
        event_id = len(self.match.events)
        self.match = self.match.add(event if event.t is not None else replace(event, t=self.t))
        return event_id

    def withdraw(self, *event_ids: int) -> None:
        self.add(ev.Undone(event_ids))

    def ask(self, about: int, question: Message, *choices: ev.Choice) -> int:
        return self.add(ev.Asked(question.text, choices, about))

    @property
    def open_warnings(self) -> dict[ev.WarningCode, RecordWarning]:
        """Those that are the follower's to close."""
        if self._open_in[0] is not self.match:
            ours = (w for w in self.match.warnings if w.until is None and w.code not in OF_A_READING)
            self._open_in = self.match, {each.code: each for each in ours}
        return self._open_in[1]

    def close_warning(self, code: ev.WarningCode, until: float) -> None:
        """End the warning, if it is open. One that ends where it began is withdrawn."""
        if warning := self.open_warnings.get(code):
            self.add(ev.Warned(code, max(until, warning.t), warning.about, warning.id, t=warning.t))

    def name(self, player: Player) -> str:
        return self.match.settings.names[player]

    @property
    def rules(self) -> HouseRules:
        """The house rules, less the one about halves once the players plainly do not keep it."""
        rules = self.match.settings.rules
        calls = (throw for throw in reversed(self.match.throws) if throw.event.reason is Reason.WRONG_SIDE)
        ignored = sum(throw.overruled for throw in islice(calls, _HABIT))
        return _either_half(rules) if ignored == _HABIT else rules

    @property
    def layout(self) -> Layout:
        seated = self.match.seated
        return Layout(seated.light_ace_slot) if seated else LAYOUTS[0]

    def seat(self, layout: Layout, colours: Colours | None) -> None:
        seated = self.match.seated
        if seated is None or layout != self.layout or (colours and not seated.colours):
            self.add(ev.Seated(layout.light_ace_slot, colours))


@lru_cache
def _either_half(rules: HouseRules) -> HouseRules:
    return replace(rules, roll_half=RollHalf.EITHER)
