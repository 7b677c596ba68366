"""Small JSON files that say how far the work on footage has got. Each has one writer at a time.

They go through `json`, because msgspec refuses a file name that is not valid Unicode.
"""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from referee.messages import Message
from referee.record.event_json import message_from_json, to_json
from referee.whole_file import write_whole

_TRIES = 20

_Note = TypeVar("_Note")


def encode_note(note: object) -> bytes:
    return json.dumps(msgspec.to_builtins(note, enc_hook=_plain)).encode()


def decode_note(content: bytes | None, kind: type[_Note]) -> _Note | None:
    """None if there is none, or it is damaged."""
    try:
        return msgspec.convert(json.loads(content or b""), kind, dec_hook=_stored_message)
    except (ValueError, KeyError, msgspec.ValidationError):
        return None


def read_note(path: Path, kind: type[_Note]) -> _Note | None:
    try:
        return decode_note(path.read_bytes(), kind)
    except OSError:
        return None


def write_note(path: Path, note: object) -> None:
    content = encode_note(note)
    for _ in range(_TRIES):
        with suppress(PermissionError):  # Windows replaces no file while it is being read.
            return write_whole(path, content, private=True)
        time.sleep(0.05)
    return write_whole(path, content, private=True)


def _plain(value: Any) -> Any:
    """A message as JSON values. msgspec takes no subclass of `str`, such as an event's words."""
    return json.loads(json.dumps(to_json(value)))


def _stored_message(_: type, stored: Any) -> Message:
    """A stored message. Release 0.1.0 stored its words alone."""
    return Message.verbatim(stored) if isinstance(stored, str) else message_from_json(stored)
