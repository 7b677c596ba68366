"""How well a board fits what was seen, and which boards fit best."""

from collections.abc import Iterator
from itertools import product
from math import exp, inf, log

from referee.board.counts import BARS, PLACES, SIGNS, Board, Change, changed, in_play, stragglers
from referee.follow.costs import ASK_ILLEGAL_MARGIN, Costs
from referee.follow.model.hypothesis import Bias, Hypothesis, Misread
from referee.follow.observe.moments import NEVER_SEEN, PILE, PlaceReadings
from referee.rules.cube import Player
from referee.rules.position import CHECKERS

_NEW_DOUBT = 0.7  # Another count has become twice as likely as it was.
_MOST_WAYS = 3  # Of putting right a side's number of checkers.


class BoardLikelihood(dict[Change, float]):
    """For each change to the hypothesis's board, how much worse it fits than leaving that place as it was."""

    def __init__(self, hypothesis: Hypothesis, view: PlaceReadings) -> None:
        self._board, self._misread, self._since = hypothesis.board, hypothesis.misread, hypothesis.since
        self._view, self._biases = view, hypothesis.biases
        self.differing = [place for place in PLACES if view.read[place] != hypothesis.board[place]]
        self._unchanged = {place: self._cost(place, hypothesis.board[place]) for place in self.differing}
        self.unchanged = sum(self._unchanged.values())

    def __missing__(self, change: Change) -> float:
        gain = self[change] = self._cost(*change) - self._unchanged.get(change[0], 0.0)
        return gain

    def _cost(self, place: int, count: int) -> float:
        read, costs = self._view.readings[place]
        cost, was = costs[count], self._board[place]
        if self._view.readings[place] is NEVER_SEEN:
            return Costs.moved_unseen if count != was else 0.0
        if old := self._misread.get(place):
            if read == old.read and count == was:
                return 0.0 if old.in_full or place in self._view.hidden else max(cost - old.paid, 0.0)
            if read == old.read and max(abs(read), abs(was)) >= PILE and count * read > read * read:
                cost = min(cost, old.paid)
        elif read == was != count:
            cost = max(cost, _unmoved(self._since, self._view, place, count))
        if (bias := self._biases.get(place)) and bias.out == abs(read) - abs(count):
            cost = min(cost, bias.cost)
        elif bias and was != count == read != 0:  # Charge a point that is usually out for reading right.
            cost += -log(max(1 - exp(-bias.cost), exp(-Costs.glitch)))
        return min(cost, Costs.moved_unseen) if place in self._view.hidden else cost

    def of(self, board: Board) -> float:
        """The cost of the view if the checkers stand so."""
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
                if before[place] == -sign:  # A hit.
                    counts[BARS[player.other]] -= sign
                counts[place] = read
            elif place == BARS[player] and 0 <= read * sign < before[place] * sign:
                counts[place] = read
        number = in_play(before, player)
        # Allow for bearing off too soon, but only with at most two checkers still to come home.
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
            # A side that is not bearing off may gain checkers: the hypothesis may have lost some.
            most = number if least == 1 else max(number, min(seen, CHECKERS))
            numbered = self._numbered(counts, player, least, most, each)
            ways.append(numbered + self._shifted(counts, player, each) if [] in numbered else numbered)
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
        if len(steps) > 4:
            return []
        return [*found, []] if optional else found

    def _shifted(self, counts: list[int], player: Player, each: float) -> list[list[Change]]:
        """The changes that move one checker between two points that are both in doubt."""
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


class OneSideLikelihood(BoardLikelihood):
    """A fit of the mover's checkers alone, for a play that is first seen together with its reply."""

    def __init__(self, hypothesis: Hypothesis, view: PlaceReadings, player: Player) -> None:
        self._sign = SIGNS[player]
        super().__init__(hypothesis, view)

    def _cost(self, place: int, count: int) -> float:
        own, read = max(count * self._sign, 0), max(self._view.read[place] * self._sign, 0)
        if own == read or (place in BARS and own < read):
            return 0.0
        cost = super()._cost(place, own * self._sign)
        return min(cost, Costs.hit_back) if (own, read) == (1, 0) else cost

    def misread(self, board: Board) -> dict[int, Misread]:
        return {place: old for place, old in self._misread.items() if board[place] == self._board[place]}


def _unmoved(since: PlaceReadings | None, view: PlaceReadings, place: int, count: int) -> float:
    """The least cost of a new count at a place that reads as it did when the turn began.

    A doubt that was there before, and was unfounded then, is no sign that a checker has come or gone.
    """
    now = view.readings[place]
    if since is None or abs(now.read) >= PILE or since.read[place] != now.read:
        return 0.0
    return Costs.one_out if now.costs[count] > since.readings[place].costs[count] - _NEW_DOUBT else 0.0


