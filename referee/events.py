"""The library's name for the events: `from referee.events import Rolled`."""

from referee.record.events import *  # noqa: F403
