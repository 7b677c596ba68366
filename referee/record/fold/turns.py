"""What throws, plays, gaps and replays do to a match's state."""

from dataclasses import replace
from zlib import crc32

from referee import events as ev
from referee.messages import Message
from referee.record.fold.state import FoldState
from referee.record.games import Ending, FlagKind, LoggedThrow, Turn, TurnKind, rule_on
from referee.rules.cube import Cube, Player, Win
from referee.rules.house_rules import CallWindow, HouseRules, IllegalPlays, PrematureRolls, RuleBook
from referee.rules.judge import judge, judge_result
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict

CANCELLED = Message("throw.cancelled", "The roll is cancelled, as the play before it is made again.")
GAME_OVER = Message("flag.game_over", "The game was already over. Its later turns do not count.")

_BAN_BITS = 0b11


def _basis(before: Position, roll: Roll, rules: HouseRules) -> int:
    """A checksum of what a play is judged on. A change of the bans changes only its `_BAN_BITS`."""
    bans = (1 if rules.no_hit_and_run else 0) | (2 if rules.no_wasted_pips else 0)
    return crc32(bytes((*before.mover, *before.opponent, *roll.dice))) ^ bans


class TurnFold(FoldState):
    """The part of the fold that handles throws, plays, gaps and replays."""

    def judged(self, event: ev.Played) -> ev.Played:
        """The event with its result and legality filled in, for the state as it stands."""
        before, rules = self.seen_by(event.player), self.settings.rules
        if self.roll is None or self.player is not event.player:
            return event
        basis = _basis(before, self.roll, rules)
        if event.basis == basis:
            return event
        # Moves carry over to a corrected position and a position does not, so moves come first.
        # But the last checker off stays off, or a correction would reopen a game long finished.
        moves = event.written or event.play
        ruling = None if moves is None else rule_on(before, self.roll, moves, rules)
        if event.after and (
            ruling is None
            or ruling.position is None
            or (event.after.is_won and not ruling.position.is_won)
            or (event.basis is None and event.after != ruling.position)
        ):
            seen = judge_result(before, self.roll, event.after, rules)
            cannot_be_made = event.basis is not None and ruling is not None and ruling.position is None
            illegal = cannot_be_made or not seen.legal
            return replace(event, play=event.play or seen.play, illegal=illegal, basis=basis)
        ruling = ruling or judge(before, self.roll, Play(), rules)
        after = ruling.position or before
        # Which blots are hit on the way depends on the position, so the way that was given is kept.
        written = moves if moves and set(moves.moves) != set(ruling.play.moves) else None
        return replace(
            event, play=ruling.play, after=after, illegal=not ruling.legal, basis=basis, written=written
        )

    def _require_game(self, event: ev.Event) -> None:
        if not self.in_game and event.kept and self.games:
            self._flag_game_over()
        elif not self.in_game:
            self._start_game()

    def _flag_game_over(self) -> None:
        """Only the first turn beyond a game's end gets the notice, which stands for all of them."""
        game = self.games[-1]
        if len(game.turns) == game.ended_after:
            self._flag(FlagKind.MISFIT, GAME_OVER, len(game.turns) + 1)

    def _position_set(self, event: ev.PositionSet) -> None:
        self._require_game(event)
        if event.cube and self.in_game:
            self._set_cube(event.cube)
        self._add(TurnKind.SET_UP, event.player, event, after=event.position)
        self.player, self.position = event.player, event.position
        self.roll = self.offer = self.early = None
        self._close_call()

    def _opening_tied(self, event: ev.OpeningTied) -> None:
        if self.under_way:
            return self._stray(FlagKind.ORDER, Message("flag.game_begun", "The game has already begun."))
        self._start_game()
        game = self.games[-1]
        game.ties += 1
        stakes = game.stakes
        if not stakes.length and stakes.has_cube and game.ties <= stakes.rules.automatic_doubles:
            self._set_cube(Cube(2 * stakes.cube.value))
        tied = Message("throw.tied", "Both threw {value}: throw again.", value=event.value)
        return self._thrown(ev.Thrown(None, (event.value,) * 2, Verdict.VALID, None, tied.text, t=event.t))

    def _thrown(self, event: ev.Thrown) -> None:
        last = self.throws[-1] if self.throws else None
        self.throws += (
            LoggedThrow(self._id, event, part=last.part + 1 if last and last.id == self._id else 0),
        )
        if event.verdict is Verdict.VALID and self.settings.rules.opening_rethrow and not self.under_way:
            self.starter = event.player
        # A roll that is cancelled or premature was thrown while the opponent had a roll to play.
        if self.under_way and not (self.roll or self.offer) and event.player in (None, self._due()):
            self._has_thrown = True

    def _rolled(self, event: ev.Rolled) -> None:
        player, rules = event.player, self.settings.rules
        if event.overrules is not None:
            self.throws = tuple(
                replace(t, overruled=True) if t.id == event.overrules else t for t in self.throws
            )
        if event.opening or not self.games or (self.in_game and not self.games[-1].turns):
            self._start_game()
            self.player = player
            if event.roll.is_double and not rules.opening_rethrow:
                self._flag(
                    FlagKind.ORDER,
                    Message(
                        "flag.opening_double", "A game cannot open with a double: a tie is thrown again."
                    ),
                )
        elif (
            not event.kept
            and self.early
            and isinstance(self.early[1], ev.Doubled)
            and self.is_premature(player)
        ):
            return self._stray(FlagKind.CUBE, self._unanswered(player))
        elif event.early and self.roll:
            return self._hold(event)
        elif not event.kept and self.is_premature(player):
            return self._premature(event)
        if self.offer:
            if self.offer.kind is not TurnKind.BEAVER:
                self._flag(FlagKind.CUBE, self._unanswered(self.offer.player))
            self._accept()
        due = self._claim_turn(player, event)
        if rules.call_window is CallWindow.UNTIL_ROLL and not self._call_is_late:
            self._close_call()
        self._add(
            TurnKind.PLAY, player, event,
            roll=event.roll, inferred=event.inferred, unknown_roll=event.unknown, due=due,
        )  # fmt: skip
        self.roll = event.roll
        return None

    def is_premature(self, player: Player) -> bool:
        return bool(self.roll and self.player is player.other and legal_plays(self.position, self.roll))

    def _premature(self, event: ev.Rolled) -> None:
        rules = self.settings.rules
        if not rules.has_early_rolls:
            name = self._name(event.player.other)
            self._flag(
                FlagKind.ORDER, Message("flag.still_to_play", "{player} has still to play.", player=name)
            )
        if rules.premature_rolls is PrematureRolls.VOID:
            self._void(event.player, event.roll, event.t, Reason.PREMATURE, Reason.PREMATURE.message)
        else:
            self._hold(event)

    def _hold(self, event: ev.Rolled | ev.Doubled) -> None:
        self.early = (self._id, event)

    def _release(self, event_id: int, event: ev.Rolled | ev.Doubled) -> None:
        self._id = event_id
        if isinstance(event, ev.Rolled):
            self._rolled(event)

    def _void(
        self, player: Player, roll: Roll, t: float | None, reason: Reason | None, message: Message
    ) -> None:
        self._thrown(ev.Thrown(player, (roll.a, roll.b), Verdict.INVALID, reason, message.text, t=t))

    def _claim_turn(self, player: Player, event: ev.Event) -> Player | None:
        """Put `player` on turn, passing over a turn in which nothing could move. Gives whose turn it was."""
        if self.roll and self.player is player.other and not legal_plays(self.position, self.roll):
            self._played(ev.Played(player.other, Play(), t=event.t))
        due = self._due()
        if not self.in_game:
            self._flag_game_over()
        elif self.roll and self.player is not None:
            unplayed = Message(
                "flag.roll_unplayed",
                "{player} has still to play {roll}.",
                player=self._name(self.player),
                roll=str(self.roll),
            )
            self._flag(FlagKind.ORDER, unplayed)
        elif self.player is player.other:
            if self.position.is_closed_out:
                self._add(TurnKind.CLOSED_OUT, player.other, event)
            else:
                name = self._name(player.other)
                self._flag(FlagKind.ORDER, Message("flag.out_of_turn", "It is {player}'s turn.", player=name))
        self.position = self.seen_by(player)
        self.player, self.roll = player, None
        return due

    def _played(self, event: ev.Played) -> None:
        if self.roll is None or self.player is not event.player:
            no_roll = Message(
                "flag.no_roll", "{player} has no roll to play.", player=self._name(event.player)
            )
            return self._stray(FlagKind.ORDER, no_roll)
        return self._end_turn(event, self.judged(event))

    def _end_turn(self, given: ev.Played, judged: ev.Played) -> None:
        after = judged.after or self.position
        has_moved = given.basis is not None and (given.basis ^ (judged.basis or 0)) > _BAN_BITS
        misfit = judged.illegal and has_moved and not given.illegal
        illegal = judged.illegal and not misfit
        game = self.games[-1]
        turn = game.turns[-1]
        edit = turn.edit if given.edit is None else max(given.edit, turn.edit or 0)
        turn = Turn(
            turn.id, turn.kind, turn.player, turn.before, after, turn.stakes, turn.t, turn.roll,
            turn.inferred, judged.play, self._id, given.t, illegal, misfit, None, turn.retracted,
            turn.part, turn.due, edit, turn.unknown_roll,
        )  # fmt: skip
        game.turns = (*game.turns[:-1], turn)
        # Under a rule book, a roll made before the play cannot make it too late to call that play.
        is_late = given.late or bool(self.early and self.settings.rules.book is not RuleBook.NONE)
        self.call, self._call_is_late = (turn, is_late) if illegal else (None, False)
        if misfit and turn.ruling:
            unfit = Message("flag.misfit", "This play no longer fits. {ruling}", ruling=turn.ruling.message)
            self._flag(FlagKind.MISFIT, unfit, len(game.turns))
        early, self.early = self.early, None
        self._pass_turn(given.player, after)
        if early and (self.in_game or early[1].kept):
            self._release(*early)

    def _pass_turn(self, player: Player, after: Position) -> None:
        self.player, self.position, self.roll = player.other, after.swapped(), None
        if after.is_won and self.in_game:
            self._win(player, Win(after.win_level), Ending.BORNE_OFF)

    def _gap(self, event: ev.Gap) -> None:
        self._require_game(event)
        if self.offer:
            self._accept()
        self._close_call()
        self.early = None
        self._add(TurnKind.GAP, event.player, event, after=event.after)
        self._pass_turn(event.player, event.after)

    def _replayed(self, event: ev.Replayed) -> None:
        turns = self.games[-1].turns if self.games else ()
        played = next((i for i in reversed(range(len(turns))) if turns[i].play_id is not None), None)
        if played is None or not (self.call or (event.kept and played == len(turns) - 1)):
            return self._stray(
                FlagKind.ORDER,
                Message("flag.nothing_to_replay", "There is no illegal play that can still be replayed."),
            )
        if self.roll and self.player is not None:
            self._void(self.player, self.roll, event.t, None, CANCELLED)
        return self._take_back(played)

    def _take_back(self, index: int) -> None:
        game = self.games[-1]
        tried = game.turns[index]
        is_awarded = any(each.wins for each in self.decisions)
        if game.result and game.end_id == tried.play_id and tried.after.is_won and not is_awarded:
            if game.counts:  # Penalty points that were given since stay.
                self._set_score(tried.player, self.score[tried.player] - game.result.points)
                game.stakes = replace(game.stakes, score=self.score)
            game.result = game.end_id = game.ended_after = None
            self.crawford_over &= not game.stakes.crawford
        # A try that an edit has shown to be legal was no fault, though it was not the play either.
        retracted = (*tried.retracted, replace(tried, retracted=())) if tried.illegal else tried.retracted
        again = replace(tried, after=tried.before, play=None, play_id=None, play_t=None, retracted=retracted)
        game.turns = (*game.turns[:index], replace(again, illegal=False, misfit=False))
        self.player, self.position, self.roll, self.offer = tried.player, tried.before, tried.roll, None
        self._close_call()

    def _let_stand(self, event: ev.LetStand) -> None:
        if self.call is None and not event.kept:
            self._stray(
                FlagKind.ORDER, Message("flag.nothing_to_let_stand", "There is no illegal play to let stand.")
            )
        elif self.call and self.settings.rules.illegal_plays is IllegalPlays.REPLAY:
            self._stray(
                FlagKind.ORDER,
                Message("flag.must_replay", "Under these house rules an illegal play must be replayed."),
            )
        self._close_call()

    def _accept(self) -> None:
        """Turn the cube, unless the game has none, in which case the double was void."""
        offer, self.offer = self.offer, None
        if offer and self.stakes.has_cube:
            cube = self.stakes.cube
            self._set_cube(
                Cube(2 * cube.value, offer.player.other if offer.kind is TurnKind.DOUBLE else cube.owner)
            )

    def _unanswered(self, doubler: Player) -> Message:
        name = self._name(doubler.other)
        return Message("flag.double_unanswered", "{player} must first take or pass.", player=name)