def update_biases(hypothesis: Hypothesis, misread: dict[int, Misread], board: Board) -> dict[int, Bias]:
    """The hypothesis's biases, given the misreadings that stand at the end of a turn."""
    if not (misread or hypothesis.biases):
        return hypothesis.biases
    biases = dict(hypothesis.biases)
    for place, bias in hypothesis.biases.items():
        if board[place] not in (0, hypothesis.board[place]):
            biases[place] = Bias(bias.out, max(bias.cost + Costs.reads_right, Costs.misread_alike))
            if biases[place].cost >= Costs.one_out:
                del biases[place]
    for place, wrong in misread.items():
        out, old = abs(wrong.read) - abs(board[place]), hypothesis.biases.get(place)
        if old and old.out == out:
            again = min(old.cost * Costs.alike_again, Costs.misread_alike)
            biases[place] = old if board[place] == hypothesis.board[place] else Bias(out, again)
        elif (
            wrong.paid > ASK_ILLEGAL_MARGIN
        ):  # A pile, or a doubt that the reader owned to, says nothing of the point.
            biases[place] = Bias(out, Costs.misread_alike)
    return biases


def update_unproven(hypothesis: Hypothesis, misread: dict[int, Misread], board: Board) -> dict[int, float]:
    """The places where a play was not seen to arrive, with what each has cost.

    A badly read point and a wrong record look alike from then on.
    """
    found, has_drifted = {}, bool(drift_cost(misread, board))
    for place, wrong in misread.items():
        is_played = place in hypothesis.guessed or board[place] != hypothesis.board[place]
        if is_played and wrong.paid > ASK_ILLEGAL_MARGIN:
            found[place] = wrong.paid
        elif place in hypothesis.unproven:
            again = wrong.paid if is_played else wrong.paid * Costs.still_wrong
            found[place] = hypothesis.unproven[place] + (again if has_drifted else 0.0)
        elif is_played and (place in hypothesis.guessed or place not in hypothesis.misread):
            found[place] = wrong.paid
    return found


def drift_cost(misread: dict[int, Misread], board: Board) -> float:
    """What was paid for misreadings that could mean that the record no longer matches the board.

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


def _if_moved(view: PlaceReadings, place: int, was: int, mover: Player) -> float:
    """The least cost of any count that the mover may just have left at this place, in mid-turn."""
    counts = (count for count in range(was - 4, was + 5) if may_move(mover, place, was, count))
    return min((view.readings[place].costs[count] for count in counts if abs(count) <= CHECKERS), default=inf)


def score_unchanged(
    hypothesis: Hypothesis, view: PlaceReadings, firmly: bool, mover: Player | None = None
) -> Hypothesis:
    """Charge for each place that differs from the board, except by what a `mover` may have done."""
    board, read = hypothesis.board, view.read
    if read == board and not (hypothesis.misread or hypothesis.guessed):
        return hypothesis
    righted = [old.in_full for place, old in hypothesis.misread.items() if read[place] == board[place]]
    cost, misread = Costs.rights_itself * sum(righted), {}
    for place in PLACES:
        if read[place] != board[place]:
            old = hypothesis.misread.get(place)
            if place in view.unseen or (
                mover is not None and may_move(mover, place, board[place], read[place])
            ):
                if old:
                    misread[place] = old
                continue
            if old is None or old.read != read[place]:
                old = Misread(read[place], 0.0, False)
            due = 0.0 if old.in_full else view.readings[place].costs[board[place]]
            if due and place in hypothesis.guessed:
                due = max(due, _unmoved(hypothesis.since, view, place, board[place]))
            if (bias := hypothesis.biases.get(place)) and bias.out == abs(read[place]) - abs(board[place]):
                due = min(due, bias.cost)
            is_firm = firmly and place not in view.hidden  # It may have been the edge of the hand.
            now = due if is_firm else min(due, Costs.glitch)
            if now and mover is not None:
                now = min(now, _if_moved(view, place, board[place], mover))
            more = max(now - old.paid, 0.0)
            cost += more
            misread[place] = Misread(old.read, old.paid + more, old.in_full or (is_firm and now == due))
    guessed = hypothesis.guessed and frozenset([p for p in hypothesis.guessed if read[p] != board[p]])
    return hypothesis.extend(cost, misread=misread, guessed=guessed)
