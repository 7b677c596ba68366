"""What the dashboard answers when a request fails."""

import pytest

from referee.messages import InputError, Message


def fail_with(site, monkeypatch, error):
    def listing():
        raise error

    monkeypatch.setattr(site.matches, "listing", listing)


def test_a_refusal_is_a_422_with_its_words_and_code_and_is_not_logged(site, monkeypatch, caplog):
    fail_with(site, monkeypatch, InputError(Message("test.refused", "not {what}", what="today")))

    response = site.client.delete("/api/pictures", json={"days": 1})

    assert (response.status_code, response.json) == (422, {"error": "Not today", "code": "test.refused"})
    assert caplog.records == []


def test_a_bug_is_logged_with_its_traceback_and_is_a_500_that_does_not_quote_it(site, monkeypatch, caplog):
    fail_with(site, monkeypatch, bug := ValueError("too many values to unpack"))

    response = site.client.delete("/api/pictures", json={"days": 1})

    assert (response.status_code, set(response.json)) == (500, {"error", "code"})
    assert "unpack" not in response.text
    assert [record.exc_info[1] for record in caplog.records] == [bug]


def test_a_bug_behind_a_page_gives_the_error_page(site, monkeypatch):
    fail_with(site, monkeypatch, ValueError("too many values to unpack"))

    response = site.get("/matches")

    assert (response.status_code, "That did not work" in response.text) == (500, True)


@pytest.mark.parametrize(
    ("path", "code"), [("/api/nothing", "request.no_such_page"), ("/api/director", "guard.not_director")]
)
def test_an_error_from_before_the_route_has_a_code_too(site, path, code):
    assert site.get(path).json["code"] == code
