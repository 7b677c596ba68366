"""Half a minute of a championship game, with dice nine pixels across."""

import json

from click.testing import CliRunner

from tableside.cli import main


def turns(record):
    return [(turn["player"], sorted(turn["dice"]), turn["position_id"]) for turn in record["turns"]]


def test_a_real_game_is_transcribed_with_no_call(shared_data):
    video = shared_data / "real-game" / "championship.mp4"

    result = CliRunner().invoke(main, ["transcribe", str(video), "--rules=tournament", "--json"])

    record = json.loads(result.stdout)
    assert [*map(turns, record["games"])] == [turns(json.loads(video.with_suffix(".json").read_bytes()))]
    assert record["invalid_rolls"] == record["illegal_plays"] == []
