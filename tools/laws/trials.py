"""One trial: random edits to a random match, each checked against the laws.

1. An edit changes no other turn's roll or play. Turns that no longer fit are marked.
2. A corrected match equals the same match entered right in the first place.
3. Undo gives back exactly what was there, also after a restart.

The director's decisions and the clock are held to the same laws: no edit may remove one, or change a time.
"""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from referee import check_match, export_match, trust_of
from referee import events as ev
from referee.record import by_hand, decisions
from referee.record.clock.timekeeper import keep_time
from referee.record.event_json import event_from_json, to_json
from referee.record.game_edit import ANSWERS
from referee.record.games import Ending, Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Match, RefusedError
from referee.record.reach import edit_reach, flagged_turns
from referee.rules.cube import Player, Win
from referee.rules.house_rules import PRESETS
from tools.laws.clocks import random_clock_entry, with_a_busy_clock, with_each_turn_pressed
from tools.laws.matches import (
    RULES,
    decided_match,
    doubtful_match,
    eventful_match,
    plain_match,
    random_decision,
    random_play,
)
from tools.sightings.random_match import random_roll

_EVENTS = 90
_EDITS_IN_A_ROW = 12
_MISTAKES = 8


class BrokenLawError(AssertionError):
    pass


@dataclass(frozen=True, slots=True)
class _Change:
    kind: str
    make: Callable[[], Match]
    named: tuple[Turn, ...] = ()  # The turns that may change.
    adds: int = 0  # Rolls.


