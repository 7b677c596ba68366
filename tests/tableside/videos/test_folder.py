import shutil
from contextlib import closing
from pathlib import Path

from referee import PRESETS, Settings
from referee.messages import Message
from referee.store.store import Store
from tableside.videos import VideoInbox
from tableside.videos.folder import Probe, ReadingProgress, VideoFolder, VideoOrder
from tests.scripted import CORNERS

WRITTEN_BY_0_1 = Path(__file__).parents[1] / "written_by_0_1"


def test_a_folder_from_release_0_1_opens_whole_again_and_again(tmp_path):
    folder = shutil.copytree(WRITTEN_BY_0_1 / "videos", tmp_path / "videos")

    for _ in range(2):  # Opening it writes its order anew.
        with Store(tmp_path) as store, closing(VideoInbox(folder, store, Path())) as inbox:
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


def test_notes_keep_the_file_names_of_release_0_1(tmp_path):
    for note in (VideoOrder([], []), Probe(), ReadingProgress()):
        VideoFolder(tmp_path).write(note)

    assert {path.name for path in tmp_path.iterdir()} == {"order.json", "look.json", "progress.json"}


def test_a_stored_problem_keeps_its_words_its_code_and_its_values(tmp_path):
    problem = Message(
        "test.problem", "{name}: {reason}.", name="a.mp4", reason=Message("test.short", "cut short")
    )
    VideoFolder(tmp_path).write(Probe(problems=[problem]))

    (stored,) = VideoFolder(tmp_path).read(Probe).problems

    assert (stored, str(stored)) == (problem, "a.mp4: cut short.")


def test_a_note_of_the_wrong_shape_counts_as_missing(tmp_path):
    (tmp_path / "progress.json").write_text('{"reached": "far"}')

    assert VideoFolder(tmp_path).read(ReadingProgress) is None
