"""What doubles and their answers do to a match's state."""

from referee import events as ev
from referee.messages import Message, joined
from referee.record.fold.turns import GAME_OVER, TurnFold
from referee.record.games import Ending, FlagKind, TurnKind
from referee.rules.books import Topic, rule_behind
from referee.rules.cube import Win
from referee.rules.disputes import ALREADY_THROWN

_CubeAction = ev.Doubled | ev.Took | ev.Passed | ev.Beavered
_TOO_LATE = Message("flag.double_too_late", "It is too late: a double comes before the roll.")


class CubeFold(TurnFold):
    """The part of the fold that handles cube actions."""

    def _doubled(self, event: ev.Doubled) -> None:
        if event.early and self.roll:
            return self._hold(event)
        if not self.under_way:
            is_late = event.kept and not self.in_game
            too_soon = Message("flag.double_too_soon", "There is no doubling before the opening roll.")
            return self._out_of_place(TurnKind.DOUBLE, event, GAME_OVER if is_late else too_soon)
        if self.offer:
            return self._out_of_place(TurnKind.DOUBLE, event, self._unanswered(self.offer.player))
        if self.roll and self.player is event.player:
            return self._out_of_place(TurnKind.DOUBLE, event, _TOO_LATE)
        rules, ruling = self.settings.rules, self.stakes.may_double(event.player)
        if rules.early_doubles_stand and not event.kept and self.is_premature(event.player):
            return self._doubled_early(event)
        has_thrown = self._has_thrown and self._due() is event.player
        due = self._claim_turn(event.player, event)
        if not ruling.allowed and self.games[-1].counts:
            self._flag(FlagKind.CUBE, ruling.message)
        elif has_thrown and not rules.double_after_throw:
            self._flag(FlagKind.CUBE, joined(ALREADY_THROWN, rule_behind(Topic.DOUBLE_AFTER_THROW, rules)))
        self._close_call()
        offered = 2 * self.stakes.cube.value
        self.offer = self._add(TurnKind.DOUBLE, event.player, event, cube_value=offered, due=due)
        return None

    def _doubled_early(self, event: ev.Doubled) -> None:
        if self.early:
            is_twice = isinstance(self.early[1], ev.Doubled)
            self._stray(FlagKind.CUBE, self._unanswered(event.player) if is_twice else _TOO_LATE)
        else:
            self._hold(event)

    def _release(self, event_id: int, event: ev.Rolled | ev.Doubled) -> None:
        super()._release(event_id, event)
        if isinstance(event, ev.Doubled):
            call = self.call
            self._doubled(event)
            self.call = call  # The double came before the play, so only its answer closes the call.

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
            self._close_call()
            return True
        name = self._name(event.player)
        if self.early and isinstance(self.early[1], ev.Doubled) and self.player is event.player:
            first = Message("flag.play_before_answer", "{player} plays first, and then answers.", player=name)
            self._out_of_place(kind, event, first)
            return False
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
