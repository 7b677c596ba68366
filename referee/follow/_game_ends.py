"""The starting position, and games that end short of the last checker."""

from referee.follow._board import Fit, Reading, best_layout, on_board
from referee.follow._sheet import Sheet
from referee.follow.layout import Layout
from referee.record import events as ev
from referee.record.games import Game, TurnKind
from referee.rules.cube import Player, Win
from referee.rules.position import BAR, CHECKERS, OFF, Position, rearmost

_START = Position.start()
_NEAR_START = 35.0  # The misfit of six points. Any other layout of the starting position is over 50 away.
_PLAINLY = 4.5  # The misfit of one point that is read with confidence.
_CLEAR_LEAD = 1.25  # In a race, the ratio of pip counts at which it is plain who resigned.


def start_layout(reading: Reading) -> Layout | None:
    """The layout of the starting position, if the checkers stand in it or nearly."""
    cost, layout = best_layout(reading, _START)
    return layout if cost < _NEAR_START and sum(on_board(reading)) > 20 else None


def is_set_up(reading: Reading) -> bool:
    """Whether the checkers stand in the starting position, one misreading apart."""
    return best_layout(reading, _START)[0] < 2 * _PLAINLY


def wrong_set_up(sheet: Sheet, reading: Reading) -> str | None:
    """What is wrong with the starting position, once all or all but one of the checkers are down."""
    faults = Fit(reading, sheet.layout, Player.LIGHT).misfits(_START, _PLAINLY)
    if not faults or sum(on_board(reading)) < 2 * CHECKERS - 1:
        return None
    parts = []
    for point, due, read in faults:
        owner = Player.DARK if point > BAR or (due or read) < 0 else Player.LIGHT
        where = "bar" if point >= BAR else f"{BAR - point if owner else point} point"
        has = abs(read) if due * read >= 0 else "the other colour"
        parts.append(f"{sheet.name(owner)}'s {where} has {has} and should have {abs(due) or 'none'}")
    return f"Check the set-up: {'; '.join(parts)}."


def is_set_up_again(sheet: Sheet, reading: Reading, game: Game) -> bool:
    """Whether a game that is under way has given way to the starting position."""
    if (
        len(game.turns) <= 2
        and all(turn.kind is TurnKind.PLAY for turn in game.turns)
        and (len(game.turns) < 2 or sheet.match.roll)
    ):
        return False  # The opening play is being made again.
    cost, _ = best_layout(reading, _START)
    as_recorded = Fit(reading, sheet.layout, Player.LIGHT).cost(sheet.match.seen_by(Player.LIGHT))
    return cost < _NEAR_START and as_recorded > 2 * cost + 2 * _PLAINLY


def is_swept(sheet: Sheet, reading: Reading, at_the_end: bool) -> bool:
    """Whether both sides' checkers have been put away or, when the footage ends, pushed about."""
    position = sheet.match.seen_by(Player.LIGHT)
    if at_the_end and len(Fit(reading, sheet.layout, Player.LIGHT).misfits(position, _PLAINLY)) > 9:
        return True
    if None in reading:  # Late in a game, one hand hides every checker.
        return False
    sides = (position.mover, position.opponent)
    return all(3 * seen <= CHECKERS - side[OFF] for seen, side in zip(on_board(reading), sides, strict=True))


def end_game(sheet: Sheet) -> None:
    """Record a pass that was seen; otherwise record the best guess, if there is one, and ask."""
    match = sheet.match
    if match.game is None or match.on_turn is None:
        return
    if match.offer:
        sheet.add(ev.Passed(match.offer.player.other))
        return
    last = match.game.turns[-1]
    if last.kind is TurnKind.TAKE and last.t is not None:  # The cube was only being put away.
        event_id, passed = last.id, ev.Passed(last.player, t=last.t)
        sheet.replace(event_id, passed)
        resigned = (
            ev.Choice(
                f"{sheet.name(last.player)} took, then {sheet.name(loser)} resigned", {event_id: (*took, end)}
            )
            for took in [match.standing(event_id)]
            for loser, end in ((player, ev.Resigned(player, t=sheet.t)) for player in Player)
        )
        sheet.ask(
            event_id, "Was the double passed?", ev.Choice(f"{sheet.name(last.player)} passed"), *resigned
        )
        return
    event_id = sheet.add(_resignation(match.seen_by(Player.LIGHT)) or ev.Ended(None))
    choices = []
    for winner in Player:
        position = match.seen_by(winner)
        wins = [Win.SINGLE] if position.opponent[OFF] else list(Win)
        for points, win in {match.stakes.worth(win).points: win for win in reversed(wins)}.items():
            label = f"{sheet.name(winner)} won {points}" + (f" ({win.name.lower()})" if win > 1 else "")
            choices.append((win, ev.Choice(label, {event_id: (ev.Resigned(winner.other, win, t=sheet.t),)})))
    ordered = (choice for _, choice in sorted(choices, key=lambda pair: pair[0]))
    sheet.ask(
        event_id, f"Game {match.game.number} ended before the last checker. Who won, and what?", *ordered
    )


def _resignation(position: Position) -> ev.Resigned | None:
    """Who gave up a race that was as good as lost, seen from Light, and for how much."""
    light, dark = position.pips
    if position.has_contact or max(light, dark) < _CLEAR_LEAD * min(light, dark):
        return None
    loser, ahead = (Player.DARK, position) if light < dark else (Player.LIGHT, position.swapped())
    # The loser saves the gammon by crossing every quarter to home and bearing one off, two steps a turn.
    crossings = 1 + sum(count * ((point - 1) // 6) for point, count in enumerate(ahead.opponent) if point)
    gammoned = not ahead.opponent[OFF] and crossings > CHECKERS - ahead.mover[OFF] + 2
    trapped = rearmost(ahead.opponent) > 18 and ahead.mover[OFF] >= CHECKERS - 2
    return ev.Resigned(loser, Win.SINGLE if not gammoned else Win.BACKGAMMON if trapped else Win.GAMMON)
