"""Each way in which a turn can end: every legal play, an illegal one, or a void throw."""

from collections import Counter
from collections.abc import Iterator
from math import inf, log
from operator import sub

from referee.board.counts import Board, Way, changed, goes_backwards, ways
from referee.follow.costs import CLEAR, NARROW, SUSPECT
from referee.follow.model.board_likelihood import Fit, FitOfOneSide, may_move, stays
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, Stage
from referee.follow.observe.dice import ANY_ROLL
from referee.follow.observe.moments import PILE, Moment
from referee.follow.steps.commit_turn import rolls_of, turn_over
from referee.follow.steps.evidence import has_vanished, is_in_sight, looks_misread, only_asked
from referee.follow.steps.move import is_lifted, playing
from referee.follow.steps.throw import begun, call, ruling_on
from referee.rules.cube import Player
from referee.rules.position import Roll

_MOST_PLAYS = 16
_WORTH_A_SEARCH = 5.0  # An account that trails by more does not try every roll.

_Found = tuple[float, Roll, Way]


class PruningBound:
    """The most that an ending may cost and still be kept, so that hopeless ones are never worked out."""

    def __init__(self, most: float) -> None:
        self._most = most
        self._least: dict[object, float] = {}

    def over(self, account: Hypothesis) -> float:
        return min(self._most, self._least.get(account.player, inf) + NARROW) - account.cost

    def lower(self, account: Hypothesis, cost: float) -> None:
        self._least[account.player] = min(self._least.get(account.player, inf), account.cost + cost)


def ended(account: Hypothesis, moment: Moment, scene: Context, bar: PruningBound) -> Iterator[Hypothesis]:
    """Every way in which the turn may have ended by now."""
    player = account.player
    assert player is not None
    view, dice, costs = moment.view(account.layout), account.dice, scene.costs
    gone = is_lifted(account, moment) or bool(moment.dice and moment.lying is not account.lying)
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
        yield from turn_over(
            account.then(cost), roll, changed(account.board, way.changes), way.play, fit, moment, scene
        )
    if dice and dice.roll and best > costs.illegal / 2 and bar.over(account) > costs.illegal:
        yield from _illegal(account, fit, moment, scene)
    if moment.blind or (dice is None and is_answered):
        fit = FitOfOneSide(account, view, player)
        for cost, roll, way in _legal(
            account, fit, scene, PruningBound(bar.over(account) + account.cost), True
        )[1]:
            after = changed(account.board, way.changes)
            for waiting in turn_over(account.then(cost), roll, after, way.play, fit, moment, scene):
                if waiting.stage is Stage.WAITING:
                    reply = begun(waiting, moment, moment.t, scene).then(rows=("begun_unseen",), since=None)
                    yield playing(reply.then(costs.begun_unseen * (not moment.blind)), moment, scene)


def _is_answered(account: Hypothesis, moment: Moment) -> bool:
    """Whether the opponent's checkers have just moved, and not by being hit."""
    assert account.player is not None
    view, board = moment.view(account.layout), account.board
    pairs = ((place, board[place], view.read[place]) for place in view.changed)
    return any(
        abs(was) != abs(read) and not may_move(account.player, place, was, read) for place, was, read in pairs
    )


def _void(account: Hypothesis, scene: Context) -> Hypothesis:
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


def _legal(
    account: Hypothesis, fit: Fit, scene: Context, bar: PruningBound, thorough: bool
) -> tuple[float, list[_Found]]:
    """The least cost of a legal play, and the plays worth keeping."""
    player, board, gain = account.player, account.board, fit.__getitem__
    assert player is not None
    found: list[_Found] = []
    best, most, usual = inf, bar.over(account), None if account.dice or account.given else 0.0
    for roll, roll_cost in rolls_of(account, scene).items():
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


def _illegal(account: Hypothesis, fit: Fit, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    player, board, costs = account.player, account.board, scene.costs
    roll = next(iter(rolls_of(account, scene)), None)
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
        twin = _die_misread(account, after, cost + CLEAR, fit, moment, scene)
        for over in turn_over(account.then(cost), roll, after, None, fit, moment, scene):
            doubts = over.doubts
            if twin:
                doubts += (Alternative.between(over.steps, twin.steps, max(twin.cost - over.cost, 0.0)),)
            doubted = over.then(doubts=doubts, forked=over.forked or has_vanished(after, nearest, player))
            yield doubted if is_plain else only_asked(doubted, after, player)


def _die_misread(
    account: Hypothesis, after: Board, most: float, fit: Fit, moment: Moment, scene: Context
) -> Hypothesis | None:
    """An illegal play's innocent twin. No view can tell them apart, so it must not be left to the search."""
    assert account.player is not None
    for roll, roll_cost in rolls_of(account, scene).items():
        if (cost := roll_cost + fit.of(after)) >= most:
            break
        for way in ways(account.board, account.player, roll):
            if changed(account.board, way.changes) == after:
                return next(turn_over(account.then(cost), roll, after, way.play, fit, moment, scene), None)
    return None


def _is_other_roll(board: Board, after: Board, player: Player, roll: Roll) -> bool:
    """Whether the player has only mistaken one die. That is one slip, however many checkers it misplaces."""
    rolls = (other for other in ANY_ROLL if {other.a, other.b} & {roll.a, roll.b})
    return any(changed(board, way.changes) == after for other in rolls for way in ways(board, player, other))
