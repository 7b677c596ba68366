"""The steps of the doubling cube, which is followed by its place. Its number only tells a beaver."""

from collections.abc import Iterator
from dataclasses import replace

from referee import events as ev
from referee.board.counts import dance_chance
from referee.follow.model.history import HypothesisStep, Steps, Weakness, step
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.stages import Lost, Offered, Playing, Waiting
from referee.follow.observe.cube import CubeSpot
from referee.follow.observe.moments import Moment
from referee.follow.steps.begin_turn import has_beavers, next_players, take_double
from referee.follow.ways import AfterOffer, CubePlace, CubeUse
from referee.messages import Message
from referee.rules.cube import Cube, CubeRuling, Player
from referee.sighting import Seat

_FIRST_SEEN: dict[object, CubeUse] = {CubeSpot.FELT: CubeUse.OFFERED, CubeSpot.GONE: CubeUse.TURNED_UNSEEN}


def explain_cube_move(old: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Every extension that explains the cube's new place."""
    spot, costs, stage, owner = moment.cube, context.costs, old.stage, old.setting.owner
    holder = old.setting.layout.player(spot) if isinstance(spot, Seat) else None
    at_home = spot is CubeSpot.MIDDLE if owner is None else holder is owner or spot is CubeSpot.GONE
    is_set_up = isinstance(stage, Lost) and spot is CubeSpot.MIDDLE
    if isinstance(offer := stage.was if isinstance(stage, Lost) else stage, Offered):
        if holder is offer.player.other:
            if offer is stage:
                yield take_double(old.went(costs, AfterOffer.TAKEN), offer, moment.t, context, is_seen=True)
            way, offer = AfterOffer.PUT_AWAY, offer._replace(is_unclear=True, is_put_back=False)
        else:
            is_back = spot is CubeSpot.MIDDLE or (at_home and holder is not None)
            way = AfterOffer.PUT_BACK if is_back else AfterOffer.ELSEWHERE
            offer = offer._replace(is_put_back=is_back)
        stage = stage._replace(was=offer) if isinstance(stage, Lost) else offer
        yield old.went(costs, way).extend(0.0, stage)
    elif at_home or is_set_up or not (old.is_under_way and context.rules.cube):
        yield old
    else:
        yield old.went(costs, CubeUse.COVERED if spot is CubeSpot.GONE else CubeUse.MISTAKEN)
        if isinstance(stage, Waiting) and spot is not CubeSpot.MIDDLE:
            for new, doubler in next_players(old, stage.player, moment.t, context):
                offer = Offered(doubler, stage.lying, is_unclear=spot is not CubeSpot.FELT)
                yield from _offered(new, offer, moment, context) if holder is not doubler else ()
        is_early = spot is CubeSpot.FELT and context.rules.early_doubles_stand
        if isinstance(stage, Playing) and is_early and _may_double(old, stage.player.other, context).allowed:
            early = step(ev.Doubled(stage.player.other, t=moment.t), old.setting.board)
            yield old.went(costs, CubeUse.OFFERED).extend(0.0, stage._replace(shown=(*stage.shown, early)))
        if holder is not None:
            yield from _turned_earlier(old, holder.other, context)


def _may_double(old: Hypothesis, player: Player, context: Context) -> CubeRuling:
    return replace(context.stakes, cube=Cube(context.stakes.cube.value, old.setting.owner)).may_double(player)


def _offered(old: Hypothesis, offer: Offered, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    ruling, on_felt = _may_double(old, offer.player, context), moment.cube is CubeSpot.FELT
    way = _FIRST_SEEN.get(moment.cube, CubeUse.HANDED_OVER)
    if ruling.allowed and dance_chance(old.setting.board, offer.player) < 1:
        doubled = step(ev.Doubled(offer.player, t=moment.t), old.setting.board)
        setting = old.setting._replace(offered=2 * context.stakes.cube.value)
        yield old.went(context.costs, way).extend(0.0, offer, doubled, setting=setting)
    elif on_felt and not ruling.allowed:
        refusal = Message(
            "cube.may_not_double_noted",
            "{player} may not double. {reason}",
            player=context.names[offer.player],
            reason=ruling.message,
        )
        noted = step(ev.Noted(refusal.text, t=moment.t), detail=moment.t)
        yield old.went(context.costs, way).extend(0.0, None, noted)


def _answer(old: Hypothesis) -> HypothesisStep | None:
    """The answer to a double, until the doubler has played."""
    last = old.history.steps[-3:] if old.setting.offered else ()
    return next((each for each in reversed(last) if each.kind in (ev.Took, ev.Beavered)), None)


def read_cube_number(old: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """Tell a take from a beaver by the cube's number. Only a sure one spares the question."""
    face, offered = moment.cube_face, old.setting.offered
    if not (face and offered and has_beavers(context)):
        return old
    if isinstance(old.stage, Offered) and face.number == 2 * offered:  # Turned again where it lies.
        old = take_double(old, old.stage, moment.t, context, is_seen=True)
    is_beaver, last = face.number == 2 * offered, _answer(old)
    if not last or last.player is None or not (is_beaver or (face.number == offered and face.is_sure)):
        return old
    weak = {*last.weaknesses} - {Weakness.MAYBE_BEAVER} | ({Weakness.MAYBE_BEAVER} if is_beaver else set())
    event = (ev.Beavered if is_beaver else ev.Took)(last.player, t=last.t)
    is_news = event != last.event or weak != {*last.weaknesses}
    return old.amended(last, step(event, last.before, weaknesses=weak)) if is_news else old


def after_a_turn(old: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """Charge for where the cube is. A double is in doubt if by now it is not at the taker's side."""
    spot, owner = moment.cube, old.setting.owner
    if spot in (None, CubeSpot.GONE) or moment.cube_moved or not context.rules.cube:
        return old
    is_astray = spot is not (CubeSpot.MIDDLE if owner is None else old.setting.layout.seat(owner))
    if is_astray and (last := _answer(old)):
        old = old.amended(last, replace(last, weaknesses={*last.weaknesses, Weakness.CUBE_UNCLEAR}))
    return old.went(context.costs, CubeUse.NONE, CubePlace.ASTRAY if is_astray else CubePlace.AT_HOME)


def double_before(path: Steps, doubler: Player) -> tuple[HypothesisStep, Steps] | None:
    """The player's latest roll, and a double and its take to go before it; None if there could be none."""
    for later in reversed(path):
        event = later.event
        if isinstance(event, ev.Took | ev.Seated) or (isinstance(event, ev.Rolled) and event.opening):
            break
        if isinstance(event, ev.Rolled) and event.player is doubler:
            pair = (ev.Doubled(doubler, t=event.t), ev.Took(doubler.other, t=event.t))
            return later, tuple(step(each, later.before, weaknesses=[Weakness.CUBE_UNCLEAR]) for each in pair)
    return None


def _turned_earlier(old: Hypothesis, doubler: Player, context: Context) -> Iterator[Hypothesis]:
    """The cube was hidden on its way to the taker."""
    if _may_double(old, doubler, context).allowed and (found := double_before(old.path, doubler)):
        roll, pair = found
        new = old.went(context.costs, CubeUse.TURNED_UNSEEN)
        new = new.extend(setting=old.setting._replace(owner=doubler.other))
        yield new.amended(roll, *pair, roll) if roll in old.history.steps else new.extend(0.0, None, *pair)
