"""Spellings that stand for one player. They change how matches are listed, and never a match."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from referee.messages import InputError, Message
from referee.record.reports.identity import player_key
from referee.store.json_file import JsonFile
from referee.store.listing import Listing


class Merge(Struct, frozen=True):
    """`spelling` is listed as `name`, which may itself have been merged since."""

    spelling: str
    name: str


class _PlayersFile(Struct, frozen=True):
    merges: tuple[Merge, ...] = ()  # The oldest first.


class Merges:
    """May be shared between threads."""

    def __init__(self, folder: Path) -> None:
        self._file = JsonFile(folder / "players.json", _PlayersFile)

    def all(self) -> tuple[Merge, ...]:
        return self._file.now.merges

    def name_of(self, spelling: str) -> str:
        """The name under which this spelling is listed."""
        return self._names().get(player_key(spelling), spelling)

    def applied_to(self, listing: list[Listing]) -> list[Listing]:
        if not (names := self._names()):
            return listing
        written = {name for listed in listing for name in listed.names}
        new = {name: names[key] for name in written if (key := player_key(name)) in names}
        return [
            listed if new.keys().isdisjoint(listed.names) else _renamed(listed, new) for listed in listing
        ]

    def merge(self, spelling: str, name: str, listing: Iterable[Listing]) -> None:
        """List one player under another's name. Both must be in `listing`, and never in the same match."""
        with self._file.lock:
            spelling, name = self.name_of(spelling), self.name_of(name)
            keys = {player_key(spelling), player_key(name)}
            if len(keys) == 1:
                raise InputError(Message("players.already_one", "Those count as one player already."))
            pairs = {listed.names for listed in listing}
            key_of = {each: player_key(each) for each in {each for pair in pairs for each in pair}}
            for given in (spelling, name):
                if player_key(given) not in key_of.values():
                    raise InputError(Message("players.unknown", "No match has a player {name}.", name=given))
            if any({key_of[light], key_of[dark]} == keys for light, dark in pairs):
                raise InputError(
                    Message(
                        "players.opponents",
                        "{names:and} have played each other, so they are two players.",
                        names=(spelling, name),
                    )
                )
            self._file.save(_PlayersFile((*self.all(), Merge(spelling, name))))

    def undo(self, spelling: str) -> None:
        """Make this spelling a player of its own again."""
        with self._file.lock:
            kept = (each for each in self.all() if player_key(each.spelling) != player_key(spelling))
            self._file.save(_PlayersFile(tuple(kept)))

    def _names(self) -> dict[str, str]:
        """The listed name, by the key of each merged spelling."""
        names: dict[str, str] = {}
        for each in reversed(self.all()):
            names[player_key(each.spelling)] = names.get(player_key(each.name), each.name)
        return names


def _renamed(listed: Listing, new: dict[str, str]) -> Listing:
    light, dark = listed.names
    counts = tuple((new.get(each[0], each[0]), *each[1:]) for each in listed.counts)
    return replace(listed, names=(new.get(light, light), new.get(dark, dark)), counts=counts)
