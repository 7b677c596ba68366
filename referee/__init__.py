"""The rules of backgammon, the match record and the follower. No camera, no server.

The names below are the library, which docs/reference/library.md describes. All other names may change.
"""

from referee import events
from referee.events import Doubt, Mode, Settings, WarningCode
from referee.formats import MatchFileError, export_match, read_match
from referee.formats.ids import gnubg_id, parse_situation, position_id, xgid
from referee.messages import Message, Text
from referee.record.fold.clock import Clock, ClockSpan
from referee.record.games import (
    Ending,
    Flag,
    FlagKind,
    Game,
    LoggedDecision,
    LoggedThrow,
    Origin,
    Phase,
    Result,
    Stage,
    Turn,
    TurnKind,
)
from referee.record.gaps import Filling, gap_fillings
from referee.record.match import Call, Match, Question, RefusedError, Step
from referee.record.match_state import Summons
from referee.record.reach import edit_reach
from referee.record.reports.audit import Problem, check_match
from referee.record.reports.fairness import DiceSample, Fairness, Finding, dice_fairness
from referee.record.reports.identity import match_key, player_key
from referee.record.trust import Trust, trust_of
from referee.record.warnings import RecordWarning
from referee.rules.cube import Cube, CubeRuling, Player, Stakes, Win, Worth
from referee.rules.disputes import GameWorth, game_worth, may_double
from referee.rules.house_rules import (
    PRESETS,
    BaffleBox,
    CallWindow,
    HouseRules,
    IllegalPlays,
    PrematureRolls,
    RollHalf,
    RuleBook,
)
from referee.rules.judge import Fault, Ruling, judge, judge_result
from referee.rules.notation import NotationError, format_play, parse_play
from referee.rules.plays import Move, Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.situation import Situation
from referee.rules.throws import Reason, Verdict
from referee.rules.time_control import TimeControl

__all__ = [
    "PRESETS",
    "BaffleBox",
    "Call",
    "CallWindow",
    "Clock",
    "ClockSpan",
    "Cube",
    "CubeRuling",
    "DiceSample",
    "Doubt",
    "Ending",
    "Fairness",
    "Fault",
    "Filling",
    "Finding",
    "Flag",
    "FlagKind",
    "Game",
    "GameWorth",
    "HouseRules",
    "IllegalPlays",
    "LoggedDecision",
    "LoggedThrow",
    "Match",
    "MatchFileError",
    "Message",
    "Mode",
    "Move",
    "NotationError",
    "Origin",
    "Phase",
    "Play",
    "Player",
    "Position",
    "PrematureRolls",
    "Problem",
    "Question",
    "Reason",
    "RecordWarning",
    "RefusedError",
    "Result",
    "Roll",
    "RollHalf",
    "RuleBook",
    "Ruling",
    "Settings",
    "Situation",
    "Stage",
    "Stakes",
    "Step",
    "Summons",
    "Text",
    "TimeControl",
    "Trust",
    "Turn",
    "TurnKind",
    "Verdict",
    "WarningCode",
    "Win",
    "Worth",
    "check_match",
    "dice_fairness",
    "edit_reach",
    "events",
    "export_match",
    "format_play",
    "game_worth",
    "gap_fillings",
    "gnubg_id",
    "judge",
    "judge_result",
    "legal_plays",
    "match_key",
    "may_double",
    "parse_play",
    "parse_situation",
    "player_key",
    "position_id",
    "read_match",
    "trust_of",
    "xgid",
]
