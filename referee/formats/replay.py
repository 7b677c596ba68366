"""Refereeing a parsed match file: the match that its games make, one after another."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from referee import events as ev
from referee.formats.mat_decisions import with_decisions
from referee.formats.mat_marks import RESULT, marked_match
from referee.formats.parsed_file import (
    MAX_GAMES,
    MAX_ILLEGAL_PLAYS,
    MatchFileError,
    ParsedGame,
    ParsedMatchFile,
    Place,
    over_limit,
)
from referee.formats.replay_game import played_out, with_result
from referee.messages import InputError, Message
from referee.record.match import Match
from referee.rules.cube import Player, Stakes, Win
from referee.rules.house_rules import HouseRules
from referee.rules.notation import one_line


def to_match(parsed: ParsedMatchFile, notes: Sequence[Message] = ()) -> Match:
    """The match that the file holds. `notes` are about the file as a whole."""
    replay = _Replay(parsed, parsed.rules, notes)
    # Money sessions are often saved without saying that the Jacoby rule was on. The running score shows it.
    if not parsed.length and not parsed.jacoby_stated and replay.misscored:
        with_jacoby = _Replay(parsed, replace(parsed.rules, jacoby=True), notes)
        if with_jacoby.misscored < replay.misscored:
            replay = with_jacoby
    return marked_match(replay.settings, replay.events, parsed.marks, replay.ids)


class _Replay:
    """The settings and events that a parsed file gives under one set of house rules.

    Each game is refereed as a match of its own, so that a turn costs no more for those before it.
    """

    def __init__(self, parsed: ParsedMatchFile, rules: HouseRules, notes: Sequence[Message]) -> None:
        self.settings = _settings(parsed, rules)
        self.events: list[ev.Event] = [ev.Noted(note.text) for note in notes]
        self.ids: dict[Place, int] = {}  # Of the event that begins each entry, or gives each result.
        self.misscored = 0  # Games whose header gives another score than the games before them.
        self._score = self.settings.score
        self._crawford_over = self.settings.post_crawford
        self._room = MAX_GAMES - len(parsed.games)
        self._error = (0, 0)
        self._illegal_plays = 0
        self._decisions = parsed.decisions
        for number, (game, following) in enumerate(zip_longest(parsed.games, parsed.games[1:]), 1):
            left_out = following.number - game.number - 1 if following else 0
            self._game(number, game, following, is_next=left_out <= 0)
            if following and left_out > 0:
                self._pass_over(left_out, following)
        self.events += [each.event for each in parsed.decisions if each.game > len(parsed.games)]

    def _game(self, number: int, game: ParsedGame, following: ParsedGame | None, is_next: bool) -> None:
        # A wrong score is carried into every later header; only the first one is worth a flag.
        error = (game.score[0] - self._score[0], game.score[1] - self._score[1])
        self.events.append(ev.GameStarted(None if error == self._error else game.score))
        self._error = error
        if any(error):
            self.misscored += 1
        is_given_up = game.claim is not None or following is not None
        alone, ids = played_out(self._new_game(), game, is_given_up)
        alone, ids = with_decisions(alone, ids, [each for each in self._decisions if each.game == number])
        self._illegal_plays += sum(turn.illegal for turn in alone.games[0].turns)
        if self._illegal_plays > MAX_ILLEGAL_PLAYS:
            raise over_limit(
                game.line, Message("limit.illegal_plays", "{most:,} illegal plays", most=MAX_ILLEGAL_PLAYS)
            )
        alone = with_result(alone, game, following if is_next else None, is_last=following is None)
        start_id = len(self.events) - 1
        self.ids |= {(number, entry): start_id + event_id for entry, event_id in enumerate(ids, 1)}
        if (end_id := alone.games[0].end_id) is not None:
            self.ids[number, RESULT] = start_id + end_id
        self._keep(alone)

    def _new_game(self) -> Match:
        """A match of one new game at the score so far, or at 0-0 past the match's end (flagged anyway)."""
        length = self.settings.length
        score = (0, 0) if length and max(self._score) >= length else self._score
        is_past = self._crawford_over and length - 1 in score
        return Match(replace(self.settings, score=score, post_crawford=is_past)).add(ev.GameStarted())

    def _keep(self, alone: Match) -> None:
        game = alone.games[0]
        self.events += alone.events[1:]
        self._crawford_over |= game.stakes.crawford
        light, dark = (self._score[each] + alone.score[each] - alone.settings.score[each] for each in Player)
        self._score = (light, dark)

    def _pass_over(self, count: int, game: ParsedGame) -> None:
        """Go on from the score of a game that comes after `count` which the file leaves out.

        A score moves only by results, in the record and in a .mat export, so bare ones stand in for them.
        """
        length, gains = self.settings.length, {p: game.score[p] - self._score[p] for p in Player}
        if min(gains.values()) < 0 or (length and max(game.score) >= length) or not any(gains.values()):
            return  # No games could lead there, so the header is checked as any other.
        most = Stakes(length=length, rules=self.settings.rules).worth(Win.BACKGAMMON).points
        if sum(gains.values()) > most * self._room:
            raise over_limit(
                game.line,
                Message(
                    "limit.games_left_out", "{most:,} games, with those that it leaves out", most=MAX_GAMES
                ),
            )
        leader = Player(game.score[1] > game.score[0])
        # The Crawford game is the first after the leader's last win.
        order = (leader, leader.other) if _is_post_crawford(game, length) else (leader.other, leader)
        wins = _split([(player, gains[player]) for player in order], most, min(count, self._room))
        self._room -= len(wins)
        note = Message(
            "match_file.games_left_out",
            "Games are left out before line {line}. "
            "Bare results stand in for them, to make the score {light}-{dark}.",
            line=game.line,
            light=game.score[0],
            dark=game.score[1],
        )
        self.events.append(ev.Noted(note.text))
        for winner, points in wins:
            self.events.append(ev.GameStarted())
            self._keep(self._new_game().add(ev.Ended(winner, points)))
        self._error = (0, 0)


def _split(gains: list[tuple[Player, int]], most: int, count: int) -> list[tuple[Player, int]]:
    """Wins of at most `most` points that make up the gains: `count` of them, or as near as can be."""
    spare = count - sum(-(-gain // most) for _, gain in gains)
    wins = []
    for player, gain in gains:
        fewest = -(-gain // most)
        games = min(gain, fewest + max(spare, 0))
        spare -= games - fewest
        wins += [(player, (gain + index) // games) for index in range(games)]
    return wins


def _is_post_crawford(game: ParsedGame, length: int) -> bool:
    """Whether the Crawford game is over: as the file states, or else as a double at match point shows."""
    if game.post_crawford is not None:
        return game.post_crawford
    return length - 1 in game.score and any(isinstance(entry.event, ev.Doubled) for entry in game.entries)


def _settings(parsed: ParsedMatchFile, rules: HouseRules) -> ev.Settings:
    left, right = (one_line(name[: ev.MAX_NAME]) for name in parsed.names)
    try:
        return ev.Settings(
            names=(left or "Player 1", right or "Player 2"),
            length=parsed.length,
            rules=rules,
            score=parsed.games[0].score,
            post_crawford=_is_post_crawford(parsed.games[0], parsed.length),
            tags=parsed.tags,
            silent=parsed.silent,
        )
    except InputError as error:
        raise MatchFileError(
            Message("match_file.in_first_game", "game 1: {problem}", problem=error.message)
        ) from None
