"""The steps of a turn in hand: checkers moving, and each way in which it can end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import inf, log
from operator import sub

from referee.follow._account import THE_CALL, Account, Illegal, Scene, Stage, Step, Steps, step, worked_out
from referee.follow._accusing import is_in_sight, looks_misread, only_asked
from referee.follow._board import (
    PLACES,
    SIGNS,
    Board,
    Way,
    changed,
    goes_backwards,
    is_over,
    position_of,
    ways,
)
from referee.follow._costs import NARROW, SUSPECT
from referee.follow._cube import is_astray, unsure_of_the_cube
from referee.follow._dice import ANY_ROLL, RollCosts
from referee.follow._fit import Fit, FitOfOneSide, adrift_by, lasting, may_move, stays, unproven
from referee.follow._observer import PILE, CubeSpot, Moment, View
from referee.follow._throwing import begun, call, next_players, rolled, ruling_on, with_dice
from referee.record import events as ev
from referee.rules.cube import Player
from referee.rules.plays import Play
from referee.rules.position import Roll

_MOST_PLAYS = 16
_WORTH_A_SEARCH = 5.0  # An account that trails by more does not try every roll.

_Found = tuple[float, Roll, Way]


def touched(account: Account, moment: Moment, scene: Scene) -> Iterator[Account]:
    """Checkers move between turns: a turn whose dice are yet to be seen, or a play being put right."""
    view, board, costs = moment.view(account.layout), account.board, scene.costs
    moved = [(board[place], view.read[place]) for place in view.changed if board[place] != view.read[place]]
    movers = [p for p in Player if any(max(a * SIGNS[p], 0) != max(b * SIGNS[p], 0) for a, b in moved)]
    if movers and account.stage is Stage.WAITING:
        for waiting, player in next_players(account, moment, scene):
            if player in movers:
                unseen = begun(waiting, moment, moment.t, scene).then(since=account.since)
                yield (
                    unseen.then(rows=("begun_unseen",))
                    if moment.blind
                    else unseen.pays(costs, "begun_unseen")
                )
    if account.illegal and account.player is not None and account.player.other in movers:
        yield account.then(
            costs.put_right,
            stage=Stage.PLAYING,
            player=account.player.other,
            board=account.illegal.before,
            given=next(iter(account.illegal.rolls)),
            remade=account.illegal,
            illegal=None,
            early=account.dice,
            dice=None,
            lying=None,
            since=None,
            rows=("plays_on",),
        )


def playing(account: Account, moment: Moment, scene: Scene) -> Account:
    """Anything may be tried in mid-turn, so a point that changes costs little."""
    assert account.player is not None
    view, board = moment.view(account.layout), account.board
    if not moment.blind:
        account = stays(account, view, bool(moment.rest or moment.dice), account.player)
    tried = sum([board[place] != view.read[place] for place in view.changed])
    if view.changed and not moment.blind:
        moved = [p for p in PLACES if board[p] != view.read[p] and p not in account.misread]
        account = account.then(moved=len(moved))
    return account.then(scene.costs.own_point * tried) if tried else account


def unfinished(account: Account, moment: Moment, scene: Scene) -> Account:
    """For going on with a turn when there is cause to think that it is over."""
    if moment.blind:  # Put off until now, so that an ending does not pay for the reply to it.
        account = stays(account, view := moment.view(account.layout), True, account.player)
        account = account.then(scene.costs.overplayed * _too_many_moved(account, view))
    if (is_lifted := _is_lifted(account, moment)) or (moment.rest and account.given and not account.lying):
        account = account.pays(scene.costs, "lifted")
    if moment.rest and not (account.dice or account.given):
        account = account.pays(scene.costs, "never_seen")
    if is_lifted and moment.rest and account.since and moment.view(account.layout).read == account.since.read:
        account = account.pays(scene.costs, "unplayed")
    if (is_lifted and moment.rest) or moment.last:
        unmoved = stays(account, moment.view(account.layout), firmly=True)
        if unmoved.cost > account.cost + scene.costs.glitch:
            account = account.pays(scene.costs, "cut_short" if moment.last else "plays_on")
    return account


def _too_many_moved(account: Account, view: View) -> int:
    """How many more of the player's checkers have left their places than one roll could move."""
    assert account.player is not None
    sign, roll = SIGNS[account.player], account.given or (account.dice and account.dice.roll)
    pairs = zip(account.board, view.read, strict=True)
    moved = sum(max(was * sign - max(read * sign, 0), 0) for was, read in pairs)
    return max(moved - (2 if roll and not roll.is_double else 4), 0)


