"""The board as a match's record has it."""

from referee.board.layout import Layout
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.position import Position


def position_now(match: Match) -> Position:
    """Seen from Light. Between games it is the next one's start."""
    return Position.start() if match.on_turn is None else match.seen_by(Player.LIGHT)


def layout_of(match: Match) -> Layout | None:
    return Layout(match.seated.light_ace_slot) if match.seated else None
