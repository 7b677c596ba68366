"""Warnings as they stand in a record, and their words."""

from dataclasses import dataclass

from referee.events import WarningCode
from referee.messages import Message

_OTHER_GAMES = {
    "nardi": Message("other_game.nardi", "long nardi or fevga"),
    "plakoto": Message("other_game.plakoto", "plakoto"),
}


@dataclass(frozen=True, slots=True)
class RecordWarning:
    """A span of the match's time that may not be on record as it was played."""

    id: int  # Of its first event.
    code: WarningCode
    t: float
    until: float | None  # None while it lasts.
    about: str = ""

    def overlaps(self, first_t: float, last_t: float) -> bool:
        return self.t <= last_t and (self.until is None or first_t < self.until)

    @property
    def message(self) -> Message:
        match self.code:
            case WarningCode.NOT_READ:
                return Message("warning.not_read", "This part of the footage has not been read.")
            case WarningCode.DAMAGED:
                return Message("warning.damaged", "{about} is cut short or damaged.", about=self.about)
            case WarningCode.NO_PICTURE:
                return Message("warning.no_picture", "There was no picture.")
            case WarningCode.FELL_BEHIND:
                return Message("warning.fell_behind", "The computer could not keep up, and missed pictures.")
            case WarningCode.OUT_OF_VIEW:
                return Message("warning.out_of_view", "The board was out of view.")
            case WarningCode.CUT_OFF:
                return Message("warning.cut_off", "Part of the board was cut off.")
            case WarningCode.CAMERA_MOVED:
                return Message("warning.camera_moved", "The camera was moving, or the light flickering.")
            case WarningCode.GLARE:
                return Message("warning.glare", "Glare hid part of the board.")
            case WarningCode.TOO_DARK:
                return Message("warning.too_dark", "The picture was too dark.")
            case WarningCode.TOO_SMALL:
                return Message("warning.too_small", "The dice were too small to read well.")
            case WarningCode.POINTS_UNCLEAR:
                return Message("warning.points_unclear", "The points could not be told apart.")
            case WarningCode.TIME_LAPSE if self.about:
                return Message(
                    "warning.time_lapse_speed",
                    "The footage was read as a time-lapse, at {speed} times the speed.",
                    speed=self.about,
                )
            case WarningCode.TIME_LAPSE:
                return Message("warning.time_lapse", "The footage was read as a time-lapse.")
            case WarningCode.OTHER_GAME:
                return Message(
                    "warning.other_game",
                    "The set-up is that of {about}, not of backgammon.",
                    about=_OTHER_GAMES.get(self.about, self.about),
                )
            case WarningCode.AFTER_THE_MATCH:
                return Message("warning.after_the_match", "Play went on after the match was won.")
            case WarningCode.BOARD_DIFFERS:
                return Message("warning.board_differs", "The board was not as the record has it.")
