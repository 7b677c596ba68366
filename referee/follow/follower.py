"""Turns sightings into a match's events."""

from referee.follow import _game_ends
from referee.follow._board import BoardView, best_layout
from referee.follow._hands_free import HandsFree
from referee.follow._rolls import TappedPlays, log_throw
from referee.follow._sheet import Sheet
from referee.follow.throw_finder import Throw, Throws
from referee.record.events import Mode
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Sighting

_LAYOUT_S = 0.3  # How long the checkers must have read the same to teach the layout.
_KNOWN_POSITION = 20.0  # The misfit within which a position other than the start may teach it.
_MOST_HIDDEN = 6
_BETWEEN_GAMES_S = 20.0  # With no checkers to go by, a game may be starting after this long with no throw.


class Follower:
    """Give it every sighting of one source in order, each with the match as it then stands.

    All that it must not forget is in the match, so a new follower can take over at any moment, and
    people may tap, correct and undo between frames.
    """

    def __init__(self) -> None:
        self._begin(Match())

    def _begin(self, match: Match) -> None:
        self._sheet = Sheet(match)
        self._throws = Throws()
        self._view = BoardView()
        self._tapped = TappedPlays(self._sheet)
        self._hands_free: HandsFree | None = None
        self._looked = 0
        self._set_up: bool | None = None  # Whether the checkers were last seen in the starting position.
        self._last_roll_t: float | None = None

    def see(self, sighting: Sighting, match: Match) -> Match:
        """The match with the events that this frame shows; the very same object if there are none."""
        if sighting.t < self._sheet.t:
            self._begin(match)
        self._take(match)
        self._sheet.t = sighting.t
        self._view.see(sighting)
        opening = self._may_be_opening()
        throw = self._throws.see(sighting, opening)
        if throw or self._view.steady_s >= _LAYOUT_S:
            self._learn_layout(sighting)
        mode = match.settings.mode
        if mode is Mode.HANDS_FREE and sighting.corners and self._hands_free is None:
            self._hands_free = HandsFree(self._sheet, self._view)
        # Until a board has been seen, as with a dice tray, hands-free play can only give the rolls.
        if mode is Mode.HANDS_FREE and self._hands_free:
            self._hands_free.step(sighting, throw if sighting.corners else None)
        else:
            self._hands_free = None
            self._dice_only(throw, opening)
        return self._sheet.match

    def finish(self, match: Match) -> Match:
        """The footage has ended: record what was still being waited on."""
        self._take(match)
        if self._hands_free:
            self._hands_free.finish()
        else:
            self._dice_only(self._throws.finish(), opening=False)
        return self._sheet.match

    def _take(self, match: Match) -> None:
        sheet = self._sheet
        if match is sheet.match:
            return
        changed, sheet.match = match.events != sheet.match.events, match
        if changed and self._hands_free:
            self._hands_free.resume()

    def _dice_only(self, throw: Throw | None, opening: bool) -> None:
        if self._sheet.match.settings.mode is not Mode.ROLLS_ONLY:
            self._tapped.step(throw)
        elif throw:
            log_throw(self._sheet, throw, opening)
            values = {die.value for die in throw.dice}
            if not opening or (len(values) > 1 and not self._sheet.match.throws[-1].is_invalid):
                self._last_roll_t = throw.t

    def _may_be_opening(self) -> bool:
        match = self._sheet.match
        if match.settings.mode is not Mode.ROLLS_ONLY:
            return match.game is None or all(t.roll and t.play_id is None for t in match.game.turns[:1])
        if self._last_roll_t is None:
            return True
        return self._sheet.t - self._last_roll_t > _BETWEEN_GAMES_S if self._set_up is None else self._set_up

    def _learn_layout(self, sighting: Sighting) -> None:
        sheet, view = self._sheet, self._view
        if view.changes == self._looked or view.hidden > _MOST_HIDDEN:
            return
        self._looked, reading = view.changes, view.reading()
        if sheet.match.on_turn is None:
            self._set_up = _game_ends.is_set_up(reading)
            if layout := _game_ends.start_layout(reading):
                sheet.seat(layout, sighting.colours)
        elif sheet.match.seated is None:
            cost, layout = best_layout(reading, sheet.match.seen_by(Player.LIGHT))
            if cost < _KNOWN_POSITION:
                sheet.seat(layout, sighting.colours)
