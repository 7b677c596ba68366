"""The rule that each call rests on, and the choices that each preset leaves to the organiser.

Only parts of the federations' books have been read. A book is cited only for what those parts say, and all
else is the organiser's choice. docs/reference/rules.md lists the sources.
"""

from enum import Enum, auto

from referee.messages import Message, joined
from referee.rules.house_rules import CallWindow, HouseRules, IllegalPlays, RuleBook
from referee.rules.play_faults import Fault
from referee.rules.throws import Reason


class Topic(Enum):
    """A rule that is neither a `Fault` in a play nor a `Reason` against a throw."""

    ILLEGAL_PLAY = auto()  # What becomes of one.
    EARLY_ROLL = auto()
    EARLY_DOUBLE = auto()
    DOUBLING = auto()
    DOUBLE_AFTER_THROW = auto()
    NO_CUBE = auto()
    CRAWFORD = auto()
    DEAD_CUBE = auto()
    CONCEDING = auto()


class Leeway(Enum):
    """Why a rule is the organiser's to choose."""

    OPTION = Message("leeway.option", "Options for the organiser")
    SECOND_HAND = Message("leeway.second_hand", "Known only at second hand, so the organiser chooses")
    UNVERIFIED = Message("leeway.unverified", "Not checked against the rule book, so the organiser chooses")
    CUSTOM = Message("leeway.custom", "Customs differ, so agree on these first")


# By the preset's name: the fields of HouseRules on its short form.
CHOICES: dict[str, dict[Leeway, tuple[str, ...]]] = {
    "wbgf": {
        Leeway.OPTION: ("illegal_plays", "baffle_box", "dice_on_checkers"),
        Leeway.SECOND_HAND: ("premature_rolls", "shared_dice", "concede_in_contact", "penalties_decide"),
        Leeway.UNVERIFIED: ("roll_half", "early_doubles_stand", "double_after_throw"),
    },
    "usbgf": {
        Leeway.OPTION: ("baffle_box", "dice_on_checkers", "shared_dice"),
        Leeway.SECOND_HAND: ("premature_rolls", "penalties_decide"),
        Leeway.UNVERIFIED: ("roll_half", "early_doubles_stand", "double_after_throw", "concede_in_contact"),
    },
    "ukbgf": {
        Leeway.SECOND_HAND: ("illegal_plays", "premature_rolls", "penalties_decide"),
        Leeway.UNVERIFIED: (
            *("baffle_box", "roll_half", "dice_on_checkers", "shared_dice"),
            *("early_doubles_stand", "double_after_throw", "concede_in_contact"),
        ),
    },
    "tavla": {Leeway.CUSTOM: ("no_hit_and_run", "no_wasted_pips")},
}

Rule = Topic | Fault | Reason

_OWN_CHECKERS = Message("rule_name.own_checkers", "players move their own checkers, towards home")
_BY_THE_DICE = Message("rule_name.by_the_dice", "each die moves one checker by its number")
_HITTING = Message("rule_name.hitting", "a blot that is landed on goes to the bar")
_TWO_DICE = Message("rule_name.two_dice", "two dice are thrown, and come to rest on the board")
_EARLY_ROLL = Message("rule_name.early_roll", "a roll waits for the end of the opponent's turn")

