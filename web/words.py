"""The dashboard's JSON, in which every message becomes words."""

from typing import Any

from flask.json.provider import DefaultJSONProvider
from msgspec import Struct
from msgspec.structs import asdict

from referee.messages import Message


class JsonProvider(DefaultJSONProvider):
    @staticmethod
    def default(value: Any) -> Any:
        if isinstance(value, Struct):
            return asdict(value)
        return str(value) if isinstance(value, Message) else DefaultJSONProvider.default(value)
