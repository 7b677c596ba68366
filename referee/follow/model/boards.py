"""The boards that fit a view best, where no legal play leads to it."""

from collections.abc import Iterator
from itertools import product

from referee.board.counts import BARS, SIGNS, Board, Change, changed, in_play, stragglers
from referee.follow.model.points import PointFit
from referee.rules.cube import Player
from referee.rules.position import CHECKERS

_MOST_WAYS = 3  # Of putting right a side's number of checkers.
_MOST_MISSING = 4
_IN_DOUBT = 7.0  # The most that moving a checker between two doubtful points may cost.

_Ways = list[list[Change]]
_Priced = list[tuple[float, int]]


def played_anyhow(fit: PointFit, player: Player) -> Iterator[Board]:
    """The best boards on which one player has moved checkers by no rule, but has lost none."""
    sign, counts, before, bar = SIGNS[player], list(fit.board), fit.board, BARS[player]
    for place in fit.differing:
        read = fit.view.read[place]
        if place < BARS[0] and before[place] * sign >= -1 and read * sign >= 0 and fit[place, read] < 0:
            if before[place] == -sign:  # A hit.
                counts[BARS[player.other]] -= sign
            counts[place] = read
        elif place == bar and 0 <= read * sign < before[place] * sign:
            counts[place] = read
    number = in_play(before, player)
    # Allow for bearing off too soon, but only with at most two checkers still to come home.
    least = max(number - _MOST_MISSING, 0) if stragglers(counts, player) <= 2 else number
    for changes in _numbered(fit, counts, player, least, number, 0.0):
        if (board := changed(tuple(counts), changes))[bar] * sign <= before[bar] * sign:
            yield board


def as_it_stands(fit: PointFit, each: float) -> Iterator[Board]:
    """The best boards that could come of any number of turns, at a cost for `each` place that changed."""
    counts, ways = list(fit.board), []
    for place in fit.differing:
        read = fit.view.read[place]
        if fit[place, read] + each < 0:
            counts[place] = read
    for player in Player:
        number, seen = in_play(fit.board, player), in_play(counts, player)
        least = 1 if stragglers(counts, player) == 0 else number
        most = max(number, min(seen, CHECKERS))  # The hypothesis may have lost some.
        numbered = _numbered(fit, counts, player, least, most, each)
        ways.append(numbered + _shifted(fit, counts, player, each) if [] in numbered else numbered)
    for light, dark in product(*ways):
        if not {place for place, _ in light} & {place for place, _ in dark}:
            yield changed(tuple(counts), light + dark)


def _numbered(fit: PointFit, counts: list[int], player: Player, least: int, most: int, each: float) -> _Ways:
    """The cheapest ways to give a side so many checkers, and one more if it may have borne any off."""
    sign, counts, number = SIGNS[player], list(counts), in_play(counts, player)
    found: list[list[Change]] = [[]]
    steps = [-sign] * (number - most) + [sign] * (least - number)
    if optional := not steps and number < most:
        steps = [sign]
    for way in steps:
        if len(steps) > _MOST_MISSING or not (options := _options(fit, counts, player, way, each)):
            return []
        found = [[*found[0], (p, counts[p] + way)] for _, p in options[:_MOST_WAYS]]
        counts[options[0][1]] += way
    return [*found, []] if optional else found


def _shifted(fit: PointFit, counts: list[int], player: Player, each: float) -> list[list[Change]]:
    """The changes that move one checker between two points that are both in doubt."""
    sign = SIGNS[player]
    leaving, coming = (_options(fit, counts, player, way, each)[:2] for way in (-sign, sign))
    return [
        [(start, counts[start] - sign), (end, counts[end] + sign)]
        for (there, start), (here, end) in product(leaving, coming)
        if start != end and there + here < _IN_DOUBT
    ]


def _options(fit: PointFit, counts: list[int], player: Player, way: int, each: float) -> _Priced:
    """The places where a side could have one checker more or fewer, the cheapest first."""

    def price(place: int, count: int) -> float:
        return 0.0 if count == fit.board[place] else fit[place, count] + each

    sign = SIGNS[player]
    return sorted(
        (price(p, counts[p] + way) - price(p, counts[p]), p)
        for p in (*range(24), BARS[player])
        if min(counts[p] * sign, (counts[p] + way) * sign) >= 0 and abs(counts[p] + way) <= CHECKERS
    )
