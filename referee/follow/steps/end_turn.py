"""A turn in hand goes on, or ends: with a legal play, an illegal one, or its dice thrown again."""

from collections.abc import Iterator
from math import exp, log

from referee import events as ev
from referee.board.counts import BARS, SIGNS, goes_backwards, in_play, is_over, position_of, stragglers
from referee.follow import ways
from referee.follow.model.history import Steps, Weakness, step
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.points import FLICKER, OneSideFit, PointFit
from referee.follow.model.stages import DiceAre, IllegalPlay, Offered, Opening, Playing, Waiting, Won
from referee.follow.observe.dice import ANY_ROLL, RollCosts
from referee.follow.observe.moments import Moment
from referee.follow.steps import plays
from referee.follow.steps.cube import after_a_turn
from referee.follow.steps.gaps import lose_track, track
from referee.follow.steps.throw import call_on, call_step, early_call, roll_step, ruling_on, with_dice
from referee.rules.position import CHECKERS
from referee.rules.throws import Verdict

_TRIED = 1.4  # For each point that the mover changes, while anything may yet be tried.
_OVERPLAYED = 3.0  # For each checker more than the roll can move.
_AT_A_GLANCE = 3.5  # The most for a roll that is tried where there is only a faint sign of an end.
_JUST_SO = 5.0  # The most for a play that is found in passing, with no rest.
_ANY_PLAY = 6.0  # About what a roll and play cost if the dice were not seen.
_FITS = 0.5  # No illegal play is looked for beside a legal one whose view costs less.
_HALF_THE_BOARD, _MANY = 13, 3  # Places.

_ENDS = (ways.AtEnd, ways.AtHiddenEnd)

Sign = type[ways.AtRest | ways.AtLift | ways.AtFirstDice | ways.AtEnd | ways.AtHiddenEnd]


