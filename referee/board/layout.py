"""How a board lies before the camera: who sits where, and which way each side moves."""

from dataclasses import dataclass

from referee.rules.cube import Player
from referee.rules.position import BAR
from referee.sighting import Seat


@dataclass(frozen=True, slots=True)
class Layout:
    light_ace_slot: int  # A corner: 0, 11, 12 or 23.

    def slot(self, player: Player, point: int) -> int:
        """The slot of a player's point, 1 to 24."""
        steps = (point if player is Player.LIGHT else BAR - point) - 1
        return (self.light_ace_slot + (steps if self.light_ace_slot in (0, 12) else -steps)) % 24

    def seat(self, player: Player) -> Seat:
        """Players sit at their own home boards."""
        return Seat.FAR if self.slot(player, 1) < 12 else Seat.NEAR

    def player(self, seat: Seat) -> Player:
        return Player.LIGHT if self.seat(Player.LIGHT) is seat else Player.DARK

    @property
    def near(self) -> Player:
        """Who sits at the near row."""
        return self.player(Seat.NEAR)

    @property
    def is_home_right(self) -> bool:
        """Whether the home boards are on the right of the picture."""
        return self.light_ace_slot in (11, 12)


LAYOUTS = tuple(map(Layout, (12, 23, 0, 11)))  # The first, Light near with home on the right, is the default.
