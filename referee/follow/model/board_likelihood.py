"""How well a board fits what was seen, and which boards fit best."""

from collections.abc import Iterator
from itertools import product
from math import exp, inf, log

from referee.board.counts import BARS, PLACES, SIGNS, Board, Change, changed, in_play, stragglers
from referee.follow.costs import SUSPECT, Costs
from referee.follow.model.hypothesis import Bias, Hypothesis, Misread
from referee.follow.observe.moments import NEVER_SEEN, PILE, View
from referee.rules.cube import Player
from referee.rules.position import CHECKERS

_NEW_DOUBT = 0.7  # Another count has become twice as likely as it was.
_MOST_WAYS = 3  # Of putting right a side's number of checkers.


class Fit(dict[Change, float]):
    """For each change to the account's board, how much worse it fits than leaving that place as it was."""

    def __init__(self, account: Hypothesis, view: View) -> None:
        self._board, self._misread, self._since = account.board, account.misread, account.since
        self._view, self._biases = view, account.biases
        self.differing = [place for place in PLACES if view.read[place] != account.board[place]]
        self._unchanged = {place: self._cost(place, account.board[place]) for place in self.differing}
        self.unchanged = sum(self._unchanged.values())

    def __missing__(self, change: Change) -> float:
        gain = self[change] = self._cost(*change) - self._unchanged.get(change[0], 0.0)
        return gain

    def _cost(self, place: int, count: int) -> float:
        read, costs = self._view.looks[place]
        cost, was = costs[count], self._board[place]
        if self._view.looks[place] is NEVER_SEEN:
            return Costs.moved_unseen * (count != was)
        if old := self._misread.get(place):
            if read == old.read and count == was:
                return 0.0 if old.in_full or place in self._view.hidden else max(cost - old.paid, 0.0)
            if read == old.read and max(abs(read), abs(was)) >= PILE and count * read > read * read:
                cost = min(cost, old.paid)
        elif read == was != count:
            cost = max(cost, _unmoved(self._since, self._view, place, count))
        if (bias := self._biases.get(place)) and bias.out == abs(read) - abs(count):
            cost = min(cost, bias.cost)
        elif bias and was != count == read != 0:  # A point that is always out is not likely to be right now.
            cost += -log(max(1 - exp(-bias.cost), exp(-Costs.glitch)))
        return min(cost, Costs.moved_unseen) if place in self._view.hidden else cost

    def of(self, board: Board) -> float:
        before = self._board
        return self.unchanged + sum([self[p, board[p]] for p in PLACES if board[p] != before[p]])

    def misread(self, board: Board) -> dict[int, Misread]:
        """The places that read wrongly if the checkers stand so, with what each has cost."""
        found = {}
        for place in PLACES:
            if (read := self._view.read[place]) != board[place]:
                old = self._misread.get(place)
                same = old and old.read == read and board[place] == self._board[place]
                if same or place not in self._view.hidden:
                    paid = self._cost(place, board[place]) + (old.paid if old and same else 0)
                    found[place] = Misread(read, paid, True)
        return found

    def played_anyhow(self, player: Player) -> Iterator[Board]:
        """The best boards on which one player has moved checkers by no rule, but has lost none."""
        sign, counts, before = SIGNS[player], list(self._board), self._board
        for place in self.differing:
            read = self._view.read[place]
            if place < BARS[0] and before[place] * sign >= -1 and read * sign >= 0 and self[place, read] < 0:
                counts[BARS[player.other]] -= sign * (before[place] == -sign)
                counts[place] = read
            elif place == BARS[player] and 0 <= read * sign < before[place] * sign:
                counts[place] = read
        number = in_play(before, player)
        # A player may bear off too soon, but not with an army still to come.
        least = max(number - 4, 0) if stragglers(counts, player) <= 2 else number
        for changes in self._numbered(counts, player, least, number, 0.0):
            if (board := changed(tuple(counts), changes))[BARS[player]] * sign <= before[BARS[player]] * sign:
                yield board

    def as_it_stands(self, each: float) -> Iterator[Board]:
        """The best boards that could come of any number of turns, at a cost for `each` place that changed."""
        counts = list(self._board)
        for place in self.differing:
            if self[place, self._view.read[place]] + each < 0:
                counts[place] = self._view.read[place]
        ways = []
        for player in Player:
            number, seen = in_play(self._board, player), in_play(counts, player)
            least = 1 if stragglers(counts, player) == 0 else number
            # Too many in a side that is not bearing off, and it was the account that had lost some.
            most = number if least == 1 else max(number, min(seen, CHECKERS))
            numbered = self._numbered(counts, player, least, most, each)
            ways.append(numbered + self._shifted(counts, player, each) * ([] in numbered))
        for light, dark in product(*ways):
            if not {place for place, _ in light} & {place for place, _ in dark}:
                yield changed(tuple(counts), light + dark)

    def _numbered(
        self, counts: list[int], player: Player, least: int, most: int, each: float
    ) -> list[list[Change]]:
        """The cheapest ways to give a side so many checkers, and one more if it may have borne any off."""
        sign, counts, number = SIGNS[player], list(counts), in_play(counts, player)
        found: list[list[Change]] = [[]]
        steps = [-sign] * (number - most) + [sign] * (least - number)
        if optional := not steps and number < most:
            steps = [sign]
        for way in steps[:4]:
            options = self._options(counts, player, way, each)
            if not options:
                return []
            found = [[*found[0], (p, counts[p] + way)] for _, p in options[:_MOST_WAYS]]
            counts[options[0][1]] += way
        return [] if len(steps) > 4 else found + [[]] * optional

    def _shifted(self, counts: list[int], player: Player, each: float) -> list[list[Change]]:
        """One checker elsewhere, if both of its points are in doubt."""
        sign = SIGNS[player]
        leaving, coming = (self._options(counts, player, way, each)[:2] for way in (-sign, sign))
        return [
            [(start, counts[start] - sign), (end, counts[end] + sign)]
            for (there, start), (here, end) in product(leaving, coming)
            if start != end and there + here < Costs.one_out
        ]

    def _options(self, counts: list[int], player: Player, way: int, each: float) -> list[tuple[float, int]]:
        """The places where a side could have one checker more or fewer, the cheapest first."""
        return sorted(
            (self._price(p, counts[p] + way, each) - self._price(p, counts[p], each), p)
            for p in (*range(24), BARS[player])
            if min(counts[p] * SIGNS[player], (counts[p] + way) * SIGNS[player]) >= 0
            and abs(counts[p] + way) <= CHECKERS
        )

    def _price(self, place: int, count: int, each: float) -> float:
        return 0.0 if count == self._board[place] else self[place, count] + each


