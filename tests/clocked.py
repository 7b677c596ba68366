"""A time of day that tests set, and a clocked match that is played by it."""

from referee.events import Settings
from referee.record.clock import entries
from referee.record.clock.timekeeper import keep_time
from referee.record.match import Match
from referee.rules.time_control import TimeControl

NOON_MS = 1_800_000_000_000


class Wall:
    """Stands in for `wall.now_ms`."""

    def __init__(self):
        self.ms = NOON_MS

    def __call__(self):
        return self.ms

    def wait(self, seconds):
        self.ms += round(1000 * seconds)


class Clocked(Wall):
    """Each change goes through the timekeeper, as at a table."""

    def __init__(self, control=None, **settings):
        super().__init__()
        clock = control or TimeControl(delay_s=10, reserve_s=60)
        self.match = Match(Settings(**{"length": 5, "clock": clock, **settings}))

    def become(self, match):
        self.match = keep_time(self.match, match, self.ms)

    def enter(self, *events):
        for event in events:
            self.become(self.match.enter(event))

    def do(self, entry, *arguments, **made):
        self.become(entry(self.match, *arguments, entries.Made(self.ms, **made)))

    def press(self, player, after_s=0, **made):
        self.wait(after_s)
        self.do(entries.press, player, **made)

    @property
    def clock(self):
        return self.match.clock.at(self.ms)

    @property
    def reading(self):
        """Each reserve, the delay that is left, and whose time is running."""
        clock = self.clock
        return *(ms / 1000 for ms in clock.left_ms), clock.delay_left_ms / 1000, clock.running
