from referee import Match, Player, Roll, parse_play
from referee import events as ev
from referee.record.event_json import event_from_json, to_json
from referee.record.trust import Doubt, trust_of

GLARE = ev.WarningCode.GLARE
TURNS = (
    ev.Rolled(Player.LIGHT, Roll(3, 1), t=1.0),
    ev.Played(Player.LIGHT, parse_play("8/5 6/5"), t=4.0),
    ev.Rolled(Player.DARK, Roll(6, 5), t=6.0),
    ev.Played(Player.DARK, parse_play("24/13"), t=9.0),
)


def test_a_turn_under_a_warning_is_in_doubt():
    match = Match().add(*TURNS, ev.Warned(GLARE, t=8.0))

    assert trust_of(match).doubts == {"play-2": Doubt.WARNED}


def test_a_later_event_changes_a_warnings_span_or_withdraws_it():
    match = Match().add(ev.Warned(GLARE, t=0.0), *TURNS, ev.Warned(GLARE, 5.0, replaces=0, t=0.0))

    assert [(each.id, each.t, each.until) for each in match.warnings] == [(0, 0.0, 5.0)]
    assert match.add(ev.Warned(GLARE, 5.0, replaces=0, t=5.0)).warnings == ()


def test_a_warning_is_stored_whole_and_undo_passes_over_it():
    warned = ev.Warned(ev.WarningCode.DAMAGED, 20.0, "final.mp4", t=10.0)

    assert event_from_json(to_json(warned)) == warned
    assert len(Match().add(*TURNS, warned).undo().warnings) == 1