class FitOfOneSide(Fit):
    """For a play that is first seen together with its reply: only the mover's checkers tell."""

    def __init__(self, account: Hypothesis, view: View, player: Player) -> None:
        self._sign = SIGNS[player]
        super().__init__(account, view)

    def _cost(self, place: int, count: int) -> float:
        own, read = max(count * self._sign, 0), max(self._view.read[place] * self._sign, 0)
        if own == read or (place in BARS and own < read):
            return 0.0
        cost = super()._cost(place, own * self._sign)
        return min(cost, Costs.hit_back) if (own, read) == (1, 0) else cost

    def misread(self, board: Board) -> dict[int, Misread]:
        return {place: old for place, old in self._misread.items() if board[place] == self._board[place]}


def _unmoved(since: View | None, view: View, place: int, count: int) -> float:
    """A doubt that was there before, and was unfounded then, is no sign that a checker has come or gone."""
    now = view.looks[place]
    if since is None or abs(now.read) >= PILE or since.read[place] != now.read:
        return 0.0
    return Costs.one_out if now.costs[count] > since.looks[place].costs[count] - _NEW_DOUBT else 0.0


def lasting(account: Hypothesis, misread: dict[int, Misread], board: Board) -> dict[int, Bias]:
    """The account's biases, given the misreadings that stand at the end of a turn."""
    if not (misread or account.biases):
        return account.biases
    biases = dict(account.biases)
    for place, bias in account.biases.items():
        if board[place] not in (0, account.board[place]):
            biases[place] = Bias(bias.out, max(bias.cost + Costs.reads_right, Costs.misread_alike))
            if biases[place].cost >= Costs.one_out:
                del biases[place]
    for place, wrong in misread.items():
        out, old = abs(wrong.read) - abs(board[place]), account.biases.get(place)
        if old and old.out == out:
            again = min(old.cost * Costs.alike_again, Costs.misread_alike)
            biases[place] = old if board[place] == account.board[place] else Bias(out, again)
        elif wrong.paid > SUSPECT:  # A pile, or a doubt that the reader owned to, says nothing of the point.
            biases[place] = Bias(out, Costs.misread_alike)
    return biases


