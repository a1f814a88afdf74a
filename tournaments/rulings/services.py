"""Previews and makes rulings."""

from fractions import Fraction
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import changes
from banks import ledger
from core.errors import Refusal
from tournaments.audit import Action, record
from tournaments.locking import locked, save_and_publish
from tournaments.models import Entry, Match, Ruling, Tournament
from tournaments.pages.points import points
from tournaments.ratings import update
from tournaments.results import snapshots
from tournaments.results.snapshots import Snapshot
from tournaments.rounds import draws
from tournaments.rulings import consequences, descriptions, notices, overlay, payouts
from tournaments.rulings.effects import Effects, PlaceAndPoints, effects_of

MAX_UNLOCKED_ATTEMPTS = 3
"""A ruling is worked out with no lock this many times, and then under the lock.

An attempt is wasted if a result comes in meanwhile.
"""


class _Outcome(NamedTuple):
    before: Snapshot
    after: Snapshot
    effects: Effects
    digest: str
    rounds_planned: int
    rated: list[tuple[int, int]]
    """The ids and versions of the rated tournaments that the outcome depends on."""


def preview_ruling(ruling: Ruling) -> Effects:
    """Return what an unsaved ruling would change, without saving it."""
    snapshot = snapshots.take(Tournament.objects.get(pk=ruling.tournament_id))
    _check(ruling, snapshot)
    effects = effects_of(ruling, snapshot)
    _flag_own_interest(ruling, effects)
    return effects


def make_ruling(ruling: Ruling, seen: str | None = None) -> None:
    """Save a ruling and apply its effects.

    `seen` is a preview's digest. With it, a ruling that would now do anything else is refused.
    """
    for _attempt in range(MAX_UNLOCKED_ATTEMPTS):
        if _make(ruling, seen, _work_out_unlocked(ruling)):
            return
    _make(ruling, seen, None)


def _work_out_unlocked(ruling: Ruling) -> _Outcome | None:
    """Work the outcome out with no lock. On SQLite a lock would hold up every move meanwhile."""
    try:
        return _work_out(ruling, Tournament.objects.get(pk=ruling.tournament_id))
    except Refusal:  # it is refused again under the lock, unless the form was sent twice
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
    """Make the ruling under the lock. Return False, having done nothing, if `outcome` is stale."""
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
        _flag_own_interest(ruling, effects)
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
        _audit(ruling, effects)
        notices.notify_affected_players(ruling, effects)
        save_and_publish(tournament)
        return True


def _lock_wallets(tournament: Tournament, outcome: _Outcome | None) -> None:
    """Lock the wallets that the ruling pays or charges, or all of them if that is not yet known."""
    if outcome:
        wallets = [payment.entry.player.current.wallet_id for payment in outcome.effects.payments]
    else:
        wallets = list(tournament.entries.values_list("player__wallet", flat=True))
    ledger.lock([ledger.mint(), *wallets])


def _still_pays_and_rates(outcome: _Outcome) -> bool:
    """Whether wallets and other rated results are unchanged.

    This tournament's version omits them.
    """
    effects = outcome.effects
    payments = payouts.payments(outcome.before.tournament, effects.standings)
    return payments == effects.payments and outcome.rated == update.versions()


def _check(ruling: Ruling, snapshot: Snapshot) -> None:
    tournament, kinds = snapshot.tournament, Ruling.Kind
    if tournament.status not in (Tournament.Status.RUNNING, Tournament.Status.FINISHED):
        raise Refusal("not_played", _("Rulings are for a tournament that is playing or finished."))
    if tournament.is_imported:
        raise Refusal("not_played", _("This is a past event. Correct its places instead."))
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
    match, key = ruling.match, snapshot.matches.get(ruling.match_id or 0)
    if not (match and key and snapshot.has_result(key)) or match.is_walkover:
        raise Refusal("no_result", _("Only a table that has been played out can be ruled on."))
    if snapshot.tournament.format_rules.shares_deals and ruling.kind == Ruling.Kind.RESULT:
        message = _("Duplicate is scored deal by deal, so a table can be voided but not corrected.")
        raise Refusal("shared_deals", message)


def _flag_own_interest(ruling: Ruling, effects: Effects) -> None:
    """Flag a ruling in which the organizer has an interest. It is allowed, but shown to all."""
    ruling.is_own_table = _is_own_table(ruling)
    ruling.is_own_result = effects.moves(ruling.organizer.player_id)


def _is_own_table(ruling: Ruling) -> bool:
    """Whether it concerns the organizer's table. For a ruling on a player, that is their latest."""
    match, by = ruling.subject.match, ruling.organizer
    if entry := ruling.subject.entry:
        if entry.player_id == by.player_id:
            return True
        latest = entry.placings.select_related("match").order_by("pk").last()
        match = latest.match if latest else None
    return match is not None and match.is_own_table_of(by)


def _moves(ruling: Ruling, effects: Effects) -> str:
    """Return the old and new standing of those whom the ruling is about."""
    entry, match = ruling.subject.entry, ruling.subject.match
    players = {*match.placings.values_list("player", flat=True)} if match else set()
    if entry:
        players.add(entry.player_id)

    def shown(standing: PlaceAndPoints | None) -> str:
        place, score = standing or (None, None)
        return changes.place(place, None if score is None else points(Fraction(score)))

    moved = (each for each in effects.places if each.player.pk in players)
    return changes.write(*((each.player, shown(each.before), shown(each.after)) for each in moved))


def _audit(ruling: Ruling, effects: Effects) -> None:
    description = descriptions.describe(ruling)
    record(
        ruling.tournament,
        ruling.organizer,
        Action.RULING,
        f"{description.title} {description.places}".strip(),
        *[_("changes the organizer's own place or prize")] if ruling.is_own_result else [],
        player=description.player,
        changes=_moves(ruling, effects),
        reason=ruling.reason,
        is_own_table=ruling.is_own_table,
    )
