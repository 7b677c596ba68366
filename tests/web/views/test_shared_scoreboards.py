from dataclasses import replace
from types import SimpleNamespace

from referee.messages import Message
from referee.record.by_hand import enter_opening
from referee.record.match import Match
from web.ports.camera import CameraState
from web.ports.table import Snapshot
from web.views import shared_scoreboards
from web.views.shared_scoreboards import SharedScoreboards

FIRST = Snapshot("first", 1, Match(), CameraState("phone", board_found=True))
ADVISED = replace(
    FIRST, version="advised", camera=CameraState("phone", advice=(Message.verbatim("a"),), board_found=True)
)
ROLLED = replace(ADVISED, version="rolled", match=enter_opening(Match(), 3, 1))
BLIND = replace(FIRST, version="blind", camera=CameraState("phone"))


def table_with(*news):
    coming = iter(news)
    return SimpleNamespace(id=1, table=SimpleNamespace(now=FIRST, wait=lambda *_: next(coming, news[-1])))


def test_only_news_that_a_spectator_sees_ends_the_wait():
    def ends_at(*news):
        return SharedScoreboards().wait(table_with(*news), "first", 60).version

    assert ends_at(ADVISED, ROLLED, BLIND) == "rolled"
    assert ends_at(ADVISED, BLIND, ROLLED) == "blind"
    assert ends_at(ADVISED) == "advised"  # The time is up.


def test_it_is_made_once_for_all_who_wait(monkeypatch):
    made, make = [], shared_scoreboards.scoreboard_json
    monkeypatch.setattr(shared_scoreboards, "scoreboard_json", lambda now: made.append(now) or make(now))
    scoreboards = SharedScoreboards()

    answers = [scoreboards.wait(table_with(ROLLED), "first", 60) for _ in range(3)]

    assert (made, answers) == ([ROLLED], [make(ROLLED)] * 3)
