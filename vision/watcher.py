"""Turns a camera's frames into sightings, looking again only where something changed."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import Advice, Corners, Sighting
from vision.arrays import grown, patches
from vision.board import lattice
from vision.board.lens import Lens, find_lens
from vision.board.locate import IS_A_BOARD, BoardFit, align, find_board, near_corners
from vision.board.tracking import BoardTracker, Tracking
from vision.board_reader import BoardMemory, BoardReader
from vision.carrying import Carrier
from vision.checkers.places import Places
from vision.dice.no_board import LOOK_EVERY_S, LooseDice
from vision.geometry import CANVAS_CORNERS, BoardView
from vision.motion import REST_S, MotionGate
from vision.nets import Array
from vision.spotter import board_maps, gain_for

ENOUGH_FPS = 10  # For footage. More frames than this only show a roll sooner.
_SEARCH_EVERY_S = 1.0
_BUSY_READ_EVERY_S = 0.25  # While something still moves; once all is still the board is read at once.
_STANDS_S = 0.45  # In mid-play, a point is read once its change has stood so long. Hands pause for less.
_READ_AHEAD_S = 0.07  # Frames that come faster are read this long before rest, and shown once it has come.
_SLIVER, _SLIVERS_EVERY_S = 0.25, 1.2  # In square units: less than a usual die changes.
_TIME_LAPSE_S = 0.3  # With frames this far apart, a view may last for only one of them.
_SECOND_DIE_S = 0.35  # How much later than the first die the second may come to rest, as a rule.
_BUMP_SHARE = 0.12  # Of the canvas changed, from which the board may have moved.
_BUMP_PX = 1.5  # On the canvas; less is the fit's own jitter.
_BETTER_FIT = 1.1  # In support. Short of this, a board only moves as its picture does.
_SHAKING_SHARE, _SHAKING_S = 0.5, 4.0  # More of the canvas in motion, for longer, than arms account for.


class Watcher:
    """Reads the frames of one source, in one thread. With no corners given, it finds the board."""

    def __init__(self, corners: Corners | None = None) -> None:
        cv2.setNumThreads(1)  # The other core decodes video, and on pictures so small threads only wait.
        self.speed = 1.0  # The source's.
        self.set_corners(corners)

    def set_corners(self, corners: Corners | None) -> None:
        """Start afresh. Given corners move onto the points, and with the board if it is bumped."""
        self._given = corners
        self._memory = BoardMemory()
        self._start((0, 0))

    def _start(self, size_px: tuple[int, int]) -> None:
        self._gate, self._loose = MotionGate(size_px), LooseDice()
        self._reader: BoardReader | None = None
        self._lens: Lens | None = None  # Only a wide one, whose frames are straightened before all else.
        self._tracker: BoardTracker | None = None  # None while there is no board, or it is lost.
        self._last = Sighting(-math.inf, size_px=size_px)
        self._searched_at = self._read_at = self._table_read_at = -math.inf
        self._settled = self._jolted = False
        self._steady_at = self._alone_from = math.inf
        self._swept_at = self._checked_at = -math.inf  # For slivers, and for dice and cube that have gone.
        self._paired = False  # A lone die is what is left of two, one of which is covered or lifted.
        self._changed_share = 0.0  # Since the board's place was last checked.

    def look(self, image: Array, t: float) -> Sighting:
        """What a BGR frame shows; `t` is in seconds."""
        return self._as_filmed(self._look(image, t * self.speed), t)

    def _as_filmed(self, sighting: Sighting, t: float) -> Sighting:
        """Returns the sighting in the frame's own pixels and on the source's clock."""
        sighting = Carrier(self._lens, self._tracker).sighting(sighting)
        return sighting if self.speed == 1 else replace(sighting, t=t, speed=self.speed)

    def _straightened(self, frame: Array) -> Array:
        return self._lens.straightened(frame) if self._lens else frame

    def last_look(self, image: Array) -> Sighting | None:
        """Reads the checkers in the last frame of footage, without waiting for rest.

        Returns None if the board is not in view or nothing is left to read.
        """
        reader, tracker, gate = self._reader, self._tracker, self._gate
        if reader is None or tracker is None or not gate.unread().any():
            return None
        reader.reread(
            tracker.steadied(self._straightened(image)), reader.to_cells(gate.unread(), gate.step_px)
        )
        gate.mark_read()
        self._last = replace(self._last, checkers=reader.sighting(self._last.t).checkers)
        return self._as_filmed(self._last, self._last.t / self.speed)

    def _look(self, frame: Array, t: float) -> Sighting:
        """Does the work of `look`.

        Here and in what it calls, `t` is real time at the table, and `image` is the frame steadied.
        """
        size = (frame.shape[1], frame.shape[0])
        if self._last.size_px not in (size, (0, 0)):  # The phone was turned.
            self._given = None
        if size != self._last.size_px or t < self._last.t:
            self._start(size)
        frame = self._straightened(frame)
        image = self._steadied(frame, t)
        self._gate.see(image, t)
        if self._settled and self._gate.is_calm(since=self._last.t) and not self._has_moved():
            self._last, self._steady_at, self._swept_at = replace(self._last, t=t), t, t
            return self._last
        calm = self._gate.is_calm(since=t - REST_S)
        if self._tracker is None:
            frame = image = self._search(frame, t, calm)
        if self._reader is None:
            self._last = self._without_board(image, t)
        elif self._tracker is None:
            self._last = Sighting(
                t, moving=not calm, blind_px=((0, 0, *size),), advice=(Advice.OUT_OF_VIEW,), size_px=size
            )
        else:
            self._last = self._with_board(self._reader, self._tracker, frame, image, t, calm)
        return replace(self._last, cut=True) if self._gate.has_jumped else self._last

    def _steadied(self, frame: Array, t: float) -> Array:
        if (tracker := self._tracker) is None:
            return frame
        was_in_place, image = tracker.to_frame is None, tracker.steady(frame, t)
        if was_in_place and tracker.to_frame is not None:
            self._gate.watch_only(tracker.anchor.outline)
        return image

    def _has_moved(self) -> bool:
        """Whether the board has moved so far that the last sighting no longer holds."""
        tracker = self._tracker
        if tracker is None or tracker.state is not Tracking.MOVING:
            return False
        return tracker.needs_anchoring or tracker.view.is_cut_off or bool(self._last.blind_px)

    def places(self) -> Places | None:
        """Where the checkers stood in the last frame."""
        return Carrier(self._lens, self._tracker).places(self._reader.places) if self._reader else None

    def _adopt(self, frame: Array, found: BoardFit) -> None:
        """Starts a new reader and tracker for the board, which was found in the steadied picture."""
        before, trusted = self._reader, bool(self._given)
        if before and before.is_sure:  # A fit within half a point has not slipped by one.
            trusted |= found.view.apart(before.view) < 0.5
        if self._tracker:
            found = replace(found, view=found.view.moved_to(self._tracker.in_frame(found.view.corners)))
        self._stop_steadying(frame)
        self._reader = BoardReader(frame, found, self._memory, trusted)
        self._tracker = BoardTracker(frame, found.view)
        self._gate.mark_read()
        self._changed_share, self._table_read_at = 0.0, -math.inf

    def _stop_steadying(self, frame: Array) -> None:
        if self._tracker and self._tracker.to_frame is not None:
            self._gate.start_from(frame)
        self._tracker = None

    def _search(self, frame: Array, t: float, calm: bool) -> Array:
        """Searches for the board, if it is time to. Returns the frame, straightened if a lens was found."""
        self._settled = calm and self._gate.is_calm(since=self._searched_at)
        if self._settled or t - self._searched_at < _SEARCH_EVERY_S:
            return frame
        self._searched_at = t
        found: BoardFit | None
        if self._reader is None and self._given:
            found, is_as_given = near_corners(frame, BoardView(np.array(self._given), self._last.size_px))
            self._given = self._given if is_as_given else None
        elif (found := find_board(frame, self._reader.view if self._reader else None)) is None:
            return frame
        if self._reader is None and found.support > IS_A_BOARD and (wide := find_lens(frame, found)):
            self._lens, found = wide
            self._gate.start_from(frame := self._straightened(frame))
        self._adopt(frame, found)
        return frame

    def _without_board(self, image: Array, t: float) -> Sighting:
        if t - self._read_at >= LOOK_EVERY_S and not self._gate.is_calm(since=self._read_at):
            self._loose.read(image, t)
            self._read_at = t
        sighting = self._loose.sighting(t, self._last.size_px)
        self._settled &= not sighting.moving and self._gate.is_calm(since=self._read_at)
        return sighting

    def _check_place(
        self, reader: BoardReader, tracker: BoardTracker, frame: Array, image: Array, t: float
    ) -> None:
        """Checks the tracker against the pattern of points, and adopts the board anew or gives it up.

        The first check uses the maps just read, so no net runs unless the two disagree.
        """
        if not reader.has_hand:
            tracker.refresh(frame, t)
        is_tracked = tracker.state is not Tracking.UNMATCHED
        fitted = lattice.fit(reader.maps, reader.view, search=False)
        fits = fitted is not None and fitted.support > max(IS_A_BOARD, reader.support * 0.6)
        if fitted and fits and reader.is_sure and np.abs(fitted.corners - CANVAS_CORNERS).mean() < _BUMP_PX:
            if not is_tracked and not reader.has_hand:
                self._anchor(reader, frame, image)
            return
        found = align(image, reader.view, gain_for(image))
        if is_tracked and reader.is_sure and found.support < reader.support * _BETTER_FIT:
            return
        if found.support < reader.support * 0.93:  # After a big shove the pattern may fit a few points out.
            afresh = find_board(image, reader.view)
            found = afresh if afresh and afresh.support > found.support else found
        if found.support > IS_A_BOARD:
            self._adopt(frame, found)
        elif reader.support > IS_A_BOARD and not reader.has_hand:  # Corners that never fitted are trusted.
            self._stop_steadying(frame)

    def _anchor(self, reader: BoardReader, frame: Array, image: Array) -> None:
        """Adopts the board where the tracker has it."""
        maps = board_maps(image, reader.view, gain_for(image))
        self._adopt(frame, BoardFit(reader.view, maps, reader.support, lead=float(reader.is_sure)))

    def _seek_second_die(
        self, reader: BoardReader, image: Array, t: float, calm: bool, restless: Array
    ) -> None:
        """Searches for the second die while only one is seen.

        It searches once soon after the die lands, since shadows may never be still, and then whenever the
        picture comes to rest.
        """
        if not reader.dice.lacks_one:
            self._table_read_at, self._paired = -math.inf, reader.dice.on_felt > 1
            self._alone_from = t
            return
        landed = (
            not self._paired and self._table_read_at == -math.inf and t - self._alone_from > _SECOND_DIE_S
        )
        if landed or (calm and not reader.has_hand and not self._gate.is_calm(since=self._table_read_at)):
            if self._read_at > -math.inf:  # A dark die may have landed unnoticed since the first look.
                reader.reread(image, ~grown(restless, 2))
            if reader.dice.lacks_one:
                reader.search_for_a_die(image)
            self._table_read_at = t

    def _at_rest(self, reader: BoardReader, t: float, with_slivers: bool) -> Array:
        """Returns the gate's mask of what has changed and come to rest by that time.

        Slivers lie along an arm's edge. Each costs as much to read as a die, and most go again.
        """
        gate = self._gate
        at_rest = gate.unread() & ~grown(gate.restless(t), 3)
        least = int(_SLIVER * (reader.view.unit_px / gate.step_px) ** 2)
        return at_rest if with_slivers else patches(at_rest, at_rest, least)

    def _read_changes(self, reader: BoardReader, image: Array, t: float, restless: Array) -> Array:
        """Read what has changed and come to rest, if it is time to. Gives what is left unread.

        In mid-play, when a roll lies untouched and a hand moves, most change is the hand. It is read only
        once a change to the checkers has stood a while, the dice or the cube have changed, or others may
        have landed.
        """
        gate, read_as_at, is_film = self._gate, t, t - self._last.t < _TIME_LAPSE_S
        if t - self._last.t < _READ_AHEAD_S and gate.is_calm(since=t + _READ_AHEAD_S - REST_S):
            read_as_at, restless = t + _READ_AHEAD_S, np.zeros_like(restless)
        still, changed = not restless.any(), gate.unread()
        is_stopping = gate.is_calm(since=self._last.t)  # Then all of it can be read in a moment.
        is_mid_play = is_film and not still and reader.dice.on_felt == 2
        looked_at = max(self._read_at, self._checked_at) if is_mid_play else self._read_at
        if not still and (is_stopping or t - looked_at <= _BUSY_READ_EVERY_S):
            return changed
        if sweeps := still or (not is_mid_play and t - self._swept_at > _SLIVERS_EVERY_S):
            self._swept_at = t
        readable = self._at_rest(reader, read_as_at, sweeps) if is_film else changed
        ready = reader.to_cells(readable, gate.step_px)
        stale = np.zeros_like(ready)
        is_due = still or ready.any() or t - self._checked_at > _BUSY_READ_EVERY_S
        if is_due and not gate.is_calm(since=self._last.t - REST_S):
            stale, self._checked_at = reader.stale(image, grown(restless, 4)), t
        if is_mid_play and not stale.any():
            standing = self._at_rest(reader, t + REST_S - _STANDS_S, with_slivers=True)
            if reader.hides_a_place(cells := reader.to_cells(standing, gate.step_px)):
                readable, ready = readable | standing, ready | cells
            elif not reader.may_have_landed(ready, reader.to_cells(changed, gate.step_px) | restless):
                return changed
        if not (ready := ready | stale).any():
            return changed
        reader.reread(image, ready)
        gate.mark_read(readable := grown(readable, 1))
        self._read_at, self._changed_share = t, self._changed_share + float(ready.mean())
        return changed & ~readable

    def _with_board(
        self, reader: BoardReader, tracker: BoardTracker, frame: Array, image: Array, t: float, calm: bool
    ) -> Sighting:
        gate = self._gate
        restless = reader.to_cells(grown(gate.restless(t), 1), gate.step_px)
        still, is_shaken = not restless.any(), np.count_nonzero(restless) > _SHAKING_SHARE * restless.size
        changed = self._read_changes(reader, image, t, restless)
        if still and not reader.has_hand and self._changed_share > _BUMP_SHARE:
            self._changed_share, self._jolted = 0.0, False
            self._check_place(reader, tracker, frame, image, t)
        elif still and not reader.has_hand and tracker.needs_anchoring:
            self._anchor(reader, frame, image)
        elif is_shaken:
            self._jolted = True
        elif self._jolted and self._read_at == t:
            # Check with a hand still in view, since it seldom leaves before the checkers are needed.
            self._check_place(reader, tracker, frame, image, t)
            self._jolted, self._changed_share = False, 1.0
        if self._reader and self._tracker is not tracker:
            reader, image, changed = self._reader, frame, gate.unread()
        self._seek_second_die(reader, image, t, calm, restless)
        unread = reader.to_cells(changed, gate.step_px)
        if self._read_at < t and not reader.dice.is_settled:
            reader.dice.add_frame(image, grown(unread | restless, 2))
        self._settled = calm and not unread.any() and reader.dice.is_settled
        if self._tracker and self._tracker.to_frame is not None:
            unread |= self._tracker.out_of_frame()
        if still:
            reader.count_borne_off(image, unread)
        sighting = reader.sighting(t, unread, restless)
        if not is_shaken:
            self._steady_at = t
        if reader.support <= IS_A_BOARD:
            sighting = replace(sighting, advice=(Advice.NO_POINTS, *sighting.advice))
        return replace(sighting, advice=(Advice.SHAKING,)) if t - self._steady_at > _SHAKING_S else sighting
