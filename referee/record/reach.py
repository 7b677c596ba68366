"""What an edit does beyond the turn that it names, so that the players can be told first."""

from referee import events as ev
from referee.messages import Message
from referee.record.fold.turns import GAME_OVER
from referee.record.games import Flag, Game, Turn, TurnKind
from referee.record.match_state import MatchState
from referee.record.words import Names, listed, result_in_words, turn_in_words, uncounted_games


def edit_reach(match: MatchState, edited: MatchState) -> list[str]:
    """A sentence for each way in which `edited`, one edit or undo on from `match`, differs elsewhere."""
    return [str(message) for message in reach_messages(match, edited)]


def reach_messages(match: MatchState, edited: MatchState) -> list[Message]:
    """The messages of `edit_reach`."""
    if len(edited.events) == len(match.events):
        return []
    event, names = edited.events[-1], edited.settings.names
    subject = event.subject if isinstance(event, ev.Corrected) else ""
    old, new = _turns(match), _turns(edited)
    others = [name for name in old if name != subject]
    messages = []
    # A roll made early changes its name when a turn is put in before it, and a filled gap is no loss.
    fresh = {(turn.player, turn.roll, turn.play) for name, turn in new.items() if name not in old}
    gone = [old[name] for name in others if name not in new and old[name].kind is not TurnKind.GAP]
    gone = [turn for turn in gone if not turn.roll or (turn.player, turn.roll, turn.play) not in fresh]
    if gone and subject:
        messages.append(
            Message("reach.also_removes", "This also removes {turns}.", turns=_in_words(gone, names))
        )
    elif gone:
        messages.append(Message("reach.removes", "This removes {turns}.", turns=_in_words(gone, names)))
    if moved := [old[name] for name in others if name in new and new[name].player is not old[name].player]:
        turns = _in_words(moved, names)
        messages.append(
            Message("reach.changes_sides", "This also gives {turns} to the other player.", turns=turns)
        )
    unfit = _unfit(edited) - _unfit(match)
    if misfits := [
        turn for name, turn in new.items() if name in unfit and name in old and turn.edit != len(match.events)
    ]:
        messages.append(_no_longer_fit(misfits, names))
    messages += _results(match, edited, subject)
    if (closed := len(match.questions) - len(edited.questions)) > 1:
        messages.append(
            Message("reach.closes_questions", "This closes {count} open questions.", count=closed)
        )
    return messages


def flagged_turns(match: MatchState) -> dict[str, list[Flag]]:
    """The flags of each turn that does not fit, by its name."""
    flags: dict[str, list[Flag]] = {}
    for flag in match.flags:
        for game in match.games[flag.game - 1 : flag.game]:
            for turn in game.turns[flag.turn - 1 : flag.turn]:
                if flag.id in (turn.id, turn.play_id) and not flag.is_stray:
                    is_over = flag.message == GAME_OVER  # One notice stands for all the later turns.
                    for each in game.turns[flag.turn - 1 :] if is_over else (turn,):
                        flags.setdefault(each.name, []).append(flag)
    return flags


def _unfit(match: MatchState) -> set[str]:
    return flagged_turns(match).keys() | {name for name, turn in _turns(match).items() if turn.illegal}


def _turns(match: MatchState) -> dict[str, Turn]:
    turns = (turn for game in match.games for turn in game.turns)
    return {turn.name: turn for turn in turns if turn.kind is not TurnKind.CLOSED_OUT}


def _in_words(turns: list[Turn], names: Names) -> Message:
    return listed([turn_in_words(turn, names) for turn in turns])


def _no_longer_fit(misfits: list[Turn], names: Names) -> Message:
    turns = _in_words(misfits, names)
    if misfits[0].kind in (
        TurnKind.GAP,
        TurnKind.SET_UP,
    ):  # Other turns begin with a name, which stays as typed.
        turns = Message("reach.capitalised", "{turns:cap}", turns=turns)
    return Message.counted(
        "reach.misfits",
        "{turns} will no longer fit. It stays on record, marked.",
        "{turns} will no longer fit. They stay on record, marked.",
        count=len(misfits),
        turns=turns,
    )


def _results(match: MatchState, edited: MatchState, subject: str) -> list[Message]:
    names, messages = edited.settings.names, []
    if len(edited.games) < len(match.games):
        messages.append(Message("reach.one_game_fewer", "The match will have one game fewer."))
    else:
        for old, new in zip(match.games, edited.games, strict=False):
            if _outcome(old) != _outcome(new) and new.edit != len(match.events):
                messages.append(_new_outcome(new, names))
            elif old.stakes.crawford != new.stakes.crawford:
                messages.append(_new_crawford(new))
    if (uncounted := _uncounted(edited)) > _uncounted(match):
        messages.append(uncounted_games(uncounted))
    if edited.score != match.score and (messages or not subject.startswith("result")):
        now, was = ("{}-{}".format(*each.score) for each in (edited, match))
        messages.append(Message("reach.score", "The score becomes {now}, and was {was}.", now=now, was=was))
    if edited.winner is None and match.winner is not None:
        messages.append(Message("reach.not_won", "The match is no longer won."))
    elif edited.winner is not None and edited.winner is not match.winner:
        messages.append(Message("reach.won", "{player} wins the match.", player=names[edited.winner]))
    return messages


def _uncounted(match: MatchState) -> int:
    return sum(not game.counts for game in match.games)


def _new_outcome(game: Game, names: Names) -> Message:
    if game.end_id is None:
        return Message("reach.reopened", "Game {game} is in progress again.", game=game.number)
    result = result_in_words(game, names)
    return Message("reach.result", "Game {game} becomes: {result}.", game=game.number, result=result)


def _new_crawford(game: Game) -> Message:
    if game.stakes.crawford:
        return Message("reach.crawford", "Game {game} becomes the Crawford game.", game=game.number)
    return Message("reach.not_crawford", "Game {game} is no longer the Crawford game.", game=game.number)


def _outcome(game: Game) -> object:
    return game.end_id is None, game.result and (game.result.winner, game.result.points)
