"""The other readings of the roll on the board."""


def test_the_other_rolls_differ_in_one_die_by_the_fewest_pips(site):
    site.start()
    site.play("31 8/5 6/5", "65")
    assert site.match["other_rolls"]["rolls"] == [[6, 4], [5, 4], [6, 3], [5, 5]]


def test_an_opening_roll_is_not_offered_a_double(site):
    site.start()
    site.play("54")
    assert [roll for roll in site.match["other_rolls"]["rolls"] if roll[0] == roll[1]] == []


def test_there_are_none_once_the_roll_is_played(site):
    site.start()
    site.play("31 8/5 6/5")
    assert site.match["other_rolls"] is None
