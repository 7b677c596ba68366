"""A person vouching for one turn, or for the whole record. Each gives one event."""

from collections.abc import Mapping

from referee import events as ev
from referee.messages import Message
from referee.record.games import Game, Turn, place_of
from referee.record.match_state import MatchState
from referee.record.reach import flagged_turns
from referee.record.refusals import NothingToChangeError
from referee.record.trust import Trust, trust_of
from referee.record.words import Names, turn_in_words
from referee.rules import checks

# What a check may state, each with its tag in `Settings.tags` and in match files.
CHECK_TAGS = {
    "date": "EventDate",
    "event": "Event",
    "round": "Round",
    "site": "Site",
    "transcriber": "Transcriber",
}
MAX_TAG = 200


def confirmation(match: MatchState, turn: Turn) -> ev.Confirmed:
    number, index = place_of(match.games, turn)
    now = match.games[number].turns[index]
    if now.outline != turn.outline:
        raise NothingToChangeError(Message("confirm.changed", "That turn has changed. Look at it again."))
    return confirmation_of(now, match.games[number], match.settings.names, now.name in flagged_turns(match))


def confirmation_of(turn: Turn, game: Game, names: Names, is_unfit: bool) -> ev.Confirmed:
    what = Message(
        "step.confirmed_turn",
        "confirming {turn} in game {game}",
        turn=turn_in_words(turn, names),
        game=game.number,
    )
    return ev.Confirmed(turn.name, turn.ids, turn.outline, is_unfit, what.text)


def check(match: MatchState, score: tuple[int, int], tags: Mapping[str, str]) -> ev.Checked:
    score, stated = checks.score(score), _file_tags(tags)
    if cause := obstacle(match, trust_of(match)):
        raise NothingToChangeError(cause)
    if not scores_agree(match, score):
        theirs, ours = ("{}-{}".format(*each) for each in (score, match.score))
        raise NothingToChangeError(
            Message(
                "check.scores_differ",
                "The players' score is {theirs}, but the record's is {ours}.",
                theirs=theirs,
                ours=ours,
            )
        )
    return ev.Checked(score, stated)


def scores_agree(match: MatchState, score: tuple[int, int]) -> bool:
    """Whether this is the record's score. Points past the match's length may be written or not."""
    most = match.settings.length or max(*score, *match.score)
    return [min(points, most) for points in score] == [min(points, most) for points in match.score]


def obstacle(match: MatchState, trust: Trust) -> Message | None:
    """Why the match cannot be marked as checked yet, whatever the players' score."""
    if match.is_hushed:
        return Message("check.silent", "A silent match can be checked once it is over.")
    if trust.is_unread:
        return Message("check.unread", "Part of the footage has not been read.")
    if trust.doubts:
        return Message.counted(
            "check.doubts",
            "{count} turn is still in doubt: confirm it or correct it.",
            "{count} turns are still in doubt: confirm or correct each.",
            count=len(trust.doubts),
        )
    if trust.questions:
        return Message.counted(
            "check.questions",
            "{count} question is still open.",
            "{count} questions are still open.",
            count=trust.questions,
        )
    return None


def _file_tags(tags: Mapping[str, str]) -> dict[str, str]:
    stated = {}
    for name, value in tags.items():
        if name not in CHECK_TAGS and name not in CHECK_TAGS.values():
            raise NothingToChangeError(
                Message(
                    "check.unknown_tag",
                    "A check takes {known:and}, not {given}.",
                    known=tuple(CHECK_TAGS),
                    given=repr(name),
                )
            )
        if not isinstance(value, str) or len(value) > MAX_TAG:
            raise NothingToChangeError(
                Message("check.long_tag", "Each detail is text of at most {most} characters.", most=MAX_TAG)
            )
        stated[CHECK_TAGS.get(name, name)] = value.strip()
    if date := stated.get("EventDate"):
        stated["EventDate"] = date.replace("-", ".") if date.replace("-", "").isdigit() else date
    return stated
