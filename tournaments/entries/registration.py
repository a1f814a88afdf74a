"""Services for joining and leaving a tournament. Repeating a request has no further effect."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import membership, wallets
from accounts.models import Player
from banks import ledger
from banks.models import Reason
from core.db import bulk
from core.errors import Refusal
from games.house_bots import house_bots
from tournaments import notices
from tournaments.locking import locked, running, save_and_publish
from tournaments.models import Entry, Tournament, WaitingListEntry
from tournaments.notices import LeftOut


def join(tournament_id: int, player: Player) -> Entry | WaitingListEntry:
    """Enter the player, late if allowed, or put them on the waiting list.

    A player who retired comes back instead.
    """
    with locked(tournament_id) as tournament:
        if entry := tournament.entries.filter(player=player).first():
            if entry.retired_at:
                come_back(tournament_id, player)
                entry.refresh_from_db()
            return entry
        if not tournament.takes_late_entries:
            _check_open(tournament)
        if not player.is_house_bot:
            membership.lock_player(player.pk)
            player.refresh_from_db(fields=["kind"])  # the bot label may have just changed
            check_may_enter(tournament, player)
        if tournament.is_checking_in:
            tournament.waiting_list.filter(player=player).update(is_checked_in=True)
        if tournament.is_scheduled:
            # Somebody who was passed over may be able to pay by now, and comes before a newcomer.
            _lock_wallets(tournament, [player])
            promote(tournament)
        joined = place_of(tournament, player) or _add(tournament, player)
        save_and_publish(tournament)
        return joined


def place_of(tournament: Tournament, player: Player) -> Entry | WaitingListEntry | None:
    return (
        tournament.entries.filter(player=player).first()
        or tournament.waiting_list.filter(player=player).first()
    )


def check_may_enter(tournament: Tournament, player: Player) -> None:
    if player.is_program and not tournament.programs_allowed:
        message = _("This tournament is for people only, and this account is labelled as a bot.")
        raise Refusal("programs_barred", message)


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Return the unfinished tournaments that the player has entered or is waiting for."""
    theirs = Q(pk__in=player.entries.values("tournament")) | Q(
        pk__in=player.waits.values("tournament")
    )
    return Tournament.objects.filter(theirs, ended_at=None).order_by("pk")


def check_in(tournament_id: int, player: Player, at_the_door: bool = False) -> None:
    """Check the player in. At the door, an organizer can do so before check-in has opened."""
    with locked(tournament_id) as tournament:
        if not (tournament.is_scheduled if at_the_door else tournament.is_checking_in):
            raise Refusal("check_in_closed", _("Check-in is not open."))
        lists = (tournament.entries, tournament.waiting_list)
        if not sum(each.filter(player=player).update(is_checked_in=True) for each in lists):
            raise Refusal("not_entered", _("You are not in this tournament."))
        promote(tournament)
        save_and_publish(tournament)


def set_bots(tournament_id: int, level: str, count: int) -> None:
    """Enter or withdraw bots until `count` of this level are in. The club pays their buy-ins."""
    with locked(tournament_id) as tournament:
        _check_open(tournament)
        own = tournament.entries.filter(player__bot_level=level).select_related("player")
        entered, wanted = {entry.player: entry for entry in own}, house_bots(level, count)
        if entered.keys() == {*wanted}:
            return
        _lock_wallets(tournament, [*entered, *wanted], ledger.mint())
        _refund_and_delete(
            tournament, [entry for bot, entry in entered.items() if bot not in wanted]
        )
        promote(tournament)
        if coming := [bot for bot in wanted if bot not in entered]:
            _admit_bots(tournament, coming)
        save_and_publish(tournament)


def withdraw(tournament_id: int, player: Player) -> None:
    """Take the player out before the start, with a refund, and fill the place."""
    with locked(tournament_id) as tournament:
        if entry := tournament.entries.filter(player=player).first():
            if not tournament.is_scheduled:
                message = _("It is too late to withdraw with a refund: entries have closed.")
                raise Refusal("entries_closed", message)
            _lock_wallets(tournament, [player])
            _refund_and_delete(tournament, [entry])
            promote(tournament)
            save_and_publish(tournament)
        elif tournament.waiting_list.filter(player=player).delete()[0]:
            save_and_publish(tournament)


