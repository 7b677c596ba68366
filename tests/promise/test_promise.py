"""A program written against a release goes on working. Only a wrong result may be taken off these lists."""

import doctest
import re
from pathlib import Path

from tests.promise.facts import all_facts

HERE = Path(__file__).parent


def test_every_released_name_flag_route_and_key_is_still_there():
    today = all_facts()
    today |= {re.sub(r" is [a-z]+$", " is there", fact) for fact in today}  # A null may have gained a value.

    assert sorted(set((HERE / "released.txt").read_text("utf-8").splitlines()) - today) == []


def test_released_examples_of_the_library_give_the_same_answers():
    failed, tried = doctest.testfile(str(HERE / "examples.txt"), module_relative=False, encoding="utf-8")

    assert (failed, tried > 20) == (0, True)
