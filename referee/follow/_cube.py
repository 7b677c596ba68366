"""Follows the doubling cube by where it stands. Its value is derived, never read."""

from enum import Enum, auto

from referee.follow._sheet import Sheet
from referee.record import events as ev
from referee.record.games import Game, Phase, Turn, TurnKind
from referee.rules.cube import Player
from referee.sighting import Seat, Sighting, Xy

_STEADY_S = 0.7  # A cube in a passing hand, or one misreading, lasts less.
_LOST_S = 4.0  # Of plain views without the cube.
_MIDDLE = 0.2  # How far from half way down the board still counts as the middle.
_BAR = 0.05  # Half the bar's width, as a share of the board's.
_RIM = 0.05  # From a low camera, a cube on the near rim seems to stand this far in.


class _Spot(Enum):
    MIDDLE = auto()
    OFFERED = auto()  # On the felt.


_Place = _Spot | Seat


def _place(cube: Xy) -> _Place:
    across, down = cube
    if _BAR < abs(across - 0.5) < 0.5 - _RIM and abs(down - 0.5) < 0.5 - _RIM:
        return _Spot.OFFERED
    return _Spot.MIDDLE if abs(down - 0.5) < _MIDDLE else Seat.FAR if down < 0.5 else Seat.NEAR


class CubeWatch:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._glimpse: tuple[_Place, float] | None = None  # Where it seems to be, and since when.
        self._place: _Place | None = None  # Where it last stood steadily.
        self._recorded: _Place | None = None  # The place that the record accounts for.
        self._offer: tuple[int, _Place | None] | None = (
            None  # A double of ours, and where the cube was before.
        )
        self._unseen_s = self._t = 0.0
        self._seen_in_game = self._asked_in_game = 0

    def see(self, sighting: Sighting) -> None:
        elapsed, self._t = min(sighting.t - self._t, 1.0), sighting.t
        if sighting.cube is None:
            self._unseen_s += elapsed * (sighting.checkers is not None and not sighting.hand)
            return
        place = _place(sighting.cube)
        if self._glimpse is None or self._glimpse[0] is not place:
            self._glimpse = (place, sighting.t)
        elif sighting.t - self._glimpse[1] >= _STEADY_S:
            self._place, self._unseen_s = place, 0.0
            match = self._sheet.match
            self._seen_in_game = len(match.games)
            # A cube left over from the last game means nothing until it is moved.
            if match.on_turn is None or self._recorded is None:
                self._recorded = place

    @property
    def has_moved(self) -> bool:
        return self._place is not self._recorded

    def follow(self) -> None:
        """Between turns, with the checkers as recorded: note a double or a take."""
        sheet, match, place = self._sheet, self._sheet.match, self._place
        if not self.has_moved or match.on_turn is None or not match.settings.rules.cube:
            return
        holder = sheet.layout.player(place) if isinstance(place, Seat) else None
        if match.offer:
            if holder is match.offer.player.other:
                sheet.add(ev.Took(holder))
                self._recorded = place
        elif match.phase is Phase.TO_ROLL and (
            place is _Spot.OFFERED
            or (holder is match.on_turn.other and holder is not match.stakes.cube.owner)
        ):
            ruling = match.may_double(match.on_turn)
            if ruling.allowed:
                self._offer = (sheet.add(ev.Doubled(match.on_turn)), self._recorded)
            else:
                sheet.add(ev.Noted(f"{sheet.name(match.on_turn)} may not double. {ruling.sentence}"))
            self._recorded = place

    def before_roll(self) -> None:
        """Play goes on, so whatever happened to the cube is over."""
        self.follow()
        sheet, match, place = self._sheet, self._sheet.match, self._place
        if match.game is None or not match.stakes.has_cube:
            return
        lost = self._unseen_s > _LOST_S and self._seen_in_game == match.game.number
        if match.offer:
            if self._offer and self._offer == (match.offer.id, place) and not lost:
                sheet.withdraw(match.offer.id)  # It is back where it was.
            else:
                sheet.add(ev.Took(match.offer.player.other))
            self._asked_in_game = match.game.number if lost else self._asked_in_game
        elif self.has_moved and isinstance(place, Seat):
            taker = sheet.layout.player(place)
            if taker is not match.stakes.cube.owner and (
                changes := self._doubled_by(match.game, taker.other)
            ):
                sheet.add(ev.Corrected(changes))
        elif lost and self._asked_in_game != match.game.number:
            self._ask(match.game, "The cube has gone out of view. Was it turned?")
        self._recorded = place

    def after_game(self, game: Game) -> None:
        """Ask about a game that was played out with the cube never in view, nor entered by hand."""
        unknown = game.number not in (self._seen_in_game, self._asked_in_game)
        if unknown and not any(turn.kind is TurnKind.DOUBLE for turn in game.turns):
            self._ask(game, f"The cube was not in view in game {game.number}. Was it turned?")

    def _ask(self, game: Game, text: str) -> None:
        sheet = self._sheet
        choices = [
            ev.Choice(f"{sheet.name(player)} doubled and {sheet.name(player.other)} took", changes)
            for player in Player
            if (changes := self._doubled_by(game, player))
        ]
        if choices:
            self._asked_in_game = game.number
            # It is about itself, so that no correction to a turn closes it.
            sheet.ask(len(sheet.match.events), text, ev.Choice("No"), *choices)

    def _doubled_by(self, game: Game, player: Player) -> ev.Replacements:
        """A double and its take, put before the player's latest roll; empty if there could be none."""
        turn = next((turn for turn in reversed(game.turns[1:]) if _is_roll_of(turn, player)), None)
        if turn is None or turn.stakes.cube != game.stakes.cube or not turn.stakes.may_double(player).allowed:
            return {}
        *earlier, rolled = self._sheet.match.standing(turn.id)
        return {turn.id: (*earlier, ev.Doubled(player, t=turn.t), ev.Took(player.other, t=turn.t), rolled)}


def _is_roll_of(turn: Turn, player: Player) -> bool:
    return turn.kind is TurnKind.PLAY and turn.player is player
