"""A case as the ruling page shows it, and the ruling on it."""

from msgspec.structs import asdict

from referee.formats.ids import gnubg_id, xgid
from referee.record.match import Match
from referee.rules.books import rule_behind_double, rules_behind_play
from referee.rules.cube import CubeRuling, Player
from referee.rules.disputes import ALREADY_THROWN, game_worth, may_double
from referee.rules.house_rules import HouseRules, RuleBook
from referee.rules.judge import judge
from referee.rules.notation import format_play
from referee.rules.plays import Play, legal_plays
from referee.rules.situation import Situation
from web.api.ruling import CaseJson, DoubleRulingJson, PageCaseJson, PlayRulingJson, RulingJson
from web.views.board import checkers_json, layouts_json, look_json


def case_json(situation: Situation, rules: HouseRules, play: Play | None = None) -> CaseJson:
    player = Player(situation.turn)
    return CaseJson(
        checkers=checkers_json(situation.position, player),
        player=player,
        dice=str(situation.roll or ""),
        play=format_play(play) if play else "",
        length=situation.match_length,
        score=situation.score,
        cube=situation.cube,
        owner=None if situation.cube_owner is None else Player(situation.cube_owner),
        crawford=situation.crawford,
        doubled=situation.doubled,
        cube_limit=situation.cube_limit,
        rules=rules,
    )


def page_case_json(match: Match, situation: Situation, play: Play | None) -> PageCaseJson:
    case = case_json(situation, match.settings.rules, play)
    return PageCaseJson(
        **asdict(case), names=match.settings.names, look=look_json(match), layouts=layouts_json()
    )


def ruling_json(situation: Situation, rules: HouseRules, play: Play | None, is_thrown: bool) -> RulingJson:
    double = may_double(situation, rules)
    is_let_off = rules.double_after_throw and rules.book is not RuleBook.NONE  # By the organiser's choice.
    if double.allowed and is_thrown and not is_let_off:
        double = CubeRuling(False, ALREADY_THROWN)
    ruling = RulingJson(
        double=DoubleRulingJson(double.allowed, double.message, rule_behind_double(double.message, rules)),
        worth=game_worth(situation, rules).message,
        ids=(xgid(situation), gnubg_id(situation)) if rules.aids else (),
    )
    if situation.roll and rules.aids:
        ruling.plays = list(map(format_play, legal_plays(situation.position, situation.roll, rules).values()))
    if situation.roll and play is not None:
        judged = judge(situation.position, situation.roll, play, rules)
        rests_on = rules_behind_play(judged.fault, rules) if judged.fault else None
        ruling.play = PlayRulingJson(judged.legal, judged.message, rests_on)
    return ruling
