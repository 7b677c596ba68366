"""What a stored match knows of its making from footage. It is written together with the record."""

from dataclasses import fields, replace

from msgspec import Struct, field

from referee import events as ev
from referee.messages import Message
from referee.record.match import Match
from referee.store.store import Store
from tableside.videos.read.notes import decode_note
from tableside.videos.read.timeline import Span
from tableside.videos.record.carrying import PortableEdit

MAKING = "footage"  # The attachment's name.


class JoinedMatch(Struct):
    """The settings of a match that has become part of another, kept in case it is split off again."""

    t: float  # Of its first turn.
    own: ev.Settings
    usual: ev.Settings  # What a new match would have been given in its place.

    def restored(self, usual: ev.Settings) -> ev.Settings:
        """The `usual` settings of today, with whatever was this match's own."""
        names = (each.name for each in fields(usual))
        own = {name: getattr(self.own, name) for name in names}
        return replace(usual, **{name: own[name] for name in own if own[name] != getattr(self.usual, name)})


class Making(Struct):
    video: str
    followed: int  # How many of its events the follower wrote. People entered the rest.
    spans: list[Span]
    unplaced: list[PortableEdit] = field(default_factory=list)  # They are tried again with each new record.
    has_pictures: bool = False
    joined: list[JoinedMatch] = field(default_factory=list)

    def problems(self) -> list[Message]:
        return [
            Message(
                "video.unplaced",
                "The record no longer has a place for {edit}, at {minutes}:{seconds:02}.",
                edit=edit.what,
                minutes=int(edit.t // 60),
                seconds=int(edit.t % 60),
            )
            for edit in self.unplaced
        ]

    def is_played_on(self, match: Match) -> bool:
        """Whether a live camera or the director has added to the match what the footage does not hold."""
        later = match.events[self.followed :]
        return bool(match.decisions) or any(
            e.t is not None and not isinstance(e, ev.Warned | ev.Asked | ev.Undone) for e in later
        )


def making_of(store: Store, match_id: int) -> Making | None:
    return decode_note(store.attachment(match_id, MAKING), Making)
