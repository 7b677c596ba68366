"""The rules of backgammon, the match record and the follower. No camera, no server.

The names below are the library, which docs/library.md describes. The modules' other names may change.
"""

from referee import events
from referee.audit import check_match
from referee.cube import Player, Win
from referee.disputes import game_worth, may_double
from referee.events import Settings
from referee.fairness import dice_fairness
from referee.files import MatchFileError, export_match, read_match
from referee.house_rules import PRESETS, HouseRules
from referee.ids import Situation, gnubg_id, parse_situation, position_id, xgid
from referee.judge import Fault, judge, judge_result
from referee.match import Match, RefusedError
from referee.notation import NotationError, format_play, parse_play
from referee.plays import Move, Play, legal_plays
from referee.position import Position, Roll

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
