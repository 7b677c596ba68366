"""A match's state while its events are folded, and the events that begin and end its games."""

from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import Any, Self

from referee import events as ev
from referee.messages import Message, joined
from referee.record.games import (
    Ending,
    Flag,
    FlagKind,
    Game,
    LoggedDecision,
    LoggedThrow,
    Result,
    Turn,
    TurnKind,
)
from referee.rules.books import Topic, rule_behind
from referee.rules.cube import Cube, Player, Stakes, Win
from referee.rules.position import Position, Roll

SESSION_ENDED = Message("flag.session_ended", "The session has been ended.")
_NO_GAME = Message("flag.no_game", "No game is in progress.")
_IN_CONTACT = Message("flag.conceded_in_contact", "There is still contact, so the game cannot be conceded.")

_START = Position.start()


class FoldState:
    """The state so far. It holds only immutable values, the last game apart, so that `fork` is cheap."""

    def __init__(self, settings: ev.Settings) -> None:
        self.settings = settings
        self.seated: ev.Seated | None = None
        self.throws: tuple[LoggedThrow, ...] = ()
        self.flags: tuple[Flag, ...] = ()
        self.games: tuple[Game, ...] = ()
        self.decisions: tuple[LoggedDecision, ...] = ()
        self.score = settings.score
        self.crawford_over = settings.post_crawford
        self._crawford_as_begun: bool | None = None  # Of a game with no turns on record, during a penalty.
        self.player: Player | None = None  # To roll or to play; None between games.
        self.position = _START  # Seen from `player`; between games, from Light.
        self.roll: Roll | None = None  # Waiting to be played.
        self.offer: Turn | None = None  # A double or beaver waiting for its answer.
        self.early: tuple[int, ev.Rolled | ev.Doubled] | None = None  # It stands, once the play has ended.
        self.call: Turn | None = None  # An illegal play that can still be replayed.
        self.starter: Player | None = None  # Who won the opening throw, where the winner throws again.
        self.is_ended = False  # By agreement.
        self._call_is_late = False
        self._has_thrown = False  # The player to roll has made a throw that did not count.
        self._id = 0

    def fork(self) -> Self:
        twin = copy(self)
        if self.games:
            twin.games = (*self.games[:-1], copy(self.games[-1]))
        return twin

    @property
    def in_game(self) -> bool:
        return bool(self.games) and self.games[-1].end_id is None

    @property
    def under_way(self) -> bool:
        """Past the opening roll. Turns that a correction has left beyond a game's end do not reopen it."""
        return self.in_game and self.player is not None

    @property
    def winner(self) -> Player | None:
        length = self.settings.length
        return Player(self.score[1] > self.score[0]) if length and max(self.score) >= length else None

    @property
    def stakes(self) -> Stakes:
        """Of the game in progress, or else of the next."""
        if self.in_game:
            return self.games[-1].stakes
        length, rules = self.settings.length, self.settings.rules
        return Stakes(length=length, score=self.score, crawford=self._is_crawford_due, rules=rules)

    @property
    def _is_crawford_due(self) -> bool:
        """Whether a game that began at this score would be the Crawford game."""
        if self._crawford_as_begun is not None:
            return self._crawford_as_begun
        length, rules = self.settings.length, self.settings.rules
        one_away = [points == length - 1 for points in self.score]
        is_due = not self.crawford_over and sum(one_away) == 1 and self.winner is None
        return is_due and rules.crawford and rules.cube

    def seen_by(self, player: Player) -> Position:
        return self.position if player is (self.player or Player.LIGHT) else self.position.swapped()

    def _seated(self, event: ev.Seated) -> None:
        self.seated = event

    def _game_started(self, event: ev.GameStarted) -> None:
        self._start_game()
        if event.score not in (None, self.score):
            claimed, true = ("{}-{}".format(*score) for score in (event.score or (), self.score))
            wrong = Message(
                "flag.wrong_score",
                "The score is given as {claimed}, but the games so far make it {true}.",
                claimed=claimed,
                true=true,
            )
            self._stray(FlagKind.SCORE, wrong)

    def _start_game(self) -> None:
        """Begin a game, unless one is waiting for its opening roll."""
        if self.in_game:
            if not self.games[-1].turns:
                return
            self._end(None)
        follows_the_match = bool(self.games) and self.games[-1].counts
        self.games += (Game(len(self.games) + 1, self.stakes, start_id=self._id, counts=self.winner is None),)
        self.position = _START
        self.player = self.roll = self.offer = self.early = None
        self._close_call()
        if self.winner is not None and follows_the_match:
            won = Message(
                "flag.match_over",
                "The match is over: {player} has won it. Later games do not count.",
                player=self._name(self.winner),
            )
            self._flag(FlagKind.SCORE, won)
        elif self.winner is None and self.is_ended:
            self._flag(FlagKind.SCORE, SESSION_ENDED)

    def _session_ended(self, _: ev.SessionEnded) -> None:
        self._close_call()
        if self.under_way:
            self._end(None)
        self.is_ended, self.starter = True, None

    def _close_call(self) -> None:
        self.call = None

    def _set_score(self, player: Player, points: int) -> None:
        self.score = (self.score[0], points) if player is Player.DARK else (points, self.score[1])

    def _set_cube(self, cube: Cube) -> None:
        self.games[-1].stakes = replace(self.games[-1].stakes, cube=cube)

    def _resigned(self, event: ev.Resigned) -> None:
        if event.bare and not self.in_game:
            self._start_game()
        if not self.in_game:
            return self._stray(FlagKind.ORDER, _NO_GAME)
        self._close_call()
        self._flag_concession()
        self.games[-1].edit = event.edit
        return self._win(event.player.other, event.win, Ending.RESIGNED)

    def _flag_concession(self) -> None:
        rules = self.settings.rules
        if not rules.concede_in_contact and self.under_way and self.position.has_contact:
            self._flag(FlagKind.CONCESSION, joined(_IN_CONTACT, rule_behind(Topic.CONCEDING, rules)))

    def _ended(self, event: ev.Ended) -> None:
        if event.bare and not self.in_game:
            self._start_game()
        if not self.games:
            return self._stray(FlagKind.ORDER, _NO_GAME)
        game, winner = self.games[-1], event.winner
        self._close_call()
        if winner is None:
            return self._end(None) if self.in_game else None
        # Some writers cap the last game's points at what the match still needed.
        needed = game.stakes.length - game.stakes.score[winner] if game.stakes.length else None
        if self.in_game:
            game.edit = event.edit
            if event.bare and not game.turns:
                self._set_cube(game.stakes.cube_for(event.points, winner.other))
            worths = {game.stakes.worth(win).points: win for win in reversed(Win)}
            is_capped = event.points == needed and needed < max(worths)
            if event.points not in worths and not is_capped and game.counts:
                wrong = Message(
                    "flag.wrong_worth",
                    "This game is worth {worths: or }, not {points}.",
                    worths=tuple(sorted(worths)),
                    points=event.points,
                )
                self._flag(FlagKind.SCORE, wrong)
            win = worths[min((points for points in worths if points >= event.points), default=max(worths))]
            ending = Ending.PASSED if self.offer and self.offer.player is winner else Ending.RESIGNED
            if ending is Ending.RESIGNED:
                self._flag_concession()
            return self._end(Result(winner, event.points, win, ending))
        true = game.result
        if true and (
            winner is not true.winner or event.points not in (true.points, min(true.points, needed or 0))
        ):
            wrong = Message(
                "flag.wrong_result",
                "The game is scored as {points} to {player}, but it was worth {true_points} to {winner}.",
                points=event.points,
                player=self._name(winner),
                true_points=true.points,
                winner=self._name(true.winner),
            )
            self._stray(FlagKind.SCORE, wrong)
        return None

    def _win(self, winner: Player, win: Win, ending: Ending) -> None:
        self._end(Result(winner, self.stakes.worth(win).points, win, ending))

    def _end(self, result: Result | None) -> None:
        game = self.games[-1]
        game.result, game.end_id, game.ended_after = result, self._id, len(game.turns)
        self.crawford_over |= game.stakes.crawford
        self._crawford_as_begun = None
        if result and game.counts:
            self._set_score(result.winner, self.score[result.winner] + result.points)
        self.position = self.seen_by(Player.LIGHT)
        self.player = self.roll = self.offer = self.early = None

    def _add(self, kind: TurnKind, player: Player, event: ev.Event, **details: Any) -> Turn:
        game, before = self.games[-1], self.seen_by(player)
        is_own = event.kept and kind is not TurnKind.CLOSED_OUT
        due = details.pop("due") if "due" in details else self._due()
        turn = Turn(
            self._id, kind, player, before, details.pop("after", before), game.stakes, event.t,
            part=self._free_part(kind, event.part if is_own else None), due=due,
            edit=event.edit if kind is not TurnKind.CLOSED_OUT else None, **details,
        )  # fmt: skip
        game.turns += (turn,)
        self.starter, self._has_thrown = None, False
        return turn

    def _due(self) -> Player | None:
        if self.player is None:
            return self.starter
        is_passed_over = self.position.is_closed_out and not self.position.swapped().is_closed_out
        return self.player.other if is_passed_over and not self.roll else self.player

    def _free_part(self, kind: TurnKind, wanted: int | None) -> int:
        turns = self.games[-1].turns
        if turns and turns[-1].id != self._id:
            return wanted or 0
        earlier = (turn for game in reversed(self.games) for turn in reversed(game.turns))
        taken = [
            turn.part for turn in takewhile(lambda turn: turn.id == self._id, earlier) if turn.kind is kind
        ]
        return max(taken, default=-1) + 1 if wanted is None or wanted in taken else wanted

    def _flag(
        self, kind: FlagKind, message: Message, turn: int | None = None, is_stray: bool = False
    ) -> None:
        """Flag the event being applied; by default it is about the turn that comes next."""
        if turn is None:
            turn = len(self.games[-1].turns) + (1 if self.in_game else 0) if self.games else 1
        self.flags += (Flag(self._id, kind, max(len(self.games), 1), turn, message, is_stray),)

    def _stray(self, kind: FlagKind, message: Message) -> None:
        self._flag(kind, message, is_stray=True)

    def _name(self, player: Player) -> str:
        return self.settings.names[player]
