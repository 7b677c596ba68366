"""The order in which the parts of a recording were filmed, by what the files say."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from tableside.videos.read.recordings import Recording

# A GoPro puts the chapter before the recording's number. Older ones begin with GOPR, and go on with GP01.
_GOPRO = re.compile(r"g(?:opr|[hlpsx](\d\d))(\d{4})")
_NUMBER = re.compile(r"(\d{1,18})")


def filmed_order(recordings: Sequence[Recording]) -> list[int]:
    """The recordings' indexes, by their recorded times if all have one, and then by name."""
    by_name = sorted(range(len(recordings)), key=lambda index: _name_key(recordings[index].name))
    readable = [index for index in by_name if recordings[index].seconds is not None]
    if any(recordings[index].recorded_at is None for index in readable):
        return by_name
    by_time = iter(sorted(readable, key=lambda index: recordings[index].recorded_at or 0))
    return [next(by_time) if index in readable else index for index in by_name]


def are_one_series(recordings: Sequence[Recording]) -> bool:
    """Whether the files surely tell their order: by times, or by names that differ only in their numbers."""
    stems = {"".join(filter(str.isalpha, PurePath(each.name).stem.casefold())) for each in recordings}
    return len(stems) == 1 or len({each.recorded_at for each in recordings} - {None}) == len(recordings)


def _name_key(name: str) -> list[str | int]:
    """Numbers compare as numbers. With no ending, a name comes before the same with " (2)" or "_2"."""
    stem = PurePath(name).stem.casefold()
    if gopro := _GOPRO.fullmatch(stem):
        stem = f"gopro{gopro[2]}-{gopro[1] or 0}"
    return [int(piece) if index % 2 else piece for index, piece in enumerate(_NUMBER.split(stem))]
