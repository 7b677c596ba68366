"""The steps of the doubling cube, which is followed by its place. Its number only tells a beaver."""

from collections.abc import Iterator
from dataclasses import replace

from referee import events as ev
from referee.board.counts import dance_chance
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, Steps, TurnStage, step
from referee.follow.observe.cube import CubeSpot
from referee.follow.observe.moments import Moment
from referee.messages import Message
from referee.rules.cube import Cube, CubeRuling, Player
from referee.sighting import Seat

GUESSES = ("handed_over", "doubled_unseen", "put_away")  # Costs of a double that was not seen whole.
WAS_IT_TURNED = Message("question.cube_turned", "The cube was not seen clearly. Was it turned?")
_WAS_IT_BEAVERED = Message("question.beavered", "Was the double taken, or beavered?")


def explain_cube_move(hypothesis: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Every extension that explains the cube's new place."""
    spot, costs, player = moment.cube, context.costs, hypothesis.player
    holder = hypothesis.layout.player(spot) if isinstance(spot, Seat) else None
    at_home = spot is CubeSpot.MIDDLE if hypothesis.owner is None else holder is hypothesis.owner
    is_set_up = hypothesis.stage is TurnStage.LOST and spot is CubeSpot.MIDDLE and not hypothesis.doubled
    if is_set_up or not hypothesis.begun or not context.rules.cube or player is None:
        yield hypothesis
    elif hypothesis.doubled:
        if holder is player.other:
            yield take_double(
                hypothesis.extend(charged=tuple(set(hypothesis.charged) - {"put_back"})), moment.t, context
            )
            yield hypothesis.charge_once(costs, "put_away")
        else:
            charged = tuple(cost_name for cost_name in hypothesis.charged if cost_name != "put_back")
            is_put_back = at_home or spot is CubeSpot.MIDDLE
            yield (
                hypothesis.charge_once(costs, "put_back")
                if is_put_back
                else hypothesis.extend(charged=charged)
            )
    elif at_home or (spot is CubeSpot.GONE and hypothesis.owner is not None):
        yield hypothesis
    else:
        yield hypothesis.extend(costs.cube_hidden if spot is CubeSpot.GONE else costs.not_the_cube)
        if hypothesis.stage is TurnStage.WAITING:
            doubler = player.other if dance_chance(hypothesis.board, player) == 1 else player
            if holder is not doubler and spot is not CubeSpot.MIDDLE:
                yield from _doubled(hypothesis.extend(player=doubler), doubler, moment, context)
        if holder is not None and (alternative := _turned_earlier(hypothesis, holder.other, context)):
            # It was hidden on its way. That costs more than the same double in its proper place.
            ours = alternative.theirs[:-1]
            steps = alternative.applied(hypothesis.steps)
            alternatives = (*hypothesis.alternatives, Alternative(0.0, ours, (), WAS_IT_TURNED))
            yield hypothesis.extend(
                costs.doubled_unseen, steps=steps, owner=holder, alternatives=alternatives
            )


def _may_double(hypothesis: Hypothesis, player: Player, context: Context) -> CubeRuling:
    return replace(context.stakes, cube=Cube(context.stakes.cube.value, hypothesis.owner)).may_double(player)


def _doubled(
    hypothesis: Hypothesis, player: Player, moment: Moment, context: Context
) -> Iterator[Hypothesis]:
    ruling, on_felt = _may_double(hypothesis, player, context), moment.cube is CubeSpot.FELT
    if ruling.allowed:
        cost_name = (
            "offered" if on_felt else "doubled_unseen" if moment.cube is CubeSpot.GONE else "handed_over"
        )
        doubled = step(ev.Doubled(player, t=moment.t), hypothesis.board)
        steps, offered = (*hypothesis.steps, doubled), 2 * context.stakes.cube.value
        yield hypothesis.charge_once(
            context.costs, cost_name, doubled=True, offered=offered, illegal=None, steps=steps
        )
    elif on_felt:
        refusal = Message(
            "cube.may_not_double_noted",
            "{player} may not double. {reason}",
            player=context.names[player],
            reason=ruling.message,
        )
        note = step(ev.Noted(refusal.text, t=moment.t), moment.t)
        yield hypothesis.charge_once(context.costs, "offered", steps=(*hypothesis.steps, note))


def take_double(hypothesis: Hypothesis, t: float, context: Context) -> Hypothesis:
    """Enter the take of the double on offer, with a beaver as an alternative: its place is the same."""
    assert hypothesis.player is not None
    taker, alternatives = hypothesis.player.other, hypothesis.alternatives
    took = step(ev.Took(taker, t=t), hypothesis.board)
    is_guess = (
        any(cost_name in GUESSES for cost_name in hypothesis.charged) and "offered" not in hypothesis.charged
    )
    if is_guess or "put_back" in hypothesis.charged:
        alternatives += (Alternative(0.0, (*hypothesis.steps[-1:], took), (), WAS_IT_TURNED),)
    if _has_beavers(context):
        alternatives += (
            Alternative(0.0, (took,), (step(ev.Beavered(taker, t=t), hypothesis.board),), _WAS_IT_BEAVERED),
        )
    cost = (
        context.costs.taken_anyway
        if "put_back" in hypothesis.charged and hypothesis.stage is not TurnStage.LOST
        else 0.0
    )
    return hypothesis.extend(
        cost,
        doubled=False,
        owner=taker,
        charged=(),
        steps=(*hypothesis.steps, took),
        alternatives=alternatives,
    )


def _has_beavers(context: Context) -> bool:
    return context.rules.beavers and not context.stakes.length


def read_cube_number(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """Tell a take from a beaver by the cube's number, until the doubler has played.

    A beaver is asked about in any case, so a likely number will do. Only a sure one spares the question.
    """
    face = moment.cube_face
    if not (face and hypothesis.offered and hypothesis.steps and _has_beavers(context)):
        return hypothesis
    if hypothesis.doubled and hypothesis.stage is TurnStage.WAITING and face.number == 2 * hypothesis.offered:
        hypothesis = take_double(hypothesis, moment.t, context)  # Turned again where it lies.
    last = hypothesis.steps[-1]
    if not isinstance(last.event, ev.Took | ev.Beavered):
        return hypothesis
    took, beavered = (
        step(kind(last.event.player, t=last.event.t), last.key[1]) for kind in (ev.Took, ev.Beavered)
    )
    answer = {hypothesis.offered: took, 2 * hypothesis.offered: beavered}.get(face.number)
    if answer is None or (answer is took and not face.is_sure):
        return hypothesis
    alternatives = tuple(
        alternative._replace(ours=tuple(answer if each == last else each for each in alternative.ours))
        for alternative in hypothesis.alternatives
        if alternative.ours != (last,) or alternative.question != _WAS_IT_BEAVERED
    )
    if answer is beavered:
        alternatives += (Alternative(0.0, (beavered,), (took,), _WAS_IT_BEAVERED),)
    return hypothesis.extend(steps=(*hypothesis.steps[:-1], answer), alternatives=alternatives)


def is_astray(hypothesis: Hypothesis, moment: Moment) -> bool:
    """Whether the cube has an owner, and is seen anywhere but at their side."""
    if hypothesis.owner is None or hypothesis.doubled or moment.cube in (None, CubeSpot.GONE):
        return False
    return moment.cube is not hypothesis.layout.seat(hypothesis.owner)


def question_stray_cube(hypothesis: Hypothesis, moment: Moment) -> Hypothesis:
    """Question a double if, once the doubler has played, the cube is not at the taker's side."""
    if not is_astray(hypothesis, moment):
        return hypothesis
    turn = [each for each in hypothesis.steps if not isinstance(each.event, ev.Thrown | ev.Noted)][-4:]
    if [type(each.event) for each in turn] != [ev.Doubled, ev.Took, ev.Rolled, ev.Played]:
        return hypothesis
    alternative = Alternative(0.0, tuple(turn[:2]), (), WAS_IT_TURNED)
    return (
        hypothesis
        if alternative in hypothesis.alternatives
        else hypothesis.extend(alternatives=(*hypothesis.alternatives, alternative))
    )


def _turned_earlier(hypothesis: Hypothesis, doubler: Player, context: Context) -> Alternative | None:
    """A double and its take, put before the player's latest roll; None if there could be none."""
    if not _may_double(hypothesis, doubler, context).allowed:
        return None
    for later in reversed(hypothesis.steps):
        event = later.event
        if isinstance(event, ev.Took | ev.Seated) or (isinstance(event, ev.Rolled) and event.opening):
            break
        if isinstance(event, ev.Rolled) and event.player is doubler:
            pair = (ev.Doubled(doubler, t=event.t), ev.Took(doubler.other, t=event.t))
            theirs: Steps = (*(step(each, later.key[1]) for each in pair), later)
            return Alternative(0.0, (later,), theirs, WAS_IT_TURNED)
    return None


def question_final_cube(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """At a game's end, question the cube if it was never seen or is not where the hypothesis has it."""
    holder = hypothesis.layout.player(moment.cube) if isinstance(moment.cube, Seat) else hypothesis.owner
    doublers = (
        list(Player)
        if moment.cube is None
        else [holder.other]
        if holder not in (None, hypothesis.owner)
        else []
    )
    alternatives = [
        alternative for player in doublers if (alternative := _turned_earlier(hypothesis, player, context))
    ]
    if len(alternatives) == 2:  # As one question.
        first = min(hypothesis.steps.index(alternative.ours[0]) for alternative in alternatives)
        alternatives = [
            d._replace(ours=hypothesis.steps[first:], theirs=d.applied(hypothesis.steps)[first:])
            for d in alternatives
        ]
    return hypothesis.extend(alternatives=(*hypothesis.alternatives, *alternatives))
