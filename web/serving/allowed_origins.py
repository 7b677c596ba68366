"""The other sites whose pages may read the scoreboard's feed. There are none until the user names some."""

import re
from pathlib import Path

from referee.messages import InputError, Message
from referee.store.store import StoreError
from referee.whole_file import write_whole

ANY = "*"

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_USUAL_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")  # Browsers leave these out.


class AllowedOrigins:
    def __init__(self, folder: Path | None = None) -> None:
        """Read them from the folder. With no folder they are kept only in memory."""
        self._path = folder and folder / "scoreboard-readers"
        is_kept = self._path and self._path.is_file()
        self.origins = self._path.read_text("ascii", "replace").split() if self._path and is_kept else []

    def allow(self, text: str) -> None:
        """Replace them with the sites in `text`, which spaces or commas keep apart."""
        origins = [_origin(word) for word in text.replace(",", " ").split()]
        try:
            if self._path:
                write_whole(self._path, "\n".join(origins).encode(), private=True)
        except OSError as error:
            raise StoreError(
                Message(
                    "origins.cannot_write",
                    "cannot write {path}: {reason}",
                    path=str(self._path),
                    reason=str(error.strerror),
                )
            ) from error
        self.origins = origins

    def __contains__(self, origin: str | None) -> bool:
        return origin is not None and (origin in self.origins or ANY in self.origins)


def _origin(word: str) -> str:
    origin = word.lower().removesuffix("/")
    if origin != ANY and not _ORIGIN.fullmatch(origin):
        raise InputError(
            Message(
                "origins.not_a_site",
                "Give each site as https://example.org, with no path, or * for any: not {given}",
                given=word,
            )
        )
    return _USUAL_PORT.sub(r"\1\2", origin)
