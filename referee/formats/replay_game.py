"""Refereeing one game of a match file, allowing for the habits of the programs that write them."""

from dataclasses import replace
from itertools import zip_longest

from referee import events as ev
from referee.formats.parsed_file import (
    MAX_CUBE,
    Claim,
    Entry,
    ParsedGame,
    UnknownTurn,
    line_error,
    over_limit,
)
from referee.messages import Message
from referee.record.games import Ending, Game, rule_on
from referee.record.match import Match
from referee.rules.cube import Cube, Player, Win
from referee.rules.judge import Fault
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position


def played_out(match: Match, game: ParsedGame, is_given_up: bool) -> tuple[Match, list[int]]:
    """Add the game's entries to `match`, which holds one game, just begun. Also gives each entry's first id.

    `is_given_up` says that the game is over, however far its entries go.
    """
    entries = _without_last_blanks(game.entries)
    first = entries[0].event if entries else None
    if game.cube > 1 and isinstance(first, ev.Rolled | ev.Gap | UnknownTurn):
        match = match.add(ev.PositionSet(first.player, Position.start(), Cube(game.cube)))
    lost_track = False  # The board is unknown, so each play from here is a gap.
    ids, is_unplayed = list[int](), False
    for entry, following in zip_longest(entries, entries[1:]):
        event = entry.event
        if match.game is None:
            note = Message(
                "match_file.after_game", "Line {line} comes after the end of the game.", line=entry.line
            )
            return match.add(ev.Noted(note.text)), ids
        ids.append(len(match.events))
        if entry.is_restated:
            continue
        if isinstance(event, ev.Doubled | ev.Beavered):
            match = _double(match, event, entry)
        elif isinstance(event, UnknownTurn):
            position = match.seen_by(event.player)
            if lost_track:
                match = match.add(ev.Gap(event.player, position))
            elif not (event.is_blank and (position.is_closed_out or not match.games[0].turns)):
                note = Message(
                    "match_file.dice_not_given",
                    "Line {line} does not give the dice, so the plays after it cannot be checked.",
                    line=entry.line,
                )
                match, lost_track = match.add(ev.Gap(event.player, position), ev.Noted(note.text)), True
        else:
            is_kept = is_unplayed and isinstance(event, ev.Rolled)  # It is no early roll.
            match, is_unplayed = match.add(replace(event, kept=True) if is_kept else event), entry.is_unplayed
            if isinstance(event, ev.Gap | ev.PositionSet):
                lost_track = False
            elif isinstance(event, ev.Rolled) and match.roll and not is_unplayed:
                ending = _turn_end(match, event, entry, following, lost_track, is_given_up)
                match, lost_track = match.add(*ending), any(isinstance(last, ev.Gap) for last in ending)
    return match, ids


def _without_last_blanks(entries: list[Entry]) -> list[Entry]:
    """The entries less any blank dice after the last roll, which mark a player who gave up."""
    last = max((at for at, entry in enumerate(entries) if isinstance(entry.event, ev.Rolled)), default=-1)
    return [
        entry
        for at, entry in enumerate(entries)
        if at < last or not (isinstance(entry.event, UnknownTurn) and entry.event.is_blank)
    ]


def _turn_end(
    match: Match,
    rolled: ev.Rolled,
    entry: Entry,
    following: Entry | None,
    lost_track: bool,
    is_given_up: bool,
) -> tuple[ev.Event, ...]:
    """What became of a roll: a play, a gap, or nothing."""
    position, outcome = match.seen_by(rolled.player), entry.outcome
    gap = ev.Gap(rolled.player, position)
    if outcome and outcome.after:
        return (outcome,)
    if entry.called_illegal:
        note = Message(
            "match_file.illegal_play_not_given",
            "Line {line} has an illegal play but does not give it, so the plays after it cannot be checked.",
            line=entry.line,
        )
        return ev.Noted(note.text), gap
    if lost_track:
        return (gap,)
    if outcome and outcome.play and outcome.play.moves:
        if following is None and is_given_up:
            fault = rule_on(position, rolled.roll, outcome.play, match.settings.rules).fault
            if fault in (Fault.DIE_UNPLAYED, Fault.LARGER_DIE_UNPLAYED):
                return ()  # Given up in mid-play, so the play was never finished.
        return (outcome,)
    options = list(legal_plays(position, rolled.roll).values())
    if options and (following is None or isinstance(following.event, ev.Gap | ev.PositionSet)):
        return ()  # Rolled, and then the game was given up or taken up afresh.
    if outcome is None and len(options) > 1:
        note = Message(
            "match_file.play_not_given",
            "Line {line} does not give the play, so the plays after it cannot be checked.",
            line=entry.line,
        )
        return ev.Noted(note.text), gap
    return (outcome or ev.Played(rolled.player, options[0] if options else Play()),)


