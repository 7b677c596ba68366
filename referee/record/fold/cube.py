"""What doubles and their answers do to a match's state."""

from referee import events as ev
from referee.messages import Message
from referee.record.fold.turns import GAME_OVER, TurnFold
from referee.record.games import Ending, FlagKind, TurnKind
from referee.rules.cube import Win

_CubeAction = ev.Doubled | ev.Took | ev.Passed | ev.Beavered


class CubeFold(TurnFold):
    """The part of the fold that handles cube actions."""

    def _doubled(self, event: ev.Doubled) -> None:
        if not self.under_way:
            is_late = event.kept and not self.in_game
            too_soon = Message("flag.double_too_soon", "There is no doubling before the opening roll.")
            return self._out_of_place(TurnKind.DOUBLE, event, GAME_OVER if is_late else too_soon)
        if self.offer:
            return self._out_of_place(TurnKind.DOUBLE, event, self._unanswered(self.offer))
        if self.roll and self.player is event.player:
            too_late = Message("flag.double_too_late", "It is too late: a double comes before the roll.")
            return self._out_of_place(TurnKind.DOUBLE, event, too_late)
        due = self._claim_turn(event.player, event)
        ruling = self.stakes.may_double(event.player)
        if not ruling.allowed and self.games[-1].counts:
            self._flag(FlagKind.CUBE, ruling.message)
        self._close_call()
        offered = 2 * self.stakes.cube.value
        self.offer = self._add(TurnKind.DOUBLE, event.player, event, cube_value=offered, due=due)
        return None

    def _out_of_place(self, kind: TurnKind, event: _CubeAction, message: Message) -> None:
        """The action has no effect. If it was a turn before an edit, it keeps its line on the sheet."""
        if not (event.kept and self.games):
            return self._stray(FlagKind.CUBE, message)
        game = self.games[-1]
        if self.in_game:
            self._flag(FlagKind.CUBE, message, len(game.turns) + 1)
        else:
            self._flag_game_over()
        self._add(
            kind,
            event.player,
            event,
            cube_value=None if kind is TurnKind.PASS else 2 * game.stakes.cube.value,
        )
        return None

    def _is_answer(self, kind: TurnKind, event: _CubeAction) -> bool:
        if self.offer and self.offer.player is event.player.other:
            return True
        name = self._name(event.player)
        self._out_of_place(
            kind, event, Message("flag.not_doubled", "{player} has not been doubled.", player=name)
        )
        return False

    def _took(self, event: ev.Took) -> None:
        is_own_beaver = (
            self.offer and self.offer.kind is TurnKind.BEAVER and self.offer.player is event.player
        )
        if is_own_beaver and not event.kept:
            return  # Some files follow a beaver with its own take.
        if self._is_answer(TurnKind.TAKE, event):
            self._add(TurnKind.TAKE, event.player, event, cube_value=2 * self.stakes.cube.value)
            self._accept()

    def _passed(self, event: ev.Passed) -> None:
        if self._is_answer(TurnKind.PASS, event):
            self._add(TurnKind.PASS, event.player, event)
            self._win(event.player.other, Win.SINGLE, Ending.PASSED)

    def _beavered(self, event: ev.Beavered) -> None:
        if not self._is_answer(TurnKind.BEAVER, event):
            return
        if self.settings.length or not self.settings.rules.beavers:
            self._flag(
                FlagKind.CUBE,
                Message("flag.no_beavers", "Beavers are not allowed here: the answer is to take or pass."),
            )
        elif self.offer and self.offer.kind is TurnKind.BEAVER:
            self._flag(
                FlagKind.CUBE,
                Message(
                    "flag.beaver_redoubled", "A beaver is taken or passed; it cannot be redoubled at once."
                ),
            )
        self._accept()
        self.offer = self._add(TurnKind.BEAVER, event.player, event, cube_value=2 * self.stakes.cube.value)
