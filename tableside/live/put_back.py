"""One putting back of the board, from the choice of a moment to playing on."""

from collections import Counter
from dataclasses import replace
from math import dist, inf

from referee import events as ev
from referee.board.of_match import layout_of, position_now
from referee.board.put_back import TRAY, CheckerMove, PutBackPlanner, point_of
from referee.messages import Message
from referee.record.games import Game, TurnKind
from referee.record.match import Match
from referee.record.rewind import Stop, last_trusted, stops, take_back
from referee.record.words import turn_in_words
from referee.rules.cube import Player
from referee.rules.plays import legal_plays
from referee.rules.position import BAR, OFF, Position, Roll
from referee.sighting import Corners, DieSighting, Sighting
from tableside.pictures.still import board_box
from vision.checkers.places import Places, tray_beside
from web.ports.errors import ConflictError
from web.ports.table import Arrow, Guidance

NOW = "now"
_IGNORED = 3  # After more throws than this, the players are taken to be playing on without looking.
_LIFTED_S = 1.0
_PLACE_NAMES: dict[int, Message | int] = {
    OFF: Message("put_back.tray", "off the board"),
    BAR: Message("put_back.bar", "the bar"),
}


class PutBack:
    """Guides the players to an earlier position. The record stays as it is until they play on."""

    def __init__(self, match: Match, key: str | None) -> None:
        self.match, self._stops = match, stops(match)
        trusted, keys = last_trusted(match), [*(stop.name for stop in self._stops), NOW]
        # By default, go back before a gap or a called play: a knock in mid-turn can look like either.
        doubted = trusted or (None if match.settings.silent else match.called_play)
        self.key = key or (doubted.name if doubted else NOW)
        if self.key not in keys:
            raise ConflictError(
                Message("put_back.not_a_stop", "The board cannot be put back to that entry. Choose a turn.")
            )
        at = keys.index(self.key)
        self._stop: Stop | None = self._stops[at] if self.key != NOW else None
        self._goal = take_back(match, self._stop) if self._stop else match
        lost = self._stops[at:]
        # Ask before dropping entries, unless they are only what the camera made of the scattered checkers.
        is_guessed = trusted is not None and keys.index(trusted.name) <= at
        self._is_asked = bool(lost) and not is_guessed
        self._plain = Guidance(
            self.key,
            self._title(),
            self._goal,
            sum(not isinstance(stop, Game) and stop.kind is not TurnKind.GAP for stop in lost),
            keys[at - 1] if at else None,
            keys[at + 1] if self._stop else None,
        )
        self.guidance = self._plain
        self._planner = PutBackPlanner(position_now(self._goal), layout_of(match), self._straight_to_a_play())
        self._sighting: Sighting | None = None
        self._places: Places | None = None
        self._drawn: object = None
        self._dice: list[tuple[float, DieSighting]] = []  # Each as it was first seen.
        self._throws: list[list[int]] = []

    def see(self, sighting: Sighting, places: Places | None) -> None:
        self._sighting, self._places = sighting, places
        self._planner.see(sighting)
        for die in sighting.dice:
            if not any(_is_same(die, old) for _, old in self._dice):
                self._dice = [*self._dice[-20:], (sighting.t, die)]
        values = sorted(die.value for die in sighting.dice if die.half)
        if len(values) == 2 and values not in self._throws[-1:] and not sighting.hand:
            self._throws.append(values)
        self._draw()

    def turn_round(self) -> None:
        self._planner.turn_round()
        self._draw()

    @property
    def is_finished(self) -> bool:
        return self._planner.is_right and not self._is_asked

    @property
    def is_ignored(self) -> bool:
        return len(self._throws) > _IGNORED

    def played_on(self, keep_roll: bool, at: float) -> Match:
        match, layout = self.match, self._planner.layout
        if self._stop:
            match = take_back(match, self._stop, keep_roll).timed(len(match.events), at)
        if self._planner.is_right and self._sighting and layout != layout_of(match):
            match = match.add(ev.Seated(layout.light_ace_slot, self._sighting.colours, t=self._sighting.t))
        return match

    def left_lying(self, roll: Roll | None) -> "LeftLying":
        """The dice that lay about while the checkers were moved, unless they are the roll to be played."""
        until = self._planner.changed_t if self._planner.is_right else inf
        lying = [die for die in (self._sighting.dice if self._sighting else ()) if die.half]
        if len(lying) == 2 and Roll(lying[0].value, lying[1].value) == roll:
            return LeftLying([])
        return LeftLying([die for t, die in self._dice if t <= until])

    def _title(self) -> Message:
        stop, match = self._stop, self.match
        if self._is_replay:
            return Message("put_back.before_illegal_play", "Before the illegal play")
        if stop is None and match.on_turn is None:
            return Message("put_back.start", "The starting position")
        if stop is None:
            return Message("put_back.now", "As the record stands")
        if isinstance(stop, Game):
            return Message("put_back.end_of_game", "At the end of game {game}", game=stop.number)
        if stop.kind is TurnKind.GAP:
            title = Message("put_back.before_gap", "Before the moves that were not seen")
        else:
            title = Message(
                "put_back.before_turn", "Before {turn}", turn=turn_in_words(stop, match.settings.names)
            )
        game = next(game for game in match.games if any(turn is stop for turn in game.turns))
        if game is match.games[-1]:
            return title
        return Message("put_back.in_game", "{title} in game {game}", title=title, game=game.number)

    @property
    def _is_replay(self) -> bool:
        turns = self.match.game.turns if self.match.game else ()
        return not self._stop and bool(turns and turns[-1].retracted and self.match.roll)

    def _straight_to_a_play(self) -> list[Position]:
        """The legal plays, which also end a replay: most players only move the one wrong checker."""
        match = self.match
        if not (self._is_replay and match.roll):
            return []
        plays = legal_plays(match.position, match.roll, match.settings.rules)
        return [after if match.on_turn is Player.LIGHT else after.swapped() for after in plays]

    def _draw(self) -> None:
        planner, sighting = self._planner, self._sighting
        if sighting is None:
            return
        shown = (
            planner.checker_moves,
            planner.seen,
            planner.layout,
            planner.is_right,
            self._places and self._places.loose_px,
            sighting.corners,
            sighting.hand,
        )
        if shown == self._drawn:
            return
        self._drawn, places = shown, self._places
        if not places:
            self.guidance = self._plain
            return
        counts = [abs(count or 0) for count in planner.seen] + [0, 0]
        taken, put = Counter[int](), Counter[int]()
        for move in planner.checker_moves:  # A point that others leave first has its free places lower down.
            if not move.is_done and move.start != TRAY:
                put[move.start] -= 1
        arrows, loose = [], [list(each) for each in places.loose_px]
        for move in planner.checker_moves:
            start, end = (self._tray(move.player) if p == TRAY else p for p in (move.start, move.end))
            text = self._message(move)
            if move.is_done:
                taken[~end] += 1
                start_px = end_px = places.centre(end, max(counts[end] - taken[~end], 0), counts[end])
            else:
                taken[start] += 1
                index = taken[start] - 1 if move.start == TRAY else max(counts[start] - taken[start], 0)
                start_px = places.centre(start, index, counts[start])
                end_px = places.centre(end, max(counts[end] + put[end], 0), counts[end])
                put[end] += 1
                if move.start == TRAY and (own := loose[move.player]):
                    start_px = own.pop(min(range(len(own)), key=lambda at: dist(own[at], end_px)))
                    text = self._message(move, is_loose=True)
            ends = [(round(x), round(y)) for x, y in (start_px, end_px)]
            radius = round(places.radius(end_px))
            arrows.append(Arrow(move.player, text, ends[0], ends[1], radius, move.is_done))
        self.guidance = replace(
            self._plain,
            arrows=tuple(arrows),
            unseen_px=tuple(places.centre(place, 1, 0) for place in planner.unseen),
            box_px=board_box(replace(sighting, dice=())),
            is_right=planner.is_right,
        )

    def _tray(self, player: Player) -> int:
        return tray_beside(self._planner.layout.slot(player, 1))

    def _message(self, move: CheckerMove, is_loose: bool = False) -> Message:
        player = self.match.settings.names[move.player]
        start, end = (point_of(self._planner.layout, move.player, p) for p in (move.start, move.end))
        origin = _PLACE_NAMES.get(start, start)
        if is_loose:
            goal = _PLACE_NAMES.get(end, end)
            return Message(
                "put_back.move_loose", "{player}'s loose checker to {end}", player=player, end=goal
            )
        if end == OFF:
            return Message(
                "put_back.move_off",
                "{player}'s checker from {start} off the board",
                player=player,
                start=origin,
            )
        return Message(
            "put_back.move",
            "{player}'s checker from {start} to {end}",
            player=player,
            start=origin,
            end=_PLACE_NAMES.get(end, end),
        )


