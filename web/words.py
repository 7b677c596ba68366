"""The dashboard's JSON, in which every message becomes words."""

from typing import Any

from flask.json.provider import DefaultJSONProvider

from referee.messages import Message


class JsonProvider(DefaultJSONProvider):
    @staticmethod
    def default(value: Any) -> Any:
        return str(value) if isinstance(value, Message) else DefaultJSONProvider.default(value)
