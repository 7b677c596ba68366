"""The settings of the computer that serves the dashboard."""

from msgspec import Struct


class PhonesJson(Struct):
    allowed: bool


class AllowedOriginsJson(Struct):
    sites: list[str]
