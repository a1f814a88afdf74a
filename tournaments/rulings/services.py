"""Previewing a ruling, and making it."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from banks import ledger
from core.errors import Refusal
from tournaments.audit import Action, record
from tournaments.locking import locked, save_and_publish
from tournaments.models import Entry, Match, Ruling, Tournament
from tournaments.ratings import update
from tournaments.results import snapshots
from tournaments.results.snapshots import Snapshot
from tournaments.rounds import draws
from tournaments.rulings import consequences, descriptions, overlay, payouts
from tournaments.rulings.effects import Effects, effects_of

ATTEMPTS_UNLOCKED = 3
"""After results have overtaken so many, a ruling is worked out under the lock."""


class _Outcome(NamedTuple):
    before: Snapshot
    after: Snapshot
    effects: Effects
    digest: str
    rounds_planned: int
    rated: list[tuple[int, int]]
    """The versions of the rated tournaments that it rests on."""


def preview_ruling(ruling: Ruling) -> Effects:
    """`ruling` is not saved, and stays so."""
    snapshot = snapshots.take(Tournament.objects.get(pk=ruling.tournament_id))
    _check(ruling, snapshot)
    effects = effects_of(ruling, snapshot)
    _mark(ruling, effects)
    return effects


def make_ruling(ruling: Ruling, seen: str | None = None) -> None:
    """With `seen`, a preview's digest, it is refused unless it does exactly what that showed."""
    for _attempt in range(ATTEMPTS_UNLOCKED):
        if _make(ruling, seen, _foresee(ruling)):
            return
    _make(ruling, seen, None)


def _foresee(ruling: Ruling) -> _Outcome | None:
    """With no lock, since on SQLite every move would wait for the standings and the ratings."""
    try:
        return _work_out(ruling, Tournament.objects.get(pk=ruling.tournament_id))
    except Refusal:  # unless it is a second tap, it is refused under the lock
        return None


def _work_out(ruling: Ruling, tournament: Tournament) -> _Outcome:
    rated = update.versions() if tournament.ended_at else []
    before = snapshots.take(tournament)
    _check(ruling, before)
    after, effects = before.with_ruling(ruling), effects_of(ruling, before)
    rounds = (
        tournament.rounds_planned
        if tournament.ended_at
        else tournament.format_rules.length(after.state)
    )
    return _Outcome(before, after, effects, effects.digest, rounds, rated)


def _make(ruling: Ruling, seen: str | None, outcome: _Outcome | None) -> bool:
    """Returns False, having done nothing, if `outcome` is out of date."""
    with locked(ruling.tournament_id) as tournament:
        if tournament.rulings.filter(token=ruling.token).exists():
            return True
        if outcome and outcome.before.tournament.exact_version != tournament.exact_version:
            return False
        if tournament.ended_at:
            _lock_wallets(tournament, outcome)
            update.lock()
            if outcome and not _still_pays_and_rates(outcome):
                return False
        before, after, effects, digest, rounds, _rated = outcome or _work_out(ruling, tournament)
        if tournament.drawing_until and tournament.drawing_until > timezone.now():
            raise Refusal("drawing", _("A round is being drawn. Try again in a moment."))
        if seen not in (None, digest):
            raise Refusal("changed", _("Something has changed meanwhile. Check the effects again."))

        ruling.tournament = tournament
        _mark(ruling, effects)
        subject = ruling.subject
        ruling.save()
        if entry_id := subject.entry_id:
            is_disqualified = entry_id in after.state.disqualified
            Entry.objects.filter(pk=entry_id).update(is_disqualified=is_disqualified)
        if match_id := subject.match_id:
            is_void = overlay.is_void(match_id, after.rulings)
            Match.ever_drawn.filter(pk=match_id).update(is_ruled_void=is_void)
        if tournament.ended_at:
            payouts.correct(ruling, effects.standings, effects.payments)
        else:
            draws.plan_rounds(tournament, rounds)  # a second final may now be needed, or not
            consequences.follow(
                tournament, before.matches.get(subject.match_id or 0), before, after
            )
        if effects.rerated:
            update.store(effects.rerated)
        _audit(ruling)
        descriptions.tell_those_touched(ruling, effects)
        save_and_publish(tournament)
        return True


def _lock_wallets(tournament: Tournament, outcome: _Outcome | None) -> None:
    """Those that it pays or charges; everybody's, if that is yet to be worked out."""
    if outcome:
        wallets = [payment.entry.player.wallet_id for payment in outcome.effects.payments]
    else:
        wallets = list(tournament.entries.values_list("player__wallet", flat=True))
    ledger.lock([ledger.mint(), *wallets])


def _still_pays_and_rates(outcome: _Outcome) -> bool:
    """Wallets and other tournaments' results change without this one's version."""
    effects = outcome.effects
    payments = payouts.payments(outcome.before.tournament, effects.standings)
    return payments == effects.payments and outcome.rated == update.versions()


def _check(ruling: Ruling, snapshot: Snapshot) -> None:
    tournament, kinds = snapshot.tournament, Ruling.Kind
    if tournament.status not in (Tournament.Status.RUNNING, Tournament.Status.FINISHED):
        raise Refusal("not_played", _("Rulings are for a tournament that is playing or finished."))
    if not ruling.reason.strip():
        raise Refusal("no_reason", _("A ruling needs a reason."))
    if ruling.kind == kinds.REVERSAL and ruling.reverses not in overlay.in_force(snapshot.rulings):
        raise Refusal("not_in_force", _("That ruling has already been reversed."))
    if ruling.kind == kinds.POINTS and not tournament.has_points:
        raise Refusal("no_points", _("This format has no points to add to or take from."))
    if ruling.kind == kinds.DISQUALIFICATION and ruling.entry_id in snapshot.state.disqualified:
        raise Refusal("disqualified", _("This player is already disqualified."))
    if ruling.kind in (kinds.RESULT, kinds.VOID):
        _check_table(ruling, snapshot)


def _check_table(ruling: Ruling, snapshot: Snapshot) -> None:
    match, where = ruling.match, snapshot.matches.get(ruling.match_id or 0)
    if not (match and where and snapshot.has_result(where)) or match.is_walkover:
        raise Refusal("no_result", _("Only a table that has been played out can be ruled on."))
    if snapshot.tournament.format_rules.shares_deals and ruling.kind == Ruling.Kind.RESULT:
        message = _("Duplicate is scored deal by deal, so a table can be voided but not corrected.")
        raise Refusal("shared_deals", message)


def _mark(ruling: Ruling, effects: Effects) -> None:
    """An organizer may rule where she has an interest, but not unseen."""
    ruling.is_own_table = _is_own_table(ruling)
    ruling.is_own_result = effects.moves(ruling.organizer.player_id)


def _is_own_table(ruling: Ruling) -> bool:
    """For a ruling on a player, the table is their latest."""
    match, by = ruling.subject.match, ruling.organizer
    if entry := ruling.subject.entry:
        if entry.player_id == by.player_id:
            return True
        latest = entry.placings.select_related("match").order_by("pk").last()
        match = latest.match if latest else None
    return match is not None and match.is_own_table_of(by)


def _audit(ruling: Ruling) -> None:
    told = descriptions.describe(ruling)
    record(
        ruling.tournament,
        ruling.organizer,
        Action.RULING,
        f"{told.title} {told.places}".strip(),
        *[_("changes the organizer's own place or prize")] if ruling.is_own_result else [],
        player=told.player,
        reason=ruling.reason,
        is_own_table=ruling.is_own_table,
    )
