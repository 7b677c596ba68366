"""Entering the director's decisions, taking them back, and keeping the players' changes off them."""

from dataclasses import replace

from referee import events as ev
from referee.messages import Message
from referee.record import by_hand
from referee.record.decision_words import decision_in_words
from referee.record.games import LoggedDecision, LoggedThrow, Turn
from referee.record.match import Match
from referee.record.reach import flagged_turns
from referee.record.refusals import NothingToChangeError
from referee.record.words import events_in_words, turn_in_words
from referee.rules.cube import Player
from referee.rules.plays import Play
from referee.rules.time_control import TimeControl

MAX_BREAK_MINUTES = 180
MAX_MONEY_PENALTY = 64  # Points. In a match the limit is its length.

NO_CALL = Message("decision.no_call", "There is no call on that to overrule.")
_MATCH_OVER = Message("decision.match_over", "The match is already over.")
_NO_SUMMONS = Message("summons.none", "The director has not been called.")


def decide(match: Match, decision: ev.Decision) -> Match:
    """The match with a decision. Raises RefusedError if it makes no sense."""
    if refusal := _refusal(match, decision):
        raise NothingToChangeError(refusal)
    if isinstance(decision, ev.Penalised) and _is_in_an_unrecorded_game(match):
        decision = replace(decision, mid_game=True)
    return match.add(decision)


def impose_clock(match: Match, control: TimeControl, *, by: str = "", note: str = "") -> Match:
    """Bring in a clock between games. The usual reserve is the one for the present score."""
    reserve_s = None if match.is_over else control.reserve_for(match.settings.length, match.score)
    return decide(match, ev.ClockImposed(replace(control, reserve_s=reserve_s), by=by, note=note))


def calls_on(match: Match) -> dict[str, list[Message]]:
    """What has been called on each turn and throw, by its name, whether or not it was put right."""
    calls = {throw.name: [throw.event.message] for throw in match.throws if throw.is_invalid}
    flags = flagged_turns(match)
    for turn in (turn for game in match.games for turn in game.turns):
        rulings = (each.ruling for each in (*turn.retracted, turn) if each.illegal)
        said = [ruling.message for ruling in rulings if ruling]
        if said := said + [flag.message for flag in flags.get(turn.name, ())]:
            calls[turn.name] = said
    return calls


def called_entry(match: Match) -> Turn | LoggedThrow | None:
    """The illegal play or invalid throw that is being called."""
    is_throw = match.call is not None and isinstance(match.call.event, ev.Thrown)
    return match.called_play or (match.throws[-1] if is_throw and match.throws[-1].is_invalid else None)


def overrule(
    match: Match, entry: Turn | LoggedThrow, play: Play | None = None, *, by: str = "", note: str = ""
) -> Match:
    """Set aside the call on a turn or a throw.

    A throw that is being called then counts, and an illegal play stands. `play` is what was really played.
    """
    if entry.name not in calls_on(match) or entry.name in overruled(match):
        raise NothingToChangeError(NO_CALL)
    changed, names = match, match.settings.names
    if isinstance(entry, Turn):
        changed = match if play is None else match.correct(entry, play=play)
        about, ids = turn_in_words(entry, names), entry.ids
    else:
        if match.call and match.call.id == entry.id and by_hand.may_overrule(match):
            changed = by_hand.overrule(match)
        about, ids = events_in_words([entry.event], names), (entry.id,)
    made = tuple(range(len(match.events), len(changed.events)))
    return decide(changed, ev.Overruled(entry.name, about.text, ids, made, by=by, note=note))


def overruled(match: Match) -> dict[str, LoggedDecision]:
    """The overrulings, by the name of the turn or throw."""
    return {each.event.subject: each for each in match.decisions if isinstance(each.event, ev.Overruled)}


def take_back(match: Match, decision_id: int) -> Match:
    """The match as if the decision had not been made. What has been played since stays."""
    decision = match.log.decided.get(decision_id)
    if decision is None:
        raise NothingToChangeError(Message("decision.gone", "That decision no longer stands."))
    if isinstance(decision, ev.ClockImposed):
        return _without_the_clock(match, decision_id)
    made = decision.made if isinstance(decision, ev.Overruled) else ()
    if made and (last := match.last_step) and last.id > decision_id:
        raise NothingToChangeError(
            Message("decision.played_on", "Play has gone on from that decision. Undo the later turns first.")
        )
    return match.add(ev.Undone((decision_id, *made)))


def _without_the_clock(match: Match, decision_id: int) -> Match:
    """Take back an imposed clock with its stops and added time. A later change of settings repeats it."""
    changed = match.add(ev.Undone((decision_id, *(event_id for event_id, _ in match.log.clock_events()))))
    if changed.clock or (match.clock and match.clock.began):
        raise NothingToChangeError(
            Message("decision.clock_used", "Since then the clock has run, or the settings have been changed.")
        )
    return changed


def summon(match: Match, player: Player | None = None, about: str | None = None) -> Match:
    """Call the director, about the turn or throw of that name, or else the latest. Once is enough."""
    return match if match.summons else match.add(ev.Summoned(player, about or _in_dispute(match)))


