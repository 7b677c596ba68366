"""Writes the warnings that sightings show, each lasting fault as one span."""

from collections import deque
from dataclasses import dataclass

from referee import events as ev
from referee.events import Mode, WarningCode
from referee.follow.report.writer import OF_A_READING, MatchWriter
from referee.follow.warn.after_the_match import LaterPlay
from referee.follow.warn.other_game import OtherGameWatch
from referee.follow.warn.view import have_checkers_moved, view_faults
from referee.record.match import Match
from referee.record.warnings import RecordWarning
from referee.sighting import Sighting

# These are seconds at the table, also in a time-lapse.
LASTS_S = 3.0  # A fault that is over sooner hides no turn.
_CLEAR_S = 5.0  # A fault has ended once it has been gone for so long.
_A_GAME_S = 45.0  # Between games, a shorter fault hides none.
_FADE = 0.25  # What a second without the fault takes off the time that it has lasted.

_OF_THE_PLAY = {WarningCode.AFTER_THE_MATCH, WarningCode.OTHER_GAME, WarningCode.BOARD_DIFFERS}


@dataclass(slots=True)
class _Spell:
    """A fault, from when it was first seen to when it was last."""

    t: float
    last_t: float
    lasted_s: float = 0.0


class Warner:
    """The open warnings are those of the record, so a new warner carries on with them."""

    def __init__(self, writer: MatchWriter, seen_t: float | None) -> None:
        """`seen_t` is when the table was last watched. With None, that is the time of the last event."""
        self._writer, self._seen_t = writer, seen_t
        self._spells: dict[WarningCode, _Spell] = {}
        self._recent: deque[Sighting] = deque(maxlen=2)  # A cut is reported one frame late.
        self._later = LaterPlay()
        self._other = OtherGameWatch()

    def is_another_game(self, sighting: Sighting, is_throw: bool) -> bool:
        """Whether the checkers are, or may be, those of another game. Ask before each `see`."""
        match, code = self._writer.match, WarningCode.OTHER_GAME
        if match.settings.mode is not Mode.HANDS_FREE:
            self._writer.close_warning(code, sighting.t)
            self._writer.close_warning(WarningCode.BOARD_DIFFERS, sighting.t)
            return False
        other = self._other
        other.is_sure = code in self._open
        other.see(sighting, is_throw, match)
        if other.is_backgammon:
            self._writer.close_warning(code, sighting.t)
            self._other = OtherGameWatch()
            return False
        if other.is_sure and other.heads and code not in self._open and not match.is_over:
            self._writer.add(ev.Warned(code, about=other.heads.game, t=other.t))
        return other.is_sure or other.heads is not None

    def see(self, sighting: Sighting, is_throw: bool, was_in_game: bool) -> None:
        """`was_in_game` is as before this sighting, which may have ended the game."""
        match, t = self._writer.match, sighting.t
        seen_t = t if (known_t := self._last_seen_t) is None else min(known_t, t)
        elapsed_s, in_game = (t - seen_t) * sighting.speed, was_in_game or is_in_game(match)
        is_over = match.winner is not None or match.is_over
        is_cut = sighting.cut and self._recent and have_checkers_moved(self._recent[0], sighting)
        if WarningCode.NO_PICTURE in self._open:
            self._writer.close_warning(WarningCode.NO_PICTURE, t)
        elif (was_in_game or not is_over) and match.settings.mode is not Mode.TAPPED_PLAYS:
            if elapsed_s > LASTS_S and self._matters(elapsed_s, in_game):
                self._writer.add(ev.Warned(WarningCode.NO_PICTURE, t, t=seen_t))
            elif is_cut and in_game:
                self._writer.add(ev.Warned(WarningCode.NO_PICTURE, t, t=self._recent[0].t))
        faults = set() if is_over else view_faults(sighting, match.settings.mode)
        if sighting.speed != 1:
            faults.add(WarningCode.TIME_LAPSE)
        if faults or self._spells or self._open:
            self._follow_faults(faults, sighting, seen_t, in_game)
        self._follow_later_play(sighting, is_throw, is_over)
        self._seen_t = t
        self._recent.append(sighting)

    def lose_picture(self) -> None:
        """Open a warning that lasts until the next sighting, if the camera was following a game."""
        match, seen_t = self._writer.match, self._last_seen_t
        if _is_followed(match) and seen_t is not None and WarningCode.NO_PICTURE not in self._open:
            self._writer.add(ev.Warned(WarningCode.NO_PICTURE, t=seen_t))

    def fall_behind(self, from_t: float, until: float) -> None:
        """Open a warning, or lengthen it. Like any fault, it ends once it has been gone for a while."""
        code = WarningCode.FELL_BEHIND
        if _is_followed(self._writer.match):
            if code not in self._open:
                self._writer.add(ev.Warned(code, t=from_t))
            self._spells[code] = _Spell(self._open[code].t, until)

    def finish(self) -> None:
        """Close every warning. If no game was seen, any lasting fault may be the reason."""
        if self._seen_t is None:
            return
        for code, spell in self._spells.items():
            if code not in self._open and spell.lasted_s >= LASTS_S and not self._writer.match.games:
                self._writer.add(ev.Warned(code, spell.last_t, t=spell.t))
        for code in list(self._open):
            until = self._spells[code].last_t if code in self._spells else self._seen_t
            self._writer.close_warning(code, until)
        self._spells = {}

    @property
    def _open(self) -> dict[WarningCode, RecordWarning]:
        return self._writer.open_warnings

    @property
    def _last_seen_t(self) -> float | None:
        return last_filmed_t(self._writer.match) if self._seen_t is None else self._seen_t

    def _matters(self, lasted_s: float, in_game: bool) -> bool:
        """Before the first game, the camera is still being set up."""
        return in_game or (bool(self._writer.match.games) and lasted_s >= _A_GAME_S)

    def _follow_faults(self, faults: set[WarningCode], now: Sighting, seen_t: float, in_game: bool) -> None:
        for code in self._open.keys() - self._spells.keys() - _OF_THE_PLAY:
            self._spells[code] = _Spell(self._open[code].t, min(now.t, seen_t + LASTS_S))
        for code in faults - self._spells.keys():
            self._spells[code] = _Spell(now.t, now.t)
        for code, spell in sorted(self._spells.items()):
            step_s = min((now.t - max(seen_t, spell.t)) * now.speed, LASTS_S / 2)
            if code not in faults:
                spell.lasted_s -= _FADE * step_s
                has_faded = spell.lasted_s <= 0 and code not in self._open
                if has_faded or (now.t - spell.last_t) * now.speed >= _CLEAR_S:
                    self._writer.close_warning(code, self._spells.pop(code).last_t)
                continue
            spell.last_t, spell.lasted_s = now.t, spell.lasted_s + step_s
            has_lasted = spell.lasted_s >= LASTS_S and self._matters(spell.lasted_s, in_game)
            if has_lasted and code not in self._open:
                about = f"{now.speed:g}" if code is WarningCode.TIME_LAPSE else ""
                self._writer.add(ev.Warned(code, about=about, t=spell.t))

    def _follow_later_play(self, sighting: Sighting, is_throw: bool, is_over: bool) -> None:
        code = WarningCode.AFTER_THE_MATCH
        if is_over and code not in self._open:
            self._later.see(sighting, is_throw)
            if (resumed_t := self._later.resumed_t) is not None:
                self._writer.add(ev.Warned(code, t=resumed_t))
        elif not is_over:  # Perhaps no longer, after a correction.
            self._later = LaterPlay()
            if warning := self._open.get(code):
                turns = (turn for game in self._writer.match.games for turn in game.turns)
                followed = (turn.t for turn in turns if turn.t is not None and turn.t >= warning.t)
                was_followed = next(followed, sighting.t) < sighting.t
                self._writer.close_warning(code, warning.t if was_followed else sighting.t)


def is_in_game(match: Match) -> bool:
    """With rolls only, the games are not known, so it is so from the first throw to the end."""
    if match.settings.mode is Mode.ROLLS_ONLY:
        return bool(match.throws) and not match.is_over
    return match.on_turn is not None


def _is_followed(match: Match) -> bool:
    return is_in_game(match) and match.settings.mode is not Mode.TAPPED_PLAYS


def last_filmed_t(match: Match) -> float | None:
    """The latest time on the camera's clock that the record tells of."""
    times = [event.t for event in match.events if event.t is not None and not isinstance(event, ev.Warned)]
    times += [each.until or each.t for each in match.warnings if each.code not in OF_A_READING]
    return max(times, default=None)
