"""Finds each throw, once, in a stream of sightings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import dist
from operator import sub

from referee.sighting import SURE, Corners, DieSighting, Lie, Sighting

_SAME_SPOT_EDGES = 0.7  # Two dice cannot lie closer than one edge.
_SAME_PLACE = 0.02  # Of the board, for when it is bumped and the pixels shift: about half a die.
_CREEP_EDGES = 2.0  # In a tray that is held or shaken, dice creep this far without being thrown.
_TOGETHER_S = 1.2  # The dice of one throw come to rest within this of each other.
_SECOND_LOOK_S = 0.25  # Given to a doubtful throw while something still moves.
_LONE_S = 1.0  # How long a single die waits for its partner.
_LONE_OPENING_S = 10.0  # How long it waits when each player throws one.
_RESTLESS_S = 2.5  # Past this, waiting for a still picture is given up.
_LIFTED_S = 0.4  # Dice absent this long with no hand about were lifted, not slid.
_LIFTED_UNDER_HAND_S = 3.0  # Dice absent this long were lifted, even with a hand about.
_RETURN_S = 1.0  # Lifted dice seen again this soon, just as they lay, were only overlooked.
_CLUTTER_S = 60.0  # How long a stray reading is remembered, so that its flicker is not news.


class _TrackedDie:
    """One die, followed from frame to frame for as long as it lies."""

    def __init__(self, seen: DieSighting, t: float) -> None:
        self.latest = self.reading = seen
        self.appeared_t = self.seen_t = t
        self.corners: Corners | None = None  # The board's, when it was last seen.
        self.visible = True
        self.gone = False  # Its spot is in plain view, and empty.
        self.fresh = True  # Not yet accounted for.
        self._weight = _weight(seen)

    def see(self, seen: DieSighting, t: float) -> None:
        if self.gone and self.in_play:  # What comes and goes at one spot beside the board was never thrown.
            self.appeared_t = t
        if seen is not self.latest:
            old, share = self.reading, _weight(seen) / (self._weight + _weight(seen))
            self._weight += _weight(seen)
            self.reading = replace(
                seen,
                faces=tuple(a + share * (b - a) for a, b in zip(old.faces, seen.faces, strict=True)),
                lies={lie: (1 - share) * old.lies.get(lie, 0) + share * seen.lies.get(lie, 0) for lie in Lie},
                presence=old.presence + share * (seen.presence - old.presence),
            )
        self.latest, self.seen_t, self.visible, self.gone = seen, t, True, False

    def could_be(self, seen: DieSighting) -> bool:
        return self.reading.faces[seen.value - 1] >= 0.05 or seen.faces[self.reading.value - 1] >= 0.05

    @property
    def in_play(self) -> bool:
        """On the felt, or anywhere when there is no board."""
        return self.reading.half is not None or self.reading.place is None


class Throw:
    """A throw. It goes on being watched, so its readings may improve and it learns when it is lifted."""

    def __init__(
        self, dice: list[_TrackedDie], doubt: float, speed: float, completes: "Throw | None"
    ) -> None:
        self._t, self._speed = max(die.appeared_t for die in dice), speed
        self.t = self._t / speed  # When it came to rest.
        self.doubt = doubt  # The chance that a die was missed.
        self.completes = completes  # A lone die, already reported, whose partner has now been seen.
        self._lifted_t: float | None = None
        self._landed = list(dice)
        self._lying = list(dice)  # The same dice wherever they have been slid since.
        self._handled = False  # A hand has been about since they were all last seen.
        self._emptied = False  # A still picture has shown none of them.
        self._bare_t: float | None = None  # Since when there has been neither hand nor dice.

    @property
    def lifted_t(self) -> float | None:
        return None if self._lifted_t is None else self._lifted_t / self._speed

    @property
    def dice(self) -> tuple[DieSighting, ...]:
        """The dice, read where they landed."""
        return tuple(die.reading for die in self._landed)

    def is_gone(self, t: float, seconds: float) -> bool:
        """Whether it has been lifted, or by `t` has been missing from its spots for so many seconds."""
        if self._lifted_t is not None:
            return True
        return all(die.gone and t * self._speed - die.seen_t >= seconds for die in self._lying if die.in_play)

    @property
    def in_view(self) -> bool:
        """Whether it can be seen lying there now."""
        return any(die.visible for die in self._pair)

    @property
    def _pair(self) -> list[_TrackedDie]:
        """The dice whose lifting ends a turn: not one on the floor, nor a doubtful third."""
        dice = sorted((die for die in self._lying if die.in_play), key=lambda die: -die.reading.presence)
        return dice[:2] if dice and dice[0].reading.place else dice

    def _is_clutter_beside(self, die: _TrackedDie) -> bool:
        """Whether this is an idle pair, or glints, that a plain die has since been thrown next to."""
        if die.reading.presence < SURE or die.appeared_t - self._t <= _TOGETHER_S:
            return False
        faint = all(other.reading.presence < SURE for other in self._lying)
        return faint or (len(self._lying) > 1 and all(other.visible for other in self._lying))

    def _could_have_moved(self, pairs: Sequence[tuple[DieSighting, DieSighting]]) -> bool:
        """Whether dice that show the same values could have got from here to there without a throw."""
        in_tray = pairs[0][0].place is None
        if self._lifted_t is None:
            return self.in_view or self._handled or _drifted(pairs, in_tray)
        if in_tray:  # A moving camera loses sight of dice, too.
            return not (self._handled or self._emptied) and _drifted(pairs, in_tray)
        # No throw puts both dice back just where they lay: they were overlooked for a while.
        return len(pairs) > 1 and all(_apart(old, new) <= 1 for old, new in pairs)

    def _watch(self, sighting: Sighting, others_waiting: bool) -> None:
        pair, t = self._pair, sighting.t
        self._handled = not all(die.visible for die in pair) and (self._handled or sighting.hand)
        self._emptied = not self.in_view and (self._emptied or not (sighting.moving or sighting.dice))
        if self.in_view:
            self._lifted_t = self._bare_t = None
        elif self._lifted_t is None and not others_waiting and all(die.gone for die in pair):
            if sighting.hand:
                self._bare_t = None
            elif self._bare_t is None:
                self._bare_t = t
            last_seen_t = max((die.seen_t for die in pair), default=self._t)
            bare = self._bare_t is not None and t - self._bare_t >= _LIFTED_S
            if bare or t - last_seen_t >= _LIFTED_UNDER_HAND_S:
                self._lifted_t = t if self._bare_t is None else self._bare_t


class ThrowFinder:
    """Tracks the dice and reports each throw once. Give it every sighting, in order."""

    def __init__(self) -> None:
        self._dice: list[_TrackedDie] = []
        self._throws: list[Throw] = []  # The latest, and those before it that still lie.
        self._unreported: list[_TrackedDie] = []  # With no board: the most dice seen at rest together.
        self._doubt, self._speed, self._eager = 0.0, 1.0, False
        self._is_one_each = False  # A lone die may be half of an opening throw, so nothing beside it pairs.

    def see(self, sighting: Sighting, opening: bool = False, eager: bool = False) -> Throw | None:
        """The throw that this frame shows to be at rest, if it is new. `opening`: a game may be starting.

        `eager`: give a lone die, or dice that may only have been slid, to somebody who can take that back.
        """
        if not sighting.dice and not self._dice:  # Most frames.
            return None
        self._doubt, self._speed, self._eager = sighting.doubt, sighting.speed, eager
        self._is_one_each = opening and eager
        if sighting.speed != 1:  # All times within are the table's own.
            sighting = replace(sighting, t=sighting.t * sighting.speed)
        self._track(sighting)
        fresh = [die for die in self._dice if die.fresh and die.visible]
        for throw in self._throws:
            throw._watch(sighting, others_waiting=any(die.in_play for die in fresh))
        if sighting.corners is None:
            # Require one sure die: with no board for scale, patterns in a cloth can pass for faint ones.
            return self._in_tray(fresh if any(d.reading.presence >= SURE for d in fresh) else [], sighting)
        return self._on_board(fresh, sighting, opening) if fresh else None

    def lie_as_before(self, sighting: Sighting) -> bool:
        """Whether this frame shows the dice that the last one did, on the same spots."""
        lying = [die.latest for die in self._dice if die.visible]
        return 0 < len(lying) == len(sighting.dice) and all(
            any(old.value == new.value and _apart(old, new) <= 1 for old in lying) for new in sighting.dice
        )

    def finish(self) -> Throw | None:
        """At the end of footage: dice that had come to rest but were still being waited on."""
        dice, self._unreported = self._unreported, []
        return self._settle_tray(dice) if dice else None

    def _track(self, sighting: Sighting) -> None:
        t = sighting.t
        near = sorted(
            (apart, index, order)
            for index, seen in enumerate(sighting.dice)
            for order, die in enumerate(self._dice)
            if (apart := _apart(die.latest, seen)) <= 1
        )
        same: dict[int, _TrackedDie] = {}
        for _, index, order in near:
            if index not in same and self._dice[order] not in same.values():
                same[index] = self._dice[order]
        # A die that reads differently is a new one if it had left, or if all do. Otherwise it was misread.
        changed = {index for index, die in same.items() if not die.could_be(sighting.dice[index])}
        all_changed = len(changed) == len(sighting.dice) > 1
        for index in changed:
            if all_changed or not same[index].visible:
                self._drop(same.pop(index))
        for die in self._dice:
            if die not in same.values():
                die.visible = False
                die.gone = die.gone or not sighting.is_blind_at(sighting.spot_of(die.latest, die.corners))
        for index, seen in enumerate(sighting.dice):
            if index in same:
                same[index].see(seen, t)
            else:
                self._dice.append(same.setdefault(index, _TrackedDie(seen, t)))
            same[index].corners = sighting.corners
        for die in [die for die in self._dice if not die.visible and self._is_forgotten(die, t)]:
            self._drop(die)

    def _is_forgotten(self, die: _TrackedDie, t: float) -> bool:
        if die.fresh:
            return die.gone
        throw = next((throw for throw in self._throws if die in throw._lying), None)
        if throw is None or len(throw._lying) == 1:
            return t - die.seen_t > _CLUTTER_S
        return throw._lifted_t is not None and t - throw._lifted_t > _RETURN_S + _LIFTED_S

    def _drop(self, die: _TrackedDie) -> None:
        die.visible, die.gone = False, True
        self._dice.remove(die)

    def _on_board(self, fresh: list[_TrackedDie], sighting: Sighting, opening: bool) -> Throw | None:
        on_felt = [die for die in fresh if die.in_play]
        waited = sighting.t - max(die.appeared_t for die in on_felt or fresh)
        if not on_felt:  # Dice put down beside the board, unless they belong with a die on it.
            last = self._throws[-1] if self._throws else None
            is_partner = last and len(last._lying) == len(fresh) == 1 and last.in_view
            if last and is_partner and not self._is_one_each and sighting.t - last._t < _RESTLESS_S * 2:
                return self._report([*last._lying, *fresh], completes=last)
            for die in fresh:
                die.fresh = waited < _TOGETHER_S
            return None
        if len(on_felt) > 1:
            plain = all(die.reading.confidence >= SURE and die.reading.lie is Lie.FLAT for die in on_felt)
            if sighting.moving and not plain and waited < _SECOND_LOOK_S:
                return None
            return None if self._slid(on_felt) else self._report(self._latest_of(on_felt))
        patience = _SECOND_LOOK_S if self._eager or len(fresh) > 1 else _RESTLESS_S
        if (sighting.moving or sighting.hand) and waited < patience:
            return None
        if self._slid(on_felt):
            return None
        return self._single(on_felt[0], fresh, waited, opening)

    def _latest_of(self, dice: list[_TrackedDie]) -> list[_TrackedDie]:
        """Of more than two, leave out any that was lying there well before the others."""
        landed_t = max(die.appeared_t for die in dice)
        together = [die for die in dice if landed_t - die.appeared_t <= _TOGETHER_S]
        return together if len(together) > 1 else dice

    def _single(
        self, die: _TrackedDie, fresh: list[_TrackedDie], waited: float, opening: bool
    ) -> Throw | None:
        last = self._throws[-1] if self._throws else None
        if last and last.in_view and not (opening and last._is_clutter_beside(die)):
            stayed = [other for other in last._lying if other.visible]
            if len(last._lying) == 1:
                return self._report([*stayed, die], completes=last)
            if opening and len(stayed) == 1 and stayed[0].reading.half is not die.reading.half:
                return self._report([*stayed, die])
            if any(not old.visible and old.could_be(die.reading) for old in last._lying):
                return None  # They are being carried over one at a time.
            # A late third reading of this throw, one of its dice knocked over, or no die at all.
            die.fresh = False
            if die.appeared_t - last._t <= _TOGETHER_S:
                last._landed.append(die)
                last._lying.append(die)
            return None
        if waited < (_LONE_S if len(fresh) == 1 and not self._eager else _SECOND_LOOK_S):
            return None
        others = (each for each in self._dice if each.visible and each is not die and not self._is_one_each)
        beside = [other for other in others if abs(other.appeared_t - die.appeared_t) <= _TOGETHER_S]
        is_first = opening and not (beside or self._eager) and die.reading.presence >= SURE
        if is_first and waited < _LONE_OPENING_S:
            return None
        return self._report([die, *beside])

    def _in_tray(self, fresh: list[_TrackedDie], sighting: Sighting) -> Throw | None:
        if not fresh:  # They may have been thrown again before the picture was ever quite still.
            return self.finish() if all(die.gone for die in self._unreported) or not sighting.dice else None
        waited = sighting.t - max(die.appeared_t for die in fresh)
        if (sighting.moving or sighting.hand) and waited < _RESTLESS_S:
            whole = len(self._throws[-1]._lying) if self._throws else 2
            if len(fresh) >= max(whole, len(self._unreported)):
                self._unreported = fresh
            return None
        self._unreported = []
        return self._settle_tray(fresh)

    def _settle_tray(self, fresh: list[_TrackedDie]) -> Throw | None:
        last = self._throws[-1] if self._throws else None
        if last is None:
            return self._report(fresh)
        if self._slid(fresh):
            return None
        stayed = [die for die in last._lying if die.visible]
        if len(stayed) == len(last._lying) and len(fresh) > 1:
            return self._report(fresh)  # A second pair.
        if len(stayed) <= len(fresh) and len(stayed) < len(last._lying):
            return self._report([*stayed, *fresh])
        for die in fresh:  # One late or doubtful reading among dice that have not moved.
            die.fresh = False
        return None

    def _slid(self, fresh: list[_TrackedDie]) -> bool:
        """Whether these are the last throw's dice, moved but not thrown. If so, follow them there."""
        if not self._throws:
            return False
        last = self._throws[-1]
        missing = [die for die in last._lying if not die.visible]
        pairs: list[tuple[_TrackedDie, _TrackedDie]] = []
        for new in fresh:
            alike = [old for old in missing if old.could_be(new.reading)]
            if not alike:
                return False
            same = [old for old in alike if old.reading.value == new.reading.value]
            old = min(same or alike, key=lambda old: _apart(old.latest, new.latest))
            missing.remove(old)
            pairs.append((old, new))
        is_plain = (
            old.reading.value == new.reading.value and max(new.reading.faces) >= SURE for old, new in pairs
        )
        if self._eager and not all(is_plain):
            return False
        one_half = len({die.half for die in last.dice}) == 1
        crossed = any(old.reading.half is not new.reading.half for old, new in pairs)
        if crossed and (one_half or not last.in_view):  # Only an opening die is fetched over the bar.
            return False
        if not last._could_have_moved([(old.latest, new.latest) for old, new in pairs]):
            return False
        for old, new in pairs:
            last._lying[last._lying.index(old)] = new
            new.fresh = False
            if old in self._dice:
                self._drop(old)
        last._lifted_t = None
        return True

    def _report(self, dice: list[_TrackedDie], completes: Throw | None = None) -> Throw:
        for die in self._dice:
            die.fresh = die.fresh and not die.visible
        for die in dice:
            die.fresh = False
        throw = Throw(dice, self._doubt, self._speed, completes)
        for earlier in self._throws:
            if len(earlier._lying) > 1 and all(die.gone for die in earlier._pair):
                earlier._lifted_t = throw._t if earlier._lifted_t is None else earlier._lifted_t
                self._dice = [die for die in self._dice if die.visible or die not in earlier._lying]
        self._throws = [*(earlier for earlier in self._throws[-3:] if earlier._lifted_t is None), throw]
        return throw


def _weight(seen: DieSighting) -> float:
    """A frame's weight in a die's mean reading. One plain look outweighs many in a hand's shadow."""
    return seen.confidence / (1.02 - seen.confidence)


def _apart(old: DieSighting, new: DieSighting) -> float:
    """The distance between two dice, in units of which 1 is still the same spot."""
    apart = dist(old.centre_px, new.centre_px) / (_SAME_SPOT_EDGES * new.edge_px)
    return min(apart, dist(old.place, new.place) / _SAME_PLACE) if old.place and new.place else apart


def _drifted(pairs: Sequence[tuple[DieSighting, DieSighting]], in_tray: bool) -> bool:
    """Whether dice kept their places among themselves, as when the camera moves, or only crept."""
    edge = pairs[0][1].edge_px
    shifts = [tuple(map(sub, new.centre_px, old.centre_px)) for old, new in pairs]
    if in_tray and all(dist(shift, (0, 0)) <= _CREEP_EDGES * edge for shift in shifts):
        return True
    return len(shifts) > 1 and all(dist(a, b) <= edge for a, b in combinations(shifts, 2))
