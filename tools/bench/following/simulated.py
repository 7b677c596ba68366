"""Scores the following of one simulated run."""

from bisect import bisect_right

from referee.record.games import TurnKind
from tools.bench.following.tally import ScoreTally
from tools.bench.following.traces import leaves_a_trace, seconds_in_view
from tools.bench.following.turns import score_turns
from tools.bench.following.watching import ShownCall, Watched
from tools.sightings.runs import LabelledRun
from tools.sightings.truth import ActedTurn, Truth

_LATEST_CALL_S = 4.0  # After a turn's end. With the dice left down, only the next throw shows that end.
_IN_VIEW_S = 1.0
_SET_UP_S = 9.0


def score_run(run: LabelledRun, watched: Watched) -> ScoreTally:
    tally, questions = ScoreTally(), watched.match.questions
    score_turns(tally, watched.match, run.truth.turns)
    _score_illegal_plays(tally, run, watched)
    _score_other_calls(tally, run.truth, watched)
    _score_the_cube(tally, run.truth, watched)
    for question in questions:
        tally.miss("questions", question.event.t, question.event.text)
    tally.counts["asked twice"] = len(questions) - len({question.event.about for question in questions})
    tally.counts["ever asked"] = len(watched.asked)
    tally.counts["microseconds"] = round(watched.cpu_s * 1e6)
    return tally


def _is_about(call: ShownCall, turn: ActedTurn) -> bool:
    if not call.is_play:
        return turn.invalid_t is not None and turn.began_t <= call.t <= turn.invalid_t
    is_then = turn.began_t <= call.t <= turn.ended_t + _LATEST_CALL_S
    return turn.illegal is not None and call.player is turn.player and is_then


def _score_illegal_plays(tally: ScoreTally, run: LabelledRun, watched: Watched) -> None:
    match, counts, recorded, throws_t = watched.match, tally.counts, watched.recorded, run.truth.throws_t
    doubted = {question.event.about for question in match.questions}
    tries = (each for game in match.games for turn in game.turns for each in (*turn.retracted, turn))
    asked_t = [each.t or 0 for each in tries if each.play_id in doubted]
    for turn in run.truth.illegal:
        is_called = any(call.is_play and _is_about(call, turn) for call in recorded)
        is_caught = is_called or any(turn.began_t <= t < turn.ended_t for t in asked_t)
        counts.update({"illegal": 1, "called of all": int(is_called), "caught of all": int(is_caught)})
        if not leaves_a_trace(run, turn):
            continue
        counts.update(traced=1, called=int(is_called), caught=int(is_caught))
        detail = f"{turn.roll}, {' '.join(sorted(turn.acts))}"
        if not is_called:
            tally.miss("only asked" if is_caught else "not caught", turn.made_t, detail)
        next_t = next(iter(throws_t[bisect_right(throws_t, turn.closed_t) :]), run.sightings[-1].t)
        if is_called and seconds_in_view(run, turn, next_t) >= _IN_VIEW_S:
            counts["called in view"] += 1
            shown_t = (t for call, t in watched.shown.items() if call.is_play and _is_about(call, turn))
            if not any(t < next_t for t in shown_t):
                tally.miss("called late", turn.made_t, detail)


def _score_other_calls(tally: ScoreTally, truth: Truth, watched: Watched) -> None:
    recorded, turns = watched.recorded, truth.acted + truth.unplayed
    faulty = [turn for turn in turns if turn.illegal or turn.invalid_t is not None]
    for call in dict.fromkeys([*watched.shown, *recorded]):
        if not any(_is_about(call, turn) for turn in faulty):
            fate = "on record" if call in recorded else "withdrawn"
            tally.counts[f"false {fate}"] += 1
            tally.miss("false calls", call.t, f"{'a play' if call.is_play else 'a throw'}, {fate}")
    for turn in (turn for turn in faulty if turn.invalid_t is not None):
        tally.counts["invalid"] += 1
        if not any(not call.is_play and _is_about(call, turn) for call in recorded):
            tally.miss("invalid not called", turn.began_t)


def _score_the_cube(tally: ScoreTally, truth: Truth, watched: Watched) -> None:
    match = watched.match
    for double in truth.doubles:
        tally.counts["doubles"] += 1
        until_t = double.answered_t + (0 if double.is_taken else _SET_UP_S)
        shown = [(kind, t) for (kind, _), t in watched.answers.items() if double.offered_t <= t < until_t]
        if wrong := [kind for kind, t in shown if t < double.answered_t or kind is not TurnKind.PASS]:
            tally.miss("answered early", double.offered_t, f"shown as a {wrong[0]}")
    for game in (game for game in match.games if game.turns):
        began_t = game.turns[0].t or 0
        end_t, stake = next((pair for pair in truth.stakes if pair[0] >= began_t), (0, 0))
        is_asked = any(began_t <= (each.event.t or 0) <= end_t + _SET_UP_S for each in match.questions)
        tally.counts["games"] += 1
        if stake != game.stakes.cube.value and not is_asked:
            tally.miss("stakes wrong", end_t, f"{stake} is on record as {game.stakes.cube.value}")
