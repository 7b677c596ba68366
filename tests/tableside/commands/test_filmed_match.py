"""A whole match, from the simulator's pictures to the score."""

from click.testing import CliRunner

from referee.events import Answered
from referee.record.games import TurnKind
from referee.store.store import Store
from tableside.cli import main
from tools.film import scripts
from tools.sightings.habits import Habits


def _turns(match):
    return [[(t.kind, t.player, t.roll, t.after) for t in game.turns] for game in match.games]


def _with_blurred_arms(take):
    take.players.take_up(Habits())  # Arms in motion are then drawn in half the time.
    scripts.match_to_five(take)


def test_a_filmed_match_is_transcribed_to_the_right_score(tmp_path):
    video = tmp_path / "match.mp4"
    truth = scripts.film(_with_blurred_arms, video, 3, (960, 540), 2).match
    kinds = {turn.kind for game in truth.games for turn in game.turns}
    assert {TurnKind.TAKE, TurnKind.PASS} <= kinds and any(game.stakes.crawford for game in truth.games)

    CliRunner().invoke(
        main, ["transcribe", str(video), "--length=5", f"--data={tmp_path}"], catch_exceptions=False
    )

    with Store(tmp_path) as store:
        match = store.load(1)
    resigned = [game.result for game in truth.games if game.result.ending == "resigned"]
    assert len(match.questions) == len(resigned) > 0
    for question, result in zip(match.questions, resigned, strict=True):  # No camera hears a resignation.
        labels = [choice.label for choice in question.event.choices]
        match = match.enter(
            Answered(question.id, labels.index(f"{result.winner.name.title()} won {result.points}"))
        )
    assert (match.score, _turns(match)) == (truth.score, _turns(truth))
