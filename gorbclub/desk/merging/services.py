"""Merges two records in one short transaction.

Closed seasons are ranked before it. Ratings follow after it, in steps that resume after a crash.
"""

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import membership, notices
from accounts.models import AuditEntry, Member, MergeRequest, Player, SignInLink
from accounts.sign_in import sessions
from banks import ledger
from banks.models import Reason
from chat import rooms
from chat.models import Line, Mute, Room
from core.errors import Refusal
from games.lifecycle import practice
from games.lifecycle.closing import close_now
from games.models import Table
from gorbclub.desk.members import avatars
from gorbclub.desk.merging import consent, obstacles, relations, tournament_records
from gorbclub.desk.merging.notices import MERGED
from gorbclub.desk.merging.preview import Choice, Preview, preview
from gorbclub.models import Career
from gorbclub.web.profiles import careers
from tournaments import invalidation
from tournaments.models import Entry, Match, Tournament, WaitingListEntry
from tournaments.past import recounts
from tournaments.ratings import merging as ratings
from tournaments.seasons import merging as seasons
from tournaments.seasons.services import lock_calendar

Action = AuditEntry.Action


def is_done(choice: Choice) -> bool:
    return Player.objects.filter(member=choice.goes, merged_into__member=choice.stays).exists()


def merge(choice: Choice, by: Member, seen: str) -> bool:
    """Merge the records, or ask for the consent that it needs. Return whether they are merged.

    `seen` is the digest of the preview that `by` answers. They are an organizer, or the owner of
    the record that goes. A repeat changes nothing.
    """
    if is_done(choice):
        return True
    stays, goes, _takes_name = choice
    request = consent.request_for(choice)
    if obstacles.has_been_used(goes) and not (request and consent.may_agree(by, request)):
        _ask(choice, by, seen)
        return False
    asker = request.made_by if request else by
    earlier = preview(choice, asker)
    tables = seasons.prepare(stays.player_id, goes.player_id)
    with transaction.atomic():
        choice, locked = _lock(choice)
        if is_done(choice):
            return True
        plan = _checked(choice, asker, seen, earlier)
        if plan.needs_consent:
            request = consent.request_for(choice)
            if not (request and request.made_by == asker and consent.may_agree(by, request)):
                raise _stale()
            consent.log(Action.MERGE_AGREED, choice, by)
        if locked != _tournament_ids(choice) or not tables.is_current():
            raise _stale()
        since = ratings.first_overlap(stays.player_id, goes.player_id)
        _carry_out(plan, asker)
        tables.store()
        recount = ratings.merge(stays.player_id, goes.player_id, since)
        # Seasons and pages are cached by version, and a ruling's preview depends on it too.
        Tournament.objects.filter(pk__in=locked).update(version=F("version") + 1)
        invalidation.raise_unfinished()
    if recount:
        recounts.run_now(recount.pk)
    careers.update(choice.stays.player)
    return True


@transaction.atomic
def decline(request: MergeRequest, by: Member) -> None:
    """Withdraw a request, as an organizer or as the owner of the account that would go."""
    membership.lock(request.member)
    if (standing := MergeRequest.objects.filter(pk=request.pk)).exists():
        consent.log(Action.MERGE_DECLINED, consent.choice_in(request), by)
        consent.delete(standing)


@transaction.atomic
def _ask(choice: Choice, by: Member, seen: str) -> None:
    choice = _lock_members(choice)
    if not consent.request_for(choice):
        _checked(choice, by, seen)
        consent.ask(choice, by)


def _checked(choice: Choice, asker: Member, seen: str, earlier: Preview | None = None) -> Preview:
    if not Member.objects.organizers().filter(pk=asker.pk).exists():
        raise _stale()
    plan = preview(choice, asker, earlier)
    if plan.digest != seen:
        raise _stale()
    return plan


def _stale() -> Refusal:
    return Refusal("stale", _("Something has changed since you opened this. Check it again."))


def _tournament_ids(choice: Choice) -> set[int]:
    """The tournaments in which the record that goes has a place, or has sat as a substitute."""
    old = choice.goes.player
    stood_in = old.seats.filter(is_substitute=True).values("table")
    return {
        *old.entries.values_list("tournament", flat=True),
        *old.waits.values_list("tournament", flat=True),
        *Match.objects.filter(table__in=stood_in).values_list("round__tournament", flat=True),
    }


