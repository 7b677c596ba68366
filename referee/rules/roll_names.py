"""What a caller says for each of the 21 rolls. Some languages have customary names for them."""

from referee.messages import Message
from referee.rules.position import Roll

_NAMES = {
    (1, 1): Message("roll.1_1", "double one"),
    (2, 1): Message("roll.2_1", "two one"),
    (2, 2): Message("roll.2_2", "double two"),
    (3, 1): Message("roll.3_1", "three one"),
    (3, 2): Message("roll.3_2", "three two"),
    (3, 3): Message("roll.3_3", "double three"),
    (4, 1): Message("roll.4_1", "four one"),
    (4, 2): Message("roll.4_2", "four two"),
    (4, 3): Message("roll.4_3", "four three"),
    (4, 4): Message("roll.4_4", "double four"),
    (5, 1): Message("roll.5_1", "five one"),
    (5, 2): Message("roll.5_2", "five two"),
    (5, 3): Message("roll.5_3", "five three"),
    (5, 4): Message("roll.5_4", "five four"),
    (5, 5): Message("roll.5_5", "double five"),
    (6, 1): Message("roll.6_1", "six one"),
    (6, 2): Message("roll.6_2", "six two"),
    (6, 3): Message("roll.6_3", "six three"),
    (6, 4): Message("roll.6_4", "six four"),
    (6, 5): Message("roll.6_5", "six five"),
    (6, 6): Message("roll.6_6", "double six"),
}


def roll_name(roll: Roll) -> Message:
    return _NAMES[max(roll.a, roll.b), min(roll.a, roll.b)]
