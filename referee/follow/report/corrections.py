"""Applies people's taps to the beam search, removing only the hypotheses that disagree with them."""

from operator import add, sub
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import board_of
from referee.follow.model.history import Branch, History, Rebuilding, Steps
from referee.follow.model.hypothesis import Hypothesis
from referee.follow.model.points import PointErrors
from referee.follow.model.stages import GameStage, IllegalPlay, NoGame, Offered, Playing, Setting, Waiting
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


def pop_undone(snapshots: list[UndoSnapshot], before: Match, match: Match) -> UndoSnapshot | None:
    """Pop the last snapshot, if all that has been added to the record is the undoing of its tap."""
    added = [isinstance(event, ev.Undone) and event.targets for event in match.events[len(before.events) :]]
    return snapshots.pop() if snapshots and added == [(snapshots[-1].tap,)] else None


def _state(match: Match) -> tuple[object, ...]:
    turn = match.on_turn, match.roll, match.offer and match.offer.kind, match.illegal_play is None
    return len(match.games), match.seen_by(Player.LIGHT), match.stakes.cube, *turn


def sync_with_record(old: Hypothesis, writer: MatchWriter) -> Hypothesis:
    """The hypothesis, put where the record has the game. It keeps what it knows of the dice on the board."""
    match, player, was = writer.match, writer.match.on_turn, old.stage
    if player is None or match.game is None or not match.game.turns:
        return old.extend(0.0, NoGame(), setting=Setting(writer.layout), errors=PointErrors(), look=0.0)
    call, cube = match.illegal_play, match.stakes.cube
    illegal = None
    if call and call.roll:
        illegal = IllegalPlay(
            board_of(call.before, call.player), call.roll, board_of(call.after, call.player)
        )
    lying = was.lying if isinstance(was, Waiting | Offered | Playing) else None
    is_offered = match.offer is not None and match.offer.kind is not TurnKind.BEAVER
    stage: GameStage = Offered(player, lying) if is_offered else Waiting(player, lying, illegal)
    if match.roll and isinstance(was, Playing) and was.player is player:
        stage = Playing(player, was.began_t, was.dice, lying, was.dice_are, given=match.roll, illegal=illegal)
    elif match.roll:
        stage = Playing(player, writer.t, given=match.roll, illegal=illegal)
    board = board_of(match.seen_by(Player.LIGHT))
    setting = Setting(writer.layout, board, cube.owner, 2 * cube.value if is_offered else 0)
    errors = old.errors if board == old.setting.board else PointErrors((), old.errors.bad)
    return old.extend(0.0, stage, setting=setting, errors=errors, look=0.0)


def apply_correction(
    search: BeamSearch, reconciler: Reconciler, shown: Hypothesis, before: Match, writer: MatchWriter
) -> None:
    """Bring the hypotheses into line with what a person has added to the record."""
    certain, ours = _confirmed(reconciler, before, writer.match), _as_written(shown, reconciler.steps)
    is_same_turn = _state(before) == _state(writer.match) and set(certain).isdisjoint(shown.in_hand)

    def corrected(old: Hypothesis) -> Hypothesis | None:
        said = [each.event for each in old.path]
        if not all(each in old.path or each.event in said for each in certain):
            return None
        if is_same_turn:
            return old.extend(setting=old.setting._replace(offered=0)) if certain else old
        if old is shown:
            return sync_with_record(ours, writer)
        is_in_step = type(old.stage) is type(shown.stage) and len(old.path) == len(shown.path)
        if not is_in_step or ours.history.steps != shown.path or old.path == shown.path:
            return None
        # A rival on some other turn keeps its difference from the record.
        new, theirs = sync_with_record(_as_written(old, old.path), writer), old.setting.board
        board = tuple(map(add, new.setting.board, map(sub, theirs, shown.setting.board)))
        pairs = zip(board, new.setting.board, theirs, shown.setting.board, strict=True)
        is_possible = all(now * was >= 0 and (now * a > 0 or not now or a == b) for now, was, a, b in pairs)
        setting = new.setting._replace(board=board)
        return new.extend(setting=setting, errors=old.errors) if is_possible and new.is_under_way else None

    def with_certain(node: History) -> list[Branch]:
        return [each for each in node.branches if not set(certain).isdisjoint(each.steps)] or [*node.branches]

    search.rewrite(corrected, sync_with_record(ours, writer))
    search.rebuild(Rebuilding(with_certain))


def _confirmed(reconciler: Reconciler, before: Match, match: Match) -> Steps:
    """Pin the steps that the person has answered for, corrected or confirmed, and give them."""
    answered = {e.question for e in match.events[len(before.events) :] if isinstance(e, ev.Answered)}
    confirmed = {q.event.about for q in before.questions if q.id in answered}
    confirmed |= {i for i in reconciler.ids if match.standing(i) != before.standing(i)}
    confirmed |= {i for i in reconciler.ids if match.log.is_held(i) and not before.log.is_held(i)}
    reconciler.pinned |= confirmed
    return tuple(each for at, each in zip(reconciler.ids, reconciler.steps, strict=True) if at in confirmed)


def _as_written(old: Hypothesis, written: Steps) -> Hypothesis:
    """The hypothesis with the turn in hand in its history, less the latest steps if they are not written."""
    new = old.extend(0.0, None, *old.in_hand)._replace(cost=old.total)
    while (path := new.history.steps) and path[-1] not in written:
        new = new.amended(path[-1])
    missing = written[::-1].index(path[-1]) if path else len(written)
    return new.extend(0.0, None, *written[len(written) - missing :])