def withdraw_suspended(player: Player) -> None:
    """Withdraw a suspended member from the tournaments that have not started.

    Call it with no lock held, since tournaments are locked before players and members.
    """
    with transaction.atomic():  # wait for a join that began before the suspension
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    for upcoming in tournaments_of(player).filter(status=Tournament.Status.SCHEDULED):
        with locked(upcoming.pk) as tournament:
            if tournament.is_scheduled:
                promote(tournament)
                save_and_publish(tournament)


def retire(tournament_id: int, player: Player, for_good: bool = False) -> None:
    """Stop seating a player after the start. They keep their points and get no refund."""
    with running(tournament_id) as tournament:
        if entry := tournament.entries.filter(player=player).first():
            entry.retired_at = entry.retired_at or timezone.now()
            entry.is_removed |= for_good
            entry.save()
            save_and_publish(tournament)


def come_back(tournament_id: int, player: Player) -> None:
    """Seat a player again from the next round, after they retired or were absent."""
    with running(tournament_id) as tournament:
        entry = tournament.entries.filter(player=player).first()
        if entry is None:
            raise Refusal("not_entered", _("You are not in this tournament."))
        if entry.is_removed:
            raise Refusal("removed", _("An organizer has taken you out of this tournament."))
        check_may_enter(tournament, entry.player)
        entry.retired_at, entry.is_away = None, False
        entry.save()
        save_and_publish(tournament)


def promote(tournament: Tournament, only_checked_in: bool = False) -> None:
    """Free the places of suspended members, and fill all free places from the waiting list.

    Whoever cannot pay is passed over, and stays on the list.
    """
    _lock_wallets(tournament, [])
    suspended = list(_suspended(tournament).select_related("player"))
    notices.left_out(tournament, suspended, LeftOut.SUSPENDED)
    _refund_and_delete(tournament, suspended)
    _remove_from_waiting_list(tournament, LeftOut.SUSPENDED, player__member__is_active=False)
    if not tournament.programs_allowed:
        _remove_from_waiting_list(tournament, LeftOut.PROGRAM, player__kind=Player.Kind.PROGRAM)
    for waiter in _next_in_line(tournament, only_checked_in).select_related("player"):
        if not has_room(tournament):
            break
        notices.promoted(tournament, _admit(tournament, waiter.player, waiter.is_checked_in))
        waiter.delete()


def has_room(tournament: Tournament, places: int = 1) -> bool:
    """Whether places are free. Retired players keep theirs, so that they can always return."""
    most = tournament.max_players
    return most is None or tournament.entries.count() + places <= most


def not_checked_in(tournament: Tournament) -> QuerySet[Entry]:
    """Return the entries that starting now would leave out: none until check-in has opened."""
    people = tournament.still_playing().exclude(player__kind=Player.Kind.BOT)
    missing = people.filter(is_checked_in=False).select_related("player")
    return missing if tournament.is_checking_in else missing.none()


def field_at_start(tournament: Tournament) -> list[int]:
    """Return the ids of the players that `close` would keep, if it were called now."""
    staying = tournament.still_playing().exclude(pk__in=not_checked_in(tournament))
    lists = staying, _next_in_line(tournament, tournament.is_checking_in)
    players = [player for each in lists for player in each.values_list("player", flat=True)]
    return players[: tournament.max_players]


def close(tournament: Tournament) -> None:
    """Close the entries. Players who have not checked in give way to waiting players who have."""
    missing = list(not_checked_in(tournament))
    # If too few are left, everybody is refunded, so every wallet must be locked now.
    may_fail = tournament.still_playing().count() - len(missing) < tournament.min_players
    refunded = tournament.entries.select_related("player") if may_fail else missing
    _lock_wallets(tournament, [entry.player for entry in refunded])
    notices.left_out(tournament, missing, LeftOut.NO_CHECK_IN)
    _refund_and_delete(tournament, missing)
    promote(tournament, only_checked_in=tournament.is_checking_in)


def close_waiting_list(tournament: Tournament) -> None:
    """Empty the waiting list after `close`, and tell each player why they have no place."""
    if not has_room(tournament):
        _remove_from_waiting_list(tournament, LeftOut.FULL)
        return
    if tournament.is_checking_in:
        _remove_from_waiting_list(tournament, LeftOut.NO_CHECK_IN, is_checked_in=False)
    _remove_from_waiting_list(tournament, LeftOut.NO_CHIPS)


