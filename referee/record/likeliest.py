"""What a turn most likely was, given that it is not what the record says."""

from dataclasses import dataclass

from referee.record.games import Turn, TurnKind, place_of, rule_on
from referee.record.match import Match
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll

_ROLLS = [Roll(high, low) for high in range(1, 7) for low in range(1, high + 1)]

# Costs, in checkers out of place. They only put choices in order: the players decide.
_MISREAD_DICE = (0.0, 0.9, 1.5)  # None, one or both.
_TWO_MISTAKES = 1.0  # For both the dice and the board, unless the one was worked out from the other.
_EACH_PIP = 0.03  # A checker is more often seen on a nearby point than on a far one.
_LATER_MISFIT = 2.0
_LATER_TURNS = 8
_TRIED_AGAINST_LATER = 40

# Each face's pips, as cells of a grid of three by three.
_PIPS = {1: {4}, 2: {2, 6}, 3: {2, 4, 6}, 4: {0, 2, 6, 8}, 5: {0, 2, 4, 6, 8}, 6: {0, 2, 3, 5, 6, 8}}


@dataclass(frozen=True, slots=True)
class LikelyTurn:
    roll: Roll
    play: Play


def likeliest_readings(match: Match, turn: Turn, most: int = 4) -> list[LikelyTurn]:
    """Other legal turns, best first: those near the dice and board on record, that let later turns fit.

    For an unknown roll, they are all the rolls that allow its play, however many.
    """
    if turn.roll is None or turn.play_id is None:
        return []
    number, index = place_of(match.games, turn)
    may_be_double = index > 0 or match.settings.rules.opening_rethrow
    legal = [
        (after, roll, play)
        for roll in _ROLLS
        if may_be_double or not roll.is_double
        for after, play in (
            legal_plays(turn.before, roll, turn.stakes.rules) or {turn.before: Play()}
        ).items()
    ]
    if turn.unknown_roll and (same := [LikelyTurn(r, p) for after, r, p in legal if after == turn.after]):
        return same
    near = [
        (_cost(turn, _dice_apart(roll, turn.roll), after), after, roll, play)
        for after, roll, play in legal
        if (roll, after) != (turn.roll, turn.after)
    ]
    near.sort(key=lambda each: each[0])
    later = match.games[number].turns[index + 1 : index + 1 + _LATER_TURNS]
    tried = near[:_TRIED_AGAINST_LATER]
    tried.sort(key=lambda each: each[0] + _LATER_MISFIT * _misfits(turn, each[1], later))
    return [LikelyTurn(roll, play) for _, _, roll, play in tried[:most]]


def likeliest_rolls(read: Roll, *, may_be_double: bool = True, most: int = 4) -> list[Roll]:
    """Other rolls, best first: one die is as it was read, and the other differs by the fewest pips."""
    pips_apart = {
        Roll(max(kept, face), min(kept, face)): len(_PIPS[face] ^ _PIPS[misread])
        for kept, misread in ((read.a, read.b), (read.b, read.a))
        for face in _PIPS
        if face != misread and (may_be_double or face != kept)
    }
    return sorted(pips_apart, key=lambda roll: (pips_apart[roll], roll.dice))[:most]


def _cost(turn: Turn, misread_dice: int, after: Position) -> float:
    cost = _MISREAD_DICE[misread_dice] + _boards_apart(after, turn.after)
    is_twice_wrong = misread_dice and after != turn.after and not turn.inferred
    return cost + _TWO_MISTAKES if is_twice_wrong else cost


def _dice_apart(one: Roll, other: Roll) -> int:
    return min((one.a != a) + (one.b != b) for a, b in ((other.a, other.b), (other.b, other.a)))


def _boards_apart(one: Position, other: Position) -> float:
    moved = sum(abs(a - b) for a, b in zip(one.mover, other.mover, strict=True)) / 2
    hit = sum(abs(a - b) for a, b in zip(one.opponent, other.opponent, strict=True)) / 2
    places = ([p for p, count in enumerate(side.mover) for _ in range(count)] for side in (one, other))
    return moved + hit + _EACH_PIP * sum(abs(a - b) for a, b in zip(*places, strict=True))


def _misfits(turn: Turn, after: Position, later: tuple[Turn, ...]) -> int:
    """How many of the later plays would be illegal, had the turn left `after`."""
    count, seer, position = 0, turn.player, after
    for each in later:
        if each.kind in (TurnKind.GAP, TurnKind.SET_UP):
            break
        if each.roll and each.play is not None:
            before = position if each.player is seer else position.swapped()
            ruling = rule_on(before, each.roll, each.play, each.stakes.rules)
            if not ruling.legal:
                count += 1
            seer, position = each.player, ruling.position or each.after
    return count
