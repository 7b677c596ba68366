"""What the director's decisions do to a match's state."""

from dataclasses import replace

from referee import events as ev
from referee.record.fold.cube import CubeFold
from referee.record.games import LoggedDecision
from referee.rules.cube import Player

_PLAY = ("player", "position", "roll", "offer", "early", "call")  # The fold's state within a game.
_MORE_OF_A_GAME = (
    *(ev.Rolled, ev.Played, ev.Gap, ev.PositionSet, ev.Replayed, ev.LetStand),
    *(ev.Doubled, ev.Took, ev.Passed, ev.Beavered, ev.Resigned, ev.Ended),
)


class DecisionFold(CubeFold):
    """The part of the fold that handles decisions."""

    _stopped: tuple[int, dict[str, object]] | None = None  # A game's number, and its `_PLAY` at the penalty.

    def _list_decision(self, event: ev.Decision, was_won: bool) -> None:
        """List a decision that has just been applied."""
        game = self.games[-1] if self.games else None
        is_within = game is not None and (game.end_id == self._id or self.under_way)
        number = len(self.games) if is_within or self.in_game else len(self.games) + 1
        counts = not (was_won and isinstance(event, ev.Penalised | ev.Forfeited))
        wins = not was_won and self.winner is not None
        turns = len(game.turns) if game and is_within else 0
        self.decisions += (LoggedDecision(self._id, event, number, turns, self.score, counts, wins),)

    def _penalised(self, event: ev.Penalised) -> None:
        if self.winner is not None:
            return
        gainer, length = event.player.other, self.settings.length
        total = event.points + sum(
            each.event.points
            for each in self.decisions
            if isinstance(each.event, ev.Penalised) and each.event.player is event.player
        )
        points = self.score[gainer] + event.points
        if length and (points >= length or (self.settings.rules.penalties_decide and 2 * total > length)):
            play = {name: getattr(self, name) for name in _PLAY} if self.in_game else None
            self._award_match(gainer)
            self._stopped = (len(self.games), play) if play else None
            return
        if event.mid_game:
            self._crawford_as_begun = self.stakes.crawford
        self._set_score(gainer, points)
        if self.in_game:
            # A game keeps its cube, or its lack of one, from its first roll on.
            game = self.games[-1]
            crawford = game.stakes.crawford if game.turns else self._is_crawford_due
            game.stakes = replace(game.stakes, score=self.score, crawford=crawford)

    def _play_on(self, event: ev.Event) -> None:
        """Reopen a game that a penalty stopped, as one that does not count, if the record has more of it.

        That happens when an edit makes a penalty win the match, after the players had played on from it.
        """
        is_more = isinstance(event, _MORE_OF_A_GAME) and not (isinstance(event, ev.Rolled) and event.opening)
        if self._stopped and self._stopped[0] == len(self.games) and is_more:
            vars(self).update(self._stopped[1])
            game, self._stopped = self.games[-1], None
            game.end_id = game.ended_after = None
            game.is_stopped = game.counts = False

    def _forfeited(self, event: ev.Forfeited) -> None:
        if self.winner is None and self.settings.length:
            self._award_match(event.player.other)

    def _award_match(self, winner: Player) -> None:
        """Stop any game in progress, with no result, and raise the winner's score to the match's length."""
        self._close_call()
        if self.in_game:
            self._end(None)
            self.games[-1].is_stopped = True
        self.starter = self._crawford_as_begun = None
        self._set_score(winner, self.settings.length)

    def _overruled(self, event: ev.Overruled) -> None:
        if self.call and self.call.name == event.subject:
            self._close_call()
        self.throws = tuple(replace(t, overruled=True) if t.name == event.subject else t for t in self.throws)