def refund(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Refund buy-ins in one posting. The first entry gives its key, as none is refunded twice."""
    if entries:
        lines = [ledger.Line(tournament.pool_id, e.player.wallet_id, e.paid) for e in entries]
        ledger.post(_ledger_key(entries[0], Reason.REFUND), Reason.REFUND, lines)


def _add(tournament: Tournament, player: Player) -> Entry | WaitingListEntry:
    if player.is_house_bot:
        return _admit_bots(tournament, [player])[0]
    if has_room(tournament):
        return _admit(tournament, player, tournament.is_checking_in)
    if not tournament.is_scheduled:
        raise _full()
    wallets.check_covers(player, tournament.buy_in)
    return tournament.waiting_list.create(player=player, is_checked_in=tournament.is_checking_in)


def _admit(tournament: Tournament, player: Player, is_checked_in: bool) -> Entry:
    entry = _new_entry(tournament, player, is_checked_in)
    entry.save()
    wallets.pay(
        player, tournament.pool_id, entry.paid, _ledger_key(entry, Reason.BUY_IN), Reason.BUY_IN
    )
    return entry


def _admit_bots(tournament: Tournament, bots: Sequence[Player]) -> list[Entry]:
    """Enter all the bots or none, in a fixed number of queries. The club pays their buy-ins."""
    if not has_room(tournament, len(bots)):
        raise _full()
    if tournament.is_in_person:
        raise Refusal("no_bots", _("Bots cannot hold real cards."))
    entered = [_new_entry(tournament, bot, tournament.is_checking_in) for bot in bots]
    bulk.insert(entered)
    mint, postings = ledger.mint(), []
    for entry in entered:
        wallet = entry.player.wallet_id
        ways = {Reason.GRANT: (mint, wallet), Reason.BUY_IN: (wallet, tournament.pool_id)}
        for reason, way in ways.items():
            line = ledger.Line(*way, entry.paid)
            postings.append(ledger.NewPosting(_ledger_key(entry, reason), reason, [line]))
    ledger.post_all(postings)
    return entered


def _new_entry(tournament: Tournament, player: Player, is_checked_in: bool) -> Entry:
    lot = hmac.digest(bytes.fromhex(tournament.lot_seed), str(player.pk).encode(), hashlib.sha256)
    return Entry(
        tournament=tournament,
        player=player,
        paid=tournament.buy_in,
        lot=int.from_bytes(lot[:6]),
        is_checked_in=is_checked_in,
        is_program=player.is_program,
    )


def _full() -> Refusal:
    return Refusal("tournament_full", _("This tournament is full."))


def _refund_and_delete(tournament: Tournament, entries: Sequence[Entry]) -> None:
    refund(tournament, entries)
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).delete()


def _remove_from_waiting_list(tournament: Tournament, why: LeftOut, **which: object) -> None:
    if waiters := tournament.waiting_list.filter(**which):
        notices.left_out(tournament, waiters, why)
        waiters.delete()


def _next_in_line(tournament: Tournament, only_checked_in: bool) -> QuerySet[WaitingListEntry]:
    """Return the waiting players who could take a place now."""
    able = tournament.waiting_list.filter(
        player__member__is_active=True, player__wallet__balance__gte=tournament.buy_in
    )
    return able.filter(is_checked_in=True) if only_checked_in else able


def _suspended(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(player__member__is_active=False)


def _lock_wallets(tournament: Tournament, players: Iterable[Player], *accounts: int) -> None:
    """Lock these players' wallets, with all those that `promote` might charge or refund."""
    lists = tournament.waiting_list, _suspended(tournament)
    others = [each for rows in lists for each in rows.values_list("player__wallet", flat=True)]
    ledger.lock([*accounts, *others, *(player.wallet_id for player in players)])


def _check_open(tournament: Tournament) -> None:
    if not tournament.is_scheduled:
        raise Refusal("entries_closed", _("Entries for this tournament are closed."))


def _ledger_key(entry: Entry, reason: Reason) -> str:
    # The key includes the time, since a restored database can reuse a withdrawn entry's id.
    joined = f"{entry.pk}:{entry.joined_at.timestamp():.0f}"
    return f"tournament:{entry.tournament_id}:entry:{joined}:{reason}"