class Bar:
    """The most that an ending may cost and still be kept, so that hopeless ones are never worked out."""

    def __init__(self, most: float) -> None:
        self._most = most
        self._least: dict[object, float] = {}

    def over(self, account: Account) -> float:
        return min(self._most, self._least.get(account.player, inf) + NARROW) - account.cost

    def lower(self, account: Account, cost: float) -> None:
        self._least[account.player] = min(self._least.get(account.player, inf), account.cost + cost)


def ended(account: Account, moment: Moment, scene: Scene, bar: Bar) -> Iterator[Account]:
    """Every way in which the turn may have ended by now."""
    player = account.player
    assert player is not None
    view, dice, costs = moment.view(account.layout), account.dice, scene.costs
    gone = _is_lifted(account, moment) or bool(moment.dice and moment.lying is not account.lying)
    if dice and not account.given and (gone or moment.dice):
        yield stays(_void(account, scene), view, firmly=False)
    if dice and not gone and not moment.last and not (moment.dice and not dice.throw.in_view):
        account = account.pays(costs, "dice_down")
    is_answered = _is_answered(account, moment)
    # Trying many rolls is slow, so it waits for a sign that the turn is over.
    is_due = gone or is_answered or bool(moment.dice or moment.rest or moment.blind or moment.last)
    if dice is None and account.given is None:
        if account.cost > _WORTH_A_SEARCH or not (is_due or moment.cube_moved):
            return
        account = account.pays(costs, "never_seen").then(costs.unknown_roll)
    elif dice and dice.roll is None and account.given is None:
        account = account.then(costs.unknown_roll / 2)
    if dice and any(shown.fault is dice for shown in account.pending):
        account = account.then(costs.overruled)
    if bar.over(account) < 0:
        return
    fit = Fit(account, view)
    best, legal = _legal(account, fit, scene, bar, thorough=is_due or dice is None)
    for cost, roll, way in legal:
        yield from _turn_over(
            account.then(cost), roll, changed(account.board, way.changes), way.play, fit, moment, scene
        )
    if dice and dice.roll and best > costs.illegal / 2 and bar.over(account) > costs.illegal:
        yield from _illegal(account, fit, moment, scene)
    if moment.blind or (dice is None and is_answered):
        fit = FitOfOneSide(account, view, player)
        for cost, roll, way in _legal(account, fit, scene, Bar(bar.over(account) + account.cost), True)[1]:
            after = changed(account.board, way.changes)
            for waiting in _turn_over(account.then(cost), roll, after, way.play, fit, moment, scene):
                if waiting.stage is Stage.WAITING:
                    reply = begun(waiting, moment, moment.t, scene).then(rows=("begun_unseen",), since=None)
                    yield playing(reply.then(costs.begun_unseen * (not moment.blind)), moment, scene)


def _is_lifted(account: Account, moment: Moment) -> bool:
    t = account.lying.throw.lifted_t if account.lying else None
    return t is not None and t <= moment.t


def _is_answered(account: Account, moment: Moment) -> bool:
    """Whether the opponent's checkers have just moved, and not by being hit."""
    assert account.player is not None
    view, board = moment.view(account.layout), account.board
    pairs = ((place, board[place], view.read[place]) for place in view.changed)
    return any(
        abs(was) != abs(read) and not may_move(account.player, place, was, read) for place, was, read in pairs
    )


