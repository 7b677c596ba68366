"""Which of a table's pages speaks, and what is news to it."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from referee import events as ev
from referee.record.match import Match
from web import silence
from web.api.caller import AnnouncementJson, CallerJson, VoiceRequest
from web.ports.matches import Matches
from web.ports.table import Table
from web.views.caller.announcements import Announcement, announcements
from web.views.score_sheet import ScoreSheetView

GONE_AFTER_S = 5.0  # A page asks every two seconds.


@dataclass(slots=True)
class _News:
    announcement: Announcement
    key: str
    page: str | None = None  # The one page that it was given to.


class Caller:
    """One table's caller. Any thread may call it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._voices: dict[str, tuple[VoiceRequest, float]] = {}  # With when each last asked; oldest first.
        self._match_id: int | None = None
        self._revision = 0
        self._gists: dict[str, object] = {}  # The last that was known of each subject of this match.
        self._news: list[_News] = []

    def answer(self, voice: VoiceRequest, table: Table, matches: Matches) -> CallerJson:
        """Note that a page is there, and give it the news if it is the one to speak."""
        with self._lock:
            was_attended = self._note(voice)
            now = table.now
            if now.match is None or now.match_id is None:
                self._match_id, self._news = None, []
                return CallerJson(is_speaker=False, say=[])
            is_followed = was_attended and now.match_id == self._match_id
            if not is_followed or len(now.match.events) != self._revision:
                self._look(ScoreSheetView(matches, now.match_id, now.match), now.match_id, is_followed)
            is_speaker = voice.page == self._speaker() and silence.gives_rulings(now.match)
            if is_speaker:
                self._hand_to(voice)
            own = (news for news in self._news if news.page == voice.page)
            say = [AnnouncementJson(news.key, news.announcement.kind, news.announcement.text) for news in own]
            return CallerJson(is_speaker, say)

    def _note(self, voice: VoiceRequest) -> bool:
        """Gives whether any page had been there until now."""
        now_s = self._clock()
        self._voices = {page: each for page, each in self._voices.items() if now_s - each[1] < GONE_AFTER_S}
        was_attended = bool(self._voices)
        if voice.page not in self._voices:  # What it was given before it went is old now.
            self._news = [news for news in self._news if news.page != voice.page]
        self._voices[voice.page] = voice, now_s
        if voice.says == "nothing":
            del self._voices[voice.page]
        return was_attended

    def _speaker(self) -> str | None:
        """A phone cannot speak from a hidden page. Among equals, the one that came first goes on."""
        voices = [voice for voice, _ in self._voices.values()]
        best = max(
            voices, key=lambda v: (not v.is_hidden, v.is_filming, v.says == "everything"), default=None
        )
        return best.page if best else None

    def _look(self, sheet: ScoreSheetView, match_id: int, is_followed: bool) -> None:
        """Keep the news that still holds, and add what has happened since. Unless followed, all is old."""
        match, found = sheet.match, announcements(sheet)
        if not is_followed:
            self._match_id, self._gists, self._news = (
                match_id,
                {each.subject: each.gist for each in found},
                [],
            )
        held = {(news.announcement.subject, news.announcement.gist): news for news in self._news}
        self._news = []
        for each in found:
            if news := held.get((each.subject, each.gist)):
                self._news.append(_News(each, news.key, news.page))
            elif self._gists.get(each.subject) != each.gist and not _is_uncovered(
                each, match, self._revision
            ):
                self._news.append(_News(each, secrets.token_hex(6)))
            self._gists[each.subject] = each.gist
        self._revision = len(match.events)

    def _hand_to(self, voice: VoiceRequest) -> None:
        """What the speaker does not say is dropped, so that no later one says it late."""
        if voice.says != "everything":
            self._news = [news for news in self._news if news.page or news.announcement.kind != "play"]
        for news in self._news:
            news.page = news.page or voice.page


def _is_uncovered(announcement: Announcement, match: Match, since: int) -> bool:
    """Whether it is older than an undo, an edit or a change of settings made from the id `since`.

    A roll that was itself mended is news, so that the players hear what now stands.
    """
    for event in match.events[max(since, announcement.event_id) :]:
        is_edit = (
            isinstance(event, ev.Corrected) and event.t is None and event.subject != announcement.subject
        )
        if is_edit or isinstance(event, ev.Undone | ev.Adjusted):
            return True
    return False
