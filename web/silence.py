"""The one gate for silence and for aids. Routes reach matches only through it, so none has to remember.

A silent match comes out of the gate with no ruling, which covers every view and export. Aids are worked out
from a bare position, so they are asked for here. Silence bars them, and so do rules that allow none.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from referee import events as ev
from referee.formats.ids import xgid
from referee.messages import InputError, Message
from referee.record.games import Turn
from referee.record.gaps import Filling, gap_fillings
from referee.record.likeliest import LikelyTurn, likeliest_readings
from referee.record.match import Match
from referee.record.refusals import NothingToChangeError, RefusedError
from referee.record.silence import as_shown, is_hushed
from referee.rules.cube import Player
from referee.rules.disputes import situation_of
from referee.rules.house_rules import HouseRules
from referee.rules.judge import Ruling
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.store.store import Listing
from web.ports.matches import Matches, Proofs
from web.ports.table import Snapshot, Table

_NO_RULINGS = Message(
    "silence.no_rulings",
    "A silent match gets no rulings until it is over, or its silence is lifted under Options.",
)
_NOT_ENTERED = Message(
    "silence.not_entered",
    "That was not entered. Check it against the board; in a play, give each die's move by itself.",
)
_RULINGS_SHOWN = Message(
    "silence.rulings_shown",
    "The end of this silent match has shown its calls. To go on, first lift the silence under Options.",
)
_NO_AIDS = Message("silence.no_aids", "The rules of that match allow no aids until it is over.")
_AIDS_STAY_BARRED = Message(
    "silence.aids_stay_barred",
    "This match began under rules that allow no aids, and that cannot change while it is at the table.",
)
WAS_AWAY = Message(
    "silence.was_away", "This silent match was away from the table, while rulings could be had."
)


class GatedTable:
    """A table whose match is as it may be shown. What is not listed here cannot be reached through it."""

    def __init__(self, table: Table, matches: Matches) -> None:
        self._table, self._matches = table, matches

    @property
    def now(self) -> Snapshot:
        return _shown(self._table.now)

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        return _shown(self._table.wait(version, timeout_s))

    def seat(self, match_id: int) -> None:
        match = self._matches.match(match_id)
        if is_hushed(match) and match.games and not self._matches.is_live(match_id):
            note = ev.Noted(WAS_AWAY.text, at=int(time.time()))
            self._matches.change(match_id, len(match.events), lambda stored: stored.add(note))
        self._table.seat(match_id)

    def put_back(self, match_id: int, key: str | None) -> None:
        self._table.put_back(match_id, key)

    def turn_board(self) -> None:
        self._table.turn_board()

    def play_on(self, match_id: int, revision: int, key: str, keep_roll: bool) -> None:
        self._table.play_on(match_id, revision, key, keep_roll)

    def stop_guiding(self) -> None:
        self._table.stop_guiding()


class GatedMatches:
    """The stored matches, each as it may be shown. What is not listed here cannot be reached through it."""

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    @property
    def proofs(self) -> Proofs:
        """They mark only what the match that they are given says."""
        return self._matches.proofs

    def keep(self, match: Match) -> int:
        return self._matches.keep(match)

    def import_match(self, match: Match) -> tuple[int, bool]:
        return self._matches.import_match(match)

    def is_live(self, match_id: int) -> bool:
        return self._matches.is_live(match_id)

    def photo(self, match_id: int, event_id: int) -> bytes | None:
        return self._matches.photo(match_id, event_id)

    def photographed(self, match_id: int) -> frozenset[int]:
        return self._matches.photographed(match_id)

    def delete(self, match_id: int) -> None:
        self._matches.delete(match_id)

    def match(self, match_id: int) -> Match:
        return as_shown(self._matches.match(match_id))

    def listing(self) -> list[Listing]:
        """A silent match's stored summary holds no counts."""
        return self._matches.listing()

    def change(self, match_id: int, revision: int | None, change: Callable[[Match], Match]) -> Match:
        """Apply `change` to the whole match. In silence a refusal's reason is withheld, being a ruling."""

        def quietly(match: Match) -> Match:
            try:
                changed = change(match)
            except RefusedError as refusal:
                if is_hushed(match) and not isinstance(refusal, NothingToChangeError):
                    raise RefusedError(_NOT_ENTERED) from None
                raise
            if match.is_over and is_hushed(changed) and self.is_live(match_id) and _was_ended_by_hand(match):
                raise RefusedError(_RULINGS_SHOWN)
            if _lets_aids_in(match, changed) and self.is_live(match_id):
                raise RefusedError(_AIDS_STAY_BARRED)
            return changed

        return as_shown(self._matches.change(match_id, revision, quietly))


def gives_rulings(match: Match | None) -> bool:
    return match is None or not is_hushed(match)


def require_rulings(match: Match | None) -> None:
    if not gives_rulings(match):
        raise InputError(_NO_RULINGS)


def gives_aids(match: Match | None) -> bool:
    return match is None or not match.bars_aids


def require_aids(match: Match | None) -> None:
    require_rulings(match)
    if not gives_aids(match):
        raise InputError(_NO_AIDS)


def rules_for_a_case(
    rules: HouseRules, at_table: Match | None, in_reach: Iterable[Match | None]
) -> HouseRules:
    """The rules to answer a case by. It could be the position at any table that the asker can reach."""
    require_rulings(at_table)
    is_barred = any(match and match.bars_aids and not match.settings.rules.aids for match in in_reach)
    return replace(rules, aids=not is_barred)


def ruling_of(turn: Turn) -> Ruling | None:
    """The ruling on a turn's play; None in a silent match, whose rulings are blank."""
    ruling = turn.ruling
    return ruling if ruling and ruling.message.code else None


def plays_of(match: Match, position: Position, roll: Roll) -> dict[Position, Play] | None:
    return legal_plays(position, roll, match.settings.rules) if gives_aids(match) else None


def fillings_of(match: Match, gap: Turn) -> list[Filling]:
    return gap_fillings(match, gap) if gives_aids(match) else []


def readings_of(match: Match, turn: Turn) -> list[LikelyTurn]:
    return likeliest_readings(match, turn) if gives_aids(match) else []


def xgid_of(match: Match) -> str | None:
    """The XGID; between games, the starting position's. It is an aid: it leads to an engine's advice."""
    if not gives_aids(match):
        return None
    if match.on_turn is None:
        return xgid(situation_of(Position.start(), match.starter or Player.LIGHT, match.stakes))
    doubled = match.offer is not None
    return xgid(situation_of(match.position, match.on_turn, match.stakes, match.roll, doubled=doubled))


def pips_of(match: Match) -> tuple[int, int] | None:
    return match.seen_by(Player.LIGHT).pips if match.game and gives_aids(match) else None


def _lets_aids_in(match: Match, changed: Match) -> bool:
    """Whether a change allows aids in a match that began without them, and is under way."""
    is_lifted = changed.settings.rules.aids and not match.settings.rules.aids
    return is_lifted and not match.initial_settings.rules.aids and bool(match.games) and not changed.is_over


def _was_ended_by_hand(match: Match) -> bool:
    """False where the camera took it to be over, a mistake that the players must be able to take back."""
    if any(each.wins for each in match.decisions):
        return True
    end_id = match.games[-1].end_id if match.games and match.winner is not None else None
    return end_id is None or match.events[end_id].t is None


def _shown(snapshot: Snapshot) -> Snapshot:
    match, guidance = snapshot.match, snapshot.guidance
    return replace(
        snapshot,
        match=match and as_shown(match),
        guidance=guidance and replace(guidance, goal=as_shown(guidance.goal)),
    )
