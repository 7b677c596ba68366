"""Finds where one match of the footage ends and the next begins. No game is ever left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from referee import events as ev
from referee.record.games import Game
from referee.record.match import Match
from tableside.videos.read.reading import Reading
from tableside.videos.read.timeline import Timeline
from tableside.videos.record.following import follow

LONG_BREAK_S = 600.0  # Between two games of no set length, it ends a match.
SAME_GAME_S = 10.0  # A game's first turn may be timed otherwise under other rules.
_OPENING_S = 30.0  # Throws so soon before a game's first turn are part of it.
_LEAD_S = 1.0


@dataclass(frozen=True, slots=True)
class FollowedMatch:
    """A match as the follower has it, and the stretch of the timeline that it accounts for."""

    match: Match
    begin: float
    end: float


class Splitter:
    def __init__(
        self,
        reading: Reading,
        timeline: Timeline,
        is_start: Callable[[float], bool | None] = lambda _: None,
        corrected: Callable[[Match], Match] = lambda match: match,
    ) -> None:
        """`is_start` gives the user's word on whether the game at that time begins a match.

        `corrected` applies their corrections, since those decide the score.
        """
        self._timeline, self._is_start, self._corrected = timeline, is_start, corrected
        self._reading = reading
        self._followed: list[tuple[object, Match]] = []

    def split(
        self, begin: float, end: float, settings_at: Callable[[float | None], ev.Settings]
    ) -> list[FollowedMatch]:
        """The matches of a stretch. `settings_at` is given each one's first turn's time, or None at first."""
        found: list[FollowedMatch] = []
        settings = settings_at(None)
        scouted, rules = self._every_game(settings, begin, end), _endless(settings).rules
        while True:
            games = [game for game in scouted.games if (times := times_of(game)) and times[0] >= begin]
            count = self._count(games, settings)
            cut = self._cut(scouted, games[count - 1], games[count]) if count < len(games) else end
            match = self._follow(settings, begin, cut)
            if match.winner is not None and len(match.games) < count:  # The follower stops at a win.
                match = Match(settings, self._follow(_endless(settings), begin, cut).events)
            found.append(FollowedMatch(match, begin, cut))
            if count == len(games):
                return found
            begin, settings = cut, settings_at(times_of(games[count])[0])
            if rules != (rules := _endless(settings).rules):
                scouted = self._every_game(settings, begin, end)

    def _follow(self, settings: ev.Settings, begin: float, end: float) -> Match:
        key = (settings, begin, end)
        if (match := next((match for known, match in self._followed if known == key), None)) is None:
            self._followed.append((key, match := follow(self._reading, self._timeline, *key)))
        return match

    def _every_game(self, settings: ev.Settings, begin: float, end: float) -> Match:
        """The stretch as one corrected record. Usually it is one match, and is then followed only once."""
        match, endless = self._follow(settings, begin, end), _endless(settings)
        if match.winner is not None:
            won = next(game for game in match.games if _wins(game))
            if _is_play(follow(self._reading, self._timeline, endless, _ended_t(match, won), end, _is_play)):
                match = self._follow(endless, begin, end)
        return self._corrected(match)

    def _count(self, games: list[Game], settings: ev.Settings) -> int:
        """How many of the games are the first match's."""
        score = list(settings.score)
        for count, (game, following) in enumerate(pairwise(games), 1):
            if game.result:
                score[game.result.winner] += game.result.points
            elif min(score) + 1 == settings.length:  # Whoever won it has won the match.
                score = [settings.length] * 2
            first_t = times_of(following)[0]
            if (is_start := self._is_start(first_t)) is None:
                is_over = (
                    max(score) >= settings.length
                    if settings.length
                    else self._timeline.real_s(times_of(game)[-1], first_t) >= LONG_BREAK_S
                )
                is_start = is_over and any(map(_is_game, games[count:]))
            if is_start:
                return count
        return len(games)

    def _cut(self, scouted: Match, game: Game, following: Game) -> float:
        """Where a file begins between the games, or else just before the later one's first throw."""
        first_t, ended_t = times_of(following)[0], _ended_t(scouted, game)
        reel = self._timeline.reel_at(first_t)
        if ended_t < reel.start:
            return reel.start
        since = max(ended_t, first_t - _OPENING_S / reel.part.speed)
        throws = (event.t or 0 for event in scouted.events if isinstance(event, ev.Thrown | ev.OpeningTied))
        thrown_t = min([first_t, *(t for t in throws if t > since)])
        return round(max(thrown_t - _LEAD_S / reel.part.speed, (min(ended_t, thrown_t) + thrown_t) / 2), 3)


def users_word(starts: Sequence[tuple[float, bool]]) -> Callable[[float], bool | None]:
    """For `Splitter`, from the times of games and whether each begins a match. The last word holds."""
    return lambda t: next((word for at, word in reversed(starts) if abs(at - t) <= SAME_GAME_S), None)


def next_settings(settings: ev.Settings) -> ev.Settings:
    """Those of a match that follows, until the user says otherwise."""
    return replace(settings, score=(0, 0), post_crawford=False, tags={})


def times_of(game: Game) -> list[float]:
    """When each of its rolls and plays was filmed, in order."""
    return sorted(t for turn in game.turns for t in (turn.t, turn.play_t) if t is not None)


def _endless(settings: ev.Settings) -> ev.Settings:
    """The same with no length, and with each game worth what it is in the match."""
    if not settings.length:
        return settings
    rules = replace(settings.rules, jacoby=False, beavers=False, automatic_doubles=0)
    return replace(settings, length=0, score=(0, 0), post_crawford=False, rules=rules)


def _wins(game: Game) -> bool:
    result = game.result
    return result is not None and game.stakes.score[result.winner] + result.points >= game.stakes.length


def _ended_t(match: Match, game: Game) -> float:
    ends = match.standing(game.end_id) if game.end_id is not None else ()
    results = (event.t or 0.0 for event in ends if isinstance(event, ev.Resigned | ev.Ended))
    return max([0.0, *times_of(game), *results])


def _is_game(game: Game) -> bool:
    """Whether it is more than what clearing the board can look like."""
    return len(game.turns) > 1 and any(turn.roll and turn.play for turn in game.turns)


def _is_play(match: Match) -> bool:
    return any(map(_is_game, match.games))
