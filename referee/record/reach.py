"""What an edit does beyond the turn that it names, so that the players can be told first."""

from referee import events as ev
from referee.record.games import Flag, Game, Turn, TurnKind
from referee.record.match import Match
from referee.record.words import Names, listed, result_in_words, turn_in_words


def edit_reach(match: Match, edited: Match) -> list[str]:
    """A sentence for each way in which `edited`, one edit or undo on from `match`, differs elsewhere."""
    event, names = edited.events[-1], edited.settings.names
    subject = event.subject if isinstance(event, ev.Corrected) else ""
    old, new = _turns(match), _turns(edited)
    others = [name for name in old if name != subject]
    sentences = []
    # A roll made early changes its name when a turn is put in before it, and a filled gap is no loss.
    fresh = {(turn.player, turn.roll, turn.play) for name, turn in new.items() if name not in old}
    gone = [old[name] for name in others if name not in new and old[name].kind is not TurnKind.GAP]
    gone = [turn for turn in gone if not turn.roll or (turn.player, turn.roll, turn.play) not in fresh]
    if gone:
        sentences.append(f"This {'also ' * bool(subject)}removes {_in_words(gone, names)}.")
    if moved := [old[name] for name in others if name in new and new[name].player is not old[name].player]:
        sentences.append(f"This also gives {_in_words(moved, names)} to the other player.")
    unfit = _unfit(edited) - _unfit(match)
    if misfits := [
        turn for name, turn in new.items() if name in unfit and name in old and turn.edit != len(match.events)
    ]:
        marked = "It stays" if len(misfits) == 1 else "They stay"
        sentences.append(f"{_in_words(misfits, names)} will no longer fit. {marked} on record, marked.")
    sentences += _results(match, edited, subject)
    if len(edited.questions) < len(match.questions) - 1:
        sentences.append(f"This closes {len(match.questions) - len(edited.questions)} open questions.")
    return [
        sentence[0].upper() + sentence[1:] if sentence.startswith("the ") else sentence
        for sentence in sentences
    ]


def flagged_turns(match: Match) -> dict[str, list[Flag]]:
    """The flags of each turn that does not fit, by its name."""
    flags: dict[str, list[Flag]] = {}
    for flag in match.flags:
        for game in match.games[flag.game - 1 : flag.game]:
            for turn in game.turns[flag.turn - 1 : flag.turn]:
                if flag.id in (turn.id, turn.play_id) and not flag.is_stray:
                    flags.setdefault(turn.name, []).append(flag)
    return flags


def _unfit(match: Match) -> set[str]:
    return flagged_turns(match).keys() | {name for name, turn in _turns(match).items() if turn.illegal}


def _turns(match: Match) -> dict[str, Turn]:
    turns = (turn for game in match.games for turn in game.turns)
    return {turn.name: turn for turn in turns if turn.kind is not TurnKind.CLOSED_OUT}


def _in_words(turns: list[Turn], names: Names) -> str:
    return listed([turn_in_words(turn, names) for turn in turns])


def _results(match: Match, edited: Match, subject: str) -> list[str]:
    names, sentences = edited.settings.names, []
    if len(edited.games) < len(match.games):
        sentences.append("The match will have one game fewer.")
    else:
        for old, new in zip(match.games, edited.games, strict=False):
            if _outcome(old) != _outcome(new) and new.edit != len(match.events):
                now = (
                    "is in progress again"
                    if new.end_id is None
                    else f"becomes: {result_in_words(new, names)}"
                )
                sentences.append(f"Game {new.number} {now}.")
            elif old.stakes.crawford != new.stakes.crawford:
                now = "becomes" if new.stakes.crawford else "is no longer"
                sentences.append(f"Game {new.number} {now} the Crawford game.")
    if edited.score != match.score and (sentences or not subject.startswith("result")):
        sentences.append("The score becomes {}-{}, and was {}-{}.".format(*edited.score, *match.score))
    if edited.winner is not match.winner:
        winner = edited.winner
        sentences.append(
            "The match is no longer won." if winner is None else f"{names[winner]} wins the match."
        )
    return sentences


def _outcome(game: Game) -> object:
    return game.end_id is None, game.result and (game.result.winner, game.result.points)
