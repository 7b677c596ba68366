"""What can be read: a video, a file of sightings, or a report of a misreading, which holds one."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from referee.formats.sightings import SUFFIX, SightingsError, read_sightings
from referee.messages import Message
from referee.sighting import Sighting
from vision.sources import Footage
from vision.sources.base import file_error
from vision.sources.containers import recorded_at

_IN_A_REPORT = f"match{SUFFIX}"


class Recording(NamedTuple):
    """One file of the footage, and what it says of itself."""

    name: str  # The user's.
    path: Path
    seconds: float | None  # 0 if it does not say, and None if it cannot be read.
    recorded_at: float | None = None  # In seconds since 1970.

    @property
    def has_pictures(self) -> bool:
        return self.path.suffix.lower() not in (SUFFIX, ".zip")


def open_recording(name: str, path: Path) -> Recording:
    """Raises SourceError for a file that cannot be begun."""
    recording = Recording(name, path, 0.0)
    if not recording.has_pictures:
        next(saved_sightings(path), None)
        return recording
    recording = recording._replace(seconds=Footage([path]).duration_s)
    with suppress(OSError):
        recording = recording._replace(recorded_at=recorded_at(path))
    return recording


def saved_sightings(path: Path) -> Iterator[Sighting]:
    """Raises SourceError where the file breaks off."""
    try:
        with ExitStack() as stack:
            if path.suffix.lower() == SUFFIX:
                yield from read_sightings(stack.enter_context(path.open("rb")))
            else:
                report = stack.enter_context(ZipFile(path))
                yield from read_sightings(stack.enter_context(report.open(_IN_A_REPORT)))
    except SightingsError as error:
        raise file_error(path, error.message) from None
    except OSError as error:
        raise file_error(path, error) from None
    except (BadZipFile, KeyError, RuntimeError):  # The last is for a password, or an odd packing.
        reason = Message("transcribe.not_a_report", "not a report of a misreading with sightings in it")
        raise file_error(path, reason) from None


def as_named(problem: Message, name: str) -> Message:
    """A problem with a file, with the user's name for it in place of its path."""
    reason = problem.values.get("reason")
    return file_error(name, reason).message if isinstance(reason, Message) else problem
