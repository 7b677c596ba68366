"""Hands-free play: moments go to the beam search, and its best hypothesis goes on record."""

from copy import copy
from dataclasses import replace

from referee import events as ev
from referee.follow.costs import Costs
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.stages import Lost, Playing
from referee.follow.observe.moments import Moment, Observer
from referee.follow.observe.throws import Throw
from referee.follow.report import corrections
from referee.follow.report.disagreement import Disagreement
from referee.follow.report.plan import ReportPlan, plan_report
from referee.follow.report.questions import queries
from referee.follow.report.reconcile import Reconciler
from referee.follow.report.set_up_check import SetUpCheck
from referee.follow.report.wording import FOOTAGE_ENDED, HOW_DID_IT_END, KNOCKED, WAS_IT_KNOCKED, won
from referee.follow.report.writer import MatchWriter
from referee.follow.search import BeamSearch
from referee.follow.steps.gaps import is_swept
from referee.follow.steps.results import possible_results
from referee.messages import Message
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Colours, Sighting

_LAG = 40  # How many steps back a later view can change the record. A turn has two.
_SETTLED = 12  # How many steps are made final at a time.
_LEFT_ALONE_S = 3.0
_UNDOS = 2  # Taps in a row that can be undone with nothing forgotten.
_EITHER_HALF = Message(
    "note.either_half",
    "Dice in the other half keep being played, or the picture is mirrored: from now on either half will do.",
)


