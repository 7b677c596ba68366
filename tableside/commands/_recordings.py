"""What can be transcribed: a video, a file of sightings, or a report of a misreading, which holds one."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Protocol
from zipfile import BadZipFile, ZipFile

from referee.formats.sightings import SUFFIX, SightingsError, read_sightings
from referee.messages import Message
from referee.sighting import Sighting
from tableside.live.table import LiveTable
from vision.sources import Footage, Frame
from vision.sources.base import file_error
from vision.watcher import ENOUGH_FPS

_IN_A_REPORT = f"match{SUFFIX}"


class Recording(Protocol):
    frame_count: int | None

    def play(self, table: LiveTable, began: float) -> Iterator[Sighting]:
        """Show it to the table, its clock starting at `began`. Raises SourceError where it breaks off."""


def open_recording(name: str) -> Recording:
    """Raises SourceError at once for a file that cannot be begun."""
    return (
        _SightingsRecording(name) if Path(name).suffix.lower() in (SUFFIX, ".zip") else _VideoRecording(name)
    )


class _VideoRecording:
    def __init__(self, name: str) -> None:
        self._footage = Footage([name], most_fps=ENOUGH_FPS)
        self.frame_count = self._footage.frame_count

    def play(self, table: LiveTable, began: float) -> Iterator[Sighting]:
        table.watcher.speed = self._footage.speed
        return (table.see(Frame(began + t, image)) for t, image in self._footage)


class _SightingsRecording:
    frame_count: int | None = None

    def __init__(self, name: str) -> None:
        self._name = name
        next(self._read(), None)

    def play(self, table: LiveTable, began: float) -> Iterator[Sighting]:
        for sighting in self._read():
            table.follow(sighting := replace(sighting, t=began + sighting.t))
            yield sighting

    def _read(self) -> Iterator[Sighting]:
        try:
            with ExitStack() as stack:
                if Path(self._name).suffix.lower() == SUFFIX:
                    yield from read_sightings(stack.enter_context(Path(self._name).open("rb")))
                else:
                    report = stack.enter_context(ZipFile(self._name))
                    yield from read_sightings(stack.enter_context(report.open(_IN_A_REPORT)))
        except SightingsError as error:
            raise file_error(self._name, error.message) from None
        except OSError as error:
            raise file_error(self._name, error) from None
        except (BadZipFile, KeyError, RuntimeError):  # The last is for a password, or an odd packing.
            reason = Message("transcribe.not_a_report", "not a report of a misreading with sightings in it")
            raise file_error(self._name, reason) from None