_RULES_OF_THE_GAME: dict[Rule, Message] = {
    Fault.NO_CHECKER: _OWN_CHECKERS,
    Fault.OPPONENT_MOVED: _OWN_CHECKERS,
    Fault.BACKWARDS: _OWN_CHECKERS,
    Fault.WRONG_DISTANCE: _BY_THE_DICE,
    Fault.TOO_MANY_MOVES: _BY_THE_DICE,
    Fault.BAR_FIRST: Message("rule_name.bar_first", "checkers on the bar enter first"),
    Fault.BLOCKED: Message("rule_name.blocked", "two checkers close a point"),
    Fault.BEAR_OFF_TOO_EARLY: Message("rule_name.all_home", "bearing off needs every checker home"),
    Fault.BEAR_OFF_FROM_LOWER_POINT: Message(
        "rule_name.highest_point", "a larger number bears off from the highest point"
    ),
    Fault.HIT_NOT_LIFTED: _HITTING,
    Fault.FALSE_HIT: _HITTING,
    Fault.DIE_UNPLAYED: Message("rule_name.whole_roll", "as much of a roll as possible is played"),
    Fault.LARGER_DIE_UNPLAYED: Message(
        "rule_name.larger_die", "if only one number can be played, it is the larger"
    ),
    Reason.OFF_BOARD: _TWO_DICE,
    Reason.ONE_DIE: _TWO_DICE,
    Reason.EXTRA_DICE: _TWO_DICE,
    Reason.COCKED: Message("rule_name.flat", "both dice lie flat"),
    Topic.DOUBLING: Message(
        "rule_name.doubling", "a player doubles before rolling, unless the opponent owns the cube"
    ),
}
_AGREED_RULES: dict[Rule, Message] = {
    Fault.HIT_AND_RUN: Message("rule_name.hit_and_run", "no hit-and-run in the home board"),
    Fault.WASTED_PIPS: Message("rule_name.wasted_pips", "no wasting pips in bearing off"),
    Reason.ON_CHECKER: Message("rule_name.on_checker", "a die on a checker does not count"),
    Reason.SPLIT: Message("rule_name.one_half", "both dice stay in one half"),
    Reason.WRONG_SIDE: Message("rule_name.own_half", "each player throws into their own half"),
    Reason.PREMATURE: _EARLY_ROLL,
    Topic.EARLY_ROLL: _EARLY_ROLL,
    Topic.EARLY_DOUBLE: Message("rule_name.early_double", "a double made too early stands"),
    Topic.DOUBLE_AFTER_THROW: Message("rule_name.double_after_throw", "no double after a throw"),
    Topic.NO_CUBE: Message("rule_name.no_cube", "no doubling cube"),
    Topic.CRAWFORD: Message("rule_name.crawford", "the Crawford rule"),
    Topic.DEAD_CUBE: Message("rule_name.dead_cube", "a dead cube is not turned"),
    Topic.CONCEDING: Message("rule_name.conceding", "a game is played out while there is contact"),
}
_POLICIES = {
    IllegalPlays.REPLAY: Message("rule_name.legal_moves", "Legal Moves, so the play is made again"),
    IllegalPlays.CONDONE: Message(
        "rule_name.responsible_moves", "Responsible Moves, so the opponent says whether the play stands"
    ),
}
_CONDONE = Message("rule_name.condone", "the opponent says whether the play stands")
_CUBE_TOPICS = {
    "cube.not_in_use": Topic.NO_CUBE,
    "cube.crawford_game": Topic.CRAWFORD,
    "cube.dead": Topic.DEAD_CUBE,
    "case.already_thrown": Topic.DOUBLE_AFTER_THROW,
}


def rule_behind(rule: Rule, rules: HouseRules) -> Message:
    """A sentence that names a rule, and says where it comes from in a match under `rules`."""
    source = _source(rule, rules)
    if rule is Topic.ILLEGAL_PLAY:
        is_plain = rules.book is RuleBook.NONE and rules.illegal_plays is IllegalPlays.CONDONE
        policy = _CONDONE if is_plain else _POLICIES[rules.illegal_plays]
        return Message("rule_name.remedy", "Remedy: {policy} ({source}).", policy=policy, source=source)
    name = (_RULES_OF_THE_GAME | _AGREED_RULES)[rule]
    return Message("rule_name.cited", "Rule: {name} ({source}).", name=name, source=source)


def rules_behind_play(fault: Fault, rules: HouseRules) -> Message:
    """The rule that a play breaks, and the one that says what becomes of it."""
    return joined(rule_behind(fault, rules), rule_behind(Topic.ILLEGAL_PLAY, rules))


def rule_behind_double(answer: Message, rules: HouseRules) -> Message:
    """The rule behind an answer to "may I double?"."""
    return rule_behind(_CUBE_TOPICS.get(answer.code, Topic.DOUBLING), rules)


def _source(rule: Rule, rules: HouseRules) -> Message:
    if cited := _citation(rule, rules):
        return cited
    if rule in _RULES_OF_THE_GAME:
        return Message("source.game", "rules of the game")
    if rule is Topic.DEAD_CUBE:
        return Message("source.practice", "usual in match play")
    if rules.book is RuleBook.NONE:
        return Message("source.house", "house rule")
    return Message("source.organiser", "the organiser's choice")


def _citation(rule: Rule, rules: HouseRules) -> Message | None:
    """The part of the match's own book that was read, and that says so."""
    is_usual_policy = rule is Topic.ILLEGAL_PLAY and rules.call_window is CallWindow.UNTIL_ROLL
    if rules.book is RuleBook.WBGF and is_usual_policy:
        return Message("source.wbgf_policies", "the event's policy under WBGF Tournament Rules 2.1, §1.1")
    if rules.book is RuleBook.USBGF and is_usual_policy and rules.illegal_plays is IllegalPlays.REPLAY:
        return Message("source.usbgf_legal_moves", "USBGF Legal Moves policy of 2014")
    if rules.book is RuleBook.USBGF and rule in (Reason.COCKED, Reason.SPLIT):
        return Message("source.usbgf_valid_rolls", "USBGF Valid Rolls rule of 2017")
    return None
