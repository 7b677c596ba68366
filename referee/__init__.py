"""The rules of backgammon, the match record and the follower. No camera, no server.

The names below are the library, which docs/library.md describes. The modules' other names may change.
"""

from referee import events
from referee.formats import MatchFileError, export_match, read_match
from referee.formats.ids import gnubg_id, parse_situation, position_id, xgid
from referee.record.audit import check_match
from referee.record.events import Settings
from referee.record.fairness import dice_fairness
from referee.record.match import Match, RefusedError
from referee.rules.cube import Player, Win
from referee.rules.disputes import game_worth, may_double
from referee.rules.house_rules import PRESETS, HouseRules
from referee.rules.judge import Fault, judge, judge_result
from referee.rules.notation import NotationError, format_play, parse_play
from referee.rules.plays import Move, Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.situation import Situation

__all__ = [
    "PRESETS",
    "Fault",
    "HouseRules",
    "Match",
    "MatchFileError",
    "Move",
    "NotationError",
    "Play",
    "Player",
    "Position",
    "RefusedError",
    "Roll",
    "Settings",
    "Situation",
    "Win",
    "check_match",
    "dice_fairness",
    "events",
    "export_match",
    "format_play",
    "game_worth",
    "gnubg_id",
    "judge",
    "judge_result",
    "legal_plays",
    "may_double",
    "parse_play",
    "parse_situation",
    "position_id",
    "read_match",
    "xgid",
]
