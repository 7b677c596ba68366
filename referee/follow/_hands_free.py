"""The mode in which the camera follows everything: the order in which its parts get their say."""

from referee.follow import _dice, _game_ends
from referee.follow._board import UNSEEN, BoardView
from referee.follow._cube import CubeWatch
from referee.follow._ledger import Ledger
from referee.follow._recovery import Disagreement, catch_up, join_game
from referee.follow._search import EXPLAINED
from referee.follow._sheet import Sheet
from referee.follow._turns import Turns
from referee.follow.throw_finder import Throw
from referee.record import events as ev
from referee.record.games import Ending, Phase
from referee.rules.cube import Player
from referee.sighting import Sighting

# How long the checkers must have read the same before the board is taken
_SET_UP_S = 1.0  # as set up for another game,
_SWEPT_S = 3.0  # as cleared away, or as wrongly set up.
_MOST_HIDDEN = 4
_LANDING_S = 1.0  # A point covered this recently still reads as it did before the throw.


class HandsFree:
    def __init__(self, sheet: Sheet, view: BoardView) -> None:
        self._sheet, self._view = sheet, view
        self._ledger = Ledger(sheet)
        self._turns = Turns(sheet, view, self._ledger)
        self._cube = CubeWatch(sheet)
        self._disagreement = Disagreement()
        self._looked: tuple[int, bool] | None = None
        self._set_up_fault: str | None = None
        self._game = sheet.match.game
        self._first_throw = True
        self.resume()

    def resume(self) -> None:
        """Go on from a record that someone else has added to."""
        self._turns.restart(self._ledger.past.reading)
        self._game = self._sheet.match.game

    def step(self, sighting: Sighting, throw: Throw | None) -> None:
        sheet, view = self._sheet, self._view
        # A match is over for good, unless its last result is only a guess.
        if (
            sheet.match.phase is Phase.OVER
            and not sheet.match.illegal_play
            and not self._result_is_in_doubt()
        ):
            return
        self._cube.see(sighting)
        if throw:
            self._thrown(throw)
        else:
            self._turns.watch()
            if self._cube.has_moved and self._turns.between_turns and self._is_as_recorded():
                self._cube.follow()
            look = (view.changes, view.steady_s >= _SWEPT_S)
            if view.steady_s >= _SET_UP_S and look != self._looked and view.hidden <= _MOST_HIDDEN:
                self._looked = look
                self._look_at_the_whole(long_steady=look[1])
        self._notice_game_end()

    def finish(self) -> None:
        self._look_at_the_whole(long_steady=True, at_the_end=True)
        self._turns.close(None, None)
        self._notice_game_end()

    def _result_is_in_doubt(self) -> bool:
        match = self._sheet.match
        ends = {game.end_id for game in match.games}
        return any(question.event.about in ends for question in match.questions)

    def _is_as_recorded(self) -> bool:
        past = self._ledger.past
        return (
            past.fit(self._view.reading(), self._sheet.layout, Player.LIGHT).cost(past.lines[0].board)
            < EXPLAINED
        )

    def _look_at_the_whole(self, long_steady: bool, at_the_end: bool = False) -> None:
        sheet, reading = self._sheet, self._view.reading()
        game = sheet.match.game
        if self._view.hidden > _MOST_HIDDEN:
            return
        if game and sheet.match.on_turn is not None:
            swept = long_steady and _game_ends.is_swept(sheet, reading, at_the_end)
            if swept or _game_ends.is_set_up_again(sheet, reading, game):
                self._turns.close_before_sweep()
                _game_ends.end_game(sheet)
                self._turns.restart(UNSEEN)
        elif long_steady and not at_the_end and _game_ends.start_layout(reading):
            fault = _game_ends.wrong_set_up(sheet, reading)
            if fault != self._set_up_fault:
                sheet.add(ev.Noted(fault or "The set-up is right now."))
            self._set_up_fault = fault

    def _thrown(self, throw: Throw) -> None:
        sheet, turns = self._sheet, self._turns
        self._look_at_the_whole(long_steady=False)
        thrower = _dice.named_by_half(sheet, throw)
        first, self._first_throw = self._first_throw, False
        if turns.absorbs(throw, thrower) or (first and self._was_played(throw, thrower)):
            return
        if not turns.close(throw, thrower):
            return
        self._notice_game_end()
        reading = self._view.reading(throw.t - _LANDING_S)
        if sheet.match.on_turn is None:
            if sheet.match.phase is Phase.OVER and not self._result_is_in_doubt():
                return
            self._set_up_fault = None
            turns.restart(UNSEEN)
            readable = reading.count(None) <= _MOST_HIDDEN
            if (
                readable
                and not _game_ends.start_layout(reading)
                and (thrower is not None or sheet.match.games)
            ):
                if len(throw.dice) < 2 or not join_game(sheet, reading, throw):
                    return
                thrower = _dice.named_by_half(sheet, throw)
                turns.restart(reading)
        self._cube.follow()
        if len(throw.dice) > 1 and (
            catch_up(sheet, self._ledger, reading, self._view.reading(), throw, thrower)
            or self._disagreement.settle(sheet, reading)
        ):
            turns.restart(reading)
            thrower = _dice.named_by_half(sheet, throw)
            if sheet.match.on_turn is None:
                return
        if sheet.match.on_turn is None:
            turns.restart(reading)
        self._cube.before_roll()
        if sheet.match.roll is None or len(throw.dice) > 1:
            turns.open(throw, thrower)

    def _was_played(self, throw: Throw, thrower: Player | None) -> bool:
        """Whether the dice found lying at the start are those of the last turn on record."""
        game = self._sheet.match.game
        if game is None or not game.turns or self._sheet.match.roll:
            return False
        last = game.turns[-1]
        return thrower is not last.player.other and next(iter(_dice.roll_costs(throw))) == last.roll

    def _notice_game_end(self) -> None:
        match, was = self._sheet.match, self._game
        self._game = match.game
        if was and match.game is None and len(match.games) == was.number:
            result = match.games[-1].result
            if result and result.ending is Ending.BORNE_OFF:
                self._cube.after_game(match.games[-1])