def withdraw_summons(match: Match) -> Match:
    if not match.summons:
        raise NothingToChangeError(_NO_SUMMONS)
    return match.add(ev.SummonsWithdrawn())


def require_decisions_kept(match: Match, changed: Match) -> None:
    """Refuse a player's change that would remove or reverse what the director has decided."""
    for decision in match.decisions:
        if not decision.is_claim and _effect(match, decision) != _effect(changed, decision):
            raise NothingToChangeError(_reversal(match, decision))
        if decision.is_scored and not decision.is_claim and _changes_sides(match, changed):
            raise NothingToChangeError(_reversal(match, decision))


def _reversal(match: Match, decision: LoggedDecision) -> Message:
    if match.is_hushed and not decision.is_told_in_silence:
        return Message("decision.only_director", "Only the director can change that.")
    return Message(
        "decision.would_reverse",
        "That would change what the director has decided, so only the director can do it. {decision}",
        decision=decision_in_words(decision, match.settings.names),
    )


def _changes_sides(match: Match, changed: Match) -> bool:
    """Whether a player has been given the other's name, and with it the other's penalties."""
    old, new = match.settings.names, changed.settings.names
    return any(new[player] != old[player] and new[player] == old[player.other] for player in Player)


def _effect(match: Match, decision: LoggedDecision) -> object:
    """All that a decision has settled, in a form that can be compared."""
    now = next((each for each in match.decisions if each.id == decision.id), None)
    if now is None:
        return None
    settings, event = match.settings, now.event
    if now.is_scored:
        terms = (settings.length, settings.score, settings.post_crawford, settings.rules.penalties_decide)
        return terms, now.counts, decision.wins and now.wins
    if not isinstance(event, ev.Overruled):
        return True
    turns = [turn for game in match.games for turn in game.turns]
    return (
        [turn.outline for turn in turns if turn.name == event.subject],
        [(turn.player, turn.roll) for turn in turns if turn.id in event.made],
        [throw.event.values for throw in match.throws if throw.name == event.subject],
        [event_id in match.log.undone for event_id in event.made],
    )


def _is_in_an_unrecorded_game(match: Match) -> bool:
    """Whether a game has begun that only the clock, or the dice with no plays, give away."""
    last = next(reversed(match.games), None)
    if last and last.turns:
        return False
    signs = [match.clock.began[0]] if match.clock and match.clock.began else []
    if match.settings.mode is ev.Mode.ROLLS_ONLY:
        signs += [throw.id for throw in match.throws[-1:]]
    ended = max((game.end_id for game in match.games if game.end_id is not None), default=-1)
    return max(signs, default=-1) > ended


def _in_dispute(match: Match) -> str:
    """The name of the play that is called, or else of the latest turn or throw."""
    if match.illegal_play and not match.is_hushed:
        return match.illegal_play.name
    latest: list[Turn | LoggedThrow] = [*match.throws[-1:]]
    latest += [turn for game in match.games[-2:] for turn in game.turns[-1:]]
    return max(latest, key=lambda entry: entry.id).name if latest else ""


def _refusal(match: Match, decision: ev.Decision) -> Message | None:
    length = match.settings.length
    if len(decision.note) > ev.MAX_NOTE:
        return Message("decision.long_note", "A note has at most {most} characters.", most=ev.MAX_NOTE)
    if len(match.decisions) >= ev.MAX_DECISIONS:
        return Message("decision.too_many", "A match holds at most {most} decisions.", most=ev.MAX_DECISIONS)
    if len(decision.by) > ev.MAX_NAME:
        return Message("decision.long_name", "A name has at most {most} characters.", most=ev.MAX_NAME)
    match decision:
        case ev.Penalised() | ev.Forfeited() | ev.BreakGiven() | ev.ClockImposed() if match.is_over:
            return _MATCH_OVER
        case ev.ClockImposed() if match.clock:
            return Message("decision.has_clock", "This match has a clock already.")
        case ev.ClockImposed() if match.game and match.game.turns:
            return Message("decision.clock_mid_game", "A clock is brought in only between games.")
        case ev.Penalised(points=points) if not 1 <= points <= (length or MAX_MONEY_PENALTY):
            return Message(
                "decision.points",
                "A penalty here is at least 1 point and at most {most}, not {points}.",
                most=length or MAX_MONEY_PENALTY,
                points=points,
            )
        case ev.Forfeited() if not length:
            return Message(
                "decision.money_forfeit", "A money session has no winner, so it cannot be forfeited."
            )
        case ev.BreakGiven(minutes=minutes) if not 1 <= minutes <= MAX_BREAK_MINUTES:
            return Message(
                "decision.minutes", "A break is from 1 to {most} minutes long.", most=MAX_BREAK_MINUTES
            )
        case ev.Remarked() if not decision.note.strip():
            return Message("decision.empty_note", "The note is empty.")
        case ev.Attended() if not match.summons:
            return _NO_SUMMONS
    return None
