"""Applies people's taps to the beam search, removing only the hypotheses that disagree with them."""

from copy import copy
from operator import add, sub
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import board_of
from referee.follow.model.board_likelihood import BoardLikelihood
from referee.follow.model.hypothesis import Hypothesis, OpenIllegalPlay, TurnStage, common_prefix
from referee.follow.observe.moments import PlaceReadings
from referee.follow.report.reconcile import Questions, Reconciler
from referee.follow.report.writer import MatchWriter
from referee.follow.search import BeamSearch
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.cube import Player


class UndoSnapshot(NamedTuple):
    """The search as it would have gone on but for one tap. It is kept up for some turns, in case of Undo."""

    tap: int  # Its event's id.
    steps: int  # On record by then.
    search: BeamSearch
    pinned: set[int]
    questions: Questions

    @classmethod
    def now(cls, search: BeamSearch, reconciler: Reconciler, before: Match) -> "UndoSnapshot":
        known = set(reconciler.pinned), dict(reconciler.questions)
        return cls(len(before.events), len(reconciler.steps), copy(search), *known)


def pop_undone(snapshots: list[UndoSnapshot], before: Match, match: Match) -> UndoSnapshot | None:
    """Pop the last snapshot, if all that has been added to the record is the undoing of its tap."""
    added = [isinstance(event, ev.Undone) and event.targets for event in match.events[len(before.events) :]]
    return snapshots.pop() if snapshots and added == [(snapshots[-1].tap,)] else None


def has_game_moved(before: Match, match: Match) -> bool:
    return _state(match) != _state(before)


def _state(match: Match) -> tuple[object, ...]:
    offer, call = match.offer and match.offer.kind, match.illegal_play is None
    return (
        len(match.games),
        match.on_turn,
        match.seen_by(Player.LIGHT),
        match.roll,
        offer,
        match.stakes.cube,
        call,
    )


def sync_with_record(hypothesis: Hypothesis, writer: MatchWriter, view: PlaceReadings | None) -> Hypothesis:
    """The hypothesis, put where the record has the game. It keeps what it knows of the dice on the board."""
    match = writer.match
    if match.on_turn is None or match.game is None or not match.game.turns:
        return Hypothesis(
            hypothesis.cost,
            layout=writer.layout,
            steps=hypothesis.steps,
            alternatives=hypothesis.alternatives,
        )
    offer, call, board = match.offer, match.illegal_play, board_of(match.seen_by(Player.LIGHT))
    same_turn = match.roll and hypothesis.stage is TurnStage.PLAYING and hypothesis.player is match.on_turn
    beavered = offer is not None and offer.kind is TurnKind.BEAVER
    hypothesis = hypothesis.extend(
        stage=TurnStage.PLAYING if match.roll else TurnStage.WAITING,
        layout=writer.layout,
        board=board,
        player=match.on_turn,
        begun=True,
        owner=match.stakes.cube.owner,
        doubled=offer is not None and not beavered,
        offered=2 * match.stakes.cube.value if offer and not beavered else 0,
        dice=hypothesis.dice if same_turn else None,
        lying=hypothesis.lying if same_turn or not match.roll else None,
        given=match.roll,
        early=None,
        remade=None,
        illegal=OpenIllegalPlay(board_of(call.before, call.player), {call.roll: 0.0})
        if call and call.roll
        else None,
        moved=0,
        pending=(),
        guessed=frozenset(),
        misread={},
    )
    # Take what differs now as known misreadings, free: the checkers may not have caught up with the tap.
    return (
        hypothesis.extend(misread=BoardLikelihood(hypothesis, view).misread(board))
        if view and not match.roll
        else hypothesis
    )


def apply_correction(
    search: BeamSearch,
    reconciler: Reconciler,
    shown: Hypothesis,
    before: Match,
    writer: MatchWriter,
    view: PlaceReadings | None,
) -> Hypothesis:
    """Bring the hypotheses into line with what a person has added to the record, and give the best."""
    match = writer.match
    answered = {e.question for e in match.events[len(before.events) :] if isinstance(e, ev.Answered)}
    confirmed = {q.event.about for q in before.questions if q.id in answered}
    confirmed |= {i for i in reconciler.ids if match.standing(i) != before.standing(i)}
    confirmed |= {i for i in reconciler.ids if match.log.is_held(i) and not before.log.is_held(i)}
    reconciler.pinned |= confirmed
    certain = [
        each for event_id, each in zip(reconciler.ids, reconciler.steps, strict=True) if event_id in confirmed
    ]
    moved_on, written = has_game_moved(before, match), reconciler.steps
    told = shown.steps + shown.pending
    base = (
        shown.extend(steps=written)
        if not all(each in written for each in told[-1:])
        else shown.extend(steps=told)
    )

    def corrected(hypothesis: Hypothesis) -> Hypothesis | None:
        steps = hypothesis.steps + hypothesis.pending
        # Drop a rival that lacks a roll or play that a person has confirmed.
        said = [each.event for each in steps]
        if not all(each in steps or each.event in said for each in certain):
            return None
        alternatives = tuple(
            alternative
            for alternative in hypothesis.alternatives
            if not any(each in alternative.ours for each in certain)
        )
        if not moved_on and not any(each in hypothesis.pending for each in certain):
            return hypothesis.extend(alternatives=alternatives, offered=0 if certain else hypothesis.offered)
        if hypothesis is shown:
            return sync_with_record(base.extend(alternatives=alternatives), writer, view)
        if hypothesis.phase != shown.phase or base.steps != told or common_prefix(steps, told) == len(told):
            return None
        # A rival on some other turn keeps its difference from the record.
        ours = sync_with_record(hypothesis.extend(steps=steps, alternatives=alternatives), writer, None)
        board = tuple(map(add, ours.board, map(sub, hypothesis.board, shown.board)))
        pairs = zip(board, ours.board, hypothesis.board, shown.board, strict=True)
        possible = all(new * old >= 0 and (new * a > 0 or not new or a == b) for new, old, a, b in pairs)
        return ours.extend(board=board, misread=hypothesis.misread) if possible and ours.begun else None

    search.rewrite(corrected, sync_with_record(base, writer, view))
    return search.hypotheses[0]