def _lock(choice: Choice) -> tuple[Choice, set[int]]:
    """Take the locks in their order. Return the members reloaded, and the tournaments' ids."""
    lock_calendar()  # so that no season closes meanwhile, and merges take turns
    ids = _tournament_ids(choice)
    practising = obstacles.open_tables().filter(
        kind=Table.Kind.PRACTICE,
        pk__in=choice.goes.player.seats.filter(left_at=None).values("table"),
    )
    for rows in (Tournament.objects.filter(pk__in=ids), practising):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    choice = _lock_members(choice)
    # Whoever is waiting, or suspended, may pay or be refunded when a doubled place is freed.
    upcoming = Tournament.objects.filter(pk__in=ids, ended_at=None)
    waits = WaitingListEntry.objects.filter(tournament__in=upcoming)
    suspended = Entry.objects.filter(tournament__in=upcoming, player__member__is_active=False)
    others = Q(pk__in=waits.values("player")) | Q(pk__in=suspended.values("player"))
    players = Player.objects.filter(others | Q(pk__in=[each.player_id for each in choice[:2]]))
    pools = upcoming.values_list("pool", flat=True)
    ledger.lock([ledger.mint(), *pools, *players.values_list("wallet", flat=True)])
    return choice, ids


def _lock_members(choice: Choice) -> Choice:
    players = Player.objects.filter(pk__in=[choice.stays.player_id, choice.goes.player_id])
    list(players.select_for_update(no_key=True).order_by("pk"))
    return Choice(membership.lock(choice.stays), membership.lock(choice.goes), choice.takes_name)


def _carry_out(plan: Preview, asker: Member) -> None:
    stays, goes, takes_name = plan.choice
    kept, old = stays.player, goes.player
    done = consent.log(Action.MERGED, plan.choice, asker)
    if table := practice.unfinished(old.pk):
        close_now(table.pk)
    for tournament in plan.upcoming:
        tournament_records.keep_one_place(tournament, kept, old)
    _move_chips(plan)

    consent.forget(goes)
    sessions.end_tokens_and_sockets(goes)
    if plan.needs_consent:  # nobody who agreed knew of a link into the account that stays
        SignInLink.objects.filter(member=stays).delete()
    rooms.mark_changed(Room.objects.filter(pk__in=Line.objects.filter(author=old).values("room")))
    Mute.objects.filter(listener__in=[kept, old], muted__in=[kept, old]).delete()
    Career.objects.filter(player__in=[kept, old]).delete()
    tournament_records.move_pairs(kept, old)
    with tournament_records.leaving_behind(plan.spare, old):
        relations.apply(stays, goes)

    _fill_in_details(stays, goes)
    avatars.pass_on(old, kept)
    if takes_name:
        # The log's former names are what lets a member take back an account that a link opened.
        AuditEntry.objects.create(
            organizer=asker, action=Action.RENAMED, player=kept, detail=stays.username
        )
        membership.swap_names(stays, goes)
    _retire(goes, kept)
    facts = {"name": stays.username, "other": goes.username}
    notices.send(MERGED, [kept.pk], str(done.pk), kept.get_absolute_url(), **facts)


def _move_chips(plan: Preview) -> None:
    old, kept = plan.choice.goes.player, plan.choice.stays.player
    key = f"player:{old.pk}:merged"
    moved = ledger.Line(old.wallet_id, kept.wallet_id, ledger.balance(old.wallet_id))
    ledger.post(key, Reason.MERGE, [moved])
    # A freed place in one tournament may have gone to one of the two, who paid for it.
    welcome = min(plan.welcome, ledger.balance(kept.wallet_id))
    ledger.post(
        f"{key}:welcome", Reason.WELCOME, [ledger.Line(kept.wallet_id, ledger.mint(), welcome)]
    )


def _fill_in_details(stays: Member, goes: Member) -> None:
    """An address passes only between unused records, since no organizer may set a member's."""
    stays.full_name = stays.full_name or goes.full_name
    if not obstacles.has_been_used(stays):
        stays.email = stays.email or goes.email
    stays.save(update_fields=["full_name", "email"])


def _retire(goes: Member, kept: Player) -> None:
    """Close the account. Its names and address remain, for imports and for a later erasure."""
    Player.objects.filter(pk=goes.player_id).update(merged_into=kept)
    goes.is_active, goes.closed_at = False, timezone.now()
    goes.set_unusable_password()  # which also ends its sessions
    goes.save(update_fields=["is_active", "closed_at", "password"])
