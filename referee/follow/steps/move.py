"""The steps of a turn in hand: checkers moving, and going on when it may be over."""

from collections.abc import Iterator

from referee.board.counts import PLACES, SIGNS
from referee.follow.model.board_likelihood import score_unchanged
from referee.follow.model.hypothesis import Context, Hypothesis, TurnStage
from referee.follow.observe.moments import Moment, PlaceReadings
from referee.follow.steps.throw import begin_turn, next_players
from referee.rules.cube import Player


def explain_moved_checkers(hypothesis: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Explain checkers that move between turns, as a turn with unseen dice or a play being put right."""
    view, board, costs = moment.view(hypothesis.layout), hypothesis.board, context.costs
    moved = [(board[place], view.read[place]) for place in view.changed if board[place] != view.read[place]]
    movers = [p for p in Player if any(max(a * SIGNS[p], 0) != max(b * SIGNS[p], 0) for a, b in moved)]
    if movers and hypothesis.stage is TurnStage.WAITING:
        for waiting, player in next_players(hypothesis, moment, context):
            if player in movers:
                unseen = begin_turn(waiting, moment, moment.t, context).extend(since=hypothesis.since)
                yield (
                    unseen.extend(charged=("begun_unseen",))
                    if moment.blind
                    else unseen.charge_once(costs, "begun_unseen")
                )
    # Until its dice are lifted or the next are thrown, a play that changes is only still being made.
    is_made = (
        hypothesis.stage is TurnStage.PLAYING or hypothesis.lying is None or is_lifted(hypothesis, moment)
    )
    if hypothesis.illegal and is_made and hypothesis.player is not None and hypothesis.player.other in movers:
        yield hypothesis.extend(
            costs.put_right,
            stage=TurnStage.PLAYING,
            player=hypothesis.player.other,
            board=hypothesis.illegal.before,
            given=next(iter(hypothesis.illegal.rolls)),
            remade=hypothesis.illegal,
            illegal=None,
            early=hypothesis.dice,
            dice=None,
            lying=None,
            since=None,
            charged=("plays_on",),
        )


def score_mid_turn(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """Charge a little for each point that changes in mid-turn, when anything may be tried."""
    assert hypothesis.player is not None
    view, board = moment.view(hypothesis.layout), hypothesis.board
    if not moment.blind:
        hypothesis = score_unchanged(hypothesis, view, bool(moment.rest or moment.dice), hypothesis.player)
    tried = sum([board[place] != view.read[place] for place in view.changed])
    if view.changed and not moment.blind:
        moved = [p for p in PLACES if board[p] != view.read[p] and p not in hypothesis.misread]
        hypothesis = hypothesis.extend(moved=len(moved))
    return hypothesis.extend(context.costs.own_point * tried) if tried else hypothesis


def score_unfinished(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """Charge for going on with a turn when there is cause to think that it is over."""
    if moment.blind:  # Put off until now, so that an ending does not pay for the reply to it.
        hypothesis = score_unchanged(
            hypothesis, view := moment.view(hypothesis.layout), True, hypothesis.player
        )
        hypothesis = hypothesis.extend(context.costs.overplayed * _too_many_moved(hypothesis, view))
    if (lifted := is_lifted(hypothesis, moment)) or (
        moment.rest and hypothesis.given and not hypothesis.lying
    ):
        hypothesis = hypothesis.charge_once(context.costs, "lifted")
    if moment.rest and not (hypothesis.dice or hypothesis.given):
        hypothesis = hypothesis.charge_once(context.costs, "never_seen")
    if (
        lifted
        and moment.rest
        and hypothesis.since
        and moment.view(hypothesis.layout).read == hypothesis.since.read
    ):
        hypothesis = hypothesis.charge_once(context.costs, "unplayed")
    if (lifted and moment.rest) or moment.last:
        unmoved = score_unchanged(hypothesis, moment.view(hypothesis.layout), firmly=True)
        if unmoved.cost > hypothesis.cost + context.costs.glitch:
            hypothesis = hypothesis.charge_once(context.costs, "cut_short" if moment.last else "plays_on")
    return hypothesis


def is_lifted(hypothesis: Hypothesis, moment: Moment) -> bool:
    t = hypothesis.lying.throw.lifted_t if hypothesis.lying else None
    return t is not None and t <= moment.t


def _too_many_moved(hypothesis: Hypothesis, view: PlaceReadings) -> int:
    """How many more of the player's checkers have left their places than one roll could move."""
    assert hypothesis.player is not None
    sign, roll = SIGNS[hypothesis.player], hypothesis.given or (hypothesis.dice and hypothesis.dice.roll)
    pairs = zip(hypothesis.board, view.read, strict=True)
    moved = sum(max(was * sign - max(read * sign, 0), 0) for was, read in pairs)
    return max(moved - (2 if roll and not roll.is_double else 4), 0)
