"""The declarations that the dashboard's scripts are checked against."""

import re
from typing import Any, Literal

import pytest
from msgspec import UNSET, Struct, UnsetType

from referee.messages import Message
from tests.web.conftest import site_in
from tools.contract.declarations import PATH, declarations, json_routes
from tools.contract.typescript import TypeScriptWriter


def test_the_declarations_are_up_to_date():
    assert PATH.read_text("utf-8") == declarations(), "run `python -m tools.contract`"


def test_every_api_route_is_declared_but_for_the_live_picture(tmp_path):
    with site_in(tmp_path) as site:
        served = {
            f"{method} {re.sub(r'<[a-z]+:', '<', rule.rule)}"
            for rule in site.app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
            if rule.rule.startswith("/api/")
        }

    assert served - dict(json_routes()).keys() == {"GET /api/picture"}


def test_a_key_is_optional_only_if_it_may_be_left_out():
    class SampleJson(Struct):
        said: Message | None = None
        pairs: list[tuple[int, Literal["a"]]] | UnsetType = UNSET

    writer = TypeScriptWriter()

    assert writer.expression(list[SampleJson | None]) == "(SampleJson | null)[]"
    assert writer.declarations == [
        'export interface SampleJson {\n  said: string | null;\n  pairs?: [number, "a"][];\n}'
    ]


def test_a_type_that_says_nothing_of_its_json_is_refused():
    with pytest.raises(TypeError, match="no TypeScript form"):
        TypeScriptWriter().expression(dict[str, Any])
