"""Turns a camera's frames into sightings, looking again only where something changed."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import Advice, Corners, Sighting
from vision.arrays import grown, patches
from vision.board import lattice
from vision.board.locate import IS_A_BOARD, Found, align, find_board, near_corners
from vision.board.tracking import track_board
from vision.board_reader import BoardMemory, BoardReader
from vision.checkers.places import Places
from vision.dice.no_board import LOOK_EVERY_S, LooseDice
from vision.geometry import CANVAS_CORNERS, BoardView
from vision.motion import REST_S, MotionGate
from vision.nets import Array
from vision.spotter import board_maps, gain_for

ENOUGH_FPS = 10  # For footage. More frames than this only show a roll sooner.
_SEARCH_EVERY_S = 1.0
_BUSY_READ_EVERY_S = 0.25  # While something still moves; once all is still the board is read at once.
_SLIVER, _SLIVERS_EVERY_S = 0.25, 1.2  # In square units: less than a usual die changes.
_TIME_LAPSE_S = 0.3  # With frames this far apart, a view may last for only one of them.
_TWIN_S = 0.35  # How much later than the first die the second may come to rest, as a rule.
_BUMP_SHARE = 0.12  # Of the canvas changed, from which the board may have moved.
_BUMP_PX = 1.5  # On the canvas; less is the fit's own jitter.
_UNMOVED = 0.05  # The same in units.
_BETTER_FIT = 1.1  # In support. Short of this, a board only moves as its picture does.
_SHAKING_SHARE, _SHAKING_S = 0.5, 4.0  # More of the canvas in motion, for longer, than arms account for.


class Watcher:
    """For one source and one thread. With no corners given, it finds the board by itself."""

    def __init__(self, corners: Corners | None = None) -> None:
        cv2.setNumThreads(1)  # The other core decodes video, and on pictures so small threads only wait.
        self.speed = 1.0  # The source's.
        self.set_corners(corners)

    def set_corners(self, corners: Corners | None) -> None:
        """Start afresh. Given corners move onto the points, and with the board if it is bumped."""
        self._given = corners
        self._learnt = BoardMemory()
        self._start((0, 0))

    def _start(self, size_px: tuple[int, int]) -> None:
        self._gate, self._loose = MotionGate(size_px), LooseDice()
        self._survey: BoardReader | None = None
        self._in_place: Array = np.zeros(0)  # The canvas, when the survey's view was last known to fit.
        self._last = Sighting(-math.inf, size_px=size_px)
        self._searched_at = self._read_at = self._table_read_at = -math.inf
        self._settled = self._lost = self._jolted = False
        self._steady_at = self._alone_from = math.inf
        self._swept_at = self._checked_at = -math.inf  # For slivers, and for dice and cube that have gone.
        self._paired = False  # A lone die is what is left of two, one of which is covered or lifted.
        self._changed_share = 0.0  # Since the board's place was last checked.

    def look(self, image: Array, t: float) -> Sighting:
        """What a BGR frame shows; `t` is in seconds."""
        sighting = self._look(image, t * self.speed)
        return sighting if self.speed == 1 else replace(sighting, t=t, speed=self.speed)

    def last_look(self, image: Array) -> Sighting | None:
        """At the end of footage there is no rest to wait for: the last frame, read as it is."""
        survey, gate = self._survey, self._gate
        if survey is None or self._lost or not gate.unread().any():
            return None
        survey.reread(image, survey.to_cells(gate.unread(), gate.step_px))
        gate.mark_read()
        self._last = replace(self._last, checkers=survey.sighting(self._last.t).checkers)
        return replace(self._last, t=self._last.t / self.speed, speed=self.speed)

    def _look(self, image: Array, t: float) -> Sighting:
        """All times from here on are the table's own."""
        size = (image.shape[1], image.shape[0])
        if self._last.size_px not in (size, (0, 0)):  # The phone was turned.
            self._given = None
        if size != self._last.size_px or t < self._last.t:
            self._start(size)
        self._gate.see(image, t)
        if self._settled and self._gate.is_calm(since=self._last.t):
            self._last, self._steady_at, self._swept_at = replace(self._last, t=t), t, t
            return self._last
        calm = self._gate.is_calm(since=t - REST_S)
        if self._survey is None or self._lost:
            self._search(image, t, calm)
        if self._survey is None:
            self._last = self._without_board(image, t)
        elif self._lost:
            self._last = Sighting(
                t, moving=not calm, blind_px=((0, 0, *size),), advice=(Advice.OUT_OF_VIEW,), size_px=size
            )
        else:
            self._last = self._with_board(self._survey, image, t, calm)
        return replace(self._last, cut=True) if self._gate.has_jumped else self._last

    def places(self) -> Places | None:
        """Where the checkers stood in the last frame."""
        return self._survey.places if self._survey else None

    def _adopt(self, image: Array, found: Found, expected: BoardView | None = None) -> BoardReader:
        before, trusted = self._survey, bool(self._given)
        if before and before.is_sure:  # It cannot have slipped a point without being half of one out.
            trusted |= found.view.apart(expected or before.view) < 0.5
        self._survey = BoardReader(image, found, self._learnt, trusted)
        self._in_place = found.view.straighten(image)
        self._survey.learn_the_bare_board()
        self._gate.mark_read()
        self._lost, self._changed_share, self._table_read_at = False, 0.0, -math.inf
        return self._survey

    def _search(self, image: Array, t: float, calm: bool) -> None:
        self._settled = calm and self._gate.is_calm(since=self._searched_at)
        if self._settled or t - self._searched_at < _SEARCH_EVERY_S:
            return
        self._searched_at = t
        if self._survey is None and self._given:
            found, is_as_given = near_corners(image, BoardView(np.array(self._given), self._last.size_px))
            self._given = self._given if is_as_given else None
            self._adopt(image, found)
        elif board := find_board(image, self._survey.view if self._survey else None):
            self._adopt(image, board)

    def _without_board(self, image: Array, t: float) -> Sighting:
        if t - self._read_at >= LOOK_EVERY_S and not self._gate.is_calm(since=self._read_at):
            self._loose.read(image, t)
            self._read_at = t
        sighting = self._loose.sighting(t, self._last.size_px)
        self._settled &= not sighting.moving and self._gate.is_calm(since=self._read_at)
        return sighting

    def _realigned(self, survey: BoardReader, image: Array) -> BoardReader:
        """Check the board's place against the maps just read, which runs no net unless it has moved."""
        fitted = lattice.fit(survey.maps, survey.view, search=False)
        fits = fitted is not None and fitted.support > max(IS_A_BOARD, survey.support * 0.6)
        if fitted and fits and survey.is_sure and np.abs(fitted.corners - CANVAS_CORNERS).mean() < _BUMP_PX:
            self._in_place = survey.view.straighten(image)
            return survey
        gain, expected = gain_for(image), track_board(survey.view, self._in_place, image)
        found = align(image, expected or survey.view, gain)
        if expected and survey.is_sure and found.support < survey.support * _BETTER_FIT:
            if expected.apart(survey.view) < _UNMOVED:
                return survey
            found = Found(expected, board_maps(image, expected, gain), survey.support)
        elif found.support < survey.support * 0.93:  # After a big shove the pattern may fit a few points out.
            afresh = find_board(image, survey.view)
            found = afresh if afresh and afresh.support > found.support else found
        if found.support > IS_A_BOARD:
            return self._adopt(image, found, expected)
        # Corners that never fitted any points are taken on trust.
        self._lost = survey.support > IS_A_BOARD and not survey.has_hand
        return survey

    def _seek_a_twin(self, survey: BoardReader, image: Array, t: float, calm: bool, restless: Array) -> None:
        """Once soon after a lone die lands, since shadows may never be still, and then at every calm."""
        if not survey.dice.lacks_one:
            self._table_read_at, self._paired = -math.inf, survey.dice.on_felt > 1
            self._alone_from = t
            return
        landed = not self._paired and self._table_read_at == -math.inf and t - self._alone_from > _TWIN_S
        if landed or (calm and not survey.has_hand and not self._gate.is_calm(since=self._table_read_at)):
            if self._read_at > -math.inf:  # A dark die may have landed unnoticed since the first look.
                survey.reread(image, ~grown(restless, 2))
            if survey.dice.lacks_one:
                survey.search_for_a_die(image)
            self._table_read_at = t

    def _read_changes(
        self, survey: BoardReader, image: Array, t: float, moving: Array, restless: Array
    ) -> Array:
        """Read what has changed and come to rest, if it is time to. Gives what is left unread."""
        gate, still = self._gate, not restless.any()
        changed = readable = gate.unread()
        is_stopping = gate.is_calm(since=self._last.t)  # Then all of it can be read in a moment.
        if not still and (is_stopping or t - self._read_at <= _BUSY_READ_EVERY_S):
            return changed
        if t - self._last.t < _TIME_LAPSE_S:
            readable = changed & ~grown(moving, 2)
            # An arm leaves slivers along its edge. Each costs as much to read as a die, and most go again.
            if still or t - self._swept_at > _SLIVERS_EVERY_S:
                self._swept_at = t
            else:
                readable = patches(
                    readable, readable, int(_SLIVER * (survey.view.unit_px / gate.step_px) ** 2)
                )
        ready = survey.to_cells(readable, gate.step_px)
        is_due = still or ready.any() or t - self._checked_at > _BUSY_READ_EVERY_S
        if is_due and not gate.is_calm(since=self._last.t - REST_S):
            ready, self._checked_at = ready | survey.stale(image, grown(restless, 4)), t
        if not ready.any():
            return changed
        survey.reread(image, ready)
        gate.mark_read(readable := grown(readable, 1))
        self._read_at, self._changed_share = t, self._changed_share + float(ready.mean())
        return changed & ~readable

    def _with_board(self, survey: BoardReader, image: Array, t: float, calm: bool) -> Sighting:
        gate = self._gate
        moving = grown(gate.restless(t), 1)
        restless = survey.to_cells(moving, gate.step_px)
        still, is_shaken = not restless.any(), np.count_nonzero(restless) > _SHAKING_SHARE * restless.size
        changed = self._read_changes(survey, image, t, moving, restless)
        if still and self._changed_share > _BUMP_SHARE and not survey.has_hand:
            self._changed_share, self._jolted = 0.0, False
            survey = self._realigned(survey, image)
        elif is_shaken:
            self._jolted = True
        elif self._jolted and self._read_at == t:
            # The hand that knocked the board is seldom gone before its checkers are needed.
            self._jolted, survey = False, self._realigned(survey, image)
            self._changed_share, changed = 1.0, gate.unread()
        self._seek_a_twin(survey, image, t, calm, restless)
        unread = survey.to_cells(changed, gate.step_px)
        if self._read_at < t and not survey.dice.is_settled:
            survey.dice.stare(image, grown(unread | restless, 2))
        self._settled = calm and not unread.any() and survey.dice.is_settled
        if self._settled:
            survey.learn_the_bare_board()
        sighting = survey.sighting(t, unread, restless)
        if not is_shaken:
            self._steady_at = t
        if survey.support <= IS_A_BOARD:
            sighting = replace(sighting, advice=(Advice.NO_POINTS, *sighting.advice))
        return replace(sighting, advice=(Advice.SHAKING,)) if t - self._steady_at > _SHAKING_S else sighting
