"""The dashboard's JSON, in which every message becomes words."""

from typing import Any

import msgspec
from flask.json.provider import DefaultJSONProvider

from referee.messages import Message


class JsonProvider(DefaultJSONProvider):
    """Writes responses, and what templates pass through `tojson`."""

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return super().dumps(msgspec.to_builtins(obj, str_keys=True, enc_hook=_plain), **kwargs)


def _plain(value: object) -> str | float:
    """A value that msgspec does not know, as one that it does. It knows no subclass of str or float."""
    if isinstance(value, Message | str):
        return str(value)
    if isinstance(value, float):
        return float(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")