class TurnInHand:
    """One hypothesis in mid-turn, at one moment."""

    def __init__(self, old: Hypothesis, stage: Playing, moment: Moment, context: Context) -> None:
        self._old, self._stage, self._moment, self._context = old, stage, moment, context
        view = moment.view(old.setting.layout)
        if moment.has_left(stage.lying) and stage.dice_are is not DiceAre.LONG_GONE:
            view = view._replace(hidden=view.unseen)  # A play is made before its dice are lifted.
        self._fit = fit = PointFit(old.setting.board, old.errors, view, context.costs)
        sign, read, board, bar = SIGNS[stage.player], fit.view.read, fit.board, BARS[stage.player.other]
        within_reach = (place for place in fit.differing if place == bar or board[place] * sign >= -1)
        self._tried = [place for place in within_reach if not fit.is_known(place)]
        self._own = [p for p in self._tried if (board[p] - read[p] if p == bar else read[p]) * sign >= 0]
        others = (place for place in fit.view.changed if place not in self._own and not fit.is_known(place))
        self._is_answered = any(abs(read[place]) != abs(board[place]) for place in others)
        self._sign = self._sign_of_an_end()

    def going_on(self) -> Hypothesis:
        old, stage, fit, moment = self._old, self._stage, self._fit, self._moment
        cost, errors = fit.stay(self._tried)
        undone = 0 if moment.blind else sum(map(fit.is_known, fit.view.changed))
        look = sum([_TRIED if p in self._own else max(fit.misfit(p), FLICKER) for p in self._tried])
        look += self._overplayed()
        if moment.has_left(stage.lying) and stage.dice_are is not DiceAre.LONG_GONE:
            stage = stage._replace(dice_are=DiceAre.LONG_GONE if moment.rest else DiceAre.LIFTED)
        # What is in view is then not the play: it has to be paid for, and so has changing it.
        cost += 2 * look if self._sign is ways.AtEnd else 0.0
        new = old.extend(cost + _TRIED * undone, stage, errors=errors, look=look)
        return new.went(self._context.costs, self._sign.GOES_ON) if self._sign else new

    def endings(self, most: float) -> Iterator[Hypothesis]:
        """Every way in which the turn may have ended by now, at a cost of at most `most`."""
        stage, moment, costs, fit = self._stage, self._moment, self._context.costs, self._fit
        if self._sign is None or (over := self._old.went(costs, self._sign.OVER)).cost > most:
            return
        fate = ways.InvalidThrow if stage.is_invalid else ways.ValidThrow
        if stage.dice and not stage.given:
            if (moment.has_left(stage.lying) or moment.dice) and over.cost + fit.unchanged < most:
                yield self._thrown_again(over.went(costs, fate.THROWN_AGAIN))
            over = over.went(costs, fate.PLAYED)
        elif not (stage.given or (self._own and over.cost + _ANY_PLAY < most)):
            return
        is_faint = self._sign is ways.AtRest and not (moment.blind or moment.fading or self._is_answered)
        rolls, rules, room = self._rolls(is_faint and bool(stage.dice)), self._context.rules, most - over.cost
        is_passing = is_faint and not (moment.rest or moment.cube_moved)
        found = plays.legal(fit, stage, rolls, rules, min(room, _JUST_SO) if is_passing else room)
        is_read = stage.given or (stage.dice and stage.dice.roll)
        misfit = fit.of(found[0].after) + rolls[found[0].roll] if found else _FITS
        if is_read and not is_faint and misfit >= _FITS and costs[ways.Legality.MISPLACED] < room:
            faults = plays.illegal(fit, stage.player, rolls, rules, found)
            unlawful = [each for each in faults if each.cost + costs[each.way] < room]
            found += [*unlawful, *plays.misread(fit, stage.player, rolls, rules, unlawful + found)]
        for each in found:
            yield from self._played(over, each, fit)
        if moment.blind or self._is_answered:
            fit = OneSideFit(fit, stage.player)
            for each in plays.legal(fit, stage, rolls, rules, most - over.cost):
                for new in (new for new in self._played(over, each, fit) if isinstance(new.stage, Waiting)):
                    if not moment.blind and fit.of(each.after) < _FITS:  # What follows may be a sweep.
                        yield lose_track(new.went(costs, track(new, moment).UPSET), moment, is_upset=True)
                    reply = new if moment.blind else new.went(costs, ways.FirstSeen.MOVES)
                    yield reply.extend(0.0, Playing(stage.player.other, moment.t))

    def _sign_of_an_end(self) -> Sign | None:
        stage, moment = self._stage, self._moment
        has_left, press, is_played = moment.has_left(stage.lying), moment.press, moment.rest and self._own
        if press and press.player is stage.player and (press.t or moment.t) >= stage.began_t:
            hidden = self._fit.view.hidden
            return ways.AtHiddenEnd if hidden.intersection(self._own or hidden) else ways.AtEnd
        if moment.last or (is_played and has_left and stage.dice_are is not DiceAre.LONG_GONE):
            return ways.AtEnd
        if is_played and stage.dice and not in_play(self._fit.view.read, stage.player):
            return ways.AtEnd
        if moment.dice:
            return ways.AtLift if stage.lying or stage.remakes else ways.AtFirstDice
        is_missing = moment.blind and stage.lying not in moment.lying
        is_gone = stage.dice_are is DiceAre.DOWN if has_left else is_missing
        is_bare = moment.rest and has_left and not stage.early_dice
        if is_gone or is_bare or (is_played and stage.given and not stage.lying):
            return ways.AtLift
        has_changed = moment.blind or moment.fading or moment.cube_moved or self._is_answered
        is_passing = self._own and moment.slots.changed and (stage.lying or stage.given)
        return ways.AtRest if has_changed or is_passing or moment.rest else None

    def _overplayed(self) -> float:
        stage, board, read = self._stage, self._fit.board, self._fit.view.read
        sign, roll = SIGNS[stage.player], stage.given or (stage.dice and stage.dice.roll)
        moved = sum([max(board[place] * sign - max(read[place] * sign, 0), 0) for place in self._own])
        return _OVERPLAYED * max(moved - (2 if roll and not roll.is_double else 4), 0)

    def _rolls(self, at_a_glance: bool) -> RollCosts:
        stage = self._stage
        rolls = {stage.given: 0.0} if stage.given else stage.dice.rolls if stage.dice else ANY_ROLL
        if stage.is_opening and not self._context.rules.opening_rethrow:
            untied = log(sum(exp(-cost) for roll, cost in rolls.items() if not roll.is_double))
            rolls = {roll: cost + untied for roll, cost in rolls.items() if not roll.is_double}
        return {roll: cost for roll, cost in rolls.items() if cost < _AT_A_GLANCE} if at_a_glance else rolls

    def _thrown_again(self, old: Hypothesis) -> Hypothesis:
        stage, dice, fit = self._stage, self._stage.dice, self._fit
        said = tuple(each for each in stage.shown if each.is_fault)
        if dice and not any(each.dice is dice for each in said):
            suspicion = ruling_on(old, stage, dice, self._context).suspicion if dice.roll else None
            said = (call_step(dice.void(stage.player, suspicion), dice), *said)
        opening = Opening(stage.player if self._context.rules.opening_rethrow else None, stage.lying)
        again = opening if stage.is_opening else Waiting(stage.player, stage.lying, stage.illegal)
        return old.extend(fit.unchanged, again, *said, errors=fit.errors(fit.board)[1], look=0.0)

    def _played(self, old: Hypothesis, found: plays.FoundPlay, fit: PointFit) -> Iterator[Hypothesis]:
        stage, moment, context, board = self._stage, self._moment, self._context, fit.board
        player, (cost, roll, after, play, way, _) = stage.player, found
        if not (stage.dice or stage.given) and (after == board or is_over(after)):
            return  # There is no evidence of a turn. Last checkers that go with no throw were picked up.
        is_unseen = play is None if after == board else not (self._own or is_over(after))
        if is_unseen and not (moment.dice or moment.press):
            return  # The play may be yet to come.
        (lasting, errors), weak = fit.errors(after), [] if play else list(self._weaknesses(found))
        is_short, has_left = old.setting.is_short or Weakness.VANISHED in weak, moment.has_left(stage.lying)
        if moment.blind_t >= stage.began_t and not (play and stage.dice and moment.blind_t <= stage.dice.t):
            weak.append(Weakness.OUT_OF_SIGHT)
        weak += [Weakness.UNPROVEN] if is_short or any(each.is_played for each in errors.plain) else []
        weak += [Weakness.CUBE_UNSEEN] if is_over(after) and moment.cube is None else []
        t = stage.lying.left_t if stage.lying and has_left else moment.t
        event = ev.Played(player, play, None if play else position_of(after, player), t=t)
        played = step(event, board, after, dice=stage.dice, roll=roll, is_fault=play is None, weaknesses=weak)
        is_open = self._sign not in _ENDS and not (has_left if stage.lying else stage.given)
        illegal = None if play else IllegalPlay(board, roll, after)
        waiting = Waiting(player.other, stage.lying, illegal, is_open)
        new = after_a_turn(old.went(context.costs, way, *self._other_ways(found)), moment, context)
        new = new.extend(cost + lasting, waiting, *self._before_play(found), played, errors=errors, look=0.0)
        setting = old.setting._replace(board=after, offered=0, is_short=is_short)
        yield from self._next(new.extend(setting=setting))

    def _other_ways(self, found: plays.FoundPlay) -> Iterator[ways.Way]:
        player = self._stage.player
        yield from [ways.AfterIllegal.STANDS] if self._stage.illegal else ()
        shown, at_throw = self._moment.trays[player]
        if shown > at_throw:  # Checkers that are off may be out of view, so only more of them tell.
            left, had = in_play(found.after, player), in_play(self._fit.board, player)
            is_more = shown - at_throw > had - left and shown > CHECKERS - left
            yield ways.Tray.SHOWS_MORE if is_more else ways.Tray.AGREES

    def _before_play(self, found: plays.FoundPlay) -> Steps:
        old, stage, dice = self._old, self._stage, self._stage.dice
        if stage.remakes:
            return (step(ev.Replayed(t=self._moment.t), old.setting.board),)
        calls = tuple(each for each in stage.shown if each.is_fault and each.dice is dice)
        is_seen_landing = dice and dice.roll and dice.t <= stage.began_t and not calls
        if dice and is_seen_landing and ruling_on(old, stage, dice, self._context).verdict is Verdict.INVALID:
            calls = call_on(old, stage, dice, self._context)
        rolled = (*calls, roll_step(old, stage, found.roll, any(each.kind is ev.Thrown for each in calls)))
        return (*(() if stage.given else rolled), *(each for each in stage.shown if each.kind is ev.Doubled))

    def _next(self, new: Hypothesis) -> Iterator[Hypothesis]:
        """What follows the play, given what the opponent may have done early."""
        stage, other = self._stage, self._stage.player.other
        if is_over(new.setting.board):
            yield new.extend(0.0, Won())
        elif any(each.kind is ev.Doubled for each in stage.shown):
            yield new.extend(0.0, Offered(other, stage.lying))
        elif (dice := stage.early_dice) is None:
            yield new
        else:
            call = () if stage.remakes else early_call(dice, other, self._context)
            is_void = any(each.kind is ev.Thrown for each in call)
            for each in with_dice(new, Playing(other, dice.t), dice, self._context):
                assert isinstance(each.stage, Playing)
                shown, is_invalid = call if is_void else call + each.stage.shown, each.stage.is_invalid
                yield each.extend(0.0, each.stage._replace(is_invalid=is_void or is_invalid, shown=shown))

    def _weaknesses(self, found: plays.FoundPlay) -> Iterator[Weakness]:
        """Of the evidence for an illegal play."""
        old, stage, moment, (_, roll, after, _, way, legal) = self._old, self._stage, self._moment, found
        player, board, errors, dice = stage.player, old.setting.board, old.errors, stage.dice
        is_at_a_bad_point = any(after[each.place] != legal[each.place] for each in errors.plain)
        is_miscounted = errors.is_adrift(board) or max(errors.surplus(board, player), default=0) > 0
        is_one_fewer = in_play(after, player) < in_play(legal, player)
        last_roll = next((each.roll for each in reversed(old.history.steps) if each.roll), None)
        is_stray = way is ways.Legality.ANYHOW and dice and (dice.t > stage.began_t or roll == last_roll)
        holds = {
            Weakness.OUT_OF_SIGHT: len(moment.slots.hidden) > _HALF_THE_BOARD,
            Weakness.OTHER_DICE: is_stray or (dice and (dice.just_back or roll != dice.roll)),
            Weakness.BAD_POINTS: is_at_a_bad_point or is_miscounted or len(errors.misread) >= _MANY,
            Weakness.BACKWARDS: goes_backwards(board, after, player),
            Weakness.VANISHED: is_one_fewer and (stragglers(legal, player) or is_at_a_bad_point),
        }
        return filter(holds.get, holds)