def trial(seed: int) -> Counter[str]:
    """Counts the edits made, by kind. Raises BrokenLawError."""
    random, made = Random(seed), Counter[str]()
    try:
        _edit_in_a_row(eventful_match(random, _EVENTS), random, made)
        _put_mistakes_right(plain_match(random, _EVENTS), random, made)
        random = Random(seed)
        _edit_in_a_row(eventful_match(random, _EVENTS // 2, chances=3), random, made)
        _edit_in_a_row(doubtful_match(random, _EVENTS // 3), random, made)
        decided = decided_match(random, _EVENTS // 2)
        _edit_in_a_row(decided, random, made)
        _put_mistakes_right(decided, random, made)
        _take_back_each_decision(decided, made)
        _decide_and_take_back(eventful_match(random, _EVENTS // 3, chances=3), random, made)
        _edit_in_a_row(
            with_a_busy_clock(eventful_match(random, _EVENTS // 3, chances=2), random), random, made
        )
        pressed = with_each_turn_pressed(plain_match(random, _EVENTS // 3), random)
        _put_mistakes_right(pressed, random, made)
        _use_the_clock_and_undo(pressed, random, made)
    except BrokenLawError as error:
        raise BrokenLawError(f"seed {seed}, law {error}") from None
    return made


def _put_mistakes_right(right: Match, random: Random, made: Counter[str]) -> None:
    record = _record(right)
    for _ in range(_MISTAKES):
        if mistake := _mistake(right, random):
            wrong, change = mistake
            corrected = _checked(wrong, change)
            _require(_record(corrected) == record, f"2, {change.kind}: not as if entered right")
            made[f"{change.kind} (entered wrong, then put right)"] += 1


def _take_back_each_decision(match: Match, made: Counter[str]) -> None:
    for decision in match.decisions:
        never_made = Match(match.settings, (e for at, e in enumerate(match.events) if at != decision.id))
        taken_back = decisions.take_back(match, decision.id)
        _require(_record(taken_back) == _record(never_made), "2: a decision that was taken back still tells")
        made["take back a decision"] += 1


def _decide_and_take_back(match: Match, random: Random, made: Counter[str]) -> None:
    entries: list[Turn | LoggedThrow] = [*match.throws, *_turns(match)]
    called = decisions.calls_on(match)
    decided = [decisions.overrule(match, entry) for entry in entries if entry.name in called]
    if not match.is_over:
        decided.append(decisions.decide(match, random_decision(match, random)))
    before = list(map(_gist, _turns(match)))
    for each in decided:
        _require(list(map(_gist, _turns(each)))[: len(before)] == before, "1: a decision changed a turn")
        _require(each.games[:-1] == match.games[:-1], "1: a decision changed an earlier game")
        restarted = _restarted(each)
        _require(_state(restarted) == _state(each), "3: a decision differs after a restart")
        taken_back = decisions.take_back(restarted, each.decisions[-1].id)
        _require(_state(taken_back) == _state(match), "3: taking a decision back differs")
        made["decide"] += 1


def _use_the_clock_and_undo(match: Match, random: Random, made: Counter[str]) -> None:
    for _ in range(_MISTAKES):
        used = random_clock_entry(match, random)
        if used is not match:
            _require(_turns(used) == _turns(match), "1: the clock changed a turn")
            restarted = _restarted(used)
            _require(_state(restarted) == _state(used), "3: the clock differs after a restart")
            _require(_state(restarted.undo()) == _state(match), "3: undo on the clock differs")
            made["use the clock"] += 1
            match = used


def _edit_in_a_row(match: Match, random: Random, made: Counter[str]) -> None:
    history = [match]
    for _ in range(_EDITS_IN_A_ROW):
        if not _turns(match):
            break
        change = _random_change(match, random)
        try:
            match = _checked(match, change)
        except RefusedError:
            continue
        if match is not history[-1]:
            history.append(match)
        made[change.kind] += 1
    for kind in ("mat", "csv", "json"):
        export_match(match, kind)
    restarted = _restarted(match)
    _require(_state(restarted) == _state(match), "3: the match differs after a restart")
    for earlier in reversed(history[:-1]):
        restarted = restarted.undo()
        _require(_state(restarted) == _state(earlier), "3: undo after a restart differs")


def _checked(match: Match, change: _Change) -> Match:
    edited, named = change.make(), {turn.name for turn in change.named}
    if edited is match:  # It said only what stood already.
        return match
    _require(edited.warnings == match.warnings, f"1, {change.kind}: a warning changed")
    if match.clock and edited.clock and change.kind != "settings":
        _require(vars(edited.clock) == vars(match.clock), f"1, {change.kind}: the clock changed")
        at_a_table = keep_time(match, edited, now_ms := match.clock.ms + 20_000).clock
        left_ms = at_a_table and at_a_table.at(now_ms).left_ms
        _require(left_ms == match.clock.at(now_ms).left_ms, f"1, {change.kind}: a time changed")
    kept = [[each.event for each in m.decisions] for m in (match, edited)]
    _require(kept[0] == kept[1], f"1, {change.kind}: a decision changed")
    _require(trust_of(edited).checked == (change.kind == "check"), f"1, {change.kind}: checked is wrong")
    old = {turn.name: turn for turn in _turns(match)}
    others = [_gist(turn) for turn in old.values() if turn.roll and turn.name not in named]
    now = [turn for turn in _turns(edited) if turn.roll and turn.name not in named]
    added = [turn for turn in now if turn.edit == len(match.events)]
    _require(len(added) == change.adds, f"1, {change.kind}: {len(added)} other turns were written")
    _require([_gist(t) for t in now if t not in added] == others, f"1, {change.kind}: another turn changed")
    _require(len({turn.name for turn in _turns(edited)}) == len(_turns(edited)), "1: two turns share a name")
    cube = {turn.name for turn in old.values() if not turn.roll and turn.kind is not TurnKind.CLOSED_OUT}
    _require(cube - named <= {t.name for t in _turns(edited)}, f"1, {change.kind}: another entry is gone")
    may_lose = 1 if change.kind.startswith("strike") else 0  # A game goes with its only turn.
    _require(len(edited.games) >= len(match.games) - may_lose, "1: games merged")
    _require(len(edited.games) <= len(match.games), f"1, {change.kind}: a game was split")
    flagged = set(flagged_turns(edited))
    for turn in _turns(edited):
        earlier = old.get(turn.name)
        if earlier and (earlier.before, earlier.roll) != (turn.before, turn.roll) and turn.ruling:
            is_marked = turn.illegal or turn.name in flagged
            _require(turn.ruling.legal or is_marked, f"1, {change.kind}: a misfit is not marked")
    if (flagged - flagged_turns(match).keys() - named) & old.keys():
        is_told = edit_reach(match, edited) or any(old[name].illegal for name in flagged & old.keys())
        _require(bool(is_told), f"1, {change.kind}: it reaches further, and does not say so")
    strays = [sum(flag.message.code == "flag.no_roll" for flag in m.flags) for m in (match, edited)]
    _require(strays[1] <= strays[0], f"1, {change.kind}: a play has come away from its roll")
    _require(_state(edited.undo()) == _state(match), f"3, {change.kind}: undo differs")
    return edited


def _random_change(match: Match, random: Random) -> _Change:
    game = random.choice([game for game in match.games if game.turns])
    turn, roll, player = random.choice(game.turns), random_roll(random), random.choice(list(Player))
    exchange = tuple(t for t in game.turns if not t.roll and t.kind in (TurnKind.DOUBLE, *ANSWERS))
    named = (turn, *exchange) if turn in exchange else (turn,)
    place: Turn | Game = random.choice((turn, turn, game))
    seen = turn.before if player is turn.player else turn.before.swapped()
    play, answer = random_play(seen, roll, random), random.choice(list(ANSWERS))
    turn_made = (ev.Rolled(player, roll), ev.Played(player, play))
    rules = random.choice(RULES)
    changes = [
        _Change("strike", lambda: match.strike(turn), named),
        _Change("insert a turn", lambda: match.insert(place, *turn_made), adds=1),
        _Change("insert a double", lambda: by_hand.insert_double(match, place, player, answer)),
        _Change("result", lambda: match.correct_result(game, player, roll.a), exchange),
        _Change("settings", lambda: match.correct_settings(rules=rules, length=roll.a + 2, score=(1, 0))),
    ]
    doubts = trust_of(match).doubts
    if doubtful := next((t for t in _turns(match) if t.name in doubts), None):
        changes += [_Change("confirm", lambda: _confirmed(match, doubtful))] * 2
    elif not trust_of(match).checked:
        changes += [_Change("check", lambda: match.check(match.score, {"event": "Final"}))] * 3
    following = game.turns[game.turns.index(turn) + 1 :][:1]
    gap = tuple(t for t in following if t.kind is TurnKind.GAP)
    if turn.kind is TurnKind.GAP:
        unplayed = tuple(t for t in game.turns[: game.turns.index(turn)][-1:] if t.roll and t.play_id is None)
        fill = lambda: match.correct(turn, roll=roll, play=play, player=player)  # noqa: E731
        changes += [_Change("fill a gap", fill, (turn, *unplayed), adds=0 if unplayed else 1)] * 8
    elif turn.roll:
        other = random_play(turn.before, turn.roll, random)
        changes += [
            _Change("roll", lambda: match.correct(turn, roll=roll), named),
            _Change("play", lambda: match.correct(turn, play=other), named + gap),
            _Change("player", lambda: match.correct(turn, player=turn.player.other), named),
        ]
    elif turn in exchange:
        changes += [_Change("player", lambda: match.correct(turn, player=turn.player.other), named)] * 2
        changes += [_Change("cube action", lambda: match.correct(turn, action=answer), named)] * 5
    if match.throws:
        changes.append(_Change("strike a throw", lambda: match.strike(random.choice(match.throws))))
    return random.choice(changes)


def _confirmed(match: Match, turn: Turn) -> Match:
    confirmed = match.confirm(turn)
    left = {name: doubt for name, doubt in trust_of(match).doubts.items() if name != turn.name}
    _require(trust_of(confirmed).doubts == left, "1, confirm: not just that turn's doubt went")
    return confirmed


def _mistake(right: Match, random: Random) -> tuple[Match, _Change] | None:
    """The same match with one thing entered wrong, and the edit that puts it right."""
    game = random.choice([game for game in right.games if game.turns])
    turn = random.choice(game.turns)
    # What was tapped: the opening flags and the judgements are made afresh.
    taps: list[ev.Event] = [
        ev.Played(event.player, event.play) if isinstance(event, ev.Played) else event
        for event in right.events
    ]
    settings, at, index = right.settings, turn.id, game.turns.index(turn)
    kind = random.choice(("roll", "play", "player", "strike", "insert", "gap", "result", "settings"))
    roll, play, result = turn.roll, turn.play, game.result
    if kind != "settings" and any(isinstance(event, ev.Decision) for event in taps[at + 1 : at + 3]):
        return None  # A turn that is put in cannot say on which side of the decision it came.

    def entered(start: int, stop: int, *instead: ev.Event) -> tuple[Match, Game, Turn | Game]:
        wrong = Match(settings).add(*taps[:start], *instead, *taps[stop:])
        now = wrong.games[game.number - 1]
        return wrong, now, now.turns[index] if index < len(now.turns) else now

    if kind == "settings":
        others = ev.Settings(names=("A", "B"), length=9, score=(2, 1), rules=PRESETS["money"])
        wrong = Match(replace(others, clock=settings.clock)).add(*taps)
        if any(each.wins for each in wrong.decisions) and not _is_same_story(wrong, right):
            return None
        facts = {name: getattr(settings, name) for name in ("names", "length", "score", "rules")}
        return wrong, _Change(kind, lambda: wrong.correct_settings(**facts))
    if kind == "result" and result and game.end_id and result.ending is Ending.RESIGNED:
        said = random.choice([ev.Ended(None), ev.Resigned(result.winner, Win.GAMMON)])
        wrong, now, _ = entered(game.end_id, game.end_id + 1, said)
        if game.stakes.worth(Win(max(1, result.win - 1))).points == result.points and result.win > 1:
            return None  # The points do not say which kind of win it was.
        if game.turns[-1].kind in (TurnKind.DOUBLE, TurnKind.BEAVER):
            return None
        return wrong, _Change(kind, lambda: wrong.correct_result(now, result.winner, result.points))
    if turn.kind is TurnKind.PASS:
        wrong, now, place = entered(at, at + 1, ev.Took(turn.player))
        return wrong, _Change(
            "cube action", lambda: wrong.correct(_as_turn(place), action=turn.kind), now.turns[-1:]
        )
    if turn.kind is TurnKind.DOUBLE and [t.kind for t in game.turns[index + 1 : index + 2]] == [
        TurnKind.TAKE
    ]:
        wrong, _, place = entered(at, at + 2)
        change = _Change(
            "insert a double", lambda: by_hand.insert_double(wrong, place, turn.player, TurnKind.TAKE)
        )
        return (wrong, change) if _is_same_story(wrong, right) else None
    if roll is None or play is None:
        return None
    rolled, played, other = ev.Rolled(turn.player, roll), ev.Played(turn.player, play), turn.player.other
    guess = random_roll(random)
    guessed = replace(played, play=random_play(turn.before, guess, random))
    instead: dict[str, tuple[ev.Event, ...]] = {
        "roll": (replace(rolled, roll=guess), played),
        "play": (rolled, guessed),
        "player": (replace(rolled, player=other), replace(played, player=other)),
        "strike": (replace(rolled, roll=guess), guessed, rolled, played),
        "insert": (),
        "gap": (ev.Gap(turn.player, turn.after),),
    }
    if kind not in instead:
        return None
    wrong, now, place = entered(at, at + 2, *instead[kind])
    at_fault = [t for t in now.turns if t.id == at and t.kind is not TurnKind.CLOSED_OUT][:1]
    if not _is_same_story(wrong, right) or (kind != "insert" and not at_fault):
        return None
    place = next((t for t in now.turns if t.id >= at), now)
    edits = {
        "roll": lambda: wrong.correct(at_fault[0], roll=roll),
        "play": lambda: wrong.correct(at_fault[0], play=play),
        "player": lambda: wrong.correct(at_fault[0], player=turn.player),
        "strike": lambda: wrong.strike(at_fault[0]),
        "insert": lambda: wrong.insert(place, rolled, played),
        "gap": lambda: wrong.correct(at_fault[0], roll=roll, play=play, player=turn.player),
    }
    named = () if kind == "insert" else tuple(at_fault)
    return wrong, _Change(kind, edits[kind], named, adds=1 if kind in ("insert", "gap") else 0)


def _is_same_story(wrong: Match, right: Match) -> bool:
    """A wrong entry that ends a game early makes the rest of it another game, which is a second mistake."""
    return len(wrong.games) == len(right.games)


def _as_turn(place: Turn | Game) -> Turn:
    assert isinstance(place, Turn)
    return place


def _turns(match: Match) -> list[Turn]:
    return [turn for game in match.games for turn in game.turns]


def _gist(turn: Turn) -> object:
    """Whose roll it was, and where it took the checkers. Hits follow from the position."""
    net = Counter[int]()
    for move in turn.play.moves if turn.play else ():
        net.update({move.start: -1})
        net.update({move.end: 1})
    return turn.player, turn.roll, {point: count for point, count in net.items() if count}


def _record(match: Match) -> object:
    # The exports say that a turn was edited, and must differ in nothing else.
    exports = [export_match(match, kind).replace(b"edited", b"entered") for kind in ("mat", "csv", "json")]
    return match.score, match.stage, check_match(match), exports


def _state(match: Match) -> object:
    at_the_table = (match.stage, match.on_turn, match.position, match.roll, match.call, match.questions)
    record = (match.flags, match.throws, match.decisions, match.clock and vars(match.clock))
    return match.settings, match.games, match.score, record, at_the_table, trust_of(match)


def _restarted(match: Match) -> Match:
    stored = json.loads(json.dumps(to_json(match.events)))
    return Match(match.initial_settings, map(event_from_json, stored))


def _require(holds: bool, law: str) -> None:
    if not holds:
        raise BrokenLawError(law)
