"""A tap is a certain observation: it removes the accounts that disagree with it, and no others."""

from copy import copy
from operator import add, sub
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import board_of
from referee.follow.model.board_likelihood import Fit
from referee.follow.model.hypothesis import Hypothesis, Illegal, Stage, shared
from referee.follow.observe.moments import View
from referee.follow.report.reconcile import Ledger, Questions
from referee.follow.report.writer import MatchWriter
from referee.follow.search import Decoder
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.cube import Player


class Untapped(NamedTuple):
    """The search as it would have gone on but for one tap. It is kept up for some turns, in case of Undo."""

    tap: int  # Its event's id.
    steps: int  # On record by then.
    decoder: Decoder
    pinned: set[int]
    questions: Questions

    @classmethod
    def now(cls, decoder: Decoder, ledger: Ledger, before: Match) -> "Untapped":
        known = set(ledger.pinned), dict(ledger.questions)
        return cls(len(before.events), len(ledger.steps), copy(decoder), *known)


def taken_back(untapped: list[Untapped], before: Match, match: Match) -> Untapped | None:
    """Takes the last off the list, if all that has been added to the record is the undoing of its tap."""
    added = [isinstance(event, ev.Undone) and event.targets for event in match.events[len(before.events) :]]
    return untapped.pop() if untapped and added == [(untapped[-1].tap,)] else None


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


def on_record(account: Hypothesis, sheet: MatchWriter, view: View | None) -> Hypothesis:
    """The account, put where the record has the game. It keeps what it knows of the dice on the board."""
    match = sheet.match
    if match.on_turn is None or match.game is None or not match.game.turns:
        return Hypothesis(account.cost, layout=sheet.layout, steps=account.steps, doubts=account.doubts)
    offer, call, board = match.offer, match.illegal_play, board_of(match.seen_by(Player.LIGHT))
    same_turn = match.roll and account.stage is Stage.PLAYING and account.player is match.on_turn
    beavered = offer is not None and offer.kind is TurnKind.BEAVER
    account = account.then(
        stage=Stage.PLAYING if match.roll else Stage.WAITING,
        layout=sheet.layout,
        board=board,
        player=match.on_turn,
        begun=True,
        owner=match.stakes.cube.owner,
        doubled=offer is not None and not beavered,
        offered=2 * match.stakes.cube.value if offer and not beavered else 0,
        dice=account.dice if same_turn else None,
        lying=account.lying if same_turn or not match.roll else None,
        given=match.roll,
        early=None,
        remade=None,
        illegal=Illegal(board_of(call.before, call.player), {call.roll: 0.0}) if call and call.roll else None,
        moved=0,
        pending=(),
        guessed=frozenset(),
        misread={},
    )
    # The checkers may not have caught up with the tap. What differs now is no news.
    return account.then(misread=Fit(account, view).misread(board)) if view and not match.roll else account


def heed(
    decoder: Decoder, ledger: Ledger, shown: Hypothesis, before: Match, sheet: MatchWriter, view: View | None
) -> Hypothesis:
    """Bring the accounts into line with what a person has added to the record, and give the best."""
    match = sheet.match
    answered = {e.question for e in match.events[len(before.events) :] if isinstance(e, ev.Answered)}
    spoken = {q.event.about for q in before.questions if q.id in answered}
    spoken |= {i for i in ledger.ids if match.standing(i) != before.standing(i)}
    ledger.pinned |= spoken
    certain = [each for event_id, each in zip(ledger.ids, ledger.steps, strict=True) if event_id in spoken]
    moved_on, written = _state(match) != _state(before), ledger.steps
    told = shown.steps + shown.pending
    base = (
        shown.then(steps=written)
        if not all(each in written for each in told[-1:])
        else shown.then(steps=told)
    )

    def heeding(account: Hypothesis) -> Hypothesis | None:
        steps = account.steps + account.pending
        # Whatever a rival has before it, it must have had the same roll or play.
        said = [each.event for each in steps]
        if not all(each in steps or each.event in said for each in certain):
            return None
        doubts = tuple(doubt for doubt in account.doubts if not any(each in doubt.ours for each in certain))
        if not moved_on and not any(each in account.pending for each in certain):
            return account.then(doubts=doubts, offered=0 if certain else account.offered)
        if account is shown:
            return on_record(base.then(doubts=doubts), sheet, view)
        if account.phase != shown.phase or base.steps != told or shared(steps, told) == len(told):
            return None
        # A rival on some other turn keeps its difference from the record.
        ours = on_record(account.then(steps=steps, doubts=doubts), sheet, None)
        board = tuple(map(add, ours.board, map(sub, account.board, shown.board)))
        pairs = zip(board, ours.board, account.board, shown.board, strict=True)
        possible = all(new * old >= 0 and (new * a > 0 or not new or a == b) for new, old, a, b in pairs)
        return ours.then(board=board, misread=account.misread) if possible and ours.begun else None

    decoder.rewrite(heeding, on_record(base, sheet, view))
    return decoder.accounts[0]