class LeftLying:
    """Hides dice from the follower until they are lifted, or it would take them for a throw."""

    def __init__(self, dice: list[DieSighting]) -> None:
        self._seen_t = dict.fromkeys(range(len(dice)), inf)
        self._dice = dice
        self._corners: Corners | None = None  # The board's, in the frame that the dice are placed in.

    def hidden_from(self, sighting: Sighting) -> Sighting:
        if not self._seen_t:
            return sighting
        self._dice = [replace(die, centre_px=sighting.spot_of(die, self._corners)) for die in self._dice]
        self._corners = sighting.corners or self._corners
        for index, t in list(self._seen_t.items()):
            old = self._dice[index]
            if (
                t == inf
                or sighting.is_blind_at(old.centre_px)
                or any(_is_same(d, old) for d in sighting.dice)
            ):
                self._seen_t[index] = sighting.t
            elif sighting.t - t > _LIFTED_S:
                del self._seen_t[index]
        old_dice = [self._dice[index] for index in self._seen_t]
        return replace(
            sighting, dice=tuple(d for d in sighting.dice if not any(_is_same(d, o) for o in old_dice))
        )


def _is_same(die: DieSighting, other: DieSighting) -> bool:
    return dist(die.centre_px, other.centre_px) < 0.7 * die.edge_px and die.faces[other.value - 1] > 0.05
