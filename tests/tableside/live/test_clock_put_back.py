from referee import Player, Roll
from referee import events as ev
from referee.record import rewind
from tableside.live.live_match import LiveMatch
from tests.clocked import Clocked

LIGHT, DARK = Player


def test_putting_the_board_back_into_a_finished_match_starts_the_clock_again():
    table = Clocked(length=1)
    table.press(DARK)
    table.enter(ev.Rolled(LIGHT, Roll(3, 1)), ev.Resigned(DARK))
    live = LiveMatch(1, table.match, 0.0)

    live.play_on(rewind.take_back(table.match, table.match.games[0]))

    assert live.match.clock.running is LIGHT