def _void(account: Account, scene: Scene) -> Account:
    """The throw was not played, and is made again."""
    dice, said = account.dice, [shown for shown in account.pending if shown.fault]
    assert dice
    assert account.player is not None
    cost = scene.costs.glimpsed * (len(dice.pair) == 1 and dice.throw.lay_s < 1)
    if not any(shown.fault is dice for shown in said):
        reason = ruling_on(dice, account, scene).suspicion if dice.roll else None
        cost += scene.costs.void_suspect if reason or not account.begun else scene.costs.void
        said.insert(0, call(dice.void(account.player, reason), dice))
    player = account.player if account.begun or scene.rules.opening_rethrow else None
    steps = (*account.steps, *said)
    return account.then(
        cost, stage=Stage.WAITING, player=player, steps=steps, pending=(), dice=None, early=None, moved=0
    )


def _rolls(account: Account, scene: Scene) -> RollCosts:
    if account.remade:
        return account.remade.rolls
    if account.given:
        return {account.given: 0.0}
    rolls = account.dice.rolls if account.dice else ANY_ROLL
    if account.begun or scene.rules.opening_rethrow:
        return rolls
    return {roll: cost for roll, cost in rolls.items() if not roll.is_double}


def _legal(account: Account, fit: Fit, scene: Scene, bar: Bar, thorough: bool) -> tuple[float, list[_Found]]:
    """The least cost of a legal play, and the plays worth keeping."""
    player, board, gain = account.player, account.board, fit.__getitem__
    assert player is not None
    found: list[_Found] = []
    best, most, usual = inf, bar.over(account), None if account.dice or account.given else 0.0
    for roll, roll_cost in _rolls(account, scene).items():
        # A die is taken as misread only where that could make the play fit better.
        if roll_cost > min(most, best + SUSPECT, inf if thorough else SUSPECT):
            break
        plays = ways(board, player, roll)
        choice = scene.costs.choice * log(len(plays))
        usual = choice if usual is None else usual
        base = roll_cost + choice - usual + fit.unchanged
        for way in plays:
            if (cost := base + sum(map(gain, way.changes))) < best + NARROW and (
                way.changes or account.dice or account.given
            ):
                best = min(best, cost)
                found.append((cost, roll, way))
    if found and not (account.dice or account.given):  # A play that many rolls allow is that much likelier.
        alike = Counter(frozenset(way.changes) for _, _, way in found)
        found = [(cost - log(alike[frozenset(way.changes)]), roll, way) for cost, roll, way in found]
        best = min(cost for cost, _, _ in found)
    bar.lower(account, best)
    most = min(most, best + NARROW)
    return best, sorted((each for each in found if each[0] < most), key=lambda each: each[0])[:_MOST_PLAYS]


def _illegal(account: Account, fit: Fit, moment: Moment, scene: Scene) -> Iterator[Account]:
    player, board, costs = account.player, account.board, scene.costs
    roll = next(iter(_rolls(account, scene)), None)
    if player is None or roll is None:
        return
    legal: list[Board] = []
    in_sight = is_in_sight(account, roll, moment)
    for after in set(fit.played_anyhow(player)):
        # With the dice down and nothing moved, the play is yet to come.
        if after == board and not moment.dice:
            continue
        legal = legal or [changed(board, way.changes) for way in ways(board, player, roll)]
        nearest = min(legal, key=lambda other: sum(map(abs, map(sub, after, other))))
        out = [(a, b) for a, b in zip(after, nearest, strict=True) if a != b]
        if all(abs(a) >= PILE and b / a > 1 for a, b in out):  # The same, but for what a pile may hide.
            continue
        further = (sum(abs(a - b) for a, b in out) - 1) // 2
        if further > 1 and _is_other_roll(board, after, player, roll):
            further = 1
        cost = costs.illegal + costs.further_fault * further + fit.of(after)
        cost += costs.backwards * (backwards := goes_backwards(board, after, player))
        is_plain = in_sight and not backwards and not looks_misread(account, after, nearest, player)
        for over in _turn_over(account.then(cost), roll, after, None, fit, moment, scene):
            yield over if is_plain else only_asked(over, after, player)


def _is_other_roll(board: Board, after: Board, player: Player, roll: Roll) -> bool:
    """Whether the player has only mistaken one die. That is one slip, however many checkers it misplaces."""
    rolls = (other for other in ANY_ROLL if {other.a, other.b} & {roll.a, roll.b})
    return any(changed(board, way.changes) == after for other in rolls for way in ways(board, player, other))


