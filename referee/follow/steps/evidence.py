"""When what looks like a fault is only asked about, or let pass, because the camera may be what is wrong."""

from referee import events as ev
from referee.board.counts import Board, in_play, position_of, stragglers
from referee.follow.model.hypothesis import Alternative, Hypothesis, Steps, step
from referee.follow.observe.dice import DiceReading
from referee.follow.observe.moments import Moment
from referee.rules.cube import Player
from referee.rules.position import Roll
from referee.rules.throws import Reason

_AFTER_GAP = 6  # Steps.
_HALF_THE_BOARD, _MANY = 13, 3  # Places.


def is_in_sight(hypothesis: Hypothesis, roll: Roll, moment: Moment) -> bool:
    """Whether the position, the roll and the play were all seen well enough to accuse anybody."""
    recent = [each.event for each in hypothesis.steps[-_AFTER_GAP:]]
    last_roll = next((event.roll for event in reversed(recent) if isinstance(event, ev.Rolled)), None)
    is_unseen = moment.blind_t >= hypothesis.began_t or len(moment.slots.hidden) > _HALF_THE_BOARD
    may_be_other_dice = (
        (hypothesis.dice and (hypothesis.dice.just_back or roll == last_roll))
        or "never_seen" in hypothesis.charged
        or "unplayed" in hypothesis.charged
    )
    return not (is_unseen or may_be_other_dice or any(isinstance(event, ev.Gap) for event in recent))


def has_vanished(after: Board, legal: Board, player: Player) -> bool:
    """Whether a checker is gone before it could be off. It may lie in a pile to the end of the game."""
    return in_play(after, player) < in_play(legal, player) and stragglers(legal, player) > 0


def looks_misread(hypothesis: Hypothesis, after: Board, legal: Board, player: Player) -> bool:
    """Whether the points concerned, or many, read wrongly, or a checker has vanished."""
    wrong = [place for place, old in hypothesis.misread.items() if old.in_full]
    is_unreliable = len(wrong) >= _MANY or any(after[place] != legal[place] for place in wrong)
    return is_unreliable or has_vanished(after, legal, player)


def rests_on_a_guess(history: Steps, index: int) -> bool:
    """Whether it calls dice on a board that could not be read, or the wrong half just after a gap."""
    event, fault = history[index].event, history[index].fault
    if isinstance(fault, DiceReading) and fault.board_unseen:
        return True
    if not (isinstance(event, ev.Thrown) and event.reason is Reason.WRONG_SIDE):
        return False
    earlier = (each.event for each in reversed(history[:index]) if isinstance(each.event, ev.Played | ev.Gap))
    return isinstance(next(earlier, None), ev.Gap)


def ask_instead_of_call(hypothesis: Hypothesis, after: Board, player: Player) -> Hypothesis:
    """Add a gap as an alternative to the last play, so that it is asked about and not called.

    Nobody is accused across a spell that was not seen, or where the record may be what is wrong.
    """
    played = next(each for each in reversed(hypothesis.steps) if isinstance(each.event, ev.Played))
    gap = step(ev.Gap(player, position_of(after, player), t=played.event.t), after, player)
    return hypothesis.extend(alternatives=(*hypothesis.alternatives, Alternative(0.0, (played,), (gap,))))
