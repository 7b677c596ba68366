"""A score sheet as a file gives it, and the match that refereeing it makes."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest

from referee.record import events as ev
from referee.record.games import Game
from referee.record.match import Match
from referee.rules.cube import Cube, Player, Win
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.notation import one_line
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position

MAX_TURNS = 20_000
MAX_GAMES = 2_000


class MatchFileError(ValueError):
    """A match file that cannot be read. The message is one line, and names the line at fault."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing a player did. A roll's `outcome` is None where the file does not say what was played."""

    line: int
    event: ev.Event
    outcome: ev.Played | None = None
    cube_value: int | None = None  # What a double claims to offer.


@dataclass(frozen=True, slots=True)
class Claim:
    """A game's result as the file states it. `winner` is None where the layout does not tell."""

    line: int
    winner: Player | None
    points: int


@dataclass(slots=True)
class SheetGame:
    score: tuple[int, int]
    cube: int = 1  # At the start, after automatic doubles.
    entries: list[Entry] = field(default_factory=list)
    claim: Claim | None = None


@dataclass(slots=True)
class Sheet:
    length: int = 0
    names: tuple[str, str] = ("", "")
    tags: dict[str, str] = field(default_factory=dict)
    rules: HouseRules = TRADITIONAL
    jacoby_stated: bool = False
    post_crawford: bool | None = None  # Of the first game; None if not stated.
    games: list[SheetGame] = field(default_factory=list)
    turns: int = 0

    def enter(self, entry: Entry) -> None:
        self.turns += 1
        if self.turns > MAX_TURNS:
            raise MatchFileError(f"line {entry.line}: the file is over the limit of {MAX_TURNS:,} turns")
        self.games[-1].entries.append(entry)

    def begin_game(self, line: int, game: SheetGame) -> None:
        if len(self.games) >= MAX_GAMES:
            raise MatchFileError(f"line {line}: the file is over the limit of {MAX_GAMES:,} games")
        self.games.append(game)


def to_match(sheet: Sheet) -> Match:
    match = _replay(sheet, sheet.rules)
    # Money sessions are often saved without saying that the Jacoby rule was on. The running score shows it.
    if not sheet.length and not sheet.jacoby_stated and _misscored(sheet, match):
        with_jacoby = _replay(sheet, replace(sheet.rules, jacoby=True))
        if _misscored(sheet, with_jacoby) < _misscored(sheet, match):
            return with_jacoby
    return match


def _misscored(sheet: Sheet, match: Match) -> int:
    return sum(
        game.stakes.score != given.score for game, given in zip(match.games, sheet.games, strict=False)
    )


def _replay(sheet: Sheet, rules: HouseRules) -> Match:
    match = Match(_settings(sheet, rules))
    error = (0, 0)
    for game, following in zip_longest(sheet.games, sheet.games[1:]):
        # A wrong score is carried into every later header; only the first one is worth a flag.
        last_error, error = error, (game.score[0] - match.score[0], game.score[1] - match.score[1])
        match = match.add(ev.GameStarted(None if error == last_error else game.score))
        match = _play(match, game)
        match = match.add(*_ending(match, game, following))
    return match


def _settings(sheet: Sheet, rules: HouseRules) -> ev.Settings:
    first = sheet.games[0]
    post_crawford = sheet.post_crawford
    if post_crawford is None:  # A record that begins at match point with a double is past the Crawford game.
        doubled = any(isinstance(entry.event, ev.Doubled) for entry in first.entries)
        post_crawford = doubled and sheet.length - 1 in first.score
    left, right = (one_line(name[: ev.MAX_NAME]) for name in sheet.names)
    try:
        return ev.Settings(
            names=(left or "Player 1", right or "Player 2"),
            length=sheet.length,
            rules=rules,
            score=first.score,
            post_crawford=post_crawford,
            tags=sheet.tags,
        )
    except ValueError as error:
        raise MatchFileError(f"game 1: {error}") from None


def _play(match: Match, game: SheetGame) -> Match:
    first = game.entries[0].event if game.entries else None
    if game.cube > 1 and isinstance(first, ev.Rolled | ev.Gap):
        match = match.add(ev.PositionSet(first.player, Position.start(), Cube(game.cube)))
    lost_track = False
    for entry, following in zip_longest(game.entries, game.entries[1:]):
        event = entry.event
        if match.game is None:
            return match.add(ev.Noted(f"Line {entry.line} comes after the end of the game."))
        if isinstance(event, ev.Doubled | ev.Beavered):
            match = _double(match, event, entry.cube_value)
            continue
        match = match.add(event)
        if isinstance(event, ev.Gap | ev.PositionSet):
            lost_track = False
        if not isinstance(event, ev.Rolled) or match.roll is None:
            continue
        position = match.seen_by(event.player)
        outcome = entry.outcome
        if outcome and outcome.after:
            lost_track = False
        elif lost_track:
            match = match.add(ev.Gap(event.player, position))
            continue
        elif outcome is None or outcome.play == Play():
            options = list(legal_plays(position, event.roll).values())
            if options and (following is None or isinstance(following.event, ev.Gap | ev.PositionSet)):
                continue  # Rolled, and then the game was given up or taken up afresh.
            if outcome is None and len(options) > 1:
                lost_track = True
                note = f"Line {entry.line} does not give the play, so the plays after it cannot be checked."
                match = match.add(ev.Noted(note), ev.Gap(event.player, position))
                continue
            outcome = outcome or ev.Played(event.player, options[0] if options else Play())
        match = match.add(outcome)
    return match


def _double(match: Match, event: ev.Doubled | ev.Beavered, claimed: int | None) -> Match:
    answers = match.offer is not None and match.offer.player is not event.player
    match = match.add(ev.Beavered(event.player) if answers else event)
    if match.offer and claimed not in (None, match.offer.cube_value):
        return match.add(
            ev.Noted(f"The double is written as to {claimed}, but is to {match.offer.cube_value}.")
        )
    return match


def _ending(match: Match, game: SheetGame, following: SheetGame | None) -> list[ev.Event]:
    """The result as claimed, or else as the next game's score implies."""
    result, claim = match.games[-1].result, game.claim
    gains = {p: following.score[p] - game.score[p] for p in Player} if following else {}
    gainers = [player for player, gain in gains.items() if gain]
    gainer = gainers[0] if len(gainers) == 1 and gains[gainers[0]] > 0 else None
    if claim is None:
        if result or following is None:
            return []
        return [ev.Ended(gainer, 0 if gainer is None else gains[gainer])]
    winner = claim.winner
    if winner is None:
        winner = result.winner if result else gainer
    if winner is None:
        raise MatchFileError(f"line {claim.line}: cannot tell who won, as the file has lost its columns")
    return [ev.Ended(winner, _points_meant(match.games[-1], winner, claim.points, gains.get(winner)))]


def _points_meant(game: Game, winner: Player, written: int, gain: int | None) -> int:
    """See through two habits of writers. `gain` is what the next game's score adds for the winner."""
    stakes = game.stakes
    worths = [game.result.points] if game.result else [stakes.worth(win).points for win in Win]
    # The last game's points are cut down to what the winner needed, or to the match length.
    if stakes.length and written in (stakes.length - stakes.score[winner], stakes.length):
        return min((worth for worth in worths if worth >= written), default=written)
    # A resigned gammon is given its full value even where the Jacoby rule makes it single.
    return gain if gain and worths == [gain] * len(Win) else written