def unproven(account: Hypothesis, misread: dict[int, Misread], board: Board) -> dict[int, float]:
    """Where a play was not seen to arrive. A bad point and a wrong record look alike from then on."""
    found, is_adrift = {}, bool(adrift_by(misread, board))
    for place, wrong in misread.items():
        is_played = place in account.guessed or board[place] != account.board[place]
        if is_played and wrong.paid > SUSPECT:
            found[place] = wrong.paid
        elif place in account.unproven:
            found[place] = account.unproven[place] + is_adrift * wrong.paid * (is_played or Costs.still_wrong)
        elif is_played and (place in account.guessed or place not in account.misread):
            found[place] = wrong.paid
    return found


def adrift_by(misread: dict[int, Misread], board: Board) -> float:
    """What was paid for misreadings that could mean that the record has parted from the board.

    A checker that is not where the record has it is somewhere else, unless it may have been borne off.
    """
    paid = 0.0
    for player in Player if misread else ():
        sign = SIGNS[player]
        outs = {
            p: out for p, old in misread.items() if (out := max(old.read * sign, 0) - max(board[p] * sign, 0))
        }
        extra, short = (any(out * way > 0 for out in outs.values()) for way in (1, -1))
        is_borne_off = not stragglers(board, player) and any(abs(misread[p].read) < PILE for p in outs)
        if (extra and (short or in_play(board, player) < CHECKERS)) or (short and is_borne_off):
            paid += sum([misread[place].paid for place in outs])
    return paid


def may_move(mover: Player, place: int, was: int, now: int) -> bool:
    """Whether the change is to the mover's own checkers, or a hit."""
    sign = SIGNS[mover]
    return now * sign < was * sign if place == BARS[mover.other] else was * sign >= -1 and now * sign >= 0


def _if_moved(view: View, place: int, was: int, mover: Player) -> float:
    """In mid-turn, what is misread may be a count that the mover has only just left there."""
    counts = (count for count in range(was - 4, was + 5) if may_move(mover, place, was, count))
    return min((view.looks[place].costs[count] for count in counts if abs(count) <= CHECKERS), default=inf)


def stays(account: Hypothesis, view: View, firmly: bool, mover: Player | None = None) -> Hypothesis:
    """The account having paid for each place that reads otherwise, but for what a `mover` may have done."""
    board, read = account.board, view.read
    if read == board and not (account.misread or account.guessed):
        return account
    righted = [old.in_full for place, old in account.misread.items() if read[place] == board[place]]
    cost, misread = Costs.rights_itself * sum(righted), {}
    for place in PLACES:
        if read[place] != board[place]:
            old = account.misread.get(place)
            if place in view.unseen or (
                mover is not None and may_move(mover, place, board[place], read[place])
            ):
                if old:
                    misread[place] = old
                continue
            if old is None or old.read != read[place]:
                old = Misread(read[place], 0.0, False)
            due = 0.0 if old.in_full else view.looks[place].costs[board[place]]
            if due and place in account.guessed:
                due = max(due, _unmoved(account.since, view, place, board[place]))
            if (bias := account.biases.get(place)) and bias.out == abs(read[place]) - abs(board[place]):
                due = min(due, bias.cost)
            is_firm = firmly and place not in view.hidden  # It may have been the edge of the hand.
            now = due if is_firm else min(due, Costs.glitch)
            if now and mover is not None:
                now = min(now, _if_moved(view, place, board[place], mover))
            more = max(now - old.paid, 0.0)
            cost += more
            misread[place] = Misread(old.read, old.paid + more, old.in_full or (is_firm and now == due))
    guessed = account.guessed and frozenset([p for p in account.guessed if read[p] != board[p]])
    return account.then(cost, misread=misread, guessed=guessed)
