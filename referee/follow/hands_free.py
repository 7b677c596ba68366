"""Hands-free play: moments go to the beam search, and its best hypothesis goes on record."""

from referee import events as ev
from referee.follow.costs import ASK_ILLEGAL_MARGIN, Costs
from referee.follow.model.hypothesis import Context, Hypothesis, common_prefix, mark_inferred
from referee.follow.observe.moments import Moment, Observer
from referee.follow.observe.throws import Throw
from referee.follow.report import corrections
from referee.follow.report.knock import Knock, KnockWatch, Outcome, Written
from referee.follow.report.policy import decide
from referee.follow.report.reconcile import Reconciler
from referee.follow.report.set_up_check import SetUpCheck
from referee.follow.report.wording import FOOTAGE_ENDED, HOW_DID_IT_END, KNOCKED, WAS_IT_KNOCKED, won
from referee.follow.report.writer import MatchWriter
from referee.follow.search import BeamSearch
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
    def __init__(self, writer: MatchWriter) -> None:
        self._writer, self._costs = writer, Costs()
        self._set_up = SetUpCheck(writer)
        self._colours: Colours | None = None
        self._speed = 1.0
        self._start_from_record()

    def _start_from_record(self) -> None:
        writer = self._writer
        self._observer, self._reconciler = Observer(), Reconciler(writer)
        self._search = BeamSearch(corrections.sync_with_record(Hypothesis(), writer, None))
        self._shown = self._search.hypotheses[0]
        self._knocks = KnockWatch(self._shown)
        self._knock: Knock | None = None
        self._moment: Moment | None = None
        self._snapshots: list[corrections.UndoSnapshot] = []

    @property
    def may_be_opening(self) -> bool:
        return not self._shown.begun

    def see(self, sighting: Sighting, throw: Throw | None) -> None:
        self._colours, self._speed = sighting.colours or self._colours, sighting.speed
        for moment in self._observer.see(sighting, throw):
            if self._follow(moment) is Outcome.PUT_BACK:
                self._start_from_record()
                self.see(sighting, throw)
                return
        # Players who set up the next game at once are asked nothing.
        if self._knock and self._moment and (sighting.t - self._moment.t) * sighting.speed >= _LEFT_ALONE_S:
            self._ask_if_swept(self._knock, self._moment)

    def interrupt(self) -> None:
        self._observer.interrupt()

    def finish(self) -> None:
        self._follow(self._observer.finish())
        writer, match = self._writer, self._writer.match
        if match.game and match.game.turns and not _asked(match, FOOTAGE_ENDED):
            note = writer.add(
                ev.Noted(Message("note.footage_ended", "The footage ends before the game does.").text)
            )
            self._ask_who_won(note, HOW_DID_IT_END, Message("choice.unfinished", "It was not finished"))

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
        if self._knock and corrections.has_game_moved(before, self._writer.match):
            self._start_from_record()
            return
        self._knocks.rewrite(lambda _: self._reconciler.steps)  # No knock takes back what came before a tap.
        if snapshot := corrections.pop_undone(self._snapshots, before, self._writer.match):
            self._search = snapshot.search
            self._shown = self._search.hypotheses[0]
            self._reconciler.pinned = snapshot.pinned
            self._reconciler.questions |= snapshot.questions
            return
        snapshot = corrections.UndoSnapshot.now(self._search, self._reconciler, before)
        self._snapshots = [*self._snapshots, snapshot][-_UNDOS:]
        view = self._moment.view(self._writer.layout) if self._moment else None
        self._shown = corrections.apply_correction(
            self._search, self._reconciler, self._shown, before, self._writer, view
        )

    def _follow(self, moment: Moment) -> Outcome | None:
        """Returns what became of a knocked board, if this moment shows it."""
        match = self._writer.match
        # No game starts once the match is won, unless an open question may change that.
        may_start = match.winner is None or bool(match.questions)
        known, rules = len(self._reconciler.steps), self._writer.rules
        self._snapshots = [each for each in self._snapshots if known < each.steps + _SETTLED]
        lag = _LAG + _SETTLED if self._snapshots else _LAG
        if moment.dice and known > lag and not (moment.revised or self._knock):
            self._settle()
        context = Context(self._costs, match.stakes, rules, match.settings.names, self._colours, may_start)
        for search in (self._search, *(each.search for each in self._snapshots)):
            search.see(moment, context)
        self._moment, best = moment, self._search.hypotheses[0]
        outcome = self._knock.outcome(moment, best) if self._knock else None
        if self._knock and outcome is None:
            return None
        self._knock = None
        if swept := _asked(match, WAS_IT_KNOCKED.code):
            self._writer.withdraw(*swept)
        if outcome is Outcome.PUT_BACK:
            return outcome
        if outcome is Outcome.MOVED_ON:
            self._knocks = KnockWatch()
        before = self._knocks.before_knock(moment, best, self._speed)
        if before and match.on_turn is not None:
            self._hold(before, moment)
        else:
            self._report(moment, may_start)
        return outcome

    def _hold(self, before: Written, moment: Moment) -> None:
        """Take back what was made of a knock so far, and write no more until its outcome is known."""
        self._reconciler.write(before.steps)
        self._reconciler.ask(before.alternatives)
        self._knock = Knock(self._writer.match, before.board, moment.view(self._shown.layout).read)

    def _ask_if_swept(self, knock: Knock, moment: Moment) -> None:
        if knock.is_newly_swept(moment) and not _asked(self._writer.match, WAS_IT_KNOCKED.code):
            self._ask_who_won(len(self._writer.match.events), WAS_IT_KNOCKED, KNOCKED)

    def _report(self, moment: Moment, may_start: bool) -> None:
        writer, reconciler = self._writer, self._reconciler
        match, rules, known = writer.match, writer.rules, len(reconciler.steps)
        self._shown, steps, alternatives = decide(self._search.hypotheses, reconciler.steps, moment)
        reconciler.write(steps)
        if alternatives or reconciler.questions:
            reconciler.ask(alternatives)
        self._knocks.note(moment, self._shown, steps, alternatives)
        if len(steps) > known and (stale := _asked(match, FOOTAGE_ENDED)):
            writer.withdraw(*stale)  # There was more footage after all.
        if writer.match is not match and writer.rules != rules:
            writer.add(ev.Noted(_EITHER_HALF.text))
        if moment.rest and writer.match.on_turn is None and may_start:
            self._set_up.look(moment)

    def _settle(self) -> None:
        """Make the oldest steps final and drop the rivals that differ there, to bound memory and time."""
        written, history = self._reconciler.steps[:_SETTLED], self._shown.steps
        # Leave a last call open, together with the roll that may overrule it.
        count = len(written) - 1 if isinstance(written[-1].event, ev.Thrown) else len(written)
        if written[count - 1] not in history:
            return
        history = history[: history.index(written[count - 1], count - 1) + 1]
        for each in history:
            if isinstance(each.event, ev.Played):
                self._costs.learn(each.habits)

        hypotheses = self._search.hypotheses
        boards = {
            hypothesis.board
            for hypothesis in hypotheses
            if common_prefix(hypothesis.steps, history) == len(history)
        }
        forked = any(
            hypothesis.cost < ASK_ILLEGAL_MARGIN and hypothesis.board not in boards
            for hypothesis in hypotheses
        )

        def cut(hypothesis: Hypothesis) -> Hypothesis | None:
            if common_prefix(hypothesis.steps, history) < len(history):
                return None
            steps = hypothesis.steps[len(history) :]
            alternatives = tuple(
                alternative for alternative in hypothesis.alternatives if alternative.place(steps) is not None
            )
            if forked:
                return hypothesis.extend(
                    steps=tuple(map(mark_inferred, steps)), alternatives=alternatives, forked=True
                )
            return hypothesis.extend(steps=steps, alternatives=alternatives)

        self._search.rewrite(cut)
        self._reconciler.settle(count)
        self._knocks.rewrite(lambda steps: steps[count:])
        self._snapshots = []


def _asked(match: Match, code: str) -> list[int]:
    """The ids of any open question with this code, and of the note that it is about."""
    asked = (question for question in match.questions if question.event.message.code == code)
    return [event_id for question in asked for event_id in dict.fromkeys((question.id, question.event.about))]
