"""A turn whose roll is unknown, as the pages are given it."""

from tests.web.routes.test_checking import DARK, LIGHT, Checker, seen

EVENTS = (*seen(0, LIGHT, "31", "8/5 6/5"), *seen(10, DARK, "42", "13/7", unknown=True))


def test_the_score_sheet_shows_no_dice_for_an_unknown_roll(site):
    line = Checker(site, EVENTS).lines[1]

    assert (line["dice"], line["doubt"]["code"]) == ("?-?", "unknown_roll")


def test_one_tap_in_the_walk_gives_an_unknown_roll(site):
    checker = Checker(site, EVENTS)
    stop = checker.stop("play-2")
    checker.post(stop["others"][1]["action"])

    assert (stop["agree"]["label"], len(stop["others"])) == ("Leave the roll unknown", 2)
    assert (checker.lines[1]["dice"], checker.lines[1]["doubt"]) == ("5-1", None)


def test_an_opened_turn_offers_the_rolls_that_allow_its_play(site):
    Checker(site, EVENTS)
    opened = site.get("/api/matches/1/entries/play-2").json

    assert [reading["dice"] for reading in opened["likeliest"]] == [[4, 2], [5, 1]]
    assert (opened["roll"], opened["plays"], opened["confirmation"]) == (None, [], None)


def test_the_table_says_nothing_of_the_roll_that_stands_in(site):
    Checker(site, EVENTS)
    site.table.seat(1)

    assert (site.match["remark"], site.match["last_play"]["dice"]) == ("", None)
