import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from referee import PRESETS, Settings
from referee.formats.transcript import transcript
from referee.messages import Message
from referee.record.match import Match
from referee.rules.notation import parse_play
from referee.store.store import Store
from tableside.matches import StoredMatches
from tableside.videos.folder import Probe, VideoFolder, VideoOrder
from tableside.videos.inbox import VideoInbox
from tests.scripted import CORNERS
from tests.tableside.videos.footage import GAME, PLAYS, Dropped

WRITTEN_BY_0_1 = Path(__file__).parents[1] / "written_by_0_1"


def opened(data, store):
    return closing(VideoInbox(data, StoredMatches(store), Path(), int))


def plays(match):
    return [turn["play"] for turn in transcript(match)["games"][0]["turns"]]


def test_a_folder_from_release_0_1_opens_whole_again_and_again(tmp_path, store):
    shutil.copytree(WRITTEN_BY_0_1 / "videos", tmp_path / "videos")

    for _ in range(2):  # Opening it writes its order anew.
        with opened(tmp_path, store) as inbox:
            (video,) = inbox.all()

        assert (video.state, video.seconds, video.read_s, video.corners) == ("ready", 60, 12.5, CORNERS)
        assert [(file.name, file.size) for file in video.files] == [("a.mp4", 10), ("b.mp4", 20)]
        assert video.settings == Settings(
            names=("Left", "Right"), length=7, rules=PRESETS["tavla"], score=(1, 2)
        )
        assert [*map(str, (*video.advice, *video.problems))] == [
            "There is glare.",
            "b.mp4: not a video, or one that is damaged or cut short.",
            "a.mp4: it breaks off. What came before is kept.",
            "The work stopped: {no room}. What was read is kept.",
        ]


def test_the_problems_of_a_match_from_release_0_1_become_its_warnings_once(tmp_path, store):
    (folder,) = shutil.copytree(WRITTEN_BY_0_1 / "videos", tmp_path / "videos").iterdir()
    for name, changes in {
        "order": {"state": "done", "match": store.create(Match())},
        "progress": {"starts": [0, 12.5, 12.5]},
    }.items():
        path = folder / f"{name}.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    for _ in range(2):
        with opened(tmp_path, store) as inbox:
            video, parts, _ = inbox.of_match(1)

        assert (video.match, video.is_read, [part.start_s for part in parts]) == (1, True, [0])
        assert [(each.code, each.about) for each in store.load(1).warnings] == [
            ("damaged", "a.mp4"),
            ("damaged", "b.mp4"),
        ]


@pytest.mark.parametrize("is_half_copied", [False, True])
def test_a_half_read_draft_from_release_0_1_is_reviewed_and_then_read_on(tmp_path, store, is_half_copied):
    with Store(tmp_path / "then") as then:
        (drafted,) = Dropped(tmp_path / "then", then, GAME[:8]).read().keep().values()
    dropped = Dropped(tmp_path, store, GAME)
    (dropped.folder.path / "progress.json").write_text('{"starts": [0.0], "reached": 24.0, "problems": []}')
    with Store(dropped.folder.path / "draft") as draft:
        draft.add_photos(draft.create(drafted), {1: b"jpeg"})
    dropped.order.match = store.create(Match(events=drafted.events[:3])) if is_half_copied else None
    dropped.folder.write(dropped.order)
    with opened(tmp_path, store):
        dropped.order = dropped.folder.read(VideoOrder)

    match = dropped.keep()[1]
    assert (plays(match), store.photo(1, 1)) == (PLAYS[:2], b"jpeg")
    assert [(each.code, each.t, each.until) for each in match.warnings] == [("not_read", 24, 33)]
    dropped.edit(1, lambda match: match.correct(match.games[0].turns[0], play=parse_play("24/23 13/10")))

    assert [*map(plays, dropped.read().keep().values())] == [["24/23 13/10", *PLAYS[1:]]]
    assert not (dropped.folder.path / "draft").exists()


def test_a_stored_problem_keeps_its_words_its_code_and_its_values(tmp_path):
    problem = Message(
        "test.problem", "{name}: {reason}.", name="a.mp4", reason=Message("test.short", "cut short")
    )
    VideoFolder(tmp_path).write(Probe(problems=[problem]))

    (stored,) = VideoFolder(tmp_path).read(Probe).problems

    assert (stored, str(stored)) == (problem, "a.mp4: cut short.")


def test_a_note_of_the_wrong_shape_counts_as_missing(tmp_path):
    (tmp_path / "look.json").write_text('{"seconds": "far"}')

    assert VideoFolder(tmp_path).read(Probe) is None