def _forbidding(account: Account, after: Board, scene: Scene) -> RollCosts:
    """The credible rolls that do not allow this play. How it is put right may tell which was thrown."""
    player, board = account.player, account.board
    assert player is not None
    return {
        roll: cost
        for index, (roll, cost) in enumerate(_rolls(account, scene).items())
        if not index
        or (cost < SUSPECT and all(changed(board, way.changes) != after for way in ways(board, player, roll)))
    }


def _with_roll(steps: Steps, roll: Roll) -> Steps:
    """The last roll was misread."""
    for index, each in reversed(list(enumerate(steps))):
        if isinstance(each.event, ev.Rolled):
            event = replace(each.event, roll=roll, inferred=True)
            return (*steps[:index], step(event, *each.gist[1:-1], roll), *steps[index + 1 :])
    return steps


def _turn_over(
    account: Account, roll: Roll, after: Board, play: Play | None, fit: Fit, moment: Moment, scene: Scene
) -> Iterator[Account]:
    player, board, dice, early = account.player, account.board, account.dice, account.early
    assert player is not None
    t = account.lying.throw.lifted_t if account.lying and _is_lifted(account, moment) else moment.t
    calls = [shown for shown in account.pending if shown.fault]
    misread, view = fit.misread(after), moment.view(account.layout)
    standing = adrift_by({place: old for place, old in account.misread.items() if place in misread}, board)
    in_doubt = unproven(account, misread, after)
    if account.remade:
        first = [step(ev.Replayed(t=t), board)]
        account = account if roll == account.given else account.then(steps=_with_roll(account.steps, roll))
    elif account.given:
        first = calls
    else:
        own = [shown for shown in calls if shown.fault is dice]
        inferred = dice is None or roll != dice.roll or moment.blind_t > account.began_t
        inferred |= account.forked or any(paid > SUSPECT for paid in in_doubt.values())
        first = [*own, rolled(account, roll, inferred, THE_CALL if own else None), *calls[len(own) :]]
    event = ev.Played(player, play, None if play else position_of(after, player), t=t)
    played = Step(
        (ev.Played, board, after, roll, play is None), event, None if play else (dice,), account.rows
    )
    standing += scene.costs.not_the_cube * (moment.cube is CubeSpot.MIDDLE and is_astray(account, moment))
    over = account.then(
        scene.costs.still_wrong * standing,
        stage=Stage.WAITING,
        player=player.other,
        board=after,
        begun=True,
        dice=None,
        given=None,
        early=None,
        remade=None,
        illegal=None if play else Illegal(board, _forbidding(account, after, scene)),
        since=view,
        moved=0,
        rows=(),
        misread=misread,
        biases=lasting(account, misread, after),
        unproven=in_doubt,
        guessed=frozenset([p for p in (*view.hidden, *misread) if board[p] != after[p] != view.read[p]]),
        steps=(*account.steps, *first, played),
        pending=(),
    )
    if is_over(after):
        won = game_over(unsure_of_the_cube(over, moment, scene))
        yield won.then(scene.costs.last_checker * bool(dice), board=after, guessed=over.guessed)
    elif early:  # Its call stays, and is overruled if the roll is played.
        for playing in with_dice(begun(over, moment, early.t, scene), early, scene):
            if not account.remade and any(isinstance(s.event, ev.Thrown) and s.fault is early for s in calls):
                playing = playing.then(steps=tuple(s for s in playing.steps if s.fault is not early))
                playing = playing.then(pending=tuple(s for s in calls if s.fault is early))
            yield playing
    else:
        yield over


def game_over(account: Account) -> Account:
    return Account(account.cost, layout=account.layout, steps=account.steps, doubts=account.doubts)


def half_seen(account: Account) -> Account:
    """Before a spell that was not followed: mark the last turn, unless it was seen to its very end."""
    if not (account.guessed or "dice_down" in (account.steps[-1].habits if account.steps else ())):
        return account
    steps = list(account.steps)
    for index in reversed(range(len(steps))):
        if isinstance(steps[index].event, ev.Rolled):
            steps[index] = worked_out(steps[index])
            break
    return account.then(steps=tuple(steps), guessed=frozenset())
