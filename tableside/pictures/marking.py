"""Marks on a kept picture: which dice, checkers or cube a call is about."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.board.layout import Layout
from referee.board.put_back import TRAY, CheckerMove, checker_moves, nearest_layout, place_of
from referee.board.slots import slot_counts
from referee.record.games import Turn
from referee.rules.cube import Player
from referee.rules.play_routes import paired_moves
from referee.rules.plays import Move, legal_plays
from referee.rules.position import BAR, Position
from referee.rules.throws import Reason
from referee.sighting import Xy
from tableside.pictures.still import Still
from vision.checkers.places import tray_beside
from vision.draw import marks
from vision.draw.marks import Ink
from vision.geometry import WIDTH
from vision.sources import decode_photo, encode_jpeg


class Marking:
    """Draws on a copy of one picture. Its methods can be chained."""

    def __init__(self, still: Still) -> None:
        self._still, self._places = still, still.places
        self._image = decode_photo(still.jpeg)

    @property
    def jpeg(self) -> bytes:
        return encode_jpeg(self._image, quality=88)

    def dice(self, reason: Reason | None) -> "Marking":
        """Ring the dice that are at fault, on the board and in their close-ups; with none, all."""
        dice, ink = self._still.dice, Ink.FAULT if reason else Ink.PLAIN
        faulty = [die for die in dice if die.on_felt] or dice
        if reason in (Reason.COCKED, Reason.ON_CHECKER):
            faulty = [die for die in faulty if die.flat <= max(0.3, min(other.flat for other in faulty))]
        elif reason is Reason.OFF_BOARD:
            faulty = [die for die in dice if not die.on_felt] or dice
        side = self._image.shape[1] - self._still.board_width
        for row, die in enumerate(dice):
            if die in faulty:
                marks.ring(
                    self._image, self._at((die.x, die.y)), 1.4 * die.edge * self._still.notes.scale, ink
                )
                if side and reason:
                    marks.ring(
                        self._image,
                        (self._still.board_width + side / 2, (row + 0.5) * side),
                        0.42 * side,
                        ink,
                    )
        return self

    def without_close_ups(self) -> "Marking":
        self._image = np.ascontiguousarray(self._image[:, : self._still.board_width])
        return self

    def cube(self) -> "Marking":
        if (places := self._places) and (cube := self._still.notes.cube):
            x, y = places.view.project(np.array([cube[0] * WIDTH, cube[1] * places.view.depth, 0.6])).tolist()
            marks.ring(self._image, self._at((x, y)), self._radius((x, y)) * 1.6, Ink.FAULT)
        return self

    def play(self, turn: Turn, layout: Layout, is_after: bool) -> "Marking":
        """An arrow for each checker that moved. `layout` is how the board lay at some time in the match."""
        position, player = turn.after if is_after else turn.before, turn.player
        from_light = position.swapped() if player else position
        layout = nearest_layout(self._still.notes.counts, from_light, layout)
        moves = list(paired_moves(turn.before.mover, turn.after.mover, turn.roll).moves) if turn.roll else []
        wrong = _wrong_moves(turn, moves) if turn.illegal else Counter()
        arrows = []
        for move in moves:
            wrong[move] -= 1
            arrows.append((_checker_move(layout, player, move), Ink.FAULT if wrong[move] >= 0 else Ink.PLAIN))
        if turn.illegal:  # An opponent's checker that was moved, other than by a hit.
            was, now = turn.before.opponent, turn.after.opponent
            starts = [p for p in range(1, BAR) if was[p] > now[p] and not turn.after.mover[BAR - p]]
            reached = [p for p in range(BAR + 1) for _ in range(now[p] - was[p])]
            for start, end in zip(starts, reached, strict=False):
                if end != BAR:
                    arrows.append((_checker_move(layout, player.other, Move(start, end)), Ink.FAULT))
            if not is_after and all(ink is Ink.PLAIN for _, ink in arrows):
                self.dice(Reason.ONE_DIE)  # The fault is in what was left unplayed.
        self._arrows(arrows, slot_counts(position, layout, player), layout, is_after)
        return self

    def set_up(self) -> "Marking":
        """Arrows from the checkers that are out of place to where a game starts."""
        seen = self._still.notes.counts
        layout = nearest_layout(seen, Position.start())
        arrows = [(move, Ink.FAULT) for move in checker_moves(seen, slot_counts(Position.start(), layout))]
        self._arrows(arrows, [count or 0 for count in seen], layout, is_after=False)
        return self

    def _arrows(
        self, arrows: list[tuple[CheckerMove, Ink]], counts: Sequence[int], layout: Layout, is_after: bool
    ) -> None:
        """Draw arrows between a real checker, ringed, and the free place that it left or goes to."""
        if (places := self._places) is None:
            return
        used, drawn = Counter[tuple[int, bool]](), []
        for move, ink in arrows:
            spots = []
            for place, is_real in ((move.start, not is_after), (move.end, is_after)):
                earlier, count = used[place, is_real], 0 if place == TRAY else counts[place]
                used[place, is_real] += 1
                if place == TRAY:
                    spots.append(places.centre(tray_beside(layout.slot(move.player, 1)), earlier, 0))
                elif is_real:
                    spots.append(places.centre(place, max(abs(count) - 1 - earlier, 0), abs(count)))
                else:  # A blot that is hit gives up its own place.
                    own = abs(count) if (count < 0) == bool(move.player) else 0
                    spots.append(places.centre(place, own + earlier, abs(count)))
            drawn.append((ink is Ink.FAULT, spots, ink))
        for _, (start, end), ink in sorted(drawn, key=lambda each: each[0]):
            marks.ring(self._image, self._at(start), self._radius(start), ink, dashed=is_after)
            marks.ring(self._image, self._at(end), self._radius(end), ink, dashed=not is_after)
            marks.arrow(self._image, self._at(start), self._at(end), self._radius(end), ink)

    def _at(self, camera_px: Xy) -> Xy:
        notes = self._still.notes
        return (camera_px[0] - notes.box[0]) * notes.scale, (camera_px[1] - notes.box[1]) * notes.scale

    def _radius(self, camera_px: Xy) -> float:
        return self._places.radius(camera_px) * self._still.notes.scale if self._places else 0.0


def _checker_move(layout: Layout, player: Player, move: Move) -> CheckerMove:
    return CheckerMove(player, place_of(layout, player, move.start), place_of(layout, player, move.end))


def _wrong_moves(turn: Turn, moves: list[Move]) -> Counter[Move]:
    """The moves that are not part of the nearest legal play."""
    made = Counter(moves)
    if turn.roll is None:
        return made
    ways = [made]
    for after, play in legal_plays(turn.before, turn.roll, turn.stakes.rules).items():
        ways.append(made - Counter(replace(move, hit=False) for move in play.moves))
        ways.append(made - Counter(paired_moves(turn.before.mover, after.mover, turn.roll).moves))
    return min(ways, key=Counter.total)