def _double(match: Match, event: ev.Doubled | ev.Beavered, entry: Entry) -> Match:
    answers = match.offer is not None and match.offer.player is not event.player
    if match.stakes.cube.value * (4 if answers else 2) > MAX_CUBE:
        raise over_limit(entry.line, Message("limit.cube", "{most:,} on the cube", most=MAX_CUBE))
    match = match.add(ev.Beavered(event.player) if answers else event)
    written, value = entry.cube_value, match.offer.cube_value if match.offer else None
    if written is not None and value is not None and written != value:
        note = Message(
            "cube.miswritten",
            "The double is written as to {written}, but is to {value}.",
            written=written,
            value=value,
        )
        return match.add(ev.Noted(note.text))
    return match


def with_result(match: Match, given: ParsedGame, following: ParsedGame | None, is_last: bool) -> Match:
    """End the game as it is claimed, or else as the score of the very next one implies."""
    game, claim = match.games[0], given.claim
    gains = {p: following.score[p] - given.score[p] - given.penalties[p] for p in Player} if following else {}
    gainers = [player for player, gain in gains.items() if gain]
    gainer = gainers[0] if len(gainers) == 1 and gains[gainers[0]] > 0 else None
    if claim is None:
        if game.result or game.is_stopped or is_last:
            return match
        return match.add(ev.Ended(gainer, 0 if gainer is None else gains[gainer]))
    winner = _winner(game, claim, gainer)
    points, note = _points_meant(game, winner, claim.points, gains.get(winner))
    match = match.add(ev.Ended(winner, points))
    if note:
        match = match.add(ev.Noted(note.text))
    # By the file's own score too, or one wrong score would be reported twice.
    length, reached = game.stakes.length, match.score[winner]
    if claim.takes_match and max(reached, given.score[winner] + points) < length:
        note = Message(
            "match_file.match_not_won",
            "Line {line} gives {player} the match, with only {reached} of {length} points.",
            line=claim.line,
            player=match.settings.names[winner],
            reached=reached,
            length=length,
        )
        match = match.add(ev.Noted(note.text))
    return match


def _winner(game: Game, claim: Claim, gainer: Player | None) -> Player:
    result, stakes = game.result, game.stakes
    if result and (claim.winner is None or (claim.beside_bear_off and result.ending is Ending.BORNE_OFF)):
        return result.winner
    if gainer is not None and (claim.winner is None or claim.beside_bear_off) and not result:
        return gainer
    if claim.winner is not None:
        return claim.winner
    near = [p for p in Player if claim.takes_match and 0 < stakes.length <= stakes.score[p] + claim.points]
    if len(near) != 1:
        raise line_error(
            claim.line,
            Message("match_file.winner_unknown", "cannot tell who won, as the file has lost its columns"),
        )
    return near[0]


def _points_meant(game: Game, winner: Player, written: int, gain: int | None) -> tuple[int, Message | None]:
    """The points that a result stands for, and any note on them. `gain` is what the next score adds."""
    stakes = game.stakes
    worths = [game.result.points] if game.result else [stakes.worth(win).points for win in Win]
    needed = stakes.length - stakes.score[winner] if stakes.length else None
    # If the next score bears out a value that some cube gives, it is a double that the file has missed.
    is_borne_out = written == gain and any(written == win << power for win in Win for power in range(8))
    # Some sites write a resigned match as its length, or as a number that only means "all of it".
    if not game.result and written > len(Win) * stakes.cube.value and not is_borne_out:
        enough = (worth for worth in worths if needed and worth >= needed)
        points = gain if gain in worths else min(enough, default=max(worths))
        return points, Message(
            "match_file.resignation_too_high",
            "A resignation for {written} is more than the cube allows, so it counts {points}.",
            written=written,
            points=points,
        )
    # The last game's points are cut down to what the winner needed, or to the match length.
    if stakes.length and written in (needed, stakes.length):
        return min((worth for worth in worths if worth >= written), default=written), None
    # A resigned gammon is given its full value even where the Jacoby rule makes it single.
    return (gain if gain and worths == [gain] * len(Win) else written), None