class HandsFree:
    def __init__(self, writer: MatchWriter, costs: Costs) -> None:
        self._writer, self._costs, self._observer = writer, costs, Observer(costs)
        self._reconciler, self._set_up = Reconciler(writer), SetUpCheck(writer)
        self._disagreement = Disagreement(writer)
        self._search = BeamSearch(corrections.sync_with_record(Hypothesis(), writer))
        self._shown, self._moment = self._search.hypotheses[0], self._observer.moment()
        self.plan: ReportPlan | None = None
        self._colours: Colours | None = None
        self._snapshots: list[corrections.UndoSnapshot] = []
        self._has_asked_if_knocked = False

    @property
    def may_be_opening(self) -> bool:
        return not self._shown.is_under_way

    @property
    def _is_upset(self) -> bool:
        return isinstance(self._shown.stage, Lost) and self._writer.match.on_turn is not None

    def see(self, sighting: Sighting, throw: Throw | None) -> None:
        self._colours = sighting.colours or self._colours
        for moment in self._observer.see(sighting, throw):
            self._follow(moment)
        # Players who set up the next game at once are asked nothing.
        is_left_alone = (sighting.t - self._moment.t) * sighting.speed >= _LEFT_ALONE_S
        may_ask = is_left_alone and self._is_upset and not self._has_asked_if_knocked
        if may_ask and is_swept(self._shown, self._moment):
            self._has_asked_if_knocked = True
            if not _asked(self._writer.match, WAS_IT_KNOCKED.code):
                self._ask_who_won(len(self._writer.match.events), WAS_IT_KNOCKED, KNOCKED)
        self._disagreement.see(sighting.speed)

    def pressed(self, press: ev.Pressed) -> None:
        self._observer.press = press

    def interrupt(self, same_dice: bool) -> None:
        self._observer.interrupt(same_dice)

    def finish(self) -> None:
        self._follow(replace(self._observer.moment(), press=self._observer.press, last=True))
        writer, match = self._writer, self._writer.match
        if match.game and match.game.turns and not _asked(match, FOOTAGE_ENDED):
            note = Message("note.footage_ended", "The footage ends before the game does.")
            unfinished = Message("choice.unfinished", "It was not finished")
            self._ask_who_won(writer.add(ev.Noted(note.text)), HOW_DID_IT_END, unfinished)

    def _ask_who_won(self, about: int, question: Message, nobody: Message) -> None:
        """An answer puts its result in place of the event `about`."""
        writer, match = self._writer, self._writer.match
        choices = [ev.Choice(nobody.text)]
        if offer := match.offer:
            passed = ev.Passed(offer.player.other, t=writer.t)
            label = Message("choice.passed", "{player} passed", player=writer.name(passed.player))
            choices.append(ev.Choice(label.text, {about: (passed,)}))
        else:
            for result in possible_results(match.seen_by(Player.LIGHT), match.stakes, writer.t):
                label = won(writer.name(result.player.other), match.stakes.worth(result.win).points)
                choices.append(ev.Choice(label.text, {about: (result,)}))
        writer.ask(about, question, *choices)

    def tapped(self, before: Match) -> None:
        """Apply what a person has added to the record since `before`."""
        if snapshot := corrections.pop_undone(self._snapshots, before, self._writer.match):
            self._search = snapshot.search
            self._shown = self._search.hypotheses[0]
            self._reconciler.pinned = snapshot.pinned
            self._reconciler.questions |= snapshot.questions
            return
        reconciler, search = self._reconciler, self._search
        known = set(reconciler.pinned), dict(reconciler.questions)
        snapshot = corrections.UndoSnapshot(len(before.events), len(reconciler.steps), copy(search), *known)
        self._snapshots = [*self._snapshots, snapshot][-_UNDOS:]
        corrections.apply_correction(search, reconciler, self._shown, before, self._writer)
        self._shown = self._search.hypotheses[0]

    def _follow(self, moment: Moment) -> None:
        match, names = self._writer.match, self._writer.match.settings.names
        # No game starts once the match is won, unless an open question may change that.
        may_start = match.winner is None or bool(match.questions)
        known, rules = len(self._reconciler.steps), self._writer.rules
        self._snapshots = [each for each in self._snapshots if known < each.steps + _SETTLED]
        lag = _LAG + _SETTLED if self._snapshots else _LAG
        if moment.dice and known > lag and not moment.revised:
            self._settle()
        context = Context(self._costs, match.stakes, rules, names, self._colours, may_start)
        for search in (self._search, *(each.search for each in self._snapshots)):
            search.see(moment, context)
        self._moment, best = moment, self._search.hypotheses[0]
        is_passing = isinstance(best.stage, Playing) and not (moment.is_settled or moment.revised)
        if is_passing and best.path == self._shown.path:
            self._shown = best  # Most moments: a play is being made, and nothing else has changed.
        else:
            self._report(moment, may_start)

    def _report(self, moment: Moment, may_start: bool) -> None:
        writer, reconciler = self._writer, self._reconciler
        match, rules, known = writer.match, writer.rules, len(reconciler.steps)
        self.plan = plan = plan_report(self._search, reconciler.steps, self.plan, moment)
        self._shown, steps = plan.hypothesis, plan.steps
        reconciler.write(steps)
        reconciler.ask(queries(plan, writer.match), moment.rest or moment.last)
        if moment.rest:
            self._disagreement.judge(moment, self._shown, steps)
        if (moment.last or not self._is_upset) and (swept := _asked(match, WAS_IT_KNOCKED.code)):
            writer.withdraw(*swept)
        self._has_asked_if_knocked &= self._is_upset
        if len(steps) > known and (stale := _asked(match, FOOTAGE_ENDED)):
            writer.withdraw(*stale)  # There was more footage after all.
        if writer.match is not match and writer.rules != rules:
            writer.add(ev.Noted(_EITHER_HALF.text))
        if moment.rest and writer.match.on_turn is None and may_start:
            self._set_up.look(moment)

    def _settle(self) -> None:
        """Make the oldest steps final, to bound memory and time."""
        steps = self._reconciler.steps
        later = range(len(steps) - _LAG + _SETTLED, len(steps))
        rolls = (at for at in later if (steps[at - 1].kind, steps[at].kind) == (ev.Played, ev.Rolled))
        if (count := next(rolls, 0)) and self._search.settle(self._shown, steps[count]):
            self._reconciler.settle(count)
            self._snapshots = []


def _asked(match: Match, code: str) -> list[int]:
    """The ids of any open question with this code, and of the note that it is about."""
    asked = (question for question in match.questions if question.event.message.code == code)
    return [event_id for question in asked for event_id in dict.fromkeys((question.id, question.event.about))]
