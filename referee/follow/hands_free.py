"""Hands-free play: moments go to the decoder, and its best account goes on record."""

from referee import events as ev
from referee.follow.costs import SUSPECT, Costs
from referee.follow.model.hypothesis import Context, Hypothesis, shared, worked_out
from referee.follow.observe.moments import Moment, Observer
from referee.follow.observe.throws import Throw
from referee.follow.report import corrections
from referee.follow.report.policy import speech
from referee.follow.report.reconcile import Ledger
from referee.follow.report.set_up_check import SetUpCheck
from referee.follow.report.wording import FOOTAGE_ENDED
from referee.follow.report.writer import MatchWriter
from referee.follow.search import Decoder
from referee.follow.steps.results import possible_results
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Colours, Sighting

_LAG, _SETTLED = 40, 12  # In steps, of which a turn has two: how far back a later view can reach.
_UNDOS = 2  # Taps in a row that can be undone with nothing forgotten.
_EITHER_HALF = (
    "Dice in the other half keep being played, or the picture is mirrored: from now on either half will do."
)


class HandsFree:
    def __init__(self, sheet: MatchWriter) -> None:
        self._sheet, self._costs = sheet, Costs()
        self._observer, self._ledger = Observer(), Ledger(sheet)
        self._decoder = Decoder(corrections.on_record(Hypothesis(), sheet, None))
        self._set_up = SetUpCheck(sheet)
        self._shown = self._decoder.accounts[0]
        self._colours: Colours | None = None
        self._moment: Moment | None = None
        self._untapped: list[corrections.Untapped] = []

    @property
    def may_be_opening(self) -> bool:
        return not self._shown.begun

    def see(self, sighting: Sighting, throw: Throw | None) -> None:
        self._colours = sighting.colours or self._colours
        for moment in self._observer.see(sighting, throw):
            self._follow(moment)

    def interrupt(self) -> None:
        self._observer.interrupt()

    def finish(self) -> None:
        self._follow(self._observer.finish())
        sheet, match = self._sheet, self._sheet.match
        if match.game and match.game.turns and not _asked_at_the_end(match):
            note, names = sheet.add(ev.Noted(FOOTAGE_ENDED)), match.settings.names
            results = possible_results(match.seen_by(Player.LIGHT), match.stakes, sheet.t)
            labels = (f"{names[r.player.other]} won {match.stakes.worth(r.win).points}" for r in results)
            choices = (
                ev.Choice(label, {note: (result,)}) for label, result in zip(labels, results, strict=True)
            )
            sheet.ask(note, f"{FOOTAGE_ENDED} Who won, and what?", ev.Choice("It was not finished"), *choices)

    def tapped(self, before: Match) -> None:
        """Somebody else has added to the record."""
        if untapped := corrections.taken_back(self._untapped, before, self._sheet.match):
            self._decoder = untapped.decoder
            self._shown = self._decoder.accounts[0]
            self._ledger.pinned = untapped.pinned
            self._ledger.questions |= untapped.questions
            return
        self._untapped = [*self._untapped, corrections.Untapped.now(self._decoder, self._ledger, before)][
            -_UNDOS:
        ]
        view = self._moment.view(self._sheet.layout) if self._moment else None
        self._shown = corrections.heed(self._decoder, self._ledger, self._shown, before, self._sheet, view)

    def _follow(self, moment: Moment) -> None:
        sheet, match, ledger, rules = self._sheet, self._sheet.match, self._ledger, self._sheet.rules
        # A match is over for good, unless its last result is only a guess.
        may_start = match.winner is None or bool(match.questions)
        self._untapped = [each for each in self._untapped if len(ledger.steps) < each.steps + _SETTLED]
        if moment.dice and len(ledger.steps) > _LAG + _SETTLED * bool(self._untapped) and not moment.revised:
            self._settle()
        scene = Context(self._costs, match.stakes, rules, match.settings.names, self._colours, may_start)
        for decoder in (self._decoder, *(each.decoder for each in self._untapped)):
            decoder.see(moment, scene)
        self._moment, known = moment, len(ledger.steps)
        self._shown, steps, doubts = speech(self._decoder.accounts, ledger.steps, moment)
        ledger.write(steps)
        if doubts or ledger.questions:
            ledger.ask(doubts)
        if len(steps) > known and (stale := _asked_at_the_end(match)):
            sheet.withdraw(*stale)  # There was more footage after all.
        if sheet.match is not match and sheet.rules != rules:
            sheet.add(ev.Noted(_EITHER_HALF))
        if moment.rest and sheet.match.on_turn is None and may_start:
            self._set_up.look(moment)

    def _settle(self) -> None:
        """Give up the rivals that part from the record long ago, so that memory and time stay flat."""
        written, story = self._ledger.steps[:_SETTLED], self._shown.steps
        # A call stays with the roll that may overrule it.
        count = len(written) - isinstance(written[-1].event, ev.Thrown)
        if written[count - 1] not in story:
            return
        story = story[: story.index(written[count - 1], count - 1) + 1]
        for each in story:
            if isinstance(each.event, ev.Played):
                self._costs.learn(each.habits)

        accounts = self._decoder.accounts
        boards = {account.board for account in accounts if shared(account.steps, story) == len(story)}
        forked = any(account.cost < SUSPECT and account.board not in boards for account in accounts)

        def cut(account: Hypothesis) -> Hypothesis | None:
            if shared(account.steps, story) < len(story):
                return None
            steps = account.steps[len(story) :]
            doubts = tuple(doubt for doubt in account.doubts if doubt.place(steps) is not None)
            if forked:
                return account.then(steps=tuple(map(worked_out, steps)), doubts=doubts, forked=True)
            return account.then(steps=steps, doubts=doubts)

        self._decoder.rewrite(cut)
        self._ledger.settle(count)
        self._untapped = []


def _asked_at_the_end(match: Match) -> list[int]:
    return [
        i for q in match.questions if q.event.text.startswith(FOOTAGE_ENDED) for i in (q.id, q.event.about)
    ]
