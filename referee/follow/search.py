"""The search: keeps the best few accounts, and extends each by every step that a moment allows."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from referee.follow.costs import CLEAR, NARROW, SUSPECT, WIDE
from referee.follow.model.board_likelihood import stays
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, Stage
from referee.follow.observe.moments import Moment
from referee.follow.steps import gaps, move
from referee.follow.steps.commit_turn import half_seen
from referee.follow.steps.cube import cube_moved, cube_read, not_handed_over
from referee.follow.steps.end_turn import PruningBound, ended
from referee.follow.steps.throw import thrown

_MOST_ACCOUNTS = 32
_MAY_BE_LOST = 4.0  # Only the leading accounts need try a gap: it leads to the same place from any.
_MOST_REPLAYED = 200  # Moments.

_cost = attrgetter("cost")


class Decoder:
    def __init__(self, account: Hypothesis) -> None:
        self.accounts = [account]  # The best first, at no cost.
        self._before_throw: list[Hypothesis] = []
        self._since_throw: list[Moment] = []

    def see(self, moment: Moment, scene: Context) -> None:
        if moment.revised and self._since_throw:
            self.accounts = self._before_throw
            for earlier in self._since_throw:
                self._advance(earlier, scene)
        if moment.dice:
            self._before_throw, self._since_throw = self.accounts, [moment]
        elif self._since_throw:
            self._since_throw = (
                [*self._since_throw, moment] if len(self._since_throw) < _MOST_REPLAYED else []
            )
        self._advance(moment, scene)

    def rewrite(
        self, change: Callable[[Hypothesis], Hypothesis | None], fallback: Hypothesis | None = None
    ) -> None:
        """Change every account, or drop it. With no `fallback`, the best must be kept."""
        self.accounts = _pruned(filter(None, map(change, self.accounts))) or [fallback or self.accounts[0]]
        self._since_throw = []

    def _advance(self, moment: Moment, scene: Context) -> None:
        accounts = _pruned(new for old in self.accounts for new in _checkers(old, moment, scene))
        going_on = [_goes_on(old, moment, scene) for old in accounts]
        bar = PruningBound(min(map(_cost, going_on)) + WIDE)
        over = [new for old in accounts for new in _ends(old, moment, scene, bar)]
        if moment.blind:  # A reply that was seen together with the play before it may be over too.
            replies = _pruned((new for new in over if new.stage is Stage.PLAYING), 0.0)
            over += [new for old in replies for new in _ends(old, moment, scene, bar)]
        accounts = _pruned(going_on + over)
        if moment.cube_moved:
            accounts = _pruned(new for old in accounts for new in cube_moved(old, moment, scene))
        if dice := moment.dice:
            accounts = _pruned(new for old in accounts for new in thrown(old, dice, moment, scene))
        self.accounts = [not_handed_over(cube_read(each, moment, scene), moment) for each in accounts]


def _checkers(account: Hypothesis, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """Every way to take what the points now read."""
    if account.stage is Stage.OVER:
        yield gaps.adrift(account, moment, scene)
        return
    if account.stage is Stage.WAITING and (moment.blind or (moment.last and account.guessed)):
        account = half_seen(account)
    for laid in (account, *gaps.turned(account, moment, scene)):
        if laid.stage is Stage.LOST:
            yield gaps.adrift(laid, moment, scene)
            continue
        if laid.stage is Stage.WAITING:
            yield stays(
                laid, moment.view(laid.layout), firmly=bool(moment.rest or moment.dice or moment.blind)
            )
        else:
            yield move.playing(laid, moment, scene)
        if moment.slots.changed:
            yield from (move.playing(new, moment, scene) for new in move.touched(laid, moment, scene))
        if account.cost < _MAY_BE_LOST and (
            moment.slots.changed or moment.blind or moment.cube_moved or laid.misread
        ):
            yield gaps.adrift(gaps.lost(laid, moment, scene), moment, scene)


def _ends(account: Hypothesis, moment: Moment, scene: Context, bar: PruningBound) -> Iterable[Hypothesis]:
    if account.stage is Stage.PLAYING:
        return ended(account, moment, scene, bar)
    return () if account.stage is Stage.WAITING else gaps.found(account, moment, scene)


def _goes_on(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    if account.stage is Stage.PLAYING:
        return move.unfinished(account, moment, scene)
    if account.stage is not Stage.WAITING and (moment.rest or moment.last):
        return account.then(scene.costs.rest_missed)
    return account


def _pruned(accounts: Iterable[Hypothesis], least: float | None = None) -> list[Hypothesis]:
    """Merge those in the same state, drop those far behind, and count costs from the best."""
    ranked = sorted(accounts, key=_cost)
    if not ranked:
        return []
    least = ranked[0].cost if least is None else least
    kept: dict[object, Hypothesis] = {}
    leaders: dict[object, float] = {}
    for account in ranked:
        if account.cost > least + WIDE or len(kept) == _MOST_ACCOUNTS:
            break
        phase = account.phase
        state = (phase, account.board, account.layout.light_ace_slot, account.owner)
        if better := kept.get(state):
            if (margin := account.cost - better.cost) < SUSPECT and account.steps != better.steps:
                doubt = Alternative.between(better.steps, account.steps, margin)
                is_telling = margin < CLEAR or any(each.fault for each in doubt.theirs)
                if is_telling and all(doubt[1:] != known[1:] for known in better.doubts):
                    kept[state] = better.then(doubts=(*better.doubts, doubt))
        elif account.cost <= leaders.setdefault(phase, account.cost) + NARROW:
            kept[state] = account
    return [account.then(-least) for account in kept.values()] if least else list(kept.values())
