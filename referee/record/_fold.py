"""Applies events, one by one, to a match's state. What does not fit is flagged, never refused."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from zlib import crc32

from referee.record import events as ev
from referee.record._state import State
from referee.record.games import Ending, FlagKind, LoggedThrow, Turn, TurnKind, rule_on
from referee.rules.cube import Cube, Player, Win
from referee.rules.house_rules import CallWindow, IllegalPlays, PrematureRolls
from referee.rules.judge import judge, judge_result
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict


class Fold(State):
    def apply(self, event_id: int, event: ev.Event) -> None:
        self._id = event_id
        handler = _HANDLERS.get(type(event))
        if handler:
            handler(self, event)

    def judged(self, event: ev.Played) -> ev.Played:
        """The event with its result and legality filled in, for the state as it stands."""
        before = self.seen_by(event.player)
        if self.roll is None or self.player is not event.player:
            return event
        basis = crc32(bytes((*before.mover, *before.opponent, *self.roll.dice)))
        if event.basis == basis:
            return event
        # Moves carry over to a corrected position and a position does not, so moves come first.
        # But the last checker off stays off, or a correction would reopen a game long finished.
        ruling = None if event.play is None else rule_on(before, self.roll, event.play)
        if event.after and (
            ruling is None
            or ruling.position is None
            or (event.after.is_won and not ruling.position.is_won)
            or (event.basis is None and event.after != ruling.position)
        ):
            seen = judge_result(before, self.roll, event.after)
            return replace(event, play=event.play or seen.play, illegal=not seen.legal, basis=basis)
        ruling = ruling or judge(before, self.roll, Play())
        after = ruling.position or before
        return replace(event, play=ruling.play, after=after, illegal=not ruling.legal, basis=basis)

    def _position_set(self, event: ev.PositionSet) -> None:
        if not self.in_game:
            self._start_game()
        if event.cube:
            self._set_cube(event.cube)
        self._add(TurnKind.SET_UP, event.player, event, after=event.position)
        self.player, self.position = event.player, event.position
        self.roll = self.offer = self.early = None
        self._close_call()

    def _opening_tied(self, event: ev.OpeningTied) -> None:
        if self.under_way:
            return self._flag(FlagKind.ORDER, "The game has already begun.")
        self._start_game()
        game = self.games[-1]
        game.ties += 1
        stakes = game.stakes
        if not stakes.length and stakes.has_cube and game.ties <= stakes.rules.automatic_doubles:
            self._set_cube(Cube(2 * stakes.cube.value))
        sentence = f"Both threw {event.value}: throw again."
        return self._thrown(ev.Thrown(None, (event.value,) * 2, Verdict.VALID, None, sentence, t=event.t))

    def _thrown(self, event: ev.Thrown) -> None:
        self.throws += (LoggedThrow(self._id, event),)

    def _rolled(self, event: ev.Rolled) -> None:
        player, rules = event.player, self.settings.rules
        if event.overrules is not None:
            self.throws = tuple(
                replace(t, overruled=True) if t.id == event.overrules else t for t in self.throws
            )
        if event.opening or not self.games:
            self._start_game()
            self.player = player
            if event.roll.is_double and not rules.opening_rethrow:
                self._flag(FlagKind.ORDER, "A game cannot open with a double: a tie is thrown again.")
        elif self.roll and self.player is player.other and legal_plays(self.position, self.roll):
            return self._premature(event)
        if self.offer:
            if self.offer.kind is not TurnKind.BEAVER:
                self._flag(FlagKind.CUBE, f"{self._name(self.offer.player.other)} must first take or pass.")
            self._accept()
        self._claim_turn(player, event)
        if rules.call_window is CallWindow.UNTIL_ROLL and not self._call_is_late:
            self._close_call()
        self._add(TurnKind.PLAY, player, event, roll=event.roll, inferred=event.inferred)
        self.roll = event.roll
        return None

    def _premature(self, event: ev.Rolled) -> None:
        rules = self.settings.rules
        if rules.shared_dice:
            self._flag(FlagKind.ORDER, f"{self._name(event.player.other)} has still to play.")
        if rules.premature_rolls is PrematureRolls.VOID:
            self._void(event.player, event.roll, event.t, Reason.PREMATURE, Reason.PREMATURE.sentence)
        else:
            self.early = (self._id, event)

    def _void(
        self, player: Player, roll: Roll, t: float | None, reason: Reason | None, sentence: str
    ) -> None:
        self._thrown(ev.Thrown(player, (roll.a, roll.b), Verdict.INVALID, reason, sentence, t=t))

    def _claim_turn(self, player: Player, event: ev.Event) -> None:
        """Put `player` on turn with no roll waiting, passing over a turn in which nothing could move."""
        if self.roll and self.player is player.other and not legal_plays(self.position, self.roll):
            self._played(ev.Played(player.other, Play(), t=event.t))
        if not self.in_game:
            self._flag(FlagKind.MISFIT, "The game was already over.")
        elif self.roll and self.player is not None:
            self._flag(FlagKind.ORDER, f"{self._name(self.player)} has still to play {self.roll}.")
        elif self.player is player.other:
            if self.position.is_closed_out:
                self._add(TurnKind.CLOSED_OUT, player.other, event)
            else:
                self._flag(FlagKind.ORDER, f"It is {self._name(player.other)}'s turn.")
        self.position = self.seen_by(player)
        self.player, self.roll = player, None

    def _played(self, event: ev.Played) -> None:
        if self.roll is None or self.player is not event.player:
            return self._flag(FlagKind.ORDER, f"{self._name(event.player)} has no roll to play.")
        now = self.judged(event)
        after = now.after or self.position
        misfit = now.illegal and event.basis is not None and not event.illegal
        illegal = now.illegal and not misfit
        self._close_call()
        if illegal:
            self._before_call = self.fork()
        game = self.games[-1]
        turn = game.turns[-1]
        turn = Turn(
            turn.id, turn.kind, turn.player, turn.before, after, turn.stakes, turn.t, turn.roll,
            turn.inferred, now.play, self._id, event.t, illegal, misfit, None, turn.retracted,
        )  # fmt: skip
        game.turns = (*game.turns[:-1], turn)
        if illegal:
            self.call, self._call_is_late = turn, event.late
        if misfit and turn.ruling:
            self._flag(FlagKind.MISFIT, f"This play no longer fits. {turn.ruling.sentence}", len(game.turns))
        self._pass_turn(event.player, after)
        early, self.early = self.early, None
        if early and self.in_game:
            self.apply(*early)
        return None

    def _pass_turn(self, player: Player, after: Position) -> None:
        self.player, self.position, self.roll = player.other, after.swapped(), None
        if after.is_won and self.in_game:
            self._win(player, Win(after.win_level), Ending.BORNE_OFF)

    def _gap(self, event: ev.Gap) -> None:
        if not self.in_game:
            self._start_game()
        if self.offer:
            self._accept()
        self._close_call()
        self.early = None
        self._add(TurnKind.GAP, event.player, event, after=event.after)
        self._pass_turn(event.player, event.after)

    def _replayed(self, event: ev.Replayed) -> None:
        if self.call is None or self._before_call is None:
            return self._flag(FlagKind.ORDER, "There is no illegal play that can still be replayed.")
        if self.roll and self.player is not None:
            sentence = "The roll is cancelled, as the play before it is made again."
            self._void(self.player, self.roll, event.t, None, sentence)
        earlier, retracted = self._before_call.fork(), replace(self.call, retracted=())
        self.games, self.score, self.crawford_over = earlier.games, earlier.score, earlier.crawford_over
        self.player, self.position, self.roll, self.offer = (
            earlier.player,
            earlier.position,
            earlier.roll,
            None,
        )
        *turns, turn = self.games[-1].turns
        self.games[-1].turns = (*turns, replace(turn, retracted=(*turn.retracted, retracted)))
        return self._close_call()

    def _let_stand(self, _: ev.LetStand) -> None:
        if self.call is None:
            self._flag(FlagKind.ORDER, "There is no illegal play to let stand.")
        elif self.settings.rules.illegal_plays is IllegalPlays.REPLAY:
            self._flag(FlagKind.ORDER, "Under these house rules an illegal play must be replayed.")
        self._close_call()

    # The cube

    def _doubled(self, event: ev.Doubled) -> None:
        if not self.under_way:
            return self._flag(FlagKind.CUBE, "There is no doubling before the opening roll.")
        if self.offer:
            return self._flag(
                FlagKind.CUBE, f"{self._name(self.offer.player.other)} must first take or pass."
            )
        if self.roll and self.player is event.player:
            return self._flag(FlagKind.CUBE, "It is too late: a double comes before the roll.")
        self._claim_turn(event.player, event)
        ruling = self.stakes.may_double(event.player)
        if not ruling.allowed:
            self._flag(FlagKind.CUBE, ruling.sentence)
        self._close_call()
        self.offer = self._add(TurnKind.DOUBLE, event.player, event, cube_value=2 * self.stakes.cube.value)
        return None

    def _is_answer(self, player: Player) -> bool:
        if self.offer and self.offer.player is player.other:
            return True
        self._flag(FlagKind.CUBE, f"{self._name(player)} has not been doubled.")
        return False

    def _took(self, event: ev.Took) -> None:
        if self.offer and self.offer.kind is TurnKind.BEAVER and self.offer.player is event.player:
            return  # Some files follow a beaver with its own take.
        if self._is_answer(event.player):
            self._add(TurnKind.TAKE, event.player, event, cube_value=2 * self.stakes.cube.value)
            self._accept()

    def _accept(self) -> None:
        """Turn the cube, unless the game has none, in which case the double was void."""
        offer, self.offer = self.offer, None
        if offer and self.stakes.has_cube:
            cube = self.stakes.cube
            self._set_cube(
                Cube(2 * cube.value, offer.player.other if offer.kind is TurnKind.DOUBLE else cube.owner)
            )

    def _passed(self, event: ev.Passed) -> None:
        if self._is_answer(event.player):
            self._add(TurnKind.PASS, event.player, event)
            self._win(event.player.other, Win.SINGLE, Ending.PASSED)

    def _beavered(self, event: ev.Beavered) -> None:
        if not self._is_answer(event.player):
            return
        if self.settings.length or not self.settings.rules.beavers:
            self._flag(FlagKind.CUBE, "Beavers are not allowed here: the answer is to take or pass.")
        elif self.offer and self.offer.kind is TurnKind.BEAVER:
            self._flag(FlagKind.CUBE, "A beaver is taken or passed; it cannot be redoubled at once.")
        self._accept()
        self.offer = self._add(TurnKind.BEAVER, event.player, event, cube_value=2 * self.stakes.cube.value)


_HANDLERS: dict[type[ev.Event], Callable[[Fold, Any], None]] = {
    ev.Adjusted: Fold._adjusted,
    ev.Seated: Fold._seated,
    ev.GameStarted: Fold._game_started,
    ev.PositionSet: Fold._position_set,
    ev.OpeningTied: Fold._opening_tied,
    ev.Thrown: Fold._thrown,
    ev.Rolled: Fold._rolled,
    ev.Played: Fold._played,
    ev.Gap: Fold._gap,
    ev.Replayed: Fold._replayed,
    ev.LetStand: Fold._let_stand,
    ev.Doubled: Fold._doubled,
    ev.Took: Fold._took,
    ev.Passed: Fold._passed,
    ev.Beavered: Fold._beavered,
    ev.Resigned: Fold._resigned,
    ev.Ended: Fold._ended,
}
