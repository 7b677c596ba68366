"""The steps of the doubling cube, which is followed by its place. Its number only tells a beaver."""

from collections.abc import Iterator
from dataclasses import replace

from referee import events as ev
from referee.board.counts import dance_chance
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, Stage, Steps, step
from referee.follow.observe.cube import CubeSpot
from referee.follow.observe.moments import Moment
from referee.rules.cube import Cube, CubeRuling, Player
from referee.sighting import Seat

GUESSES = ("handed_over", "doubled_unseen", "put_away")  # Rows by which a double is not seen whole.
_WAS_IT = "The cube was not seen clearly. Was it turned?"
_BEAVERED = "Was the double taken, or beavered?"


def cube_moved(account: Hypothesis, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """Every way to take the cube's new place."""
    spot, costs, player = moment.cube, scene.costs, account.player
    holder = account.layout.player(spot) if isinstance(spot, Seat) else None
    at_home = spot is CubeSpot.MIDDLE if account.owner is None else holder is account.owner
    is_set_up = account.stage is Stage.LOST and spot is CubeSpot.MIDDLE and not account.doubled
    if is_set_up or not account.begun or not scene.rules.cube or player is None:
        yield account
    elif account.doubled:
        if holder is player.other:
            yield taken(account.then(rows=tuple(set(account.rows) - {"put_back"})), moment.t, scene)
            yield account.pays(costs, "put_away")
        else:
            rows = tuple(row for row in account.rows if row != "put_back")
            is_put_back = at_home or spot is CubeSpot.MIDDLE
            yield account.pays(costs, "put_back") if is_put_back else account.then(rows=rows)
    elif at_home or (spot is CubeSpot.GONE and account.owner is not None):
        yield account
    else:
        yield account.then(costs.cube_hidden if spot is CubeSpot.GONE else costs.not_the_cube)
        if account.stage is Stage.WAITING:
            doubler = player.other if dance_chance(account.board, player) == 1 else player
            if holder is not doubler and spot is not CubeSpot.MIDDLE:
                yield from _doubled(account.then(player=doubler), doubler, moment, scene)
        if holder is not None and (doubt := _turned_earlier(account, holder.other, scene)):
            # It was hidden on its way. That costs more than the same double in its proper place.
            ours = doubt.theirs[:-1]
            steps = doubt.applied(account.steps)
            doubts = (*account.doubts, Alternative(0.0, ours, (), _WAS_IT))
            yield account.then(costs.doubled_unseen, steps=steps, owner=holder, doubts=doubts)


def _may_double(account: Hypothesis, player: Player, scene: Context) -> CubeRuling:
    return replace(scene.stakes, cube=Cube(scene.stakes.cube.value, account.owner)).may_double(player)


def _doubled(account: Hypothesis, player: Player, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    ruling, on_felt = _may_double(account, player, scene), moment.cube is CubeSpot.FELT
    if ruling.allowed:
        row = "offered" if on_felt else "doubled_unseen" if moment.cube is CubeSpot.GONE else "handed_over"
        doubled = step(ev.Doubled(player, t=moment.t), account.board)
        steps, offered = (*account.steps, doubled), 2 * scene.stakes.cube.value
        yield account.pays(scene.costs, row, doubled=True, offered=offered, illegal=None, steps=steps)
    elif on_felt:
        note = step(
            ev.Noted(f"{scene.names[player]} may not double. {ruling.sentence}", t=moment.t), moment.t
        )
        yield account.pays(scene.costs, "offered", steps=(*account.steps, note))


def taken(account: Hypothesis, t: float, scene: Context) -> Hypothesis:
    """The double on offer is taken. By its place alone, a beaver looks no different."""
    assert account.player is not None
    taker, doubts = account.player.other, account.doubts
    took = step(ev.Took(taker, t=t), account.board)
    is_guess = any(row in GUESSES for row in account.rows) and "offered" not in account.rows
    if is_guess or "put_back" in account.rows:
        doubts += (Alternative(0.0, (*account.steps[-1:], took), (), _WAS_IT),)
    if _has_beavers(scene):
        doubts += (Alternative(0.0, (took,), (step(ev.Beavered(taker, t=t), account.board),), _BEAVERED),)
    cost = scene.costs.taken_anyway * ("put_back" in account.rows and account.stage is not Stage.LOST)
    return account.then(
        cost, doubled=False, owner=taker, rows=(), steps=(*account.steps, took), doubts=doubts
    )


def _has_beavers(scene: Context) -> bool:
    return scene.rules.beavers and not scene.stakes.length


def cube_read(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    """Until the doubler has played, the cube's number tells a take from a beaver.

    A beaver is asked about in any case, so a likely number will do. Only a sure one spares the question.
    """
    face = moment.cube_face
    if not (face and account.offered and account.steps and _has_beavers(scene)):
        return account
    if account.doubled and account.stage is Stage.WAITING and face.number == 2 * account.offered:
        account = taken(account, moment.t, scene)  # Turned again where it lies.
    last = account.steps[-1]
    if not isinstance(last.event, ev.Took | ev.Beavered):
        return account
    took, beavered = (
        step(kind(last.event.player, t=last.event.t), last.gist[1]) for kind in (ev.Took, ev.Beavered)
    )
    answer = {account.offered: took, 2 * account.offered: beavered}.get(face.number)
    if answer is None or (answer is took and not face.is_sure):
        return account
    doubts = tuple(
        doubt._replace(ours=tuple(answer if each == last else each for each in doubt.ours))
        for doubt in account.doubts
        if doubt.ours != (last,) or doubt.text != _BEAVERED
    )
    doubts += (Alternative(0.0, (beavered,), (took,), _BEAVERED),) * (answer is beavered)
    return account.then(steps=(*account.steps[:-1], answer), doubts=doubts)


def is_astray(account: Hypothesis, moment: Moment) -> bool:
    """Whether the cube has an owner, and is seen anywhere but at their side."""
    if account.owner is None or account.doubled or moment.cube in (None, CubeSpot.GONE):
        return False
    return moment.cube is not account.layout.seat(account.owner)


def not_handed_over(account: Hypothesis, moment: Moment) -> Hypothesis:
    """If the cube is elsewhere when the doubler has played, what was taken for it may be something else."""
    if not is_astray(account, moment):
        return account
    turn = [each for each in account.steps if not isinstance(each.event, ev.Thrown | ev.Noted)][-4:]
    if [type(each.event) for each in turn] != [ev.Doubled, ev.Took, ev.Rolled, ev.Played]:
        return account
    doubt = Alternative(0.0, tuple(turn[:2]), (), _WAS_IT)
    return account if doubt in account.doubts else account.then(doubts=(*account.doubts, doubt))


def _turned_earlier(account: Hypothesis, doubler: Player, scene: Context) -> Alternative | None:
    """A double and its take, put before the player's latest roll; None if there could be none."""
    if not _may_double(account, doubler, scene).allowed:
        return None
    for later in reversed(account.steps):
        event = later.event
        if isinstance(event, ev.Took | ev.Seated) or (isinstance(event, ev.Rolled) and event.opening):
            break
        if isinstance(event, ev.Rolled) and event.player is doubler:
            pair = (ev.Doubled(doubler, t=event.t), ev.Took(doubler.other, t=event.t))
            theirs: Steps = (*(step(each, later.gist[1]) for each in pair), later)
            return Alternative(0.0, (later,), theirs, _WAS_IT)
    return None


def unsure_of_the_cube(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    """At a game's end: doubt its worth if the cube was never seen, or is not where this account has it."""
    holder = account.layout.player(moment.cube) if isinstance(moment.cube, Seat) else account.owner
    doublers = (
        list(Player) if moment.cube is None else [holder.other] if holder not in (None, account.owner) else []
    )
    doubts = [doubt for player in doublers if (doubt := _turned_earlier(account, player, scene))]
    if len(doubts) == 2:  # As one question.
        first = min(account.steps.index(doubt.ours[0]) for doubt in doubts)
        doubts = [
            d._replace(ours=account.steps[first:], theirs=d.applied(account.steps)[first:]) for d in doubts
        ]
    return account.then(doubts=(*account.doubts, *doubts))
